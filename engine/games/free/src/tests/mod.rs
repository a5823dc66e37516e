//! Small tables on which each clause is tried.

mod casting;
mod commanders;
mod contract;
mod fights;
mod ground;
mod knowledge;
mod marcher;
mod marches;
mod moving;
mod names;
mod questions;
mod reshaping;
mod rulings;
mod seeing;
mod unseen;

use sandtable_core::{Options, Ruling, Seat, Viewer};
use sandtable_suite::{Table, load};

use crate::{Free, rules::state::Piece};

const BLUE: Seat = Seat(0);
const RED: Seat = Seat(1);

/// A table of squares, three turns long. Each side is a name and its pieces, which are written as
/// "name cell move sight".
fn table(map: &str, sides: &[(&str, &[&str])]) -> Free {
    load(&text("squares", map, sides), &Options::default())
}

fn text(grid: &str, map: &str, sides: &[(&str, &[&str])]) -> String {
    let mut text = format!(
        r##"ruleset = "free"
title = "Test"
briefing = "A test."
turns = 3
grid = "{grid}"
map = '''
{map}
'''
terrain = [
    {{ sign = ".", name = "Open", look = "open" }},
    {{ sign = "m", name = "Marsh", look = "marsh", cost = 3 }},
    {{ sign = "h", name = "Hill", look = "hill", blocks_sight = true }},
    {{ sign = "b", name = "Brush", look = "brush", conceals = true }},
    {{ sign = "#", name = "Lake", look = "river", impassable = true }},
]
places = [{{ name = "Old Mill", at = "B1", points = 2 }}]
"##
    );
    for (side, pieces) in sides {
        text += &format!("[[sides]]\nname = \"{side}\"\n");
        for piece in *pieces {
            let [name, at, pace, sight] = piece.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{piece} is not a piece");
            };
            text += &format!(
                "[[sides.pieces]]\nname = \"{}\"\nat = \"{at}\"\nmove = {pace}\nsight = {sight}\n\
                 strength = 4\nstats = \"pluck 7\"\n",
                name.replace('_', " ")
            );
        }
    }
    text
}

const FIELD: &str = ".........\n.........\n.........";

/// Gives each side's orders, separated by `;`, and then makes it ready.
fn turn(game: &mut Table<Free>, orders: &[&str]) {
    for (seat, orders) in (0..).map(Seat).zip(orders) {
        for order in orders.split(';').chain(["ready"]).filter(|o| !o.is_empty()) {
            game.order(seat, order, "");
        }
    }
}

fn piece(game: &Table<Free>, name: &str) -> Piece {
    let mut pieces = game.state.pieces.iter();
    let found = pieces.find(|piece| game.rules.name(piece) == name);
    found.unwrap().clone()
}

fn cell(game: &Table<Free>, name: &str) -> String {
    piece(game, name).at.to_string()
}

fn words(game: &Table<Free>, viewer: Viewer) -> String {
    game.rules.picture(&game.view(viewer)).words.join("\n")
}

/// Blue's Ash and Beech face Red's Cedar, with these keys at the head of the file. Pieces are
/// written as for [`table`], and may end with more keys.
fn command_text(keys: &str, commands: [&[&str]; 3]) -> String {
    let map = ["............"; 5].join("\n");
    let mut text = text("squares", &map, &[]).replace("turns = 3", &format!("turns = 6\n{keys}"));
    let heads = [
        "[[sides]]\nname = 'Blue'\n[[sides.commanders]]\nname = 'Ash'\nbriefing = 'Hold on.'",
        "[[sides.commanders]]\nname = 'Beech'",
        "[[sides]]\nname = 'Red'\n[[sides.commanders]]\nname = 'Cedar'",
    ];
    for (head, pieces) in heads.into_iter().zip(commands) {
        let piece = |piece: &&str| {
            let parts: Vec<&str> = piece.splitn(5, ' ').collect();
            let more = parts.get(4).unwrap_or(&"strength = 1000");
            let [name, at, pace, sight] = [0, 1, 2, 3].map(|it| parts[it]);
            format!("{{ name = '{name}', at = '{at}', move = {pace}, sight = {sight}, {more} }}")
        };
        let pieces: Vec<String> = pieces.iter().map(piece).collect();
        text += &format!("{head}\npieces = [{}]\n", pieces.join(", "));
    }
    text
}

fn command(keys: &str, commands: [&[&str]; 3]) -> Free {
    load(&command_text(keys, commands), &Options::default())
}

const ASH: Seat = Seat(0);
const BEECH: Seat = Seat(1);
const CEDAR: Seat = Seat(2);

#[track_caller]
fn rule(game: &mut Table<Free>, text: &str) {
    game.rule(&Ruling::read(text)).unwrap();
}

#[track_caller]
fn has(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "expected \"{phrase}\" in:\n{text}");
}
