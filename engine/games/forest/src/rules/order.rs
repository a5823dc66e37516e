//! The orders that a party can give.

use sandtable_core::{Card, Deck, Dir, PieceId};
use serde::{Deserialize, Serialize};

use crate::rules::state::{Defence, Label};

/// Where a party walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    /// To a side of its tile, or the centre.
    To(Option<Dir>),
    /// To a side, and over the edge.
    Across(Dir),
}

impl Way {
    pub const ALL: [Way; 9] = [
        Way::Across(Dir::N),
        Way::Across(Dir::E),
        Way::Across(Dir::S),
        Way::Across(Dir::W),
        Way::To(None),
        Way::To(Some(Dir::N)),
        Way::To(Some(Dir::E)),
        Way::To(Some(Dir::S)),
        Way::To(Some(Dir::W)),
    ];

    pub fn side(self) -> Option<Dir> {
        match self {
            Way::To(side) => side,
            Way::Across(dir) => Some(dir),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// With no cards named, the lowest pay.
    Go(Way, Deck),
    Attack(PieceId, Label),
    Convince(PieceId),
    /// With no card named, it is Thrifty's.
    Play(Option<Card>),
    GiveUp,
    /// A ward, or else the haven.
    Track(Option<PieceId>),
    Call,
    Horn,
    Share,
    Done,
    Defence(Defence),
}
