//! The list of Sandtable's rulesets, behind one interface in which states are bytes and orders are text.

mod adapter;
mod erased;

pub use erased::{Kind, Moved, Perspective, Position, Rules, Simulated};
use sandtable_core::{Options, file::Problems, scenario::Heading};
pub use sandtable_opponent::Player;

/// Every ruleset.
pub const RULESETS: &[Kind] = &[
    // One to a line, in the order in which players are shown them.
    Kind::of::<sandtable_skirmish::Skirmish>(), // Skirmish
    Kind::of::<sandtable_siege::Siege>(),       // Siege
    Kind::of::<sandtable_battle::Battle>(),     // One-Hour Fantasy Battles
    Kind::of::<sandtable_forest::Forest>(),     // The Breaking of the Fellowship
    Kind::of::<sandtable_squads::Squads>(),     // Squads
    Kind::of::<sandtable_hammer::Hammer>(),     // Portable Hammer
    Kind::of::<sandtable_trenches::Trenches>(), // Trenches
    Kind::of::<sandtable_free::Free>().umpired(), // Free Table
];

/// Validates a scenario file for whichever ruleset it names.
pub fn load(text: &str, options: &Options) -> Result<Box<dyn Rules>, Problems> {
    let heading = Heading::read(text)?;
    let mut problems = Problems::default();
    match problems.one_of(
        &heading.ruleset,
        "a ruleset",
        RULESETS.iter().map(|kind| (kind.about.id, kind)),
    ) {
        Some(kind) => (kind.load)(text, options),
        None => Err(problems),
    }
}
