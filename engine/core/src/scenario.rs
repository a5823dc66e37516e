//! A scenario file as a whole: the keys that every ruleset shares, and the lobby's choices.

use std::{collections::BTreeMap, ops::RangeInclusive};

use schemars::{JsonSchema, Schema, SchemaGenerator, schema_for};
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use crate::{
    Colour, Colours, Ruleset, Seat, Seats, Side,
    casting::Casting,
    file::{Age, Field, Problems},
    reader,
};

/// The largest scenario file, in bytes.
pub const MAX_FILE: usize = 256 * 1024;

/// The keys that open every scenario file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Heading {
    /// Which rules the scenario is for.
    pub ruleset: Field<String>,
    /// The scenario's name, in up to 80 characters.
    pub title: Field<String>,
    /// What the lobby says: the story, and how each side wins.
    pub briefing: Field<String>,
    /// Who wrote the scenario.
    #[serde(default)]
    pub credit: Option<Field<String>>,
    /// Words that /game new finds it by, such as "fantasy". With "beginner" it is offered to newcomers.
    #[serde(default)]
    #[schemars(length(max = 6))]
    pub tags: Vec<Field<String>>,
}

impl Heading {
    const KEYS: [&str; 5] = ["ruleset", "title", "briefing", "credit", "tags"];

    pub fn read(text: &str) -> Result<Heading, Problems> {
        reader::read(text)
    }

    /// The one key that must be known before the rest of a file can be checked.
    pub fn ruleset(text: &str) -> Result<Field<String>, Problems> {
        #[derive(Deserialize, JsonSchema)]
        struct Opening {
            /// Put it on the first line, as in: ruleset = "skirmish".
            ruleset: Field<String>,
        }
        Ok(reader::read::<Opening>(text)?.ruleset)
    }
}

/// The keys that every ruleset's sides have.
#[derive(Deserialize)]
struct SideHeading {
    name: String,
    colour: Option<Field<Colour>>,
}

#[derive(Deserialize)]
struct Sides {
    sides: Vec<SideHeading>,
}

/// The schema of a whole scenario: a ruleset's own keys, and those that all share.
pub fn schema<File: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = File::json_schema(generator).to_value();
    let heading = schema_for!(Heading).to_value();
    for key in Heading::KEYS {
        schema["properties"][key] = heading["properties"][key].clone();
    }
    let required = [&heading, &schema].map(|part| part["required"].as_array());
    schema["required"] = required.into_iter().flatten().flatten().cloned().collect();

    let side = schema["properties"]["sides"]["items"]["$ref"].as_str();
    let side = side.and_then(|path| path.rsplit('/').next());
    let side = side.expect("every ruleset's file lists its sides");
    let colour = generator.subschema_for::<Colour>().to_value();
    generator.definitions_mut()[side]["properties"]["colour"] = colour;
    Schema::try_from(schema).expect("it is still an object")
}

/// Leaves only a ruleset's own keys.
fn remove_shared_keys(file: &mut DeTable<'_>) {
    for key in Heading::KEYS {
        file.remove(key);
    }
    if let Some(DeValue::Array(sides)) = file.get_mut("sides").map(|sides| sides.get_mut()) {
        for side in sides.iter_mut() {
            if let DeValue::Table(side) = side.get_mut() {
                side.remove("colour");
            }
        }
    }
}

/// What a lobby has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    /// How many players the largest side has, or 0 before anyone has joined. A co-operative game
    /// sizes itself by it.
    pub players: u8,
    /// The switches that were set, by id. The others keep the scenario's value.
    pub switches: BTreeMap<String, bool>,
    /// The file of each warband that is fielded in place of a side's own force.
    #[serde(default)]
    pub warbands: BTreeMap<Side, String>,
    /// Who a campaign sends to fight.
    #[serde(default)]
    pub casting: Casting,
    /// Whoever runs the game sees to its [fixtures](Ruleset::fixtures). Otherwise the rules have
    /// the computer fight each at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hosted: bool,
    /// The colours of a campaign's sides, in place of the scenario's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<Colour>,
}

impl Options {
    /// A switch's value: the lobby's if it set one, or else the scenario's.
    pub fn switch(&self, id: &str, scenario: bool) -> bool {
        self.switches.get(id).copied().unwrap_or(scenario)
    }
}

/// A rule that the lobby can turn on or off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    pub id: &'static str,
    /// What it does when on, in under 100 characters.
    pub about: &'static str,
    pub on: bool,
}

/// Who plays a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    /// The names of the sides that players can join. A co-operative game has one.
    pub sides: Vec<String>,
    /// Each seat's name and side. A side's seats are dealt round its players in joining order, and
    /// players share seats when there are more of them.
    pub seats: Vec<(String, Side)>,
    /// A side's seats, who holds them and which of them is ready are its own secret. The others
    /// know only of the side, so a [`crate::Status`] of theirs waits for all its seats or none.
    pub has_private_seats: bool,
    /// How many players one side can take.
    pub players: RangeInclusive<u8>,
    pub switches: Vec<Switch>,
}

impl Lineup {
    /// Sides of one seat each, which a team can share.
    pub fn versus(sides: impl IntoIterator<Item = impl Into<String>>) -> Lineup {
        let sides: Vec<String> = sides.into_iter().map(Into::into).collect();
        let seats = sides.iter().cloned().zip((0..).map(Side)).collect();
        Lineup {
            sides,
            seats,
            has_private_seats: false,
            players: 1..=6,
            switches: Vec::new(),
        }
    }

    pub fn all_seats(&self) -> Seats {
        (0..self.seats.len() as u8).map(Seat).collect()
    }

    pub fn seats_of(&self, side: Side) -> Seats {
        self.all_seats()
            .iter()
            .filter(|&seat| self.side_of(seat) == side)
            .collect()
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        self.seats[seat.index()].1
    }

    pub fn seat_name(&self, seat: Seat) -> &str {
        &self.seats[seat.index()].0
    }
}

/// A validated scenario.
#[derive(Debug)]
pub struct Scenario<R> {
    pub heading: Heading,
    pub colours: Colours,
    pub rules: R,
}

impl<R: Ruleset> Scenario<R> {
    pub fn load(text: &str, options: &Options, age: Age) -> Result<Scenario<R>, Problems> {
        let mut generator = SchemaGenerator::default();
        let mut schema = schema::<R::File>(&mut generator);
        schema.insert("$defs".to_owned(), generator.take_definitions(true).into());

        let mut table = reader::document(text, &schema)?;
        let heading: Heading = reader::convert(table.clone())?;
        let Sides { mut sides } = reader::convert(table.clone())?;
        remove_shared_keys(table.get_mut());
        let file = reader::convert(table)?;

        let mut problems = Problems::default();
        problems.text(&heading.title, "title", 80);
        problems.text(&heading.briefing, "briefing", 1500);
        if let Some(credit) = &heading.credit {
            problems.text(credit, "credit", 300);
        }
        for tag in &heading.tags {
            problems.text(tag, "tag", 20);
        }
        for (side, &colour) in sides.iter_mut().zip(&options.colours) {
            side.colour = Some(colour.into());
        }
        let sides = sides.iter().map(|side| (&*side.name, side.colour.as_ref()));
        let colours = Colours::choose(sides, &mut problems);
        let rules = R::load(file, options, &mut problems);
        Ok(Scenario {
            rules: problems.verdict(rules, age)?,
            heading,
            colours,
        })
    }
}
