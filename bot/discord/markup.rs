//! Writes the umpire's text in Discord's markdown, so that users' words stay words.

use std::{fmt::Write, ops::Range};

use sandtable_core::prose::{self, width};
use sandtable_umpire::{Span, Text};

use super::links::Links;
use crate::bidi;

/// The longest run of markup that is kept whole, in UTF-16 units. It fits in any embed.
const PIECE: usize = 4000;
/// Longer lines are broken. Escaping can double a line, so this is well under half a piece.
const LINE: usize = 1500;

/// The text as markup, in pieces that each close whatever they open, so that a message can be cut
/// between any two. A piece is a line or a block wherever that fits.
pub fn pieces(text: &Text, links: &Links) -> Vec<String> {
    let mut out = Pieces::default();
    for span in &text.0 {
        match span {
            Span::Plain(words) => out.lines(words, |line| escape(&bidi::in_sentence(line))),
            Span::Own(words) => out.linking(words, links.in_prose(words), escape),
            Span::Person(person) => out.lines(&person.name.replace('\n', " "), |name| {
                escape(&bidi::isolated(name))
            }),
            Span::Bold(words) => out.lines(words, |line| {
                format!("**{}**", escape(&bidi::isolated(line)))
            }),
            Span::Code(words) => out.lines(words, |line| format!("`{}`", without_backticks(line))),
            Span::Block(lines) => out.block(lines),
            Span::Markdown(page) => out.page(page, links),
            Span::Channel(channel) => out.push(&format!("<#{}>", channel.0)),
            Span::Time(seconds) => out.push(&format!("<t:{seconds}:R>")),
            Span::Role(role) => out.push(&format!("<@&{}>", role.0)),
        }
    }
    out.0
}

/// One line of text, with nothing left in it that Discord would format, link or mention.
pub fn escape(line: &str) -> String {
    let indent = line.len() - line.trim_start().len();
    let after_number = line.len()
        - line[indent..]
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .len();

    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let is_markup = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '@' => true,
            '#' | '-' | '+' | '>' => at == indent,
            '.' => at == after_number && at > indent,
            ':' => line[at..].starts_with("://"),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Nothing can be escaped inside code, so a backtick there becomes its look-alike.
fn without_backticks(code: &str) -> String {
    code.replace('`', "ˋ")
}

/// A line in parts of at most [`LINE`] bytes, and so of no more UTF-16 units.
fn parts(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let part;
        (part, line) = line.split_at(line.floor_char_boundary(LINE));
        (!part.is_empty()).then_some(part)
    })
}

#[derive(Default)]
struct Pieces(Vec<String>);

impl Pieces {
    fn push(&mut self, markup: &str) {
        match self.0.last_mut() {
            Some(last) if !last.ends_with('\n') && width(last) + width(markup) <= PIECE => {
                last.push_str(markup)
            }
            _ => self.0.push(markup.to_owned()),
        }
    }

    fn lines(&mut self, text: &str, dress: impl Fn(&str) -> String) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.push("\n");
            }
            parts(line).for_each(|part| self.push(&dress(part)));
        }
    }

    /// Like [`Pieces::lines`], with a link in place of each of these stretches of the text.
    fn linking(&mut self, text: &str, links: Vec<(Range<usize>, &str)>, dress: fn(&str) -> String) {
        let mut done = 0;
        for (stretch, link) in links {
            self.lines(&text[done..stretch.start], dress);
            self.push(link);
            done = stretch.end;
        }
        self.lines(&text[done..], dress);
    }

    fn block(&mut self, text: &str) {
        let mut fenced = String::new();
        for line in without_backticks(text).lines() {
            for part in parts(line).chain(line.is_empty().then_some("")) {
                if width(&fenced) + width(part) + "```\n\n```".len() > PIECE {
                    self.push(&format!("```\n{}```", std::mem::take(&mut fenced)));
                }
                fenced.extend([part, "\n"]);
            }
        }
        if !fenced.is_empty() {
            self.push(&format!("```\n{fenced}```"));
        }
    }

    /// One of our own pages. Discord shows no tables, deep headings or links to files.
    fn page(&mut self, page: &str, links: &Links) {
        let mut lines = page.lines().peekable();
        while let Some(line) = lines.next() {
            if line.starts_with("```") {
                let code = lines.by_ref().take_while(|line| !line.starts_with("```"));
                self.block(&prose::join(code, "\n"));
            } else if line.starts_with('|') {
                let rows = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('|')));
                let list = table(line, rows);
                self.linking(&list, links.in_page(&list), unlinked);
            } else if line.starts_with("####") {
                self.lines(
                    &format!("**{}**", line.trim_start_matches(['#', ' '])),
                    unlinked,
                );
            } else {
                self.linking(line, links.in_page(line), unlinked);
            }
            if lines.peek().is_some() {
                self.push("\n");
            }
        }
    }
}

/// A table as a list with a line to each row, which a phone can wrap.
fn table<'a>(head: &'a str, rows: impl Iterator<Item = &'a str>) -> String {
    let cells = |row: &'a str| -> Vec<&'a str> {
        let row = row.trim().strip_prefix('|').unwrap_or(row);
        row.strip_suffix('|')
            .unwrap_or(row)
            .split('|')
            .map(str::trim)
            .collect()
    };
    let head = cells(head);
    let is_pair = head.len() == 2;

    let caption = head
        .iter()
        .take(if is_pair { 2 } else { 1 })
        .filter(|name| !name.is_empty());
    let mut list = prose::join(caption.map(|name| format!("__{name}__")), ": ");
    for row in rows
        .filter(|row| !row.chars().all(|c| "|-: ".contains(c)))
        .map(cells)
    {
        let filled = head
            .iter()
            .zip(&row)
            .skip(1)
            .filter(|(_, cell)| !cell.is_empty());
        let facts = filled.map(|(name, cell)| {
            if is_pair {
                cell.to_string()
            } else {
                format!("*{name}* {cell}")
            }
        });
        let _ = write!(
            list,
            "\n- **{}**: {}",
            row[0].replace("**", ""),
            prose::join(facts, " · ")
        );
    }
    list.trim_start().to_owned()
}

/// The line with each link to another file reduced to its words.
fn unlinked(line: &str) -> String {
    let link = line
        .split_once("](")
        .and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?)));
    match link {
        Some(((before, words), (target, rest))) if target.starts_with("http") => {
            format!("{before}[{words}]({target}){}", unlinked(rest))
        }
        Some(((before, words), (_, rest))) => format!("{before}{words}{}", unlinked(rest)),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markup(span: Span) -> String {
        pieces(&span.into(), &Links::default()).concat()
    }

    #[test]
    fn users_words_stay_words() {
        for (typed, shown) in [
            (
                "**a** _b_ ~~c~~ ||d|| `e`",
                r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`",
            ),
            ("<@1> @everyone", r"\<\@1> \@everyone"),
            ("[x](https://a.example)", r"\[x\](https\://a.example)"),
            ("# a\n  - b\n> c\n12. d", "\\# a\n  \\- b\n\\> c\n12\\. d"),
            (
                "North-east, 9 + 3 > 11. Hit #2.",
                "North-east, 9 + 3 > 11. Hit #2.",
            ),
        ] {
            assert_eq!(markup(typed.into()), shown);
        }
    }

    #[test]
    fn a_right_to_left_name_is_kept_apart_from_the_sums_beside_it() {
        assert_eq!(
            markup("Archer shoots at דוד: 6 + 1 = 7".into()),
            "Archer shoots at \u{2068}דוד\u{2069}: 6 + 1 = 7"
        );
        assert_eq!(markup(Span::Bold("דוד".into())), "**\u{2068}דוד\u{2069}**");
    }

    #[test]
    fn nothing_breaks_out_of_its_span() {
        assert_eq!(
            markup(Span::Bold("a**\nb\\".into())),
            "**a\\*\\***\n**b\\\\**"
        );
        assert_eq!(markup(Span::Code("a`b".into())), "`aˋb`");
        assert_eq!(markup(Span::Block("```\n\nb".into())), "```\nˋˋˋ\n\nb\n```");
    }

    #[test]
    fn tables_become_lists() {
        let page = "#### Losses\n| Margin | Loser |\n|---|:-:|\n| 0–3 | retreats |\n\n\
            | Troop | Move | Shot |\n|---|---|---|\n| **Thrall** | 6 | |\n| Archer | 6 | 2 |\n\
            See [the map](map.md).";
        let shown = "**Losses**\n__Margin__: __Loser__\n- **0–3**: retreats\n\n\
            __Troop__\n- **Thrall**: *Move* 6\n- **Archer**: *Move* 6 · *Shot* 2\n\
            See the map.";
        assert_eq!(markup(Span::Markdown(page.into())), shown);
    }
}
