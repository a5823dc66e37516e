//! Compares names as people type them, where case, spacing, accents and punctuation do not matter.

use super::excerpt;

/// A name's runs of letters and of digits, in lower-case ASCII with a space between each two.
pub(super) fn plain(name: &str) -> String {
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
    let typed = parts(&excerpt(typed)).concat();
    let scored = names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &parts(name).concat()), name));
    scored
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// How closely typed words fit a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Beginnings,
    Words,
    Whole,
}

/// The runs of digits in a plain name.
fn numbers(name: &str) -> impl Iterator<Item = &str> {
    let parts = name.split_ascii_whitespace();
    parts.filter(|part| part.starts_with(|c: char| c.is_ascii_digit()))
}

/// Both texts are plain. A number is never the beginning of another, and "1 2" is never 12.
pub(super) fn fit(typed: &str, name: &str) -> Option<Fit> {
    let begins = |typed: &str, part: &str| {
        part == typed || part.starts_with(typed) && !typed.starts_with(|c: char| c.is_ascii_digit())
    };
    match () {
        () if typed.is_empty() => None,
        () if spelt_alike(name, typed) && numbers(name).eq(numbers(typed)) => Some(Fit::Whole),
        () if in_order(typed, name, |typed, part| typed == part) => Some(Fit::Words),
        () => in_order(typed, name, begins).then_some(Fit::Beginnings),
    }
}

fn in_order(typed: &str, name: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
    let mut name = name.split_ascii_whitespace();
    (typed.split_ascii_whitespace()).all(|typed| name.any(|part| fits(typed, part)))
}
