//! Who can see whom, and whom a unit must shoot at.

use sandtable_core::{PieceId, Point, sight};

use crate::{
    Squads,
    rules::{
        area::{Area, within},
        board::{Board, Gun, Stance},
        order::Class,
        troops::{FigureId, Weapon},
    },
};

/// SQ-37: the radius of a cloud of smoke, between centres.
pub const SMOKE_RADIUS: f32 = 2.5;

/// The unit that a Fire action falls on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub unit: PieceId,
    /// The firer and its mark that are nearest each other.
    pub from: Point,
    pub to: Point,
}

impl Squads {
    /// SQ-3: solid and smoke points block sight, the end points included. SQ-69: so do wrecks.
    pub(crate) fn sees(&self, board: &Board, from: Point, to: Point) -> bool {
        let is_clear = |point: Point| {
            let mut clouds = board.smoke.iter();
            self.terrain.open.has(point)
                && !board.wrecks.contains(&point)
                && !clouds.any(|&(_, centre)| centre.d2(point) as f32 <= SMOKE_RADIUS.powi(2))
        };
        is_clear(from) && is_clear(to) && sight::crossed(from, to).all(is_clear)
    }

    /// Those of some points that are seen from any of some posts, each within its range.
    pub(crate) fn under_fire(
        &self,
        board: &Board,
        posts: impl Iterator<Item = (Point, u8)>,
        points: &Area,
    ) -> Area {
        let mut safe = points.clone();
        for (from, range) in posts {
            let near = Area::in_range(from, range).and(&safe);
            let seen = near.points().filter(|&to| self.sees(board, from, to));
            seen.for_each(|to| safe.remove(to));
        }
        points.without(&safe)
    }

    /// A figure's weapon, unless it is jammed, lost or (SQ-9) barred by its unit's order.
    pub(crate) fn usable(&self, board: &Board, figure: FigureId) -> Option<&Weapon> {
        let weapon = self[figure].weapon.as_ref()?;
        let unit = &board[self[figure].unit];
        let has_moved = matches!(unit.turn.stance, Some(Stance::Advance | Stance::Jump));
        let works = board[figure].wounds > 0 && board[figure].gun == Gun::Ready;
        // SQ-73: a crew of 1 cannot Fire.
        (works && !(weapon.heavy && has_moved) && unit.hull.crew != 1).then_some(weapon)
    }

    /// SQ-21: the weapon with which a figure can have a mark in a unit.
    pub(crate) fn bearing_on(
        &self,
        board: &Board,
        firer: FigureId,
        target: PieceId,
    ) -> Option<&Weapon> {
        let armour = self[target]
            .kind
            .chassis
            .map_or(0, |chassis| chassis.armour);
        self.usable(board, firer)
            .filter(|weapon| !weapon.is_guess() && 6 + weapon.strength >= armour)
    }

    /// SQ-21: the nearest figure of a unit that is seen from a point within a range.
    pub(crate) fn nearest_seen(
        &self,
        board: &Board,
        from: Point,
        range: u8,
        target: PieceId,
    ) -> Option<FigureId> {
        let mut nearest: Option<FigureId> = None;
        for figure in self.living(board, target) {
            let at = board[figure].at;
            if within(from, at, range)
                && nearest.is_none_or(|known| from.d2(at) < from.d2(board[known].at))
                && self.sees(board, from, at)
            {
                nearest = Some(figure);
            }
        }
        nearest
    }

    /// SQ-21: a firer's mark in an enemy unit.
    pub(crate) fn mark(&self, board: &Board, firer: FigureId, target: PieceId) -> Option<FigureId> {
        let weapon = self.bearing_on(board, firer, target)?;
        self.nearest_seen(board, board[firer].at, weapon.range, target)
    }

    pub(crate) fn is_of(&self, unit: PieceId, class: Class) -> bool {
        class == Class::Any || (class == Class::Vehicle) == self[unit].is_vehicle()
    }

    /// SQ-20: the nearest legal enemy unit of a class.
    pub(crate) fn target(&self, board: &Board, unit: PieceId, class: Class) -> Option<Target> {
        let mut best: Option<Target> = None;
        for enemy in self.fielded(board, self[unit].side.enemy()) {
            if self.is_of(enemy, class)
                && let Some(line) = self.shortest_line(board, unit, enemy)
                && best.is_none_or(|best| line.from.d2(line.to) < best.from.d2(best.to))
                && !self.is_engaged(board, enemy)
            {
                best = Some(line);
            }
        }
        best
    }

    /// SQ-21: a unit's distance is the shortest from a firer to its mark.
    pub(crate) fn shortest_line(
        &self,
        board: &Board,
        unit: PieceId,
        enemy: PieceId,
    ) -> Option<Target> {
        let line = |firer: FigureId| {
            Some(Target {
                unit: enemy,
                from: board[firer].at,
                to: board[self.mark(board, firer, enemy)?].at,
            })
        };
        let lines = self.living(board, unit).filter_map(line);
        lines.min_by_key(|line| line.from.d2(line.to))
    }

    /// SQ-33: the figure that can use a unit's guess weapon, and the weapon.
    pub(crate) fn lobber(&self, board: &Board, unit: PieceId) -> Option<(FigureId, &Weapon)> {
        let figure = self[unit].figures().last()?;
        let weapon = self.usable(board, figure)?;
        weapon.is_guess().then_some((figure, weapon))
    }
}
