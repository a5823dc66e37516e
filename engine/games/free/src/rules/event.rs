//! What can happen.

use sandtable_core::{Point, Side};

use crate::rules::{
    army::Id,
    check::Change,
    state::{Piece, Sighting},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Briefed(Side),
    Began(u16),
    Lodged(Side, Change),
    Played(u16),
    /// A side's note, for the umpire.
    Wrote(Side, String),
    /// A piece in contact and its enemies, for the umpire.
    Engaged(Piece, Vec<Id>),
    Marched {
        id: Id,
        /// Where it began, and each cell that it entered.
        cells: Vec<Point>,
        halted: bool,
    },
    Sighted(Side, Id, Sighting),
    Contact(Id, Point, Vec<(Id, Point)>),
    Ruled(Id, Point, Fate),
}

/// What a ruling did to a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Moved,
    /// Its own move is cancelled.
    Lapsed,
    Added,
    Removed,
    /// Its strength before and after.
    Strength(u8, u8),
    /// It has lost strength, as an enemy sees it.
    Hurt,
    Hidden,
    Shown,
}
