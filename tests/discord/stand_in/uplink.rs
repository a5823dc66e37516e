//! The host's uplink, which all the bot's calls share.

use std::time::{Duration, Instant};

use super::Shared;

/// Each connection has this much in the router's queue at once, which a small call waits behind.
const QUEUED: usize = 16 << 10;

#[derive(Default)]
pub struct Uplink {
    /// With none, nothing takes any time.
    pub bits_a_second: Option<f64>,
    busy_until: Option<Instant>,
}

impl Uplink {
    /// When these bytes will have left, behind all that are queued.
    fn queue(&mut self, bytes: usize) -> Option<Instant> {
        let time = Duration::from_secs_f64(8.0 * bytes as f64 / self.bits_a_second?);
        let start = self.busy_until.max(Some(Instant::now()))?;
        Some(*self.busy_until.insert(start + time))
    }
}

/// Waits for as long as a request of this size takes to arrive.
pub async fn carry(shared: &Shared, bytes: usize) {
    for done in (0..bytes).step_by(QUEUED) {
        let Some(left) = shared.lock().uplink.queue(QUEUED.min(bytes - done)) else {
            return;
        };
        tokio::time::sleep_until(left.into()).await;
    }
}
