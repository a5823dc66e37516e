//! A scenario file as it is written.

pub mod load;

use sandtable_core::{Icon, Shape, file::Field, scene::Theme};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    file::load::{MAX_SP, MAX_UNITS},
    rules::troops::{Kind, Quality, Spell, Trait, Weapon},
};

/// A battle of Portable Hammer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// Squares, hexes or offset squares.
    #[serde(default)]
    pub grid: Shape,
    /// One sign to an area: . open, = road, h hill, w woods, b built-up, ~ river, f ford, # wall, G gate, r rubble.
    pub map: Field<String>,
    /// The look of open ground.
    #[serde(default)]
    pub theme: Theme,
    /// The turn limit, from 1 to 60.
    #[schemars(range(min = 1, max = 60))]
    pub turns: u8,
    /// Whether initiative and allowances come from dice or cards.
    #[serde(default)]
    pub activation: Method,
    /// Whether a side sees only the enemies near its own units.
    #[serde(default)]
    pub fog: bool,
    /// Whether a flier's search covers every area within 2.
    #[serde(default)]
    pub wide_search: bool,
    /// Whether groups are drawn as one figure for each Strength Point. No rule changes.
    #[serde(default)]
    pub skirmish_scale: bool,
    /// How the battle is judged.
    #[serde(default)]
    pub victory: VictoryEntry,
    /// The two armies.
    pub sides: Field<Vec<SideEntry>>,
}

/// How initiative and allowances are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    #[default]
    Dice,
    Cards,
}

/// The side holding more of the areas at the end wins, and then the side that lost fewer Strength Points.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VictoryEntry {
    /// The objectives, such as "B4, E4".
    pub areas: Option<Field<String>>,
    /// A side that instead wins at once by holding them all in an end phase, and otherwise loses.
    pub attacker: Option<Field<String>>,
}

/// An army.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    /// What players call it.
    pub name: Field<String>,
    /// Its home edge: north, south, east or west. On hexes and offset squares, east or west.
    pub home: Field<String>,
    /// Where it deploys, such as "A1-C8".
    pub deploy: Field<String>,
    /// Whether the walls and gates are its own.
    #[serde(default)]
    pub owns_walls: bool,
    /// Its roster, in order.
    pub units: Vec<UnitEntry>,
}

/// One or more like units. Any rating that is left out is the type's.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    /// Which rules it follows.
    #[serde(rename = "type")]
    pub kind: Field<Kind>,
    /// What orders call it. Several are numbered.
    pub name: Option<Field<String>>,
    /// How many there are.
    #[schemars(range(min = 1, max = MAX_UNITS))]
    pub count: Option<u8>,
    /// The picture on its counter.
    pub icon: Option<Icon>,
    /// Elite, average or poor.
    #[serde(default)]
    pub quality: Quality,
    /// Strength Points, from 1 to 12.
    #[schemars(range(min = 1, max = MAX_SP))]
    pub sp: Option<u8>,
    /// Areas a turn, up to 8, or a flier's points, from 7 to 20.
    #[serde(rename = "move")]
    #[schemars(range(min = 1, max = 20))]
    pub pace: Option<Field<u8>>,
    /// How far it shoots or breathes, up to 12.
    #[schemars(range(min = 0, max = 12))]
    pub range: Option<u8>,
    /// What it shoots with. On Flying Fighters or a Dragon, this is the rider's.
    pub weapon: Option<Weapon>,
    /// Its special rules.
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// What a Mage knows.
    #[serde(default)]
    pub spells: Vec<Spell>,
    /// For a character, the name of the Flying Fighters or Dragon that he rides, listed before him.
    pub rides: Option<Field<String>>,
    /// How many turns a flier may stay on the board.
    #[schemars(range(min = 1, max = 60))]
    pub endurance: Option<u8>,
}
