//! Plays a whole game between computer players, with no storage or text.

use std::time::{Duration, Instant};

use sandtable_core::{Outcome, Rng, Ruleset, Seats, Step, Viewer};

use crate::Player;

/// More orders than any game should take.
const ORDER_LIMIT: u64 = 200_000;

#[derive(Clone, Debug)]
pub struct Played<S> {
    pub outcome: Outcome,
    pub state: S,
    pub orders: u64,
    /// The longest that a player took over one order.
    pub slowest: Duration,
}

/// Plays one game. `players` has one player for each seat, and the same seed gives the same game.
///
/// # Panics
/// If the ruleset refuses its own player's order, or the game does not end.
pub fn play_out<R: Ruleset>(rules: &R, players: &[Player], seed: u64) -> Played<R::State> {
    let mut luck = Rng::new(seed);
    let mut rng = luck.fork();
    let lineup = rules.lineup();
    let teams: Vec<Seats> = lineup
        .seats
        .iter()
        .map(|&(_, side)| lineup.seats_of(side))
        .collect();

    let mut state = rules.start(&mut Step::silent(&mut luck));
    let mut slowest = Duration::ZERO;
    for orders in 0..ORDER_LIMIT {
        let Some(seat) = rules.due(&state).first() else {
            let outcome = rules
                .outcome(&state)
                .expect("a game that waits for nobody is over");
            return Played {
                outcome,
                state,
                orders,
                slowest,
            };
        };
        let view = rules.view(
            &state,
            Viewer::Player {
                seat,
                held: teams[seat.index()],
            },
        );
        let start = Instant::now();
        let order = players[seat.index()].decide(rules, &view, &mut rng);
        slowest = slowest.max(start.elapsed());
        let plan = rules
            .check(&view, &order)
            .unwrap_or_else(|refusal| panic!("seed {seed}: {order:?} was refused: {refusal}"));
        rules.apply(&mut state, plan, &mut Step::silent(&mut luck));
    }
    panic!("seed {seed}: the game is not over after {ORDER_LIMIT} orders");
}
