//! The truth, which adds the watchers' secret orders to the board, and what one viewer knows of it.

use sandtable_core::{PieceId, Viewer};
use serde::{Deserialize, Serialize};

use crate::rules::{board::Board, order::Trigger};

/// The truth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    #[serde(rename = "battle")]
    pub board: Board,
    /// SQ-78: each Overwatch order that has not been disclosed by firing, oldest first.
    pub watches: Vec<Watch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub unit: PieceId,
    pub round: u8,
    pub trigger: Trigger,
}

/// What one viewer knows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub board: Board,
    /// The standing orders of the viewer's own watchers.
    pub watches: Vec<Watch>,
}

impl State {
    /// The standing order of a unit that is watching now.
    pub fn watch(&self, unit: PieceId) -> Option<Watch> {
        if !self.board[unit].watching {
            return None;
        }
        self.watches
            .iter()
            .rfind(|watch| watch.unit == unit)
            .copied()
    }
}
