//! Validates a scenario's tables of figures, vehicles and weapons.

use sandtable_core::{
    Icon,
    file::{Field, Problems},
    words,
};

use crate::{
    file::{FigureEntry, File, UnitEntry, VehicleEntry, WeaponEntry},
    rules::troops::{Chassis, Kind, NEVER, Weapon},
};

pub const MAX_ATTACKS: u8 = 6;
pub const MAX_PARRIES: u8 = 3;
const MAX_ENTRIES: usize = 100;

/// SQ-62: a vehicle has Shoot 4+, and never fights or tests Nerve.
const BLANK: Kind = Kind {
    name: String::new(),
    icon: Icon::BattleTank,
    movement: 0,
    fight: 0,
    attacks: 0,
    parries: 0,
    reflex: 0,
    shoot: 4,
    might: 0,
    wounds: 1,
    save: NEVER,
    nerve: 0,
    character: false,
    chassis: None,
    gun: None,
};

/// The tables from which units are made.
#[derive(Default)]
pub struct Armoury {
    kinds: Vec<Kind>,
    weapons: Vec<Weapon>,
}

impl Armoury {
    pub fn read(file: &File, problems: &mut Problems) -> Option<Armoury> {
        let weapons = file.weapons.iter().map(|entry| &entry.name);
        let figures = file.figures.iter().map(|entry| &entry.name);
        let vehicles = file.vehicles.iter().map(|entry| &entry.name);
        let names: Vec<_> = weapons.chain(figures).chain(vehicles).collect();
        if let Some(extra) = names.get(MAX_ENTRIES) {
            let limit = format!("A file has at most {MAX_ENTRIES} weapons, figures and vehicles.");
            problems.add(extra.span(), limit);
            return None;
        }
        for (index, name) in names.iter().enumerate() {
            if names[..index].iter().any(|other| words::same(other, name)) {
                problems.add(name.span(), "This name is already taken. Choose another.");
            }
        }

        let mut armoury = Armoury::default();
        for entry in &file.weapons {
            armoury.weapons.push(weapon(entry, problems));
        }
        for entry in &file.figures {
            armoury.kinds.push(infantry(entry, problems));
        }
        for entry in &file.vehicles {
            let gun = armoury.weapon(&entry.weapon, problems);
            armoury.kinds.push(vehicle(entry, gun, problems));
        }
        Some(armoury)
    }

    /// The kind of this name, or a blank one after a fault.
    pub fn kind(&self, name: &Field<String>, problems: &mut Problems) -> Kind {
        let kinds = self.kinds.iter().map(|kind| (&kind.name, kind));
        let kind = problems.one_of(name, "a figure or vehicle", kinds);
        kind.cloned().unwrap_or(BLANK)
    }

    /// A unit without a name takes its kind's, as the table spells it.
    pub fn named(&self, unit: &UnitEntry) -> UnitEntry {
        let kind = (self.kinds.iter()).find(|kind| words::same(&kind.name, &unit.kind));
        let usual = kind.map(|kind| unit.kind.with(kind.name.clone()));
        UnitEntry {
            name: unit.name.clone().or(usual),
            ..unit.clone()
        }
    }

    pub fn weapon(&self, name: &Option<Field<String>>, problems: &mut Problems) -> Option<Weapon> {
        let weapons = self.weapons.iter().map(|weapon| (&weapon.name, weapon));
        problems
            .one_of(name.as_ref()?, "a weapon", weapons)
            .cloned()
    }
}

/// A name to which a unit's number can be added without confusion.
pub fn unnumbered(field: &Field<String>, problems: &mut Problems) -> String {
    let name = problems.name(field);
    if words::parts(&name).concat().contains(char::is_numeric) {
        let advice = "Leave digits out of this name: each unit's number is added to it.";
        problems.add(field.span(), advice);
    }
    name
}

fn weapon(entry: &WeaponEntry, problems: &mut Problems) -> Weapon {
    Weapon {
        name: problems.name(&entry.name),
        icon: entry.icon,
        range: entry.range.unwrap_or(u8::MAX),
        strength: entry.strength,
        pierce: entry.pierce.unwrap_or(0),
        kind: entry.kind,
        heavy: entry.heavy,
    }
}

fn infantry(entry: &FigureEntry, problems: &mut Problems) -> Kind {
    Kind {
        name: unnumbered(&entry.name, problems),
        icon: entry.icon.unwrap_or(Icon::AstronautHelmet),
        movement: entry.movement,
        fight: entry.fight,
        attacks: entry.attacks,
        parries: entry.parries.unwrap_or(0),
        reflex: entry.reflex,
        shoot: entry.shoot.unwrap_or(NEVER),
        might: entry.might,
        wounds: entry.wounds.unwrap_or(1),
        save: entry.save.unwrap_or(NEVER),
        nerve: entry.nerve,
        character: entry.character,
        chassis: None,
        gun: None,
    }
}

fn vehicle(entry: &VehicleEntry, gun: Option<Weapon>, problems: &mut Problems) -> Kind {
    Kind {
        name: unnumbered(&entry.name, problems),
        icon: entry.icon.unwrap_or(BLANK.icon),
        movement: entry.movement,
        shoot: entry.shoot.unwrap_or(BLANK.shoot),
        chassis: Some(Chassis {
            armour: entry.armour,
            crew: entry.crew,
            transport: entry.transport,
        }),
        gun,
        ..BLANK
    }
}
