//! A scenario file as it is written.

mod load;

use std::collections::BTreeMap;

use sandtable_core::{Icon, file::Field};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::{
    cards::{KINDS, Role},
    shell::LARGEST,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many days the game lasts, from 1 to 30.
    #[schemars(range(min = 1, max = 30))]
    days: u8,
    /// The score that the first side must beat, from -50 to 50.
    #[schemars(range(min = -50, max = 50))]
    par: i16,
    /// The three sectors: A, B and C.
    sectors: Field<Vec<SectorEntry>>,
    /// The kinds of card, up to 20, in the order in which hands are sorted.
    #[schemars(length(min = 1, max = KINDS))]
    cards: Vec<CardEntry>,
    /// The two sides. The first has the mornings.
    sides: Field<Vec<SideEntry>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SectorEntry {
    /// What the place is called.
    name: Field<String>,
    /// What each step of its line scores, from 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    value: u8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CardEntry {
    /// One or two letters or digits for its corner, by which decks and orders name it.
    rank: Field<String>,
    /// What is written on it.
    name: Field<String>,
    /// What it does.
    role: Role,
    /// What it adds in an assault, from 0 to 20. Only trench cards have one.
    #[schemars(range(min = 0, max = 20))]
    strength: Option<u8>,
    /// The highest roll that destroys it face down, from 1 to 10. Only trench cards have one.
    #[schemars(range(min = 1, max = LARGEST))]
    size: Option<u8>,
    /// Its picture, if not the usual one for its role.
    icon: Option<Icon>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SideEntry {
    /// An adjective, as in "German B2".
    name: Field<String>,
    /// How many cards of each rank it has, up to 200 in all.
    deck: Field<BTreeMap<String, Field<u8>>>,
    /// How many cards it draws before set-up, from 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    muster: u8,
    /// The most cards that it may place at set-up, from 0 to 12.
    #[schemars(range(min = 0, max = 12))]
    set_up_limit: u8,
    /// The hand that it draws up to, from 1 to 12.
    #[schemars(range(min = 1, max = 12))]
    hand: u8,
    /// Its orders in each turn, from 1 to 9.
    #[schemars(range(min = 1, max = 9))]
    orders: u8,
    /// Its orders on day 1, if they differ.
    #[schemars(range(min = 1, max = 9))]
    first_day_orders: Option<u8>,
    /// What its wire adds to a defence, from 0 to 20, by where the line stands.
    wire: Wire,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Wire {
    /// Where it has gained ground.
    #[schemars(range(min = 0, max = 20))]
    advanced: u8,
    /// Where the line is at 0.
    #[schemars(range(min = 0, max = 20))]
    level: u8,
    /// Where it has been pushed back one step.
    #[schemars(range(min = 0, max = 20))]
    back_one: u8,
    /// Where it has been pushed back two.
    #[schemars(range(min = 0, max = 20))]
    back_two: u8,
}
