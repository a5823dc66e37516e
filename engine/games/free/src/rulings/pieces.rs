//! FR-37: rulings that make, divide, join and change pieces.

use sandtable_core::{Icon, Refusal, file::Problems, prose, reader, ruling, words};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Bench, around};
use crate::rules::{
    army::{Alias, Id, MAX_MOVE, MAX_SIGHT, MAX_STATS, MAX_STRENGTH, Profile},
    event::Fate,
};

const MAX_STATE: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Strength,
    Full,
    Move,
    Sight,
    Kind,
    Icon,
    State,
    Stats,
}

const KEYS: [(Key, &str); 8] = [
    (Key::Strength, "strength"),
    (Key::Full, "full"),
    (Key::Move, "move"),
    (Key::Sight, "sight"),
    (Key::Kind, "kind"),
    (Key::Icon, "icon"),
    (Key::State, "state"),
    (Key::Stats, "stats"),
];

/// A name that a scenario could have given.
pub fn name(text: &str) -> Result<String, Refusal> {
    let mut problems = Problems::default();
    let name = problems.name(&text.trim_matches(['"', '“', '”']).to_owned().into());
    match problems.is_empty() {
        true => Ok(name),
        false => Err(problems.summary().into()),
    }
}

/// A whole number within limits, with or without commas.
pub fn number(text: &str, what: &str, least: u32, most: u32) -> Result<u32, Refusal> {
    let number = text.replace(',', "").trim().trim_end_matches('.').parse();
    let number = number.ok().filter(|it| (least..=most).contains(it));
    number.ok_or_else(|| {
        let text = prose::clip(text.trim(), 40);
        format!("\"{text}\" is not a {what}, which is a whole number from {least} to {most}.")
            .into()
    })
}

/// Some words, or nothing for "none".
fn words_or_none(text: &str, what: &str, limit: usize) -> Result<Option<String>, Refusal> {
    if !(1..=limit).contains(&prose::width(text)) {
        return Err(format!("Give the {what} in 1 to {limit} characters, or write none.").into());
    }
    Ok((!words::same(text, "none")).then(|| text.to_owned()))
}

pub fn condition(text: &str) -> Result<Option<String>, Refusal> {
    words_or_none(text, "state", MAX_STATE)
}

fn icon(text: &str) -> Result<Icon, Refusal> {
    #[derive(Deserialize, JsonSchema)]
    struct Line {
        icon: Icon,
    }
    let plain = words::parts(&prose::clip(text, 40)).join("-");
    let line = reader::read::<Line>(&format!("icon = \"{plain}\""));
    Ok(line.map_err(|problems| problems.summary())?.icon)
}

/// "move 4, state shaken". All that follows "stats" is the stats.
fn settings(mut text: &str) -> Result<Vec<(Key, &str)>, Refusal> {
    let mut settings = Vec::new();
    while !text.trim().is_empty() {
        let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let key = words::find(word, "something to set", KEYS)?;
        let value;
        (value, text) = (rest.split_once(", ").filter(|_| key != Key::Stats)).unwrap_or((rest, ""));
        settings.push((key, value.trim()));
    }
    Ok(settings)
}

impl Bench<'_, '_> {
    pub(super) fn create(&mut self, text: &str) -> Result<(), Refusal> {
        let rules = self.rules;
        let (text, ratings) = text.split_once(':').unwrap_or((text, ""));
        let (text, commander) = around(text, "for", "create")?;
        let (called, at) = around(text, "at", "create")?;
        let profile = Profile {
            seat: rules.find_commander(commander)?,
            kind: None,
            icon: Icon::FlyingFlag,
            pace: 3,
            sight: 2,
            strength: 1,
            stats: None,
        };
        let at = self.footing(at)?;
        let id = rules.create(self.state, name(called)?, profile, at)?;
        self.apply(id, ratings)?;
        rules.tell_owner(self.state.piece(id), Fate::Added, self.step);
        Ok(())
    }

    /// With no strength given, it takes half.
    pub(super) fn split(&mut self, text: &str) -> Result<(), Refusal> {
        let (piece, rest) = around(text, "into", "split")?;
        let id = self.living(piece)?;
        let (called, strength) = match ruling::split_at_word(rest, "with") {
            Some((called, strength)) => (called, number(strength, "strength", 1, MAX_STRENGTH)?),
            None => (rest, self.state.piece(id).strength / 2),
        };
        let split = (self.rules).split(self.state, id, name(called)?, strength, self.step);
        split.map(drop)
    }

    pub(super) fn merge(&mut self, text: &str) -> Result<(), Refusal> {
        let (part, whole) = around(text, "into", "merge")?;
        let (part, whole) = (self.living(part)?, self.living(whole)?);
        self.rules.merge(self.state, part, whole, self.step)
    }

    /// It keeps its tag, by which missions know it.
    pub(super) fn rename(&mut self, text: &str) -> Result<(), Refusal> {
        let (rules, (piece, called)) = (self.rules, around(text, "to", "rename")?);
        let (id, name) = (self.living(piece)?, name(called)?);
        rules.require_unused(self.state, rules.side_of(self.state.piece(id)), &name)?;
        let piece = self.state.piece_mut(id);
        let (was, tag) = (rules.title(piece), rules.tag(piece));
        piece.alias = Some(Alias { name, tag });
        rules.tell_owner(piece, Fate::Renamed(was), self.step);
        Ok(())
    }

    pub(super) fn set(&mut self, text: &str) -> Result<(), Refusal> {
        let is_key = |place: &usize| {
            let word = text[place + 1..].split(' ').next().unwrap_or_default();
            KEYS.iter().any(|(_, key)| key.eq_ignore_ascii_case(word))
        };
        let first_key = text.match_indices(' ').map(|(place, _)| place).find(is_key);
        let Some((piece, ratings)) = first_key.map(|place| text.split_at(place)) else {
            let keys = prose::list(KEYS.map(|(_, key)| key), "or");
            return Err(
                format!("Name a piece, and then its {keys}, as in: set Foot: move 4").into(),
            );
        };
        let id = self.living(piece.trim_end_matches(':'))?;
        let pace = self.rules.profile(self.state.piece(id)).pace;
        self.apply(id, ratings)?;

        let piece = self.state.piece(id);
        let is_slower = self.rules.profile(piece).pace < pace;
        (self.rules).tell_owner(piece, Fate::Rated(self.rules.ratings(piece)), self.step);
        if is_slower {
            self.rules.lapse(self.state, id, self.step);
        }
        Ok(())
    }

    /// A strength that is more than the full one raises that too, and a lesser full one lowers it.
    fn apply(&mut self, id: Id, text: &str) -> Result<(), Refusal> {
        let (rules, piece) = (self.rules, self.state.piece_mut(id));
        let mut profile = rules.profile(piece).clone();
        for (key, value) in settings(text)? {
            match key {
                Key::Strength => {
                    piece.strength = number(value, "strength", 1, MAX_STRENGTH)?;
                    profile.strength = profile.strength.max(piece.strength);
                }
                Key::Full => {
                    profile.strength = number(value, "strength", 1, MAX_STRENGTH)?;
                    piece.strength = piece.strength.min(profile.strength);
                }
                Key::Move => profile.pace = number(value, "move", 0, MAX_MOVE.into())? as u8,
                Key::Sight => profile.sight = number(value, "sight", 0, MAX_SIGHT.into())? as u8,
                Key::Kind => {
                    let kinds = rules.kinds.iter().map(|kind| &kind.name).enumerate();
                    let kind = words::find(value, "a kind of this scenario", kinds)?;
                    (profile.kind, profile.icon) = (Some(kind), rules.kinds[kind].icon);
                }
                Key::Icon => profile.icon = icon(value)?,
                Key::State => piece.condition = condition(value)?,
                Key::Stats => profile.stats = words_or_none(value, "stats", MAX_STATS)?,
            }
        }
        *rules.profile_mut(piece) = profile;
        Ok(())
    }

    /// FR-29.
    pub(super) fn transfer(&mut self, text: &str) -> Result<(), Refusal> {
        let (rules, (piece, to)) = (self.rules, around(text, "to", "transfer")?);
        let (id, to) = (self.living(piece)?, rules.find_commander(to)?);
        let piece = self.state.piece(id);
        if to == rules.seat_of(piece) || rules.commander(to).side != rules.side_of(piece) {
            return Err(Refusal::under(
                "FR-29",
                "Name another commander of that piece's side.",
            ));
        }
        rules.transfer(self.state, id, to, self.step);
        Ok(())
    }
}
