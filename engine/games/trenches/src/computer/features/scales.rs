//! What each kind of order is worth.

use super::{Staff, estimate::Suspect, sector::Standing};
use crate::rules::{
    cards::{Rank, Role},
    check::Command,
    front::{BREAKTHROUGH, SECTORS, Sector, Spot},
    order::Order,
};

/// Lifts free actions above orders, and reconnaissance above both, so that they come first.
pub const FREE: f32 = 1000.0;
/// A breakthrough with a better chance than this comes before any other order.
const SURE: f32 = 0.9;

/// The sectors as they stand, against which each order is weighed.
pub struct Scales<'a> {
    staff: &'a Staff<'a>,
    now: [Standing; SECTORS],
    values: [f32; SECTORS],
    /// What an assault would add now, and its chance.
    opportunities: [(f32, f32); SECTORS],
}

impl<'a> Scales<'a> {
    pub fn new(staff: &'a Staff<'a>) -> Scales<'a> {
        let command = staff.command;
        let now = Sector::ALL.map(|sector| staff.standing(sector, |_, _| 1.0));
        Scales {
            staff,
            now,
            values: now.map(|it| staff.value(it, command.gas().is_some())),
            opportunities: now.map(|it| staff.opportunity(it, command.front.orders)),
        }
    }

    /// What it is worth to thin a trench, with so many orders left for an assault after it.
    fn thinning(&self, sector: Sector, orders: u8, left: impl Fn(Spot, Suspect) -> f32) -> f32 {
        let (staff, after) = (self.staff, self.staff.standing(sector, left));
        let before = self.opportunities[sector.0].0 * f32::from(orders > 0);
        staff.value(after, staff.command.gas().is_some()) - self.values[sector.0]
            + staff.opportunity(after, orders).0
            - before
    }

    fn shot(&self, target: Spot, is_hate: bool) -> f32 {
        let staff = self.staff;
        let hit = staff.suspects[target].map_or(0.0, |it| it.hits[usize::from(is_hate)]);
        let left = |spot, _| f32::from(spot != target);
        hit * self.thinning(target.sector, staff.command.front.orders, left)
    }

    /// What the trenches lose if a card leaves the hand: the last Ace guards whichever needs it.
    fn unguarding(&self, card: Rank, except: Option<Sector>) -> f32 {
        let staff = self.staff;
        let is_last = staff.command.gas() == Some(card) && staff.aces(staff.command.own.hand) == 1;
        let others = Sector::ALL
            .into_iter()
            .filter(|&it| is_last && Some(it) != except);
        others
            .map(|it| self.values[it.0] - staff.value(self.now[it.0], false))
            .fold(0.0, f32::max)
    }

    pub fn weigh(&self, order: Order) -> f32 {
        let (staff, weights) = (self.staff, self.staff.weights);
        let Command {
            rules, front, own, ..
        } = staff.command;
        let cost = |card| staff.keeping(card) + self.unguarding(card, None);
        let spare_orders = front.orders.saturating_sub(1);
        match order {
            Order::Patrol(card, _) | Order::Flight(card) if rules.role(card) == Role::Wild => -FREE,
            Order::Patrol(_, sector) => {
                let (enemy, (_, chance)) = (self.now[sector.0].enemy, self.opportunities[sector.0]);
                let prize = weights.ground * f32::from(rules.sectors[sector.0].value) + enemy.worth;
                3.0 * FREE + enemy.hidden + weights.scouting * prize * 4.0 * chance * (1.0 - chance)
            }
            // Even a needless flight makes room in the hand.
            Order::Flight(_) => 3.0 * FREE,
            Order::Mortar { target, .. } => 2.0 * FREE + self.shot(target, false),
            Order::Hate(target) => FREE + self.shot(target, true),
            Order::Barrage(card, sector) => {
                let follows = self.opportunities[sector.0].0 * f32::from(spare_orders > 0);
                let gain =
                    self.thinning(sector, spare_orders, |_, it| 1.0 - it.hits[0]) - cost(card);
                gain + if gain > 0.0 {
                    weights.prepared * follows
                } else {
                    0.0
                }
            }
            Order::Assault { sector, wave, gas } => {
                let (value, chance) = staff.assault(self.now[sector.0], wave, gas);
                if chance > SURE && self.now[sector.0].gain == BREAKTHROUGH - 1 {
                    return chance * FREE / 2.0;
                }
                let unguarding = gas.map_or(0.0, |card| self.unguarding(card, Some(sector)));
                let gain = value - self.values[sector.0] - unguarding;
                gain + if gain > 0.0 {
                    weights.early * f32::from(spare_orders.min(2))
                } else {
                    0.0
                }
            }
            Order::Deploy(card, spot) => {
                let mut after = self.now[spot.sector.0];
                after.own[spot.slot] = Some(card);
                let relieved =
                    own.cards[spot].map_or(0.0, |old| staff.keeping(old).min(staff.keeping(card)));
                staff.value(after, staff.command.gas().is_some()) - self.values[spot.sector.0]
                    + relieved
                    - cost(card)
            }
            _ => -FREE,
        }
    }
}
