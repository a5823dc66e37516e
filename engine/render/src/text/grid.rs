//! The cells of a text board.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{Ansi256Color, Style};
use sandtable_core::{
    Point, Shape,
    grid::column_name,
    scene::{At, Board, Counter, Face, Ground, Ink, Lines, Look, Mark, ReachKind, Theme, WayKind},
};
use unicode_width::UnicodeWidthChar;

use super::{chip, clean, paint, shade};
use crate::{cells::bounded, page::window, reach};

/// A sign on the grid and what it means.
pub type Key = (char, &'static str);

const FOG: Key = ('?', "unseen");
const ZONE: Key = ('+', "marked area");

/// The signs of reach. Where there is room for only some, the first ones show.
const REACHES: [(ReachKind, Key); 4] = [
    (ReachKind::Danger, ('¡', "enemy can attack")),
    (ReachKind::Strike, ('×', "can strike")),
    (ReachKind::Move, ('»', "can move")),
    (ReachKind::Sight, ('\'', "can see")),
];

/// A ground's key, and its colour in a terminal.
fn terrain(ground: Ground, theme: Theme) -> (Key, u8) {
    let (sign, name, colour) = match ground {
        Ground::Open if theme == Theme::Meadow => ('.', "open", 150),
        Ground::Open => ('.', "open", 144),
        Ground::Road => ('=', "road", 223),
        Ground::Bridge => ('#', "bridge", 137),
        Ground::Stony => (':', "stony", 250),
        Ground::Rough => (';', "rough", 143),
        Ground::Creek => ('~', "creek", 117),
        Ground::River => ('≈', "river", 74),
        Ground::Ford => ('-', "ford", 153),
        Ground::Marsh => ('"', "marsh", 109),
        Ground::Brush => ('*', "brush", 106),
        Ground::LightWoods => ('↑', "light woods", 107),
        Ground::Woods => ('♣', "woods", 65),
        Ground::Path => ('·', "path", 223),
        Ground::Thicket => ('&', "thicket", 95),
        Ground::Hill => ('^', "hill", 179),
        Ground::Ruin => ('%', "ruin", 248),
        Ground::Rubble => (',', "rubble", 247),
        Ground::Building => ('■', "building", 131),
        Ground::Town => ('⌂', "town", 180),
        Ground::Courtyard => ('_', "courtyard", 253),
        Ground::Wall => ('▓', "battlements", 245),
        Ground::PlainWall => ('▒', "wall", 245),
        Ground::Tower => ('@', "tower", 244),
        Ground::Gate => ('╬', "gate", 137),
        Ground::OpenGate => ('/', "open gate", 180),
        Ground::Keep => ('█', "keep", 244),
        Ground::Trench => ('═', "trench", 101),
        Ground::Wire => ('§', "wire", 144),
        Ground::Craters => ('°', "craters", 101),
        Ground::Blank => (' ', "", 230),
    };
    ((sign, name), colour)
}

fn way(kind: WayKind) -> Key {
    match kind {
        WayKind::Creek => ('~', "creek"),
        WayKind::River => ('≈', "river"),
        WayKind::Track => ('·', "path"),
        WayKind::Road => ('=', "road"),
        WayKind::Railway => ('╪', "railway"),
    }
}

/// The signs of the levels above 0. They are raised, so as not to be read as tags.
const HEIGHTS: [Key; 9] = [
    ('¹', "height 1"),
    ('²', "height 2"),
    ('³', "height 3"),
    ('⁴', "height 4"),
    ('⁵', "height 5"),
    ('⁶', "height 6"),
    ('⁷', "height 7"),
    ('⁸', "height 8"),
    ('⁹', "height 9"),
];

/// The signs of a cell's ground, the ways across it and its height. Open ground is not worth one
/// where a way crosses it.
fn land(ground: Key, ways: Option<&BTreeSet<WayKind>>, height: u8) -> Vec<Key> {
    let mut signs = Vec::from_iter((ground.0 != '.' || ways.is_none()).then_some(ground));
    signs.extend(ways.into_iter().flatten().map(|&kind| way(kind)));
    signs.extend(
        height
            .checked_sub(1)
            .map(|level| HEIGHTS[usize::from(level)]),
    );
    signs.dedup();
    signs
}

/// The cell nearest to a place.
pub fn cell(At(x, y): At) -> Point {
    let whole = |value| bounded(value, -1.0, 200.0).round() as i16;
    Point::new(whole(x), whole(y))
}

/// A counter's tag as the grid shows it: up to three characters, each one column wide.
pub fn tag(counter: &Counter, colour: bool) -> String {
    let source = if let Some(group) = &counter.group {
        group
    } else if counter.tag.is_empty() {
        &counter.name
    } else {
        &counter.tag
    };
    let source = match counter.ink.side() {
        Some(side) if !colour && side.index() % 2 == 1 => source.to_lowercase(),
        _ => source.clone(),
    };
    let tag = narrow(&source, 3);
    if tag.trim().is_empty() {
        "o".into()
    } else {
        tag
    }
}

/// A card on the map as the grid shows it, and its ink.
pub fn card_sign(face: &Face) -> (String, Ink) {
    let (corner, ink) = match face {
        Face::Card(card) => (card.rank().to_owned(), Ink::Plain),
        Face::Die(value) => (value.to_string(), Ink::Plain),
        Face::Special { rank, ink, .. } => (rank.clone(), *ink),
        Face::Back(ink) => ("?".into(), *ink),
        Face::Slot => (String::new(), Ink::Plain),
    };
    (format!("▪{}", narrow(&corner, 2)), ink)
}

/// The first characters of some words that are each one column wide.
fn narrow(text: &str, most: usize) -> String {
    clean(text)
        .chars()
        .filter(|c| c.width() == Some(1))
        .take(most)
        .collect()
}

/// Writes a board's labels across its free cells, each of which holds `width` characters.
fn write_labels(board: &Board, width: usize, occupants: &mut BTreeMap<Point, Occupant>) {
    for mark in &board.marks {
        if let Mark::Label { at, text, ink, .. } = mark {
            let letters: Vec<char> = narrow(text, 40).chars().collect();
            let start =
                cell(*at).offset(-((letters.len().saturating_sub(1) / width / 2) as i16), 0);
            for (step, part) in (0..).zip(letters.chunks(width)) {
                let part = Occupant {
                    text: part.iter().collect(),
                    ink: *ink,
                };
                occupants.entry(start.offset(step, 0)).or_insert(part);
            }
        }
    }
}

/// What stands in a cell and hides its ground.
struct Occupant {
    text: String,
    ink: Ink,
}

fn occupants(board: &Board, colour: bool, keys: &mut BTreeSet<Key>) -> BTreeMap<Point, Occupant> {
    let mut found = BTreeMap::new();
    let mut put = |at: At, text: String, ink: Ink| found.insert(cell(at), Occupant { text, ink });
    for mark in &board.marks {
        let (at, key, ink) = match *mark {
            Mark::Loss { at, ink } => (at, ('†', "loss"), ink),
            Mark::Fire { at } => (at, ('!', "fire"), Ink::Harm),
            Mark::Cloud { at, .. } => (at, ('○', "mist"), Ink::Plain),
            Mark::Sign { at, ink, .. } => (at, ('◊', "landmark"), ink),
            Mark::Card {
                at,
                face: Face::Slot,
                ..
            } => (at, ('□', "empty place"), Ink::Plain),
            Mark::Card { at, ref face, .. } => {
                let (sign, ink) = card_sign(face);
                put(at, sign, ink);
                continue;
            }
            _ => continue,
        };
        keys.insert(key);
        put(at, key.0.into(), ink);
    }

    // A memory of a piece must not hide one that is really there.
    let is_real = |counter: &&Counter| {
        !counter
            .states
            .iter()
            .any(|look| matches!(look, Look::LastSeen(_)))
    };
    let (real, remembered): (Vec<_>, Vec<_>) = board.counters.iter().partition(is_real);
    for counter in remembered.into_iter().chain(real) {
        put(counter.at, tag(counter, colour), counter.ink);
    }
    for mark in &board.marks {
        if let Mark::Letter { at, letter, .. } = mark {
            put(*at, format!(">{}", clean(&letter.to_string())), Ink::Choice);
        }
    }
    found
}

/// The grid's lines, and the keys to the signs in it.
pub fn lines(board: &Board, colour: bool) -> (Vec<String>, BTreeSet<Key>) {
    let (map, [first, last]) = (&board.map, window(board));
    let mut keys = BTreeSet::new();
    let mut occupants = occupants(board, colour, &mut keys);
    let (mut fog, mut zones) = (BTreeSet::new(), BTreeMap::new());
    for mark in &board.marks {
        match mark {
            Mark::Fog { cells } => fog.extend(cells.iter().copied()),
            Mark::Zone { cells, ink } => zones.extend(cells.iter().map(|&cell| (cell, *ink))),
            _ => {}
        }
    }

    let areas = reach::areas(board);
    let mut ways: BTreeMap<Point, BTreeSet<WayKind>> = BTreeMap::new();
    for way in &map.ways {
        for &cell in &way.cells {
            ways.entry(cell).or_default().insert(way.kind);
        }
    }

    let shifted = map.grid().shape != Shape::Squares;
    let longest = occupants
        .values()
        .map(|found| found.text.chars().count())
        .max();
    let columns = last.x - first.x + 1;
    let width = match longest.unwrap_or(0) {
        _ if shifted || columns <= 8 => 4,
        _ if columns <= if colour { 25 } else { 12 } => 3,
        longest => longest.max(2),
    };

    let numbered = matches!(map.ruling, Lines::Cells | Lines::Lattice);
    if !numbered {
        // With no coordinates for the legend to cite, labels are the only way to name a place.
        write_labels(board, width, &mut occupants);
    }

    let mut lines = Vec::new();
    if numbered {
        // Two-letter names would run together in narrow cells, so they stand upright.
        let names: Vec<String> = (first.x..=last.x)
            .map(|x| format!("{:>2}", column_name(x)))
            .collect();
        for place in usize::from(last.x < 26)..2 {
            let letters = names
                .iter()
                .map(|name| format!("{:<width$}", &name[place..=place]));
            lines.push(
                format!("   {}", letters.collect::<String>())
                    .trim_end()
                    .to_owned(),
            );
        }
    }

    let starts_tile = |n: i16, start: i16| matches!(map.ruling, Lines::Tiles(side) if n > start && n % i16::from(side.max(1)) == 0);
    for y in first.y..=last.y {
        if starts_tile(y, first.y) {
            lines.push(String::new());
        }
        let mut line = if numbered {
            format!("{:>2} ", y + 1)
        } else {
            String::new()
        };
        if shifted && y % 2 == 1 {
            line.push_str("  ");
        }
        for point in (first.x..=last.x).map(|x| Point::new(x, y)) {
            if starts_tile(point.x, first.x) {
                line.push(' ');
            }
            let (key, ground) = terrain(map.ground[point], map.theme);
            let (text, style): (String, Style) = if let Some(found) = occupants.get(&point) {
                (found.text.clone(), chip(found.ink))
            } else {
                let land = land(key, ways.get(&point), map.height(point));
                let mut signs = Vec::new();
                let mut style = Ansi256Color(236).on(Ansi256Color(ground));
                let is_in = |kind| {
                    areas
                        .iter()
                        .any(|area| area.0 == kind && area.1.contains(&point))
                };
                let reaches = REACHES.into_iter().filter(|reach| is_in(reach.0));
                signs.extend(reaches.map(|reach| reach.1));
                signs.extend(zones.get(&point).map(|_| ZONE));
                signs.truncate(width - 1);
                if !signs.is_empty() {
                    let ink = match is_in(ReachKind::Danger) || is_in(ReachKind::Strike) {
                        true => Ink::Harm,
                        false => zones.get(&point).copied().unwrap_or(Ink::Plain),
                    };
                    style = shade(ink).on(Ansi256Color(ground)).bold();
                } else if fog.contains(&point) {
                    signs.push(FOG);
                    style = Ansi256Color(ground).on(Ansi256Color(240));
                }
                // The land has the room that is left.
                signs.splice(..0, land.into_iter().take(width - signs.len()));
                keys.extend(&signs);
                (signs.iter().map(|sign| sign.0).collect(), style)
            };
            line.push_str(&paint(&format!("{text:<width$}"), style, colour));
        }
        lines.push(line.trim_end().to_owned());
    }
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    keys.retain(|key| key.0 != ' ');
    (lines, keys)
}
