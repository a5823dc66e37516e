//! What a ruleset tells the computer.

use sandtable_core::{PieceId, Rng, Ruleset};

use crate::{Reason, Tunable};

/// An order that is worth considering.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<O> {
    pub order: O,
    /// Higher is better. Only its difference from the other candidates' matters.
    pub score: f32,
    pub reason: Reason,
}

impl<O> Candidate<O> {
    pub fn new(order: O, score: f32, reason: impl Into<Reason>) -> Candidate<O> {
        Candidate {
            order,
            score,
            reason: reason.into(),
        }
    }

    /// The whole list, when there is no choice to make.
    pub fn only(order: O, reason: impl Into<Reason>) -> Vec<Candidate<O>> {
        vec![Candidate::new(order, 0.0, reason)]
    }

    pub fn map<P>(self, change: impl FnOnce(O) -> P) -> Candidate<P> {
        Candidate::new(change(self.order), self.score, self.reason)
    }

    /// The first of those with the highest score.
    pub fn best(candidates: impl IntoIterator<Item = Candidate<O>>) -> Option<Candidate<O>> {
        (candidates.into_iter()).min_by(|a, b| b.score.total_cmp(&a.score))
    }
}

/// How the computer plays a ruleset. It is asked only for a due seat. With nothing overridden it
/// holds still, by giving default orders.
pub trait Opponent: Ruleset {
    /// The numbers in [`Opponent::rate`].
    type Weights: Tunable;

    /// The normal level is e times less likely to choose a candidate that scores this much less
    /// than another. With `None` there are neither levels nor hints.
    const TEMPERATURE: Option<f32> = None;

    /// The candidates, of which there is at least one. All are legal, and games must end whatever
    /// the weights and whichever are chosen. It looks no turn ahead, and builds no text.
    fn rate(
        &self,
        view: &Self::View,
        _weights: &Self::Weights,
        _rng: &mut Rng,
    ) -> Vec<Candidate<Self::Order>> {
        Candidate::only(self.default_order(view), Reason::NOTHING_BETTER)
    }

    /// The order with the best immediate expected result, or else one toward the objective. It is
    /// the yardstick of the computer's strength, so it is never changed.
    fn greedy(&self, view: &Self::View, _rng: &mut Rng) -> Self::Order {
        self.default_order(view)
    }

    /// What this viewer calls a piece that a [`Reason`] is about.
    fn piece_name(&self, _view: &Self::View, _piece: PieceId) -> String {
        "that piece".to_owned()
    }

    /// What a scenario's author wants to know of a finished game besides its result, as things
    /// that did or did not happen: "Lost before turn 7". Every game has the same list.
    fn milestones(&self, _state: &Self::State) -> Vec<(String, bool)> {
        Vec::new()
    }

    /// What the hard level would choose, and so what a hint shows.
    fn best_candidate(&self, view: &Self::View, rng: &mut Rng) -> Candidate<Self::Order> {
        let candidates = self.rate(view, &Self::Weights::TUNED, rng);
        Candidate::best(candidates).expect("a due seat has a candidate")
    }
}
