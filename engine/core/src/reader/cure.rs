//! Says why a line is not TOML and what to write instead, in its author's own words.

use std::ops::Range;

use toml_parser::{Source, lexer::TokenKind};

use crate::prose;

/// How many lines are searched for the end of a text that has a line break in it.
const PARAGRAPH: usize = 40;

pub(super) struct Slip {
    pub span: Range<usize>,
    pub message: String,
    /// The end of the last line that it spoils.
    pub reaches: usize,
}

/// Takes the parser's first error on a line: its place, and what the parser calls it.
pub(super) fn diagnose(text: &str, line: Range<usize>, error: Range<usize>, cause: &str) -> Slip {
    let (mut reaches, written) = (line.end, &text[line.clone()]);
    let pair = pair_at(written, error.start.saturating_sub(line.start));
    let cure = match pair {
        _ if cause.contains("duplicate key") => Some(
            "This is given twice. Give each key once in a table, and start each entry of a list with its own [[heading]].".to_owned(),
        ),
        _ if cause.contains("escape") || cause.contains("unicode") => Some(
            "A backslash in \"double quotes\" is special. Write two of them, or put the text in 'single quotes'.".to_owned(),
        ),
        Some((key, value)) if value.starts_with(['"', '\'']) => {
            let (quote, inside) = value.split_at(1);
            let triple = quote.repeat(3);
            if inside.contains(&format!("{quote}, {quote}")) && !written.contains(['{', '[']) {
                let items = prose::clip(value, 60);
                Some(format!("A list goes in brackets. Write {key} = [{items}]"))
            } else if inside.matches(quote).count() > 1 && !written.contains(['{', '[']) {
                Some(format!("This text has a quote inside it. Put it between triple quotes: {key} = {triple}…{triple}"))
            } else if inside.contains(quote) {
                None
            } else if let Some(length) = rest_of_paragraph(&text[line.end..], quote) {
                reaches += length;
                Some(format!("This text has a line break in it. Put it between triple quotes: {key} = {triple}…{triple}"))
            } else {
                Some(format!("This text has no closing quote. End it with {quote}."))
            }
        }
        Some((key, value)) => bare_value(&key, value, written.contains('{')),
        None if written.trim_start().starts_with(['/', ';']) => {
            Some("A comment starts with #.".to_owned())
        }
        None => colon(written),
    };
    let message = cure.unwrap_or_else(|| {
        format!("This cannot be read as TOML: {cause}. A line is key = value or a [heading]. Words go in \"quotes\", and a list in [brackets] with commas.")
    });
    Slip {
        span: error,
        message,
        reaches,
    }
}

/// A bracket or triple quote that is never closed, and what to say of it.
pub(super) fn unclosed(text: &str) -> Option<(Range<usize>, String)> {
    let mut open = Vec::new();
    for token in Source::new(text).lex() {
        let start = token.span().start();
        let written = &text[start..token.span().end()];
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push((start, "]")),
            TokenKind::LeftCurlyBracket => open.push((start, "}")),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if open.last().is_some_and(|&(_, close)| close != written) {
                    break;
                }
                open.pop();
            }
            TokenKind::MlBasicString | TokenKind::MlLiteralString => {
                let (quotes, rest) = written.split_at(3);
                if !rest.ends_with(quotes) {
                    let cure =
                        format!("These quotes are never closed. End the text with {quotes}.");
                    return Some((start..start + 3, cure));
                }
            }
            // A text with no closing quote has swallowed the rest of its line, brackets and all.
            TokenKind::BasicString | TokenKind::LiteralString
                if !written[1..].ends_with(&written[..1]) =>
            {
                return None;
            }
            _ => {}
        }
    }
    let (start, close) = open.pop()?;
    let cure = format!("This bracket is never closed. End it with {close}.");
    Some((start..start + 1, cure))
}

fn is_key_sign(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "_-".contains(sign)
}

/// The key whose value holds a byte of a line, and the rest of the line from that value on.
fn pair_at(line: &str, at: usize) -> Option<(String, &str)> {
    let tokens = Source::new(line).lex();
    let signs = tokens.filter(|token| token.kind() == TokenKind::Equals);
    let signs = signs.map(|token| token.span().start());
    let equals = signs.take_while(|&equals| equals < at).last()?;
    let key = line[..equals]
        .trim_end()
        .rsplit(|c| !is_key_sign(c))
        .next()?;
    (!key.is_empty()).then(|| (prose::clip(key, 40), line[equals + 1..].trim()))
}

/// The length of the lines up to one that ends in a closing quote, if no key comes before it.
fn rest_of_paragraph(rest: &str, quote: &str) -> Option<usize> {
    let mut length = 0;
    for line in rest.split_inclusive('\n').take(PARAGRAPH) {
        let first = line.split_once('=').map(|(key, _)| key.trim());
        if first.is_some_and(|key| !key.is_empty() && key.chars().all(is_key_sign)) {
            return None;
        }
        let after = line.rsplit_once(quote).map(|(_, after)| after.trim());
        if after.is_some_and(|after| after.is_empty() || after.starts_with('#')) {
            return Some(length + line.trim_end().len());
        }
        length += line.len();
    }
    None
}

/// The cure for a value that opens with no quote. In an inline table, other keys may follow it.
fn bare_value(key: &str, rest: &str, is_inline: bool) -> Option<String> {
    let mut value = rest.split(['#', '}']).next()?;
    if is_inline && let Some((own, _)) = value.split_once('=') {
        value = own.rsplit_once(',').map(|(value, _)| value)?;
    }
    let value = prose::clip(value.trim().trim_end_matches([',', ';']), 60);
    let lower = value.to_lowercase();

    Some(match lower.as_str() {
        "" => format!("\"{key}\" has no value. Give it one, or remove the line."),
        "yes" | "y" | "on" => format!("A switch is true or false. Write {key} = true"),
        "no" | "n" | "off" => format!("A switch is true or false. Write {key} = false"),
        _ if value.starts_with('[')
            && !value.contains(['"', '\'', '{'])
            && value.ends_with(']') =>
        {
            let items = value.trim_matches(['[', ']']).split(',');
            let quoted = prose::join(items.map(|item| format!("\"{}\"", item.trim())), ", ");
            format!("Each word of a list goes in quotes. Write {key} = [{quoted}]")
        }
        _ if value.starts_with(['[', '{']) => return None,
        _ => match number(&value) {
            Some(number) if number.to_string() == value => return None,
            Some(number) => format!(
                "A number is only its digits, with no comma, space, unit or leading 0. Write {key} = {number}"
            ),
            None if value
                .chars()
                .all(|c| c.is_ascii_digit() || ",.".contains(c)) =>
            {
                format!("\"{value}\" is not a whole number. Give \"{key}\" one, with no comma.")
            }
            None if value.contains(['"', '=']) || ["true", "false"].contains(&&*value) => {
                return None;
            }
            None => format!("Words go in quotes. Write {key} = \"{value}\""),
        },
    })
}

/// The whole number that is meant by "1,200", "1 200", "012", "4+", `6"` or "6 inches".
fn number(value: &str) -> Option<i64> {
    let is_part = |c: char| c.is_ascii_digit() || "-, '".contains(c);
    let digits = value[..value.find(|c| !is_part(c)).unwrap_or(value.len())].trim_end();
    let unit = &value[digits.len()..];
    let is_unit = unit.len() <= 1
        || [
            "in", "inch", "inches", "cm", "cells", "hexes", "turns", "pts", "points",
        ]
        .contains(&unit.trim());
    let mut groups = digits.trim_end_matches('\'').split([',', ' ', '\'']);
    let mut whole = groups.next()?.to_owned();
    for group in groups {
        whole += Some(group).filter(|group| group.len() == 3)?;
    }
    whole.parse().ok().filter(|_| is_unit)
}

/// The cure for "turns: 5".
fn colon(line: &str) -> Option<String> {
    let (key, value) = line.trim().split_once(':')?;
    (!key.is_empty() && key.chars().all(is_key_sign)).then(|| {
        let (key, value) = (prose::clip(key, 40), prose::clip(value.trim(), 60));
        format!("A key takes an equals sign, not a colon. Write {key} = {value}")
    })
}
