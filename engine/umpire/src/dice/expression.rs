//! What a roll adds up, and the working of its sum.

use std::{collections::BTreeMap, fmt};

use num_rational::Ratio;
use sandtable_core::{Refusal, prose};

use super::pool::{Cup, Die, Pool};
use crate::model::fault::refuse;

/// The most that any step of a sum may come to. Two such numbers cannot overflow a [`Value`].
const MAX_VALUE: i128 = 1_000_000_000_000;

/// Exact, since games differ on how to round.
pub type Value = Ratio<i128>;

#[derive(Clone, Debug)]
pub enum Expression {
    Number(Value),
    Dice(Pool),
    Hits(Hits),
    /// Each term, and whether it is subtracted.
    Sum(Vec<(bool, Expression)>),
    Brackets(Box<Expression>),
    Product(Box<Expression>, Operator, Box<Expression>),
    Call(Function, Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Times,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
    Min,
    Max,
}

/// A count of the dice that meet a target.
#[derive(Clone, Debug)]
pub struct Hits {
    pub pools: Vec<Pool>,
    pub target: Target,
    /// Each die that meets this takes a hit away.
    pub botch: Option<Target>,
    /// For each, the hits so far are rolled again.
    pub then: Vec<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target(pub Comparison, pub i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Over,
    Under,
    Exactly,
}

impl Target {
    pub fn is_met_by(self, value: Value) -> bool {
        let score = whole(self.1);
        match self.0 {
            Comparison::AtLeast => value >= score,
            Comparison::AtMost => value <= score,
            Comparison::Over => value > score,
            Comparison::Under => value < score,
            Comparison::Exactly => value == score,
        }
    }

    pub fn is_hit_by(self, face: i64) -> bool {
        self.is_met_by(whole(face))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.1;
        match self.0 {
            Comparison::AtLeast => write!(f, "{score} or more"),
            Comparison::AtMost => write!(f, "{score} or less"),
            Comparison::Over => write!(f, "more than {score}"),
            Comparison::Under => write!(f, "less than {score}"),
            Comparison::Exactly => write!(f, "exactly {score}"),
        }
    }
}

pub fn whole(number: i64) -> Value {
    Value::from_integer(number.into())
}

/// "7", "3.5" or, where three places do not hold it, "10/3".
pub fn numeral(value: Value) -> String {
    match 1000 % value.denom() {
        0 => (*value.numer() as f64 / *value.denom() as f64).to_string(),
        _ => value.to_string(),
    }
}

/// How a sum came about.
#[derive(Default)]
pub struct Working {
    /// "[4, 2, 6] + 2".
    pub full: String,
    /// The same with each handful as a tally, for when that is too long: "[83 of 1, 91 of 2]".
    pub brief: String,
    /// The total of the dice that were counted for hits.
    pub pips: i64,
}

impl Working {
    pub fn write(&mut self, text: &str) {
        self.full.push_str(text);
        self.brief.push_str(text);
    }

    /// Dice that do not count are in brackets.
    fn write_dice(&mut self, dice: &[Die], counts: impl Fn(&Die) -> bool) {
        let dress = |text: String, counts: bool| if counts { text } else { format!("({text})") };
        let mut tally = BTreeMap::<(i64, bool), u32>::new();
        for die in dice {
            *tally.entry((die.value, counts(die))).or_default() += 1;
        }
        let each = dice.iter().map(|die| dress(die.shown.clone(), counts(die)));
        let tallied = (tally.into_iter())
            .map(|((face, counts), dice)| dress(format!("{dice} of {face}"), counts));
        self.full += &format!("[{}]", prose::join(each, ", "));
        self.brief += &format!("[{}]", prose::join(tallied, ", "));
    }
}

impl Expression {
    /// The numbers, handfuls and counts of hits that it is made of.
    pub fn leaves(&self) -> Vec<&Expression> {
        let parts: Vec<&Expression> = match self {
            Expression::Number(_) | Expression::Dice(_) | Expression::Hits(_) => return vec![self],
            Expression::Sum(terms) => terms.iter().map(|(_, term)| term).collect(),
            Expression::Brackets(inner) => vec![inner],
            Expression::Product(left, _, right) => vec![left, right],
            Expression::Call(_, arguments) => arguments.iter().collect(),
        };
        parts.into_iter().flat_map(Expression::leaves).collect()
    }

    pub fn counts_hits(&self) -> bool {
        (self.leaves().iter()).any(|leaf| matches!(leaf, Expression::Hits(_)))
    }

    pub fn adds_pips(&self) -> bool {
        (self.leaves().iter()).any(|leaf| matches!(leaf, Expression::Dice(_)))
    }

    /// The most dice that it rolls, apart from rerolls and explosions.
    pub fn dice(&self) -> u64 {
        let dice = |leaf: &&Expression| match leaf {
            Expression::Dice(pool) => pool.count.into(),
            Expression::Hits(Hits { pools, then, .. }) => {
                let first: u64 = pools.iter().map(|pool| u64::from(pool.count)).sum();
                first * (then.len() as u64 + 1)
            }
            _ => 0,
        };
        self.leaves().iter().map(dice).sum()
    }

    pub fn roll(&self, cup: &mut Cup, working: &mut Working) -> Result<Value, Refusal> {
        within_limit(match self {
            Expression::Number(number) => {
                working.write(&numeral(*number));
                *number
            }
            Expression::Dice(pool) => {
                let dice = pool.roll(cup);
                working.write_dice(&dice, |die| die.kept);
                whole(pips(&dice))
            }
            Expression::Hits(hits) => whole(hits.roll(cup, working)),
            Expression::Sum(terms) => {
                let mut sum = whole(0);
                for (place, (is_minus, term)) in terms.iter().enumerate() {
                    working.write(match (place, is_minus) {
                        (0, false) => "",
                        (0, true) => "−",
                        (_, false) => " + ",
                        (_, true) => " − ",
                    });
                    let value = term.roll(cup, working)?;
                    sum = within_limit(if *is_minus { sum - value } else { sum + value })?;
                }
                sum
            }
            Expression::Brackets(inner) => {
                working.write("(");
                let value = inner.roll(cup, working)?;
                working.write(")");
                value
            }
            Expression::Product(left, operator, right) => {
                let (left, is_times) = (left.roll(cup, working)?, *operator == Operator::Times);
                working.write(if is_times { " × " } else { " ÷ " });
                match right.roll(cup, working)? {
                    right if is_times => left * right,
                    right if right == whole(0) => refuse!("That roll divides by 0."),
                    right => left / right,
                }
            }
            Expression::Call(function, arguments) => {
                working.write(&format!("{function:?}(").to_lowercase());
                let mut values = Vec::new();
                for argument in arguments {
                    working.write(if values.is_empty() { "" } else { ", " });
                    values.push(argument.roll(cup, working)?);
                }
                working.write(")");
                function.of(&values)
            }
        })
    }
}

fn within_limit(value: Value) -> Result<Value, Refusal> {
    if value.numer().abs().max(*value.denom()) > MAX_VALUE {
        refuse!("That sum needs more than 12 digits. Use smaller numbers.");
    }
    Ok(value)
}

fn pips(dice: &[Die]) -> i64 {
    let kept = dice.iter().filter(|die| die.kept);
    kept.map(|die| die.value).sum()
}

impl Function {
    fn of(self, values: &[Value]) -> Value {
        let first = values[0];
        match self {
            Function::Floor => first.floor(),
            Function::Ceil => first.ceil(),
            Function::Round => first.round(),
            Function::Abs => first.max(-first),
            Function::Min => values.iter().copied().fold(first, Value::min),
            Function::Max => values.iter().copied().fold(first, Value::max),
        }
    }
}

impl Hits {
    fn roll(&self, cup: &mut Cup, working: &mut Working) -> i64 {
        let dice: Vec<Die> = self.pools.iter().flat_map(|pool| pool.roll(cup)).collect();
        working.pips += pips(&dice);
        let mut hits = count(&dice, self.target, working);
        if let Some(botch) = self.botch {
            let is_botch = |die: &&Die| die.kept && botch.is_hit_by(die.value);
            let botches = dice.iter().filter(is_botch).count() as i64;
            working.write(&format!(" less {botches} botched"));
            hits -= botches;
        }
        for &target in &self.then {
            working.write(", then ");
            let again = Pool::of(hits.max(0) as u32, self.pools[0].faces.clone());
            hits = count(&again.roll(cup), target, working);
        }
        hits
    }
}

fn count(dice: &[Die], target: Target, working: &mut Working) -> i64 {
    let is_hit = |die: &Die| die.kept && target.is_hit_by(die.value);
    working.write_dice(dice, is_hit);
    working.write(&format!(" needing {target}"));
    dice.iter().filter(|die| is_hit(die)).count() as i64
}
