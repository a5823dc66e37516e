//! The truth.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_core::{Point, Seats, Side};
use serde::{Deserialize, Serialize};

use crate::{Free, rules::army::Id};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// From 1. It is one past the limit when the game is over.
    pub turn: u16,
    pub ready: Seats,
    /// The sides that have no pieces, and are not waited for.
    #[serde(default)]
    pub excused: Seats,
    /// In order of id.
    pub pieces: Vec<Piece>,
    /// One for each side.
    pub staffs: Vec<Staff>,
    /// The enemies that the umpire has ruled that a side does not notice until the pieces move.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub overlooked: BTreeSet<(Side, Id)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: Id,
    pub at: Point,
    pub strength: u8,
    pub cover: Cover,
    pub lost: bool,
}

/// What the umpire has ruled about seeing a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    Usual,
    Hidden,
    /// Everyone sees it until the pieces next move.
    Shown,
}

/// What one side has ordered this turn, and what it knows of the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Staff {
    /// The cells that each piece is to enter.
    pub routes: BTreeMap<Id, Vec<Point>>,
    pub notes: Vec<String>,
    pub sightings: BTreeMap<Id, Sighting>,
    /// Every enemy that it has seen, in the order in which it first saw them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<Id>,
}

/// Where and when an enemy piece was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub at: Point,
    pub turn: u16,
    pub in_sight: bool,
}

impl Staff {
    /// FR-22: the number on a sighted enemy's counter. A game that was stored without `seen` has
    /// only its sightings to count, until the next look.
    pub fn number_of(&self, id: Id) -> u8 {
        let earlier = self.seen.iter().chain(self.sightings.keys());
        earlier.take_while(|&&other| other != id).count() as u8 + 1
    }
}

impl State {
    pub fn piece_mut(&mut self, id: Id) -> &mut Piece {
        let piece = self.pieces.iter_mut().find(|piece| piece.id == id);
        piece.expect("the piece is in the game")
    }

    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| !piece.lost)
    }
}

impl Free {
    /// A piece at full strength.
    pub(crate) fn fresh(&self, id: Id, at: Point) -> Piece {
        Piece {
            id,
            at,
            strength: self.entry(id).strength,
            cover: Cover::Usual,
            lost: false,
        }
    }
}
