//! The truth, each side's secrets, and who may see which.

use sandtable_core::{BySide, Point, Refusal, Side, Viewer};
use serde::{Deserialize, Serialize};

use crate::rules::{
    DEFENDER,
    board::{Board, Stage},
    unit::{Unit, UnitId},
};

/// What only one side knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub pick: Option<u8>,
    /// The attacker's list of wall cells (SI-13).
    pub breaches: Vec<Point>,
    /// The defender's rally point (SI-16).
    pub rally: Option<Point>,
    /// Units with their preferred targets, in number order (SI-74).
    pub targets: Vec<(UnitId, UnitId)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    pub secrets: BySide<Secrets>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub board: Board,
    /// The secrets of each side, if they are the viewer's.
    pub known: BySide<Option<Secrets>>,
}

impl Secrets {
    pub fn target_of(&self, unit: UnitId) -> Option<UnitId> {
        let entry = self.targets.iter().find(|(shooter, _)| *shooter == unit);
        entry.map(|&(_, target)| target)
    }
}

impl State {
    pub fn new(units: Vec<Unit>) -> State {
        let board = Board {
            stage: Stage::Planning {
                done: BySide::default(),
            },
            round: 1,
            units,
            damaged: Vec::new(),
            placed: Vec::new(),
            declared: Vec::new(),
            picks: None,
            rally: None,
        };
        State {
            board,
            secrets: Default::default(),
        }
    }

    pub fn view(&self, viewer: Viewer) -> View {
        let known = |side: Side| {
            viewer
                .knows(side.seat())
                .then(|| self.secrets[side].clone())
        };
        View {
            viewer,
            board: self.board.clone(),
            known: BySide::from_fn(known),
        }
    }
}

impl View {
    /// The side that this viewer gives orders for.
    pub fn side(&self) -> Result<Side, Refusal> {
        let seat = self.viewer.seat();
        seat.map(|seat| seat.side())
            .ok_or_else(|| Refusal::new("Only a player can give orders. Join a side first."))
    }

    pub fn secrets(&self, side: Side) -> Option<&Secrets> {
        self.known[side].as_ref()
    }

    /// The rally point, if this viewer knows it.
    pub fn rally(&self) -> Option<Point> {
        self.board.rally.or_else(|| self.secrets(DEFENDER)?.rally)
    }
}
