//! The truth, and what each viewer knows of it.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_core::{Point, Refusal, Seats, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::{Free, roster::Id};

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
}

/// Where and when an enemy piece was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub at: Point,
    pub turn: u16,
    pub in_sight: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub turn: u16,
    pub ready: Seats,
    /// Only those whose secrets the viewer knows.
    pub excused: Seats,
    /// The pieces of the sides whose secrets the viewer knows.
    pub pieces: Vec<Piece>,
    pub staffs: Vec<(Side, Staff)>,
    /// The pieces that the umpire has shown to everyone.
    pub shown: Vec<(Id, Point)>,
}

impl State {
    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| !piece.lost)
    }
}

impl View {
    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| !piece.lost)
    }

    /// The side that the viewer gives orders for, and its staff.
    pub fn command(&self) -> Result<(Side, &Staff), Refusal> {
        let side = self.viewer.seat().map(|seat| seat.side());
        let own = self.staffs.iter().find(|(known, _)| Some(*known) == side);
        own.map(|(side, staff)| (*side, staff))
            .ok_or_else(|| Refusal::new("Only a side's players give orders."))
    }
}

impl Free {
    /// A piece at full strength.
    pub(crate) fn fresh(&self, id: Id, at: Point) -> Piece {
        Piece {
            id,
            at,
            strength: self.kind(id).strength,
            cover: Cover::Usual,
            lost: false,
        }
    }

    /// FR-16: a side knows its own pieces, orders and sightings, and spectators know none.
    pub(crate) fn known_to(&self, state: &State, viewer: Viewer) -> View {
        let knows = |side: Side| viewer.knows(side.seat());
        let own = |piece: &&Piece| knows(self.side_of(piece.id));
        let staff = |side: Side| (side, state.staffs[side.index()].clone());
        let shown = state.standing().filter(|piece| piece.cover == Cover::Shown);
        View {
            viewer,
            turn: state.turn,
            ready: state.ready,
            excused: state
                .excused
                .iter()
                .filter(|&seat| viewer.knows(seat))
                .collect(),
            pieces: state.pieces.iter().filter(own).copied().collect(),
            staffs: self.sides().filter(|&s| knows(s)).map(staff).collect(),
            shown: shown.map(|piece| (piece.id, piece.at)).collect(),
        }
    }
}
