//! Going over the top.

use std::cmp::Reverse;

use sandtable_core::Side;

use crate::{
    Trenches,
    rules::{
        cards::{Rank, Role},
        event::Event,
        front::{BREAKTHROUGH, Ending, SLOTS, Sector, Trench, forward},
        order::Wave,
        play::Play,
        shell::Gun,
    },
};

/// TR-34: what a counter-attack adds, and so the widest margin at which one is made.
pub const COUNTER_ATTACK: u16 = 5;

/// How the totals of an assault compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    Taken,
    Held,
    /// Held only by a counter-attack.
    Retaken,
}

/// TR-34, TR-35. `counters` is asked only when a counter-attack would hold the trench.
pub fn decide(attack: u16, defence: u16, counters: impl FnOnce() -> bool) -> Decision {
    match attack.saturating_sub(defence) {
        0 => Decision::Held,
        1..=COUNTER_ATTACK if counters() => Decision::Retaken,
        _ => Decision::Taken,
    }
}

/// The fight in the trench, once the mortars have fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clash {
    pub attackers: Trench,
    pub defenders: Trench,
    pub wire: u8,
    pub attack: u16,
    /// With any counter-attack.
    pub defence: u16,
    pub decision: Decision,
    /// TR-36: the slot of the battalion that the winner loses.
    pub price: Option<usize>,
}

pub fn occupants(trench: &Trench) -> impl Iterator<Item = (usize, Rank)> + Clone {
    (0..SLOTS).filter_map(|slot| Some((slot, trench[slot]?)))
}

impl Trenches {
    /// TR-33.
    pub(crate) fn total(&self, trench: Trench) -> u16 {
        self.strength(trench.into_iter().flatten())
    }

    /// TR-32, TR-37: whom a defending mortar fires at.
    pub(crate) fn strongest(&self, attackers: &Trench) -> Option<(usize, Rank)> {
        occupants(attackers).min_by_key(|&(_, card)| Reverse(self.kind(card).strength))
    }

    /// TR-36, TR-37.
    pub(crate) fn price(&self, winners: &Trench, losing_total: u16) -> Option<usize> {
        let battalions = occupants(winners).filter(|&(_, card)| self.role(card).is_battalion());
        let (slot, card) = battalions.min_by_key(|&(_, card)| self.kind(card).strength)?;
        (self.strength([card]) <= losing_total).then_some(slot)
    }
}

impl Play<'_, '_> {
    /// TR-30. TR-41: it runs to its end without asking the defender anything.
    pub fn assault(&mut self, side: Side, sector: Sector, wave: Wave, gas: Option<Rank>) {
        let enemy = side.enemy();
        self.state.front.assaulted[sector.0] = true;
        let mut attackers: Trench = std::array::from_fn(|slot| {
            wave[slot].then(|| self.turn_up(side, sector.spot(slot)))?
        });
        let defenders: Trench = std::array::from_fn(|slot| self.turn_up(enemy, sector.spot(slot)));
        self.step.announce(Event::Charged {
            side,
            sector,
            attackers,
            defenders,
            gas,
        });
        self.step.surprise();

        // TR-31: gas silences the mortars and makes nothing of the wire.
        let mut wire = 0;
        if gas.is_none() {
            wire = self.rules.wire(&self.state.front, enemy, sector);
            self.defensive_fire(enemy, sector, &defenders, &mut attackers);
        }
        if attackers == [None; SLOTS] {
            return self.step.announce(Event::Stopped(side));
        }

        let attack = self.rules.total(attackers);
        let mut defence = self.rules.total(defenders) + u16::from(wire);
        let decision = decide(attack, defence, || self.counter_attack(enemy, sector));
        if decision == Decision::Retaken {
            defence += COUNTER_ATTACK;
        }

        let (winner, losers, price) = if decision == Decision::Taken {
            self.state.front.lines[sector.0] += forward(side);
            (side, defenders, self.rules.price(&attackers, defence))
        } else {
            (enemy, attackers, self.rules.price(&defenders, attack))
        };
        for (slot, _) in occupants(&losers) {
            self.destroy(winner.enemy(), sector.spot(slot));
        }
        if let Some(slot) = price {
            self.destroy(winner, sector.spot(slot));
        }

        let line = self.state.front.lines[sector.0];
        let clash = Clash {
            attackers,
            defenders,
            wire,
            attack,
            defence,
            decision,
            price,
        };
        self.step.announce(Event::Fought {
            side,
            sector,
            clash,
            line,
        });
        if line.abs() == BREAKTHROUGH {
            self.finish(Ending::Breakthrough(side, sector));
        }
    }

    /// TR-32.
    fn defensive_fire(
        &mut self,
        side: Side,
        sector: Sector,
        defenders: &Trench,
        attackers: &mut Trench,
    ) {
        for (mortar, card) in occupants(defenders) {
            if self.rules.role(card) == Role::Mortar
                && let Some((target, _)) = self.rules.strongest(attackers)
                && self.shell(
                    side,
                    Gun::DefensiveFire(sector.spot(mortar)),
                    sector,
                    |slot| slot == target,
                )
            {
                attackers[target] = None;
            }
        }
    }

    /// TR-34: plays an Ace if the defender has one and is not saving them. TR-43: if not, nothing
    /// is said.
    fn counter_attack(&mut self, side: Side, sector: Sector) -> bool {
        let own = *self.own(side);
        let ace = self
            .rules
            .held(own.hand, Role::Wild)
            .filter(|_| !own.saving[sector.0]);
        if let Some(card) = ace {
            self.spend(side, card);
            self.step.announce(Event::CounterAttacked(side, card));
        }
        ace.is_some()
    }
}
