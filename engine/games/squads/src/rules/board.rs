//! The public part of a game in progress: where each figure is, and how each unit stands.

use std::ops::{Index, IndexMut};

use sandtable_core::{BySide, PieceId, Point, Seats, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Squads,
    rules::troops::{FigureId, Start},
};

/// Where a figure waits to be placed: far off the board, and in nobody's way.
pub const UNPLACED: Point = Point::new(-9, -9);

/// SQ-77, SQ-78: all that is public, which includes who is watching.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Board {
    pub figures: Vec<FigureState>,
    pub units: Vec<UnitState>,
    pub round: u8,
    pub active: Side,
    pub phase: Phase,
    pub commanders: BySide<Option<PieceId>>,
    /// SQ-34: whether the umpire shifts guess templates for each side.
    pub shifts: BySide<bool>,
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
    pub unit: PieceId,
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
    /// A board of fresh units, of which none has been placed.
    pub(crate) fn fresh_board(&self) -> Board {
        let figure = |figure| {
            let unit = self.unit_of(figure);
            let hurt = if figure == unit.first() { unit.hurt } else { 0 };
            FigureState {
                at: UNPLACED,
                wounds: unit.kind.wounds - hurt,
                gun: Gun::Ready,
            }
        };
        Board {
            figures: self.all_figures().map(figure).collect(),
            units: self.all_units().map(|unit| self.fresh_unit(unit)).collect(),
            round: 1,
            active: Side(0),
            phase: Phase::Deployment,
            commanders: BySide::from_fn(|side| {
                self[side].appointed.or(self.characters(side).next())
            }),
            shifts: BySide([true; 2]),
            smoke: Vec::new(),
            wrecks: Vec::new(),
            march: None,
        }
    }

    pub(crate) fn fresh_unit(&self, unit: PieceId) -> UnitState {
        UnitState {
            aboard: matches!(self[unit].start, Start::Aboard(_)),
            smoke: self[unit].smoke,
            hull: Hull {
                crew: self[unit].kind.chassis.map_or(0, |chassis| chassis.crew),
                ..Hull::default()
            },
            ..UnitState::default()
        }
    }

    /// A unit's figures that have not been removed.
    pub(crate) fn living<'b>(
        &self,
        board: &'b Board,
        unit: PieceId,
    ) -> impl Iterator<Item = FigureId> + Clone + use<'b> {
        let figures = self[unit].figures();
        figures.filter(move |&figure| board[figure].wounds > 0)
    }

    pub(crate) fn is_alive(&self, board: &Board, unit: PieceId) -> bool {
        self.living(board, unit).next().is_some()
    }

    /// Whether a unit has figures on the board, which (SQ-63) passengers do not.
    pub(crate) fn is_afield(&self, board: &Board, unit: PieceId) -> bool {
        !board[unit].aboard && self.is_alive(board, unit)
    }

    /// The point of a unit's lowest-numbered figure, or where that of a lost unit fell.
    pub(crate) fn lead(&self, board: &Board, unit: PieceId) -> Point {
        let lead = self.living(board, unit).next();
        board[lead.unwrap_or(self[unit].first())].at
    }

    /// Every figure on the board.
    pub(crate) fn standing<'b>(
        &'b self,
        board: &'b Board,
    ) -> impl Iterator<Item = FigureId> + Clone {
        self.all_figures()
            .filter(|&figure| board[figure].wounds > 0 && !board[self[figure].unit].aboard)
    }

    /// A side's units on the board.
    pub(crate) fn fielded<'b>(
        &'b self,
        board: &'b Board,
        side: Side,
    ) -> impl Iterator<Item = PieceId> + Clone {
        let units = self[side].units.iter().copied();
        units.filter(|&unit| self.is_afield(board, unit))
    }

    /// The unit that is still aboard a vehicle.
    pub(crate) fn passengers(&self, board: &Board, vehicle: PieceId) -> Option<PieceId> {
        self.cargo(vehicle).filter(|&unit| board[unit].aboard)
    }

    /// Whether a unit's figures can touch others. SQ-1, SQ-62: only infantry on the board can.
    /// SQ-42: nobody becomes engaged until a move is over.
    pub(crate) fn can_touch(&self, board: &Board, unit: PieceId) -> bool {
        let is_moving = board.march.as_ref().is_some_and(|march| march.unit == unit);
        !(self[unit].is_vehicle() || board[unit].aboard || is_moving)
    }

    /// SQ-1: the enemies that a figure touches, in number order.
    pub(crate) fn touching<'b>(
        &'b self,
        board: &'b Board,
        figure: FigureId,
    ) -> impl Iterator<Item = FigureId> {
        let (unit, at) = (self[figure].unit, board[figure].at);
        let stands = board[figure].wounds > 0 && self.can_touch(board, unit);
        let others = (0..).map(FigureId).zip(&board.figures);
        others
            .filter(move |(_, other)| other.at.d2(at) == 1 && other.wounds > 0 && stands)
            .map(|(other, _)| other)
            .filter(move |&other| {
                self.unit_of(other).side != self[unit].side
                    && self.can_touch(board, self[other].unit)
            })
    }

    /// SQ-9: a unit is engaged while any of its figures touches an enemy.
    pub(crate) fn is_engaged(&self, board: &Board, unit: PieceId) -> bool {
        self.living(board, unit)
            .any(|figure| self.touching(board, figure).next().is_some())
    }
}

impl Board {
    /// SQ-76: only the active player is ever asked anything.
    pub fn due(&self) -> Seats {
        match self.phase {
            Phase::Over => Seats::NONE,
            _ => self.active.seat().into(),
        }
    }
}

/// Lets a board be indexed by an id.
macro_rules! indexed {
    ($id:ty, $list:ident, $item:ty) => {
        impl Index<$id> for Board {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[usize::from(id.0)]
            }
        }

        impl IndexMut<$id> for Board {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[usize::from(id.0)]
            }
        }
    };
}

indexed!(PieceId, units, UnitState);
indexed!(FigureId, figures, FigureState);
