//! What can happen. Pieces change their names, so an event has each as its audience then knew it.

use sandtable_core::{Point, Seat, Side, report::Actor};

use crate::rules::{check::Change, tracks::Sighted};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// To whom, and what.
    Briefed(String, String),
    Began(u16),
    Lodged(Seat, Change),
    /// All a side's commanders are ready.
    Sealed(Side),
    Played(u16),
    /// A commander's note, for the umpire.
    Wrote(Seat, String),
    /// A piece in contact, its ground and ratings, and its enemies, for the umpire.
    Engaged {
        piece: Actor,
        at: Point,
        ground: String,
        ratings: String,
        enemies: Vec<String>,
    },
    /// The dice of a fight and what they propose, for the umpire.
    Rolled(u32, String),
    Marched {
        piece: Actor,
        /// Where it began, and each cell that it entered.
        cells: Vec<Point>,
        halted: bool,
    },
    /// By a keeper's circle, with the key by which it can be struck out.
    Sighted(Seat, Sighted, String),
    /// The audience's pieces in one cell, and the enemies that they touch.
    Contact(Stack, Vec<Stack>),
    /// These pieces' marches have ended in contact.
    BrokeOff(Side, Vec<String>),
    /// The story of a fight, and where its audience stood in it.
    Fought(Point, String),
    /// With the key of its sighting, if it is not the audience's own piece.
    Ruled(Actor, Point, Fate, Option<String>),
    /// A cell has another terrain.
    Altered(Point, usize),
    Allied(Side, Side, bool),
    /// What the umpire has done to what some seats know, and the sightings that it unmakes.
    Misled(String, Vec<(Seat, String)>),
}

/// What a ruling, a fight or the end of a march did to a piece.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Moved,
    Suffered(Hurts),
    /// Its own move is cancelled.
    Lapsed,
    /// Its march can get no nearer to this cell.
    Blocked(Point),
    Added,
    /// It was to arrive, and now will not.
    Cancelled,
    Removed,
    /// Its strength before and after.
    Strength(u32, u32),
    /// It has lost strength, as another sees it.
    Hurt,
    /// Its state, if it now has one.
    Condition(Option<String>),
    Hidden,
    Shown,
    /// From one commander to another.
    Transferred(Seat, Seat),
    /// Its ratings now.
    Rated(String),
    /// From this title.
    Renamed(String),
    /// From the piece with this title, with so much strength.
    Detached(String, u32),
    /// With the piece of this title, which then has so much strength.
    Merged(String, u32),
}

/// What a fight did to a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Hurts {
    pub loss: u32,
    pub left: u32,
    /// Its state now, if that has changed.
    pub condition: Option<Option<String>>,
    /// The cell that it fell back from.
    pub from: Option<Point>,
}

/// The names of one side's pieces in one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    pub side: Side,
    pub at: Point,
    pub names: Vec<String>,
}
