//! The computer's judgement of orders, with no look ahead.
//!
//! [`stakes`] prices every unit, [`threats`] finds what each enemy could do next turn, and
//! [`outlook`] weighs one unit's place by both. [`manoeuvres`] finds the places to weigh.

mod forecast;
mod lore;
mod manoeuvres;
mod outlook;
mod stakes;
mod threats;
mod weights;

pub use forecast::margin_chance;
pub use lore::Lore;
use sandtable_core::Rng;
pub use weights::Doctrine;

use self::{outlook::Outlook, stakes::Stakes, threats::Survey};
use crate::{
    battle::{Battle, Phase},
    order::{Action, Order},
    roster::{Squads, UnitId},
};

/// An order, and what it is worth.
type Rated = (f32, Order);

impl Squads {
    /// The orders worth giving to the next unit, best first. There are none once all have deployed.
    pub(crate) fn ranked(&self, battle: &Battle, doctrine: &Doctrine, rng: &mut Rng) -> Vec<Order> {
        let units = self
            .awaited(battle)
            .filter(|&unit| battle.phase != Phase::Deployment || battle[unit].anchor.is_none());
        let Some(unit) = units.min_by_key(|&unit| self.precedence(battle, unit)) else {
            return Vec::new();
        };
        let rated = match battle.phase {
            Phase::Shooting => self.rated_actions(battle, doctrine, unit),
            Phase::Deployment => {
                Outlook::new(&Survey::new(self, battle, doctrine, unit), unit).anchors(rng)
            }
            _ => self.rated_moves(battle, doctrine, unit, rng),
        };
        best_first(rated)
    }

    /// Lower goes first. Fights are settled before others count on shooting into them, characters
    /// follow their squads, passengers their transports, and smoke is laid after the fire that it would block.
    fn precedence(&self, battle: &Battle, unit: UnitId) -> u8 {
        match battle.phase {
            Phase::Shooting => battle[unit].smoke.into(),
            _ if self.is_engaged(battle, unit) => 0,
            _ if self[unit].is_vehicle() => 1,
            _ if battle[unit].aboard => 4,
            _ if self[unit].profile.character => 3,
            _ => 2,
        }
    }

    fn rated_moves(
        &self,
        battle: &Battle,
        doctrine: &Doctrine,
        unit: UnitId,
        rng: &mut Rng,
    ) -> Vec<Rated> {
        let survey = Survey::new(self, battle, doctrine, unit);
        // Passengers who would rather charge must do so before their transport moves.
        if let Some(riders) = self.passengers(battle, unit)
            && self.awaits_order(battle, riders)
            && let outlook = Outlook::new(&survey, riders)
            && let Some(charge) = best_first(outlook.charges()).first()
            && let rated = outlook.manoeuvres(rng)
            && best_first(rated.clone()).first() == Some(charge)
        {
            return rated;
        }
        Outlook::new(&survey, unit).manoeuvres(rng)
    }

    fn rated_actions(&self, battle: &Battle, doctrine: &Doctrine, unit: UnitId) -> Vec<Rated> {
        let intents = self.intents(battle, unit);
        let stakes = Stakes::new(self, battle, doctrine);
        let worth = |order| match order {
            Order::Act(_, Action::Fire(class)) => {
                self.target(battle, unit, class).map_or(0.0, |target| {
                    let wounds = self.fire_wounds(battle, unit, target.unit);
                    stakes.of(target.unit).toll(wounds).cost
                })
            }
            Order::Act(_, Action::Lob(aim)) => {
                let aim = self.shifted(battle, unit, aim);
                let cost = |victim: UnitId| {
                    let wounds = self.lob_wounds(battle, unit, aim, victim);
                    let is_enemy = self[victim].side != self[unit].side;
                    stakes.of(victim).toll(wounds).cost * if is_enemy { 1.0 } else { -1.0 }
                };
                self.all_units().map(cost).sum()
            }
            Order::Act(_, Action::Smoke(centre)) => {
                let mut screened = battle.clone();
                screened.smoke.push((self[unit].side, centre));
                let [before, after] =
                    [battle, &screened].map(|battle| Survey::peril(self, battle, doctrine, unit));
                SMOKE_TRUST * (before - after) - SMOKE_KEPT
            }
            _ => 0.0,
        };
        let rated = intents.into_iter().map(|(order, _)| (worth(order), order));
        rated.collect()
    }
}

/// How much of the fire that smoke would stop is counted, since the enemy may move round it.
const SMOKE_TRUST: f32 = 0.75;
/// What it is worth to keep smoke for a later turn.
const SMOKE_KEPT: f32 = 0.05;

fn best_first(mut rated: Vec<Rated>) -> Vec<Order> {
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.into_iter().map(|(_, order)| order).collect()
}
