//! What the survivors of a campaign's battles earn, as a file writes it and as it is checked.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    casting::{self, Edit},
    file::{Field, Problems},
    words,
};

/// More roles than any campaign has.
const MAX_ROLES: usize = 240;

/// Something that a survivor earns.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TraitEntry {
    pub name: Field<String>,
    /// What it does, for players.
    pub about: Field<String>,
    /// How many battles must be come through without falling. The default is 1.
    #[schemars(range(min = 1, max = 24))]
    pub battles: Option<u8>,
    /// How many of those must be victories.
    #[schemars(range(min = 0, max = 24))]
    pub victories: Option<u8>,
    /// The roles that can earn it. The default is all.
    #[serde(default)]
    pub roles: Vec<Field<String>>,
    #[schemars(length(max = 8))]
    pub effects: Vec<EffectEntry>,
}

/// A change to one key of a piece in a scenario. It has one of add, set and include.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectEntry {
    /// The ruleset in whose battles it counts.
    pub ruleset: Field<String>,
    pub key: Field<String>,
    /// Added to the number that is written there, or to 0.
    pub add: Option<i8>,
    /// Written in place of what is there: a word, a number, "true" or "false".
    pub set: Option<Field<String>>,
    /// Added to the list that is there.
    pub include: Option<Field<String>>,
}

#[derive(Debug)]
pub struct Trait {
    pub name: String,
    pub about: String,
    pub battles: u8,
    pub victories: u8,
    /// With none, any role can earn it.
    pub roles: Vec<String>,
    pub effects: Vec<Effect>,
}

#[derive(Debug)]
pub struct Effect {
    pub ruleset: &'static str,
    pub change: casting::Effect,
    /// Where its key is in the file.
    pub span: Range<usize>,
}

impl Trait {
    /// Checks an entry against a campaign's roles, and the ids of the rulesets that it can use.
    pub fn load(
        entry: &TraitEntry,
        roles: &[&str],
        rulesets: &[&'static str],
        problems: &mut Problems,
    ) -> Trait {
        let known = || roles.iter().map(|&role| (role, role.to_owned()));
        Trait {
            name: problems.name(&entry.name),
            about: problems.text(&entry.about, "description", 100),
            battles: entry.battles.unwrap_or(1),
            victories: entry.victories.unwrap_or(0),
            roles: (entry.roles.iter().take(MAX_ROLES))
                .filter_map(|role| problems.one_of(role, "a role on a roster", known()))
                .collect(),
            effects: (entry.effects.iter())
                .filter_map(|entry| effect(entry, rulesets, problems))
                .collect(),
        }
    }

    pub fn suits(&self, role: &str) -> bool {
        self.roles.is_empty() || self.roles.iter().any(|name| words::same(name, role))
    }

    /// Whether someone of a role has it, after coming through so many battles and victories.
    pub fn is_earned(&self, role: &str, battles: u8, victories: u8) -> bool {
        battles >= self.battles && victories >= self.victories && self.suits(role)
    }
}

fn effect(
    entry: &EffectEntry,
    rulesets: &[&'static str],
    problems: &mut Problems,
) -> Option<Effect> {
    let rulesets = rulesets.iter().map(|&id| (id, id));
    let ruleset = problems.one_of(&entry.ruleset, "a ruleset", rulesets);
    let edit = match (&entry.add, &entry.set, &entry.include) {
        (Some(amount), None, None) => Edit::Add((*amount).into()),
        (None, Some(value), None) => Edit::Set(problems.text(value, "value", 40)),
        (None, None, Some(item)) => Edit::Include(problems.text(item, "value", 40)),
        _ => {
            problems.add(
                entry.key.span(),
                "An effect has exactly one of add, set and include.",
            );
            return None;
        }
    };
    if ["name", "count", "number"]
        .iter()
        .any(|key| words::same(key, &entry.key))
    {
        problems.add(
            entry.key.span(),
            "A trait cannot change a piece's name, count or number.",
        );
    }
    Some(Effect {
        ruleset: ruleset?,
        change: casting::Effect {
            key: entry.key.as_str().to_owned(),
            edit,
        },
        span: entry.key.span(),
    })
}
