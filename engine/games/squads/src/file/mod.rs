//! A scenario file as its author writes it.

pub mod armoury;
pub mod load;
mod units;

use sandtable_core::{Icon, file::Field, scene::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::file::armoury::{MAX_ATTACKS, MAX_PARRIES};

const MAX_NUMBER: u8 = 99;
const MAX_UNITS: u8 = 12;

/// A scenario for science-fiction squads.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many rounds the game lasts.
    #[schemars(range(min = 1, max = 20))]
    pub rounds: u8,
    /// Whether duels use the classic method, unless the lobby says otherwise.
    #[serde(default)]
    pub classic: bool,
    /// The look of the ground. It is `wasteland` if left out.
    pub theme: Option<Theme>,
    /// One sign to an inch: `.` open, `:` cover, `#` solid and `*` an objective.
    pub map: Field<String>,
    /// What a side scores at the end.
    #[serde(default)]
    pub scoring: Scoring,
    /// The kinds of infantry.
    #[serde(default)]
    pub figures: Vec<FigureEntry>,
    /// The kinds of vehicle.
    #[serde(default)]
    pub vehicles: Vec<VehicleEntry>,
    /// The weapons that figures and vehicles can carry.
    #[serde(default)]
    pub weapons: Vec<WeaponEntry>,
    /// Two sides. The first holds the western edge, deploys first and moves first.
    pub sides: Field<Vec<SideEntry>>,
}

/// The points that a side scores at the end.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Scoring {
    /// For each enemy unit removed or wrecked.
    pub unit: u8,
    /// More for the enemy commander.
    pub commander: u8,
    /// For each objective held.
    pub objective: u8,
}

impl Default for Scoring {
    fn default() -> Scoring {
        Scoring {
            unit: 1,
            commander: 1,
            objective: 3,
        }
    }
}

/// A kind of infantry.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FigureEntry {
    /// What one figure is called.
    pub name: Field<String>,
    /// The picture on its counter.
    pub icon: Option<Icon>,
    /// A character is a unit of one figure, and may be the commander.
    #[serde(default)]
    pub character: bool,
    /// How many inches it Advances.
    #[serde(rename = "move")]
    #[schemars(range(min = 1, max = 15))]
    pub movement: u8,
    /// What it adds to its score in a duel.
    #[schemars(range(min = 0, max = 10))]
    pub fight: u8,
    /// Its dice in a classic duel. In an accelerated one, the higher Attacks adds 1.
    #[schemars(range(min = 1, max = MAX_ATTACKS))]
    pub attacks: u8,
    /// Its Parries, which are 0 if left out.
    #[schemars(range(min = 0, max = MAX_PARRIES))]
    pub parries: Option<u8>,
    /// The higher Reflex wins a tied duel.
    #[schemars(range(min = 1, max = 10))]
    pub reflex: u8,
    /// The least that its die must show to hit. Leave it out for a figure that cannot shoot.
    #[schemars(range(min = 2, max = 6))]
    pub shoot: Option<u8>,
    /// How hard it strikes, and how hard it is to wound.
    #[schemars(range(min = 1, max = 10))]
    pub might: u8,
    /// Its Wounds, which are 1 if left out.
    #[schemars(range(min = 1, max = 10))]
    pub wounds: Option<u8>,
    /// The least that its die must show to save. Leave it out for no Save.
    #[schemars(range(min = 2, max = 6))]
    pub save: Option<u8>,
    /// The most that 2d6 may show for its unit to pass a test.
    #[schemars(range(min = 2, max = 12))]
    pub nerve: u8,
}

/// A kind of vehicle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VehicleEntry {
    /// What it is called.
    pub name: Field<String>,
    /// The picture on its counter.
    pub icon: Option<Icon>,
    /// How many inches it Drives.
    #[serde(rename = "move")]
    #[schemars(range(min = 1, max = 30))]
    pub movement: u8,
    /// The least that its die must show to hit, which is 4 if left out.
    #[schemars(range(min = 2, max = 6))]
    pub shoot: Option<u8>,
    /// What a die plus Strength must reach to penetrate.
    #[schemars(range(min = 2, max = 18))]
    pub armour: u8,
    /// Its crew, counting the driver.
    #[schemars(range(min = 1, max = 9))]
    pub crew: u8,
    /// Its gun.
    pub weapon: Option<Field<String>>,
    /// Whether an infantry unit may start aboard.
    #[serde(default)]
    pub transport: bool,
}

/// A weapon.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponEntry {
    /// What it is called.
    pub name: Field<String>,
    /// The picture on the counter of a specialist who carries it.
    pub icon: Option<Icon>,
    /// In inches. Leave it out for any range.
    #[schemars(range(min = 1, max = 99))]
    pub range: Option<u8>,
    /// What it adds to the die to wound or to penetrate.
    #[schemars(range(min = 1, max = 12))]
    pub strength: u8,
    /// What it takes from a Save, which is 0 if left out.
    #[schemars(range(min = 0, max = 6))]
    pub pierce: Option<u8>,
    /// How it fires, which is `single` if left out.
    #[serde(default)]
    pub kind: WeaponKind,
    /// Infantry cannot use a heavy weapon after moving.
    #[serde(default)]
    pub heavy: bool,
}

/// How a weapon fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponKind {
    /// One roll for one hit.
    #[default]
    Single,
    /// One roll for two sustained dice of hits.
    Sustained,
    /// A template that lands without a roll.
    Flame,
    /// A template that scatters if it misses.
    Blast,
    /// A template lobbed at any point in range, seen or not.
    Guess,
    /// A guess weapon that must see its point, answers on 4+ and lands once in a game.
    Comlink,
}

/// A side and its force.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    /// What the side is called.
    pub name: Field<String>,
    /// The number of the character who commands a strict hierarchy. Leave it out to let the
    /// player choose.
    #[schemars(range(min = 1, max = MAX_NUMBER))]
    pub commander: Option<Field<u8>>,
    /// Its units.
    #[schemars(length(min = 1, max = MAX_UNITS))]
    pub units: Vec<UnitEntry>,
}

/// A squad, character or vehicle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    /// The number by which orders know it, which no other unit of either side may have.
    #[schemars(range(min = 1, max = MAX_NUMBER))]
    pub number: Field<u8>,
    /// The name of one of the `figures` or `vehicles`.
    pub kind: Field<String>,
    /// What the unit is called, without its number. It is the kind's name if left out.
    pub name: Option<Field<String>>,
    /// How many figures it has, counting the specialist. It is 1 if left out.
    #[schemars(range(min = 1, max = 10))]
    pub count: Option<u8>,
    /// The picture on its counters, in place of the kind's.
    pub icon: Option<Icon>,
    /// Its usual weapon. For a vehicle it replaces the kind's gun.
    pub weapon: Option<Field<String>>,
    /// The weapon that its last figure carries instead.
    pub specialist: Option<Field<String>>,
    /// The packs with which it can Jump.
    pub packs: Option<Packs>,
    /// Whether it can lay smoke, once in the game.
    #[serde(default)]
    pub smoke: bool,
    /// Its anchor unless the player chooses another, within four columns of its home edge.
    pub at: Option<Field<String>>,
    /// The number of the transport in which it starts, in place of `at`.
    #[schemars(range(min = 1, max = MAX_NUMBER))]
    pub aboard: Option<Field<u8>>,
}

/// Jump packs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Packs {
    /// They never fail.
    Sound,
    /// Each malfunctions on a 1.
    Crude,
}
