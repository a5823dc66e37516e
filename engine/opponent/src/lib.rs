//! The computer player. It is given a seat's view and nothing else, so it cannot cheat.

pub mod instinct;
mod level;
mod playout;
mod search;
mod think;
mod tuning;
mod world;

use std::{fmt, str::FromStr};

pub use level::Level;
pub use playout::{Played, play_out, play_watched};
use sandtable_core::{Chance, Refusal, Rng, Ruleset, Seat, weights::Weights, words};
pub use think::Think;
pub use tuning::tune;

/// The novice gives one order in this many without weighing it.
const LAPSES: u32 = 3;

/// A way of choosing orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Random,
    /// Greedy, but now and then gives any order at all.
    Novice,
    /// The best immediate expected result, or else toward the objective.
    Greedy,
    /// Gives half of its orders by the ruleset's judgement, and the rest as greedy would.
    Regular,
    /// Takes the order that the ruleset judges best, unless imagined games show a better one.
    Computer(Think),
}

impl Player {
    /// The order that this player gives for a due seat, from that seat's view.
    pub fn decide<R: Ruleset>(
        self,
        rules: &R,
        view: &R::View,
        seat: Seat,
        rng: &mut Rng,
    ) -> R::Order {
        match (self, R::HORIZON) {
            (Player::Random, _) => rules.random(view, rng),
            (Player::Greedy, _) => rules.greedy(view, rng),
            (_, None) => rules.default_order(view),
            (Player::Novice, _) if rng.below(LAPSES) > 0 => rules.greedy(view, rng),
            (Player::Novice, _) => rules.random(view, rng),
            (Player::Regular, _) if rng.below(2) == 0 => rules.greedy(view, rng),
            (Player::Regular, _) => rules.judge(view, &R::Weights::TUNED, rng),
            (Player::Computer(think), Some(horizon)) => {
                search::best_order(rules, view, seat, horizon, think, rng)
            }
        }
    }

    /// The same player with another budget, if it is one that thinks.
    pub fn thinking(self, change: impl FnOnce(Think) -> Think) -> Player {
        match self {
            Player::Computer(think) => Player::Computer(change(think)),
            other => other,
        }
    }
}

impl FromStr for Player {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Player, Refusal> {
        let known = [
            (Player::Random, "random"),
            (Player::Novice, "novice"),
            (Player::Greedy, "greedy"),
            (Player::Regular, "regular"),
            (Level::Hard.player(), "computer"),
        ];
        words::find(text, "a kind of player", known)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Player::Random => "random",
            Player::Novice => "novice",
            Player::Greedy => "greedy",
            Player::Regular => "regular",
            Player::Computer(_) => "computer",
        })
    }
}
