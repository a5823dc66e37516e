//! Makes the tags on counters. A number comes before the letters, so that no tag is a place.

use super::{Entry, Roster};
use crate::{Dir, Side, words};

/// What an entry's tags are made of.
#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    /// Two letters that no other entry has.
    pub stem: String,
    /// One that no other has, to follow two digits, unless the alphabet has run out.
    pub letter: Option<char>,
}

impl Mark {
    pub fn tag(&self, number: Option<u8>) -> String {
        match (number, self.letter) {
            (None, _) => self.stem.clone(),
            (Some(number @ ..10), _) => format!("{number}{}", self.stem),
            (Some(number @ ..100), Some(letter)) => format!("{number}{letter}"),
            (Some(number), _) => format!("{}{}", self.stem, char::from(b'a' + number % 26)),
        }
    }
}

/// The tags of a game that has no roster.
#[derive(Clone, Debug)]
pub struct Tags(Roster<()>);

impl Tags {
    /// Takes each entry's name and the most pieces that it may have. `barred` has any capitals that
    /// make one of the game's own places when they follow a number.
    pub fn new<'n>(entries: impl IntoIterator<Item = (&'n str, u8)>, barred: &str) -> Tags {
        let entry = |(name, count): (&str, u8)| Entry {
            side: Side(0),
            name: name.to_owned(),
            role: name.to_owned(),
            count,
            is_numbered: false,
            profile: (),
            mark: Mark::default(),
        };
        let mut roster = Roster {
            entries: entries.into_iter().map(entry).collect(),
            ..Roster::default()
        };
        roster.mark_entries(false, barred);
        Tags(roster)
    }

    /// The tag of an entry's only piece, or of one that is numbered.
    pub fn tag(&self, entry: usize, number: Option<u8>) -> String {
        self.0.entries[entry].mark.tag(number)
    }
}

/// The tag of a viewer's nth sighting of a piece whose identity they do not know.
pub fn sighting_tag(number: u8) -> String {
    format!("?{number}")
}

/// A name's letters, the initials of its words first, and then the alphabet.
fn letters(name: &str) -> Vec<char> {
    let mut parts = words::parts(name);
    parts.retain(|part| part.starts_with(char::is_alphabetic));
    let initials = parts.iter().filter_map(|part| part.chars().next());
    let others = parts.iter().flat_map(|part| part.chars().skip(1));
    let initials = initials.map(|initial| initial.to_ascii_uppercase());
    initials.chain(others).chain('a'..='z').collect()
}

impl<P> Roster<P> {
    /// Marks every entry. With `apart`, a side's marks owe nothing to another's names.
    pub(super) fn mark_entries(&mut self, apart: bool, barred: &str) {
        // Entries that need two digits have the first choice of a letter.
        let mut order: Vec<usize> = (0..self.entries.len()).collect();
        order.sort_by_key(|&place| self.entries[place].count < 10);
        for place in order {
            let entry = &self.entries[place];
            let rivals = || (self.entries.iter()).filter(|it| !apart || it.side == entry.side);
            let is_free = |stem: &String| {
                let is_word = words::is_joiner(stem) || stem.parse::<Dir>().is_ok();
                let mut taken = rivals().flat_map(|rival| [&rival.mark.stem, &rival.name]);
                !is_word && !taken.any(|taken| taken.eq_ignore_ascii_case(stem))
            };

            let letters = letters(&entry.name);
            let capitals = letters.iter().map(char::to_ascii_uppercase);
            let mut stems = (capitals.clone()).flat_map(|first| {
                letters[1..]
                    .iter()
                    .map(move |next| format!("{first}{next}"))
            });
            self.entries[place].mark = Mark {
                stem: stems
                    .find(is_free)
                    .expect("there are more pairs than entries"),
                letter: (capitals.filter(|&it| !barred.contains(it)))
                    .find(|&it| rivals().all(|rival| rival.mark.letter != Some(it))),
            };
        }
    }
}
