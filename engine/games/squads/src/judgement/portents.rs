//! What the instinct is told about the whole board.

use sandtable_core::{Point, Side};
use sandtable_opponent::instinct::squash;

use super::stakes::Stakes;
use crate::{area::inches, battle::Phase, roster::UnitId};

impl Stakes<'_> {
    pub fn portents(&self, side: Side) -> Vec<f32> {
        let Stakes { rules, battle, .. } = *self;
        let scores = rules.scores(battle).map(f32::from);
        let mut facts = Vec::with_capacity(64);
        facts.extend([
            f32::from(battle.active == side),
            (battle.phase == Phase::Deployment).into(),
            (battle.phase == Phase::Shooting).into(),
            side.0.into(),
            squash(rules.awaited(battle).count() as f32, 3.0),
            self.prospects(side),
            self.outgunned(side),
            squash(scores[side.index()] - scores[side.enemy().index()], 2.0),
            f32::from(rules.scoring.objective) / 3.0,
            rules.terrain.objectives.len() as f32 / 3.0,
        ]);
        for side in [side, side.enemy()] {
            facts.extend(self.forces(side));
            facts.extend(self.attacks(side));
        }
        facts
    }

    fn forces(&self, side: Side) -> [f32; 14] {
        let Stakes { rules, battle, .. } = *self;
        let sum = |of: &dyn Fn(UnitId) -> f32| self.alive(side).map(of).sum::<f32>();
        let menace = |unit, part: usize| {
            let figures = rules.living(battle, unit);
            let menaces = figures.map(|figure| rules.lore().menace[usize::from(figure.0)][part]);
            f32::from(!battle[unit].broken) * menaces.sum::<f32>()
        };
        let lost = rules[side]
            .units
            .iter()
            .filter(|&&it| !rules.is_alive(battle, it));
        let lost: u16 = lost.map(|&unit| rules.bounty(battle, unit)).sum();
        let objectives = rules.terrain.objectives.iter().enumerate();
        let claims = objectives
            .clone()
            .map(|(it, _)| 1.0 - self.need(side, it, None));
        let held =
            objectives.filter(|&(_, &at)| self.alive(side).any(|it| rules.claims(battle, it, at)));
        let is_fit = |unit: UnitId| !rules[unit].is_vehicle() && !battle[unit].broken;
        [
            1.0 / (1.0 + self.turns(side)),
            self.turns(side) / 5.0,
            squash(lost.into(), 3.0),
            squash(sum(&|unit| self.wounds(unit).into()), 10.0),
            squash(sum(&|unit| menace(unit, 0)), 2.0),
            squash(sum(&|unit| menace(unit, 1)), 4.0),
            squash(sum(&|unit| is_fit(unit).into()), 3.0),
            sum(&|unit| rules[unit].is_vehicle().into()),
            sum(&|unit| battle[unit].broken.into()),
            sum(&|unit| battle[unit].watching.into()) / 2.0,
            sum(&|unit| battle[unit].aboard.into()),
            sum(&|unit| (self.wounds(unit) == 1).into()) / 2.0,
            claims.sum::<f32>() / 2.0,
            held.count() as f32 / 2.0,
        ]
    }

    /// What a side could gain by fire and by charges, in the rest of this turn and in its next; what
    /// it will gain by the fights that it is in; and how near it is.
    fn attacks(&self, side: Side) -> [f32; 7] {
        let Stakes { rules, battle, .. } = *self;
        let (mut gains, mut gaps, mut covered, mut count) = ([0.0; 5], 0.0, 0.0, 0.0_f32);
        let place = |unit| {
            (
                unit,
                rules.lead(battle, unit),
                rules.is_engaged(battle, unit),
            )
        };
        let enemies: Vec<(UnitId, Point, bool)> =
            rules.fielded(battle, side.enemy()).map(place).collect();
        for (unit, from, is_engaged) in self.alive(side).filter(|&it| !battle[it].broken).map(place)
        {
            let [mut fire, mut charge, mut fight] = [0.0_f32; 3];
            let mut nearest = 99.0_f32;
            for &(enemy, at, is_locked) in &enemies {
                let (gap, in_cover) = (inches(from, at), rules.terrain.cover.has(at));
                nearest = nearest.min(gap);
                if is_engaged {
                    let mut touched = rules
                        .living(battle, unit)
                        .flat_map(|it| rules.touching(battle, it));
                    if is_locked && touched.any(|figure| rules[figure].unit == enemy) {
                        fight = self.exchange(unit, enemy, false, in_cover);
                    }
                    continue;
                }
                if gap <= f32::from(rules.dash(unit)) + 1.0 {
                    charge = charge.max(self.exchange(unit, enemy, true, in_cover));
                }
                if !is_locked && rules.sees(battle, from, at) {
                    let wounds =
                        (rules.battery(battle, unit, enemy)).wounds(gap - 1.0, in_cover, false);
                    fire = fire.max(self.of(enemy).toll(wounds).cost);
                }
            }
            let is_ours = battle.active == side && battle.phase != Phase::Deployment;
            let may_move =
                is_ours && battle.phase == Phase::Movement && rules.awaits_order(battle, unit);
            let may_shoot = is_ours && rules.may_shoot(battle, unit).is_ok();
            let now = [f32::from(may_shoot) * fire, f32::from(may_move) * charge];
            for (sum, gain) in gains.iter_mut().zip([now[0], now[1], fire, charge, fight]) {
                *sum += gain;
            }
            gaps += squash(nearest, 10.0);
            covered += f32::from(rules.terrain.cover.has(from));
            count += 1.0;
        }
        let [fire_now, charge_now, fire, charge, fight] = gains.map(|gain| squash(gain, 3.0));
        let [gaps, covered] = [gaps, covered].map(|sum| sum / count.max(1.0));
        [fire_now, charge_now, fire, charge, fight, gaps, covered]
    }
}
