//! A game in progress: the public battle, the watchers' secret orders, and what one viewer knows.

use std::ops::{Index, IndexMut};

use sandtable_core::{Point, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::{
    order::Trigger,
    roster::{FigureId, Squads, Start, UnitId},
};

/// Where a figure waits to be placed: far off the board, and in nobody's way.
pub const UNPLACED: Point = Point::new(-9, -9);

/// The truth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub battle: Battle,
    /// SQ-78: each Overwatch order that has not been disclosed by firing, oldest first.
    pub watches: Vec<Watch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub unit: UnitId,
    pub round: u8,
    pub trigger: Trigger,
}

/// What one viewer knows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub battle: Battle,
    /// The standing orders of the viewer's own watchers.
    pub watches: Vec<Watch>,
}

/// SQ-77, SQ-78: all that is public, which includes who is watching.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Battle {
    pub figures: Vec<FigureState>,
    pub units: Vec<UnitState>,
    pub round: u8,
    pub active: Side,
    pub phase: Phase,
    pub commanders: [Option<UnitId>; 2],
    /// SQ-34: whether the umpire shifts guess templates for each side.
    pub shifts: [bool; 2],
    /// The centre of each cloud, and who laid it.
    pub smoke: Vec<(Side, Point)>,
    pub wrecks: Vec<Point>,
    /// Never stored, since a move ends within the order that began it.
    #[serde(skip)]
    pub march: Option<March>,
}

/// The points at which the game waits. The Start and Combat Phases ask nothing of anyone (SQ-76).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    Deployment,
    Movement,
    Shooting,
    Over,
}

/// SQ-42: a move that watchers are following step by step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct March {
    pub unit: UnitId,
    pub reserved: Vec<Point>,
    /// SQ-22: the figures that began this Charge in cover.
    pub from_cover: Vec<FigureId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FigureState {
    /// A passenger is at its vehicle's point.
    pub at: Point,
    /// 0 once it is removed or wrecked.
    pub wounds: u8,
    pub gun: Gun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gun {
    Ready,
    /// Until so many more of its owner's turns have ended.
    Jammed(u8),
    /// A vehicle's gun that is destroyed, or a comlink that is spent.
    Gone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitState {
    /// The anchor that its owner chose, if not the listed one.
    pub anchor: Option<Point>,
    pub aboard: bool,
    pub broken: bool,
    pub watching: bool,
    pub smoke: bool,
    /// The figures lost in this phase.
    pub lost: u8,
    pub turn: ThisTurn,
    pub hull: Hull,
}

/// What a unit has done in the turn being played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThisTurn {
    pub stance: Option<Stance>,
    pub acted: bool,
    pub rallied: bool,
    /// It was aboard a vehicle that moved.
    pub carried: bool,
}

/// SQ-9: the order that a unit took, or the lurch that took its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stance {
    Hold,
    Overwatch,
    Advance,
    Run,
    Jump,
    Charge,
    Press,
    Withdraw,
    Drive,
    Lurch,
}

/// How a vehicle stands. Infantry keep the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hull {
    pub crew: u8,
    pub driver: Driver,
    pub trackless: bool,
    pub under_way: bool,
    /// It has lost control while under way, and has yet to lurch.
    pub adrift: bool,
}

/// SQ-72: when a vehicle has a driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Driver {
    #[default]
    Seated,
    BeforeNextMovement,
    AfterNextMovement,
    AfterThisMovement,
}

impl Squads {
    /// A battle of fresh units, of which none has been placed.
    pub(crate) fn fresh_battle(&self) -> Battle {
        let figure = |figure| FigureState {
            at: UNPLACED,
            wounds: self.profile(figure).wounds,
            gun: Gun::Ready,
        };
        Battle {
            figures: self.all_figures().map(figure).collect(),
            units: self.all_units().map(|unit| self.fresh_unit(unit)).collect(),
            round: 1,
            active: Side(0),
            phase: Phase::Deployment,
            commanders: Side::BOTH
                .map(|side| self[side].appointed.or(self.characters(side).next())),
            shifts: [true; 2],
            smoke: Vec::new(),
            wrecks: Vec::new(),
            march: None,
        }
    }

    pub(crate) fn fresh_unit(&self, unit: UnitId) -> UnitState {
        UnitState {
            aboard: matches!(self[unit].start, Start::Aboard(_)),
            smoke: self[unit].smoke,
            hull: Hull {
                crew: self[unit].profile.chassis.map_or(0, |chassis| chassis.crew),
                ..Hull::default()
            },
            ..UnitState::default()
        }
    }

    /// A unit's figures that have not been removed.
    pub(crate) fn living<'b>(
        &self,
        battle: &'b Battle,
        unit: UnitId,
    ) -> impl Iterator<Item = FigureId> + Clone + use<'b> {
        let figures = self[unit].figures();
        figures.filter(move |&figure| battle[figure].wounds > 0)
    }

    pub(crate) fn is_alive(&self, battle: &Battle, unit: UnitId) -> bool {
        self.living(battle, unit).next().is_some()
    }

    /// Whether a unit has figures on the board, which (SQ-63) passengers do not.
    pub(crate) fn is_afield(&self, battle: &Battle, unit: UnitId) -> bool {
        !battle[unit].aboard && self.is_alive(battle, unit)
    }

    /// The point of a unit's lowest-numbered figure, or where that of a lost unit fell.
    pub(crate) fn lead(&self, battle: &Battle, unit: UnitId) -> Point {
        let lead = self.living(battle, unit).next();
        battle[lead.unwrap_or(self[unit].first())].at
    }

    /// Every figure on the board.
    pub(crate) fn standing<'b>(
        &'b self,
        battle: &'b Battle,
    ) -> impl Iterator<Item = FigureId> + Clone {
        self.all_figures()
            .filter(|&figure| battle[figure].wounds > 0 && !battle[self[figure].unit].aboard)
    }

    /// A side's units on the board.
    pub(crate) fn fielded<'b>(
        &'b self,
        battle: &'b Battle,
        side: Side,
    ) -> impl Iterator<Item = UnitId> + Clone {
        let units = self[side].units.iter().copied();
        units.filter(|&unit| self.is_afield(battle, unit))
    }

    /// The unit that is still aboard a vehicle.
    pub(crate) fn passengers(&self, battle: &Battle, vehicle: UnitId) -> Option<UnitId> {
        self.cargo(vehicle).filter(|&unit| battle[unit].aboard)
    }

    /// Whether a unit's figures can touch others. SQ-1, SQ-62: only infantry on the board can.
    /// SQ-42: nobody becomes engaged until a move is over.
    pub(crate) fn can_touch(&self, battle: &Battle, unit: UnitId) -> bool {
        let is_moving = battle
            .march
            .as_ref()
            .is_some_and(|march| march.unit == unit);
        !(self[unit].is_vehicle() || battle[unit].aboard || is_moving)
    }

    /// SQ-1: the enemies that a figure touches, in number order.
    pub(crate) fn touching<'b>(
        &'b self,
        battle: &'b Battle,
        figure: FigureId,
    ) -> impl Iterator<Item = FigureId> {
        let (unit, at) = (self[figure].unit, battle[figure].at);
        let stands = battle[figure].wounds > 0 && self.can_touch(battle, unit);
        let others = (0..).map(FigureId).zip(&battle.figures);
        others
            .filter(move |(_, other)| other.at.d2(at) == 1 && other.wounds > 0 && stands)
            .map(|(other, _)| other)
            .filter(move |&other| {
                self.unit_of(other).side != self[unit].side
                    && self.can_touch(battle, self[other].unit)
            })
    }

    /// SQ-9: a unit is engaged while any of its figures touches an enemy.
    pub(crate) fn is_engaged(&self, battle: &Battle, unit: UnitId) -> bool {
        self.living(battle, unit)
            .any(|figure| self.touching(battle, figure).next().is_some())
    }
}

impl State {
    /// The standing order of a unit that is watching now.
    pub fn watch(&self, unit: UnitId) -> Option<Watch> {
        if !self.battle[unit].watching {
            return None;
        }
        self.watches
            .iter()
            .rfind(|watch| watch.unit == unit)
            .copied()
    }
}

/// Lets a battle be indexed by an id.
macro_rules! indexed {
    ($id:ty, $list:ident, $item:ty) => {
        impl Index<$id> for Battle {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[usize::from(id.0)]
            }
        }

        impl IndexMut<$id> for Battle {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[usize::from(id.0)]
            }
        }
    };
}

indexed!(UnitId, units, UnitState);
indexed!(FigureId, figures, FigureState);
