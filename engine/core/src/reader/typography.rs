//! Undoes what a phone or a word processor does to TOML: curled quotes, odd spaces, capitals on
//! `true` and `false`, spaces inside keys, and a chat's code fences. What is inside a string or a
//! comment is left alone.

const DOUBLE: &[char] = &['"', '“', '”', '„'];
const SINGLE: &[char] = &['\'', '‘', '’', '‚'];

pub(super) fn straighten(text: &str) -> String {
    let (mut straight, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let family = [DOUBLE, SINGLE]
            .into_iter()
            .find(|family| family.contains(&first));
        let length = if let Some(family) = family {
            string(rest, family, &mut straight)
        } else if first == '#' {
            let comment = line(rest);
            straight.push_str(comment);
            comment.len()
        } else if rest.starts_with("```") {
            line(rest).len()
        } else if first.is_ascii_alphabetic() {
            bare_words(rest, &mut straight)
        } else {
            match first {
                '\u{200b}' | '\u{feff}' => {}
                '−' | '–' => straight.push('-'),
                _ if first.is_whitespace() && first != '\n' => straight.push(' '),
                _ => straight.push(first),
            }
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    straight
}

fn line(text: &str) -> &str {
    &text[..text.find('\n').unwrap_or(text.len())]
}

/// Copies the bare words that open `text`, and gives their length.
fn bare_words(text: &str, straight: &mut String) -> usize {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_- \u{a0}".contains(c);
    let (run, after) = text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()));
    let words = run.trim_end();
    if after.starts_with(['=', ']', '.']) && words.contains(char::is_whitespace) {
        straight.push_str(&words.replace(char::is_whitespace, "_"));
    } else if ["true", "false"].contains(&words.to_ascii_lowercase().as_str()) {
        straight.push_str(&words.to_ascii_lowercase());
    } else {
        straight.push_str(words);
    }
    words.len()
}

/// Copies the string that opens `text` with straight quotes round it, and gives its length.
fn string(text: &str, family: &[char], straight: &mut String) -> usize {
    // The length in bytes of so many quotes at the start of a text.
    let quotes = |text: &str, count: usize| {
        let mut chars = text.chars();
        (0..count)
            .map(|_| chars.next().filter(|c| family.contains(c)))
            .map(|quote| quote.map(char::len_utf8))
            .sum::<Option<usize>>()
    };
    let count = if quotes(text, 3).is_some() { 3 } else { 1 };
    let open = quotes(text, count).unwrap_or(text.len());
    let mark = family[0].to_string().repeat(count);
    let body = &text[open..];

    let mut is_escaped = false;
    for (at, c) in body.char_indices() {
        if c == '\n' && count == 1 {
            // It is not closed, which the parser will say.
            straight.extend([&mark, &body[..at]]);
            return open + at;
        }
        if let Some(close) = quotes(&body[at..], count).filter(|_| !is_escaped) {
            // A curled quote is an apostrophe or a quotation unless the value could end there.
            let after = body[at + close..].trim_start_matches([' ', '\t', '\u{a0}']);
            let could_end = after.is_empty() || after.starts_with(['\n', ',', ']', '}', '#', '=']);
            let is_quotation = count == 1
                && c != family[0]
                && text.starts_with(family[0])
                && after.starts_with(',')
                && closes_straight(after, family[0]);
            if could_end && !is_quotation || count == 1 && c == family[0] {
                let inside = body[..at].replace("\\“", "\\\"").replace("\\”", "\\\"");
                straight.extend([mark.as_str(), &inside, &mark]);
                return open + at + close;
            }
        }
        is_escaped = !is_escaped && c == '\\' && family == DOUBLE;
    }
    straight.extend([&mark, body]);
    text.len()
}

/// Whether the rest of a line has a straight quote with no partner, which must end the open string.
fn closes_straight(rest: &str, quote: char) -> bool {
    /// Further than any value of one line runs, so that a huge line is not searched again and again.
    const REACH: usize = 2000;
    let rest = rest.chars().take(REACH).take_while(|&c| c != '\n');
    rest.filter(|&c| c == quote).count() % 2 == 1
}
