//! The orders that a commander can give.

use sandtable_core::{Point, Seat};

use crate::rules::army::Id;

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// To each of these cells in turn.
    Move(Id, Vec<Point>),
    /// One piece, or the whole command, to a cell at any distance.
    March(Option<Id>, Point),
    Hold(Option<Id>),
    Transfer(Id, Seat),
    Note(String),
    Erase,
    Ready,
}
