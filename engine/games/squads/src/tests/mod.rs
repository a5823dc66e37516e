//! The tests, and a driver that arranges small battles from the shipped tables.

mod casting;
mod combat;
mod computer;
mod contract;
mod examples;
mod movement;
mod names;
mod odds;
mod orders;
mod questions;
mod scenarios;
mod secrets;
mod shooting;
mod vehicles;

use sandtable_core::{Options, PieceId, Point, Ruleset, Seat, Side, Viewer, prose, roster::Pieces};
use sandtable_suite::{self as suite, Table};

use crate::{Squads, rules::board::Phase};

const WEST: Seat = Seat(0);
const EAST: Seat = Seat(1);

type Game = Table<'static, Squads>;

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn switched(classic: bool) -> Options {
    Options {
        switches: [("classic".to_owned(), classic)].into(),
        ..Options::default()
    }
}

fn shipped(id: &str) -> Squads {
    suite::load(&suite::scenario(id), &Options::default())
}

/// Every figure, vehicle and weapon of the shipped scenarios.
fn tables() -> String {
    let mut entries: Vec<String> = Vec::new();
    for text in ["relay", "pump"].map(suite::scenario) {
        let tables = text[text.find("[[figures]]").unwrap()..].split("\n\n");
        entries.extend(tables.map(|entry| entry.trim().to_owned()));
    }
    entries.sort();
    entries.dedup();
    entries.join("\n\n")
}

/// A battle on a board of 26 by 16, in West's first Movement Phase.
///
/// A unit is its kind, its figures' points and any more keys: "Trooper C8 D9; weapon = 'Rifle'".
/// West's are numbered from 1 and East's from 11. Each side also has a Tank in a corner, numbered 9
/// and 19, which has no crew to fire with. It keeps the game and the Movement Phase from ending.
#[derive(Clone, Copy, Default)]
struct Field<'a> {
    west: &'a [&'a str],
    east: &'a [&'a str],
    /// Signs and their points: "#M8 :K7".
    ground: &'a str,
    classic: bool,
}

impl Field<'_> {
    fn game(self) -> Game {
        let mut map = vec![vec!['.'; 26]; 16];
        for (sign, at) in self.ground.split_whitespace().map(|item| item.split_at(1)) {
            map[point(at).y as usize][point(at).x as usize] = sign.chars().next().unwrap();
        }
        let map = prose::join(map.iter().map(String::from_iter), "\n");
        let mut text =
            format!("ruleset='squads'\ntitle='T'\nbriefing='B'\nrounds=5\nmap='''\n{map}\n'''\n");

        let mut points = Vec::new();
        for (name, first, corner, units) in [
            ("West", 1, "A16", self.west),
            ("East", 11, "Z16", self.east),
        ] {
            text += &format!("[[sides]]\nname='{name}'\n");
            for (number, unit) in (first..).zip(units) {
                let (figures, keys) = unit.split_once(';').unwrap_or((unit, ""));
                let mut figures = figures.split_whitespace();
                let kind = figures.next().unwrap();
                let (count, keys) = (figures.clone().count(), keys.replace(';', "\n"));
                let at = if keys.contains("aboard") {
                    String::new()
                } else {
                    format!("at='{corner}'")
                };
                text += &format!(
                    "[[sides.units]]\nnumber={number}\nkind='{kind}'\ncount={count}\n{at}\n{keys}\n"
                );
                points.extend(figures.map(point));
            }
            text += &format!(
                "[[sides.units]]\nnumber={}\nkind='Tank'\nat='{corner}'\n",
                first + 8
            );
            points.push(point(corner));
        }

        let rules: Squads = suite::load(&(text + &tables()), &switched(self.classic));
        let mut game = Table::start(Box::leak(Box::new(rules)), "");
        for (figure, at) in game.state.board.figures.iter_mut().zip(points) {
            figure.at = at;
        }
        for tank in ["9", "19"].map(|number| game.unit(number)) {
            game.state.board[tank].hull.crew = 1;
        }
        (game.state.board.phase, game.state.board.active) = (Phase::Movement, Side(0));
        game
    }
}

/// A battle on open ground.
fn open(west: &[&str], east: &[&str]) -> Game {
    on("", west, east)
}

fn on(ground: &str, west: &[&str], east: &[&str]) -> Game {
    Field {
        west,
        east,
        ground,
        classic: false,
    }
    .game()
}

trait Probe {
    fn unit(&self, name: &str) -> PieceId;
    /// The points of a unit's living figures: "C8 D9".
    fn places(&self, name: &str) -> String;
    /// Gives an order for the active side.
    fn play(&mut self, order: &str, luck: &str) -> &mut Self;
    /// The clause under which an order of the active side is refused.
    fn barred(&self, order: &str) -> &'static str;
    fn allows(&self, order: &str) -> bool;
    /// The fraction on an order's button.
    fn chance(&self, order: &str) -> String;
}

impl Probe for Table<'_, Squads> {
    fn unit(&self, name: &str) -> PieceId {
        let known = self.rules.known(&self.view(Viewer::Umpire));
        self.rules.roster.find(name, "a unit", &known).unwrap().id
    }

    fn places(&self, name: &str) -> String {
        let figures = self.rules.living(&self.state.board, self.unit(name));
        prose::join(figures.map(|figure| self.state.board[figure].at), " ")
    }

    #[track_caller]
    fn play(&mut self, order: &str, luck: &str) -> &mut Self {
        self.order(self.state.board.active.seat(), order, luck)
    }

    #[track_caller]
    fn barred(&self, order: &str) -> &'static str {
        self.refusal(self.state.board.active.seat(), order)
            .clause
            .unwrap_or_default()
    }

    fn allows(&self, order: &str) -> bool {
        self.plan(self.state.board.active.seat(), order).is_ok()
    }

    fn chance(&self, order: &str) -> String {
        let view = self.view_of(self.state.board.active.seat());
        let odds = self
            .rules
            .odds(&view, &self.rules.parse(&view, order).unwrap());
        odds.unwrap().success.to_string()
    }
}
