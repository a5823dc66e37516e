//! How long a player has for each decision.

use std::fmt;

use sandtable_core::{Refusal, prose};
use serde::{Deserialize, Serialize};

use super::{
    clock::{DAY, MINUTE},
    fault::refuse,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    Live { minutes: u16 },
    Post { days: u16 },
}

impl Default for Pace {
    fn default() -> Pace {
        Pace::POST
    }
}

impl Pace {
    pub const LIVE: Pace = Pace::Live { minutes: 5 };
    pub const POST: Pace = Pace::Post { days: 1 };

    pub(crate) fn checked(self) -> Result<Pace, Refusal> {
        match self {
            Pace::Live { minutes: 1..=120 } | Pace::Post { days: 1..=14 } => Ok(self),
            _ => refuse!(
                "A live game has 1 to 120 minutes a move, and a game by post has 1 to 14 days."
            ),
        }
    }

    pub(crate) fn is_live(self) -> bool {
        matches!(self, Pace::Live { .. })
    }

    /// Seconds from being told to the deadline.
    pub(crate) fn seconds(self) -> i64 {
        match self {
            Pace::Live { minutes } => i64::from(minutes) * MINUTE,
            Pace::Post { days } => i64::from(days) * DAY,
        }
    }

    /// Seconds from the reminder to the deadline, and again from the deadline to the default order.
    pub(crate) fn grace(self) -> i64 {
        self.seconds() / 4
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Pace::Live { minutes } => write!(
                f,
                "live, {} a move",
                prose::count(minutes, "minute", "minutes")
            ),
            Pace::Post { days } => {
                write!(f, "by post, {} a move", prose::count(days, "day", "days"))
            }
        }
    }
}
