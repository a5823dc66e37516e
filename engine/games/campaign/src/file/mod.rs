//! A map campaign's file as it is written.

mod fields;
pub mod load;

use std::borrow::Cow;

use sandtable_core::{
    Icon, Shape,
    file::{
        Field,
        image::{ImageGrid, ImageSize},
    },
    scene::Theme,
    seat::MAX_SIDES,
    traits::TraitEntry,
};
use sandtable_free::theatre::{self, Height, River, Road, Terrain};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::rules::{MAX_ARMIES, MAX_PIECES};

/// A campaign on a map, with hidden armies.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many rounds the campaign lasts.
    #[schemars(range(min = 1, max = 50))]
    pub rounds: u16,
    /// The points for winning a battle. It is 1 if left out.
    #[schemars(range(min = 0, max = 100))]
    pub victory_points: Option<u8>,
    /// The percent of its strength that a piece regains in a round of rest. It is 25 if left out.
    #[schemars(range(min = 0, max = 100))]
    pub rest: Option<u8>,
    /// How the cells are laid out. They are squares if it is left out.
    #[serde(default)]
    pub grid: Shape,
    /// The look of open ground.
    #[serde(default)]
    pub theme: Theme,
    /// The country, with the sign of a terrain for each cell. It can be left out if there is an image.
    pub map: Option<Field<String>>,
    /// Your own picture of the map: a PNG, JPEG or WebP beside this file, or uploaded with it.
    pub image: Option<Field<String>>,
    /// How the grid lies on the image.
    pub image_grid: Option<Field<ImageGrid>>,
    /// The image's size when `image_grid` was measured. An upload fills it in.
    pub image_size: Option<Field<ImageSize>>,
    /// What each sign of the map stands for. If it is left out, "." is open ground.
    #[serde(default = "theatre::open_ground")]
    #[schemars(length(min = 1, max = 16))]
    pub terrain: Vec<Terrain>,
    /// Roads, which run across the terrain.
    #[serde(default)]
    #[schemars(length(max = 24))]
    pub roads: Vec<Road>,
    /// Rivers, which run across the terrain.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub rivers: Vec<River>,
    /// Raised ground, whatever its terrain.
    #[serde(default)]
    #[schemars(length(max = 40))]
    pub heights: Vec<Height>,
    /// The towns and other places that factions hold.
    #[schemars(length(min = 1, max = 40))]
    pub places: Vec<Place>,
    /// The kinds of piece that armies are made of.
    #[schemars(length(min = 1, max = 24))]
    pub troops: Vec<Troop>,
    /// What survivors can earn.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub traits: Vec<TraitEntry>,
    /// From two to eight factions.
    #[schemars(length(min = 2, max = MAX_SIDES))]
    pub sides: Vec<Faction>,
    /// The battlefields, each for some kinds of ground.
    #[schemars(length(min = 1, max = 12))]
    pub fields: Vec<Battlefield>,
}

/// A cell that a faction can own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: Field<String>,
    /// Its cell, such as "H7".
    pub at: Field<String>,
    /// The faction that starts with it. It is nobody's if this is left out.
    pub owner: Option<Field<String>>,
    /// The coin that it pays each round. It is 1 if left out.
    #[schemars(range(min = 0, max = 100))]
    pub income: Option<u8>,
    /// The points that it scores each round. It is 1 if left out.
    #[schemars(range(min = 0, max = 100))]
    pub points: Option<u8>,
    /// How many cells away it sees for its owner. It is 2 if left out.
    #[schemars(range(min = 0, max = 30))]
    pub sight: Option<u8>,
    /// The field of a battle here, if not that of its ground.
    pub field: Option<Field<String>>,
}

/// A kind of piece. It fights only in the rulesets for which it has keys.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    pub name: Field<String>,
    /// The coin that one costs to recruit.
    #[schemars(range(min = 1, max = 100))]
    pub cost: u8,
    /// How much it can spend on marching in a round.
    #[serde(rename = "move")]
    #[schemars(range(min = 1, max = 24))]
    pub pace: u8,
    /// How many cells away it can see. It is 2 if left out.
    #[schemars(range(min = 0, max = 30))]
    pub sight: Option<u8>,
    /// The picture on the counter of an army that it leads.
    pub icon: Option<Icon>,
    /// Its keys as a figure of a Skirmish scenario.
    pub skirmish: Option<Field<Keys>>,
    /// Its keys as a unit of a Portable Hammer scenario.
    pub hammer: Option<Field<Keys>>,
    /// Its keys as a unit of a `battle` scenario.
    pub battle: Option<Field<Keys>>,
    /// Its keys as a unit of a Siege scenario.
    pub siege: Option<Field<Keys>>,
    /// Its keys as a unit of a Squads scenario.
    pub squads: Option<Field<Keys>>,
}

/// A faction.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    pub name: Field<String>,
    /// What it alone is told at the start.
    pub briefing: Option<Field<String>>,
    /// The coin that it starts with. It is 0 if left out.
    #[schemars(range(min = 0, max = 999))]
    pub treasury: Option<u16>,
    /// The troops that it can recruit. It can recruit any if this is left out.
    #[schemars(length(max = 24))]
    pub recruits: Option<Vec<Field<String>>>,
    /// What its recruits are called, in order. Later ones are named for where they are raised.
    #[serde(default)]
    #[schemars(length(max = 60))]
    pub names: Vec<Field<String>>,
    #[schemars(length(min = 1, max = MAX_ARMIES))]
    pub armies: Vec<Army>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub name: Field<String>,
    /// A cell, or the name of a place.
    pub at: Field<String>,
    #[schemars(length(min = 1, max = MAX_PIECES))]
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// No other piece or army of its faction has it, and it has no digits.
    pub name: Field<String>,
    /// The name of one of the troops.
    pub troop: Field<String>,
}

/// Where battles on some ground are fought. Its first side attacks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Battlefield {
    pub name: Field<String>,
    /// "skirmish", "hammer", "battle", "siege" or "squads".
    pub ruleset: Field<String>,
    /// How each side wins.
    pub briefing: Field<String>,
    /// The names of the terrains that it is for. With none, it is for all that no other field has.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub ground: Vec<Field<String>>,
    /// The most pieces that a side fields. It is 6 if left out.
    #[schemars(range(min = 2, max = 24))]
    pub most: Option<u8>,
    /// The areas in which the attacker and the defender deploy, if the scenario does not say.
    #[schemars(length(min = 2, max = 2))]
    pub zones: Option<Vec<Field<String>>>,
    /// Keys that each of the attacker's pieces has here, and then each of the defender's.
    #[schemars(length(min = 2, max = 2))]
    pub kit: Option<Vec<Keys>>,
    /// The keys of a scenario of that ruleset, without a heading or any pieces.
    pub scenario: Keys,
}

/// Keys that another ruleset reads and checks.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Keys(pub toml::Table);

impl JsonSchema for Keys {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Keys".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object" })
    }
}
