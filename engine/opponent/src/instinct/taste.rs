//! The network that corrects each order's score from the facts about it.

use sandtable_core::Rng;
use serde::{Deserialize, Serialize};

use super::net::{Net, Scale, rows};

#[derive(Clone, Serialize, Deserialize)]
pub struct Taste {
    scale: Scale,
    pub net: Net,
}

impl Taste {
    /// One that corrects nothing, scaled to suit a sample of so many orders' facts.
    pub fn new(sample: &[f32], count: usize, rng: &mut Rng) -> Taste {
        let scale = Scale::new(sample, count);
        let net = Net::new(scale.width(), &[96, 32, 1], rng);
        Taste { scale, net }
    }

    pub fn leanings(&self, facts: &[f32]) -> Vec<f32> {
        self.net.signals(self.scale.measure(facts)).answers()
    }

    /// The slope, along each weight, of the sum of each order's leaning times its urge.
    pub fn slopes(&self, facts: &[f32], urges: &[f32]) -> Vec<f32> {
        let signals = self.net.signals(self.scale.measure(facts));
        let urges = rows(urges, 1).to_owned();
        self.net.slopes(&signals, urges, self.scale.width()).0
    }
}
