//! What all of Sandtable's games share: grids, cards, dice, menus, scenes and the [`Ruleset`] contract.
//!
//! Nothing here has I/O, a clock or ambient randomness. Luck arrives through [`Chance`], so the
//! function that resolves an attack in play also gives its exact odds:
//!
//! ```
//! use sandtable_core::{Chance, chance::Script, odds};
//!
//! fn hits(chance: &mut dyn Chance) -> bool {
//!     chance.d6() + chance.d6() >= 10
//! }
//!
//! assert!(hits(&mut "6 4".parse::<Script>().unwrap()));
//! assert_eq!(odds::enumerate(hits).of(|&hit| hit).to_string(), "1/6");
//! ```

pub mod cards;
pub mod casting;
pub mod chain;
pub mod chance;
pub mod colour;
pub mod favour;
pub mod fight;
pub mod file;
pub mod fixture;
pub mod forms;
pub mod grid;
pub mod icon;
pub mod luck;
pub mod menu;
pub mod missions;
pub mod odds;
pub mod paths;
pub mod prose;
pub mod questions;
pub mod reader;
pub mod refusal;
pub mod report;
pub mod roster;
pub mod rulebook;
pub mod ruleset;
pub mod ruling;
pub mod scenario;
pub mod scene;
pub mod seat;
pub mod sight;
pub mod snapshot;
pub mod step;
pub mod traits;
pub mod warband;
pub mod words;

pub use cards::{Card, Deck};
pub use chance::{Chance, Luck, Rng};
pub use colour::{Colour, Colours};
pub use grid::{Cells, Dir, Grid, Point, Shape};
pub use icon::Icon;
pub use menu::{Action, Choice, Menu};
pub use missions::Missions;
pub use questions::{Questions, Sighting};
pub use refusal::{Bar, Refusal};
pub use report::Report;
pub use roster::{PieceId, Roster};
pub use ruleset::{About, Outcome, Reveal, Ruleset, Status, Verdict};
pub use ruling::Ruling;
pub use scenario::{Lineup, Options, Scenario};
pub use scene::Scene;
pub use seat::{Audience, BySide, Seat, Seats, Side, Viewer};
pub use step::Step;
pub use words::Words;
