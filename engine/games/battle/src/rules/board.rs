//! The changing part of a game: the units, and whose turn it is.

use sandtable_core::{BySide, PieceId, Side, roster::Label};
use serde::{Deserialize, Serialize};

use crate::rules::{geometry::Stance, victory::Ending};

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
    /// The only unit of an entry has the number 0.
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
    pub unit: PieceId,
    pub errand: Errand,
    pub die: Option<u8>,
}

/// BA-23: an action that must be finished before the next is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pending {
    Move(Commitment),
    /// A General has rolled to order this many units.
    Picks {
        general: PieceId,
        most: u8,
    },
    /// An ordered unit has passed its test, and may move.
    Offer(PieceId),
}

/// BA-98: all of this is public.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// A side's units are in roster order.
    pub units: Vec<Unit>,
    pub turn: u8,
    pub active: Side,
    pub stage: Stage,
    /// How many more units may be activated, or `None` if there is no limit.
    pub activations: Option<u8>,
    pub pending: Option<Pending>,
    /// Ordered units that have yet to test, in order.
    pub ordered: Vec<PieceId>,
    pub scores: BySide<u8>,
    pub ending: Option<Ending>,
}

impl std::ops::Index<PieceId> for Board {
    type Output = Unit;

    fn index(&self, id: PieceId) -> &Unit {
        &self.units[id.index()]
    }
}

impl std::ops::IndexMut<PieceId> for Board {
    fn index_mut(&mut self, id: PieceId) -> &mut Unit {
        &mut self.units[id.index()]
    }
}

impl Board {
    pub fn ids(&self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        (0..self.units.len() as u8).map(PieceId)
    }

    /// A side's units, wherever they are.
    pub fn roster(&self, side: Side) -> impl Iterator<Item = PieceId> + Clone {
        self.ids().filter(move |&id| self[id].side == side)
    }

    pub fn on_table(&self, side: Side) -> impl Iterator<Item = PieceId> + Clone {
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
    pub placed: Vec<(PieceId, Stance)>,
    pub ready: bool,
}
