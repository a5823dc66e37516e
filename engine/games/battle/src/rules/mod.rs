//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod army;
pub mod board;
pub mod check;
pub mod combat;
pub mod command;
pub mod deployment;
pub mod event;
pub mod geometry;
pub mod hitch;
pub mod manoeuvres;
pub mod march;
pub mod morale;
pub mod movement;
pub mod odds;
pub mod order;
pub mod play;
pub mod position;
pub mod routes;
pub mod switches;
pub mod terrain;
pub mod troops;
pub mod victory;
pub mod view;

use sandtable_core::{
    BySide, Grid, PieceId, Roster, Side,
    roster::{Known, Pieces},
};

use crate::rules::{
    army::{Army, Profile},
    board::Place,
    switches::Switches,
    terrain::Battlefield,
    victory::Objective,
    view::View,
};

/// The rules of a battle, set up for one scenario.
#[derive(Debug)]
pub struct Battle {
    pub(crate) on: Switches,
    pub(crate) turns: u8,
    /// The side that goes first in every turn.
    pub(crate) first: Side,
    /// The side that wins if the objective leaves the game undecided.
    pub(crate) undecided: Option<Side>,
    pub(crate) objective: Option<Objective>,
    pub(crate) field: Battlefield,
    /// The terrain in words.
    pub(crate) legend: String,
    pub(crate) armies: BySide<Army>,
    /// A random army is in it at its largest, so the units of a game are those of its board.
    pub(crate) roster: Roster<Profile>,
}

impl Battle {
    pub(crate) fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }
}

impl Pieces for Battle {
    const NOUN: &str = "unit";
    type Profile = Profile;
    type Id = PieceId;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.field.grid
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.viewer.seat().map(|seat| seat.side())
    }

    fn known(&self, view: &View) -> Vec<Known> {
        let known = view.board.ids().map(|id| Known {
            id,
            label: view.board[id].label,
            lost: view.board[id].place == Place::Lost,
        });
        known.collect()
    }
}
