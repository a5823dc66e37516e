//! What a scenario fixes about each side, and about each entry of its roster.

use sandtable_core::{Dir, Point};

use crate::rules::troops::Troop;

/// The most units that a scenario may give a side.
pub const MAX_UNITS: u8 = 12;

#[derive(Debug)]
pub struct Army {
    /// The way to the enemy's base edge.
    pub forward: Dir,
    /// Its deployment zone, in the order in which the plain line fills it.
    pub zone: Vec<Point>,
}

/// The values that an entry's units share.
#[derive(Clone, Debug)]
pub struct Profile {
    /// Its name or else its type, as the scenario lists it. A campaign's roles go by this.
    pub listed_as: String,
    /// Its type's values, with the switches and its rank applied.
    pub troop: Troop,
    pub hero: bool,
    pub general: bool,
    pub enters_woods: bool,
    /// How many there are, for each face of the die of a random army.
    pub counts: [u8; 6],
    pub is_random: bool,
    pub arrival: Option<Arrival>,
    /// The damage that each starts with.
    pub damage: u8,
}

/// BA-39.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub turn: u8,
    pub points: Vec<Point>,
}
