//! The crate's modules are layers, and none reaches one above it. This reads the sources to see.

use std::{collections::HashMap, fs, path::Path};

/// From the bottom up.
const LAYERS: [&str; 9] = [
    "model", "campaign", "library", "screens", "dice", "deck", "play", "store", "service",
];
/// What no layer beneath the store has a use for.
const IMPURE: [&str; 7] = [
    "async",
    "tokio",
    "Mutex",
    "RwLock",
    "SysRng",
    "fs",
    "thread_local",
];

fn layer_named(name: &str) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// Each file's path inside `src`, and its lines that are not comments.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries
            .flat_map(|it| sources(&it.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|it| !it.trim_start().starts_with("//"));
    let name = path.strip_prefix("src").unwrap().display().to_string();
    vec![(name, code.collect::<Vec<_>>().join("\n"))]
}

/// The first name of the path that opens this code, or of each path in its braces.
fn first_names(code: &str) -> Vec<&str> {
    let mut starts = vec![0];
    let mut depth = 0;
    for (place, c) in code.char_indices() {
        match c {
            '{' => depth += 1,
            '}' => depth -= 1,
            ',' if depth == 1 && !code[place + 1..].trim_start().starts_with('}') => {
                starts.push(place);
            }
            _ => {}
        }
        if depth <= 0 {
            break;
        }
    }
    let first = |start: usize| words(&code[start..]).next();
    starts.into_iter().filter_map(first).collect()
}

/// The layer of each name that `lib.rs` exports.
fn exports(root: &str) -> HashMap<&str, usize> {
    let mut homes = HashMap::new();
    for export in root.split("pub use ").skip(1) {
        let mut names = words(export);
        let layer = layer_named(names.next().unwrap()).unwrap();
        homes.extend(names.map(|name| (name, layer)));
    }
    homes
}

/// How one file breaks the layers.
fn breaches(name: &str, code: &str, exports: &HashMap<&str, usize>) -> Vec<String> {
    let top = words(name).next().unwrap();
    let own = layer_named(top).unwrap_or_else(|| panic!("{name} is in no layer"));
    let depth = name.trim_end_matches("/mod.rs").split('/').count();
    let paths = ["crate::".to_owned(), "super::".repeat(depth)];
    let used = (paths.iter()).flat_map(|root| code.split(root).skip(1).flat_map(first_names));
    let layer_of = |name| layer_named(name).or_else(|| exports.get(name).copied());
    let above = used.filter(|name| layer_of(name).is_none_or(|layer| layer > own));
    let is_pure = Some(own) < layer_named("store");
    let impure = words(code).filter(|word| is_pure && IMPURE.contains(word));
    let found = above.chain(impure);
    found.map(|word| format!("{name} uses {word}")).collect()
}

#[test]
fn no_layer_reaches_one_above_it() {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    let (exports, files) = (exports(&root), sources(Path::new("src")));
    assert!(files.len() > 100, "the sources were not found");
    let layers = files.iter().filter(|(name, _)| name != "lib.rs");
    let found: Vec<String> = layers
        .flat_map(|(name, code)| breaches(name, code, &exports))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_breach_is_noticed_however_it_is_written() {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    for (code, word) in [
        (
            "use crate::{Act, model::{game::Game}, store::Batch,\n};",
            "store",
        ),
        ("use crate::{Act, Umpire};", "Umpire"),
        ("f(crate::service::umpire::entropy(), x)", "service"),
        ("use super::super::store::Store;", "store"),
        ("async fn act() {}", "async"),
    ] {
        let found = breaches("play/change.rs", code, &exports(&root));
        assert_eq!(found, [format!("play/change.rs uses {word}")]);
    }
}
