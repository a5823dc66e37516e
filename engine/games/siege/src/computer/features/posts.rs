//! What it is worth to one unit to stand in each cell, for the objectives and the ways to them.

use sandtable_core::{Cells, Point, paths::Reach};

use crate::{
    computer::{
        features::forecast::Forecast,
        greedy::{STEP, remoteness},
    },
    rules::{ATTACKER, fortress::Kind, order::Declaration, unit::Unit},
};

/// For each cell, the enemy's steady unit that would be most feared of those that can get there.
pub type Approaches<'a> = Cells<Option<&'a Unit>>;

pub struct Posts<'a> {
    pub forecast: Forecast<'a>,
    approaches: &'a Approaches<'a>,
    routes: Reach,
}

impl<'a> Forecast<'a> {
    pub fn approaches(self) -> Approaches<'a> {
        let position = self.position;
        let enemies = position.board.army(self.side.enemy());
        let mut enemies: Vec<&Unit> = enemies.filter(|enemy| !enemy.routed).collect();
        let menace = |unit: &Unit| {
            f32::from(unit.gear.is_some_and(|gear| gear.climbs())) + self.sturdiness(unit)
        };
        enemies.sort_by(|a, b| menace(a).total_cmp(&menace(b)));

        let mut approaches = Cells::filled(position.grid(), None);
        for enemy in enemies {
            for &at in position.reach(enemy).points() {
                approaches[at] = Some(enemy);
            }
        }
        approaches
    }
}

impl<'a> Posts<'a> {
    pub fn new(forecast: Forecast<'a>, approaches: &'a Approaches, unit: &Unit) -> Posts<'a> {
        let position = forecast.position;
        // A unit passes through friends, but cannot assault from a cell that one of them holds.
        let wait = (forecast.weights.queue.max(0.0) * f32::from(STEP)) as u16;
        let delay = |from: Point, to: Point| {
            let is_friend = |other: &Unit| other.side == unit.side && other.id != unit.id;
            let queues = position.board.unit_at(from).is_some_and(is_friend)
                && !position.can_step(unit.side, from, to);
            wait * u16::from(queues)
        };
        Posts {
            forecast,
            approaches,
            routes: position.routes(unit, delay),
        }
    }

    pub fn steps_from(&self, at: Point) -> f32 {
        remoteness(&self.routes, at)
    }

    /// The enemies that could come beside a unit next turn, each as it would then stand.
    pub fn visitors(&self, unit: &Unit) -> impl Iterator<Item = Unit> {
        let position = self.forecast.position;
        let beside = position.grid().neighbours(unit.at);
        beside.filter_map(move |at| Some(position.at_rest(self.approaches[at]?, at)))
    }

    /// Those of them that could assault it.
    pub fn assailants(&self, unit: &Unit) -> impl Iterator<Item = Unit> {
        let position = self.forecast.position;
        self.visitors(unit).filter(move |enemy| {
            position.allows_step(enemy.side, position.footing(enemy), unit.at)
                || position.climbing_gear(enemy, unit.at).is_some()
        })
    }

    /// The worth of a unit's cell.
    pub fn worth(&self, unit: &Unit) -> f32 {
        let (forecast, weights) = (self.forecast, self.forecast.weights);
        let position = forecast.position;
        let (footing, objectives) = (position.footing(unit), &position.siege.objectives);
        if objectives.contains(&unit.at) {
            return weights.prize + weights.sturdiness * forecast.sturdiness(unit);
        }
        let steps = self.steps_from(unit.at);
        let mut doors = (position.grid().neighbours(unit.at)).filter(|at| objectives.contains(at));

        if unit.side == ATTACKER {
            let drive = match position.siege.troop(unit).bows {
                true => weights.bowline,
                false => weights.drive,
            };
            let assault = |at| position.obstacle(unit, Declaration::assault(ATTACKER, at));
            return weights.foothold * f32::from(footing.is_within())
                + weights.threshold * f32::from(doors.any(|at| assault(at).is_none()))
                - drive * steps;
        }
        if !footing.is_within() {
            return -weights.straying - weights.recall * steps;
        }

        let is_outside = |enemy: Unit| position.kind(enemy.at) == Kind::Field;
        let is_way_in = self.assailants(unit).any(is_outside);
        let is_pressed = self.assailants(unit).next().is_some();
        let barring = match footing.is_high() {
            true => weights.parapet,
            false => weights.stopgap,
        };
        let is_beside = doors.next().is_some();
        let blocking =
            barring * f32::from(is_way_in) + weights.cordon * f32::from(is_pressed && is_beside);
        let height = weights.height + weights.overlook * f32::from(is_beside);
        blocking * (0.5 + forecast.sturdiness(unit)) + height * f32::from(footing.is_high())
            - weights.recall * steps
    }
}
