//! Shares the host's uplink, so that no upload makes a first response late.
//!
//! Its speed is learned from the uploads themselves. Their times include Discord's own work, so
//! the estimate errs on the slow side.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::time::{Instant, sleep, sleep_until};

/// Bytes a second that are assumed until the link has shown more: 1 Mbit/s.
const SLOW: f64 = 125_000.0;
/// The time of a smaller call is all latency, and says nothing of speed.
const TELLING_BYTES: usize = 8_000;
/// Only an upload that takes longer than this can show that the link has slowed.
const TELLING_TIME: Duration = Duration::from_secs(1);
const REMEMBERED: usize = 32;
/// Posts wait while this much is on its way, since each connection thins the others' share.
const BACKLOG: Duration = Duration::from_secs(3);
/// An upload this old may be stuck, so posts wait for it no longer.
const OVERDUE: Duration = Duration::from_secs(10);
/// How many times its expected time an upload is allowed, as later ones will share the link.
const SLACK: u32 = 8;

pub struct Uplink(Mutex<State>);

struct State {
    /// Bytes a second.
    speed: f64,
    sending: Vec<Load>,
    /// The latest that have arrived.
    sent: VecDeque<Load>,
    /// When the first responses that carry files should have arrived.
    reserved_until: Instant,
}

#[derive(Clone, Copy, PartialEq)]
struct Load {
    began: Instant,
    bytes: usize,
}

/// A call on its way. If it is dropped, it counts as not having arrived.
pub struct Upload<'a> {
    /// How long it may take.
    pub extra_time: Duration,
    uplink: &'a Uplink,
    load: Load,
    has_arrived: bool,
}

impl Default for Uplink {
    fn default() -> Uplink {
        Uplink(Mutex::new(State {
            speed: SLOW,
            sending: Vec::new(),
            sent: VecDeque::new(),
            reserved_until: Instant::now(),
        }))
    }
}

impl Uplink {
    /// Keeps the link for a first response, if its files can arrive by then.
    pub fn reserve(&self, bytes: usize, by: Instant) -> bool {
        let mut state = self.state();
        let clear = Instant::now() + state.backlog(Duration::MAX);
        let arrival = clear.max(state.reserved_until) + state.time_for(bytes);
        if arrival <= by {
            state.reserved_until = arrival;
        }
        arrival <= by
    }

    pub async fn after_first_responses(&self) {
        let until = self.state().reserved_until;
        if until > Instant::now() {
            sleep_until(until).await;
        }
    }

    pub async fn room_for_post(&self) {
        while self.state().backlog(OVERDUE) > BACKLOG {
            sleep(Duration::from_millis(100)).await;
        }
    }

    pub fn begin(&self, bytes: usize) -> Upload<'_> {
        let (mut state, began) = (self.state(), Instant::now());
        let load = Load { began, bytes };
        let mut extra_time = Duration::ZERO;
        if bytes >= TELLING_BYTES {
            state.sending.push(load);
            extra_time = SLACK * state.backlog(OVERDUE);
        }
        Upload {
            extra_time,
            uplink: self,
            load,
            has_arrived: false,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64(bytes as f64 / self.speed)
    }

    /// The time needed for the uploads on their way that are younger than this.
    fn backlog(&self, age: Duration) -> Duration {
        let young = self.sending.iter().filter(|it| it.began.elapsed() < age);
        self.time_for(young.map(|load| load.bytes).sum())
    }

    /// The most bytes a second that have certainly got through, over any stretch up to now.
    fn proven_speed(&self) -> f64 {
        let since = |first: &Load| {
            let within = self.sent.iter().filter(|load| load.began >= first.began);
            let bytes: usize = within.map(|load| load.bytes).sum();
            bytes as f64 / first.began.elapsed().as_secs_f64()
        };
        self.sent.iter().map(since).fold(SLOW, f64::max)
    }
}

impl Upload<'_> {
    pub fn arrived(mut self) {
        self.has_arrived = true;
    }
}

impl Drop for Upload<'_> {
    fn drop(&mut self) {
        let mut state = self.uplink.state();
        let Some(index) = state.sending.iter().position(|load| *load == self.load) else {
            return;
        };
        state.sending.swap_remove(index);

        if self.load.began.elapsed() > TELLING_TIME {
            state.speed = SLOW;
        }
        if self.has_arrived {
            state.sent.push_front(self.load);
            state.sent.truncate(REMEMBERED);
            state.speed = state.speed.max(state.proven_speed());
        }
    }
}
