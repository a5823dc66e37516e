//! Plays a new scenario at random, to find what checking its values cannot.

use std::time::{Duration, Instant};

use sandtable_core::{Options, Refusal, Rng, Viewer, file::Problems, fixture::Aftermath};

use crate::{Player, Rules};

const GAMES: u32 = 3;
/// More orders than any game should take.
const ORDER_LIMIT: u32 = 100_000;
/// The board and the menu are made as well, once in so many orders.
const GLANCE: u32 = 16;

/// How much of a scenario was played without trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// The games that reached their end in time.
    pub finished: u32,
    pub orders: u32,
}

impl Trial {
    /// Validates a scenario and plays three games of it, the second with a full lobby and every
    /// switch turned over. It gives no new order once `budget` is spent.
    ///
    /// # Panics
    /// If the rules do, which is what a caller with an untrusted file must contain.
    pub fn of(text: &str, budget: Duration) -> Result<Trial, Problems> {
        // A campaign's battles are then played here, where the time can be watched.
        let hosted = Options {
            hosted: true,
            ..Options::default()
        };
        let plain = crate::load_new(text, &hosted)?;
        let lineup = plain.lineup();
        let switches = lineup.switches.iter();
        let contrary = Options {
            players: *lineup.players.end(),
            switches: switches.map(|it| (it.id.to_owned(), !it.on)).collect(),
            ..hosted
        };
        // A lobby refuses options that do not suit the scenario, so they are no fault of it.
        let contrary = crate::load(text, &contrary).ok();

        let (mut trial, mut problems) = (Trial::default(), Problems::default());
        for game in 0..GAMES {
            let rules = contrary.as_ref().filter(|_| game == 1).unwrap_or(&plain);
            let played = trial.play(&**rules, game.into(), Instant::now() + budget / GAMES);
            match played {
                Ok(end) => trial.finished += u32::from(end.is_some()),
                Err(cause) => {
                    problems.add(0..0, format!("A trial game went wrong. {cause}"));
                    return Err(problems);
                }
            }
        }
        Ok(trial)
    }

    /// How a game ended, if it did in time.
    fn play(
        &mut self,
        rules: &dyn Rules,
        seed: u64,
        until: Instant,
    ) -> Result<Option<Aftermath>, Refusal> {
        let (mut luck, lineup) = (Rng::new(seed), rules.lineup());
        let mut rng = luck.fork();
        let mut position = rules.start(&mut luck).position;
        for order in 0..ORDER_LIMIT {
            let Some(seat) = position.due().first() else {
                let Some(fixture) = position.fixtures().pop() else {
                    position.reveal();
                    let (verdict, muster) =
                        (position.outcome().map(|it| it.verdict), position.muster());
                    return Ok(verdict.map(|verdict| Aftermath { verdict, muster }));
                };
                let battle = crate::load(&fixture.scenario, &fixture.options());
                let battle = battle.map_err(|problems| problems.summary())?;
                let Some(result) = self.play(&*battle, seed, until)? else {
                    return Ok(None);
                };
                position = position.settle(fixture.number, &result, &mut luck).position;
                continue;
            };
            let held = lineup.seats_of(lineup.side_of(seat));
            let view = position.seen_by(Viewer::Player { seat, held });
            if order % GLANCE == 0 {
                view.scene();
                view.menu("");
            }
            let typed = view.decide(Player::Random, &mut rng);
            position = position
                .order(seat, held, &typed, &mut luck)
                .map_err(|refusal| {
                    format!("The legal order \"{typed}\" was refused when typed: {refusal}")
                })?
                .position;
            self.orders += 1;
            if Instant::now() >= until {
                return Ok(None);
            }
        }
        Err(format!("It was not over after {ORDER_LIMIT} orders. Give it fewer turns.").into())
    }
}
