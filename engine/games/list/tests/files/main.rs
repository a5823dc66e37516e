//! What users write, for every ruleset at once: files and orders, well typed and badly.

mod estimates;
mod hostile;
mod mutants;
mod schema;
mod slips;
mod spelling;

use std::fs;

/// The top of the project, from the folder in which Cargo runs a test.
const TOP: &str = "../../..";

/// Each shipped scenario's id and text.
fn scenarios() -> Vec<(String, String)> {
    let paths = fs::read_dir(format!("{TOP}/scenarios")).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    let mut all: Vec<_> = paths
        .filter(|path| path.is_file())
        .map(|path| {
            let id = path.file_stem().unwrap().to_str().unwrap().to_owned();
            (id, fs::read_to_string(path).unwrap())
        })
        .collect();
    all.sort();
    all
}

/// The manual's example of a warband.
fn warband() -> String {
    let page = fs::read_to_string(format!("{TOP}/docs/warbands.md")).unwrap();
    let (_, rest) = page.split_once("```toml\n").unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

/// How many random cases to try: the usual few, or as many as `MUTANTS` says.
fn cases(usual: u64) -> u64 {
    std::env::var("MUTANTS").map_or(usual, |count| count.parse().unwrap())
}
