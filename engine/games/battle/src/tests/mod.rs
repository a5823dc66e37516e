//! The tests of the battle, and the short notation in which they arrange a table.

mod casting;
mod command;
mod computer;
mod examples;
mod fighting;
mod files;
mod games;
mod morale;
mod moving;
mod names;
mod orders;
mod questions;
mod set_up;

use sandtable_core::{Options, PieceId, Point, Seat, Side, prose};
use sandtable_suite::{Table, load};

use crate::{
    Battle,
    rules::{
        board::{Place, Stage, Unit},
        geometry::Stance,
    },
};

const BLUE: Seat = Seat(0);
const RED: Seat = Seat(1);

type Game = Table<'static, Battle>;

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// An open map with rectangles of terrain on it, each as a sign and its corners: "W M10-T17".
fn map(size: usize, terrain: &[&str]) -> String {
    let mut rows = vec![vec!['.'; size]; size];
    for patch in terrain {
        let (from, to) = patch[2..].split_once('-').unwrap();
        for at in point(from).rectangle(point(to)) {
            rows[at.y as usize][at.x as usize] = patch.chars().next().unwrap();
        }
    }
    prose::join(rows.into_iter().map(String::from_iter), "\n")
}

/// A scenario with these top-level keys and rosters, and Blue in the south.
fn scenario(keys: &str, map: &str, [blue, red]: [&str; 2]) -> String {
    format!(
        "ruleset = 'battle'\ntitle = 'Test'\nbriefing = 'A test.'\n{keys}\nmap = '''\n{map}'''\n\
         types = [{{ name = 'Tyrant', move = 9, melee = 2, strength = 18, armoured = true, heavy = true }}]\n\
         [[sides]]\nname = 'Blue'\nedge = 'south'\nzone = 'C16-V22'\nunits = [{blue}]\n\
         [[sides]]\nname = 'Red'\nedge = 'north'\nzone = 'C3-V9'\nunits = [{red}]\n"
    )
}

/// A game at the start of Blue's first turn, with four activations.
///
/// The set-up's clauses are separated by `;`. One is terrain as for [`map`], a switch ("-pursuit",
/// "+small_table") or a unit: "Red Medieval Levy: R12 S", then perhaps its damage, "hero", "general"
/// and "=Name". Unless a clause is "alone", each side also has a Camp far off, so that its turn
/// does not end by itself.
fn game(setup: &str) -> Game {
    let mut clauses: Vec<&str> = setup.split(';').map(str::trim).collect();
    let is_small = clauses.contains(&"+small_table");
    if !clauses.contains(&"alone") {
        let blue = if is_small {
            "Blue Medieval Levy: C22 N =Camp"
        } else {
            "Blue Medieval Levy: C34 N =Camp"
        };
        clauses.extend([blue, "Red Medieval Levy: C3 S =Camp"]);
    }

    let (mut options, mut terrain) = (Options::default(), Vec::new());
    let (mut rosters, mut stands) = ([String::new(), String::new()], [Vec::new(), Vec::new()]);
    for clause in clauses.into_iter().filter(|&clause| clause != "alone") {
        if clause.as_bytes()[1] == b' ' {
            terrain.push(clause);
        } else if let Some((unit, details)) = clause.split_once(": ") {
            let (side, troop) = unit.split_once(' ').unwrap();
            let details: Vec<&str> = details.split(' ').collect();
            let keys = details[2..].iter().filter_map(|&word| match word {
                "hero" | "general" => Some(format!(", {word} = true")),
                _ => word
                    .strip_prefix('=')
                    .map(|name| format!(", name = '{name}'")),
            });
            let side = usize::from(side == "Red");
            rosters[side] += &format!("{{ type = '{troop}'{} }},", keys.collect::<String>());
            let stance = Stance {
                at: point(details[0]),
                facing: details[1].parse().unwrap(),
            };
            stands[side].push((stance, details.iter().find_map(|word| word.parse().ok())));
        } else {
            options
                .switches
                .insert(clause[1..].to_owned(), clause.starts_with('+'));
        }
    }

    let map = map(if is_small { 24 } else { 36 }, &terrain);
    let mut game = start(&scenario("", &map, [&rosters[0], &rosters[1]]), &options);
    let board = &mut game.state.board;
    for (unit, (stance, damage)) in board.units.iter_mut().zip(stands.concat()) {
        (unit.place, unit.stance, unit.damage) = (Place::Table, stance, damage.unwrap_or(0));
    }
    (board.turn, board.stage) = (1, Stage::Facing);
    board.activations = game.rules.on.activation.then_some(4);
    game
}

fn start(text: &str, options: &Options) -> Game {
    Table::seeded(Box::leak(Box::new(load(text, options))), 0)
}

/// A shipped scenario, with both sides in the plain line, at the start of its first turn.
fn shipped(id: &str) -> Game {
    let mut game = start(&sandtable_suite::scenario(id), &Options::default());
    for side in Side::BOTH {
        game.attempt(side.seat(), "deploy line").unwrap();
        game.attempt(side.seat(), "ready").unwrap();
    }
    game
}

/// Looks at units by their titles: "Red Levy".
trait Inspect {
    fn id(&self, title: &str) -> PieceId;
    fn unit(&mut self, title: &str) -> &mut Unit;
    /// "R12 S".
    fn stands(&mut self, title: &str) -> String;
    /// The clause under which an order of Blue's is refused.
    fn barred(&self, order: &str) -> &'static str;
}

impl Inspect for Game {
    fn id(&self, title: &str) -> PieceId {
        let board = &self.state.board;
        let found = board
            .ids()
            .find(|&id| self.rules.roster.title(board[id].label) == title);
        found.unwrap_or_else(|| panic!("there is no {title}"))
    }

    fn unit(&mut self, title: &str) -> &mut Unit {
        let id = self.id(title);
        &mut self.state.board[id]
    }

    fn stands(&mut self, title: &str) -> String {
        let Stance { at, facing } = self.unit(title).stance;
        format!("{at} {facing}")
    }

    #[track_caller]
    fn barred(&self, order: &str) -> &'static str {
        self.refusal(BLUE, order).clause.unwrap()
    }
}
