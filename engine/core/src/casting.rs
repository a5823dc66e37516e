//! Who really fights a scenario: what a campaign or a warband changes in a side's force.
//!
//! A casting travels in [`crate::Options`], and [`crate::Roster::load`] applies it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Table, Value};

use crate::{Point, Side, file::Problems, reader, words};

/// The sides that are not as their scenario lists them.
pub type Casting = BTreeMap<Side, Cast>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cast {
    /// Some of the scenario's pieces are taken. The others stay as they are listed.
    Parts(Vec<Part>),
    /// These fight instead of the scenario's pieces.
    Force(Force),
}

/// An entry of a scenario's roster, whose pieces can be given out as parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub name: String,
    pub count: u8,
    /// The battle could not be won, or lost, as it is meant to be without it.
    pub is_decisive: bool,
}

/// The next piece of a role, as someone plays it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part {
    /// Its place among the side's [`crate::Ruleset::roles`].
    pub role: u8,
    pub name: String,
    /// The piece is left off the table.
    pub absent: bool,
    pub effects: Vec<Effect>,
    /// The strength that it has lost already, as a ruling counts wounds.
    pub losses: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Force {
    pub recruits: Vec<Recruit>,
    /// Where it deploys, if not where the scenario's own force does.
    pub zone: Option<Vec<Point>>,
}

/// One entry of a force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recruit {
    /// The entry as a scenario of this ruleset would list it, in TOML.
    pub listing: String,
    /// The strength that each of its pieces has lost already.
    pub losses: u8,
    /// What it is called, if not what its listing says.
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A change to one key of a piece, which the author of a campaign names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Effect {
    pub key: String,
    pub edit: Edit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edit {
    /// Adds to the number that is written, or to 0.
    Add(i64),
    Set(String),
    /// Adds a word to a list.
    Include(String),
}

impl Effect {
    /// A listing with this change, which passes the same checks as one that was written so.
    pub fn apply<L>(&self, listing: &L) -> Result<L, Problems>
    where
        L: Serialize + DeserializeOwned + JsonSchema,
    {
        let mut table = Table::try_from(listing).expect("a listing is a table of plain values");
        let key = words::parts(&self.key).join("_");
        let value = match (&self.edit, table.remove(&key)) {
            (Edit::Add(amount), written) => {
                let written = written.as_ref().and_then(Value::as_integer);
                written.unwrap_or(0).saturating_add(*amount).into()
            }
            (Edit::Set(word), _) => word.parse().unwrap_or_else(|_| Value::from(word.as_str())),
            (Edit::Include(word), written) => {
                let written = written.as_ref().and_then(Value::as_array);
                let mut list = written.cloned().unwrap_or_default();
                list.retain(|item| item.as_str().is_none_or(|item| !words::same(item, word)));
                list.push(word.as_str().into());
                Value::Array(list)
            }
        };
        table.insert(key, value);
        reader::read(&reader::write(&table))
    }
}
