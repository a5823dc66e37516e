//! Keeps a right-to-left name from turning the numbers beside it around, wherever text is laid out
//! by Unicode's bidirectional algorithm.

const ISOLATE: char = '\u{2068}';
const END: char = '\u{2069}';

/// The blocks that Unicode sets aside for right-to-left scripts.
fn is_right_to_left(c: char) -> bool {
    matches!(c,
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// One line, with each run of right-to-left words set apart. A run ends at a digit, a
/// left-to-right letter or a colon.
pub fn isolated(line: &str) -> String {
    let ends_run = |c: char| !is_right_to_left(c) && (c.is_alphanumeric() || c == ':');
    let (mut marked, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(is_right_to_left) {
        let (before, from) = rest.split_at(start);
        let run = from.split(ends_run).next().unwrap_or(from);
        let run = run.trim_end_matches(|c| !is_right_to_left(c));
        marked += &format!("{before}{ISOLATE}{run}{END}");
        rest = &from[run.len()..];
    }
    marked + rest
}

/// The same, unless the line is a user's own right-to-left prose, whose numbers go with its words.
pub fn in_sentence(line: &str) -> String {
    let is_ours = |c: char| c.is_ascii_alphabetic() || "=·%".contains(c);
    match line.contains(is_ours) {
        true => isolated(line),
        false => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_set_apart_and_prose_is_left_alone() {
        for (line, marked) in [
            ("דוד המלך 2 rolls 9 + 3", "[דוד המלך] 2 rolls 9 + 3"),
            (
                "Huscarl strikes خالد: 9 + 3 = 12",
                "Huscarl strikes [خالد]: 9 + 3 = 12",
            ),
            ("דוד · 50%", "[דוד] · 50%"),
            ("יש 3 גשרים.", "יש 3 גשרים."),
            ("Nazgûl: 9 + 3", "Nazgûl: 9 + 3"),
        ] {
            let shown = in_sentence(line).replace(ISOLATE, "[").replace(END, "]");
            assert_eq!(shown, marked);
        }
    }
}
