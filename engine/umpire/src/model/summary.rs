//! What is said of a scenario to someone who is choosing one, and the words that find it.

use sandtable_core::{prose, scenario::Heading, words};
use sandtable_games::Estimate;
use serde::{Deserialize, Serialize};

use super::screen::one_line;

/// The longest game that is quick.
pub(crate) const QUICK_MINUTES: u32 = 30;
const LINE_LIMIT: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The first sentence of its briefing.
    pub line: String,
    pub tags: Vec<String>,
    pub estimate: Option<Estimate>,
}

impl Summary {
    pub(crate) fn of(heading: &Heading, estimate: Option<Estimate>) -> Summary {
        let briefing = one_line(
            heading
                .briefing
                .trim()
                .split("\n\n")
                .next()
                .unwrap_or_default(),
        );
        // So short a sentence is more likely an abbreviation.
        let mut ends = briefing.match_indices(". ").map(|(at, _)| at + 1);
        let end = ends.find(|&end| end > 30).unwrap_or(briefing.len());
        Summary {
            line: prose::clip(&briefing[..end], LINE_LIMIT),
            tags: heading.tags.iter().map(|tag| one_line(tag)).collect(),
            estimate,
        }
    }

    pub(crate) fn is_for_beginners(&self) -> bool {
        self.tags.iter().any(|tag| words::same(tag, "beginner"))
    }

    /// Whether a typed word is a number who can play it, or begins a tag or a word for its kind.
    pub(crate) fn answers_to(&self, word: &str) -> bool {
        if let Ok(players) = word.parse() {
            return self.estimate.is_some_and(|it| it.suits(players));
        }
        let kinds = self.estimate.iter().flat_map(|it| {
            [
                (true, "players"),
                (it.suits(1), "solo"),
                (it.cooperative, "co-operative"),
                (it.cooperative, "cooperative"),
                (!it.cooperative, "versus"),
                (it.minutes <= QUICK_MINUTES, "quick"),
                (it.minutes <= QUICK_MINUTES, "short"),
            ]
        });
        let kinds = kinds.filter_map(|(is_so, name)| is_so.then_some(name));
        (kinds.chain(self.tags.iter().map(String::as_str))).any(|name| words::suggests(word, name))
    }
}

/// The words of a search, which commas may part as well as spaces.
pub(crate) fn keywords(typed: &str) -> impl Iterator<Item = &str> + Clone {
    (typed.split([' ', ','])).filter(|word| word.contains(char::is_alphanumeric))
}
