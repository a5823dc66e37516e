//! The public board.

use std::ops::{Index, IndexMut};

use sandtable_core::{BySide, Point, Seats, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Siege,
    rules::{
        order::Declaration,
        turn::Ending,
        unit::{Gear, Unit, UnitId},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The sides are making their secret picks. It is public whose is in.
    Planning {
        done: BySide<bool>,
    },
    Deploying(Side),
    /// A side's Movement Phase, the only part of a turn that waits for anyone (SI-71).
    Turn(Side),
    Over(Ending),
}

/// All that is public (SI-74).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub stage: Stage,
    pub round: u8,
    /// In number order, lost units included.
    pub units: Vec<Unit>,
    /// The Strength left to each cell that has lost any.
    pub damaged: Vec<(Point, u8)>,
    /// Ladders and siege towers that stand against a wall.
    pub placed: Vec<(Point, Gear)>,
    /// This turn's assaults and batterings, in the sequence declared.
    pub declared: Vec<(UnitId, Declaration)>,
    /// Both picks, once both are in (SI-72).
    pub picks: Option<BySide<u8>>,
    /// The rally point, once a defender has tested to rally (SI-73).
    pub rally: Option<Point>,
}

impl Board {
    pub fn due(&self) -> Seats {
        match self.stage {
            Stage::Planning { done } => Side::BOTH
                .into_iter()
                .filter(|&side| !done[side])
                .map(Side::seat)
                .collect(),
            Stage::Deploying(side) | Stage::Turn(side) => side.seat().into(),
            Stage::Over(_) => Seats::NONE,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    /// The units on the board, in number order.
    pub fn living(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.is_alive())
    }

    pub fn army(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.living().filter(move |unit| unit.side == side)
    }

    /// A side's units that can still take an order this turn.
    pub fn awaiting(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.army(side).filter(|unit| unit.awaits_order())
    }

    /// SI-1: a cell holds at most one unit.
    pub fn unit_at(&self, at: Point) -> Option<&Unit> {
        self.living().find(|unit| unit.at == at)
    }

    pub fn holds(&self, at: Point, side: Side) -> bool {
        self.unit_at(at).is_some_and(|unit| unit.side == side)
    }

    pub fn placed_at(&self, at: Point) -> Option<Gear> {
        let placed = self.placed.iter().find(|(cell, _)| *cell == at);
        placed.map(|&(_, gear)| gear)
    }

    fn place_of(&self, id: UnitId) -> usize {
        let found = self.units.binary_search_by_key(&id, |unit| unit.id);
        found.expect("a unit stays in the list for the whole game")
    }
}

impl Index<UnitId> for Board {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[self.place_of(id)]
    }
}

impl IndexMut<UnitId> for Board {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        let place = self.place_of(id);
        &mut self.units[place]
    }
}

/// A public position with its scenario, for asking what the rules allow.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub siege: &'a Siege,
    pub board: &'a Board,
}
