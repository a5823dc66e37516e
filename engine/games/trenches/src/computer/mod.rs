//! The computer player.

mod candidates;
mod features;
mod greedy;
mod imagine;
mod random;
mod weights;

use sandtable_core::Rng;
use sandtable_opponent::{Candidate, Opponent};

use self::{features::Staff, weights::Weights};
use crate::{
    Trenches,
    rules::{order::Order, view::View},
};

impl Opponent for Trenches {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(4.0);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        Staff::new(self.due_seat(view), weights).candidates(rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.due_seat(view).greedy(rng)
    }
}
