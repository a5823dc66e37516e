//! The changing part of a game: the units, whose turn it is, and who knows what.

use sandtable_core::{Seats, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::{geometry::Stance, victory::Ending};

/// A unit's place in [`Board::units`]. A side's units are in roster order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Id(pub u8);

/// What a unit is called: its line of the roster, and its number if the line has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub entry: u8,
    pub number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// Not yet deployed, or still to arrive.
    Waiting,
    Table,
    Lost,
}

/// What can happen to a unit once in a player turn.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Activated,
    Moved,
    /// It made a General's extra move.
    Marched,
    /// A General picked it for an order.
    Picked,
    /// It shot or cast.
    Shot,
    Commanded,
    Struck,
    /// It took damage.
    Hurt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deeds(u8);

impl Deeds {
    pub fn has(self, deed: Deed) -> bool {
        self.0 >> deed as u8 & 1 == 1
    }

    pub fn add(&mut self, deed: Deed) {
        self.0 |= 1 << deed as u8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub label: Label,
    pub side: Side,
    pub place: Place,
    /// It means nothing until the unit has been on the table.
    pub stance: Stance,
    pub damage: u8,
    pub deeds: Deeds,
}

/// BA-21, BA-22: the steps of a player turn that have choices in them, after deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Deployment,
    Facing,
    Moves,
    Shooting,
    Melee,
}

/// Why a unit is moving, which limits what the move may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    Own,
    Arrival,
    Ordered,
}

/// BA-79: a move that has been paid for and rolled, and still needs its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commitment {
    pub unit: Id,
    pub errand: Errand,
    pub die: Option<u8>,
}

/// BA-23: an action that must be finished before the next is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pending {
    Move(Commitment),
    /// A General has rolled to order this many units.
    Picks {
        general: Id,
        most: u8,
    },
    /// An ordered unit has passed its test, and may move.
    Offer(Id),
}

/// BA-98: all of this is public.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub units: Vec<Unit>,
    pub turn: u8,
    pub active: Side,
    pub stage: Stage,
    /// How many more units may be activated, or `None` if there is no limit.
    pub activations: Option<u8>,
    pub pending: Option<Pending>,
    /// Ordered units that have yet to test, in order.
    pub ordered: Vec<Id>,
    pub scores: [u8; 2],
    pub ending: Option<Ending>,
}

impl std::ops::Index<Id> for Board {
    type Output = Unit;

    fn index(&self, id: Id) -> &Unit {
        &self.units[usize::from(id.0)]
    }
}

impl std::ops::IndexMut<Id> for Board {
    fn index_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.units[usize::from(id.0)]
    }
}

impl Board {
    pub fn ids(&self) -> impl Iterator<Item = Id> + Clone + use<> {
        (0..self.units.len() as u8).map(Id)
    }

    /// A side's units, wherever they are.
    pub fn roster(&self, side: Side) -> impl Iterator<Item = Id> + Clone {
        self.ids().filter(move |&id| self[id].side == side)
    }

    pub fn on_table(&self, side: Side) -> impl Iterator<Item = Id> + Clone {
        self.roster(side)
            .filter(|&id| self[id].place == Place::Table)
    }

    /// BA-26, BA-97: how many units a side has left, on the table or still to arrive.
    pub fn left(&self, side: Side) -> u8 {
        let left = self
            .roster(side)
            .filter(|&id| self[id].place != Place::Lost);
        left.count() as u8
    }
}

/// BA-99: one side's secret deployment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub placed: Vec<(Id, Stance)>,
    pub ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    /// Empty once both sides are on the table.
    pub layouts: [Layout; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub board: Board,
    /// A layout that the viewer may not know is empty, as if nothing had been done to it.
    pub layouts: [Layout; 2],
}

impl State {
    pub fn view(&self, viewer: Viewer) -> View {
        let known = |side: Side| {
            if viewer.knows(side.seat()) {
                self.layouts[side.index()].clone()
            } else {
                Layout::default()
            }
        };
        View {
            viewer,
            board: self.board.clone(),
            layouts: Side::BOTH.map(known),
        }
    }
}

impl View {
    /// The side that the viewer gives orders for. Onlookers read names as the active side does.
    pub fn side(&self) -> Side {
        self.viewer
            .seat()
            .map_or(self.board.active, |seat| seat.side())
    }

    pub fn layout(&self) -> &Layout {
        &self.layouts[self.side().index()]
    }
}

/// The seats that a game with these layouts is waiting for.
pub fn awaited(board: &Board, layouts: &[Layout; 2]) -> Seats {
    match board.stage {
        _ if board.ending.is_some() => Seats::NONE,
        Stage::Deployment => (Side::BOTH.into_iter())
            .filter(|side| !layouts[side.index()].ready)
            .map(Side::seat)
            .collect(),
        _ => board.active.seat().into(),
    }
}
