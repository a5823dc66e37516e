//! The orders that a side can give.

use sandtable_core::Point;

use crate::rules::army::Id;

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// To each of these cells in turn.
    Move(Id, Vec<Point>),
    Hold(Id),
    Note(String),
    Erase,
    Ready,
}
