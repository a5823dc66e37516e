//! The computer player.

mod candidates;
mod features;
mod greedy;
mod random;
pub mod way;
mod weights;

use sandtable_core::{PieceId, Rng};
use sandtable_opponent::{Candidate, Opponent};

use self::weights::Weights;
use crate::{Skirmish, View, rules::order::Order};

impl Opponent for Skirmish {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(3.5);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        self.candidates(view, weights, rng)
    }

    /// It keeps the random set-up that it was dealt, which is both sensible and varied.
    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        match view.board.phasing() {
            Some(side) => self.best_order(&view.board, side, rng),
            None => Order::Ready,
        }
    }

    fn piece_name(&self, view: &View, piece: PieceId) -> String {
        self.name(view.board[piece].who)
    }
}
