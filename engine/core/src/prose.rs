//! Small pieces of English that every game needs.

use std::fmt::Display;

/// "A, B and C", with `last` as the final joining word.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The items with `separator` between them.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// "1 casualty" or "3 casualties".
pub fn count<N: Display + PartialEq + From<u8>>(n: N, one: &str, many: &str) -> String {
    let noun = if n == N::from(1) { one } else { many };
    format!("{n} {noun}")
}

/// A modifier as the next term of a sum: " + 2", " − 1", or nothing for 0.
pub fn term(modifier: impl Into<i32>) -> String {
    match modifier.into() {
        0 => String::new(),
        n if n > 0 => format!(" + {n}"),
        n => format!(" − {}", -n),
    }
}

/// "Vikings'" or "Blue's".
pub fn possessive(name: &str) -> String {
    format!("{name}{}", if name.ends_with('s') { "'" } else { "'s" })
}

/// "the Vikings", for a body of people or a place. "The Wolves" and "Wulf's Men" are definite
/// already. A piece's name may be a person's, and is never given an article.
pub fn definite(name: &str) -> String {
    let is_owned = |word: &str| {
        ["'s", "’s", "s'", "s’"]
            .iter()
            .any(|end| word.ends_with(end))
    };
    let mut words = name.split_whitespace();
    if words.clone().any(is_owned)
        || words
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("the"))
    {
        name.to_owned()
    } else {
        format!("the {name}")
    }
}

/// The text with a capital, to open a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The text cut to at most `limit` UTF-16 units, ending in "…" if anything was lost.
pub fn clip(text: &str, limit: usize) -> String {
    if width(text) <= limit {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= limit
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The text's length in UTF-16 units, which is how chat limits are safely counted.
pub fn width(text: &str) -> usize {
    text.encode_utf16().count()
}
