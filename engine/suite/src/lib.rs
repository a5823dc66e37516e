//! The tests that every ruleset must pass, and a short driver for its worked examples.
//!
//! A game joins the suite with [`contract`] for each scenario, [`clauses`] for its page of rules,
//! [`event_kinds`] for dead rules, [`Twins`] for each of its secrets and [`playthroughs`] for changes.

mod clauses;
mod contract;
mod favours;
mod gallery;
mod names;
mod playthrough;
mod questions;
mod rulings;
mod strength;
mod table;
mod twins;

use std::{collections::BTreeSet, path::PathBuf};

pub use clauses::clauses;
pub use contract::{Contract, contract, set_up_rulings};
pub use names::awkward_names;
pub use playthrough::playthroughs;
use sandtable_core::{Options, Rng, Ruleset, Scenario, file::Age, scenario::Heading};
pub use sandtable_opponent::{Opponent, Played, Player, play_out};
pub use strength::{beats, tuner};
pub use table::Table;
pub use twins::Twins;

/// A file of the project, by its path from the top.
pub fn project_file(path: &str) -> String {
    let path = project_path(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn project_path(path: &str) -> PathBuf {
    // Cargo runs a test in its package's folder.
    let package = std::env::current_dir().expect("tests have a working folder");
    let top = package
        .ancestors()
        .find(|folder| folder.join("Cargo.lock").exists());
    top.expect("tests run inside the project").join(path)
}

/// The folders of the files that a game can be opened from.
const FOLDERS: [&str; 2] = ["scenarios", "campaigns"];

/// The text of a shipped scenario or map campaign.
pub fn scenario(id: &str) -> String {
    let [scenario, campaign] = FOLDERS.map(|folder| format!("{folder}/{id}.toml"));
    project_file(if project_path(&campaign).exists() {
        &campaign
    } else {
        &scenario
    })
}

/// The ids of a ruleset's shipped scenarios.
fn shipped<R: Ruleset>() -> Vec<String> {
    let list = |folder| std::fs::read_dir(project_path(folder)).expect("it can be listed");
    let files = FOLDERS.into_iter().flat_map(list);
    files
        .filter_map(|file| Some(file.ok()?.path().file_stem()?.to_str()?.to_owned()))
        .filter(|id| Heading::ruleset(&scenario(id)).is_ok_and(|ruleset| *ruleset == R::ABOUT.id))
        .collect()
}

/// The rules for a scenario's text, which must be valid.
pub fn load<R: Ruleset>(text: &str, options: &Options) -> R {
    Scenario::load(text, options, Age::New)
        .unwrap_or_else(|problems| panic!("{}", problems.explain("scenario", text)))
        .rules
}

/// What is wrong with a scenario's text, which must be invalid.
pub fn problems<R: Ruleset>(text: &str) -> String {
    match Scenario::<R>::load(text, &Options::default(), Age::New) {
        Ok(_) => panic!("the scenario was accepted"),
        Err(problems) => problems.explain("scenario", text),
    }
}

/// The name of an enum's variant.
pub fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}")
        .chars()
        .take_while(|c| c.is_alphanumeric())
        .collect()
}

/// The kinds of event that random games emit, as `kind` names them.
pub fn event_kinds<R: Ruleset, K: Ord>(
    rules: &R,
    games: u64,
    kind: impl Fn(&R::Event) -> K,
) -> BTreeSet<K> {
    let mut kinds = BTreeSet::new();
    for seed in 0..games {
        let (mut table, mut rng) = (Table::seeded(rules, seed), Rng::new(seed));
        loop {
            kinds.extend(table.events.iter().map(|(_, event)| kind(event)));
            let Some(seat) = table.any_due(&mut rng) else {
                break;
            };
            let order = rules.random(&table.view_of(seat), &mut rng);
            table
                .give(seat, &order)
                .unwrap_or_else(|refusal| panic!("seed {seed}: {order:?}: {refusal}"));
        }
    }
    kinds
}
