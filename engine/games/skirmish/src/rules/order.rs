//! What a player may order.

use sandtable_core::{PieceId, Point, Side};
use serde::{Deserialize, Serialize};

use crate::rules::board::{Board, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Strike,
    /// With the figure's own missile weapon.
    Shoot,
    ThrowRock,
}

impl Attack {
    pub const ALL: [Attack; 3] = [Attack::Strike, Attack::Shoot, Attack::ThrowRock];
}

/// One or more figures of the ordering side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    One(PieceId),
    Kind(u8),
    All,
}

/// What a group is sent at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Attack(PieceId),
    Approach(Point),
}

/// A change to a secret set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setup {
    Place(PieceId, Point),
    /// These kinds enter first, and the rest keep their order.
    Lead(Vec<u8>),
    /// This figure takes this place in the march, counting from 1.
    Rank(PieceId, u8),
    Shuffle,
    Listed,
}

/// SK-84: every choice in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Setup(Setup),
    Ready,
    Move(PieceId, Point),
    Walk(PieceId, Vec<Point>),
    Attack(PieceId, Attack, PieceId),
    PickUpRock(PieceId),
    Group(Vec<Pick>, Task),
    Pass,
    /// Whether these figures stand when shot at.
    Stand(Pick, bool),
}

impl Pick {
    /// The living figures meant, with those that are waiting last and in their order of march.
    pub fn figures(self, board: &Board, side: Side) -> Vec<PieceId> {
        let mut ids = board.ids(side);
        ids.retain(|&id| match self {
            Pick::One(one) => id == one,
            Pick::Kind(kind) => board[id].who.kind == kind,
            Pick::All => true,
        });
        ids.retain(|&id| !board[id].is_casualty());
        ids.sort_by_key(|&id| (board[id].place == Place::Waiting).then_some(board[id].rank));
        ids
    }
}
