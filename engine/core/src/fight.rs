//! A fight that the rules leave to a human umpire, in terms that the desk can show for any of them.

use crate::Point;

#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    /// No other fight of its game has it.
    pub number: u32,
    /// "At J10 (McPherson's Ridge)".
    pub title: String,
    /// Who is in it, on what ground, and what their players wrote.
    pub lines: Vec<String>,
    pub cells: Vec<Point>,
    /// The result that the rules suggest, with its dice.
    pub proposal: Option<String>,
    /// What is filled in to settle it, for [`crate::Ruling::Settle`]. It has from 2 to 5 entries.
    pub form: Vec<FormEntry>,
}

/// One box of a form, which may be left empty.
#[derive(Clone, Debug, PartialEq)]
pub struct FormEntry {
    pub label: &'static str,
    pub hint: &'static str,
    /// What it holds to begin with.
    pub text: String,
}
