//! The public board, each side's secrets, and who may see which.

use std::ops::{Index, IndexMut};

use sandtable_core::{Point, Refusal, Seats, Side, Step, Viewer};
use serde::{Deserialize, Serialize};

use crate::{
    DEFENDER, Siege,
    event::Event,
    order::Declaration,
    turn::Ending,
    unit::{Gear, Unit, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The sides are making their secret picks. It is public whose is in.
    Planning {
        done: [bool; 2],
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
    pub picks: Option<[u8; 2]>,
    /// The rally point, once a defender has tested to rally (SI-73).
    pub rally: Option<Point>,
}

/// What only one side knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub pick: Option<u8>,
    /// The attacker's list of wall cells (SI-13).
    pub breaches: Vec<Point>,
    /// The defender's rally point (SI-16).
    pub rally: Option<Point>,
    /// Units with their preferred targets, in number order (SI-74).
    pub targets: Vec<(UnitId, UnitId)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    pub secrets: [Secrets; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub board: Board,
    /// The secrets of each side, if they are the viewer's.
    pub known: [Option<Secrets>; 2],
}

impl Board {
    pub fn due(&self) -> Seats {
        match self.stage {
            Stage::Planning { done } => Side::BOTH
                .into_iter()
                .filter(|side| !done[side.index()])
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

impl Secrets {
    pub fn target_of(&self, unit: UnitId) -> Option<UnitId> {
        let entry = self.targets.iter().find(|(shooter, _)| *shooter == unit);
        entry.map(|&(_, target)| target)
    }
}

impl State {
    pub fn new(units: Vec<Unit>) -> State {
        let board = Board {
            stage: Stage::Planning { done: [false; 2] },
            round: 1,
            units,
            damaged: Vec::new(),
            placed: Vec::new(),
            declared: Vec::new(),
            picks: None,
            rally: None,
        };
        State {
            board,
            secrets: Default::default(),
        }
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let known = |side: Side| {
            viewer
                .knows(side.seat())
                .then(|| self.secrets[side.index()].clone())
        };
        View {
            viewer,
            board: self.board.clone(),
            known: Side::BOTH.map(known),
        }
    }
}

impl View {
    /// The side that this viewer gives orders for.
    pub fn side(&self) -> Result<Side, Refusal> {
        let seat = self.viewer.seat();
        seat.map(|seat| seat.side())
            .ok_or_else(|| Refusal::new("Only a player can give orders. Join a side first."))
    }

    pub fn secrets(&self, side: Side) -> Option<&Secrets> {
        self.known[side.index()].as_ref()
    }

    /// The rally point, if this viewer knows it.
    pub fn rally(&self) -> Option<Point> {
        self.board.rally.or_else(|| self.secrets(DEFENDER)?.rally)
    }
}

/// A public position with its scenario, for asking what the rules allow.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub siege: &'a Siege,
    pub board: &'a Board,
}

/// The truth while one step of the game is carried out.
pub struct Play<'a, 'luck> {
    pub siege: &'a Siege,
    pub board: &'a mut Board,
    pub secrets: &'a mut [Secrets; 2],
    pub step: &'a mut Step<'luck, Event>,
}

impl<'a, 'luck> Play<'a, 'luck> {
    pub fn new(siege: &'a Siege, state: &'a mut State, step: &'a mut Step<'luck, Event>) -> Self {
        Play {
            siege,
            board: &mut state.board,
            secrets: &mut state.secrets,
            step,
        }
    }

    pub fn survey(&self) -> Survey<'_> {
        self.siege.survey(self.board)
    }

    /// Does something for each unit in number order, as it stands when reached, until the game ends.
    pub fn for_each_unit(&mut self, mut act: impl FnMut(&mut Self, Unit)) {
        for place in 0..self.board.units.len() {
            let unit = self.board.units[place];
            if unit.is_alive() && !self.board.is_over() {
                act(self, unit);
                self.settle();
            }
        }
    }
}
