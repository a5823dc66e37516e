//! Reads a handful of dice, and which of them are kept.

use sandtable_core::Refusal;

use super::{Reader, sum::MAX_NUMBER, tokens::ambiguous};
use crate::{
    dice::{
        expression::Target,
        pool::{End, Keep, Pool},
    },
    model::fault::refuse,
};

const MAX_SIDES: i64 = 1000;

/// The dice that have a name instead of a number of sides.
pub(super) const DIE_WORDS: [&str; 4] = ["df", "da", "dav", "davg"];

/// Each short way to keep or drop dice: whether it keeps, and from which end.
const KEEPS: [(&str, (bool, End)); 10] = [
    ("k", (true, End::High)),
    ("kh", (true, End::High)),
    ("b", (true, End::High)),
    ("kl", (true, End::Low)),
    ("w", (true, End::Low)),
    ("d", (false, End::Low)),
    ("dl", (false, End::Low)),
    ("pl", (false, End::Low)),
    ("dh", (false, End::High)),
    ("ph", (false, End::High)),
];
const ENDS: [(&str, End); 6] = [
    ("highest", End::High),
    ("high", End::High),
    ("best", End::High),
    ("lowest", End::Low),
    ("low", End::Low),
    ("worst", End::Low),
];
const SORTS: [(&str, End); 5] = [
    ("s", End::Low),
    ("sa", End::Low),
    ("sort", End::Low),
    ("sorted", End::Low),
    ("sd", End::High),
];

impl Reader<'_> {
    /// `None` if no dice come next.
    pub(super) fn handful(&mut self) -> Result<Option<Pool>, Refusal> {
        let start = self.tokens.at;
        let count = self.tokens.number().unwrap_or(1);
        let faces = if self.tokens.take(&["df"]) {
            vec![-1, 0, 1]
        } else if self.tokens.take(&DIE_WORDS) {
            vec![2, 3, 3, 4, 4, 5]
        } else if self.tokens.peek(0) == "d" && self.starts_sum(0) {
            self.tokens.at += 1;
            self.faces()?
        } else {
            self.tokens.at = start;
            return Ok(None);
        };
        if count == 0 {
            refuse!("Roll at least one die.");
        }

        let mut pool = Pool::of(count, faces);
        while self.modifier(&mut pool, None)? {}
        Ok(Some(pool))
    }

    /// What follows the "d".
    fn faces(&mut self) -> Result<Vec<i64>, Refusal> {
        let digits = |tens: Vec<i64>| -> Vec<i64> {
            let with_units = |tens: i64| (1..=6).map(move |units| tens * 10 + units);
            tens.into_iter().flat_map(with_units).collect()
        };
        let faces = if self.tokens.take(&["%", "00"]) {
            (1..=100).collect()
        } else if self.tokens.take(&["66"]) {
            digits((1..=6).collect())
        } else if self.tokens.take(&["666"]) {
            digits(digits((1..=6).collect()))
        } else if self.tokens.take(&["{"]) {
            self.listed_faces()?
        } else {
            let sides = self.tokens.number().unwrap_or(0);
            (1..=i64::from(sides).min(MAX_SIDES + 1)).collect()
        };
        if !(2..=MAX_SIDES).contains(&(faces.len() as i64)) {
            refuse!("A die has from 2 to {MAX_SIDES} sides.");
        }
        Ok(faces)
    }

    /// The rest of "{0,0,1,2}" or "{0..9}".
    fn listed_faces(&mut self) -> Result<Vec<i64>, Refusal> {
        let mut faces = Vec::new();
        while faces.is_empty() || self.tokens.take(&[","]) {
            let first = self.score()?;
            let last = match self.tokens.take(&[".."]) {
                true => self.score()?,
                false => first,
            };
            faces.extend((first.min(last)..=first.max(last)).take(MAX_SIDES as usize + 1));
        }
        faces.sort_unstable();
        match self.tokens.take(&["}"]) {
            true => Ok(faces),
            false => Err(self.tokens.unreadable()),
        }
    }

    /// A whole number, which must come next.
    pub(super) fn score(&mut self) -> Result<i64, Refusal> {
        match self.tokens.signed_number() {
            None => Err(self.tokens.unreadable()),
            Some(score) if score.abs() > MAX_NUMBER.into() => {
                refuse!("A number in a roll is at most {MAX_NUMBER}.")
            }
            Some(score) => Ok(score),
        }
    }

    /// Reads one thing that changes a handful, and says whether there was one. `target` is what its
    /// dice need, if that has been given.
    pub(super) fn modifier(
        &mut self,
        pool: &mut Pool,
        target: Option<Target>,
    ) -> Result<bool, Refusal> {
        if !self.is_modifier_next(pool)? {
            return Ok(false);
        }
        if let Some(end) = self.tokens.take_from(&SORTS) {
            pool.sort = Some(end);
        } else if self.tokens.is_number(1) && self.tokens.take(&["mi", "min"]) {
            pool.at_least = Some(self.score()?);
        } else if self.tokens.is_number(1) && self.tokens.take(&["ma", "max"]) {
            pool.at_most = Some(self.score()?);
        } else {
            return Ok(self.keeping(pool)?
                || self.explosion(pool)?
                || self.reroll(pool, target)?);
        }
        Ok(true)
    }

    /// After a space, a single letter may start a comment ("2d6 B company"), or be a place on a
    /// board ("2d6 K3"), or more dice ("2d6 d4").
    fn is_modifier_next(&self, pool: &Pool) -> Result<bool, Refusal> {
        let (tokens, letter) = (&self.tokens, self.tokens.peek(0));
        if tokens.is_joined(0) || !["k", "b", "w", "d", "e", "r", "s", "!"].contains(&letter) {
            return Ok(true);
        }
        let (end, start) = (tokens.behind(), tokens.here());
        let spelled = |gap| tokens.respelled(end..start, gap);
        if !tokens.is_number(1) {
            let is_word = tokens.peek(1).starts_with(char::is_alphabetic);
            return Ok((letter == "!" || tokens.is_joined(1)) && !is_word);
        }
        if letter == "d" {
            // There is no d1, and a handful cannot lose all its dice.
            let dropped = tokens.peek(1).parse().unwrap_or(u32::MAX);
            if (2..pool.count).contains(&dropped) {
                return Err(ambiguous([
                    (spelled(""), "drop the lowest"),
                    (spelled("+"), "add a die"),
                ]));
            }
            return Ok(dropped == 1);
        }
        if letter == "s" {
            return Ok(false);
        }
        self.refuse_place().map(|()| true)
    }

    /// Refuses a spaced capital and a number, which may be a place or a rating: "K3", "T4".
    pub(super) fn refuse_place(&self) -> Result<(), Refusal> {
        let (tokens, start) = (&self.tokens, self.tokens.here());
        let is_capital = tokens.typed[start..].starts_with(char::is_uppercase);
        if is_capital && !tokens.is_joined(0) && tokens.is_number(1) {
            let spelled = |gap| tokens.respelled(tokens.behind()..start, gap);
            return Err(ambiguous([
                (spelled(""), "make it part of the roll"),
                (spelled(" # "), "make it a comment"),
            ]));
        }
        Ok(())
    }

    /// "kh3", "dl", "-L" or "drop the lowest 2".
    fn keeping(&mut self, pool: &mut Pool) -> Result<bool, Refusal> {
        let (start, tokens) = (self.tokens.at, &mut self.tokens);
        let is_letter = ["l", "h"].contains(&tokens.peek(1)) && tokens.is_joined(1);
        let (keeps, end, count) = if let Some((keeps, end)) = tokens.take_from(&KEEPS) {
            (keeps, end, tokens.number())
        } else if is_letter && tokens.take(&["-"]) {
            let end = tokens.take_from(&[("l", End::Low), ("h", End::High)]);
            (false, end.unwrap_or(End::Low), None)
        } else {
            let verb = tokens.take_from(&[("keep", true), ("take", true), ("drop", false)]);
            tokens.take(&["the"]);
            let before = verb.and_then(|_| tokens.number());
            let end = tokens.take_from(&ENDS);
            let count = before.or_else(|| end.and_then(|_| tokens.number()));
            match (verb, end, count) {
                (Some(keeps), Some(end), _) => (keeps, end, count),
                (Some(true), None, Some(_)) => (true, End::High, count),
                (Some(false), None, Some(_)) => (false, End::Low, count),
                (None, Some(end), Some(_)) => (true, end, count),
                _ => {
                    tokens.at = start;
                    return Ok(false);
                }
            }
        };

        let count = count.unwrap_or(1);
        let keep = if keeps { Keep::Only } else { Keep::AllBut };
        if pool.keep.replace(keep(end, count)).is_some() {
            refuse!("A handful keeps or drops dice once, as in 4d6kh3.");
        }
        if !(1..=pool.count).contains(&pool.kept()) {
            refuse!("Keep at least one die, and no more than are rolled.");
        }
        Ok(true)
    }
}
