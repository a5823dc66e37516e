//! The best thing that one figure can do with each number of AP.

use sandtable_core::Point;

use super::{outlook::Outlook, situation::Situation};
use crate::{
    movement::{MOVE_PRICES, Mover, within_reach},
    order::Order,
    route::{Risk, closing_cost, open_cost},
    way::Way,
};

/// Winning at once is worth so many times the stakes.
const VICTORY: f32 = 3.0;
/// What it is worth to come onto the table, and let those behind come on.
const ENTRY: f32 = 1.5;
/// What a rock in the hand is worth.
const ROCK: f32 = 0.35;
/// The share of a figure's worth that a creek test risks.
const WADING: f32 = 0.2;

/// All that a figure means to do in this phase.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub first: Order,
    /// The risk that its first move is taken to run, until the rules have been asked.
    pub supposed: Option<Risk>,
    pub price: u8,
    /// What it gains over doing nothing.
    pub gain: f32,
}

/// Where a move could end, and at what risk.
type End = (Point, Risk);

/// Gathers a figure's schemes, keeping the best at each price.
struct Survey<'a> {
    outlook: &'a Outlook<'a>,
    /// The value of doing nothing.
    par: f32,
    is_rough: bool,
    schemes: Vec<Scheme>,
}

impl Outlook<'_> {
    /// A rough survey takes the table to be empty, which is far quicker than finding every path.
    pub fn schemes(&self, rough: bool) -> Vec<Scheme> {
        let Situation { rules, board, .. } = *self.situation;
        let (id, figure) = (self.id, &board[self.id]);
        let footing = self.footing(self.here());
        let par = self.value(footing, !figure.is_hidden());
        let mut survey = Survey {
            outlook: self,
            par: if figure.at().is_some() {
                par
            } else {
                par - ENTRY
            },
            is_rough: false,
            schemes: Vec::new(),
        };

        if figure.at().is_some()
            && let Some((value, attack, target)) = self.best_attack(footing, par)
        {
            survey.offer(Order::Attack(id, attack, target), None, 1, value);
        }
        if self.situation.shot(id).is_none() && rules.may_pick_up_rock(board, id).is_ok() {
            survey.offer(Order::PickUpRock(id), None, 1, par + ROCK);
        }
        if let Ok(mover) = rules.mover(board, id) {
            survey.is_rough = rough && figure.at().is_some() && !mover.is_engaged();
            let ends = survey.ends(&mover);
            survey.moves(&mover, &ends);
            survey.dashes(&mover, &ends);
        }
        survey.schemes
    }
}

impl Survey<'_> {
    /// The value that a scheme of this price must beat.
    fn floor(&self, price: u8) -> f32 {
        let rivals = self.schemes.iter().filter(|it| it.price <= price);
        self.par + rivals.map(|it| it.gain).fold(0.0, f32::max)
    }

    fn offer(&mut self, first: Order, risk: Option<Risk>, price: u8, value: f32) {
        if price <= self.outlook.situation.board.purse.ap && value > self.floor(price) {
            self.schemes.retain(|scheme| scheme.price != price);
            self.schemes.push(Scheme {
                first,
                supposed: risk.filter(|_| self.is_rough),
                price,
                gain: value - self.par,
            });
        }
    }

    fn ends(&self, mover: &Mover) -> Vec<End> {
        if !self.is_rough {
            return mover.routes().map(|it| (it.end, it.risk)).collect();
        }
        let Situation {
            rules, board, side, ..
        } = *self.outlook.situation;
        let (id, here) = (self.outlook.id, self.outlook.here());
        let pace = i16::from(self.outlook.situation.kind(id).armour.pace);
        let around = here.offset(-pace, -pace).rectangle(here.offset(pace, pace));
        let is_end = |&end: &Point| {
            (1..=self.outlook.sweep.stride).contains(&open_cost(here, end))
                && !mover.is_blocked(end)
        };
        let risk = |end| Risk {
            seen: !board[id].is_hidden() || rules.exposes(board, side, end),
            creek_tests: 0,
        };
        around.filter(is_end).map(|end| (end, risk(end))).collect()
    }

    fn wading(&self, tests: u8) -> f32 {
        let situation = self.outlook.situation;
        f32::from(tests) * WADING * situation.worth(self.outlook.id)
    }

    fn victory(&self) -> f32 {
        self.par + VICTORY * self.outlook.situation.stakes.iter().sum::<f32>()
    }

    /// One move, with or without an attack.
    fn moves(&mut self, mover: &Mover, ends: &[End]) {
        let outlook = self.outlook;
        let may_attack = mover.price < outlook.situation.board.purse.ap;
        for &(end, risk) in ends {
            let (footing, toll) = (outlook.footing(end), self.wading(risk.creek_tests));
            let value = match outlook.homes.contains(&end) {
                true => self.victory(),
                false => outlook.value(footing, risk.seen),
            };
            let order = || Order::Move(outlook.id, end);
            self.offer(order(), Some(risk), mover.price, value - toll);

            let price = mover.price + 1;
            if may_attack
                && let Some((value, ..)) = outlook.best_attack(footing, self.floor(price) + toll)
            {
                self.offer(order(), Some(risk), price, value - toll);
            }
        }
    }

    /// Two or three moves, to strike or to win.
    fn dashes(&mut self, mover: &Mover, ends: &[End]) {
        let (outlook, here) = (self.outlook, self.outlook.here());
        let reach = outlook.sweep.reach;
        if let Some(&home) = outlook.homes.first() {
            self.dash(mover, ends, home, 0, Survey::victory);
        }
        if mover.is_engaged() {
            return;
        }

        for quarry in outlook.quarries.iter().filter(|it| it.strike > 0.0) {
            let cost = closing_cost(here, quarry.at, reach);
            if cost <= outlook.sweep.stride || self.price_of(cost, 1).is_none() {
                continue;
            }
            let spots = within_reach(quarry.at, reach).filter(|&spot| !mover.is_blocked(spot));
            if let Some(spot) = spots.min_by_key(|&spot| open_cost(here, spot)) {
                self.dash(mover, ends, spot, 1, |_| {
                    outlook.strike(outlook.footing(spot), quarry)
                });
            }
        }
    }

    /// The AP for the moves that cover so much ground and for some more, if the figure has them.
    fn price_of(&self, cost: i32, more: u8) -> Option<u8> {
        let (situation, id) = (self.outlook.situation, self.outlook.id);
        let purse = situation.board.purse;
        let moves = cost
            .unsigned_abs()
            .div_ceil(self.outlook.sweep.stride.unsigned_abs());
        let allowed = &MOVE_PRICES[..situation.kind(id).moves.into()];
        let left = &allowed[purse.activation(id).moves.into()..];
        let price = left.get(..moves as usize)?.iter().sum::<u8>() + more;
        (price <= purse.ap).then_some(price)
    }

    /// Offers the first of several moves to a point, where `more` AP will be spent.
    fn dash(
        &mut self,
        mover: &Mover,
        ends: &[End],
        to: Point,
        more: u8,
        value: impl Fn(&Self) -> f32,
    ) {
        let Situation { rules, .. } = *self.outlook.situation;
        let (id, stride) = (self.outlook.id, self.outlook.sweep.stride);
        if self
            .price_of(open_cost(self.outlook.here(), to), more)
            .is_none()
        {
            return;
        }
        let way = Way::new(
            &rules.field,
            to,
            self.outlook.situation.kind(id).armour.cavalry,
        );
        let dry = ends
            .iter()
            .filter(|(end, risk)| risk.creek_tests == 0 && *end != to);
        let mut best: Option<(i32, End)> = None;
        for &(end, risk) in dry {
            let cost = way.cost(end);
            if best.is_none_or(|(least, _)| cost < least) && !mover.is_engaged_at(end) {
                best = Some((cost, (end, risk)));
            }
        }
        if let Some((rest, (end, risk))) = best
            && let Some(price) = self.price_of(stride + rest, more)
        {
            self.offer(Order::Move(id, end), Some(risk), price, value(self));
        }
    }
}
