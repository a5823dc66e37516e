//! Reads typed orders. Case, spacing, accents and unambiguous abbreviations do not matter.

mod names;
mod spelling;
#[cfg(test)]
mod tests;

use names::Names;
pub use names::{find, quoted};
use spelling::{Fit, plain};
pub use spelling::{nearest, parts, same, suggests};

use crate::{Card, Dir, Grid, Point, Refusal, prose};

/// The most words that one name may have: a side's four, a piece's four and a number.
const NAME_WORDS: usize = 9;
/// The words that join the parts of an order.
const JOINERS: [&str; 15] = [
    "and", "at", "attack", "by", "face", "facing", "from", "on", "then", "to", "toward", "towards",
    "via", "with", "without",
];

/// The words of one order, read from the left.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    rest: &'a str,
    /// A name takes as many words as fit it, even where fewer are a whole name.
    is_greedy: bool,
}

/// Reads a whole order. A name that is typed in full is taken at its word, so that in "Thegn to G3"
/// it is not Thegn Tostig who moves. Only if the order then makes no sense do names run on, as in
/// "Thegn Tos to G3".
pub fn read<T>(text: &str, order: impl Fn(&mut Words) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let attempt = |is_greedy| {
        let mut words = Words {
            is_greedy,
            ..Words::new(text)
        };
        let read = order(&mut words).and_then(|order| words.end().map(|()| order));
        read.map_err(|refusal| (words.rest.len(), refusal))
    };
    attempt(false).or_else(|first| {
        attempt(true).map_err(|second| if second.0 < first.0 { second } else { first }.1)
    })
}

/// Whether a word, or a place, belongs to an order rather than to the name before it.
pub(crate) fn is_joiner(word: &str) -> bool {
    JOINERS.iter().any(|it| it.eq_ignore_ascii_case(word)) || word.parse::<Point>().is_ok()
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Words<'a> {
        Words {
            rest: text.trim_matches(is_gap),
            is_greedy: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// How many bytes are still to be read.
    pub(crate) fn left(&self) -> usize {
        self.rest.len()
    }

    /// Takes the next word as it was typed.
    pub fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.rest.split_once(is_gap).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start_matches(is_gap);
        // Phones end a line with a full stop.
        (!word.is_empty()).then(|| word.trim_end_matches(['.', '!']))
    }

    /// Takes all that is left, as it was typed.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Tries to read something, and takes no words if that fails.
    pub fn attempt<T>(
        &mut self,
        read: impl FnOnce(&mut Words<'a>) -> Result<T, Refusal>,
    ) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead).ok()?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word if it is one of these, in full. It serves for fillers such as "to".
    pub fn take(&mut self, words: &[&str]) -> bool {
        let mut ahead = *self;
        let found = ahead
            .word()
            .is_some_and(|next| words.iter().any(|word| word.eq_ignore_ascii_case(next)));
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes one of these words, such as "all", or else reads the name that it stands in for.
    pub fn word_or<T>(
        &mut self,
        words: &[&str],
        name: impl FnOnce(&mut Words<'a>) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let mut named = *self;
        if !self.take(words) {
            return name(self).map(Some);
        }
        // The word may also be the first of a longer name.
        let longer = name(&mut named).ok();
        let longer = longer.filter(|_| self.is_greedy && named.rest.len() < self.rest.len());
        Ok(longer.inspect(|_| *self = named))
    }

    /// Reads one of a fixed list of words, or the start of one. `what` names them: "an order".
    pub fn keyword<T: Copy + PartialEq>(
        &mut self,
        what: &str,
        words: &[(&str, T)],
    ) -> Result<T, Refusal> {
        self.name(what, words.iter().map(|&(word, value)| (value, word)))
    }

    /// Reads a name, which may be abbreviated or in quotes. The candidates are as for [`find`].
    pub fn name<T: Copy + PartialEq, N: AsRef<str>>(
        &mut self,
        what: &str,
        candidates: impl IntoIterator<Item = (T, N)>,
    ) -> Result<T, Refusal> {
        let quotation = self.rest.strip_prefix(is_quote);
        if let Some((name, rest)) = quotation.and_then(|rest| rest.split_once(is_quote)) {
            let value = find(name, what, candidates)?;
            self.rest = rest.trim_start_matches(|c| is_gap(c) || c == '.');
            return Ok(value);
        }

        let names = Names::new(candidates);
        let mut runs: Vec<_> = (self.runs().into_iter())
            .filter_map(|(typed, after)| {
                let found = names.matching(&typed.join(" "), |name| has_joiners(name, &typed))?;
                Some((typed.join(" "), found, after))
            })
            .collect();
        if !self.is_greedy && runs.iter().any(|(_, found, _)| found.fit == Fit::Whole) {
            runs.retain(|(_, found, _)| found.fit == Fit::Whole);
            let is_closed = |mut after: Words| after.word().is_some_and(is_joiner);
            let first = runs.iter().position(|&(.., after)| is_closed(after));
            runs.truncate(first.map_or(runs.len(), |first| first + 1));
        }
        let Some((typed, found, after)) = runs.pop() else {
            return Err(names.unknown({ *self }.word().unwrap_or_default(), what));
        };
        let value = names.only(&found, &typed)?;
        *self = after;
        Ok(value)
    }

    /// The next word, the next two and so on up to a comma, each with what would be left.
    fn runs(&self) -> Vec<(Vec<&'a str>, Words<'a>)> {
        let (mut runs, mut typed, mut after) = (Vec::new(), Vec::new(), *self);
        while runs.len() < NAME_WORDS
            && !self.rest[..self.rest.len() - after.rest.len()].contains(',')
            && let Some(word) = after.word()
        {
            typed.push(word);
            runs.push((typed.clone(), after));
        }
        runs
    }

    /// Reads a point on the board, such as "J17" or "j 17".
    pub fn point(&mut self, grid: Grid) -> Result<Point, Refusal> {
        let point = match self.parsed::<Point>("a place, like C7") {
            Ok(point) => point,
            Err(refusal) => self.attempt(Words::spaced_point).ok_or(refusal)?,
        };
        if !grid.contains(point) {
            return Err(Refusal::new(format!(
                "{point} is off the board, which runs from A1 to {}.",
                grid.last()
            )));
        }
        Ok(point)
    }

    fn spaced_point(&mut self) -> Result<Point, Refusal> {
        let (column, row) = (
            self.word().unwrap_or_default(),
            self.word().unwrap_or_default(),
        );
        Ok(format!("{column} {row}").parse::<Point>()?)
    }

    pub fn dir(&mut self) -> Result<Dir, Refusal> {
        self.parsed("a direction, like N or south-east")
    }

    pub fn card(&mut self) -> Result<Card, Refusal> {
        self.parsed("a card, like 9S or QH")
    }

    pub fn number(&mut self) -> Result<u16, Refusal> {
        self.parsed("a whole number")
    }

    /// Reads one word as a value, and takes no word if it is not one.
    pub fn parsed<T: std::str::FromStr>(&mut self, what: &str) -> Result<T, Refusal> {
        let mut ahead = *self;
        let word = ahead.word().ok_or_else(|| format!("Add {what}."))?;
        let value = word
            .parse()
            .map_err(|_| format!("\"{}\" is not {what}.", excerpt(word)))?;
        *self = ahead;
        Ok(value)
    }

    /// Refuses an order that has words left over.
    pub fn end(&self) -> Result<(), Refusal> {
        if self.is_empty() {
            return Ok(());
        }
        let extra = excerpt(self.rest);
        Err(Refusal::new(format!(
            "The order makes sense up to \"{extra}\". Leave that out, or put ; between two orders."
        )))
    }
}

/// Whether a plain name has in full each joiner that was typed after the first word, since the "to"
/// of an order is no abbreviation of "Tower".
fn has_joiners(name: &str, typed: &[&str]) -> bool {
    let mut joiners = typed[1..].iter().filter(|word| is_joiner(word));
    joiners.all(|word| format!(" {name} ").contains(&format!(" {} ", plain(word))))
}

/// A user's words, cut short enough to repeat in a refusal.
fn excerpt(typed: &str) -> String {
    prose::clip(typed, 40)
}
