//! Reads typed orders. Case, spacing, accents and unambiguous abbreviations do not matter.

use crate::{Card, Dir, Grid, Point, Refusal, prose};

/// The most words that one name may have.
const NAME_WORDS: usize = 6;

/// The words of one order, read from the left.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    rest: &'a str,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Words<'a> {
        Words {
            rest: text.trim_matches(is_gap),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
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

    /// Reads one of a fixed list of words, or the start of one. `what` names them: "an order".
    pub fn keyword<T: Copy + PartialEq>(
        &mut self,
        what: &str,
        words: &[(&str, T)],
    ) -> Result<T, Refusal> {
        self.name(what, words.iter().map(|&(word, value)| (value, word)))
    }

    /// Reads the longest run of words that names one of the candidates. A value may be listed under
    /// several names, of which the first is used in refusals. `what` names them: "one of your units".
    pub fn name<T: Copy + PartialEq, N: AsRef<str>>(
        &mut self,
        what: &str,
        candidates: impl IntoIterator<Item = (T, N)>,
    ) -> Result<T, Refusal> {
        let candidates: Vec<(T, N)> = candidates.into_iter().collect();
        let names: Vec<String> = candidates
            .iter()
            .map(|(_, name)| plain(name.as_ref()))
            .collect();
        let title = |value: T| {
            candidates
                .iter()
                .find(|(known, _)| *known == value)
                .map_or("", |(_, name)| name.as_ref())
        };

        let mut runs = Vec::new();
        let (mut ahead, mut typed) = (*self, Vec::new());
        while runs.len() < NAME_WORDS
            && let Some(word) = ahead.word()
        {
            typed.push(word);
            runs.push((typed.join(" "), ahead));
        }
        for (typed, after) in runs.iter().rev() {
            let found = best_fits(&plain(typed), &names).map(|index| candidates[index].0);
            match distinct(found).as_slice() {
                [] => continue,
                [value] => {
                    *self = *after;
                    return Ok(*value);
                }
                several => {
                    let choices = some_of(several.iter().map(|&value| title(value)));
                    return Err(Refusal::new(format!(
                        "\"{}\" could be {choices}. Say which.",
                        quote(typed)
                    )));
                }
            }
        }

        let titles = || {
            distinct(candidates.iter().map(|(value, _)| *value))
                .into_iter()
                .map(title)
        };
        let advice = match runs.first().and_then(|(typed, _)| nearest(typed, titles())) {
            Some(name) => format!(" Did you mean {name}?"),
            None if candidates.is_empty() => String::new(),
            None => format!(" Try {}.", some_of(titles())),
        };
        Err(Refusal::new(match runs.first() {
            Some((typed, _)) => format!("\"{}\" is not {what}.{advice}", quote(typed)),
            None => format!("Name {what}.{advice}"),
        }))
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
            .map_err(|_| format!("\"{}\" is not {what}.", quote(word)))?;
        *self = ahead;
        Ok(value)
    }

    /// Refuses an order that has words left over.
    pub fn end(&self) -> Result<(), Refusal> {
        if self.is_empty() {
            return Ok(());
        }
        let extra = quote(self.rest);
        Err(Refusal::new(format!(
            "The order makes sense up to \"{extra}\". Leave that out, or put ; between two orders."
        )))
    }
}

/// The candidate that a whole text names, as [`Words::name`] reads it.
pub fn find<T: Copy + PartialEq, N: AsRef<str>>(
    text: &str,
    what: &str,
    candidates: impl IntoIterator<Item = (T, N)>,
) -> Result<T, Refusal> {
    let mut words = Words::new(text);
    let value = words.name(what, candidates)?;
    if !words.is_empty() {
        return Err(Refusal::new(format!("\"{}\" is not {what}.", quote(text))));
    }
    Ok(value)
}

/// A name's runs of letters and of digits, in lower-case ASCII with a space between each two.
fn plain(name: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(name, " ");
    let (mut plain, mut last) = (String::with_capacity(ascii.len() + 4), ' ');
    for c in ascii.chars().filter(|&c| c != '\'') {
        if c.is_ascii_alphanumeric() {
            let goes_on =
                last.is_ascii_alphanumeric() && last.is_ascii_digit() == c.is_ascii_digit();
            if !goes_on && !plain.is_empty() {
                plain.push(' ');
            }
            plain.push(c.to_ascii_lowercase());
        }
        last = c;
    }
    plain
}

/// A name's runs of letters and of digits, in lower-case ASCII: "Hearthguard2" is "hearthguard", "2".
pub fn parts(name: &str) -> Vec<String> {
    let plain = plain(name);
    plain.split_ascii_whitespace().map(String::from).collect()
}

/// Whether two plain names differ only in their spaces.
fn spelt_alike(a: &str, b: &str) -> bool {
    let is_sign = |sign: &u8| *sign != b' ';
    a.bytes().filter(is_sign).eq(b.bytes().filter(is_sign))
}

/// Whether two names are the same but for case, accents, spacing and punctuation.
pub fn same(a: &str, b: &str) -> bool {
    spelt_alike(&plain(a), &plain(b))
}

/// Whether each typed part begins some part of the text, in order. It filters suggestions.
pub fn suggests(typed: &str, text: &str) -> bool {
    in_order(&plain(typed), &plain(text), |typed, part| {
        part.starts_with(typed)
    })
}

/// The name most like a mistyped one, if any is close.
pub fn nearest<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let typed = parts(&quote(typed)).concat();
    let scored = names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &parts(name).concat()), name));
    scored
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The names that fit best: exactly, or else by whole words, or else by their beginnings.
fn best_fits(typed: &str, names: &[String]) -> impl Iterator<Item = usize> + use<> {
    let begins = |typed: &str, part: &str| {
        part == typed || part.starts_with(typed) && !typed.starts_with(|c: char| c.is_ascii_digit())
    };
    let fit = |name: &String| match () {
        () if typed.is_empty() => 0,
        () if spelt_alike(name, typed) => 3,
        () if !in_order(typed, name, begins) => 0,
        () => 1 + u8::from(in_order(typed, name, |typed, part| typed == part)),
    };
    let fits: Vec<u8> = names.iter().map(fit).collect();
    let best = fits.iter().copied().max().unwrap_or(0).max(1);
    (0..fits.len()).filter(move |&index| fits[index] == best)
}

fn in_order(typed: &str, name: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
    let mut name = name.split_ascii_whitespace();
    (typed.split_ascii_whitespace()).all(|typed| name.any(|part| fits(typed, part)))
}

fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.fold(Vec::new(), |mut seen, value| {
        if !seen.contains(&value) {
            seen.push(value);
        }
        seen
    })
}

fn some_of<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let mut names: Vec<&str> = names.take(13).collect();
    if let Some(last) = names.get_mut(12) {
        *last = "another";
    }
    prose::list(names, "or")
}

/// A user's words, cut short enough to repeat in a refusal.
fn quote(typed: &str) -> String {
    prose::clip(typed, 40)
}
