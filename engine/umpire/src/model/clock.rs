//! The time of day, and the games' own time, which stands still while the bot is down.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicI64, Ordering},
    },
    time::Instant,
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(crate) const MINUTE: i64 = 60;
pub(crate) const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;

/// "45 seconds", "10 minutes" or "3 days", rounded down.
pub(crate) fn duration(seconds: i64) -> String {
    let units = [(DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes")];
    match units.into_iter().find(|&(unit, _)| seconds >= 2 * unit) {
        Some((unit, name)) => format!("{} {name}", seconds / unit),
        None => sandtable_core::prose::count(seconds, "second", "seconds"),
    }
}

/// The system's clock, or a fake one for tests.
#[derive(Clone, Debug, Default)]
pub struct Clock(Option<Arc<Fake>>);

#[derive(Debug, Default)]
struct Fake {
    steady: AtomicI64,
    /// How far ahead the time of day has been set.
    error: AtomicI64,
}

impl Clock {
    pub fn fake(unix_seconds: i64) -> Clock {
        let clock = Clock(Some(Arc::default()));
        clock.advance(unix_seconds);
        clock
    }

    /// Moves a fake clock on.
    pub fn advance(&self, seconds: i64) {
        self.faked().steady.fetch_add(seconds, Ordering::SeqCst);
    }

    /// Sets a fake clock's time of day ahead or back, though no time passes.
    pub fn misset(&self, seconds: i64) {
        self.faked().error.fetch_add(seconds, Ordering::SeqCst);
    }

    fn faked(&self) -> &Fake {
        self.0.as_ref().expect("only a fake clock can be moved")
    }

    pub fn unix_seconds(&self) -> i64 {
        match &self.0 {
            Some(fake) => self.steady_seconds() + fake.error.load(Ordering::SeqCst),
            None => Timestamp::now().as_second(),
        }
    }

    /// For measuring how long things take, since nobody can set it. Its seconds begin with those of
    /// the time of day, so that a deadline shown twice is the same.
    pub(crate) fn steady_seconds(&self) -> i64 {
        static START: LazyLock<(Timestamp, Instant)> =
            LazyLock::new(|| (Timestamp::now(), Instant::now()));
        match &self.0 {
            Some(fake) => fake.steady.load(Ordering::SeqCst),
            None => (START.0 + START.1.elapsed()).as_second(),
        }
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
