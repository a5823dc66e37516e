//! The ruleset's tests, and a short way to arrange a position for them.

mod casting;
mod computer;
mod contract;
mod examples;
mod fighting;
mod forms;
mod moving;
mod names;
mod odds;
mod orders;
mod questions;
mod rulings;
mod scenarios;
mod secrets;
mod turns;
mod warbands;

use std::sync::LazyLock;

use sandtable_core::{Options, PieceId, Point, Seat, Viewer, words};
use sandtable_suite as suite;

use crate::{
    Skirmish,
    rules::board::{Figure, Place, Purse, Stage},
};

type Table<'r> = suite::Table<'r, Skirmish>;

static FORD: LazyLock<Skirmish> = LazyLock::new(|| load(&suite::scenario("ford")));
static FOLD: LazyLock<Skirmish> = LazyLock::new(|| load(&suite::scenario("sheepfold")));
static MULE: LazyLock<Skirmish> = LazyLock::new(|| load(&suite::scenario("mule")));

const SAXONS: Seat = Seat(0);
const VIKINGS: Seat = Seat(1);
const HERDERS: Seat = Seat(0);
const RUSTLERS: Seat = Seat(1);
const ESCORT: Seat = Seat(0);
const HILLMEN: Seat = Seat(1);

fn load(text: &str) -> Skirmish {
    suite::load(text, &Options::default())
}

fn point(text: &str) -> Point {
    text.parse().expect("it is a point")
}

/// A phase of turn 1 with full decks. `places` is like "Huscarl: hidden K11, Thrall 1: O12", and
/// every other figure stands out of the way in the first or last row.
fn arrange<'r>(rules: &'r Skirmish, seat: Seat, ap: u8, places: &str) -> Table<'r> {
    let mut table = Table::seeded(rules, 0);
    let (mut board, last) = (rules.listed_board(), rules.field.grid().last());
    let first_enemy = board.ids(SAXONS.side()).len() as i16;
    for (index, figure) in (0..).zip(&mut board.figures) {
        let parked = if index < first_enemy {
            Point::new(index, 0)
        } else {
            last.offset(first_enemy - index, 0)
        };
        figure.place = Place::Standing(parked);
    }
    board.turn = 1;
    board.stage = Stage::Phase {
        side: seat.side(),
        dealt_ap: ap,
    };
    board.purse = Purse {
        ap,
        ..Purse::default()
    };
    table.state.board = board;
    table.forget_step();

    for (name, place) in places
        .split(", ")
        .filter_map(|entry| entry.split_once(": "))
    {
        table.figure(name).place = read_place(place);
    }
    table
}

fn read_place(text: &str) -> Place {
    match text.split_once(' ') {
        Some(("hidden", at)) => Place::Hidden(point(at)),
        Some(("down", at)) => Place::Downed(point(at)),
        _ if text == "lost" => Place::Casualty,
        _ if text == "waiting" => Place::Waiting,
        _ => Place::Standing(point(text)),
    }
}

trait Inspect {
    fn id(&self, name: &str) -> PieceId;
    fn figure(&mut self, name: &str) -> &mut Figure;
    /// Asserts how a figure stands, written as for [`arrange`].
    fn has(&mut self, name: &str, place: &str) -> &mut Self;
    fn has_ap(&mut self, ap: u8) -> &mut Self;
    /// Asserts that an order is refused under a clause.
    fn bars(&mut self, seat: Seat, order: &str, clause: &str) -> &mut Self;
    /// Asserts the points through which the latest step's first move went.
    fn went(&mut self, path: &str) -> &mut Self;
}

impl Inspect for Table<'_> {
    fn id(&self, name: &str) -> PieceId {
        let names = self
            .state
            .board
            .all()
            .map(|(id, figure)| (id, self.rules.title(figure.who)));
        words::find(name, "a figure", names).expect("the test names a figure")
    }

    fn figure(&mut self, name: &str) -> &mut Figure {
        let id = self.id(name);
        &mut self.state.board[id]
    }

    #[track_caller]
    fn has(&mut self, name: &str, place: &str) -> &mut Self {
        let told = self.told(Viewer::Umpire);
        assert_eq!(
            self.figure(name).place,
            read_place(place),
            "{name}, after:\n{told}"
        );
        self
    }

    #[track_caller]
    fn has_ap(&mut self, ap: u8) -> &mut Self {
        assert_eq!(self.state.board.purse.ap, ap);
        self
    }

    #[track_caller]
    fn bars(&mut self, seat: Seat, order: &str, clause: &str) -> &mut Self {
        let refusal = self.refusal(seat, order);
        assert_eq!(refusal.clause, Some(clause), "{order}: {refusal}");
        self
    }

    #[track_caller]
    fn went(&mut self, expected: &str) -> &mut Self {
        let path = self.events.iter().find_map(|(_, event)| match event {
            crate::Event::Moved { path, .. } => Some(sandtable_core::prose::join(path, " ")),
            _ => None,
        });
        assert_eq!(path.as_deref(), Some(expected));
        self
    }
}
