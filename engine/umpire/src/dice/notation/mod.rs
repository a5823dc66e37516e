//! Reads a typed command as its rolls, each with its repeats and its comment.
//!
//! ```text
//! rolls   = roll (";" roll)*              roll    = [times "x"] sum [target | "vs" sum] [comment]
//! sum     = product (("+" | "-") product)*, where a target after dice makes them a count of hits
//! product = atom (("*" | "/") atom)*      atom    = number | handful | "(" sum ")" | call
//! ```

mod handful;
mod plain;
mod rerolls;
mod sum;
mod target;
mod tokens;

use self::tokens::{Tokens, ambiguous};
use sandtable_core::{Refusal, prose};

use super::expression::{Expression, Target};
use crate::model::fault::refuse;

const MAX_LENGTH: usize = 200;
const MAX_ROLLS: u32 = 20;
const MAX_DICE: u64 = 500;

/// Words that would change a roll, and so must not pass for a comment. The first list are also
/// ordinary words, and are suspect only at its start.
const SUSPECT_FIRST: [&str; 14] = [
    "keep", "drop", "take", "highest", "lowest", "best", "worst", "plus", "minus", "times",
    "twice", "doubled", "halved", "divided",
];
const SUSPECT: [&str; 6] = [
    "reroll",
    "re-roll",
    "explod",
    "advantage",
    "disadvantage",
    "dropping",
];

/// One roll, which may be made several times.
#[derive(Debug)]
pub struct Throw {
    /// As it was typed.
    pub notation: String,
    pub comment: String,
    pub times: u32,
    pub sum: Expression,
    pub test: Option<Test>,
}

/// What a roll's whole result is compared with.
#[derive(Debug)]
pub enum Test {
    Target(Target),
    Against(Expression),
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    /// How many brackets are open.
    depth: usize,
}

pub fn read(typed: &str) -> Result<Vec<Throw>, Refusal> {
    if prose::width(typed) > MAX_LENGTH {
        refuse!("A roll has at most {MAX_LENGTH} characters. Write one like 3d6+2.");
    }
    let typed = crate::model::screen::one_line(typed);
    let mut reader = Reader {
        tokens: Tokens::new(&typed),
        depth: 0,
    };
    reader.skip_command();
    let mut throws = vec![reader.throw()?];
    while reader.tokens.take(&[";", ","]) && !reader.tokens.peek(0).is_empty() {
        throws.push(reader.throw()?);
    }

    let (mut rolls, mut dice) = (0, 0);
    for throw in &throws {
        let opposing = match &throw.test {
            Some(Test::Against(other)) => other.dice(),
            _ => 0,
        };
        rolls += throw.times;
        dice += u64::from(throw.times) * (throw.sum.dice() + opposing);
    }
    if rolls > MAX_ROLLS {
        refuse!("The most that I make at once is {MAX_ROLLS} rolls. Make them in parts.");
    }
    if dice > MAX_DICE {
        refuse!("The most that I roll at once is {MAX_DICE} dice. Roll them in parts.");
    }
    Ok(throws)
}

impl Reader<'_> {
    /// Another bot's command, typed from habit: "/r" or "!roll".
    fn skip_command(&mut self) {
        self.tokens.take(&["/", "!"]);
        if !self.tokens.take(&["roll", "r"]) {
            self.tokens.at = 0;
        }
    }

    fn throw(&mut self) -> Result<Throw, Refusal> {
        let label = self.label();
        let start = self.tokens.here();
        let times = self.times()?;
        let (sum, mut test) = self.sum()?;
        if test.is_none() && self.starts_sum(1) && self.tokens.take(&target::AGAINST) {
            test = Some(Test::Against(self.untested_sum()?));
        }
        let notation = self.tokens.typed[start..self.tokens.behind()].to_owned();
        if sum.dice() == 0 {
            self.tokens.at = 0;
            return Err(self.tokens.unreadable());
        }

        let opposing = test.iter().filter_map(|test| match test {
            Test::Against(other) => Some(other),
            Test::Target(_) => None,
        });
        let sums: Vec<&Expression> = opposing.chain([&sum]).collect();
        if sums.iter().any(|sum| sum.counts_hits()) && sums.iter().any(|sum| sum.adds_pips()) {
            refuse!(
                "That mixes hits with pips. Give every handful a target, as in 5d6>=4 + 3d8>=5, or roll them apart, as in 5d6>=4; 3d8."
            );
        }
        Ok(Throw {
            notation,
            comment: [label, self.comment()?].join(" ").trim().to_owned(),
            times,
            sum,
            test,
        })
    }

    /// A comment that comes first: "morale: 2d6".
    fn label(&mut self) -> String {
        let (start, is_roll) = (self.tokens.at, self.starts_sum(0));
        let label = self.tokens.text_before(":");
        if is_roll || !self.tokens.take(&[":"]) {
            self.tokens.at = start;
            return String::new();
        }
        label.to_owned()
    }

    /// The repeats of "6x4d6", "6#4d6" or "6 4d6".
    fn times(&mut self) -> Result<u32, Refusal> {
        let tokens = &self.tokens;
        let sign = tokens.peek(1).to_owned();
        let is_spaced = tokens.is_number(1) && tokens.peek(2) == "d";
        let is_signed = ["x", "#", "×"].contains(&&*sign) && self.starts_sum(2);
        if !tokens.is_number(0) || !(is_spaced || is_signed || sign == "(") {
            return Ok(1);
        }

        let times = self.tokens.number().unwrap_or(1);
        let start = self.tokens.behind();
        self.tokens.at += usize::from(is_signed);
        let spelled = |sign| self.tokens.respelled(start..self.tokens.here(), sign);
        match times {
            0 => refuse!("Roll at least once."),
            _ if times > MAX_ROLLS && sign == "×" => {
                self.tokens.at -= 2;
                Ok(1)
            }
            _ if times > MAX_ROLLS => refuse!(
                "The most that I make at once is {MAX_ROLLS} rolls. To multiply, write \"{}\".",
                spelled("*")
            ),
            _ if sign == "×" || sign == "(" => Err(ambiguous([
                (spelled("#"), "repeat the roll"),
                (spelled("*"), "multiply it"),
            ])),
            _ => Ok(times),
        }
    }

    /// What follows a roll: anything after "#", or else words that cannot be part of the roll.
    fn comment(&mut self) -> Result<String, Refusal> {
        let (next, end) = (self.tokens.peek(0), self.tokens.behind());
        if ["", ";"].contains(&next) || next == "," && self.starts_sum(1) {
            return Ok(String::new());
        }
        let is_spaced = !self.tokens.is_joined(0);
        if self.tokens.take(&["#"]) || is_spaced && self.tokens.take(&["!", "//"]) {
            return Ok(self.tokens.text_before("").to_owned());
        }
        let is_dash = self.tokens.peek(0) == "-" && !self.tokens.is_joined(1);
        let is_marked = self.tokens.take(&[",", ":"]) || is_dash && self.tokens.take(&["-"]);
        if !is_spaced && !is_marked {
            return Err(self.tokens.unreadable());
        }
        self.tokens.take(&["for"]);

        let (first, start) = (self.tokens.at, self.tokens.here());
        let is_bare_number = self.tokens.is_number(0) && !self.tokens.is_joined(1);
        let opening = self.tokens.peek(0).to_owned();
        let comment = self.tokens.text_before(";");
        let words: Vec<String> = comment.split(' ').map(str::to_lowercase).collect();
        if is_dice(&words[0]) {
            let spelled = |sign| self.tokens.respelled(end..start, sign);
            return Err(ambiguous([
                (spelled("+"), "add them"),
                (spelled("; "), "roll them apart"),
            ]));
        }
        if is_bare_number || !opening.starts_with(is_wordy) {
            self.tokens.at = first;
            return Err(self.tokens.unreadable());
        }
        if SUSPECT_FIRST.contains(&&*opening) || words.iter().any(|word| is_suspect(word)) {
            refuse!(
                "\"{comment}\" could be a comment or part of the roll. Write \"{}\" for a comment. Otherwise put it in the roll, as in 2d6+1, 4d6kh3, 10d6r1 4+ or 2d6; 1d4.",
                self.tokens.respelled(end..start, " # ")
            );
        }
        Ok(comment.trim_matches(['"', '“', '”']).to_owned())
    }
}

/// Whether a comment may start with this, as it may not with a sign of arithmetic.
fn is_wordy(c: char) -> bool {
    !"+-*/×^%<>=!).{}".contains(c)
}

/// "2d6" or "d%".
fn is_dice(word: &str) -> bool {
    let sides = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let sides = sides.strip_prefix('d').unwrap_or_default();
    sides.starts_with(|c: char| c.is_ascii_digit() || c == '%')
}

/// Dice, a modifier such as "+1", a target such as "4+", or a word such as "reroll".
fn is_suspect(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', ',', '.']);
    let has_sign = word.starts_with(['+', '-', '−', '*']) || word.contains(['<', '>', '≥', '≤']);
    let is_sum = word
        .trim_matches(|c: char| !c.is_alphanumeric())
        .parse::<u32>()
        .is_ok()
        && (has_sign || word.ends_with('+'));
    is_sum
        || is_dice(word)
        || ["+", "adv", "dis"].contains(&word)
        || SUSPECT.iter().any(|stem| word.starts_with(stem))
}
