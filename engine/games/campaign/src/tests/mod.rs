//! A small country, and what the tests share.

mod battles;
mod contract;
mod files;
mod marching;
mod secrets;

use std::{collections::BTreeSet, sync::LazyLock};

use sandtable_core::{
    Options, Rng, Ruleset, Ruling, Seat, Side, Step, Verdict, Viewer, fixture::Aftermath,
    ruleset::Muster,
};
use sandtable_suite::{self as suite, Table};

use crate::{
    Campaign,
    rules::state::{Army, Phase, Piece, State},
};

type Game = Table<'static, Campaign>;

const RED: Seat = Seat(0);
const BLUE: Seat = Seat(1);
const GREEN: Seat = Seat(2);

/// Three factions, and a field in each of the five rulesets.
const VALE: &str = include_str!("vale.toml");

fn hosted(text: &str) -> Campaign {
    let options = Options {
        hosted: true,
        ..Options::default()
    };
    suite::load(text, &options)
}

static RULES: LazyLock<Campaign> = LazyLock::new(|| hosted(VALE));

fn vale() -> Game {
    Table::seeded(&*RULES, 0)
}

trait Play {
    /// Gives orders, separated by semicolons, with seeded luck.
    fn say(&mut self, seat: Seat, orders: &str) -> &mut Self;
    /// Has every faction that is awaited press Ready.
    fn march(&mut self) -> &mut Self;
    fn put(&mut self, army: &str, at: &str) -> &mut Self;
    /// Settles a battle by the umpire's ruling.
    fn decide(&mut self, result: &str) -> &mut Self;
    fn settle(&mut self, number: u16, result: &Aftermath);
    fn army(&self, name: &str) -> &Army;
    fn at(&self, army: &str) -> String;
    fn piece(&self, name: &str) -> Option<&Piece>;
    /// Each open battle: "Red attacks Blue at E3".
    fn battles(&self) -> Vec<String>;
}

impl Play for Table<'_, Campaign> {
    #[track_caller]
    fn say(&mut self, seat: Seat, orders: &str) -> &mut Self {
        for order in orders.split(';') {
            (self.attempt(seat, order)).unwrap_or_else(|why| panic!("{order}: {why}"));
        }
        self
    }

    fn march(&mut self) -> &mut Self {
        for seat in self.rules.due(&self.state).iter() {
            self.say(seat, "ready");
        }
        self
    }

    fn put(&mut self, army: &str, at: &str) -> &mut Self {
        (self.rule(&Ruling::read(&format!("move {army} to {at}")))).unwrap();
        self
    }

    #[track_caller]
    fn decide(&mut self, result: &str) -> &mut Self {
        self.rule(&Ruling::read(&format!("result {result}")))
            .unwrap();
        self
    }

    fn settle(&mut self, number: u16, result: &Aftermath) {
        let luck = &mut Rng::new(0);
        let mut step = Step::new(luck);
        self.rules
            .settle(&mut self.state, number, result, &mut step);
        self.forget_step();
        self.events = step.into_events();
    }

    fn army(&self, name: &str) -> &Army {
        let mut armies = self.state.armies().map(|(_, army)| army);
        armies.find(|army| army.name == name).expect(name)
    }

    fn at(&self, army: &str) -> String {
        self.army(army).at.to_string()
    }

    fn piece(&self, name: &str) -> Option<&Piece> {
        let mut pieces = self.state.armies().flat_map(|(_, army)| &army.pieces);
        pieces.find(|piece| piece.name == name)
    }

    fn battles(&self) -> Vec<String> {
        let words = |battle: &crate::rules::state::Battle| {
            let [one, two] = Side::BOTH.map(|role| self.rules.name(battle.parties[role].side));
            format!("{one} attacks {two} at {}", battle.at)
        };
        self.state.battles.iter().map(words).collect()
    }
}

/// Each piece is in one place, and each that is in a battle is in one, and in an army that is there.
fn invariant(_: &Campaign, state: &State) {
    for faction in &state.factions {
        let names: Vec<&String> = (faction.pieces().chain(&faction.fallen))
            .map(|it| &it.name)
            .collect();
        assert_eq!(names.len(), BTreeSet::from_iter(&names).len(), "{names:?}");
        assert!(faction.armies.iter().all(|army| !army.pieces.is_empty()));
        assert!(faction.armies.len() <= 8 && faction.pieces().all(|it| it.strength <= 100));
    }
    let mut fielded = BTreeSet::new();
    for party in state.battles.iter().flat_map(|it| it.parties.iter()) {
        for it in party.fielded.iter().filter(|_| !party.armies.is_empty()) {
            assert!(fielded.insert((party.side, &it.piece.name)));
            let army = state[party.side].army_of(&it.piece.name).unwrap();
            assert!(party.armies.contains(&army.number) && army.pieces.contains(&it.piece));
        }
    }
}
