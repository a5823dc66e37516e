//! Tells a scenario, a campaign and a warband apart, so that each is checked as what it is.

use sandtable_core::{file::Problems, reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Scenario,
    Campaign,
    Warband,
}

impl FileKind {
    /// What a file means to be, sound or not, if it has a key that says.
    pub fn of(text: &str) -> Option<FileKind> {
        let has = |key| reader::has_key(text, key);
        if has("battles") {
            Some(FileKind::Campaign)
        } else if has("sides") {
            has("ruleset").then_some(FileKind::Scenario)
        } else {
            has("warband").then_some(FileKind::Warband)
        }
    }

    /// It is also the name of its command.
    pub fn name(self) -> &'static str {
        match self {
            FileKind::Scenario => "scenario",
            FileKind::Campaign => "campaign",
            FileKind::Warband => "warband",
        }
    }

    /// The faults of a file that was read as this kind. If it is of another, only that is said.
    pub fn explain(self, problems: &Problems, path: &str, text: &str) -> String {
        match FileKind::of(text).filter(|&kind| kind != self) {
            Some(kind) => {
                let (is, wanted) = (kind.name(), self.name());
                format!("{path} is a {is}, not a {wanted}. In Discord, /{is} upload takes it.")
            }
            None => problems.explain(path, text),
        }
    }
}
