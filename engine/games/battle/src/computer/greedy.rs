//! The yardstick: a greedy player, whose orders are scored in expected damage.

use sandtable_core::{PieceId, Rng};

use crate::rules::{
    board::{Errand, Pending},
    combat::{Attack, Edge, Weapon},
    geometry::distance,
    order::Action,
    position::Position,
    victory::Objective,
};

/// An order, and roughly what it is worth in points of damage.
pub type Idea = (f32, Action);

pub fn mean_damage(attack: Attack) -> f32 {
    let ways = |die: u8| match attack.edge {
        Some(Edge::Advantage(_)) => 2 * die - 1,
        Some(Edge::Disadvantage(_)) => 13 - 2 * die,
        None => 6,
    };
    let total: f32 = (1..=6)
        .map(|die| f32::from(ways(die)) * f32::from(attack.damage(die)))
        .sum();
    total
        / if attack.weapon == Weapon::Spell {
            72.0
        } else {
            36.0
        }
}

pub fn best_first(ideas: &mut [Idea]) {
    ideas.sort_by(|a, b| b.0.total_cmp(&a.0));
}

impl Position<'_> {
    /// The best idea of each unit that there is an activation for, with moves before shots, since
    /// a shot ends the moves.
    pub fn best_action(self, rng: &mut Rng) -> Action {
        if let Some(Pending::Picks { general, most }) = self.board.pending {
            return Action::Pick(self.hasty(general).take(most.into()).collect());
        }
        let mut best: Vec<Idea> = (self.board.roster(self.board.active))
            .filter_map(|id| {
                self.ideas(id, rng)
                    .into_iter()
                    .max_by(|a, b| a.0.total_cmp(&b.0))
            })
            .filter(|(worth, _)| *worth > 0.0)
            .collect();
        best_first(&mut best);
        best.truncate(
            self.board
                .activations
                .map_or(usize::MAX, |left| left.max(1).into()),
        );

        let is_shot =
            |action: &Action| matches!(action, Action::Shoot { .. } | Action::Heal { .. });
        let first = best
            .into_iter()
            .map(|(_, action)| action)
            .min_by_key(is_shot);
        first.unwrap_or(self.rest())
    }

    /// The order that does nothing more.
    fn rest(self) -> Action {
        self.board.pending.map_or(Action::End, |_| Action::Stay)
    }

    /// The units that would gain from a General's extra move, the runner first.
    fn hasty(self, general: PieceId) -> impl Iterator<Item = PieceId> {
        let has_way_to_go = |&id: &PieceId| {
            let is_there = self.goal(id).is_some_and(|goal| goal.contains(self.at(id)));
            !is_there && !self.has_target(id)
        };
        let mut units: Vec<PieceId> = self.pickable(general).filter(has_way_to_go).collect();
        units.sort_by_key(|&id| self.runner() != Some(id));
        units.into_iter()
    }

    /// Whether a unit has better things to do than march.
    fn has_target(self, id: PieceId) -> bool {
        self.runner() != Some(id) && self.enemies(id).any(|enemy| self.shot(id, enemy).is_ok())
    }

    /// The objective that a unit marches on. Where one must escape, the others go for the enemy.
    pub fn goal(&self, id: PieceId) -> Option<&Objective> {
        let marches = self.runner().is_none_or(|runner| runner == id);
        self.rules.objective.as_ref().filter(|_| marches)
    }

    fn ideas(self, id: PieceId, rng: &mut Rng) -> Vec<Idea> {
        let mut ideas = Vec::new();
        if self.board.pending.is_none() {
            self.ideas_at_rest(id, &mut ideas);
        }
        match self.errand(id) {
            Ok(_) if !self.is_on_table(id) => ideas.push((
                3.0,
                Action::Roll {
                    unit: id,
                    entry: None,
                },
            )),
            Ok(errand) => {
                ideas.extend(self.charges(id).filter(|_| errand != Errand::Arrival));
                ideas.extend(self.marches(id));
            }
            Err(_) => {}
        }
        for (worth, _) in &mut ideas {
            *worth *= 0.9 + 0.2 * rng.fraction();
        }
        ideas
    }

    /// What an attack is worth, with extra for finishing a unit or hurting the runner.
    fn gain(self, attack: Attack, target: PieceId) -> f32 {
        let (mean, left) = (mean_damage(attack), f32::from(self.strength_left(target)));
        let prize = if self.runner() == Some(target) {
            3.0
        } else {
            1.0
        };
        prize * mean.min(left) * (1.0 + mean / left.max(mean).max(1.0))
    }

    fn ideas_at_rest(self, id: PieceId, ideas: &mut Vec<Idea>) {
        for enemy in self.enemies(id) {
            if let Ok(shot) = self.shot(id, enemy) {
                ideas.push((self.gain(shot, enemy), Action::shoot(id, enemy)));
            }
        }
        for target in self.board.on_table(self.side(id)) {
            let need = f32::from(self.board[target].damage) / 10.0;
            if self.can_heal(id, target).is_ok() {
                ideas.push((0.5 + need, Action::Heal { caster: id, target }));
            }
            // A command comes on top of the General's move, so it is given first.
            if self.can_rally(id, target).is_ok() {
                ideas.push((
                    6.0 + 2.0 * need,
                    Action::Rally {
                        general: id,
                        target,
                    },
                ));
            }
        }
        if self.can_order(id).is_ok() && self.hasty(id).next().is_some() {
            ideas.push((7.0, Action::Command { general: id }));
        }
    }

    fn charges(self, id: PieceId) -> impl Iterator<Item = Idea> {
        let mover = self.hopeful_mover(id);
        let usual = self.known_mover(id).unwrap_or(self.mover(id, None));
        self.enemies(id).filter_map(move |enemy| {
            let end = mover.shortest_charge(enemy).ok()?;
            let is_sure = 6.0 * distance(self.at(id), end) <= usual.movement.into();
            let reply = self
                .rules
                .plain_strike(self.board[enemy].label, self.board[id].label);
            let risk = if self.is_engaged(enemy) {
                0.0
            } else {
                0.4 * mean_damage(reply)
            };
            let desertion = match self.goal(id) {
                Some(_) if self.runner() == Some(id) => 10.0,
                Some(goal) if goal.contains(self.at(id)) && !goal.contains(end) => 4.0,
                _ => 0.0,
            };
            let worth = 1.5 + self.gain(self.strike(id, end, enemy), enemy) - risk - desertion;
            Some((
                if is_sure { worth } else { worth / 2.0 },
                Action::charge(id, enemy),
            ))
        })
    }
}
