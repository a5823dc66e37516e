//! FR-30: what a turn is called, and the time of day that it stands for.

use jiff::{SignedDuration, civil::DateTime};

use crate::Free;

const DAY: u32 = 24 * 60;

#[derive(Debug)]
pub struct Clock {
    /// When the first turn begins.
    pub start: DateTime,
    /// The length of a turn.
    pub minutes: u32,
}

impl Clock {
    /// "1 July, 9.30 am", or "1 July 1863" where turns are whole days.
    fn at(&self, turn: u16) -> String {
        let passed = SignedDuration::from_mins(i64::from(turn - 1) * i64::from(self.minutes));
        let pattern = match self.minutes % DAY {
            0 => "%-d %B %Y",
            _ => "%-d %B, %-I.%M %P",
        };
        let now = self.start.saturating_add(passed);
        now.strftime(pattern).to_string()
    }
}

impl Free {
    pub fn is_over(&self, turn: u16) -> bool {
        turn > self.turns
    }

    pub fn caption(&self, turn: u16) -> String {
        let count = format!("Turn {turn} of {}", self.turns);
        match &self.clock {
            _ if self.is_over(turn) => "The end".to_owned(),
            Some(clock) => format!("{count} · {}", clock.at(turn)),
            None => count,
        }
    }
}
