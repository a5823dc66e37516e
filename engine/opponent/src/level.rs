//! The strengths at which people can play the computer.

use std::{fmt, str::FromStr, time::Duration};

use sandtable_core::{Refusal, words};
use serde::{Deserialize, Serialize};

use crate::{Player, Think};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

fn searching(playouts: u32, milliseconds: u64) -> Player {
    let time = Some(Duration::from_millis(milliseconds));
    Player::Computer(Think { playouts, time })
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

    pub fn player(self) -> Player {
        match self {
            Level::Easy => Player::Novice,
            Level::Normal => Player::Regular,
            // The rest of the second is for the order being judged when time runs out.
            Level::Hard => searching(2000, 900),
        }
    }

    /// Who gives hints in a game at this level.
    pub fn adviser(self) -> Player {
        match self {
            Level::Easy | Level::Normal => searching(100, 100),
            Level::Hard => self.player(),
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
