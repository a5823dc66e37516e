//! Boards and strips as monospace text: coloured for terminals, or plain for Discord code blocks.

mod grid;
mod legend;

use anstyle::{Ansi256Color, Style};
use sandtable_core::{
    Colour,
    scene::{Board, Face, Ink, Strip},
    seat::MAX_SIDES,
};

use crate::limits;

/// A board's grid and its legend. Without colour, every second side's tags are in lower case.
pub fn board(board: &Board, colour: bool) -> String {
    if let Err(error) = limits::check_board(board) {
        return format!("This board cannot be shown: {error}.");
    }
    let (mut lines, grounds) = grid::lines(board, colour);
    if !board.caption.is_empty() {
        lines.insert(0, clean(&board.caption));
    }
    lines.extend(legend::lines(board, &grounds, colour));
    lines.join("\n")
}

/// A strip, a row to a line. Cards and dice that do not count are in round brackets.
pub fn strip(strip: &Strip, colour: bool) -> String {
    let bold = |text: &str| paint(&clean(text), Style::new().bold(), colour);
    let mut lines = vec![bold(&strip.title)];
    for row in &strip.rows {
        let mut parts = Vec::new();
        if !row.label.is_empty() {
            parts.push(paint(
                &format!("{}:", clean(&row.label)),
                pen(row.ink),
                colour,
            ));
        }
        parts.extend(row.items.iter().map(|item| {
            let words = face(&item.face);
            match (&item.face, item.counts) {
                (_, false) => paint(&format!("({words})"), Style::new().dimmed(), colour),
                (Face::Card(card), _) if card.is_red() => {
                    paint(&format!("[{words}]"), pen(Ink::Harm), colour)
                }
                _ => format!("[{words}]"),
            }
        }));
        parts.push(clean(&row.note));
        lines.push(parts.join(" ").trim_end().to_owned());
    }
    lines.push(bold(&strip.footer));
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn face(face: &Face) -> String {
    match face {
        Face::Card(card) => card.to_string(),
        Face::Die(value) => value.to_string(),
        Face::Back(_) => "face down".into(),
        Face::Slot => "empty".into(),
        Face::Special {
            rank,
            name,
            note,
            concealed,
            ..
        } => {
            let parts: [&str; 4] = [rank, name, note, if *concealed { "face down" } else { "" }];
            let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            clean(&parts.join(" "))
        }
    }
}

/// Users' words with nothing that could steer a terminal, reverse a line or end a code block.
fn clean(text: &str) -> String {
    let tame = |c: char| match c {
        '`' => '\'',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => ' ',
        c if c.is_control() => ' ',
        c => c,
    };
    text.chars().take(200).map(tame).collect()
}

fn paint(text: &str, style: Style, colour: bool) -> String {
    if colour && !text.is_empty() {
        format!("{style}{text}{style:#}")
    } else {
        text.to_owned()
    }
}

/// An ink among a terminal's 256 colours.
fn shade(ink: Ink) -> Ansi256Color {
    /// In the order of [`Colour`].
    const SIDES: [u8; 12] = [26, 160, 28, 91, 166, 30, 94, 162, 178, 244, 234, 255];
    Ansi256Color(match ink {
        Ink::Side(side) => SIDES[side.index() % MAX_SIDES],
        Ink::Painted(_, colour) => SIDES[colour as usize],
        Ink::Plain => 242,
        Ink::Foe => 238,
        Ink::Gold => 136,
        Ink::Harm => 196,
        Ink::Magic => 129,
        Ink::Choice => 220,
    })
}

fn pen(ink: Ink) -> Style {
    match ink {
        Ink::Plain | Ink::Foe | Ink::Painted(_, Colour::Black | Colour::White) => {
            Style::new().bold()
        }
        _ => shade(ink).on_default().bold(),
    }
}

/// The style of a counter or letter: its ink as the background.
fn chip(ink: Ink) -> Style {
    let figure = if crate::style::is_light(ink) { 16 } else { 231 };
    Ansi256Color(figure).on(shade(ink)).bold()
}
