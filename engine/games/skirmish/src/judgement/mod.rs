//! The computer's judgement, which shares a phase's AP among the schemes of its figures.
//!
//! A scheme is weighed by what its attack gains, what the enemy could do to the figure where it
//! ends, what the figure could do from there, and how the scenario is won.

mod forecast;
mod lair;
mod outlook;
mod scheme;
mod situation;
mod taste;

use sandtable_core::{Rng, Side};
pub use taste::Taste;

use self::{outlook::Outlook, scheme::Scheme, situation::Situation};
use crate::{
    Skirmish,
    board::{Board, Id},
    order::{Order, Pick},
};

/// The most schemes that the search is given to try, beside a pass.
const RIVALS: usize = 5;
/// One more than the most AP in a phase.
const PURSES: usize = 14;

/// The figures that may act, each with its schemes.
struct Agenda<'a> {
    situation: &'a Situation<'a>,
    figures: Vec<(Outlook<'a>, Vec<Scheme>)>,
}

impl<'a> Agenda<'a> {
    fn new(situation: &'a Situation<'a>, ids: impl Iterator<Item = Id>) -> Agenda<'a> {
        let figures = ids.map(|id| {
            let outlook = Outlook::new(situation, id);
            let schemes = outlook.schemes(true);
            (outlook, schemes)
        });
        Agenda {
            situation,
            figures: figures.collect(),
        }
    }

    /// The schemes that gain most together for the AP that are left, each with its figure's place.
    fn allot(&self) -> Vec<(usize, &Scheme)> {
        let Situation { board, taste, .. } = *self.situation;
        let mut left = usize::from(board.purse.ap).min(PURSES - 1);
        let mut gains = [0.0; PURSES];
        let mut choices = vec![[None; PURSES]; self.figures.len()];
        for ((_, schemes), choice) in self.figures.iter().zip(&mut choices) {
            let before = gains;
            for scheme in schemes {
                let net = scheme.gain - taste.thrift * f32::from(scheme.price);
                for (ap, rest) in (scheme.price.into()..=left).zip(before) {
                    if rest + net > gains[ap] {
                        (gains[ap], choice[ap]) = (rest + net, Some(scheme));
                    }
                }
            }
        }

        let chosen = choices
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(place, choice)| {
                let scheme = choice[left]?;
                left -= usize::from(scheme.price);
                Some((place, scheme))
            });
        chosen.collect()
    }

    /// Whether the rules allow a scheme's first order, at no more risk than was supposed.
    fn is_sound(&self, scheme: &Scheme) -> bool {
        let Situation { rules, board, .. } = *self.situation;
        let (Some(risk), &Order::Move(id, end)) = (scheme.supposed, &scheme.first) else {
            return true;
        };
        let route = rules.mover(board, id).and_then(|mover| mover.to(end));
        route.is_ok_and(|route| route.risk == risk)
    }

    /// The order to give now, with its figure's place. The active figure goes first, since it will
    /// have no other chance, and then whoever gains most for each AP, before a joker comes.
    fn next(&mut self) -> Option<(usize, Order)> {
        let active = self.situation.board.purse.active.map(|it| it.figure);
        loop {
            let urgency = |&(place, scheme): &(usize, &Scheme)| match Some(self.figures[place].0.id)
                == active
            {
                true => f32::INFINITY,
                false => scheme.gain / f32::from(scheme.price),
            };
            let allotted = self.allot().into_iter();
            let (place, scheme) = allotted.max_by(|a, b| urgency(a).total_cmp(&urgency(b)))?;
            if self.is_sound(scheme) {
                return Some((place, scheme.first.clone()));
            }
            let (outlook, schemes) = &mut self.figures[place];
            *schemes = outlook.schemes(false);
        }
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

    pub(crate) fn judged_order(
        &self,
        board: &Board,
        side: Side,
        taste: &Taste,
        rng: &mut Rng,
    ) -> Order {
        if board.phasing().is_none() {
            return self.next_lair(board, side, taste, rng);
        }
        if let Some(order) = self.stand_fast(board, side) {
            return order;
        }
        if board.actors(side).next().is_none() {
            return Order::Pass;
        }
        let situation = Situation::new(self, board, side, taste);

        // A figure that has moved up to attack needs no comparing with the rest.
        let active = board.purse.active.map(|active| active.figure);
        let active = active.filter(|&id| board.may_act(id).is_ok());
        if let Some((_, order @ Order::Attack(..))) =
            Agenda::new(&situation, active.into_iter()).next()
        {
            return order;
        }
        let next = Agenda::new(&situation, board.actors(side)).next();
        next.map_or(Order::Pass, |(_, order)| order)
    }

    /// The first orders of the best few schemes, each found with those before it struck out.
    pub(crate) fn judged_orders(
        &self,
        board: &Board,
        side: Side,
        taste: &Taste,
        rng: &mut Rng,
    ) -> Vec<Order> {
        if board.phasing().is_none() {
            return vec![self.next_lair(board, side, taste, rng)];
        }
        let situation = Situation::new(self, board, side, taste);
        let mut agenda = Agenda::new(&situation, board.actors(side));
        let mut orders = Vec::new();
        while orders.len() < RIVALS
            && let Some((place, order)) = agenda.next()
        {
            agenda.figures[place].1.retain(|it| it.first != order);
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        orders.push(Order::Pass);
        orders
    }
}
