//! The computer's judgement, which shares a phase's AP among the schemes of its figures.
//!
//! A scheme is weighed by what its attack gains, what the enemy could do to the figure where it
//! ends, what the figure could do from there, and how the scenario is won. The instinct then has
//! the last word.

mod forecast;
mod lair;
mod outlook;
mod portents;
mod scheme;
mod situation;
mod standing;
mod taste;

use std::sync::LazyLock;

use sandtable_core::{PieceId, Rng, Side, weights::Weights};
use sandtable_opponent::instinct::{Instinct, Portents, Schooled, Slate, squash};
pub use taste::Taste;

use self::{
    outlook::{
        Outlook,
        facts::{ATTACK_FACTS, PLACE_FACTS, SCHEME_FACTS},
    },
    scheme::Scheme,
    situation::Situation,
    standing::FIGURE_FACTS,
};
use crate::{
    Skirmish, State, View,
    rules::{
        board::Board,
        order::{Order, Pick},
    },
};

/// One more than the most AP in a phase.
const PURSES: usize = 14;
/// How much a scheme's gain for each AP counts toward its going first, before a joker comes.
const URGENCY: f32 = 1.5;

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
        scheme.gain - self.situation.taste.thrift * f32::from(scheme.price)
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
    fn slate(&self, may_pass: bool) -> Slate<Order> {
        let purse = self.situation.board.purse;
        let (ap, active) = (usize::from(purse.ap), purse.active.map(|it| it.figure));
        let (best, standings) = (self.gains(|_| false)[ap], self.situation.standings());
        let portents = self.situation.table_facts(&standings);
        let score = |regret: f32| -5.0 * (1.5 * regret.max(0.0)).ln_1p();
        let phase = |regret: f32, rest: f32, left: usize| {
            [
                squash(regret, 1.0),
                squash(rest, 4.0),
                squash(left as f32, 4.0),
            ]
        };

        let mut slate = Slate::default();
        for (outlook, schemes) in &self.figures {
            let rests = self.gains(|id| id == outlook.id || Some(id) == active);
            let start = outlook.footing(outlook.here());
            let figure = self.situation.figure_facts(outlook.id);
            let from = outlook.place_facts(start);
            for scheme in schemes {
                let left = ap - usize::from(scheme.price);
                let regret = best - self.net(scheme) - rests[left];
                let urgency = URGENCY * squash(scheme.gain / f32::from(scheme.price), 1.0);
                let facts = [
                    &portents[..],
                    &phase(regret, rests[left], left),
                    &figure,
                    &from,
                    &outlook.place_facts(scheme.footing),
                    &outlook.scheme_facts(scheme, start),
                    &outlook.attack_facts(scheme, &standings).unwrap_or_default(),
                ];
                slate.offer(scheme.first.clone(), score(regret) + urgency, &facts);
            }
        }
        if may_pass {
            let nothing = [0.0; FIGURE_FACTS + 2 * PLACE_FACTS + SCHEME_FACTS + ATTACK_FACTS];
            let facts = [&portents[..], &phase(best, 0.0, ap), &nothing];
            slate.offer(Order::Pass, score(best), &facts);
        }
        slate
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
}

impl Schooled for Skirmish {
    fn instinct() -> &'static Instinct {
        static INSTINCT: LazyLock<Instinct> =
            LazyLock::new(|| Instinct::from_bytes(include_bytes!("../../../instinct.msgpack")));
        &INSTINCT
    }

    fn slate(&self, view: &View, taste: &Taste, rng: &mut Rng) -> Slate<Order> {
        let (board, side) = (&view.board, view.side().unwrap_or(Side(0)));
        if board.phasing().is_none() {
            return Slate::only(self.next_lair(board, side, taste, rng));
        }
        if let Some(order) = self.stand_fast(board, side) {
            return Slate::only(order);
        }
        if board.actors(side).next().is_none() {
            return Slate::only(Order::Pass);
        }
        let situation = Situation::new(self, board, side, taste);

        // A figure that has moved up to attack needs no comparing with the rest.
        let active = board.purse.active.map(|active| active.figure);
        let active = active.filter(|&id| board.may_act(id).is_ok());
        let mut agenda = Agenda::new(&situation, active.into_iter());
        if agenda.is_poised() {
            return agenda.slate(false);
        }
        let others = board.actors(side).filter(|&id| Some(id) != active);
        (agenda.figures).extend(Agenda::new(&situation, others).figures);
        agenda.slate(true)
    }

    fn portents(&self, state: &State, side: Side) -> Portents {
        Situation::at_a_glance(self, &state.board, side, &Taste::TUNED).portents()
    }
}
