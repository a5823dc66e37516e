//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod action;
pub mod activation;
pub mod artillery;
pub mod barrage;
pub mod board;
pub mod check;
pub mod combat;
pub mod creatures;
pub mod deployment;
pub mod dice;
pub mod event;
pub mod fliers;
pub mod flight;
pub mod fog;
pub mod hits;
pub mod magic;
pub mod march;
pub mod mist;
pub mod odds;
pub mod options;
pub mod order;
pub mod play;
pub mod set;
pub mod sortie;
pub mod spares;
pub mod state;
pub mod terrain;
pub mod troops;
pub mod turn;
pub mod view;

use std::ops::Index;

use sandtable_core::{
    BySide, Cells, Dir, Grid, PieceId, Point, Roster, Seats, Side,
    roster::{Known, Piece, Pieces},
    scene::Theme,
};

use crate::{
    file::Method,
    rules::{
        order::Orders,
        state::{FULL_DECK, Sequence, Stage, State},
        terrain::Terrain,
        troops::{Profile, Units},
        view::View,
    },
};

/// The rules, set up for one scenario.
#[derive(Clone, Debug)]
pub struct Hammer {
    pub(crate) grid: Grid,
    /// As the battle begins.
    pub(crate) terrain: Cells<Terrain>,
    pub(crate) theme: Theme,
    /// Between every two areas.
    pub(crate) distances: Vec<u8>,
    pub(crate) turns: u8,
    pub(crate) method: Method,
    pub(crate) fog: bool,
    pub(crate) wide_search: bool,
    pub(crate) skirmish_scale: bool,
    pub(crate) objectives: Vec<Point>,
    /// For each objective, how far every area is from it on foot.
    pub(crate) approaches: Vec<Cells<u8>>,
    /// The same, counting the move that is lost in terrain that stops a unit.
    pub(crate) treks: Vec<Cells<u8>>,
    /// The side that must take every objective, if one must.
    pub(crate) attacker: Option<Side>,
    /// The owner of the fortifications.
    pub(crate) walls: Option<Side>,
    pub(crate) armies: BySide<Army>,
    /// The units of the scenario, and then the spares that an umpire may add.
    pub(crate) roster: Roster<Profile>,
}

#[derive(Clone, Debug)]
pub(crate) struct Army {
    pub(crate) name: String,
    pub(crate) home: Dir,
    pub(crate) zone: Vec<Point>,
    /// As the battle begins.
    pub(crate) units: Units,
    pub(crate) spares: Units,
    pub(crate) median: u8,
    pub(crate) exhausted_at: u16,
}

impl Index<PieceId> for Hammer {
    type Output = Piece<Profile>;

    fn index(&self, id: PieceId) -> &Piece<Profile> {
        &self.roster[id]
    }
}

impl Hammer {
    pub(crate) fn starters(&self) -> Units {
        self.armies[Side(0)].units.or(self.armies[Side(1)].units)
    }

    pub(crate) fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }

    /// The name of a unit's entry, which has no number.
    pub(crate) fn entry_name(&self, id: PieceId) -> &str {
        &self.roster.entry(self[id].label).name
    }

    /// The state before anyone is on the board.
    pub(crate) fn blank_state(&self) -> State {
        State {
            field: self.empty_field(),
            sequence: Sequence {
                stage: Stage::Deploying {
                    ready: BySide::default(),
                },
                first: Side(0),
                allowance: BySide::default(),
                used: 0,
                activation: None,
                deck: FULL_DECK,
            },
            orders: self
                .starters()
                .iter()
                .map(|id| Orders::usual(self[id].kind))
                .collect(),
            memories: self.blank_memories(self.starters().iter().count()),
            records: Vec::new(),
        }
    }
}

impl Sequence {
    pub(crate) fn waiting(&self) -> Seats {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.is_due(side))
            .map(Side::seat)
            .collect()
    }
}

impl Pieces for Hammer {
    const NOUN: &str = "unit";
    type Profile = Profile;
    type Id = PieceId;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.side()
    }

    fn known(&self, view: &View) -> Vec<Known> {
        let known = self.on(&view.field).ids().map(|id| Known {
            id,
            label: self[id].label,
            lost: view.field[id].is_gone(),
        });
        known.collect()
    }
}
