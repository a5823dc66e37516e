//! The computer player.

mod candidates;
mod features;
mod greedy;
mod random;
mod weights;

use sandtable_core::{PieceId, Rng};
use sandtable_opponent::{Candidate, Opponent, Reason};

use self::{features::outlook::Outlook, weights::Weights};
use crate::{
    Hammer,
    rules::{order::Order, view::View},
};

impl Opponent for Hammer {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(0.8);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        match self.advise(view) {
            Some(staff) => Outlook::new(staff, weights).candidates(rng),
            None => Candidate::only(Order::End, Reason::NOTHING_BETTER),
        }
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.advise(view)
            .map_or(Order::End, |staff| staff.greedy(rng))
    }

    fn piece_name(&self, _: &View, piece: PieceId) -> String {
        self.roster.name(self[piece].label)
    }
}
