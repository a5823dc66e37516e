//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod area;
pub mod board;
pub mod check;
pub mod duel;
pub mod event;
pub mod intents;
pub mod melee;
pub mod morale;
pub mod movement;
pub mod odds;
pub mod order;
pub mod placement;
pub mod play;
pub mod shooting;
pub mod targeting;
pub mod troops;
pub mod vehicles;
pub mod victory;
pub mod view;
pub mod wounds;

use std::{
    ops::Index,
    sync::{Arc, OnceLock},
};

use sandtable_core::{
    BySide, Grid, PieceId, Point, Roster, Seat, Side,
    roster::{Known, Pieces},
    scene::Map,
};

use crate::{
    computer::Lore,
    file::Scoring,
    rules::{
        area::Area,
        odds::HandOdds,
        troops::{Figure, FigureId, Profile, Unit},
        view::View,
    },
};

/// The squad game, set up for one scenario.
#[derive(Clone, Debug)]
pub struct Squads {
    pub(crate) terrain: Terrain,
    pub(crate) map: Arc<Map>,
    pub(crate) rounds: u8,
    pub(crate) method: Method,
    pub(crate) scoring: Scoring,
    pub(crate) forces: BySide<Force>,
    pub(crate) roster: Roster<Profile>,
    pub(crate) figures: Vec<Figure>,
    pub(crate) hand_odds: HandOdds,
    pub(crate) lore: OnceLock<Lore>,
}

/// SQ-3: each point is open, cover or solid.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub grid: Grid,
    /// The points that are not solid.
    pub open: Area,
    pub cover: Area,
    pub objectives: Vec<Point>,
}

/// How duels are fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Accelerated,
    Classic,
}

#[derive(Clone, Debug)]
pub struct Force {
    pub name: String,
    pub units: Vec<PieceId>,
    /// SQ-6: the commander of a strict hierarchy.
    pub appointed: Option<PieceId>,
    /// SQ-79: the column of its home edge, and the points that may be its anchors.
    pub edge: i16,
    pub home: Area,
    /// Those of them that are not solid.
    pub zone: Area,
}

impl Pieces for Squads {
    const NOUN: &str = "unit";
    type Profile = Profile;
    type Id = PieceId;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.terrain.grid
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.viewer.seat().map(Seat::side)
    }

    fn known(&self, view: &View) -> Vec<Known> {
        let known = self.all_units().map(|id| Known {
            id,
            label: self[id].label,
            lost: !self.is_alive(&view.board, id),
        });
        known.collect()
    }
}

impl Index<PieceId> for Squads {
    type Output = Unit;

    fn index(&self, unit: PieceId) -> &Unit {
        &self.roster[unit]
    }
}

impl Index<FigureId> for Squads {
    type Output = Figure;

    fn index(&self, figure: FigureId) -> &Figure {
        &self.figures[usize::from(figure.0)]
    }
}

impl Index<Side> for Squads {
    type Output = Force;

    fn index(&self, side: Side) -> &Force {
        &self.forces[side]
    }
}
