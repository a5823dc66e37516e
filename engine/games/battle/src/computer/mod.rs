//! The computer player.

mod candidates;
mod features;
pub mod greedy;
pub mod random;
mod weights;

use sandtable_core::{PieceId, Rng, Ruleset};
use sandtable_opponent::{Candidate, Opponent};

use self::weights::Weights;
use crate::{
    Battle,
    rules::{board::Stage, order::Order, view::View},
};

impl Opponent for Battle {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(2.0);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        self.candidates(view, weights, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        match view.board.stage {
            Stage::Deployment => self.default_order(view),
            _ => Order::Act(self.read(&view.board).best_action(rng)),
        }
    }

    fn piece_name(&self, view: &View, piece: PieceId) -> String {
        self.read(&view.board).name(piece)
    }
}
