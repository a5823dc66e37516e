//! What missiles and melees are likely to do, and what that is worth to one side.

use sandtable_core::Side;

use crate::{
    computer::weights::Weights,
    rules::{
        ATTACKER,
        board::Position,
        dice::{Attack, share},
        fortress::distance,
        morale::{Cause, Test},
        unit::Unit,
    },
};

/// A position as one side weighs it.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub position: Position<'a>,
    pub weights: &'a Weights,
    pub side: Side,
}

/// The chance of each number of models that a melee attack removes, from none upward.
fn losses(attack: Attack) -> impl Iterator<Item = (u8, f32)> + Clone {
    let (dice, kills) = (
        attack.handful.dice,
        share(attack.handful.need) * (1.0 - share(attack.save)),
    );
    let none = (1.0 - kills).powi(dice.into());
    (0..=dice).scan(none, move |chance, lost| {
        let this = (lost.min(attack.models), *chance);
        *chance *= f32::from(dice - lost) / f32::from(lost + 1) * kills / (1.0 - kills);
        Some(this)
    })
}

impl<'a> Forecast<'a> {
    /// The chance that a unit fails a morale test.
    fn breaks(self, unit: &Unit, cause: Cause) -> f32 {
        let test = Test::new(self.position.siege, unit, cause);
        let fails = |&total: &u8| !test.passes([total / 2, total.div_ceil(2)]);
        let ways = |total: u8| 6 - total.abs_diff(7);
        f32::from((2..=12).take_while(fails).map(ways).sum::<u8>()) / 36.0
    }

    /// How well a unit would keep a cell, from 0 to about 1.
    pub fn sturdiness(self, unit: &Unit) -> f32 {
        let troop = self.position.siege.troop(unit);
        let numbers = f32::from(unit.models) / (f32::from(unit.models) + 4.0);
        let nerve = 1.0 - self.breaks(unit, Cause::Beaten(1));
        numbers * nerve * (0.5 + share(troop.melee) + share(troop.save))
    }

    /// The attacker's weight or the defender's, whichever is judging.
    pub fn by_side(self, attacker: f32, defender: f32) -> f32 {
        [attacker, defender][self.side.index()]
    }

    /// How much a unit's losses count.
    fn concern(self, unit: &Unit) -> f32 {
        if unit.side != self.side {
            return 1.0;
        }
        let (position, weights) = (self.position, self.weights);
        let lateness = f32::from(position.board.round) / f32::from(position.siege.rounds);
        self.by_side(weights.attrition, weights.thrift) * (1.0 - weights.clock * lateness)
    }

    fn is_keeper(self, unit: &Unit) -> bool {
        self.position.siege.objectives.contains(&unit.at)
    }

    /// The worth of one of a unit's models.
    fn price(self, unit: &Unit) -> f32 {
        let troop = self.position.siege.troop(unit);
        let skill = share(troop.melee) + share(troop.save) + 0.4 * f32::from(troop.bows);
        let (weights, objectives) = (self.weights, &self.position.siege.objectives);
        let gap = objectives.iter().map(|&at| distance(unit.at, at)).min();
        let focus = match gap {
            Some(0) => self.by_side(weights.focus, weights.vigil),
            Some(gap) if unit.side == ATTACKER => {
                self.by_side(0.0, weights.menace) / f32::from(gap)
            }
            _ => 0.0,
        };
        self.concern(unit) * (1.0 + weights.quality * (skill - 0.8)) * (1.0 + focus)
    }

    /// What a unit's side loses by its rout.
    fn collapse(self, unit: &Unit) -> f32 {
        let (position, weights) = (self.position, self.weights);
        let rout = self.concern(unit) * self.by_side(weights.rout, weights.repulse);
        if !self.is_keeper(unit) {
            return rout;
        }
        let decides = position.board.round == position.siege.rounds
            || position.objectives_taken() == position.siege.objectives.len();
        let crisis = if decides { weights.crisis } else { 1.0 };
        rout + 0.5 * crisis * weights.prize
    }

    /// The worth of cutting down a routed unit, which might otherwise rally.
    pub fn overrun(self, unit: &Unit) -> f32 {
        0.6 * (self.weights.rout + self.price(unit) * f32::from(unit.models))
    }

    /// What a missile attack costs its target's side.
    pub fn volley(self, attack: Attack, target: &Unit) -> f32 {
        let harm = attack.harm();
        if target.routed {
            return 0.4 * harm * self.price(target);
        }
        // SI-60: the loss of a quarter calls for a test, and other attacks may add to this one.
        let tests = (3.0 * harm / f32::from(target.models)).powi(2).min(1.0);
        let routs = tests * self.breaks(target, Cause::Missiles);
        harm * self.price(target) + routs * self.collapse(target)
    }

    /// The enemy that a unit would do best to shoot at or bombard, and the worth of that.
    pub fn best_volley(self, shooter: &Unit) -> Option<(f32, &'a Unit)> {
        let enemies = self.position.board.army(shooter.side.enemy());
        let volleys = enemies.filter_map(|enemy| {
            let (_, attack) = self.position.missile(shooter, enemy)?;
            Some((self.volley(attack, enemy), enemy))
        });
        volleys.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// What an assault is worth to the assaulter's side, and the chance that it empties the cell.
    pub fn assault(self, assaulter: &Unit, target: &Unit) -> (f32, f32) {
        let melee = self.position.melee(assaulter, target);
        let mut breaks = [0.0; 2];
        for (dealt, first) in losses(melee.attacks[0]) {
            for (taken, second) in losses(melee.attacks[1]) {
                let (score, chance) = (melee.score([dealt, taken]), first * second);
                if let Some((loser, margin)) = score.beaten() {
                    let beaten = Unit {
                        models: score.left[loser],
                        ..melee.units[loser]
                    };
                    breaks[loser] += chance * self.breaks(&beaten, Cause::Beaten(margin));
                }
                for (breaks, left) in breaks.iter_mut().zip(score.left) {
                    *breaks += chance * f32::from(left == 0);
                }
            }
        }

        let cost = |unit: usize| {
            let (victim, blows) = (&melee.units[unit], melee.attacks[1 - unit]);
            blows.harm() * self.price(victim) + breaks[unit] * self.collapse(victim)
        };
        (cost(1) - cost(0), breaks[1])
    }

    /// Roughly what an assault is worth to the assaulter's side, by its losses alone.
    pub fn exchange(self, assaulter: &Unit, target: &Unit) -> f32 {
        let [dealt, taken] = self.position.melee(assaulter, target).attacks;
        dealt.harm() * self.price(target) - taken.harm() * self.price(assaulter)
    }
}
