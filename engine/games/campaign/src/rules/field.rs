//! A battlefield, and the scenario that it makes of two forces.

use sandtable_core::{
    BySide, Options, Point, Side,
    casting::{Cast, Casting, Effect, Force, Recruit},
    file::Problems,
    grid::column_name,
    reader,
    ruleset::Muster,
    words,
};
use toml::{Table, Value};

use crate::rules::systems::{Entry, System};

pub const ATTACKER: Side = Side(0);
pub const DEFENDER: Side = Side(1);
/// What a field's scenario calls its sides, unless it names them.
const ROLES: BySide<&str> = BySide(["Attacker", "Defender"]);

#[derive(Debug)]
pub struct Battlefield {
    pub name: String,
    pub system: &'static System,
    pub briefing: String,
    /// The terrains that it is for.
    pub ground: Vec<String>,
    /// The most pieces that a side fields.
    pub most: usize,
    pub zones: BySide<Option<Vec<Point>>>,
    /// The keys that each piece of a side has here.
    pub kit: BySide<Table>,
    /// Its scenario's keys, and apart from them each side's.
    pub scenario: Table,
    pub sides: BySide<Table>,
    /// Each troop's keys, if it can fight here.
    pub listings: Vec<Option<Table>>,
    /// A troop that makes a sound force by itself, to try another force against.
    pub stand_in: u8,
}

/// A piece as it is sent to a field.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub troop: u8,
    pub losses: u8,
    pub effects: Vec<Effect>,
}

impl Entrant {
    pub fn trial(troop: u8, nth: usize) -> Entrant {
        Entrant {
            name: format!("Piece {}", column_name(nth as i16)),
            troop,
            losses: 0,
            effects: Vec::new(),
        }
    }
}

/// Puts the factions' names wherever a scenario's keys name its sides.
fn rename(value: &mut Value, names: &[(String, &str); 2]) {
    match value {
        Value::String(text) => {
            if let Some((_, name)) = names.iter().find(|(role, _)| words::same(role, text)) {
                *text = (*name).to_owned();
            }
        }
        Value::Table(table) => table.iter_mut().for_each(|(_, it)| rename(it, names)),
        _ => {}
    }
}

impl Battlefield {
    fn listing(&self, side: Side, nth: usize, entrant: &Entrant) -> Table {
        let listed = self.listings[usize::from(entrant.troop)].clone();
        let mut keys = listed.expect("only troops that can fight here are sent");
        keys.extend(self.kit[side].clone());
        let number = 1 + nth + 30 * side.index();
        keys.extend(match self.system.entry {
            Entry::Plain => None,
            Entry::Numbered => Some(("number".to_owned(), (number as i64).into())),
            Entry::Posted => Some(("name".to_owned(), entrant.name.as_str().into())),
        });
        keys
    }

    /// CA-18: the scenario of a battle here, and the casting that puts these forces in it.
    pub fn cast(
        &self,
        title: &str,
        briefing: &str,
        names: BySide<&str>,
        forces: BySide<&[Entrant]>,
    ) -> (String, Casting) {
        let renamed = Side::BOTH.map(|side| {
            let own = self.sides[side].get("name").and_then(Value::as_str);
            (own.unwrap_or(ROLES[side]).to_owned(), names[side])
        });
        let mut scenario = self.scenario.clone();
        (scenario.iter_mut()).for_each(|(_, value)| rename(value, &renamed));

        let side = |side: Side| {
            // A file must list a piece, though the casting replaces it.
            let mut listed = self.listing(side, 0, &forces[side][0]);
            let at = match (self.system.entry, self.zones[side].as_deref()) {
                (Entry::Numbered, _) => Some("A1".into()),
                (Entry::Posted, Some([first, ..])) => Some(vec![first.to_string()].into()),
                _ => None,
            };
            listed.remove("count");
            listed.extend(at.map(|at| ("at".to_owned(), at)));
            let mut keys = self.sides[side].clone();
            keys.insert("name".to_owned(), names[side].into());
            keys.insert(self.system.list.to_owned(), vec![listed].into());
            keys
        };
        scenario.insert("sides".to_owned(), Side::BOTH.map(side).to_vec().into());
        scenario.insert("ruleset".to_owned(), self.system.about.id.into());
        scenario.insert("title".to_owned(), title.into());
        scenario.insert("briefing".to_owned(), briefing.into());

        let force = |side: Side| {
            let recruit = |(nth, entrant): (usize, &Entrant)| Recruit {
                listing: reader::write(&self.listing(side, nth, entrant)),
                losses: entrant.losses,
                name: Some(entrant.name.clone()),
                effects: entrant.effects.clone(),
            };
            // A side that hides does so where its scenario says.
            let hides = self.sides[side].contains_key("hides_in");
            let force = Force {
                recruits: forces[side].iter().enumerate().map(recruit).collect(),
                zone: self.zones[side].clone().filter(|_| !hides),
            };
            (side, Cast::Force(force))
        };
        (reader::write(&scenario), Side::BOTH.map(force).into())
    }

    /// How these forces would begin a battle here, if its rules take them. Neither is empty.
    pub fn parade(&self, forces: BySide<&[Entrant]>) -> Result<Vec<Muster>, Problems> {
        let (text, casting) = self.cast(&self.name, &self.name, ROLES, forces);
        let options = Options {
            casting,
            ..Options::default()
        };
        (self.system.parade)(&text, &options)
    }
}
