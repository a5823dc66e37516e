//! The strengths at which people can play the computer.

use std::{fmt, str::FromStr};

use sandtable_core::{Refusal, words};
use serde::{Deserialize, Serialize};

use crate::Player;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

    pub fn player(self) -> Player {
        match self {
            Level::Easy => Player::Novice,
            Level::Normal => Player::Regular,
            Level::Hard => Player::Computer,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
        }
    }
}

impl FromStr for Level {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Level, Refusal> {
        let known = Level::ALL.map(|level| (level, level.name()));
        words::find(text, "a level", known)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
