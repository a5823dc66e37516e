//! The strengths at which people can play the computer.

use std::{fmt, str::FromStr, time::Duration};

use sandtable_core::{Refusal, words};
use serde::{Deserialize, Serialize};

use crate::{Player, Think};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

    pub fn player(self) -> Player {
        let searching = |playouts, milliseconds| {
            Player::Computer(Think {
                playouts,
                time: Some(Duration::from_millis(milliseconds)),
            })
        };
        match self {
            Level::Easy => Player::Novice,
            Level::Normal => searching(100, 250),
            // The rest of the second is for the playout in hand when time runs out.
            Level::Hard => searching(2000, 900),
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
