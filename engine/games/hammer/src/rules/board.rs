//! Questions about a position: who stands where, what lies between, and who holds what.

use sandtable_core::{Dir, PieceId, Point, Side, sight};

use crate::{
    Hammer,
    rules::{
        state::{Field, Flag, Place},
        terrain::Terrain,
        troops::{Kind, Units},
    },
};

/// A position with its map and rosters. It serves the truth and a view alike.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub rules: &'a Hammer,
    pub field: &'a Field,
}

/// One end of a line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub airborne: bool,
}

impl Spot {
    pub fn ground(at: Point) -> Spot {
        Spot {
            at,
            airborne: false,
        }
    }

    pub fn air(at: Point) -> Spot {
        Spot { at, airborne: true }
    }
}

impl Hammer {
    pub(crate) fn on<'a>(&'a self, field: &'a Field) -> Board<'a> {
        Board { rules: self, field }
    }

    /// HA-1: moves and ranges are counted through edges.
    pub(crate) fn distance(&self, a: Point, b: Point) -> u8 {
        self.distances[self.grid.index(a) * self.grid.area() + self.grid.index(b)]
    }

    /// HA-2: the facing that puts a neighbour ahead.
    pub(crate) fn edge_to(&self, from: Point, to: Point) -> Option<Dir> {
        self.grid
            .edges()
            .iter()
            .copied()
            .find(|&dir| self.grid.neighbour(from, dir) == to)
    }

    /// The facing turned clockwise by so many edges.
    pub(crate) fn turned(&self, facing: Dir, edges: isize) -> Dir {
        let all = self.grid.edges();
        let place = all.iter().position(|&dir| dir == facing).unwrap_or(0);
        all[(place as isize + edges).rem_euclid(all.len() as isize) as usize]
    }

    pub(crate) fn is_hexed(&self) -> bool {
        self.grid.edges().len() == 6
    }

    /// HA-4.
    pub(crate) fn is_front(&self, at: Point, facing: Dir, other: Point) -> bool {
        let spread = isize::from(self.is_hexed());
        (-spread..=spread).any(|edges| self.grid.neighbour(at, self.turned(facing, edges)) == other)
    }

    /// HA-5 and HA-6.
    pub(crate) fn in_arc(&self, id: PieceId, from: Point, facing: Dir, target: Spot) -> bool {
        self[id].kind.is_character()
            || target == Spot::air(from)
            || sight::in_arc(self.grid, from, facing, target.at)
    }

    /// The facing that points most nearly at an area, keeping `usual` if it is as good as any.
    pub(crate) fn towards(&self, from: Point, to: Point, usual: Dir) -> Dir {
        let gap = |dir: Dir| {
            let next = self.grid.neighbour(from, dir);
            (
                !sight::in_arc(self.grid, from, dir, to),
                self.grid.distance(next, to),
                dir != usual,
            )
        };
        self.grid
            .edges()
            .iter()
            .copied()
            .min_by_key(|&dir| gap(dir))
            .unwrap_or(usual)
    }

    /// How many rows or columns an area is from a side's home edge.
    pub(crate) fn depth(&self, side: Side, area: Point) -> i16 {
        match self.army(side).home {
            Dir::N => area.y,
            Dir::S => self.grid.height - 1 - area.y,
            Dir::W => area.x,
            _ => self.grid.width - 1 - area.x,
        }
    }
}

impl<'a> Board<'a> {
    /// Every unit that is or was in the battle.
    pub fn ids(self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        self.rules.starters().or(self.field.recruits).iter()
    }

    pub fn army(self, side: Side) -> Units {
        let army = self.rules.army(side);
        army.units.or(army.spares.and(self.field.recruits))
    }

    /// The terrain as it now is, after breaches (HA-62) and fires (HA-65).
    pub fn terrain(self, area: Point) -> Terrain {
        let built = self.rules.terrain[area];
        let is_ruined = match built {
            Terrain::Wall | Terrain::Gate => self
                .field
                .damage
                .get(&area)
                .is_some_and(|&lost| lost >= built.structure()),
            Terrain::BuiltUp => self
                .field
                .fires
                .iter()
                .any(|fire| fire.at == area && fire.fuel == 0),
            _ => false,
        };
        if is_ruined { Terrain::Rubble } else { built }
    }

    pub fn is_burning(self, area: Point) -> bool {
        self.field
            .fires
            .iter()
            .any(|fire| fire.at == area && fire.fuel > 0)
    }

    pub fn is_misty(self, area: Point) -> bool {
        self.field.clouds.iter().any(|cloud| cloud.at == area)
    }

    /// The ground units and characters in an area.
    pub fn standing(self, area: Point) -> impl Iterator<Item = PieceId> + Clone + 'a {
        self.ids()
            .filter(move |&id| self.field[id].ground() == Some(area))
    }

    /// A ground unit in an area that is not a character.
    pub fn body(self, area: Point) -> Option<PieceId> {
        self.standing(area)
            .find(|&id| !self.rules[id].kind.is_character())
    }

    pub fn characters(self, area: Point) -> Units {
        self.standing(area)
            .filter(|&id| self.rules[id].kind.is_character())
            .collect()
    }

    /// The characters who share a unit's area, other than itself.
    pub fn companions(self, id: PieceId) -> Units {
        let mut others = self.field[id]
            .ground()
            .map(|area| self.characters(area))
            .unwrap_or_default();
        others.put(id, false);
        others
    }

    /// Whoever fights and is hit for an area: its troops (HA-11), or else its first character
    /// (HA-47), or else a landed flier (HA-106).
    pub fn occupant(self, area: Point) -> Option<PieceId> {
        self.standing(area).min_by_key(|&id| {
            (
                self.rules[id].kind.is_flier(),
                self.rules[id].kind.is_character(),
            )
        })
    }

    pub fn flier_over(self, area: Point) -> impl Iterator<Item = PieceId> + 'a {
        self.ids().filter(move |&id| {
            self.field[id].at() == Some(area) && self.field[id].is(Flag::Airborne)
        })
    }

    /// The character who rides a flier or is carried by it.
    pub fn passenger(self, flier: PieceId) -> Option<PieceId> {
        self.ids()
            .find(|&id| self.field[id].place == Place::Aboard(flier))
    }

    pub fn is_laden(self, id: PieceId) -> bool {
        self.rules[id].kind == Kind::GiantEagles && self.passenger(id).is_some()
    }

    /// A side's ground units and characters, with their areas.
    pub fn grounded(self, side: Side) -> impl Iterator<Item = (PieceId, Point)> + Clone + 'a {
        self.army(side)
            .iter()
            .filter_map(move |id| Some((id, self.field[id].ground()?)))
    }

    /// The ground enemies of a side that are next to an area.
    pub fn foes_beside(
        self,
        side: Side,
        area: Point,
    ) -> impl Iterator<Item = (PieceId, Point)> + 'a {
        self.grounded(side.enemy())
            .filter(move |&(_, at)| self.rules.distance(at, area) == 1)
    }

    pub fn is_engaged(self, side: Side, area: Point) -> bool {
        self.foes_beside(side, area).next().is_some()
    }

    /// HA-81: whether a unit is on the ground with an enemy beside it.
    pub fn is_beset(self, id: PieceId) -> bool {
        self.spot(id)
            .is_some_and(|spot| !spot.airborne && self.is_engaged(self.rules[id].side, spot.at))
    }

    pub fn has_foe(self, side: Side, area: Point) -> bool {
        self.grounded(side.enemy()).any(|(_, at)| at == area)
    }

    pub fn nearest_foe(self, side: Side, area: Point) -> Option<Point> {
        self.grounded(side.enemy())
            .map(|(_, at)| at)
            .min_by_key(|&at| (self.rules.distance(at, area), at))
    }

    /// Where a unit is. A riding character is with his mount, and a carried one is nowhere (HA-116).
    pub fn spot(self, id: PieceId) -> Option<Spot> {
        let unit = &self.field[self.rules[id].mount.unwrap_or(id)];
        let at = unit.at().filter(|_| !self.field[id].is_gone())?;
        Some(Spot {
            at,
            airborne: unit.is(Flag::Airborne),
        })
    }

    /// Where a unit is, if it can be attacked in its own right. An unseen one cannot (HA-118).
    pub fn target(self, id: PieceId) -> Option<Spot> {
        let (at, airborne) = (self.field[id].at()?, self.field[id].is(Flag::Airborne));
        (airborne || self.occupant(at) == Some(id)).then_some(Spot { at, airborne })
    }

    /// The enemies that a side could attack, wherever they are.
    pub fn targets(self, side: Side) -> impl Iterator<Item = (PieceId, Spot)> + 'a {
        self.army(side.enemy())
            .iter()
            .filter_map(move |id| Some((id, self.target(id)?)))
    }

    pub fn has_character(self, kind: Kind, side: Side, area: Point, within: u8) -> bool {
        self.grounded(side)
            .any(|(id, at)| self.rules[id].kind == kind && self.rules.distance(at, area) <= within)
    }

    /// HA-81: airborne targets have no cover.
    pub fn has_cover(self, target: Spot) -> bool {
        !target.airborne && self.terrain(target.at).is_cover()
    }

    /// Line of sight for a shot or spell.
    pub fn sees(self, from: Spot, to: Spot) -> bool {
        self.is_clear(from, to, self.units_block(from, to))
    }

    /// HA-8.
    pub fn units_block(self, from: Spot, to: Spot) -> bool {
        !self.terrain(from.at).is_high() && !self.terrain(to.at).is_high()
    }

    pub fn obstructs(self, area: Point, units_block: bool) -> bool {
        self.terrain(area).blocks_sight() || units_block && self.body(area).is_some()
    }

    /// HA-7, HA-8 and HA-73. A flier is above the mist in its own area (HA-92).
    pub fn is_clear(self, from: Spot, to: Spot, units_block: bool) -> bool {
        let aloft = from.airborne || to.airborne;
        let blocks = |area| self.is_misty(area) || !aloft && self.obstructs(area, units_block);
        [from, to]
            .iter()
            .all(|end| end.airborne || !self.is_misty(end.at))
            && sight::is_clear(self.rules.grid, from.at, to.at, blocks)
    }

    /// HA-127.
    pub fn holder(self, area: Point) -> Option<Side> {
        let id = self.occupant(area)?;
        let is_steady = !self.field[id].is(Flag::Petrified) && !self.field[id].is_bolting();
        (is_steady && self.rules[id].kind.is_troops()).then_some(self.rules[id].side)
    }

    pub fn held(self, side: Side) -> usize {
        self.rules
            .objectives
            .iter()
            .filter(|&&area| self.holder(area) == Some(side))
            .count()
    }

    /// HA-125: a lost unit has no SP left, and one that withdrew keeps what it had.
    pub fn sp_lost(self, side: Side) -> u16 {
        self.army(side)
            .iter()
            .map(|id| u16::from(self.rules[id].sp - self.field[id].sp))
            .sum()
    }

    pub fn is_exhausted(self, id: PieceId) -> bool {
        self.field.exhausted[self.rules[id].side]
    }
}
