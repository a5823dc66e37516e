//! The list of Sandtable's rulesets, behind one interface in which states are bytes and orders are text.

mod adapter;
mod erased;
mod estimate;
mod others;
mod schema;
mod trial;

pub use erased::{Hint, Kind, Moved, Perspective, Position, Rules, Simulated};
pub use estimate::{Estimate, Forces};
pub use others::Others;
use sandtable_core::{
    About, Options, Refusal,
    file::{Age, Problems},
    scenario::Heading,
    warband::Recruiting,
    words,
};
pub use sandtable_opponent::{Level, Player};
pub use schema::{campaign_schema, schema};
pub use trial::Trial;

/// Every ruleset, in the order in which players are shown them.
pub const RULESETS: &[Kind] = &[
    Kind::of::<sandtable_skirmish::Skirmish>(),
    Kind::of::<sandtable_forest::Forest>(),
    Kind::of::<sandtable_hammer::Hammer>(),
    Kind::of::<sandtable_battle::Battle>(),
    Kind::of::<sandtable_trenches::Trenches>(),
    Kind::of::<sandtable_siege::Siege>(),
    Kind::of::<sandtable_squads::Squads>(),
    Kind::of::<sandtable_free::Free>().umpired(),
];

/// The rules of a map campaign, whose file is a campaign's and whose battles are of other rulesets.
pub const CAMPAIGN: &Kind = &Kind::of::<sandtable_campaign::Campaign>();

/// The rulesets, and then the map campaign: all that a game can be played by.
pub fn kinds() -> impl Iterator<Item = &'static Kind> + Clone {
    RULESETS.iter().chain([CAMPAIGN])
}

/// Validates a stored scenario for whichever ruleset it names.
pub fn load(text: &str, options: &Options) -> Result<Box<dyn Rules>, Problems> {
    (kind_of(text)?.load)(text, options, Age::Stored)
}

/// The same for a file that has not been accepted before, which is held to every check.
pub fn load_new(text: &str, options: &Options) -> Result<Box<dyn Rules>, Problems> {
    (kind_of(text)?.load)(text, options, Age::New)
}

fn kind_of(text: &str) -> Result<&'static Kind, Problems> {
    let kinds = kinds().map(|kind| (kind.about.id, kind));
    named_in(text, "a ruleset", kinds)
}

/// An example of each of a ruleset's typed orders, and what it does.
pub fn help(about: About) -> Vec<(&'static str, &'static str)> {
    let kinds = kinds().filter(|kind| kind.about.id == about.id);
    kinds.flat_map(|kind| (kind.help)()).collect()
}

/// The rulesets that have warbands, by id.
pub fn recruiters() -> impl Iterator<Item = (&'static str, Recruiting)> {
    let kinds = RULESETS.iter();
    kinds.filter_map(|kind| Some((kind.about.id, kind.recruiting?)))
}

const RECRUITER: &str = "a ruleset with warbands";

/// How warbands are built in the ruleset with this name, or else in the first that has them.
pub fn recruiter(name: Option<&str>) -> Result<Recruiting, Refusal> {
    let (ids, all): (Vec<_>, Vec<_>) = recruiters().unzip();
    let names = ids.into_iter().enumerate();
    Ok(all[name.map_or(Ok(0), |name| words::find(name, RECRUITER, names))?])
}

/// The ruleset that a warband's file names.
pub fn recruiting(text: &str) -> Result<(&'static str, Recruiting), Problems> {
    named_in(text, RECRUITER, recruiters().map(|found| (found.0, found)))
}

fn named_in<T>(
    text: &str,
    what: &str,
    known: impl Iterator<Item = (&'static str, T)>,
) -> Result<T, Problems> {
    let mut problems = Problems::default();
    let found = problems.one_of(&Heading::ruleset(text)?, what, known);
    found.ok_or(problems)
}
