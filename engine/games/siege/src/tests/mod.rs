//! The tests, and a short way of writing down a position.

mod battle;
mod casting;
mod computer;
mod contract;
mod examples;
mod files;
mod names;
mod odds;
mod orders;
mod questions;
mod rulings;
mod secrets;
mod setup;

use std::sync::LazyLock;

use sandtable_core::{
    Options, Point, Ruleset, Seat, Side,
    casting::{Cast, Force, Recruit},
};
use sandtable_suite::{Table, load, scenario};

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        unit::{Gear, Stance, Unit, UnitId},
        view::State,
    },
};

const ATT: Seat = ATTACKER.seat();
const DEF: Seat = DEFENDER.seat();

static CASTLE: LazyLock<Siege> = LazyLock::new(|| load(&scenario("castle"), &Options::default()));

static STOCKADE: LazyLock<Siege> =
    LazyLock::new(|| load(&scenario("stockade"), &Options::default()));

/// The two fortresses, where a position may give either side any of the Castle's troops.
static ANY_CASTLE: LazyLock<Siege> = LazyLock::new(|| with_every_troop(&scenario("castle")));
static ANY_STOCKADE: LazyLock<Siege> = LazyLock::new(|| {
    let castle = scenario("castle");
    let guards = castle.split("[[troops]]").nth(1).unwrap();
    with_every_troop(&format!("{}[[troops]]{guards}", scenario("stockade")))
});

fn with_every_troop(text: &str) -> Siege {
    let troops = ["Guards", "Spearmen", "Archers", "Mob", "Raiders"];
    let casting = [(ATTACKER, 80), (DEFENDER, 90)]
        .map(|(side, first)| (side, force(first, &troops, "A1-K8")));
    let options = Options {
        casting: casting.into(),
        ..Options::default()
    };
    load(text, &options)
}

/// A unit of each of these troops, numbered on from `first`, to deploy in a rectangle: "A1-C2".
fn force(first: u8, troops: &[&str], zone: &str) -> Cast {
    let recruit = |(number, name): (u8, &&str)| Recruit {
        listing: format!("number = {number}\nname = '{name}'"),
        losses: 0,
        ..Recruit::default()
    };
    let (from, to) = zone.split_once('-').unwrap();
    Cast::Force(Force {
        recruits: (first..).zip(troops).map(recruit).collect(),
        zone: Some(cell(from).rectangle(cell(to)).collect()),
    })
}

type Game = Table<'static, Siege>;

fn cell(name: &str) -> Point {
    name.parse().unwrap()
}

/// A side's Movement Phase with only these units: "1 Mob D4 ladder 9, 21 Archers D5 cover routed".
/// Numbers over 20 are defenders, a further number is the models, and "placed" gear is in the cell.
fn arrange(rules: &'static Siege, active: Side, units: &str) -> Game {
    let mut state = State::new(Vec::new());
    for text in units.split(", ") {
        let words: Vec<&str> = text.split(' ').collect();
        let number: u8 = words[0].parse().unwrap();
        let side = Side(u8::from(number > 20));
        let (_, entry) = rules
            .roster
            .entries_of(side)
            .find(|(_, it)| it.name == words[1])
            .unwrap();
        let models = rules.troops[usize::from(entry.troop)].models;
        let mut unit = Unit::new(UnitId(number), side, entry.troop, models, cell(words[2]));
        for &word in &words[3..] {
            match word {
                "ladder" => unit.gear = Some(Gear::Ladder),
                "tower" => unit.gear = Some(Gear::SiegeTower),
                "ram" => unit.gear = Some(Gear::Ram),
                "placed" => state
                    .board
                    .placed
                    .push((unit.at, unit.gear.take().unwrap())),
                "cover" => unit.stance = Stance::FullCover,
                "routed" => unit.routed = true,
                models => unit.models = models.parse().unwrap(),
            }
        }
        state.board.units.push(unit);
    }
    state.board.units.sort_by_key(|unit| unit.id);
    state.board.stage = Stage::Turn(active);
    state.secrets[DEFENDER].rally = Some(rules.listed_rally);

    let mut game = Table::seeded(rules, 0);
    game.state = state;
    game
}

fn attacking(units: &str) -> Game {
    arrange(&ANY_STOCKADE, ATTACKER, units)
}

fn defending(units: &str) -> Game {
    arrange(&ANY_STOCKADE, DEFENDER, units)
}

/// The Castle after both picks, with the defender to deploy.
fn picked(attack: &str, defence: &str) -> Game {
    let mut game = Table::seeded(&*CASTLE, 0);
    game.order(DEF, "rally G8", "");
    game.order(DEF, &format!("pick {defence}"), "");
    game.order(ATT, &format!("pick {attack}"), "");
    game
}

trait Inspect {
    fn position(&self) -> Position<'_>;

    fn unit(&self, number: u8) -> Unit {
        self.position().board[UnitId(number)]
    }

    /// How the scene's words describe a unit, without its name: "D4 (11/15, ladder)".
    fn stands(&self, number: u8) -> String {
        let words = self.position().describe(&self.unit(number));
        words.split_once(" at ").unwrap().1.to_owned()
    }

    /// The clause under which an order is refused.
    fn barred(&self, seat: Seat, order: &str) -> &'static str;

    fn wear(&mut self, at: &str, strength: u8);

    fn verdict(&self) -> Option<sandtable_core::Verdict>;
}

impl Inspect for Game {
    fn position(&self) -> Position<'_> {
        self.rules.position(&self.state.board)
    }

    #[track_caller]
    fn barred(&self, seat: Seat, order: &str) -> &'static str {
        self.refusal(seat, order).clause.unwrap_or("no clause")
    }

    fn wear(&mut self, at: &str, strength: u8) {
        self.state.board.damaged.push((cell(at), strength));
    }

    fn verdict(&self) -> Option<sandtable_core::Verdict> {
        self.rules
            .outcome(&self.state)
            .map(|outcome| outcome.verdict)
    }
}
