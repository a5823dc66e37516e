//! Sends the rosters into a battle: who takes which piece, and whose place stays empty.

use sandtable_core::{Options, Side, file::Problems, ruleset::Muster, words};
use sandtable_games::Rules;

use super::{
    Health, Progress,
    plan::{Battle, Effect},
    progress::Soldier,
    script::{Entry, Part, Script},
};

/// A battle's scenario as it will be played.
pub(crate) struct Casting {
    pub text: String,
    /// Each side of the campaign that is there, in the scenario's order.
    pub companies: Vec<Company>,
}

pub(crate) struct Company {
    pub side: Side,
    /// Who fights, each with their role and traits.
    pub fielded: Vec<(String, String)>,
    /// Those whose places are empty.
    pub missing: Vec<String>,
}

pub(super) fn load(text: &str) -> Result<Box<dyn Rules>, Problems> {
    sandtable_games::load(text, &Options::default())
}

/// Gives each soldier the first free piece that their role plays. The fit choose first, so a place
/// is empty only when there is nobody to fill it.
pub(super) fn parts<'p, 'a>(
    progress: &'p Progress<'a>,
    battle: &Battle,
    script: &Script,
) -> Vec<(&'p Soldier<'a>, Part<'a>)> {
    let mut parts = Vec::new();
    for (side, &own) in (0..).map(Side).zip(&battle.sides) {
        let mut entries = script.entries(side);
        let mut soldiers: Vec<_> = progress.roster(own).collect();
        soldiers.retain(|soldier| soldier.health != Health::Replaced);
        soldiers.sort_by_key(|soldier| soldier.health);

        for soldier in soldiers {
            let is_free = |entry: &Entry| {
                entry.pieces > 0
                    && soldier
                        .role
                        .pieces()
                        .any(|piece| words::same(piece, &entry.label))
            };
            if let Some(entry) = entries.iter().position(is_free) {
                entries[entry].pieces -= 1;
                parts.push((
                    soldier,
                    Part {
                        side,
                        entry,
                        name: soldier.name,
                        absent: false,
                        effects: Vec::new(),
                    },
                ));
            }
        }
    }
    parts
}

impl Casting {
    /// The scenario with names, losses and traits written in. It always loads if `text` does: a
    /// change that the ruleset would refuse is left out.
    pub fn of(progress: &Progress, battle: &Battle, text: &str, ruleset: &str) -> Casting {
        let script = Script::read(text);
        let cast = parts(progress, battle, &script);
        let wished = wishes(&cast, &script, ruleset);
        let loads = |parts: &[Part]| load(&script.with(parts)).is_ok();
        let parts = if loads(&wished) {
            wished
        } else {
            grant(wished, &cast, loads)
        };

        let company = |&side: &Side| {
            let mut company = Company {
                side,
                fielded: Vec::new(),
                missing: Vec::new(),
            };
            for soldier in progress.roster(side) {
                match parts.iter().find(|part| part.name == soldier.name) {
                    Some(part) if part.absent => company.missing.push(soldier.name.to_owned()),
                    Some(part) => company
                        .fielded
                        .push((soldier.name.to_owned(), describe(soldier, part))),
                    None => {}
                }
            }
            company
        };
        Casting {
            text: if parts.is_empty() {
                text.to_owned()
            } else {
                script.with(&parts)
            },
            companies: battle.sides.iter().map(company).collect(),
        }
    }

    pub fn fielded(&self) -> Vec<String> {
        let fielded = self.companies.iter().flat_map(|company| &company.fielded);
        fielded.map(|(name, _)| name.clone()).collect()
    }
}

/// The parts as the rosters would have them. So that every battle can be won, a side keeps its
/// decisive pieces and half of all its pieces: the wounded are called back for that, and the
/// scenario's own pieces stand in for the dead.
fn wishes<'a>(cast: &[(&Soldier<'a>, Part<'a>)], script: &Script, ruleset: &str) -> Vec<Part<'a>> {
    let mut wished: Vec<Part> = Vec::new();
    // In reverse, the dead have the first claim to be absent.
    for (soldier, part) in cast.iter().rev() {
        let entries = script.entries(part.side);
        let strength: usize = entries.iter().map(|entry| entry.pieces).sum();
        let gaps = wished
            .iter()
            .filter(|other| other.side == part.side && other.absent);
        let absent = soldier.health != Health::Fit
            && !entries[part.entry].decisive
            && gaps.count() < strength / 2;

        let effects = soldier.traits.iter().flat_map(|earned| &earned.effects);
        let effects = effects.filter(|effect| effect.ruleset == ruleset).collect();
        if absent || soldier.is_alive() {
            wished.push(Part {
                absent,
                effects,
                ..part.clone()
            });
        }
    }
    wished.reverse();
    wished
}

/// As much of what was wished as will load, tried one change at a time.
fn grant<'a>(
    wished: Vec<Part<'a>>,
    cast: &[(&Soldier, Part)],
    loads: impl Fn(&[Part]) -> bool,
) -> Vec<Part<'a>> {
    let mut granted: Vec<Part> = Vec::new();
    for wish in wished {
        let mut accept = |part: Part<'a>| {
            let mut trial = granted.clone();
            trial.retain(|other| other.name != part.name);
            trial.push(part);
            let accepted = loads(&trial);
            if accepted {
                granted = trial;
            }
            accepted
        };

        let is_alive =
            (cast.iter()).any(|(soldier, _)| soldier.name == wish.name && soldier.is_alive());
        let mut part = Part {
            absent: false,
            effects: Vec::new(),
            ..wish.clone()
        };
        if wish.absent && accept(wish.clone()) || !is_alive || !accept(part.clone()) {
            continue;
        }
        for effect in wish.effects {
            part.effects.push(effect);
            if !accept(part.clone()) {
                part.effects.pop();
            }
        }
    }
    granted
}

/// "Archer, Keen-eyed", with only the traits that count in this battle.
fn describe(soldier: &Soldier, part: &Part) -> String {
    let counts = |effect: &Effect| part.effects.iter().any(|&own| std::ptr::eq(own, effect));
    let traits = soldier
        .traits
        .iter()
        .filter(|earned| earned.effects.iter().any(counts));
    let mut words = vec![soldier.role.name.trim()];
    words.extend(traits.map(|earned| earned.name.as_str()));
    words.join(", ")
}

/// Whether someone fell in a finished battle. A numbered unit may be mustered as several figures,
/// whose names have its number first, and falls with the last of them.
pub(super) fn fell(name: &str, side: Side, script: &Script, muster: &[Muster]) -> bool {
    let number = script.number(side, name);
    let is_theirs = |piece: &&Muster| match number {
        Some(_) => {
            words::parts(&piece.name)
                .iter()
                .find_map(|part| part.parse().ok())
                == number
        }
        None => words::same(&piece.name, name),
    };
    let mut pieces = muster
        .iter()
        .filter(|piece| piece.side == side)
        .filter(is_theirs)
        .peekable();
    pieces.peek().is_some() && pieces.all(|piece| piece.lost)
}
