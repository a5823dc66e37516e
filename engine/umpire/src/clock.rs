//! The time of day, and the games' own time, which stands still while the bot is down.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use serde::{Deserialize, Serialize};

pub(crate) const MINUTE: i64 = 60;
pub(crate) const DAY: i64 = 24 * 60 * MINUTE;

/// The system's clock, or a fake one for tests.
#[derive(Clone, Debug, Default)]
pub struct Clock(Option<Arc<AtomicI64>>);

impl Clock {
    pub fn fake(unix_seconds: i64) -> Clock {
        Clock(Some(Arc::new(AtomicI64::new(unix_seconds))))
    }

    /// Moves a fake clock on.
    pub fn advance(&self, seconds: i64) {
        self.0
            .as_ref()
            .expect("only a fake clock can be moved")
            .fetch_add(seconds, Ordering::SeqCst);
    }

    pub fn unix_seconds(&self) -> i64 {
        self.0.as_ref().map_or_else(
            || jiff::Timestamp::now().as_second(),
            |fake| fake.load(Ordering::SeqCst),
        )
    }
}

/// A moment in the games' time: Unix seconds less all the downtime so far. Deadlines are kept in
/// it, so an outage moves every one of them without a single write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(pub i64);

impl Moment {
    pub fn plus(self, seconds: i64) -> Moment {
        Moment(self.0 + seconds)
    }
}

/// The present, in both kinds of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    pub unix: i64,
    pub moment: Moment,
}

impl Now {
    pub fn unix_of(self, moment: Moment) -> i64 {
        moment.0 - self.moment.0 + self.unix
    }

    pub fn moment_of(self, unix: i64) -> Moment {
        self.moment.plus(unix - self.unix)
    }
}
