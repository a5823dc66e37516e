//! Finds the commands that our own words name, so that they can be made clickable.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{LazyLock, OnceLock},
};

use serde_json::Value;

/// A process is one application, whose commands keep their ids.
static REGISTERED: OnceLock<Links> = OnceLock::new();

/// The markup for each command, by its name as typed: "/game new".
#[derive(Default)]
pub struct Links(HashMap<String, String>);

/// There are none until Discord has given the commands their ids.
pub fn registered() -> &'static Links {
    static NONE: LazyLock<Links> = LazyLock::new(Links::default);
    REGISTERED.get().unwrap_or(&NONE)
}

pub fn remember(commands: &Value) {
    REGISTERED.get_or_init(|| Links::to(commands));
}

/// What can be run under a command's definition: each of its subcommands, or else itself.
pub fn names(command: &Value) -> Vec<String> {
    let name = |part: &Value| part["name"].as_str().unwrap_or_default().to_owned();
    let options = command["options"].as_array().into_iter().flatten();
    let subcommands: Vec<String> = options
        .filter(|option| option["type"] == 1)
        .map(|sub| format!("/{} {}", name(command), name(sub)))
        .collect();
    match subcommands.is_empty() {
        true => vec![format!("/{}", name(command))],
        false => subcommands,
    }
}

impl Links {
    fn to(commands: &Value) -> Links {
        let mut links = HashMap::new();
        for command in commands.as_array().into_iter().flatten() {
            let (Some(top), Some(id)) = (command["name"].as_str(), command["id"].as_str()) else {
                continue;
            };
            // A group cannot be run, and so cannot be clicked.
            links.insert(format!("/{top}"), format!("`/{top}`"));
            for name in names(command) {
                let mention = format!("<{name}:{id}>");
                links.insert(name, mention);
            }
        }
        Links(links)
    }

    /// Where commands are named in plain words, and their markup.
    pub fn in_prose(&self, text: &str) -> Vec<(Range<usize>, &str)> {
        let starts = text.match_indices('/').map(|(at, _)| at);
        let starts = starts.filter(|&at| !text[..at].ends_with(char::is_alphanumeric));
        starts.filter_map(|at| self.at(text, at)).collect()
    }

    /// The same for markdown, where a command is a whole span of code. One with its options filled
    /// in is left to be copied.
    pub fn in_page(&self, text: &str) -> Vec<(Range<usize>, &str)> {
        let in_code = |(name, link): (Range<usize>, _)| {
            let is_whole = text[..name.start].ends_with('`') && text[name.end..].starts_with('`');
            is_whole.then(|| (name.start - 1..name.end + 1, link))
        };
        let named = self.in_prose(text).into_iter();
        named.filter_map(in_code).collect()
    }

    /// The longest command, of one word or two, that starts here.
    fn at(&self, text: &str, start: usize) -> Option<(Range<usize>, &str)> {
        let rest = &text[start + 1..];
        let ends = rest.match_indices(|c: char| !c.is_alphanumeric());
        let ends = ends.map(|(at, _)| at).chain([rest.len()]).take(2);
        let names = ends.map(|end| start..start + 1 + end);
        let known =
            names.filter_map(|name| Some((name.clone(), self.0.get(&text[name])?.as_str())));
        known.last()
    }
}
