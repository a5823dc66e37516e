//! A human umpire's overruling of the game, in one form for all rulesets.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A change to the truth. Pieces, places, sides and cards are as the umpire typed them, and the
/// ruleset reads them as it would in an order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Move {
        piece: String,
        to: String,
    },
    /// Brings on another piece like one in the scenario, or brings a lost one back.
    Add {
        piece: String,
        at: String,
    },
    Remove {
        piece: String,
    },
    /// Takes strength away, or gives it back if `amount` is negative.
    Wound {
        piece: String,
        amount: i8,
    },
    Hide {
        piece: String,
    },
    Reveal {
        piece: String,
    },
    /// Puts a card in a seat's hand or, in a game without hands, back in its deck.
    Give {
        seat: String,
        card: String,
    },
    /// Discards a card from a seat's hand or, in a game without hands, from its deck.
    Take {
        seat: String,
        card: String,
    },
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ruling::Move { piece, to } => write!(f, "move {piece} to {to}"),
            Ruling::Add { piece, at } => write!(f, "add {piece} at {at}"),
            Ruling::Remove { piece } => write!(f, "remove {piece}"),
            Ruling::Wound {
                piece,
                amount: amount @ 0..,
            } => write!(f, "wound {piece} by {amount}"),
            Ruling::Wound { piece, amount } => {
                write!(f, "heal {piece} by {}", amount.unsigned_abs())
            }
            Ruling::Hide { piece } => write!(f, "hide {piece}"),
            Ruling::Reveal { piece } => write!(f, "reveal {piece}"),
            Ruling::Give { seat, card } => write!(f, "give {card} to {seat}"),
            Ruling::Take { seat, card } => write!(f, "take {card} from {seat}"),
        }
    }
}
