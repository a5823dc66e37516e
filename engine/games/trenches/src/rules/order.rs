//! The orders that a player can give.

use crate::rules::{
    cards::{Pile, Rank},
    front::{SLOTS, Sector, Spot},
};

/// TR-21.
pub const MOST_DISCARDS: u8 = 3;

/// The slots of a trench that go over the top.
pub type Wave = [bool; SLOTS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// Puts a card in a slot, at set-up or in a turn.
    Deploy(Rank, Spot),
    /// Takes back a card during set-up.
    Lift(Spot),
    Listed,
    /// Draws a random set-up, in place of any other.
    Shuffle,
    /// Ends a set-up. One with no card in it is made at random, unless it is meant to be `empty`.
    Ready {
        empty: bool,
    },
    Discard(Pile),
    Barrage(Rank, Sector),
    Assault {
        sector: Sector,
        wave: Wave,
        gas: Option<Rank>,
    },
    Hate(Spot),
    Mortar {
        from: Spot,
        target: Spot,
    },
    Patrol(Rank, Sector),
    Flight(Rank),
    /// The standing order for one sector, or for all.
    Standing {
        sector: Option<Sector>,
        save: bool,
    },
    End,
}

impl Order {
    /// TR-17: whether it uses up one of a turn's orders.
    pub fn is_costly(self) -> bool {
        matches!(
            self,
            Order::Deploy(..) | Order::Discard(_) | Order::Barrage(..) | Order::Assault { .. }
        )
    }

    /// The card that it plays from the hand to the discards.
    pub fn played(self) -> Option<Rank> {
        match self {
            Order::Barrage(card, _) | Order::Patrol(card, _) | Order::Flight(card) => Some(card),
            Order::Assault { gas, .. } => gas,
            _ => None,
        }
    }

    pub fn is_undoable(self) -> bool {
        matches!(
            self,
            Order::Deploy(..)
                | Order::Lift(_)
                | Order::Listed
                | Order::Discard(_)
                | Order::Standing { .. }
        )
    }
}
