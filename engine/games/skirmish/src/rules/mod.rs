//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod armoury;
pub mod army;
pub mod board;
pub mod check;
pub mod combat;
pub mod deployment;
pub mod event;
pub mod hiding;
pub mod melee;
pub mod movement;
pub mod odds;
pub mod order;
pub mod play;
pub mod route;
pub mod shooting;
pub mod terrain;
pub mod travel;
pub mod turn;
pub mod victory;
pub mod view;

use sandtable_core::{
    BySide, Grid, PieceId, Roster, Side,
    roster::{Known, Pieces},
};

use crate::rules::{
    army::{Army, Objective, Profile},
    terrain::Battlefield,
    view::View,
};

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Skirmish {
    pub(crate) field: Battlefield,
    pub(crate) armies: BySide<Army>,
    pub(crate) roster: Roster<Profile>,
    /// The side that takes the first phase of turn 1 without a draw.
    pub(crate) first: Option<Side>,
    pub(crate) turns: u8,
    pub(crate) objective: Option<Objective>,
}

impl Pieces for Skirmish {
    const NOUN: &str = "figure";
    type Profile = Profile;
    type Id = PieceId;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.field.grid()
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.side()
    }

    fn known(&self, view: &View) -> Vec<Known> {
        let known = view.board.all().map(|(id, figure)| Known {
            id,
            label: figure.who.label(),
            lost: figure.is_casualty(),
        });
        known.collect()
    }
}
