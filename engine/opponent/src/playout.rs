//! Plays a whole game between computer players, with no storage or text.

use std::time::{Duration, Instant};

use sandtable_core::{Lineup, Outcome, Rng, Ruleset, Seat, Step, Viewer};

use crate::{Opponent, Player};

/// More orders than any game should take.
const ORDER_LIMIT: u64 = 200_000;

#[derive(Clone, Debug)]
pub struct Played<S> {
    pub outcome: Outcome,
    pub state: S,
    pub orders: u64,
    /// By seat, how often play passed to it.
    pub visits: Vec<u32>,
    /// The longest that a player took over one order.
    pub slowest: Duration,
}

/// What a seat knows when one player holds all of its side's seats.
fn team_view<R: Ruleset>(rules: &R, lineup: &Lineup, state: &R::State, seat: Seat) -> R::View {
    let held = lineup.seats_of(lineup.side_of(seat));
    rules.view(state, Viewer::Player { seat, held })
}

/// Plays one game. `players` has one player for each seat. The same seed gives the same game.
///
/// # Panics
/// If the ruleset refuses its own player's order, or the game does not end.
pub fn play_out<R: Opponent>(rules: &R, players: &[Player], seed: u64) -> Played<R::State> {
    play_watched(rules, players, seed, None)
}

/// Plays the same game as [`play_out`], and shows a watcher every event that an umpire would hear.
pub fn play_watched<R: Opponent>(
    rules: &R,
    players: &[Player],
    seed: u64,
    watcher: Option<&mut dyn FnMut(R::Event)>,
) -> Played<R::State> {
    play_by(rules, seed, watcher, |view, seat, rng| {
        players[seat.index()].decide(rules, view, rng)
    })
}

/// Plays a game whose every order comes from `choose`.
pub fn play_by<R: Ruleset>(
    rules: &R,
    seed: u64,
    mut watcher: Option<&mut dyn FnMut(R::Event)>,
    mut choose: impl FnMut(&R::View, Seat, &mut Rng) -> R::Order,
) -> Played<R::State> {
    let mut luck = Rng::new(seed);
    let mut rng = luck.fork();
    let lineup = rules.lineup();

    let mut state = rules.start(&mut Step::silent(&mut luck));
    let mut slowest = Duration::ZERO;
    let (mut visits, mut present) = (vec![0; lineup.seats.len()], None);
    for orders in 0..ORDER_LIMIT {
        let Some(seat) = rules.due(&state).first() else {
            let outcome = rules
                .outcome(&state)
                .expect("a game that waits for nobody is over");
            return Played {
                outcome,
                state,
                orders,
                visits,
                slowest,
            };
        };
        visits[seat.index()] += u32::from(present.replace(seat) != Some(seat));
        let view = team_view(rules, &lineup, &state, seat);
        let start = Instant::now();
        let order = choose(&view, seat, &mut rng);
        slowest = slowest.max(start.elapsed());
        let plan = rules
            .check(&view, &order)
            .unwrap_or_else(|refusal| panic!("seed {seed}: {order:?} was refused: {refusal}"));

        let Some(watcher) = &mut watcher else {
            rules.apply(&mut state, plan, &mut Step::silent(&mut luck));
            continue;
        };
        let mut step = Step::new(&mut luck);
        rules.apply(&mut state, plan, &mut step);
        for (audience, event) in step.into_events() {
            if Viewer::Umpire.hears(audience) {
                watcher(event);
            }
        }
    }
    panic!("seed {seed}: the game is not over after {ORDER_LIMIT} orders");
}
