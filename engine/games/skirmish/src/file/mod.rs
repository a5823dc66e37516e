//! A scenario file as it is written. The comments here are the editor's help.

pub mod figures;
pub mod load;
pub mod warband;

use sandtable_core::{Icon, file::Field, scene::Theme, warband::MAX_POINTS};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    file::figures::{MAX_MODIFIER, MAX_SIDE, MAX_TRAIT},
    rules::route::MAX_STEPS,
};

const MAX_COST: u8 = 20;
/// The most weapons, missiles or armours that a file may add.
const MAX_ITEMS: usize = 48;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// The table, one sign to an inch: `.` open, `=` road, `H` bridge, `:` stony ground, `~` creek,
    /// `*` brush, `T` thick woods, `t` light woods, `R` ruin, `#` building.
    pub map: Field<String>,
    /// The look of the ground.
    #[serde(default)]
    pub theme: Theme,
    /// The last turn, from 1 to 60.
    #[schemars(range(min = 1, max = 60))]
    pub turns: u8,
    /// The side that takes the first phase of turn 1 without drawing for initiative.
    pub first: Option<Field<String>>,
    /// Ground that decides the game after the last turn, for the side with more figures standing on it.
    pub objective: Option<ObjectiveFile>,
    /// The two sides.
    pub sides: Field<Vec<SideFile>>,
    /// Melee weapons besides the standard ones.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub weapons: Vec<WeaponFile>,
    /// Missile weapons besides the standard ones.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub missiles: Vec<MissileFile>,
    /// Kinds of armour besides the standard ones.
    #[serde(default)]
    #[schemars(length(max = MAX_ITEMS))]
    pub armours: Vec<ArmourFile>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveFile {
    /// What it is called in a sentence: "the fold".
    pub name: Field<String>,
    /// Its points: "F6-G7".
    pub area: Field<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideFile {
    /// A name that reads well after "the": "Saxons".
    pub name: Field<String>,
    /// From 0 to 6. It adds to morale, and to the cost of every figure.
    #[schemars(range(min = 0, max = MAX_MODIFIER))]
    pub motivation: u8,
    /// The side deploys in secret, hidden in the cover of this area: "A1-K24". Only one side may.
    pub hides_in: Option<Field<String>>,
    /// The side starts off the table, and enters in a secret order by these points of one edge.
    pub enters_at: Option<Field<String>>,
    /// The listed order of march, by the names of figures. Any left out follow in roster order.
    #[serde(default)]
    #[schemars(length(max = MAX_SIDE))]
    pub march: Vec<Field<String>>,
    /// The side loses on having this many casualties.
    #[schemars(range(min = 1, max = MAX_SIDE))]
    pub breaks_at: Option<u8>,
    /// The side wins a game that is undecided after the last turn.
    #[serde(default)]
    pub wins_on_time: bool,
    /// A player may field a warband of up to this many points in place of the roster.
    #[schemars(range(min = 1, max = MAX_POINTS))]
    pub warband_points: Option<u16>,
    /// The roster, of 1 to 24 figures in all.
    pub figures: Vec<FigureFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FigureFile {
    /// The name of one such figure: "Archer". Several are numbered from 1.
    pub name: Field<String>,
    /// How many there are. The default is 1.
    #[schemars(range(min = 1, max = MAX_SIDE))]
    pub count: Option<u8>,
    /// The picture on its counter. The default suits its weapons.
    pub icon: Option<Icon>,
    /// Its melee weapon: "sword". The default is unarmed.
    pub weapon: Option<Field<String>>,
    /// Its missile weapon: "self bow".
    pub missile: Option<Field<String>>,
    /// Its armour, or its horse: "mail and shield", "light cavalry". The default is none.
    pub armour: Option<Field<String>>,
    /// Extra cards for its side's morale, up to 5.
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    pub leader: Option<u8>,
    /// Extra cards in melee, up to 5.
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    pub bruiser: Option<u8>,
    /// Extra cards when it is shot at, up to 5.
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    pub tough: Option<u8>,
    /// Extra cards when it shoots, up to 5.
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    pub dead_shot: Option<u8>,
    /// The most moves that it may make in a phase, from 1 to 3. The default is 3.
    #[schemars(range(min = 1, max = 3))]
    pub moves: Option<u8>,
    /// Its side loses when it becomes a casualty.
    #[serde(default)]
    pub vital: bool,
    /// Its side wins when it stands on one of these points, outside every enemy's reach: "X12-X13".
    pub goal: Option<Field<String>>,
    /// A point for each figure: where it starts or, if its side hides, its listed set-up.
    #[serde(default)]
    #[schemars(length(max = MAX_SIDE))]
    pub at: Vec<Field<String>>,
}

/// How far a weapon reaches in melee.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// Half an inch.
    Small,
    /// 1 inch.
    Normal,
    /// 2 inches.
    Long,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponFile {
    /// What figures call it.
    pub name: Field<String>,
    /// Its attack modifier, which is also its cost, from 0 to 6.
    #[schemars(range(min = 0, max = MAX_MODIFIER))]
    pub modifier: u8,
    /// How far it reaches.
    pub reach: Reach,
    /// It leaves no hand for a shield in melee.
    #[serde(default)]
    pub two_handed: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MissileFile {
    /// What figures call it.
    pub name: Field<String>,
    /// Its cost in points, from 0 to 20.
    #[schemars(range(min = 0, max = MAX_COST))]
    pub cost: u8,
    /// What it adds to the shooter's card, from 0 to 6.
    #[schemars(range(min = 0, max = MAX_MODIFIER))]
    pub modifier: u8,
    /// Its range in inches, from 1 to 96. The default is no limit.
    #[schemars(range(min = 1, max = 96))]
    pub range: Option<u8>,
    /// How many can be thrown, from 1 to 20. The default is no limit, as for a bow.
    #[schemars(range(min = 1, max = 20))]
    pub shots: Option<u8>,
    /// How far it reaches in melee, if it serves there until the last is thrown.
    pub reach: Option<Reach>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArmourFile {
    /// What figures call it.
    pub name: Field<String>,
    /// Its cost in points, from 0 to 20.
    #[schemars(range(min = 0, max = MAX_COST))]
    pub cost: u8,
    /// Its defence modifier, from 0 to 6.
    #[schemars(range(min = 0, max = MAX_MODIFIER))]
    pub defence: u8,
    /// The length of a move in inches, from 2 to 16.
    #[serde(rename = "move")]
    #[schemars(range(min = 2, max = MAX_STEPS))]
    pub pace: u8,
    /// It includes a shield.
    #[serde(default)]
    pub shield: bool,
    /// It makes a figure cavalry.
    #[serde(default)]
    pub cavalry: bool,
}
