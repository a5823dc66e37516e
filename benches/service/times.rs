//! How long things took, by name.

use std::{collections::BTreeMap, time::Instant};

use crate::stand_in::{Discord, World};

/// Milliseconds.
#[derive(Default)]
pub struct Times(pub BTreeMap<String, Vec<f64>>);

impl Times {
    pub fn add(&mut self, name: &str, milliseconds: f64) {
        self.0.entry(name.into()).or_default().push(milliseconds);
    }

    /// Times one interaction, which `ask` sends and waits for.
    pub fn answer<T>(&mut self, discord: &Discord, name: &str, ask: impl FnOnce() -> T) -> T {
        let sent = Instant::now();
        let answer = ask();
        let world = discord.world();
        let (&latest, _) = world.interactions.last_key_value().expect("one was sent");
        self.add(name, answered_after(&world, latest, sent));
        answer
    }

    pub fn all(&self) -> Vec<f64> {
        self.0.values().flatten().copied().collect()
    }
}

/// From sending an interaction until the stand-in had the whole of its answer, picture and all.
pub fn answered_after(world: &World, interaction: u64, sent: Instant) -> f64 {
    let token = format!("secret-{interaction}");
    let call = world.calls.iter().rfind(|call| call.path.contains(&token));
    (call.expect("it was answered").at - sent).as_secs_f64() * 1000.0
}

pub fn since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// The value that this share of them do not exceed.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * share).ceil() as usize).max(1) - 1]
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}
