//! Checks the figures of a scenario or a warband, and equips them from an armoury.

use sandtable_core::{
    Grid, Icon, Roster,
    casting::Casting,
    file::{Field, Problems},
    roster::{Limits, Listed, Listing},
    words,
};

use crate::{
    file::{FigureFile, File, Reach},
    rules::{
        armoury::{ARMOURS, Armour, BLADES, Blade, MISSILES, Missile, NO_ARMOUR, UNARMED},
        army::Profile,
        terrain::{ADJACENT, within},
    },
};

pub const MAX_SIDE: u8 = 24;
pub const LIMITS: Limits = Limits {
    pieces: "figures",
    most: MAX_SIDE,
    distinct_entries: true,
    secret: false,
};
pub const MAX_TRAIT: u8 = 5;
pub const MAX_MODIFIER: u8 = 6;

/// The weapons and armour that one scenario's figures can name.
pub struct Armoury {
    blades: Vec<(String, Blade)>,
    missiles: Vec<(String, Missile)>,
    armours: Vec<(String, Armour)>,
}

fn reach(reach: Reach) -> i32 {
    match reach {
        Reach::Small => ADJACENT,
        Reach::Normal => within(1),
        Reach::Long => within(2),
    }
}

/// The standard items of one sort, followed by a file's own.
fn stock<T: Copy>(
    problems: &mut Problems,
    standard: &[(&str, T)],
    added: Vec<(&Field<String>, T)>,
) -> Vec<(String, T)> {
    let mut items: Vec<_> = standard
        .iter()
        .map(|&(name, item)| (name.to_owned(), item))
        .collect();
    for (field, item) in added {
        let name = problems.name(field);
        if items.iter().any(|(known, _)| words::same(known, &name)) {
            problems.add(
                field.span(),
                format!("\"{name}\" exists already. Give yours another name."),
            );
        }
        items.push((name, item));
    }
    items
}

/// The item that a figure names, with its proper name.
fn item<T: Copy>(
    problems: &mut Problems,
    field: &Option<Field<String>>,
    what: &str,
    stock: &[(String, T)],
) -> Option<(String, T)> {
    problems
        .one_of(
            field.as_ref()?,
            what,
            stock.iter().map(|entry| (&entry.0, entry)),
        )
        .cloned()
}

impl Armoury {
    pub fn standard() -> Armoury {
        let problems = &mut Problems::default();
        Armoury {
            blades: stock(problems, &BLADES, Vec::new()),
            missiles: stock(problems, &MISSILES, Vec::new()),
            armours: stock(problems, &ARMOURS, Vec::new()),
        }
    }

    pub fn load(file: &File, problems: &mut Problems) -> Armoury {
        let blades = file.weapons.iter().map(|weapon| {
            (
                &weapon.name,
                Blade {
                    modifier: weapon.modifier,
                    reach: reach(weapon.reach),
                    two_handed: weapon.two_handed,
                },
            )
        });
        let blades = blades.collect();
        let missiles = file.missiles.iter().map(|entry| {
            let missile = Missile {
                cost: entry.cost,
                shots: entry.shots,
                range: entry.range,
                modifier: entry.modifier,
                reach: entry.reach.map(reach),
            };
            (&entry.name, missile)
        });
        let missiles = missiles.collect();
        let armours = file.armours.iter().map(|entry| {
            let armour = Armour {
                cost: entry.cost,
                defence: entry.defence,
                pace: entry.pace,
                shield: entry.shield,
                cavalry: entry.cavalry,
            };
            (&entry.name, armour)
        });
        let armours = armours.collect();
        Armoury {
            blades: stock(problems, &BLADES, blades),
            missiles: stock(problems, &MISSILES, missiles),
            armours: stock(problems, &ARMOURS, armours),
        }
    }

    pub fn profile(
        &self,
        listed: &Listed<FigureFile>,
        grid: Option<Grid>,
        problems: &mut Problems,
    ) -> Profile {
        let entry = &listed.listing;
        // "march Thrall 1, Bondi" names kinds, with or without numbers.
        if entry.name.contains(|c: char| c.is_ascii_digit()) {
            problems.add(
                entry.name.span(),
                "Use no digit in this name. Figures are numbered by their count.",
            );
        }

        let blade = item(problems, &entry.weapon, "a melee weapon", &self.blades);
        let missile = item(problems, &entry.missile, "a missile weapon", &self.missiles);
        let armour = item(problems, &entry.armour, "a kind of armour", &self.armours);
        let kit = [
            blade.as_ref().map(|item| &item.0),
            missile.as_ref().map(|item| &item.0),
            armour.as_ref().map(|item| &item.0),
        ];
        let kit = kit.into_iter().flatten().cloned().collect();
        let (blade, armour) = (
            blade.map_or(UNARMED, |item| item.1),
            armour.map_or(NO_ARMOUR, |item| item.1),
        );

        let icon = entry.icon.unwrap_or(match &missile {
            _ if armour.cavalry => Icon::Cavalry,
            Some((_, Missile { shots: None, .. })) => Icon::Bowman,
            _ if blade.two_handed => Icon::BattleAxe,
            _ if blade.reach > within(1) => Icon::Spears,
            _ => Icon::Swordman,
        });
        Profile {
            leader: entry.leader.unwrap_or(0),
            bruiser: entry.bruiser.unwrap_or(0),
            tough: entry.tough.unwrap_or(0),
            dead_shot: entry.dead_shot.unwrap_or(0),
            moves: entry.moves.unwrap_or(3),
            vital: entry.vital,
            goal: entry
                .goal
                .as_ref()
                .zip(grid)
                .map_or(Vec::new(), |(goal, grid)| problems.area(goal, grid)),
            listed: (listed.share.clone().filter_map(|place| entry.at.get(place)))
                .filter_map(|at| problems.point(at, grid?))
                .collect(),
            icon,
            kit,
            blade,
            missile,
            armour,
        }
    }

    /// The roster of one side's figures alone, off any table.
    pub fn roster(
        &self,
        name: &Field<String>,
        figures: &[FigureFile],
        problems: &mut Problems,
    ) -> Roster<Profile> {
        let profile = |listed: &_, problems: &mut _| self.profile(listed, None, problems);
        Roster::load(
            [(name, figures)],
            LIMITS,
            &Casting::new(),
            problems,
            profile,
        )
    }
}

impl Listing for FigureFile {
    fn name(&self) -> Field<String> {
        self.name.clone()
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }
}
