//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod army;
pub mod check;
pub mod event;
pub mod movement;
pub mod order;
pub mod play;
pub mod sight;
pub mod state;
pub mod tags;
pub mod terrain;
pub mod view;

use sandtable_core::{
    Grid, Roster, Side,
    roster::{Known, Pieces},
};

use crate::rules::{
    army::{Army, Id, Profile},
    terrain::Country,
    view::View,
};

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Free {
    pub(crate) turns: u16,
    /// FR-23.
    pub(crate) computer_marches: bool,
    pub(crate) country: Country,
    pub(crate) armies: Vec<Army>,
    pub(crate) roster: Roster<Profile>,
}

impl Pieces for Free {
    const NOUN: &str = "piece";
    type Profile = Profile;
    type Id = Id;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.country.grid()
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.viewer.seat().map(|seat| seat.side())
    }

    /// FR-22: a sighted enemy is left out, so that it is never looked up by its own side's tag.
    fn known(&self, view: &View) -> Vec<Known<Id>> {
        let known = view.pieces.iter().map(|piece| Known {
            id: piece.id,
            label: piece.id.label(),
            lost: piece.lost,
        });
        known.collect()
    }
}
