//! Makes the rolls of a command and words them, saying what kind of number each result is.

use std::cmp::Ordering;

use sandtable_core::{Chance, Refusal, prose};

use super::{
    expression::{Expression, Value, Working, numeral, whole},
    notation::{Test, Throw},
    pool::Cup,
};
use crate::{
    Person, Text,
    model::screen::{bold, code, text},
};

/// The most dice that explosions add to one command.
const MAX_EXPLOSIONS: u32 = 1000;
/// The most characters of an answer, which leaves a screen room for the words around it.
const ROOM: usize = 3000;

/// One making of one roll.
struct Line {
    /// "Total 11, a success".
    result: String,
    /// " (needing 8 or more)".
    detail: String,
    working: Working,
}

pub fn roll(
    throws: &[Throw],
    roller: &Person,
    reason: &str,
    chance: &mut dyn Chance,
) -> Result<Text, Refusal> {
    let mut cup = Cup {
        chance,
        explosions: MAX_EXPLOSIONS,
        ran_out: false,
        kept_rerolling: false,
    };
    let mut rolls = Vec::new();
    for (place, throw) in throws.iter().enumerate() {
        let (mut heading, reason) = match place {
            0 => (text![roller, " rolls "], reason),
            _ => (text!["and "], ""),
        };
        heading.push(code(&throw.notation));
        let reasons = [reason, &throw.comment];
        let reasons = prose::join(reasons.iter().filter(|it| !it.is_empty()), ": ");
        if !reasons.is_empty() {
            heading.push(format!(" for “{reasons}”"));
        }
        let lines = (0..throw.times).map(|_| Line::of(throw, &mut cup));
        rolls.push((heading, lines.collect::<Result<Vec<_>, _>>()?));
    }

    // Results have lines of their own, where no comment can pass for one or turn one around.
    let worded = |working: &dyn Fn(&Working) -> String| {
        let mut words = Text::default();
        for (heading, lines) in &rolls {
            words.line(heading.clone());
            for line in lines {
                let (result, working) = (bold(&line.result), code(working(&line.working)));
                words.line(text![result, format!("{} · ", line.detail), working]);
            }
        }
        if cup.kept_rerolling {
            words.line("Rerolls went on until another face came up. ro rerolls once.");
        }
        if cup.ran_out {
            words.line(format!("Explosions stopped at {MAX_EXPLOSIONS} more dice."));
        }
        words
    };
    let full = worded(&|working| working.full.clone());
    if full.width() <= ROOM {
        return Ok(full);
    }
    let lines: usize = rolls.iter().map(|(_, lines)| lines.len()).sum();
    let share = ROOM.saturating_sub(worded(&|_| String::new()).width()) / lines;
    Ok(worded(&|working| {
        let fits = prose::width(&working.full) <= share;
        prose::clip(if fits { &working.full } else { &working.brief }, share)
    }))
}

impl Line {
    fn of(throw: &Throw, cup: &mut Cup) -> Result<Line, Refusal> {
        let mut working = Working::default();
        let value = throw.sum.roll(cup, &mut working)?;
        let (mut result, mut details) = (labelled(&throw.sum, value), Vec::new());
        if throw.sum.counts_hits() {
            details.push(format!("total {}", working.pips));
        }
        if !value.is_integer() {
            details.push(format!(
                "{} rounded down, {} up",
                value.floor(),
                value.ceil()
            ));
        }

        match &throw.test {
            None => {}
            Some(Test::Target(target)) => {
                result += match target.is_met_by(value) {
                    true => ", a success",
                    false => ", a failure",
                };
                details.push(format!("needing {target}"));
            }
            Some(Test::Against(other)) => {
                working.write(" against ");
                let opposing = other.roll(cup, &mut working)?;
                let verdict = match value.cmp(&opposing) {
                    Ordering::Greater => "higher",
                    Ordering::Less => "lower",
                    Ordering::Equal => "a tie",
                };
                result += &format!(" against {}, {verdict}", numeral(opposing));
                if value != opposing && value.is_integer() && opposing.is_integer() {
                    result += &format!(" by {}", (value - opposing).numer().abs());
                }
            }
        }
        let detail = match details.is_empty() {
            true => String::new(),
            false => format!(" ({})", details.join("; ")),
        };
        Ok(Line {
            result,
            detail,
            working,
        })
    }
}

fn labelled(sum: &Expression, value: Value) -> String {
    match sum.counts_hits() {
        true if value == whole(1) => "1 hit".to_owned(),
        true => format!("{} hits", numeral(value)),
        false => format!("Total {}", numeral(value)),
    }
}
