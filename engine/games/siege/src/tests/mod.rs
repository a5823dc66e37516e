//! The tests, and a short way of writing down a position.

mod battle;
mod computer;
mod contract;
mod examples;
mod files;
mod names;
mod odds;
mod orders;
mod rulings;
mod secrets;
mod setup;

use std::sync::LazyLock;

use sandtable_core::{Options, Point, Ruleset, Seat, Side};
use sandtable_suite::{Table, load, scenario};

use crate::{
    ATTACKER, DEFENDER, Siege,
    board::{Stage, State, Survey},
    unit::{Gear, Stance, Unit, UnitId},
};

const ATT: Seat = ATTACKER.seat();
const DEF: Seat = DEFENDER.seat();

static CASTLE: LazyLock<Siege> = LazyLock::new(|| load(&scenario("castle"), &Options::default()));

/// The Stockade, with the Castle's Guards among its profiles.
static STOCKADE: LazyLock<Siege> = LazyLock::new(|| {
    let mut rules: Siege = load(&scenario("stockade"), &Options::default());
    rules.troops.push(CASTLE.troops[0].clone());
    rules
});

type Game = Table<'static, Siege>;

fn cell(name: &str) -> Point {
    name.parse().unwrap()
}

/// A side's Movement Phase with only these units: "1 Mob D4 ladder 9, 21 Archers D5 cover routed".
/// Numbers over 20 are defenders, a further number is the models, and "placed" gear is in the cell.
fn position(rules: &'static Siege, active: Side, units: &str) -> Game {
    let mut state = State::new(Vec::new());
    for text in units.split(", ") {
        let words: Vec<&str> = text.split(' ').collect();
        let number: u8 = words[0].parse().unwrap();
        let troop = rules
            .troops
            .iter()
            .position(|troop| troop.name == words[1])
            .unwrap();
        let (side, models) = (Side(u8::from(number > 20)), rules.troops[troop].models);
        let mut unit = Unit::new(UnitId(number), side, troop as u8, models, cell(words[2]));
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
    state.secrets[DEFENDER.index()].rally = Some(rules.listed_rally);

    let mut game = Table::seeded(rules, 0);
    game.state = state;
    game
}

fn attacking(units: &str) -> Game {
    position(&STOCKADE, ATTACKER, units)
}

fn defending(units: &str) -> Game {
    position(&STOCKADE, DEFENDER, units)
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
    fn survey(&self) -> Survey<'_>;

    fn unit(&self, number: u8) -> Unit {
        self.survey().board[UnitId(number)]
    }

    /// How the scene's words describe a unit, without its name: "D4 (11/15, ladder)".
    fn stands(&self, number: u8) -> String {
        let words = self.survey().describe(&self.unit(number));
        words.split_once(" at ").unwrap().1.to_owned()
    }

    /// The clause under which an order is refused.
    fn barred(&self, seat: Seat, order: &str) -> &'static str;

    fn wear(&mut self, at: &str, strength: u8);

    fn verdict(&self) -> Option<sandtable_core::Verdict>;
}

impl Inspect for Game {
    fn survey(&self) -> Survey<'_> {
        self.rules.survey(&self.state.board)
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
