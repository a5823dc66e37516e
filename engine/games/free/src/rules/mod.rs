//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod army;
pub mod calendar;
pub mod check;
pub mod column;
pub mod combat;
pub mod command;
pub mod event;
pub mod fortunes;
pub mod marches;
pub mod movement;
pub mod order;
pub mod play;
pub mod sight;
pub mod state;
pub mod tags;
pub mod terrain;
pub mod tracks;
pub mod view;

use sandtable_core::Roster;

use crate::rules::{
    army::{Army, Kind, Listed},
    calendar::Clock,
    combat::CombatTable,
    command::Commander,
    terrain::Country,
};

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Free {
    pub turns: u16,
    pub clock: Option<Clock>,
    /// FR-23.
    pub computer_marches: bool,
    pub country: Country,
    pub armies: Vec<Army>,
    /// One for each seat.
    pub commanders: Vec<Commander>,
    /// FR-26: some side lists its commanders, so every side's seats are its secret.
    pub has_commanders: bool,
    /// FR-31: a courier's move, if dispatches go by one.
    pub courier: Option<u8>,
    pub kinds: Vec<Kind>,
    /// FR-32: the range within which a sighting is exact, if not all are.
    pub exact_within: Option<u8>,
    pub combat: Option<CombatTable>,
    pub roster: Roster<Listed>,
}
