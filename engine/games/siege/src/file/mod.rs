//! A scenario file as it is written.

pub mod load;
mod units;

use sandtable_core::{Icon, file::Field};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::unit::{Gear, MAX_NUMBER, MAX_UNITS};

const MAX_STRENGTH: u8 = 20;
const MAX_OPTIONS: usize = 5;
const MAX_ITEMS: u8 = 9;

/// The storming of a fortress. The attacker comes from the north.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many rounds the game lasts.
    #[schemars(range(min = 1, max = 50))]
    pub rounds: u8,
    /// The board, a sign to a cell: `.` field, `,` courtyard, `W` wall, `w` plain wall, `T` tower,
    /// `G` closed gate, `g` open gate, `x` breach, `K` keep.
    pub map: Field<String>,
    /// The cells that the attacker must hold, such as "G6, G8".
    pub objectives: Field<String>,
    /// The listed rally point: a tower, keep or courtyard cell. A random one is drawn near it.
    pub rally_point: Field<String>,
    /// The doors of each closed gate on the map.
    #[serde(default)]
    pub gates: Vec<Gate>,
    /// A wall's Strength against a ram. It is 4 if left out.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub wall_strength: Option<Field<u8>>,
    /// A tower's Strength against a ram, which is more than a wall's. It is 6 if left out.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub tower_strength: Option<Field<u8>>,
    /// Where units may deploy. Without it, their cells are fixed.
    pub deployment: Option<Deployment>,
    /// The secret picks that decide the attacker's gear. Without it, each unit lists its own.
    pub grid: Option<Field<Grid>>,
    /// The profiles, which both sides share.
    #[schemars(length(max = 40))]
    pub troops: Vec<Troop>,
    /// The attacker, then the defender.
    pub sides: Field<Vec<Army>>,
}

/// A closed gate.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// Its cell, which is a `G` on the map.
    pub at: Field<String>,
    /// Its doors, counting a portcullis as one. With none it is open.
    #[schemars(range(min = 0, max = MAX_STRENGTH))]
    pub doors: u8,
}

/// Free deployment. Defenders may always deploy anywhere within the walls.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deployment {
    /// The attacker's field cells, such as "A1-M3".
    pub attackers: Field<String>,
    /// The field cells that defenders may use after a sally, such as "A4-M5".
    pub sally: Option<Field<String>>,
    /// How many defending units may use them. It is 2 if left out.
    #[schemars(range(min = 1, max = MAX_UNITS))]
    pub sally_units: Option<u8>,
}

/// The options that the sides pick in secret.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// The rams that the attacker always receives.
    #[schemars(range(min = 0, max = MAX_ITEMS))]
    pub rams: u8,
    /// The listed wall cells for a pick that can make breaches.
    #[serde(default)]
    pub breaches: Vec<Field<String>>,
    /// The defender's options.
    #[schemars(length(min = 1, max = MAX_OPTIONS))]
    pub defences: Vec<Defence>,
    /// The attacker's options.
    #[schemars(length(min = 1, max = MAX_OPTIONS))]
    pub attacks: Vec<Attack>,
}

/// One of the defender's options.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    /// What it is called, without digits.
    pub name: Field<String>,
    /// Whether it lets some defenders deploy outside the walls.
    #[serde(default)]
    pub sally: bool,
}

/// One of the attacker's options.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// What it is called, without digits.
    pub name: Field<String>,
    /// What the attacker receives against each of the defender's options, in their order.
    #[schemars(length(max = MAX_OPTIONS))]
    pub results: Field<Vec<Entry>>,
}

/// What one pair of picks gives the attacker.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// How many ladders.
    #[schemars(range(min = 0, max = MAX_ITEMS))]
    pub ladders: Option<u8>,
    /// How many siege towers.
    #[schemars(range(min = 0, max = MAX_ITEMS))]
    pub siege_towers: Option<u8>,
    /// How many of the listed wall cells become breaches.
    #[schemars(range(min = 0, max = 4))]
    pub breaches: Option<u8>,
}

/// A profile.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    /// What its units are called, without digits.
    pub name: Field<String>,
    /// The picture on its counters.
    pub icon: Icon,
    /// The models in each unit.
    #[schemars(range(min = 1, max = 40))]
    pub count: u8,
    /// Melee Skill: 4 means 4+.
    #[schemars(range(min = 2, max = 6))]
    pub melee: u8,
    /// Shooting Skill: 4 means 4+.
    #[schemars(range(min = 2, max = 6))]
    pub shooting: u8,
    /// Save: 5 means 5+, and 7 means none.
    #[schemars(range(min = 2, max = 7))]
    pub save: u8,
    /// What 2d6 must reach in a morale test, so lower is better.
    #[schemars(range(min = 2, max = 12))]
    pub morale: u8,
    /// Its special rules.
    #[serde(default)]
    pub special: Vec<Special>,
}

/// A special rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    /// It shoots up to 6 cells.
    Bows,
    /// It gains a further 1 for outranking.
    Horde,
    /// It quarrels on a 1 at the start of its turn.
    Rebellious,
}

/// A side.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Army {
    /// What the side is called.
    pub name: Field<String>,
    /// Its units.
    #[schemars(length(min = 1, max = MAX_UNITS))]
    pub units: Vec<Unit>,
}

/// One unit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    /// Its number, which no other unit of either side has.
    #[schemars(range(min = 1, max = MAX_NUMBER))]
    pub number: Field<u8>,
    /// The name of its profile.
    pub name: Field<String>,
    /// Its cell, or the one that it starts from if deployment is free.
    pub at: Field<String>,
    /// What it carries, for an attacker in a scenario with no grid.
    pub gear: Option<Field<Gear>>,
}
