//! What each viewer knows.

use sandtable_core::{Point, Refusal, Seats, Side, Viewer};

use crate::{
    Free,
    rules::{
        army::Id,
        state::{Cover, Piece, Staff, State},
    },
};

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
            staffs: self
                .roster
                .sides()
                .filter(|&s| knows(s))
                .map(staff)
                .collect(),
            shown: shown.map(|piece| (piece.id, piece.at)).collect(),
        }
    }
}
