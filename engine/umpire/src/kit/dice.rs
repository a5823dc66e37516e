//! Dice notation, such as 3d6+2, 4d6kh3, 2d6! and 10d6>=4.

use std::{cmp::Reverse, str::FromStr};

use sandtable_core::{Chance, Refusal, prose};

use crate::{
    Person, Text,
    fault::refuse,
    screen::{bold, code, text},
};

const NOTATION_LIMIT: usize = 100;
const MAX_DICE: u32 = 200;
const MAX_SIDES: u32 = 1000;
const MAX_NUMBER: u32 = 1_000_000;
/// The most dice that explosions add to one roll.
const MAX_EXPLOSIONS: u32 = 100;

/// A sum of handfuls of dice and of numbers.
#[derive(Debug)]
pub struct Dice {
    notation: String,
    /// Each with its sign.
    terms: Vec<(i64, Term)>,
}

#[derive(Debug)]
enum Term {
    Number(u32),
    Handful(Handful),
}

#[derive(Debug)]
struct Handful {
    count: u32,
    sides: u32,
    /// A die that shows its highest face adds another.
    explodes: bool,
    keep: Option<(End, u32)>,
    /// It is worth the number of dice at this score or beyond it, and not their sum.
    target: Option<(End, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    High,
    Low,
}

/// The dice as they fell.
pub struct Rolled<'a> {
    notation: &'a str,
    /// "[4, 2, 6] + 2".
    working: String,
    total: i64,
}

/// What is left to read of one term.
struct Rest<'a>(&'a str);

impl Rest<'_> {
    fn take(&mut self, start: &str) -> bool {
        let rest = self.0.strip_prefix(start);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    /// One too large to hold is read as the largest, which every limit refuses.
    fn number(&mut self) -> Option<u32> {
        let end = self.0.find(|c: char| !c.is_ascii_digit());
        let digits;
        (digits, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn term(mut self) -> Option<Term> {
        let count = self.number();
        if self.0.is_empty() {
            return count.map(Term::Number);
        }
        self.take("d").then_some(())?;
        let sides = if self.take("%") { 100 } else { self.number()? };
        let explodes = self.take("!");

        let keeps = [("kl", End::Low), ("kh", End::High), ("k", End::High)];
        let keep = keeps.into_iter().find(|(sign, _)| self.take(sign));
        let keep = keep.map(|(_, end)| (end, self.number().unwrap_or(1)));
        let targets = [(">=", End::High), ("<=", End::Low)];
        let target = match targets.into_iter().find(|(sign, _)| self.take(sign)) {
            Some((_, end)) => Some((end, self.number()?)),
            None => None,
        };
        self.0.is_empty().then_some(Term::Handful(Handful {
            count: count.unwrap_or(1),
            sides,
            explodes,
            keep,
            target,
        }))
    }
}

impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Dice, Refusal> {
        if prose::width(typed) > NOTATION_LIMIT {
            refuse!("A roll has at most {NOTATION_LIMIT} characters. Write one like 3d6+2.");
        }
        let unreadable = || {
            Refusal::new(format!(
                "\"{}\" is not a roll. Write one like 3d6+2, d20, 4d6kh3, 2d6! or 10d6>=4.",
                typed.trim()
            ))
        };
        // Closing the gap in "2d6 1" would roll something that was not meant.
        let words: Vec<&str> = typed.split_whitespace().collect();
        let is_digit = |c: char| c.is_ascii_digit();
        if words
            .windows(2)
            .any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
        {
            return Err(unreadable());
        }
        let notation = words.concat().to_ascii_lowercase().replace(['−', '–'], "-");

        let signed = notation.replace('-', "+-");
        let mut terms = Vec::new();
        for part in signed.strip_prefix('+').unwrap_or(&signed).split('+') {
            let mut rest = Rest(part);
            let sign = if rest.take("-") { -1 } else { 1 };
            terms.push((sign, rest.term().ok_or_else(unreadable)?));
        }

        let mut dice: u32 = 0;
        for (_, term) in &terms {
            dice = dice.saturating_add(term.checked()?);
        }
        match dice {
            0 => Err(unreadable()),
            1..=MAX_DICE => Ok(Dice { notation, terms }),
            _ => refuse!("The most that I roll at once is {MAX_DICE} dice. Roll them in parts."),
        }
    }
}

impl Term {
    /// How many dice it rolls, if its numbers make sense.
    fn checked(&self) -> Result<u32, Refusal> {
        match *self {
            Term::Number(..=MAX_NUMBER) => Ok(0),
            Term::Number(_) => refuse!("A number in a roll is at most {MAX_NUMBER}."),
            Term::Handful(Handful { sides, .. }) if !(2..=MAX_SIDES).contains(&sides) => {
                refuse!("A die has from 2 to {MAX_SIDES} sides.")
            }
            Term::Handful(Handful { count: 0, .. }) => refuse!("Roll at least one die."),
            Term::Handful(Handful {
                count,
                keep: Some((_, kept)),
                ..
            }) if !(1..=count).contains(&kept) => {
                refuse!("Keep at least one die, and no more than are rolled.")
            }
            Term::Handful(Handful { count, .. }) => Ok(count),
        }
    }
}

impl Handful {
    /// Its worth, and its dice with those that do not count in brackets.
    fn roll(&self, explosions: &mut u32, chance: &mut dyn Chance) -> (u32, String) {
        let (mut faces, mut left) = (Vec::new(), self.count);
        while left > 0 {
            let face = chance.below(self.sides) + 1;
            faces.push(face);
            if self.explodes && face == self.sides && *explosions > 0 {
                *explosions -= 1;
            } else {
                left -= 1;
            }
        }

        let mut counted: Vec<usize> = (0..faces.len()).collect();
        if let Some((end, kept)) = self.keep {
            match end {
                End::High => counted.sort_by_key(|&die| Reverse(faces[die])),
                End::Low => counted.sort_by_key(|&die| faces[die]),
            }
            counted.truncate(kept as usize);
        }
        let worth = match self.target {
            Some((end, score)) => {
                counted.retain(|&die| match end {
                    End::High => faces[die] >= score,
                    End::Low => faces[die] <= score,
                });
                counted.len() as u32
            }
            None => counted.iter().map(|&die| faces[die]).sum(),
        };

        let show = |(die, face): (usize, &u32)| match counted.contains(&die) {
            true => face.to_string(),
            false => format!("({face})"),
        };
        (
            worth,
            format!(
                "[{}]",
                prose::join(faces.iter().enumerate().map(show), ", ")
            ),
        )
    }
}

impl Dice {
    pub fn roll(&self, chance: &mut dyn Chance) -> Rolled<'_> {
        let (mut working, mut total, mut explosions) = (String::new(), 0, MAX_EXPLOSIONS);
        for (sign, term) in &self.terms {
            let (worth, shown) = match term {
                Term::Number(number) => (*number, number.to_string()),
                Term::Handful(handful) => handful.roll(&mut explosions, chance),
            };
            total += sign * i64::from(worth);
            working.extend([if *sign < 0 { " − " } else { " + " }, &shown]);
        }
        Rolled {
            notation: &self.notation,
            working: working.trim_start_matches([' ', '+']).to_owned(),
            total,
        }
    }
}

impl Rolled<'_> {
    pub fn told(&self, roller: &Person, reason: &str) -> Text {
        let mut words = text![roller, " rolls ", code(self.notation)];
        if !reason.is_empty() {
            words.push(format!(" for “{reason}”"));
        }
        words.push(text![": ", bold(self.total.to_string())]);
        words.line(code(&self.working));
        words
    }
}

#[cfg(test)]
mod tests {
    use sandtable_core::{Rng, chance::Script};

    use super::*;

    #[test]
    fn each_form_is_summed() {
        for (typed, faces, working, total) in [
            ("3d6+2", &[4, 2, 6][..], "[4, 2, 6] + 2", 14),
            (" D20 − 1d4 - 3", &[1, 4], "[1] − [4] − 3", -6),
            ("-d%", &[100], "− [100]", -100),
            ("4d6kh3", &[3, 1, 6, 3], "[3, (1), 6, 3]", 12),
            ("2d20kl", &[17, 5], "[(17), 5]", 5),
            ("2d6!", &[6, 6, 1, 2], "[6, 6, 1, 2]", 15),
            ("4d6>=4+1", &[4, 3, 6, 1], "[4, (3), 6, (1)] + 1", 3),
            ("2d10<=3", &[3, 4], "[3, (4)]", 1),
        ] {
            let picks = faces.iter().map(|face: &u32| format!("#{}", face - 1));
            let mut luck: Script = prose::join(picks, " ").parse().unwrap();
            let dice: Dice = typed.parse().unwrap();
            let rolled = dice.roll(&mut luck);
            assert_eq!(
                (&*rolled.working, rolled.total, luck.remaining()),
                (working, total, 0)
            );
        }
    }

    #[test]
    fn explosions_end() {
        let mut luck: Script = "#1 ".repeat(500).parse().unwrap();
        assert_eq!("d2!".parse::<Dice>().unwrap().roll(&mut luck).total, 202);
    }

    #[test]
    fn any_text_is_rolled_or_refused_and_fits_a_screen() {
        let parts = [
            "d",
            "6",
            "200",
            "1000",
            "0",
            "99999999999",
            "+",
            "-",
            "!",
            "kh",
            "kl",
            ">=",
            "%",
            " ",
            "é",
        ];
        let (mut rng, mut rolled) = (Rng::new(1), 0);
        for length in (1..8).cycle().take(20_000) {
            let typed: String = (0..length).map(|_| *rng.pick(&parts).unwrap()).collect();
            if let Ok(dice) = typed.parse::<Dice>() {
                assert!(dice.roll(&mut rng).working.len() < 2600, "{typed}");
                rolled += 1;
            }
        }
        assert!(rolled > 50, "only {rolled} were rolls");
    }
}
