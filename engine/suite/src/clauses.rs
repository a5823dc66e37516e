//! Holds a ruleset's code and its page of rules together.

use std::{collections::BTreeSet, fs, path::Path};

use sandtable_core::{
    Options, Ruleset,
    prose::width,
    rulebook::{self, HOW_TO_PLAY_LIMIT, Rulebook},
};

/// Asserts that the page opens with a one-screen "How to play", that the code or a scenario cites
/// each of its clauses, and that they cite no other. `prefix` is the clauses' letters: "SK".
pub fn clauses<R: Ruleset>(prefix: &str) {
    let page = crate::project_file(&format!("docs/rules/{}.md", R::ABOUT.id));
    let book = Rulebook::new(&page);
    let first = book.topics().next().expect("the page has topics");
    assert_eq!(first.name, "How to play");
    let shipped = crate::scenario(&crate::shipped::<R>()[0]);
    let rules: R = crate::load(&shipped, &Options::default());
    let mut known: Vec<&str> = rules.features().iter().map(|(name, _)| *name).collect();
    known.extend(rules.lineup().switches.iter().map(|switch| switch.id));
    let lesson = rulebook::tailor(first.text, |name| {
        assert!(known.contains(&name), "{name} is no switch or feature");
        true
    });
    assert!(
        width(&lesson) <= HOW_TO_PLAY_LIMIT,
        "\"How to play\" has {} characters",
        width(&lesson)
    );

    let written: BTreeSet<String> = book
        .clauses()
        .map(|clause| clause.name.to_owned())
        .collect();
    let mut cited = BTreeSet::new();
    for folder in [
        format!("engine/games/{}/src", R::ABOUT.id),
        "scenarios".to_owned(),
    ] {
        gather(&crate::project_path(&folder), prefix, &mut cited);
    }
    assert!(!written.is_empty(), "the page has no clauses");
    assert_eq!(
        written.difference(&cited).collect::<Vec<_>>(),
        [""; 0],
        "clauses that nothing cites"
    );
    assert_eq!(
        cited.difference(&written).collect::<Vec<_>>(),
        [""; 0],
        "citations of no clause"
    );
}

/// Collects the citations in a folder, leaving out tests.
fn gather(folder: &Path, prefix: &str, cited: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).expect("the folder exists") {
        let path = entry.expect("the folder can be read").path();
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        }
        if path.is_dir() {
            gather(&path, prefix, cited);
            continue;
        }
        let text = fs::read_to_string(&path).expect("sources are text");
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        cited.extend(
            words
                .filter(|word| word.starts_with(prefix) && rulebook::is_clause(word))
                .map(str::to_owned),
        );
    }
}
