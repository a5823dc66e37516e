//! The armies of a scenario: reads each entry of a roster into the values that its units fight with.

use std::ops::Range;

use sandtable_core::{
    BySide, Icon, Roster, Side,
    casting::{Cast, Casting},
    file::{Field, Problems},
    roster::{Limits, Listed, Listing},
    words,
};

use crate::{
    file::{ArrivalFile, SideFile, TypeFile, UnitFile},
    rules::{
        army::{Arrival, MAX_UNITS, Profile},
        switches::Switches,
        terrain::Battlefield,
        troops::{Origin, Period, STRENGTH, Troop, random_armies},
    },
};

const LIMITS: Limits = Limits {
    pieces: "units",
    most: MAX_UNITS,
    distinct_entries: true,
    secret: false,
};

/// What a unit's `type` can name.
#[derive(Clone, Copy)]
enum Type {
    Troop(Troop),
    Random(Period),
}

/// BA-16: each standard type as a file names it, and without its period.
fn standard_types() -> impl Iterator<Item = (String, &'static str, Troop)> {
    Period::ALL.into_iter().flat_map(|period| {
        (period.types()).map(|(name, troop)| (format!("{} {name}", period.name()), name, troop))
    })
}

impl Listing for UnitFile {
    fn name(&self) -> Field<String> {
        let standard = standard_types().find(|(full, ..)| words::same(full, &self.troop));
        let usual = standard.map(|(_, name, _)| self.troop.with(name.to_owned()));
        (self.name.as_ref().or(usual.as_ref()).unwrap_or(&self.troop)).clone()
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }

    fn fielded(&self) -> u8 {
        self.rolled.map_or(self.count(), |counts| counts[0])
    }
}

/// BA-19: a random army as four entries, each with the most units that its die can give.
fn random_army(unit: &UnitFile, period: Period, problems: &mut Problems) -> [UnitFile; 4] {
    let size = unit.count.unwrap_or(6);
    if ![3, 4, 6].contains(&size) || unit.name.is_some() || unit.icon.is_some() {
        let fault = "A random army has a count of 3, 4 or 6, and no name or icon (BA-19).";
        problems.add(unit.troop.span(), fault);
    }
    std::array::from_fn(|column| {
        let (name, _) = period.types()[column];
        let counts = random_armies(size).map(|army| army[column]);
        UnitFile {
            troop: unit.troop.with(format!("{} {name}", period.name())),
            name: None,
            count: counts.into_iter().max(),
            rolled: Some(counts),
            ..unit.clone()
        }
    })
}

/// Reads the rosters of one file.
pub struct Recruiter<'a> {
    on: Switches,
    field: &'a Battlefield,
    turns: u8,
    types: Vec<(String, Type)>,
    /// That of the first standard unit.
    period: Option<Period>,
}

impl<'a> Recruiter<'a> {
    pub fn new(on: Switches, field: &'a Battlefield, turns: u8) -> Recruiter<'a> {
        let mut types = vec![("Caster".to_owned(), Type::Troop(Troop::CASTER))];
        types.extend(standard_types().map(|(name, _, troop)| (name, Type::Troop(troop))));
        types.extend(Period::ALL.map(|it| (format!("Random {}", it.name()), Type::Random(it))));
        Recruiter {
            on,
            field,
            turns,
            types,
            period: None,
        }
    }

    pub fn add_type(&mut self, file: &TypeFile, problems: &mut Problems) {
        let name = problems.name(&file.name);
        if self.find_type(&name).is_some() {
            let fault =
                format!("There is already a type called {name}. Give this one another name.");
            problems.add(file.name.span(), fault);
        }
        self.types
            .push((name, Type::Troop(self.custom(file, problems))));
    }

    fn find_type(&self, name: &str) -> Option<&(String, Type)> {
        self.types.iter().find(|(own, _)| words::same(own, name))
    }

    pub fn recruit(
        mut self,
        sides: BySide<&SideFile>,
        casting: &Casting,
        problems: &mut Problems,
    ) -> Roster<Profile> {
        let lists = BySide::from_fn(|side| self.list(sides[side], problems));
        for side in Side::BOTH {
            let is_rolled = |role| {
                lists[side]
                    .get(role)
                    .is_some_and(|it: &UnitFile| it.rolled.is_some())
            };
            if let Some(Cast::Parts(parts)) = casting.get(&side)
                && parts.iter().any(|part| is_rolled(usize::from(part.role)))
            {
                problems.add(
                    sides[side].units.span(),
                    "A random army has no parts to play.",
                );
            }
        }
        let lists = Side::BOTH.map(|side| (&sides[side].name, &lists[side][..]));
        Roster::load(lists, LIMITS, casting, problems, |listed, problems| {
            self.profile(listed, problems)
        })
    }

    /// A side's entries, with each type under its own spelling and a random army written out.
    fn list(&self, side: &SideFile, problems: &mut Problems) -> Vec<UnitFile> {
        let mut list: Vec<UnitFile> = Vec::new();
        for unit in side.units.iter().take(usize::from(MAX_UNITS) + 1) {
            match self.find_type(&unit.troop) {
                Some((_, Type::Random(_))) if list.iter().any(|it| it.rolled.is_some()) => {
                    problems.add(unit.troop.span(), "A side can have only one random army.");
                }
                Some((_, Type::Random(period))) => {
                    list.extend(random_army(unit, *period, problems))
                }
                Some((name, Type::Troop(_))) => list.push(UnitFile {
                    troop: unit.troop.with(name.clone()),
                    ..unit.clone()
                }),
                None => list.push(unit.clone()),
            }
        }
        list
    }

    /// BA-52, BA-53.
    fn custom(&self, file: &TypeFile, problems: &mut Problems) -> Troop {
        if ![6, 9, 12].contains(&*file.pace) {
            problems.add(file.pace.span(), "A Move is 6, 9 or 12 (BA-53).");
        }
        for modifier in file.shooting.iter().chain([&file.melee]) {
            if ![-2, 0, 2].contains(&**modifier) {
                problems.add(modifier.span(), "A modifier is -2, 0 or 2 (BA-52).");
            }
        }
        Troop {
            origin: Origin::Custom,
            icon: file.icon.unwrap_or(Icon::Swordman),
            pace: *file.pace,
            melee: *file.melee,
            shooting: file.shooting.as_deref().copied(),
            strength: self.strength(file.strength, STRENGTH),
            armoured: file.armoured,
            heavy: file.heavy,
            pursuer: file.pursuer,
            skirmishers: file.skirmishers,
        }
    }

    /// BA-55.
    fn strength(&self, listed: Option<u8>, usual: u8) -> u8 {
        listed.filter(|_| self.on.custom_strength).unwrap_or(usual)
    }

    fn troop(&mut self, name: &Field<String>, problems: &mut Problems) -> Option<Troop> {
        let types = self.types.iter().map(|(name, kind)| (name, *kind));
        let Type::Troop(troop) = problems.one_of(name, "a type", types)? else {
            problems.add(name.span(), "Only a scenario can list a random army.");
            return None;
        };
        self.check_switches(troop.origin, name.span(), problems);
        Some(troop)
    }

    /// BA-62, BA-66: a Hero or General, or a unit that is both, keeps its type's values.
    fn profile(&mut self, listed: &Listed<UnitFile>, problems: &mut Problems) -> Profile {
        let (on, unit) = (self.on, &listed.listing);
        // Any type will do in place of a faulty one, while the rest of the file is checked.
        let troop = self.troop(&unit.troop, problems).unwrap_or(Troop::CASTER);
        let enters_woods = troop.skirmishers || on.open_woods;
        let strength = self.strength(unit.strength, troop.strength);
        // BA-64, BA-65.
        let rank_armour = unit.hero && on.hero_armour || unit.general && on.general_armour;
        Profile {
            listed_as: unit.name.as_ref().unwrap_or(&unit.troop).trim().to_owned(),
            troop: Troop {
                icon: unit.icon.unwrap_or(troop.icon),
                pace: on.scaled(troop.pace),
                strength,
                armoured: troop.armoured || rank_armour,
                heavy: troop.heavy && on.heavy_going,
                ..troop
            },
            hero: unit.hero,
            general: unit.general,
            enters_woods,
            counts: unit.rolled.unwrap_or([listed.share.len() as u8; 6]),
            is_random: unit.rolled.is_some(),
            arrival: (unit.arrives.as_ref()).map(|file| self.arrival(file, enters_woods, problems)),
            damage: listed.losses.min(strength - 1),
        }
    }

    fn arrival(&self, file: &ArrivalFile, enters_woods: bool, problems: &mut Problems) -> Arrival {
        let mut points = problems.area(&file.at, self.field.grid);
        let is_given = !points.is_empty();
        points.retain(|&point| self.field.holds(point, enters_woods));
        if is_given && points.is_empty() {
            let fault = "The unit cannot stand on any of these points. Give one that is two points \
                         in from each edge, in terrain that it may enter (BA-39).";
            problems.add(file.at.span(), fault);
        }
        Arrival {
            turn: problems.within(&file.turn, "turn", 1..=self.turns),
            points,
        }
    }

    /// BA-2, BA-51: a scenario may not list a unit that its switches forbid.
    fn check_switches(&mut self, origin: Origin, span: Range<usize>, problems: &mut Problems) {
        let (switch, reason) = match origin {
            Origin::Caster if !self.on.casters => ("casters", "a Caster"),
            Origin::Custom if !self.on.custom_units => ("custom_units", "a custom type"),
            Origin::Standard(period)
                if !self.on.mixed_periods && *self.period.get_or_insert(period) != period =>
            {
                ("mixed_periods", "units of more than one period")
            }
            _ => return,
        };
        let fault = format!(
            "This scenario cannot be played with {switch} off, because its armies have {reason}. \
             Turn {switch} on, or change the armies (BA-2)."
        );
        problems.add(span, fault);
    }
}
