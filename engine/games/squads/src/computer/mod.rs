//! The computer player.

mod candidates;
mod features;
pub mod greedy;
pub mod random;
mod weights;

use sandtable_core::{PieceId, Rng, Ruleset};
use sandtable_opponent::{Candidate, Opponent};

pub use self::features::lore::Lore;
use self::weights::Weights;
use crate::{
    Squads,
    rules::{order::Order, view::View},
};

impl Opponent for Squads {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(0.7);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        self.candidates(view, weights, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.greedy_order(&view.board, rng)
            .unwrap_or(self.default_order(view))
    }

    fn piece_name(&self, _: &View, piece: PieceId) -> String {
        self[piece].name.clone()
    }
}
