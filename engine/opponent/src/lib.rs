//! The computer player. It is given a seat's view and nothing else, so it cannot cheat.

mod playout;

use std::{fmt, str::FromStr};

pub use playout::{Played, play_out};
use sandtable_core::{Rng, Ruleset, words};

/// A way of choosing orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Random,
    /// The best immediate expected result, or else toward the objective.
    Greedy,
}

impl Player {
    /// The order that this player gives from a due seat's view.
    pub fn decide<R: Ruleset>(self, rules: &R, view: &R::View, rng: &mut Rng) -> R::Order {
        match self {
            Player::Random => rules.random(view, rng),
            Player::Greedy => rules.greedy(view, rng),
        }
    }
}

impl FromStr for Player {
    type Err = sandtable_core::Refusal;

    fn from_str(text: &str) -> Result<Player, Self::Err> {
        let known = [
            (Player::Random, "random"),
            (Player::Greedy, "greedy"),
            (Player::Greedy, "computer"),
        ];
        words::find(text, "a kind of player", known)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Player::Random => "random",
            Player::Greedy => "greedy",
        })
    }
}
