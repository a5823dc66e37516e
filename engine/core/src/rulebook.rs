//! Finds topics and clauses in a ruleset's page of rules, so that the manual and `/rules` are one text.
//!
//! A page opens with `# Title`. Each topic is a `## Heading`, the first being "How to play". A
//! clause is a list item that opens with its id in bold, with any table or block that follows it.

use crate::{prose, words};

/// The longest that "How to play" may be, so that it fits one screen.
pub const HOW_TO_PLAY_LIMIT: usize = 1900;

#[derive(Clone, Copy, Debug)]
pub struct Rulebook<'a> {
    text: &'a str,
}

/// A topic or clause, in markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> Rulebook<'a> {
    pub fn new(text: &'a str) -> Rulebook<'a> {
        Rulebook { text }
    }

    /// What stands between the title and the first topic: who wrote the game.
    pub fn credit(self) -> &'a str {
        let opening = self.text.split("\n## ").next().unwrap_or_default();
        opening
            .split_once('\n')
            .map_or("", |(_, credit)| credit.trim())
    }

    pub fn topics(self) -> impl Iterator<Item = Passage<'a>> {
        self.text.split("\n## ").skip(1).map(|section| {
            let (name, text) = section.split_once('\n').unwrap_or((section, ""));
            Passage {
                name: name.trim(),
                text: text.trim(),
            }
        })
    }

    pub fn clauses(self) -> impl Iterator<Item = Passage<'a>> {
        let sections = self.text.split("\n## ").skip(1);
        sections
            .flat_map(|section| section.split("\n- **").skip(1))
            .filter_map(|item| {
                let (name, text) = item.split_once("**")?;
                is_clause(name).then(|| Passage {
                    name,
                    text: text.trim(),
                })
            })
    }

    /// The clause with this id, or else the topic with this name, or else the clauses that mention it.
    pub fn look_up(self, query: &str) -> Vec<Passage<'a>> {
        let named = self
            .clauses()
            .find(|clause| words::same(clause.name, query));
        match named.or_else(|| {
            self.topics()
                .find(|topic| words::suggests(query, topic.name))
        }) {
            Some(passage) => vec![passage],
            None => {
                let phrase = words::parts(query).join(" ");
                self.clauses()
                    .filter(|clause| words::parts(clause.text).join(" ").contains(&phrase))
                    .collect()
            }
        }
    }
}

/// A passage as one game has it. Text in `<span class="fog fliers">…</span>` is kept only if the
/// game `has` every switch or feature named. Spans do not nest.
pub fn tailor(passage: &str, mut has: impl FnMut(&str) -> bool) -> String {
    let mut parts = passage.split("<span class=\"");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (needs, rest) = part.split_once("\">").unwrap_or(("", part));
        let (inside, after) = rest.split_once("</span>").unwrap_or((rest, ""));
        if needs.split_whitespace().all(&mut has) {
            text += inside;
        }
        text += after;
    }
    let paragraphs = text.split("\n\n").map(str::trim);
    prose::join(paragraphs.filter(|paragraph| !paragraph.is_empty()), "\n\n")
}

/// Whether a word is a clause's id, such as "SK-57".
pub fn is_clause(word: &str) -> bool {
    word.split_once('-').is_some_and(|(game, number)| {
        game.len() == 2
            && game.bytes().all(|letter| letter.is_ascii_uppercase())
            && number.parse::<u16>().is_ok()
    })
}
