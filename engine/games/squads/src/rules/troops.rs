//! The units of a scenario, and each figure's ratings and weapon.

use std::ops::Range;

use sandtable_core::{Icon, PieceId, Point, Side, roster::Piece};
use serde::{Deserialize, Serialize};

use crate::{
    Squads,
    file::{Packs, WeaponKind},
};

/// A figure's place in number order, by unit and then by figure (SQ-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FigureId(pub u8);

/// A score that no die can reach.
pub const NEVER: u8 = 7;

/// SQ-75: a vehicle is always a unit by itself.
pub type Unit = Piece<Profile>;

/// All that never changes about a unit, but for its side, name and number.
#[derive(Clone, Debug)]
pub struct Profile {
    pub figures: Range<u8>,
    pub kind: Kind,
    /// The Wounds that its first figure has lost in earlier battles.
    pub hurt: u8,
    pub packs: Option<Packs>,
    pub smoke: bool,
    pub start: Start,
    /// The scenario appoints it commander, or has passengers in it.
    pub is_decisive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    At(Point),
    Aboard(PieceId),
}

/// SQ-5: a line of the table of figures, or (SQ-62) a kind of vehicle.
#[derive(Clone, Debug)]
pub struct Kind {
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
    /// What a vehicle carries unless its unit says otherwise.
    pub gun: Option<Weapon>,
}

#[derive(Clone, Copy, Debug)]
pub struct Chassis {
    pub armour: u8,
    pub crew: u8,
    pub transport: bool,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub unit: PieceId,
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

impl Profile {
    pub fn figures(&self) -> impl Iterator<Item = FigureId> + Clone + use<> {
        self.figures.clone().map(FigureId)
    }

    pub fn first(&self) -> FigureId {
        FigureId(self.figures.start)
    }

    pub fn is_vehicle(&self) -> bool {
        self.kind.chassis.is_some()
    }
}

impl Squads {
    /// In number order (SQ-2). Each has an entry of its own.
    pub(crate) fn all_units(&self) -> impl ExactSizeIterator<Item = PieceId> + Clone + use<> {
        (0..self.roster.entries().len() as u8).map(PieceId)
    }

    pub(crate) fn all_figures(&self) -> impl Iterator<Item = FigureId> + Clone + use<> {
        (0..self.figures.len() as u8).map(FigureId)
    }

    pub(crate) fn unit_of(&self, figure: FigureId) -> &Unit {
        &self[self[figure].unit]
    }

    pub(crate) fn kind(&self, figure: FigureId) -> &Kind {
        &self.unit_of(figure).kind
    }

    /// "Trooper 3.2" for the second figure of unit 3, or the name of a one-figure unit.
    pub(crate) fn figure_name(&self, figure: FigureId) -> String {
        let unit = self.unit_of(figure);
        if unit.figures.len() == 1 {
            return unit.name.clone();
        }
        let place = figure.0 - unit.figures.start + 1;
        format!("{} {}.{place}", unit.kind.name, unit.label.number)
    }

    /// The name of each kind of figure, alone and after its side's, with the first such unit.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (PieceId, String)> {
        self.all_units().flat_map(|unit| {
            let (name, side) = (&self[unit].kind.name, self[unit].side);
            let mut alike = self.all_units().filter(|&it| self[it].kind.name == *name);
            let first = alike.clone().next().unwrap_or(unit);
            let own = alike.find(|&it| self[it].side == side).unwrap_or(unit);
            let title = format!("{} {name}", self[side].name);
            [(first, name.clone()), (own, title)]
        })
    }

    /// A unit with a verb that agrees with it: "Troopers 3 fire", "Officer 1 fires".
    pub(crate) fn does(&self, unit: PieceId, verb: &str) -> String {
        let (name, figures) = (&self[unit].name, &self[unit].figures);
        match verb {
            _ if figures.len() > 1 => format!("{name} {verb}"),
            "are" => format!("{name} is"),
            "rally" => format!("{name} rallies"),
            "press" | "lurch" | "watch" | "go" => format!("{name} {verb}es"),
            _ => format!("{name} {verb}s"),
        }
    }

    /// The weapons of a unit's figures, lost or not.
    pub(crate) fn weapons(&self, unit: PieceId) -> impl Iterator<Item = &Weapon> {
        let figures = self[unit].figures();
        figures.filter_map(|figure| self[figure].weapon.as_ref())
    }

    pub(crate) fn characters(&self, side: Side) -> impl Iterator<Item = PieceId> {
        let units = self[side].units.iter().copied();
        units.filter(|&unit| self[unit].kind.character)
    }

    /// The vehicle that a unit starts aboard.
    pub(crate) fn transport(&self, unit: PieceId) -> Option<PieceId> {
        match self[unit].start {
            Start::Aboard(vehicle) => Some(vehicle),
            Start::At(_) => None,
        }
    }

    /// The unit that starts aboard a vehicle.
    pub(crate) fn cargo(&self, vehicle: PieceId) -> Option<PieceId> {
        self.all_units()
            .find(|&unit| self[unit].start == Start::Aboard(vehicle))
    }
}
