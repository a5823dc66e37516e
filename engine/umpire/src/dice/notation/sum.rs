//! Reads arithmetic: sums, products, brackets and functions.

use sandtable_core::Refusal;

use super::{Reader, Test, handful::DIE_WORDS, tokens::ambiguous};
use crate::{
    dice::{
        expression::{Expression, Function, Operator, Value},
        pool::{End, Keep},
    },
    model::fault::refuse,
};

const MAX_NESTING: usize = 10;
pub(super) const MAX_NUMBER: u32 = 1_000_000;

const SIGNS: [(&str, bool); 4] = [("+", false), ("plus", false), ("-", true), ("minus", true)];
const FUNCTIONS: [(&str, Function); 6] = [
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("round", Function::Round),
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
];
const EDGES: [(&str, End); 5] = [
    ("adv", End::High),
    ("advantage", End::High),
    ("dis", End::Low),
    ("disadv", End::Low),
    ("disadvantage", End::Low),
];

/// The terms of a sum, each with whether it is subtracted.
pub(super) type Terms = Vec<(bool, Expression)>;

impl Reader<'_> {
    /// Whether a sum could start so many tokens ahead.
    pub(super) fn starts_sum(&self, ahead: usize) -> bool {
        let tokens = &self.tokens;
        let signs = (ahead..).take_while(|&at| ["+", "-", "("].contains(&tokens.peek(at)));
        let at = ahead + signs.count();
        match (tokens.peek(at), tokens.peek(at + 1)) {
            ("d", "%" | "{") => true,
            ("d", _) => tokens.is_number(at + 1),
            (word, "(") if FUNCTIONS.iter().any(|&(name, _)| name == word) => true,
            (word, _) => tokens.is_number(at) || DIE_WORDS.contains(&word),
        }
    }

    /// A sum, and the target of its total if it ends in one.
    pub(super) fn sum(&mut self) -> Result<(Expression, Option<Test>), Refusal> {
        let is_minus = self.signs();
        let mut terms = vec![(is_minus, self.product()?)];
        loop {
            self.edge(&mut terms)?;
            if let Some(target) = self.target(&mut terms)? {
                return Ok((Expression::Sum(terms), Some(Test::Target(target))));
            }
            // A dash before words starts a comment.
            let is_sign = SIGNS.iter().any(|&(sign, _)| sign == self.tokens.peek(0));
            if !is_sign || !self.starts_sum(1) {
                return Ok((Expression::Sum(terms), None));
            }
            let is_minus = self.signs();
            terms.push((is_minus, self.product()?));
        }
    }

    pub(super) fn untested_sum(&mut self) -> Result<Expression, Refusal> {
        match self.sum()? {
            (sum, None) => Ok(sum),
            _ => refuse!("A target for a total goes once, at the end, as in (2d6+1)*2>=15."),
        }
    }

    /// Reads a run of signs, as in "+-2", and says whether it comes to a minus.
    fn signs(&mut self) -> bool {
        std::iter::from_fn(|| self.tokens.take_from(&SIGNS)).fold(false, |all, one| all ^ one)
    }

    /// Advantage or disadvantage, which is for the first die wherever it is written.
    fn edge(&mut self, terms: &mut Terms) -> Result<(), Refusal> {
        let start = self.tokens.at;
        self.tokens.take(&["with"]);
        let Some(end) = self.tokens.take_from(&EDGES) else {
            self.tokens.at = start;
            return Ok(());
        };
        match &mut terms[0].1 {
            Expression::Dice(pool) if pool.count == 1 && pool.keep.is_none() => {
                (pool.count, pool.keep) = (2, Some(Keep::Only(end, 1)));
                Ok(())
            }
            _ => refuse!(
                "Advantage is for one die, as in d20+5 adv. For more, write 3d6kh2 to keep the best two dice, or max(2d6, 2d6) for the better of two rolls."
            ),
        }
    }

    fn product(&mut self) -> Result<Expression, Refusal> {
        let first = self.atom()?;
        self.factors(first)
    }

    /// Reads whatever multiplies or divides what has been read.
    pub(super) fn factors(&mut self, mut product: Expression) -> Result<Expression, Refusal> {
        while self.starts_sum(1) {
            let (sign, end) = (self.tokens.peek(0).to_owned(), self.tokens.behind());
            let operator = match &*sign {
                "*" | "x" | "×" => Operator::Times,
                "/" | "//" => Operator::Over,
                _ => break,
            };
            let is_suffix = !self.tokens.is_joined(0) && self.tokens.is_joined(1);
            self.tokens.at += 1;
            let (start, is_minus) = (self.tokens.here(), self.signs());
            let mut factor = self.atom()?;

            if let ("x" | "×", true, Expression::Number(times)) = (&*sign, is_suffix, &factor) {
                let once = self.tokens.respelled(end..self.tokens.behind(), "");
                return Err(ambiguous([
                    (format!("{times}#{once}"), "repeat the roll"),
                    (self.tokens.respelled(end..start, "*"), "multiply it"),
                ]));
            }
            if is_minus {
                factor = Expression::Sum(vec![(true, factor)]);
            }
            product = Expression::Product(product.into(), operator, factor.into());
            if sign == "//" {
                product = Expression::Call(Function::Floor, vec![product]);
            }
        }
        Ok(product)
    }

    fn atom(&mut self) -> Result<Expression, Refusal> {
        let atom = if self.tokens.peek(0) == "(" {
            Expression::Brackets(self.bracketed(1)?.remove(0).into())
        } else if let Some(function) = self.tokens.take_from(&FUNCTIONS) {
            let takes_many = matches!(function, Function::Min | Function::Max);
            let arguments = self.bracketed(if takes_many { usize::MAX } else { 1 })?;
            if takes_many && arguments.len() == 1 {
                refuse!(
                    "min and max compare sums, as in max(1, d6-2). For the highest die, write 3d6kh1."
                );
            }
            Expression::Call(function, arguments)
        } else if let Some(pool) = self.handful()? {
            Expression::Dice(pool)
        } else {
            Expression::Number(self.decimal()?)
        };

        // A tag, as in 2d6[fire], shows in the notation and changes nothing.
        if self.tokens.peek(0) == "[" && !self.starts_sum(1) {
            self.tokens.text_before("]");
            self.tokens.take(&["]"]);
        }
        Ok(atom)
    }

    /// One or more sums in brackets, with commas between.
    fn bracketed(&mut self, most: usize) -> Result<Vec<Expression>, Refusal> {
        if !self.tokens.take(&["("]) {
            return Err(self.tokens.unreadable());
        }
        self.depth += 1;
        if self.depth > MAX_NESTING {
            refuse!("Brackets go at most {MAX_NESTING} deep. Write the roll with fewer.");
        }
        let mut sums = vec![self.untested_sum()?];
        while sums.len() < most && self.tokens.take(&[","]) {
            sums.push(self.untested_sum()?);
        }
        self.depth -= 1;
        match self.tokens.take(&[")"]) {
            true => Ok(sums),
            false => Err(self.tokens.unreadable()),
        }
    }

    fn decimal(&mut self) -> Result<Value, Refusal> {
        let tokens = &mut self.tokens;
        let units = tokens.number().ok_or_else(|| tokens.unreadable())?;
        let mut value = Value::from_integer(units.into());
        let mut places = 0;
        if tokens.is_joined(1) && tokens.is_number(1) && tokens.take(&["."]) {
            places = tokens.peek(0).len() as u32;
            let digits = tokens.number().unwrap_or(0);
            value += Value::new(digits.into(), 10_i128.pow(places.min(3)));
        }
        if units > MAX_NUMBER || places > 3 {
            refuse!("A number in a roll is at most {MAX_NUMBER}, with at most 3 decimal places.");
        }
        // "1,000" would otherwise be read as a list.
        let is_grouped = tokens.peek(0) == "," && tokens.is_joined(1) && tokens.is_number(1);
        if is_grouped && self.depth == 0 && tokens.peek(2) != "d" {
            refuse!("Write numbers without commas, as in 1000 or 1.5.");
        }
        Ok(value)
    }
}
