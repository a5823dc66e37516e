//! A scenario file as it is written.

pub mod load;

use sandtable_core::{Icon, file::Field};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::file::load::MAX_PLAYERS;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// The tiles along each side of the wood, from 2 to 6. They are shuffled for each game.
    #[schemars(range(min = 2, max = 6))]
    pub size: u8,
    /// How many inner edges are impassable.
    #[schemars(range(min = 0, max = 25))]
    pub thickets: Field<u8>,
    /// The landmark to which wards must be led.
    pub haven: Field<String>,
    /// The wards who must be among those saved.
    #[serde(default)]
    pub must_save: Vec<Field<String>>,
    /// The word for a ward that is safe. It is "aboard" if left out.
    pub aboard: Option<Field<String>>,
    /// Whether players see only their own tiles, unless the lobby says otherwise.
    #[serde(default)]
    pub dark: bool,
    /// Whether players are shown notes, unless the lobby says otherwise. It is true if left out.
    pub notes: Option<bool>,
    /// Whether leaving an enemy's spot costs black cards, unless the lobby says otherwise. It is true if left out.
    pub toll: Option<bool>,
    /// The one side that all players join.
    #[schemars(length(equal = 1))]
    pub sides: Vec<SideEntry>,
    /// The parties, turns and goal for each number of players.
    #[schemars(length(min = 1, max = 6))]
    pub lineups: Vec<Lineup>,
    /// The haven and the enemies' exits, in the order in which they are placed.
    #[schemars(length(min = 1, max = 6))]
    pub landmarks: Vec<Landmark>,
    /// The players' characters, in roster order.
    #[schemars(length(min = 1, max = 12))]
    pub heroes: Vec<Figure>,
    /// Those who must be found, in roster order.
    #[schemars(length(min = 1, max = 8))]
    pub wards: Vec<Figure>,
    /// The types of enemy.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub enemies: Vec<Enemy>,
    /// The bands that start in the wood.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub bands: Vec<Band>,
    /// What a joker brings: one event for each face of a die.
    #[schemars(length(equal = 6))]
    pub events: Vec<Omen>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    /// What the players are called together.
    pub name: Field<String>,
    /// The true cells where parties start, such as "C1-E5".
    pub zone: Field<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lineup {
    /// It serves from this many players up to the next lineup's. The first is for 1.
    #[schemars(range(min = 1, max = MAX_PLAYERS))]
    pub players: Field<u8>,
    /// Each party's one or two heroes.
    #[schemars(length(min = 1, max = 6))]
    pub parties: Vec<Field<Vec<Field<String>>>>,
    /// How many turns the game lasts, up to 40.
    #[schemars(range(min = 1, max = 40))]
    pub turns: u8,
    /// How many wards must be saved.
    #[schemars(range(min = 1, max = 8))]
    pub save: Field<u8>,
    /// The true cells where its parties start, in place of the side's.
    pub zone: Option<Field<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// Its name, without "the".
    pub name: Field<String>,
    /// Its picture.
    pub icon: Icon,
    /// The true cells where it may lie.
    pub zone: Field<String>,
}

/// A hero or a ward.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// The name that orders use.
    pub name: Field<String>,
    /// Its picture.
    pub icon: Icon,
    /// Added to its attacks in close combat, from -9 to 9.
    #[schemars(range(min = -9, max = 9))]
    pub fight: i8,
    /// Added to its shots. Without it, it cannot shoot.
    #[schemars(range(min = -9, max = 9))]
    pub shoot: Option<i8>,
    /// Added to its defence.
    #[schemars(range(min = -9, max = 9))]
    pub guard: i8,
    /// How many wounds it can take, up to 9.
    #[schemars(range(min = 1, max = 9))]
    pub wounds: u8,
    /// Its special abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// For a ward: added to its card when someone tries to convince it.
    #[schemars(range(min = -9, max = 9))]
    pub will: Option<i8>,
    /// For a ward: whom it drifts toward. "heroes", "wards", "everyone" or a name.
    pub lure: Option<Field<String>>,
    /// For a ward: the true cells where it may start. It is anywhere if left out.
    pub zone: Option<Field<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    /// What a band of them is called.
    pub name: Field<String>,
    /// What one of them is called, if that differs.
    pub one: Option<Field<String>>,
    /// Its picture.
    pub icon: Icon,
    /// The figures in a band, up to 9.
    #[schemars(range(min = 1, max = 9))]
    pub count: u8,
    /// Added to its attacks in close combat, from -9 to 9.
    #[schemars(range(min = -9, max = 9))]
    pub fight: i8,
    /// Added to its shots. Without it, it cannot shoot.
    #[schemars(range(min = -9, max = 9))]
    pub shoot: Option<i8>,
    /// Added to its defence.
    #[schemars(range(min = -9, max = 9))]
    pub guard: i8,
    /// How many wounds each figure can take, up to 9.
    #[schemars(range(min = 1, max = 9))]
    pub wounds: u8,
    /// Whom it attacks: "heroes", "wards", "everyone" or a name.
    pub prey: Field<String>,
    /// Whom it drifts toward, written as prey is.
    pub lure: Option<Field<String>>,
    /// The landmark to which it carries captives. Without one, a ward that it beats is lost at once.
    pub exit: Option<Field<String>>,
    /// Whether only one band of it can be in the wood at a time.
    #[serde(default)]
    pub unique: bool,
    /// The word for one that is beaten. It is "slain" if left out.
    pub slain: Option<Field<String>>,
    /// Its special abilities.
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// Which ability it is.
    pub is: Field<Power>,
    /// What the scenario calls it.
    pub name: Option<Field<String>>,
    /// For a horn: how many times it may be blown, up to 9.
    #[schemars(range(min = 1, max = 9))]
    pub uses: Option<u8>,
    /// For shuns and friend: "heroes", "wards", "everyone" or a name.
    pub whom: Option<Field<String>>,
    /// For vanish: what then happens at the tile it left.
    pub effect: Option<Field<Effect>>,
    /// For the effect "arrive": the type of enemy.
    pub enemy: Option<Field<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    Tracker,
    Keen,
    Cleave,
    Horn,
    Shuns,
    Friend,
    Vanish,
    Flier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Arrive,
    Cry,
    Heal,
    View,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Band {
    /// Its type of enemy.
    pub enemy: Field<String>,
    /// The true cells where it may start.
    pub zone: Field<String>,
    /// It is placed only with at least this many players.
    #[schemars(range(min = 1, max = MAX_PLAYERS))]
    pub players: Option<u8>,
}

/// A joker's event.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Omen {
    /// What the players are told, in up to 200 characters.
    pub text: Field<String>,
    /// What happens.
    pub effect: Field<Effect>,
    /// For the effect "arrive": the type of enemy.
    pub enemy: Option<Field<String>>,
}
