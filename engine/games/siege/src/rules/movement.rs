//! Steps, paths, and what happens where a unit comes to rest.

use sandtable_core::{Dir, Point, Side, paths::Reach};

use crate::rules::{
    ATTACKER, DEFENDER,
    board::Position,
    event::{Event, Fate},
    fortress::Kind,
    play::Play,
    unit::{Stance, Unit, UnitId},
};

/// A budget that no path reaches.
pub const ANY_LENGTH: u16 = u16::MAX;

impl Position<'_> {
    /// SI-23: whether the ground allows a step from a cell of this kind to an adjacent cell.
    pub fn allows_step(self, side: Side, from: Kind, to: Point) -> bool {
        match (from, self.kind(to)) {
            (Kind::Field, Kind::Gate) | (Kind::Gate, Kind::Field) => side == DEFENDER,
            (Kind::Wall | Kind::PlainWall, Kind::Field) => {
                side == ATTACKER && self.board.placed_at(to).is_some()
            }
            (Kind::Field, other) | (other, Kind::Field) => !other.is_high(),
            _ => true,
        }
    }

    /// SI-22: a unit passes through friends but not enemies.
    pub fn can_step(self, side: Side, from: Point, to: Point) -> bool {
        self.allows_step(side, self.kind(from), to) && !self.board.holds(to, side.enemy())
    }

    /// SI-24: the shortest path to any goal, without its start. Among equals, each step is the
    /// first of north, east, south and west.
    pub fn path(
        self,
        unit: &Unit,
        goals: impl IntoIterator<Item = Point>,
        steps: u16,
    ) -> Option<Vec<Point>> {
        let backward = |to, from| self.can_step(unit.side, from, to).then_some(1);
        let to_go = Reach::explore(self.grid(), goals, &Dir::SQUARE, steps, backward);

        let (mut at, mut path) = (unit.at, Vec::new());
        for left in (0..to_go.cost(at)?).rev() {
            at = self.grid().neighbours(at).find(|&next| {
                to_go.cost(next) == Some(left) && self.can_step(unit.side, at, next)
            })?;
            path.push(at);
        }
        Some(path)
    }

    /// SI-22: the cells that a unit can move to or through.
    pub fn reach(self, unit: &Unit) -> Reach {
        let forward = |from, to| self.can_step(unit.side, from, to).then_some(1);
        Reach::explore(self.grid(), [unit.at], &Dir::SQUARE, unit.pace(), forward)
    }

    /// SI-22: the unit's own cell, then every empty cell that it can move to, nearest first.
    pub fn destinations(self, unit: &Unit) -> Vec<Point> {
        let reach = self.reach(unit);
        let free = |&at: &Point| at == unit.at || self.board.unit_at(at).is_none();
        reach.points().iter().copied().filter(free).collect()
    }

    /// A unit as it would be at rest in a cell. It carries no gear within the walls (SI-25), and
    /// has no Full Cover without battlements (SI-38).
    pub fn at_rest(self, unit: &Unit, at: Point) -> Unit {
        let mut unit = Unit { at, ..*unit };
        let footing = self.footing(&unit);
        if footing.is_within() {
            unit.gear = None;
        }
        if !footing.is_battlemented() {
            unit.stance = Stance::Up;
        }
        unit
    }
}

impl Play<'_, '_> {
    /// Ends a move, advance or flight.
    pub fn come_to_rest(&mut self, id: UnitId, at: Point) {
        let before = self.board[id];
        let unit = self.position().at_rest(&before, at);
        self.board[id] = unit;

        if let (Some(gear), None) = (before.gear, unit.gear) {
            self.step.announce(Event::GearLost { gear, at });
        }
        // SI-25: a defender destroys placed gear.
        if let (DEFENDER, Some(gear)) = (unit.side, self.board.placed_at(at)) {
            self.board.placed.retain(|&(cell, _)| cell != at);
            self.step.announce(Event::GearLost { gear, at });
        }
        // SI-7: an attacker opens a closed gate for good.
        if unit.side == ATTACKER && self.position().kind(at) == Kind::Gate {
            self.set_strength(at, 0);
            self.step.announce(Event::Unbarred(unit));
        }
    }

    /// Records a cell's Strength. Full Cover ends if it collapses or opens (SI-38).
    pub fn set_strength(&mut self, at: Point, left: u8) {
        self.board.damaged.retain(|&(cell, _)| cell != at);
        self.board.damaged.push((at, left));
        if let (0, Some(&Unit { id, .. })) = (left, self.board.unit_at(at)) {
            self.board[id].stance = Stance::Up;
        }
    }

    /// SI-10: takes models from a unit, and removes it when it has none.
    pub fn lose_models(&mut self, id: UnitId, lost: u8) {
        if lost < self.board[id].models {
            self.board[id].models -= lost;
        } else {
            self.remove(id, Fate::WipedOut);
        }
    }

    pub fn remove(&mut self, id: UnitId, fate: Fate) {
        let unit = self.board[id];
        self.step.announce(Event::Removed { unit, fate });
        self.lose_gear(id);
        self.board[id].models = 0;
    }

    /// SI-25: carried gear is destroyed when its unit routs or is removed.
    pub fn lose_gear(&mut self, id: UnitId) {
        let unit = &mut self.board[id];
        if let Some(gear) = unit.gear.take() {
            self.step.announce(Event::GearLost { gear, at: unit.at });
        }
    }
}
