//! What a text board's signs, tags and letters stand for.

use std::collections::BTreeSet;

use sandtable_core::{
    Dir, prose,
    scene::{At, Board, Counter, Face, Ink, Lines, Look, Mark},
};
use unicode_width::UnicodeWidthStr;

use super::{
    chip, clean, face,
    grid::{Key, card_sign, cell, tag},
    paint,
};
use crate::{framing, page::window, signposts};

/// The most of a button's label that is repeated: enough for any piece's name.
const LETTER_WORDS: usize = 32;

pub fn lines(board: &Board, keys: &BTreeSet<Key>, colour: bool) -> Vec<String> {
    let (grid, window) = (board.map.grid(), window(board));
    let shows = |at: At| framing::contains(window, framing::cell_at(grid, at));
    let place = |at: At| match board.map.ruling {
        Lines::Cells | Lines::Lattice if board.map.grid().contains(cell(at)) => {
            format!(" {}", cell(at))
        }
        _ => String::new(),
    };

    let signs = keys
        .iter()
        .map(|(sign, name)| (sign.to_string(), format!(" {name}")));
    let mut lines = flow(signs, None, colour);

    let listed =
        |counter: &&Counter| shows(counter.at) && !counter.states.contains(&Look::Unlabelled);
    let mut inks: Vec<Ink> = Vec::new();
    for counter in &board.counters {
        if !inks.contains(&counter.ink) {
            inks.push(counter.ink);
        }
    }
    for ink in inks {
        let side = board
            .counters
            .iter()
            .filter(listed)
            .filter(|counter| counter.ink == ink);
        let entry = |counter: &Counter| {
            let mut site = place(counter.at);
            let top = board
                .counters
                .iter()
                .rfind(|other| cell(other.at) == cell(counter.at));
            if let Some(top) = top.filter(|top| site.is_empty() && *top != counter) {
                site = format!(" with {}", tag(top, colour));
            }
            let words = format!(" {}{site}{}", clean(&counter.name), condition(counter));
            (tag(counter, colour), words)
        };
        lines.extend(flow(side.map(entry), Some(ink), colour));
    }

    let beyond = signposts::beyond(board, window).into_iter();
    let beyond = beyond.take(signposts::MOST_NAMED).enumerate();
    let entry = |(index, counter): (usize, &Counter)| {
        let heading = if index == 0 { "Beyond the edge: " } else { "" };
        let sign = format!("{heading}{}", tag(counter, colour));
        (sign, place(counter.at))
    };
    lines.extend(flow(beyond.map(entry), None, colour));

    let notes = board.marks.iter().filter_map(|mark| match mark {
        Mark::Card { at, face: card, .. } if shows(*at) && *card != Face::Slot => {
            Some((card_sign(card).0, format!(" {}{}", face(card), place(*at))))
        }
        Mark::Label { at, text, of, .. } => {
            let at = of.map_or(*at, At::from);
            (shows(at) && !place(at).is_empty()).then(|| (clean(text), place(at)))
        }
        _ => None,
    });
    lines.extend(flow(notes, None, colour));

    // Several pieces may share a cell, so only the button can say what a letter stands for.
    let letters = board.marks.iter().filter_map(|mark| match mark {
        Mark::Letter { at, letter, label } => {
            let mut meaning = format!(" {}", prose::clip(&clean(label), LETTER_WORDS));
            let site = place(*at);
            if !meaning.split([' ', ',']).any(|word| word == site.trim()) {
                meaning = meaning.trim_end().to_owned() + &site;
            }
            Some((format!(">{}", clean(&letter.to_string())), meaning))
        }
        _ => None,
    });
    lines.extend(flow(letters, Some(Ink::Choice), colour));
    lines
}

/// A counter's arm, strength, facing and states, in brackets.
fn condition(counter: &Counter) -> String {
    let strength = counter.strength.filter(|&strength| strength != (1, 1));
    let is_unsaid = |arm: &&str| !counter.name.to_lowercase().contains(arm);
    let mut parts = Vec::from_iter(counter.icon.arm().filter(is_unsaid).map(str::to_owned));
    parts.extend(strength.map(|(left, full)| format!("{left}/{full}")));
    parts.extend(counter.facing.map(|degrees| {
        let eighths = (degrees.rem_euclid(360.0) / 45.0).round() as i8;
        format!("facing {}", Dir::N.turned(eighths))
    }));
    parts.extend(counter.states.iter().filter_map(|look| match look {
        Look::LastSeen(turn) => Some(format!("seen in turn {turn}")),
        Look::Unlabelled => None,
        Look::Commanded {
            is_viewer: true, ..
        } => Some("yours".to_owned()),
        Look::Commanded { by, .. } => Some(format!("{by}'s")),
        look => Some(format!("{look:?}").to_lowercase()),
    }));
    if parts.is_empty() {
        String::new()
    } else {
        format!(" ({})", parts.join(", "))
    }
}

/// Entries, each a sign and its meaning, run together into lines.
fn flow(
    entries: impl Iterator<Item = (String, String)>,
    ink: Option<Ink>,
    colour: bool,
) -> Vec<String> {
    let room = if colour { 78 } else { 52 };
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for (sign, meaning) in entries {
        let width = sign.width() + meaning.width();
        let entry = paint(&sign, ink.map(chip).unwrap_or_default(), colour) + &meaning;
        match lines.last_mut() {
            Some(line) if used + 2 + width <= room => {
                *line += &format!("  {entry}");
                used += 2 + width;
            }
            _ => {
                lines.push(entry);
                used = width;
            }
        }
    }
    lines
}
