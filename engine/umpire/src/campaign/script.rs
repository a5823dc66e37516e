//! Rewrites a scenario file's rosters, by the conventions that the rulesets' formats share.
//!
//! A side's roster is its list of tables. An entry is known by its `name`, `kind` or `type`, and is
//! `count` pieces, each with its own `at` if that is a list; with a `number` it is one unit. A
//! scenario without such lists has no parts to give out.

use sandtable_core::{Side, words};
use toml::{Table, Value};

use super::plan::{Edit, Effect};

/// A piece with any of these decides how its battle can be won.
const DECISIVE: [&str; 3] = ["vital", "goal", "gear"];

#[derive(Clone)]
pub(super) struct Script(Table);

/// An entry of a roster.
pub(super) struct Entry {
    pub label: String,
    pub pieces: usize,
    pub decisive: bool,
}

/// One piece of an entry, taken by someone or, if they are absent, left off the table.
#[derive(Clone)]
pub(super) struct Part<'a> {
    /// The scenario's.
    pub side: Side,
    pub entry: usize,
    pub name: &'a str,
    pub absent: bool,
    pub effects: Vec<&'a Effect>,
}

/// A file may spell a key in any case, with spaces or hyphens.
fn spelling(key: &str) -> String {
    words::parts(key).join("_")
}

fn respelt(table: Table) -> Table {
    fn within(value: Value) -> Value {
        match value {
            Value::Table(table) => Value::Table(respelt(table)),
            Value::Array(list) => Value::Array(list.into_iter().map(within).collect()),
            other => other,
        }
    }
    table
        .into_iter()
        .map(|(key, value)| (spelling(&key), within(value)))
        .collect()
}

fn is_roster(value: &Value) -> bool {
    (value.as_array()).is_some_and(|list| list.first().is_some_and(Value::is_table))
}

fn is_word(value: Option<&Value>, word: &str) -> bool {
    (value.and_then(Value::as_str)).is_some_and(|own| words::same(own, word))
}

fn label(entry: &Table) -> &str {
    let mut keys = ["name", "kind", "type"].into_iter();
    keys.find_map(|key| entry.get(key)?.as_str())
        .unwrap_or_default()
}

fn pieces(entry: &Table) -> i64 {
    let count = entry.get("count").filter(|_| !entry.contains_key("number"));
    count.and_then(Value::as_integer).unwrap_or(1)
}

/// Takes one piece from an entry, and says whether any are left.
fn split(entry: &mut Table) -> (Table, bool) {
    let (mut piece, left) = (entry.clone(), pieces(entry) - 1);
    if left > 0 {
        piece.remove("count");
        entry.insert("count".into(), left.into());
        if let Some(Value::Array(places)) = entry.get_mut("at")
            && !places.is_empty()
        {
            piece.insert("at".into(), vec![places.remove(0)].into());
        }
    }
    (piece, left > 0)
}

fn apply(effect: &Effect, piece: &mut Table) {
    let key = spelling(&effect.key);
    let value = match &effect.edit {
        Edit::Add(amount) => {
            let written = piece.get(&key).and_then(Value::as_integer).unwrap_or(0);
            written.saturating_add((*amount).into()).into()
        }
        Edit::Set(word) => word.parse().unwrap_or_else(|_| Value::from(word.as_str())),
        Edit::Include(word) => {
            let mut list = (piece.get(&key).and_then(Value::as_array).cloned()).unwrap_or_default();
            list.retain(|item| !is_word(Some(item), word));
            list.push(word.as_str().into());
            Value::Array(list)
        }
    };
    piece.insert(key, value);
}

impl Script {
    pub fn read(text: &str) -> Script {
        Script(respelt(text.parse().unwrap_or_default()))
    }

    fn side(&self, side: Side) -> Option<&Table> {
        self.0.get("sides")?.get(side.index())?.as_table()
    }

    fn side_mut(&mut self, side: Side) -> Option<&mut Table> {
        self.0
            .get_mut("sides")?
            .get_mut(side.index())?
            .as_table_mut()
    }

    /// A side's roster, and its key.
    fn roster(&self, side: Side) -> Option<(String, Vec<Table>)> {
        let (key, roster) = self
            .side(side)?
            .iter()
            .find(|(_, value)| is_roster(value))?;
        let entries = roster.as_array()?.iter().filter_map(Value::as_table);
        Some((key.clone(), entries.cloned().collect()))
    }

    /// Whether the battle's objective is about this piece.
    fn is_objective(&self, side: Side, label: &str) -> bool {
        let owner = self.side(side).map(self::label).unwrap_or_default();
        self.0.get("objective").is_some_and(|objective| {
            is_word(objective.get("unit"), label) && is_word(objective.get("side"), owner)
        })
    }

    pub fn entries(&self, side: Side) -> Vec<Entry> {
        let (_, roster) = self.roster(side).unwrap_or_default();
        let entry = |entry: &Table| Entry {
            label: label(entry).to_owned(),
            pieces: pieces(entry).try_into().unwrap_or(0),
            decisive: self.is_objective(side, label(entry))
                || DECISIVE.iter().any(|&key| {
                    entry
                        .get(key)
                        .is_some_and(|value| value.as_bool() != Some(false))
                }),
        };
        roster.iter().map(entry).collect()
    }

    /// The number of the unit with this name, if the scenario numbers its units.
    pub fn number(&self, side: Side, name: &str) -> Option<i64> {
        let (_, roster) = self.roster(side)?;
        roster
            .iter()
            .find(|entry| label(entry) == name)?
            .get("number")?
            .as_integer()
    }

    /// The scenario's text with these parts given out.
    pub fn with(&self, parts: &[Part]) -> String {
        let (mut script, mut sides) = (self.clone(), Vec::new());
        for part in parts {
            if !sides.contains(&part.side) {
                sides.push(part.side);
                script.recast(part.side, parts);
            }
        }
        toml::to_string(&script.0).unwrap_or_default()
    }

    fn recast(&mut self, side: Side, parts: &[Part]) -> Option<()> {
        let (key, entries) = self.roster(side)?;
        let (mut roster, mut renamed) = (Vec::new(), Vec::new());
        for (index, mut entry) in entries.into_iter().enumerate() {
            let (label, mut any_left) = (label(&entry).to_owned(), true);
            for part in parts
                .iter()
                .filter(|part| (part.side, part.entry) == (side, index))
            {
                let piece;
                (piece, any_left) = split(&mut entry);
                renamed.push((label.clone(), part));
                if !part.absent {
                    roster.push(self.dress(piece, part));
                }
            }
            roster.extend(any_left.then_some(entry));
        }

        self.side_mut(side)?.insert(key.clone(), roster.into());
        for (label, part) in renamed {
            self.follow_name(&key, &label, part);
        }
        Some(())
    }

    /// Gives a piece its name and traits. Where its `name` picks a shared profile, it gets a
    /// profile of its own, and the traits go there.
    fn dress(&mut self, mut piece: Table, part: &Part) -> Table {
        let picks_profile = !piece.contains_key("kind") && !piece.contains_key("type");
        let profiles = self.0.get_mut("troops").and_then(Value::as_array_mut);
        let shared = profiles.filter(|_| picks_profile).and_then(|profiles| {
            let is_own = |profile: &&Value| is_word(profile.get("name"), label(&piece));
            Some((profiles.iter().find(is_own)?.as_table()?.clone(), profiles))
        });

        let adorn = |table: &mut Table| {
            table.insert("name".into(), part.name.into());
            part.effects.iter().for_each(|effect| apply(effect, table));
        };
        match shared {
            Some((mut profile, profiles)) => {
                adorn(&mut profile);
                profiles.push(profile.into());
                piece.insert("name".into(), part.name.into());
            }
            None => adorn(&mut piece),
        }
        piece
    }

    /// Mends what refers to a piece by its old name: the objective, the order of march and a rider.
    fn follow_name(&mut self, roster: &str, old: &str, part: &Part) -> Option<()> {
        if self.is_objective(part.side, old) {
            *self.0.get_mut("objective")?.get_mut("unit")? = part.name.into();
        }
        let side = self.side_mut(part.side)?;
        if let Some(Value::Array(march)) = side.get_mut("march")
            && let Some(place) = march.iter().position(|name| is_word(Some(name), old))
        {
            march.splice(place..=place, (!part.absent).then(|| part.name.into()));
        }

        let mut pieces = side.get_mut(roster)?.as_array_mut()?.iter_mut();
        let rider = pieces
            .find(|piece| is_word(piece.get("rides"), old))?
            .as_table_mut()?;
        if part.absent {
            rider.remove("rides")
        } else {
            rider.insert("rides".into(), part.name.into())
        }
        .map(drop)
    }
}
