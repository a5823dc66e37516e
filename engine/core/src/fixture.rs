//! A battle that one game, such as a map campaign, leaves to be fought in another ruleset.

use serde::{Deserialize, Serialize};

use crate::{BySide, Options, Side, Verdict, casting::Casting, ruleset::Muster};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// No other battle of its game has it.
    pub number: u16,
    pub title: String,
    /// The side of the waiting game that takes each side of the scenario.
    pub sides: BySide<Side>,
    /// The text of a scenario file.
    pub scenario: String,
    pub casting: Casting,
    pub venue: Venue,
}

impl Fixture {
    /// What its scenario is loaded with.
    pub fn options(&self) -> Options {
        Options {
            casting: self.casting.clone(),
            ..Options::default()
        }
    }
}

/// Where a battle is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Venue {
    /// In a game of its own. Each side is its players', if true, or else the computer's.
    Game(BySide<bool>),
    /// On a real table. Its players give the result as an order.
    Table,
    /// The computer plays both sides.
    Computer,
}

/// How a battle ended. Its sides are the scenario's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aftermath {
    pub verdict: Verdict,
    pub muster: Vec<Muster>,
}
