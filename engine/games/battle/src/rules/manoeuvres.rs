//! Moves with a purpose, which the menus offer and the computer player weighs.

use sandtable_core::{PieceId, Point};

use crate::{
    computer::greedy::Idea,
    rules::{
        geometry::{Arc, Stance, distance, within},
        movement::Mover,
        order::{Action, Aim},
        position::Position,
        routes::Route,
        victory::Objective,
    },
};

/// How far from an enemy's centre a unit stands to threaten its flank.
const FLANK_GAP: i16 = 6;

impl Mover<'_> {
    /// The legal end that is nearest to the objective along a route.
    pub fn toward(self, objective: &Objective, route: &Route) -> Point {
        self.cheapest(|end| 40 * route.fifths_from(end) + end.d2(objective.middle).min(39))
    }
}

impl Position<'_> {
    /// Where a unit would go to get nearer the objective, and how it would then face.
    pub fn way_to(self, id: PieceId, objective: &Objective) -> Stance {
        self.on_guard(
            id,
            self.hopeful_mover(id).toward(objective, &objective.route),
        )
    }

    /// The nearest enemy that is pinned in melee, and where a unit that has yet to outflank it
    /// would go to do so.
    pub fn way_round(self, id: PieceId) -> Option<(PieceId, Point)> {
        let from = self.at(id);
        let pinned = self.enemies(id).filter(|&enemy| self.is_engaged(enemy));
        let enemy = pinned.min_by_key(|&enemy| from.d2(self.at(enemy)))?;
        let theirs = Some(self.stance(enemy)).filter(|theirs| theirs.arc_of(from) == Arc::Front)?;

        let flanks = [-2, 2].map(|eighths| {
            let facing = theirs.facing.turned(eighths);
            let steps = if facing.is_diagonal() {
                FLANK_GAP * 2 / 3
            } else {
                FLANK_GAP
            };
            Stance { facing, ..theirs }.ahead(steps)
        });
        let open = flanks
            .into_iter()
            .filter(|&at| self.can_rest(id, at, None).is_ok());
        let goal = open.min_by_key(|at| at.d2(from))?;
        Some((enemy, self.hopeful_mover(id).approach(goal))).filter(|&(_, end)| end != from)
    }

    /// A unit at a point, facing the nearest enemy.
    pub fn on_guard(self, id: PieceId, at: Point) -> Stance {
        let stance = Stance {
            at,
            ..self.stance(id)
        };
        self.nearest_enemy(id, at)
            .map_or(stance, |enemy| stance.facing_toward(self.at(enemy)))
    }

    /// Whether the runner would stop within a free enemy's charge, with time in hand to wait.
    fn is_rash(self, id: PieceId, at: Point, goal: &Objective) -> bool {
        let turns_left = f32::from(self.rules.turns - self.board.turn);
        let turns_needed = goal.inches_from(at) / f32::from(self.troop(id).pace);
        let threatens =
            |enemy| !self.is_engaged(enemy) && within(self.troop(enemy).pace, at, self.at(enemy));
        !goal.contains(at) && turns_left > turns_needed + 2.0 && self.enemies(id).any(threatens)
    }

    /// The moves other than charges that are worth a thought.
    pub fn marches(self, id: PieceId) -> Vec<Idea> {
        let (from, goal) = (self.stance(id), self.goal(id));
        let is_posted = goal.is_some_and(|goal| goal.contains(from.at));
        // A march is worth more the more ground it gains, and the harder the unit will hit.
        let punch = 1.0 + f32::from(self.troop(id).melee) / 8.0;
        let stride = |inches: f32| punch * (0.5 + inches / 4.0).min(2.5);
        let go = |Stance { at, facing }| Action::march(id, Aim::Toward(at), Some(facing));
        let mut ideas = Vec::new();

        if let Some(goal) = goal {
            let to = self.way_to(id, goal);
            let worth = match () {
                () if self.runner() == Some(id) && self.is_rash(id, to.at, goal) => 0.0,
                () if self.runner() == Some(id) => 5.0,
                () if is_posted => 0.2,
                () if goal.contains(to.at) => 3.5,
                () => stride(goal.inches_from(from.at) - goal.inches_from(to.at)),
            };
            ideas.extend((to.at != from.at).then(|| (worth, go(to))));
        }

        let quarry = (self.runner())
            .filter(|&runner| self.side(runner) != self.side(id) && self.is_on_table(runner));
        if let Some(enemy) = quarry.or(self.nearest_enemy(id, from.at)) {
            let end = self.hopeful_mover(id).approach(self.at(enemy));
            let worth = match goal {
                _ if is_posted => 0.0,
                Some(_) if self.runner() == Some(id) => 0.0,
                Some(_) => 0.3,
                None => stride(distance(from.at, end)),
            };
            ideas.extend(
                (end != from.at).then(|| (worth, Action::march(id, Aim::Near(enemy), None))),
            );
        }

        if let Some((enemy, at)) = self.way_round(id).filter(|_| self.runner() != Some(id)) {
            let worth = if is_posted { 0.0 } else { 2.0 * punch };
            ideas.push((
                worth,
                go(Stance { at, ..from }.facing_toward(self.at(enemy))),
            ));
        }

        let threat = self.nearest_enemy(id, from.at);
        if threat.is_some_and(|enemy| !from.fronts(self.at(enemy))) {
            let facing = self.on_guard(id, from.at).facing;
            ideas.push((0.8, Action::march(id, Aim::Here, Some(facing))));
        }
        ideas
    }
}
