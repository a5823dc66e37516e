//! A scenario file as it is written.

pub mod load;
mod units;

use sandtable_core::{Icon, file::Field};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{army::MAX_UNITS, switches::SwitchesFile};

const MAX_TURNS: u8 = 50;
const MAX_STRENGTH: u8 = 40;
const MAX_TYPES: u8 = 2 * MAX_UNITS;

/// A battle between two armies.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many turns the game lasts, from 1 to 50. The default is 15.
    #[schemars(range(min = 1, max = MAX_TURNS))]
    pub turns: Option<u8>,
    /// The name of the side that goes first in every turn. The default is the first one listed.
    pub first: Option<Field<String>>,
    /// The side that wins a game left undecided after the last turn. Without it, that is a draw.
    pub undecided: Option<Field<String>>,
    /// The table, 36 by 36 or with `small_table` 24 by 24. Its signs are . open, + road, = bridge,
    /// f ford, : rough, W woods, # town, ^ hill, ~ river, o lake and m marsh.
    pub map: Field<String>,
    /// The modifications to turn on or off.
    #[serde(default)]
    pub switches: SwitchesFile,
    /// What the armies fight over. Without it, they fight until one breaks.
    pub objective: Option<Field<ObjectiveFile>>,
    /// The scenario's own types of unit.
    #[serde(default)]
    #[schemars(length(max = MAX_TYPES))]
    pub types: Vec<TypeFile>,
    /// The two armies.
    pub sides: Field<Vec<SideFile>>,
}

/// A custom type of unit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TypeFile {
    /// What units give as their `type`.
    pub name: Field<String>,
    /// The picture on its counter.
    pub icon: Option<Icon>,
    /// Its Move in inches: 6, 9 or 12.
    #[serde(rename = "move")]
    #[schemars(range(min = 6, max = 12))]
    pub pace: Field<i16>,
    /// Its melee modifier: -2, 0 or 2.
    #[schemars(range(min = -2, max = 2))]
    pub melee: Field<i8>,
    /// Its shooting modifier: -2, 0 or 2. Without it, the type does not shoot.
    #[schemars(range(min = -2, max = 2))]
    pub shooting: Option<Field<i8>>,
    /// The damage that eliminates it, from 1 to 40. The default is 15.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub strength: Option<u8>,
    /// Whether all damage to it is halved.
    #[serde(default)]
    pub armoured: bool,
    /// Whether it stops at the edge of woods and rough ground.
    #[serde(default)]
    pub heavy: bool,
    /// Whether it chases an enemy that routs.
    #[serde(default)]
    pub pursuer: bool,
    /// Whether it passes through friends, and enters woods that are closed to others.
    #[serde(default)]
    pub skirmishers: bool,
}

/// One army.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideFile {
    /// What players call the side.
    pub name: Field<String>,
    /// Its base edge, toward which its units rout.
    pub edge: Field<Edge>,
    /// Where its units' centres may be deployed, such as "C3-AH6".
    pub zone: Field<String>,
    /// Its roster, in order: from 1 to 12 units in all.
    pub units: Field<Vec<UnitFile>>,
}

/// An edge of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    North,
    South,
}

/// One line of a roster.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitFile {
    /// A standard type such as "Medieval Knights", "Caster", one of `types`, or a random army:
    /// "Random Ancient", "Random Dark Ages" or "Random Medieval".
    #[serde(rename = "type")]
    pub troop: Field<String>,
    /// What orders call it. The default is its type's name, without the period.
    pub name: Option<Field<String>>,
    /// How many there are. The default is 1. A random army has 3, 4 or by default 6.
    #[schemars(range(min = 1, max = MAX_UNITS))]
    pub count: Option<u8>,
    /// The picture on its counter. The default is its type's.
    pub icon: Option<Icon>,
    /// The damage that eliminates it, from 1 to 40. The default is its type's.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub strength: Option<u8>,
    /// Whether it is a Hero.
    #[serde(default)]
    pub hero: bool,
    /// Whether it is a General.
    #[serde(default)]
    pub general: bool,
    /// When and where it comes on, if it is a reinforcement.
    pub arrives: Option<ArrivalFile>,
    /// In an entry that stands for one type of a random army: its count for each face of the die.
    #[serde(skip)]
    pub rolled: Option<[u8; 6]>,
}

/// A reinforcement's arrival.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArrivalFile {
    /// The first turn in which it may come on.
    #[schemars(range(min = 1, max = MAX_TURNS))]
    pub turn: Field<u8>,
    /// Its entry points, such as "I34-K34".
    pub at: Field<String>,
}

/// The ground that decides the battle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveFile {
    /// How it is won.
    pub kind: ObjectiveKind,
    /// What reports call it, such as "the hill".
    pub name: Field<String>,
    /// Its points, such as "O15-V22".
    pub area: Field<String>,
    /// For `score`: the points that win at once. Without it, the game runs to its last turn.
    #[schemars(range(min = 1, max = MAX_TURNS))]
    pub points: Option<u8>,
    /// For `escape`: the side that must get through. For `occupy`: the only side that can win by it.
    pub side: Option<Field<String>>,
    /// For `escape`: the name of the unit that must get through.
    pub unit: Option<Field<String>>,
}

/// A way of winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObjectiveKind {
    /// The side with more units in the area scores a point at the end of each turn.
    Score,
    /// The side with more units in the area after the last turn wins.
    Occupy,
    /// A unit wins by ending a move unengaged in the area, and loses by being eliminated.
    Escape,
}
