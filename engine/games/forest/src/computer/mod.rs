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
    rules::{
        order::Order,
        state::{Ending, Stage, State},
        view::View,
    },
};

/// A game that is lost before this turn was over before it had begun.
const EARLY_TURN: u8 = 7;

impl Opponent for Forest {
    type Weights = Weights;

    const TEMPERATURE: Option<f32> = Some(0.18);

    fn rate(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Vec<Candidate<Order>> {
        self.candidates(view, weights, rng)
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.sensible(view, &Weights::SENSIBLE, rng).0
    }

    fn milestones(&self, state: &State) -> Vec<(String, bool)> {
        let is_early = state.stage == Stage::Over(Ending::TooManyLost) && state.turn < EARLY_TURN;
        let parts = self.seats().map(|seat| {
            let name = format!("{} found, led or fought for a ward", self.party_name(seat));
            (name, state[seat].has_had_a_part)
        });
        let early = (
            format!("The players lost before turn {EARLY_TURN}"),
            is_early,
        );
        [early].into_iter().chain(parts).collect()
    }

    fn piece_name(&self, _: &View, piece: PieceId) -> String {
        self.name(piece).to_owned()
    }
}
