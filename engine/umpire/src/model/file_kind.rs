//! Tells a scenario, a campaign and a warband apart, so that each is checked as what it is.

use sandtable_core::{file::Problems, reader, scenario::Heading, words};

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
        if has("battles") || FileKind::is_map(text) {
            Some(FileKind::Campaign)
        } else if has("sides") {
            has("ruleset").then_some(FileKind::Scenario)
        } else {
            has("warband").then_some(FileKind::Warband)
        }
    }

    /// Whether a file means to be a campaign on a map, which is played as a game, and not a story.
    pub fn is_map(text: &str) -> bool {
        let has = |key| reader::has_key(text, key);
        let ruleset = Heading::ruleset(text).ok();
        ruleset.is_some_and(|it| words::same(&it, sandtable_games::CAMPAIGN.about.id))
            || has("fields") && has("places")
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
            None if self == FileKind::Campaign && reader::has_key(text, "provinces") => format!(
                "{}\n\nLand to hold is for a map campaign, which opens with ruleset = \"campaign\" and lists [[places]]. /campaign export gives marches to start from.",
                problems.explain(path, text)
            ),
            None => problems.explain(path, text),
        }
    }
}
