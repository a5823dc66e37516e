//! Warbands: forces that players build to a points limit, keep, and field in place of a side's own.
//!
//! A warband is the text of a file, which only its ruleset understands. Buttons rewrite that text.

use schemars::Schema;

use crate::{Menu, Refusal, file::Problems};

/// The highest points limit.
pub const MAX_POINTS: u16 = 999;

/// How a ruleset's warbands are built.
#[derive(Clone, Copy)]
pub struct Recruiting {
    /// The file of a warband with this name and points limit, and nobody in it.
    pub found: fn(name: &str, limit: u16) -> String,
    /// Validates a file, which may still be empty but may not be over its limit.
    pub review: fn(file: &str) -> Result<Review, Problems>,
    /// The changes on offer after a draft, which is empty for the first menu.
    pub menu: fn(file: &str, draft: &str) -> Option<Menu<String>>,
    /// Makes a change from a menu. Making it twice is the same as making it once.
    pub change: fn(file: &str, change: &str) -> Result<Changed, Refusal>,
    /// The JSON Schema of a file.
    pub schema: fn() -> Schema,
}

/// A valid warband, as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub name: String,
    pub points: u16,
    pub limit: u16,
    /// A line for each entry, with its kit and cost.
    pub roster: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changed {
    pub file: String,
    /// The draft of the menu to show next.
    pub draft: String,
}
