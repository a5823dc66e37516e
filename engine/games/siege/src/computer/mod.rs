//! The computer player.

mod candidates;
mod features;
mod greedy;
pub mod imagine;
pub mod random;
mod weights;

use sandtable_core::{PieceId, Rng};
use sandtable_opponent::{Candidate, Opponent};

use self::{features::forecast::Forecast, weights::Weights};
use crate::{
    Siege,
    rules::{ATTACKER, order::Order, unit::UnitId, view::View},
};

impl Opponent for Siege {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(3.0);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let forecast = Forecast {
            position: self.position(&view.board),
            weights,
            side: view.side().unwrap_or(ATTACKER),
        };
        forecast.candidates(view, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        greedy::greedy(self, view, rng)
    }

    /// A reason is about a unit by its number.
    fn piece_name(&self, view: &View, piece: PieceId) -> String {
        self.name(&view.board[UnitId(piece.0)])
    }
}
