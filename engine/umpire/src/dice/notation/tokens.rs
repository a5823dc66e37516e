//! Splits a typed roll into numbers, words and signs, and steps through them.

use std::ops::Range;

use sandtable_core::Refusal;

/// Each spelling of a sign with its usual one, the longest first.
const SIGNS: [(&str, &str); 16] = [
    (">=", ">="),
    ("=>", ">="),
    ("<=", "<="),
    ("=<", "<="),
    ("==", "="),
    ("!!", "!!"),
    ("//", "//"),
    ("..", ".."),
    ("≥", ">="),
    ("≤", "<="),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("÷", "/"),
    ("·", "*"),
    ("✕", "×"),
];

pub struct Token {
    /// In lower case, and a sign in its usual spelling.
    pub text: String,
    pub span: Range<usize>,
}

/// A place in a typed roll.
pub struct Tokens<'a> {
    pub typed: &'a str,
    tokens: Vec<Token>,
    /// How many tokens have been read. Setting it goes back.
    pub at: usize,
}

/// The length of the token that a text starts with, and its spelling if that differs.
fn first_token(rest: &str) -> (usize, Option<&'static str>) {
    let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
    let (digits, letters) = (run(|c| c.is_ascii_digit()), run(char::is_alphabetic));
    if let Some(&(typed, usual)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
        (typed.len(), Some(usual))
    } else if rest[..letters].eq_ignore_ascii_case("xd") {
        // As in 6xd6.
        (1, None)
    } else {
        let single = rest.ceil_char_boundary(1);
        (digits.max(letters).max(single), None)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(typed: &'a str) -> Tokens<'a> {
        let (mut tokens, mut rest) = (Vec::new(), typed.trim_start());
        while !rest.is_empty() {
            let (start, (length, usual)) = (typed.len() - rest.len(), first_token(rest));
            tokens.push(Token {
                text: usual.unwrap_or(&rest[..length]).to_lowercase(),
                span: start..start + length,
            });
            rest = rest[length..].trim_start();
        }
        Tokens {
            typed,
            tokens,
            at: 0,
        }
    }

    /// The token so many ahead, or "" past the end.
    pub fn peek(&self, ahead: usize) -> &str {
        let token = self.tokens.get(self.at + ahead);
        token.map_or("", |token| &token.text)
    }

    pub fn is_number(&self, ahead: usize) -> bool {
        self.peek(ahead).starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether there is such a token, with no space before it.
    pub fn is_joined(&self, ahead: usize) -> bool {
        let token = self.tokens.get(self.at + ahead);
        token.is_some_and(|token| !self.typed[..token.span.start].ends_with(char::is_whitespace))
    }

    /// Reads the next token if it is one of these.
    pub fn take(&mut self, any: &[&str]) -> bool {
        let found = any.contains(&self.peek(0));
        self.at += usize::from(found);
        found
    }

    /// Reads the next token if it is in a table, and gives what it means there.
    pub fn take_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let &(_, meaning) = table.iter().find(|(text, _)| *text == self.peek(0))?;
        self.at += 1;
        Some(meaning)
    }

    /// One too large to hold is read as the largest, which every limit refuses.
    pub fn number(&mut self) -> Option<u32> {
        let number = (self.is_number(0)).then(|| self.peek(0).parse().unwrap_or(u32::MAX))?;
        self.at += 1;
        Some(number)
    }

    pub fn signed_number(&mut self) -> Option<i64> {
        let is_negative = self.is_number(1) && self.take(&["-"]);
        let number = i64::from(self.number()?);
        Some(if is_negative { -number } else { number })
    }

    /// Where the next token starts in the text.
    pub fn here(&self) -> usize {
        let token = self.tokens.get(self.at);
        token.map_or(self.typed.len(), |token| token.span.start)
    }

    /// Where the last token that was read ends.
    pub fn behind(&self) -> usize {
        let last = self.tokens[..self.at].last();
        last.map_or(0, |token| token.span.end)
    }

    /// Passes over all that comes before a sign or the end, and gives it as it was typed.
    pub fn text_before(&mut self, sign: &str) -> &'a str {
        let start = self.here();
        while !["", sign].contains(&self.peek(0)) {
            self.at += 1;
        }
        self.typed[start..self.here()].trim()
    }

    /// The whole text with a part of it written another way.
    pub fn respelled(&self, part: Range<usize>, with: &str) -> String {
        [&self.typed[..part.start], with, &self.typed[part.end..]].concat()
    }

    pub fn unreadable(&self) -> Refusal {
        let flaw = match &self.typed[self.here()..] {
            _ if self.at == 0 => String::new(),
            "" => ": it stops short".to_owned(),
            rest => format!(": I cannot read \"{rest}\""),
        };
        Refusal::new(format!(
            "\"{}\" is not a roll{flaw}. Write one like 3d6+2, 4d6kh3, 10d6 4+, 2d6>=8 or 6x3d6.",
            self.typed
        ))
    }
}

/// Refuses a roll that could mean two things, with a spelling for each and what it does.
pub fn ambiguous([(one, first), (other, second)]: [(String, &str); 2]) -> Refusal {
    Refusal::new(format!(
        "That could mean two things. Write \"{one}\" to {first}, or \"{other}\" to {second}."
    ))
}
