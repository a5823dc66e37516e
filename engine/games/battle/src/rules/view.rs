//! The truth, and what each viewer knows of it.

use sandtable_core::{BySide, Seats, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::rules::{
    board::{Board, Layout, Stage},
    deployment::lay_out,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    /// Empty once both sides are on the table.
    pub layouts: BySide<Layout>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub board: Board,
    /// A layout that the viewer may not know is empty, as if nothing had been done to it.
    pub layouts: BySide<Layout>,
}

impl State {
    pub fn view(&self, viewer: Viewer) -> View {
        let known = |side: Side| {
            if viewer.knows(side.seat()) {
                self.layouts[side].clone()
            } else {
                Layout::default()
            }
        };
        View {
            viewer,
            board: self.board.clone(),
            layouts: BySide::from_fn(known),
        }
    }
}

impl View {
    /// The side that the viewer gives orders for. For an onlooker it is the active side.
    pub fn side(&self) -> Side {
        self.viewer
            .seat()
            .map_or(self.board.active, |seat| seat.side())
    }

    pub fn layout(&self) -> &Layout {
        &self.layouts[self.side()]
    }

    /// The board, with whatever the viewer knows to be deployed standing on it.
    pub fn laid_out(&self) -> Board {
        let mut board = self.board.clone();
        lay_out(&mut board, &self.layouts);
        board
    }
}

/// The seats that a game with these layouts is waiting for.
pub fn awaited(board: &Board, layouts: &BySide<Layout>) -> Seats {
    match board.stage {
        _ if board.ending.is_some() => Seats::NONE,
        Stage::Deployment => (Side::BOTH.into_iter())
            .filter(|&side| !layouts[side].ready)
            .map(Side::seat)
            .collect(),
        _ => board.active.seat().into(),
    }
}
