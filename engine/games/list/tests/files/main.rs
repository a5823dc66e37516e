//! What users write, for every ruleset at once: files and orders, well typed and badly.

mod mutants;
mod schema;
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
