//! The computer player.

mod candidates;
pub mod constraints;
mod features;
mod greedy;
mod imagine;
mod random;
mod weights;

use sandtable_core::{PieceId, Rng};
use sandtable_opponent::{Candidate, Opponent};

use self::weights::Weights;
use crate::{
    Forest,
    rules::{order::Order, view::View},
};

impl Opponent for Forest {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(0.18);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        self.candidates(view, weights, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.sensible(view, &Weights::SENSIBLE, rng).0
    }

    fn piece_name(&self, _: &View, piece: PieceId) -> String {
        self.name(piece).to_owned()
    }
}
