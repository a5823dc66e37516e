//! Who can see whom, and whom a unit must shoot at.

use sandtable_core::{Point, sight};

use crate::{
    area::within,
    battle::{Battle, Gun, Stance},
    order::Class,
    roster::{FigureId, Squads, UnitId, Weapon},
};

/// SQ-37: the radius of a cloud of smoke, between centres.
pub const SMOKE_RADIUS: f32 = 2.5;

/// The unit that a Fire action falls on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub unit: UnitId,
    /// The firer and its mark that are nearest each other.
    pub from: Point,
    pub to: Point,
}

impl Squads {
    /// SQ-3: solid and smoke points block sight, the end points included. SQ-69: so do wrecks.
    pub(crate) fn sees(&self, battle: &Battle, from: Point, to: Point) -> bool {
        let is_clear = |point: Point| {
            let mut clouds = battle.smoke.iter();
            self.terrain.open.has(point)
                && !battle.wrecks.contains(&point)
                && !clouds.any(|&(_, centre)| centre.d2(point) as f32 <= SMOKE_RADIUS.powi(2))
        };
        is_clear(from) && is_clear(to) && sight::crossed(from, to).all(is_clear)
    }

    /// A figure's weapon, unless it is jammed, lost or (SQ-9) barred by its unit's order.
    pub(crate) fn usable(&self, battle: &Battle, figure: FigureId) -> Option<&Weapon> {
        let weapon = self[figure].weapon.as_ref()?;
        let unit = &battle[self[figure].unit];
        let has_moved = matches!(unit.turn.stance, Some(Stance::Advance | Stance::Jump));
        let works = battle[figure].wounds > 0 && battle[figure].gun == Gun::Ready;
        // SQ-73: a crew of 1 cannot Fire.
        (works && !(weapon.heavy && has_moved) && unit.hull.crew != 1).then_some(weapon)
    }

    /// SQ-21: the weapon with which a figure can have a mark in a unit.
    pub(crate) fn bearing_on(
        &self,
        battle: &Battle,
        firer: FigureId,
        target: UnitId,
    ) -> Option<&Weapon> {
        let armour = self[target]
            .profile
            .chassis
            .map_or(0, |chassis| chassis.armour);
        self.usable(battle, firer)
            .filter(|weapon| !weapon.is_guess() && 6 + weapon.strength >= armour)
    }

    /// SQ-21: the nearest figure of a unit that is seen from a point within a range.
    pub(crate) fn nearest_seen(
        &self,
        battle: &Battle,
        from: Point,
        range: u8,
        target: UnitId,
    ) -> Option<FigureId> {
        let mut nearest: Option<FigureId> = None;
        for figure in self.living(battle, target) {
            let at = battle[figure].at;
            if within(from, at, range)
                && nearest.is_none_or(|known| from.d2(at) < from.d2(battle[known].at))
                && self.sees(battle, from, at)
            {
                nearest = Some(figure);
            }
        }
        nearest
    }

    /// SQ-21: a firer's mark in an enemy unit.
    pub(crate) fn mark(
        &self,
        battle: &Battle,
        firer: FigureId,
        target: UnitId,
    ) -> Option<FigureId> {
        let weapon = self.bearing_on(battle, firer, target)?;
        self.nearest_seen(battle, battle[firer].at, weapon.range, target)
    }

    /// SQ-20: the nearest legal enemy unit of a class.
    pub(crate) fn target(&self, battle: &Battle, unit: UnitId, class: Class) -> Option<Target> {
        let mut best: Option<Target> = None;
        for enemy in self.fielded(battle, self[unit].side.enemy()) {
            let fits = class == Class::Any || (class == Class::Vehicle) == self[enemy].is_vehicle();
            if fits
                && let Some(line) = self.shortest_line(battle, unit, enemy)
                && best.is_none_or(|best| line.from.d2(line.to) < best.from.d2(best.to))
                && !self.is_engaged(battle, enemy)
            {
                best = Some(line);
            }
        }
        best
    }

    /// SQ-21: a unit's distance is the shortest from a firer to its mark.
    pub(crate) fn shortest_line(
        &self,
        battle: &Battle,
        unit: UnitId,
        enemy: UnitId,
    ) -> Option<Target> {
        let line = |firer: FigureId| {
            Some(Target {
                unit: enemy,
                from: battle[firer].at,
                to: battle[self.mark(battle, firer, enemy)?].at,
            })
        };
        let lines = self.living(battle, unit).filter_map(line);
        lines.min_by_key(|line| line.from.d2(line.to))
    }

    /// SQ-33: the figure that can use a unit's guess weapon, and the weapon.
    pub(crate) fn lobber(&self, battle: &Battle, unit: UnitId) -> Option<(FigureId, &Weapon)> {
        let figure = self[unit].figures().last()?;
        let weapon = self.usable(battle, figure)?;
        weapon.is_guess().then_some((figure, weapon))
    }
}
