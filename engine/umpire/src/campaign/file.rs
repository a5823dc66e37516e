//! A campaign file as it is written.

use sandtable_core::{Colour, Icon, file::Field, scene::Theme, traits::TraitEntry};
use schemars::JsonSchema;
use serde::Deserialize;

pub const MAX_SIDES: usize = 4;
pub const MAX_BATTLES: usize = 24;

/// A campaign: scenarios linked by their results.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub title: Field<String>,
    /// The story, and how the campaign is won.
    pub briefing: Field<String>,
    /// Who wrote the campaign.
    pub credit: Option<Field<String>>,
    /// The country: . open, = road, H bridge, ~ river or sea, f ford, m marsh, * brush, T woods, ^ hill, # town.
    pub map: Field<String>,
    /// The look of open ground.
    #[serde(default)]
    pub theme: Theme,
    /// From 1 to 4 sides.
    #[schemars(length(min = 1, max = MAX_SIDES))]
    pub sides: Vec<SideEntry>,
    /// What survivors can earn.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub traits: Vec<TraitEntry>,
    /// From 1 to 24 battles. The campaign opens with the first.
    #[schemars(length(min = 1, max = MAX_BATTLES))]
    pub battles: Vec<BattleEntry>,
}

/// A side, whose players stay with it from battle to battle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideEntry {
    pub name: Field<String>,
    pub colour: Option<Field<Colour>>,
    /// What marks its victories on the map.
    pub icon: Option<Icon>,
    /// How many of its dead are replaced after each battle. The default is none.
    #[schemars(range(min = 0, max = 24))]
    pub replacements: Option<u8>,
    /// The chronicle's last words if it wins the campaign.
    pub triumph: Option<Field<String>>,
    /// Its named figures or units. The dead are replaced in this order.
    #[serde(default)]
    pub roster: Vec<RoleEntry>,
}

/// Figures or units of one kind.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoleEntry {
    /// What they are. They take the places of the pieces that a scenario calls this.
    pub role: Field<String>,
    /// Other pieces whose places they take.
    #[serde(default)]
    #[schemars(length(max = MAX_BATTLES))]
    pub plays: Vec<Field<String>>,
    /// Those who start the campaign.
    pub names: Vec<Field<String>>,
    /// Those who can replace their dead, in order.
    #[serde(default)]
    pub recruits: Vec<Field<String>>,
}

/// A battle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BattleEntry {
    /// What the map and the chronicle call it.
    pub name: Field<String>,
    /// The id of a built-in scenario, or of one uploaded to the server.
    pub scenario: Field<String>,
    /// Its place on the map.
    pub at: Field<String>,
    /// Who takes each of the scenario's sides, in its order. The default is the campaign's order.
    #[schemars(length(max = MAX_SIDES))]
    pub sides: Option<Vec<Field<String>>>,
    /// What winning it is worth. The default is 1.
    #[schemars(range(min = 0, max = 100))]
    pub points: Option<u8>,
    /// The battle that follows, unless an outcome names another. With none, the campaign ends.
    pub next: Option<Field<String>>,
    #[serde(default)]
    pub outcomes: Vec<OutcomeEntry>,
}

/// What follows from one result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutcomeEntry {
    /// A side, or "nobody" for a draw or a co-operative defeat.
    pub winner: Field<String>,
    /// What the chronicle says.
    pub story: Option<Field<String>>,
    /// A later battle, or "end".
    pub next: Option<Field<String>>,
}
