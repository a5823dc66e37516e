//! Small tables on which each clause is tried.

mod casting;
mod contract;
mod marcher;
mod moving;
mod names;
mod questions;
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
    *pieces
        .find(|piece| game.rules.name(piece.id) == name)
        .unwrap()
}

fn cell(game: &Table<Free>, name: &str) -> String {
    piece(game, name).at.to_string()
}

fn words(game: &Table<Free>, viewer: Viewer) -> String {
    game.rules.picture(&game.view(viewer)).words.join("\n")
}
