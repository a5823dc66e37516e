//! Keeps the games' own time, which passes only while people can play.

use super::umpire::lock;
use crate::{
    Fault, Realm, Umpire,
    model::clock::{Clock, Moment, Now},
};

/// How often the time is written down, which bounds what a crash or a stall gives back.
const PULSE: i64 = 30;
/// A longer silence than this from a running bot means that it was asleep or frozen.
const LAPSE: i64 = 15;

pub(crate) struct Uptime {
    clock: Clock,
    moment: Moment,
    /// When `moment` was brought up to date, and when the last pulse was, by the steady clock.
    read_at: i64,
    pulsed_at: i64,
    /// The last moment at which orders are known to have been possible.
    stored: Moment,
    /// The time is being read every second.
    is_watched: bool,
    is_disconnected: bool,
    /// Nothing can be written. The next pulse that can be ends that.
    is_stalled: bool,
}

impl Uptime {
    /// Goes on from the stored moment, however much later or earlier the system says that it is.
    pub fn after(stored: Option<Moment>, clock: &Clock) -> Uptime {
        let moment = stored.unwrap_or(Moment(clock.unix_seconds()));
        Uptime {
            clock: clock.clone(),
            moment,
            read_at: clock.steady_seconds(),
            pulsed_at: clock.steady_seconds(),
            stored: moment,
            is_watched: false,
            is_disconnected: false,
            is_stalled: false,
        }
    }

    fn read(&mut self) -> Moment {
        let steady = self.clock.steady_seconds();
        let passed = steady - std::mem::replace(&mut self.read_at, steady);
        let was_asleep = self.is_watched && passed > LAPSE;
        if !(was_asleep || self.is_disconnected || self.is_stalled) {
            self.moment = self.moment.plus(passed.max(0));
        }
        self.moment
    }

    /// The trouble may have begun at any time since the last pulse, so that time is given back.
    fn stall(&mut self) {
        (self.moment, self.is_stalled) = (self.read().min(self.stored), true);
    }
}

impl Umpire {
    pub(crate) fn now(&self) -> Now {
        Now {
            unix: self.0.clock.unix_seconds(),
            moment: lock(&self.0.uptime).read(),
        }
    }

    /// While the bot is offline nobody can play, so no clock runs.
    pub fn set_online(&self, online: bool) {
        self.change_uptime(|uptime| uptime.is_disconnected = !online);
    }

    /// Nor can anyone play while nothing can be written.
    pub(crate) fn heed(&self, fault: &Fault) {
        if fault.stops_every_write() {
            self.change_uptime(Uptime::stall);
        }
    }

    /// From now on the time is read every second, so a gap is time that the bot was not there for.
    pub(crate) fn watch_time(&self) {
        self.change_uptime(|uptime| uptime.is_watched = true);
    }

    pub(crate) fn is_stalled(&self) -> bool {
        lock(&self.0.uptime).is_stalled
    }

    pub(crate) fn is_pulse_due(&self) -> bool {
        let since = self.0.clock.steady_seconds() - lock(&self.0.uptime).pulsed_at;
        !(0..PULSE).contains(&since)
    }

    /// Writes down the time. Clocks run only while that can be done.
    pub(crate) async fn pulse(&self) -> Result<(), Fault> {
        let now = self.now();
        self.change_uptime(|uptime| uptime.pulsed_at = uptime.read_at);
        if self.0.realm == Realm::Chat {
            let saved = self.store().save_uptime(now).await;
            saved.inspect_err(|_| self.change_uptime(Uptime::stall))?;
        }
        self.change_uptime(|uptime| (uptime.stored, uptime.is_stalled) = (now.moment, false));
        Ok(())
    }

    fn change_uptime(&self, change: impl FnOnce(&mut Uptime)) {
        let mut uptime = lock(&self.0.uptime);
        uptime.read();
        change(&mut uptime);
    }
}
