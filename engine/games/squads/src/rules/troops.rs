//! What a scenario fixes: the ground, the forces, and each figure's profile and weapon.

use std::{
    ops::{Index, Range},
    sync::{Arc, OnceLock},
};

use sandtable_core::{Grid, Icon, Point, Side, scene::Map};
use serde::{Deserialize, Serialize};

use crate::{
    area::Area,
    file::{Packs, Scoring, WeaponKind},
    judgement::Lore,
    odds::HandOdds,
};

/// A unit's place in number order (SQ-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u8);

/// A figure's place in number order, by unit and then by figure (SQ-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FigureId(pub u8);

/// A score that no die can reach.
pub const NEVER: u8 = 7;

/// The squad game, set up for one scenario.
#[derive(Clone, Debug)]
pub struct Squads {
    pub(crate) terrain: Terrain,
    pub(crate) map: Arc<Map>,
    pub(crate) rounds: u8,
    pub(crate) method: Method,
    pub(crate) scoring: Scoring,
    pub(crate) forces: [Force; 2],
    pub(crate) units: Vec<Unit>,
    pub(crate) figures: Vec<Figure>,
    pub(crate) hand_odds: HandOdds,
    pub(crate) lore: OnceLock<Lore>,
}

/// SQ-3: each point is open, cover or solid.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub grid: Grid,
    /// The points that are not solid.
    pub open: Area,
    pub cover: Area,
    pub objectives: Vec<Point>,
}

/// How duels are fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Accelerated,
    Classic,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub name: String,
    pub units: Vec<UnitId>,
    /// SQ-6: the commander of a strict hierarchy.
    pub appointed: Option<UnitId>,
    /// SQ-79: the column of its home edge, and the points on which it may deploy.
    pub edge: i16,
    pub zone: Area,
}

/// SQ-75: a vehicle is always a unit by itself.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Its name and number: "Troopers 3".
    pub name: String,
    pub number: u8,
    pub side: Side,
    pub figures: Range<u8>,
    pub profile: Profile,
    pub packs: Option<Packs>,
    pub smoke: bool,
    pub start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    At(Point),
    Aboard(UnitId),
}

/// SQ-5: a line of the table of figures, or (SQ-62) a kind of vehicle.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub icon: Icon,
    pub movement: u8,
    pub fight: u8,
    pub attacks: u8,
    pub parries: u8,
    pub reflex: u8,
    pub shoot: u8,
    pub might: u8,
    pub wounds: u8,
    pub save: u8,
    pub nerve: u8,
    pub character: bool,
    pub chassis: Option<Chassis>,
}

#[derive(Clone, Copy, Debug)]
pub struct Chassis {
    pub armour: u8,
    pub crew: u8,
    pub transport: bool,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub unit: UnitId,
    pub weapon: Option<Weapon>,
    pub specialist: bool,
}

/// SQ-5: a line of the table of weapons.
#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    pub icon: Option<Icon>,
    /// `u8::MAX` reaches anywhere.
    pub range: u8,
    pub strength: u8,
    pub pierce: u8,
    pub kind: WeaponKind,
    pub heavy: bool,
}

impl Weapon {
    pub fn is_guess(&self) -> bool {
        matches!(self.kind, WeaponKind::Guess | WeaponKind::Comlink)
    }
}

impl Unit {
    pub fn figures(&self) -> impl Iterator<Item = FigureId> + Clone + use<> {
        self.figures.clone().map(FigureId)
    }

    pub fn first(&self) -> FigureId {
        FigureId(self.figures.start)
    }

    pub fn is_vehicle(&self) -> bool {
        self.profile.chassis.is_some()
    }
}

impl Squads {
    pub(crate) fn all_units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len() as u8).map(UnitId)
    }

    pub(crate) fn all_figures(&self) -> impl Iterator<Item = FigureId> + Clone + use<> {
        (0..self.figures.len() as u8).map(FigureId)
    }

    pub(crate) fn unit_of(&self, figure: FigureId) -> &Unit {
        &self[self[figure].unit]
    }

    pub(crate) fn profile(&self, figure: FigureId) -> &Profile {
        &self.unit_of(figure).profile
    }

    /// "Trooper 3.2" for the second figure of unit 3, or the name of a one-figure unit.
    pub(crate) fn figure_name(&self, figure: FigureId) -> String {
        let unit = self.unit_of(figure);
        if unit.figures.len() == 1 {
            return unit.name.clone();
        }
        let place = figure.0 - unit.figures.start + 1;
        format!("{} {}.{place}", unit.profile.name, unit.number)
    }

    /// A unit with a verb that agrees with it: "Troopers 3 fire", "Officer 1 fires".
    pub(crate) fn does(&self, unit: UnitId, verb: &str) -> String {
        let Unit { name, figures, .. } = &self[unit];
        match verb {
            _ if figures.len() > 1 => format!("{name} {verb}"),
            "are" => format!("{name} is"),
            "rally" => format!("{name} rallies"),
            "press" | "lurch" | "watch" | "go" => format!("{name} {verb}es"),
            _ => format!("{name} {verb}s"),
        }
    }

    /// The weapons of a unit's figures, lost or not.
    pub(crate) fn weapons(&self, unit: UnitId) -> impl Iterator<Item = &Weapon> {
        let figures = self[unit].figures();
        figures.filter_map(|figure| self[figure].weapon.as_ref())
    }

    pub(crate) fn characters(&self, side: Side) -> impl Iterator<Item = UnitId> {
        let units = self[side].units.iter().copied();
        units.filter(|&unit| self[unit].profile.character)
    }

    /// The vehicle that a unit starts aboard.
    pub(crate) fn transport(&self, unit: UnitId) -> Option<UnitId> {
        match self[unit].start {
            Start::Aboard(vehicle) => Some(vehicle),
            Start::At(_) => None,
        }
    }

    /// The unit that starts aboard a vehicle.
    pub(crate) fn cargo(&self, vehicle: UnitId) -> Option<UnitId> {
        self.all_units()
            .find(|&unit| self[unit].start == Start::Aboard(vehicle))
    }
}

impl Index<UnitId> for Squads {
    type Output = Unit;

    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[usize::from(unit.0)]
    }
}

impl Index<FigureId> for Squads {
    type Output = Figure;

    fn index(&self, figure: FigureId) -> &Figure {
        &self.figures[usize::from(figure.0)]
    }
}

impl Index<Side> for Squads {
    type Output = Force;

    fn index(&self, side: Side) -> &Force {
        &self.forces[side.index()]
    }
}
