//! The orders worth considering, rated by how well they share a phase's AP among the figures.

mod deployment;
mod scheme;

use sandtable_core::{PieceId, Rng, Side};
use sandtable_opponent::{Candidate, Reason};

use self::scheme::Scheme;
use super::{
    Weights,
    features::{outlook::Outlook, situation::Situation},
};
use crate::{
    Skirmish, View,
    rules::{
        board::Board,
        order::{Order, Pick},
    },
};

/// One more than the most AP in a phase.
const PURSES: usize = 14;

/// The figures that may act, each with its schemes.
struct Agenda<'a> {
    situation: &'a Situation<'a>,
    figures: Vec<(Outlook<'a>, Vec<Scheme>)>,
}

impl<'a> Agenda<'a> {
    fn new(situation: &'a Situation<'a>, ids: impl Iterator<Item = PieceId>) -> Agenda<'a> {
        let figures = ids.map(|id| {
            let outlook = Outlook::new(situation, id);
            let schemes = outlook.schemes();
            (outlook, schemes)
        });
        Agenda {
            situation,
            figures: figures.collect(),
        }
    }

    fn net(&self, scheme: &Scheme) -> f32 {
        scheme.gain - self.situation.weights.thrift * f32::from(scheme.price)
    }

    /// The most that the figures can gain together for each number of AP, leaving some out.
    fn gains(&self, is_left_out: impl Fn(PieceId) -> bool) -> [f32; PURSES] {
        let mut gains = [0.0_f32; PURSES];
        for (_, schemes) in self.figures.iter().filter(|(it, _)| !is_left_out(it.id)) {
            let before = gains;
            for scheme in schemes.iter().filter(|it| it.gain > 0.0) {
                for (gain, rest) in gains[scheme.price.into()..].iter_mut().zip(before) {
                    *gain = gain.max(rest + self.net(scheme));
                }
            }
        }
        gains
    }

    /// Whether the first figure does best to attack from where it stands.
    fn is_poised(&self) -> bool {
        let schemes = self.figures.iter().flat_map(|(_, schemes)| schemes);
        let best = schemes.max_by(|a, b| self.net(a).total_cmp(&self.net(b)));
        best.is_some_and(|it| matches!(it.first, Order::Attack(..)) && self.net(it) > 0.0)
    }

    /// Each scheme is scored by how far short of the best phase it falls, if the other figures then
    /// make the most of the AP that are left. The active figure has no other chance.
    fn candidates(&self, may_pass: bool) -> Vec<Candidate<Order>> {
        let Situation { board, weights, .. } = *self.situation;
        let (ap, active) = (
            usize::from(board.purse.ap),
            board.purse.active.map(|it| it.figure),
        );
        let best = self.gains(|_| false)[ap];
        let score = |regret: f32| -5.0 * (1.5 * regret.max(0.0)).ln_1p();

        let mut candidates = Vec::new();
        for (outlook, schemes) in &self.figures {
            let rests = self.gains(|id| id == outlook.id || Some(id) == active);
            candidates.extend(schemes.iter().map(|scheme| {
                let regret = best - self.net(scheme) - rests[ap - usize::from(scheme.price)];
                let rate = scheme.gain / f32::from(scheme.price);
                let urgency = weights.urgency * rate / (1.0 + rate.abs());
                Candidate::new(scheme.first.clone(), score(regret) + urgency, scheme.reason)
            }));
        }
        if may_pass {
            candidates.push(Candidate::new(
                Order::Pass,
                score(best),
                Reason::NOTHING_BETTER,
            ));
        }
        candidates
    }
}

impl Skirmish {
    /// In the last turn, nobody should flinch off the objective.
    fn stand_fast(&self, board: &Board, side: Side) -> Option<Order> {
        let flinches = board
            .of(side)
            .any(|(_, it)| !it.is_casualty() && !it.stands);
        (flinches && board.turn == self.turns && self.objective.is_some())
            .then_some(Order::Stand(Pick::All, true))
    }

    pub(super) fn candidates(
        &self,
        view: &View,
        weights: &Weights,
        rng: &mut Rng,
    ) -> Vec<Candidate<Order>> {
        let (board, side) = (&view.board, view.side().unwrap_or(Side(0)));
        if board.phasing().is_none() {
            return vec![self.next_lair(board, side, weights, rng)];
        }
        if let Some(order) = self.stand_fast(board, side) {
            return Candidate::only(
                order,
                "nobody should flinch off the objective in the last turn",
            );
        }
        if board.actors(side).next().is_none() {
            return Candidate::only(Order::Pass, "no figure can act");
        }
        let situation = Situation::new(self, board, side, weights);

        // A figure that has moved up to attack needs no comparing with the rest.
        let active = board.purse.active.map(|active| active.figure);
        let active = active.filter(|&id| board.may_act(id).is_ok());
        let mut agenda = Agenda::new(&situation, active.into_iter());
        if agenda.is_poised() {
            return agenda.candidates(false);
        }
        let others = board.actors(side).filter(|&id| Some(id) != active);
        (agenda.figures).extend(Agenda::new(&situation, others).figures);
        agenda.candidates(true)
    }
}
