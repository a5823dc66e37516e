//! The armies of a scenario: reads each line of a roster into the values that its units fight with.

use std::ops::Range;

use sandtable_core::{Icon, Point, Side, file::Problems, words};

use crate::{
    file::{ArrivalFile, SideFile, TypeFile, UnitFile},
    grammar::RESERVED,
    switches::Switches,
    terrain::Battlefield,
    troops::{Origin, Period, STRENGTH, Troop, random_armies},
};

/// The most units that a scenario may give a side.
pub const MAX_UNITS: u8 = 12;

/// One line of a roster. Its units share their values and, but for a number, their name.
#[derive(Clone, Debug)]
pub struct Entry {
    pub side: Side,
    pub name: String,
    /// One or two letters for its counters.
    pub tag: String,
    /// Its type's values, with the switches and its rank applied.
    pub troop: Troop,
    pub hero: bool,
    pub general: bool,
    pub enters_woods: bool,
    /// How many there are, for each face of the die of a random army.
    pub counts: [u8; 6],
    pub is_random: bool,
    pub arrival: Option<Arrival>,
}

/// BA-39.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub turn: u8,
    pub points: Vec<Point>,
}

/// What a unit's `type` can name.
#[derive(Clone)]
enum Known {
    /// A type, and the name that its units have by default.
    Type(String, Troop),
    Random(Period),
}

/// Reads the rosters of one file.
pub struct Recruiter<'a> {
    pub on: Switches,
    pub field: &'a Battlefield,
    pub turns: u8,
    pub problems: &'a mut Problems,
}

impl Recruiter<'_> {
    pub fn recruit(&mut self, types: &[TypeFile], sides: &[SideFile]) -> Vec<Entry> {
        let known = self.catalogue(types);
        let mut entries: Vec<Entry> = Vec::new();
        for (side, file) in Side::BOTH.into_iter().zip(sides) {
            let first = entries.len();
            for unit in file.units.iter().take(usize::from(MAX_UNITS) + 1) {
                let names = known.iter().map(|(name, known)| (name, known));
                let Some(known) = self.problems.one_of(&unit.troop, "a type", names) else {
                    continue;
                };
                let is_rolled = entries[first..].iter().any(|entry| entry.is_random);
                if is_rolled && matches!(known, Known::Random(_)) {
                    self.problems
                        .add(unit.troop.span(), "A side can have only one random army.");
                    continue;
                }
                for mut entry in self.lines(side, unit, known) {
                    let span = unit.name.as_ref().unwrap_or(&unit.troop).span();
                    self.check_switches(&entry, &entries, unit.troop.span());
                    self.check_name(&entry.name, &entries[first..], span);
                    entry.tag = tag(&entry.name, &entries[first..]);
                    entries.push(entry);
                }
            }

            let size: u16 = (entries[first..].iter())
                .map(|entry| u16::from(entry.counts[0]))
                .sum();
            if file.units.is_empty() || size > MAX_UNITS.into() {
                let limit = format!("A side has from 1 to {MAX_UNITS} units.");
                self.problems.add(file.units.span(), limit);
            }
        }
        entries
    }

    fn catalogue(&mut self, types: &[TypeFile]) -> Vec<(String, Known)> {
        let plain = |name: &str, troop| Known::Type(name.to_owned(), troop);
        let mut known = vec![("Caster".to_owned(), plain("Caster", Troop::CASTER))];
        for period in Period::ALL {
            let standard =
                |(name, troop)| (format!("{} {name}", period.name()), plain(name, troop));
            known.extend(period.types().map(standard));
            known.push((format!("Random {}", period.name()), Known::Random(period)));
        }

        for file in types {
            let name = self.problems.name(&file.name);
            if known.iter().any(|(other, _)| words::same(other, &name)) {
                let fault =
                    format!("There is already a type called {name}. Give this one another name.");
                self.problems.add(file.name.span(), fault);
            }
            known.push((name.clone(), plain(&name, self.custom(file))));
        }
        known
    }

    /// BA-52, BA-53.
    fn custom(&mut self, file: &TypeFile) -> Troop {
        if ![6, 9, 12].contains(&*file.pace) {
            self.problems
                .add(file.pace.span(), "A Move is 6, 9 or 12 (BA-53).");
        }
        for modifier in file.shooting.iter().chain([&file.melee]) {
            if ![-2, 0, 2].contains(&**modifier) {
                self.problems
                    .add(modifier.span(), "A modifier is -2, 0 or 2 (BA-52).");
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

    /// The entry for a line of the file, or the four that a random army may draw on.
    fn lines(&mut self, side: Side, unit: &UnitFile, known: &Known) -> Vec<Entry> {
        match known {
            Known::Type(name, troop) => {
                let name = (unit.name.as_ref()).map_or(name.clone(), |own| self.problems.name(own));
                let count = unit.count.unwrap_or(1);
                vec![self.entry(side, unit, name, *troop, [count; 6])]
            }
            Known::Random(period) => {
                let size = unit.count.unwrap_or(6);
                if ![3, 4, 6].contains(&size) || unit.name.is_some() || unit.icon.is_some() {
                    let fault =
                        "A random army has a count of 3, 4 or 6, and no name or icon (BA-19).";
                    self.problems.add(unit.troop.span(), fault);
                }
                let armies = random_armies(size);
                let column = |(column, (name, troop)): (usize, (&str, Troop))| Entry {
                    is_random: true,
                    ..self.entry(
                        side,
                        unit,
                        name.into(),
                        troop,
                        armies.map(|army| army[column]),
                    )
                };
                period.types().into_iter().enumerate().map(column).collect()
            }
        }
    }

    /// BA-62, BA-66: a Hero or General, or a unit that is both, keeps its type's values.
    fn entry(
        &mut self,
        side: Side,
        unit: &UnitFile,
        name: String,
        troop: Troop,
        counts: [u8; 6],
    ) -> Entry {
        let on = self.on;
        let enters_woods = troop.skirmishers || on.open_woods;
        // BA-64, BA-65.
        let rank_armour = unit.hero && on.hero_armour || unit.general && on.general_armour;
        Entry {
            side,
            name,
            tag: String::new(),
            troop: Troop {
                icon: unit.icon.unwrap_or(troop.icon),
                pace: on.scaled(troop.pace),
                strength: self.strength(unit.strength, troop.strength),
                armoured: troop.armoured || rank_armour,
                heavy: troop.heavy && on.heavy_going,
                ..troop
            },
            hero: unit.hero,
            general: unit.general,
            enters_woods,
            counts,
            is_random: false,
            arrival: (unit.arrives.as_ref()).map(|file| self.arrival(file, enters_woods)),
        }
    }

    fn arrival(&mut self, file: &ArrivalFile, enters_woods: bool) -> Arrival {
        let mut points = self.problems.area(&file.at, self.field.grid);
        let is_given = !points.is_empty();
        points.retain(|&point| self.field.holds(point, enters_woods));
        if is_given && points.is_empty() {
            let fault = "The unit cannot stand on any of these points. Give one that is two points \
                         in from each edge, in terrain that it may enter (BA-39).";
            self.problems.add(file.at.span(), fault);
        }
        Arrival {
            turn: self.problems.within(&file.turn, "turn", 1..=self.turns),
            points,
        }
    }

    /// BA-2, BA-51: a scenario may not list a unit that its switches forbid.
    fn check_switches(&mut self, entry: &Entry, earlier: &[Entry], span: Range<usize>) {
        let differs = |other: &Entry| {
            matches!(other.troop.origin, Origin::Standard(_))
                && other.troop.origin != entry.troop.origin
        };
        let (switch, reason) = match entry.troop.origin {
            Origin::Caster if !self.on.casters => ("casters", "a Caster"),
            Origin::Custom if !self.on.custom_units => ("custom_units", "a custom type"),
            Origin::Standard(_) if !self.on.mixed_periods && earlier.iter().any(differs) => {
                ("mixed_periods", "units of more than one period")
            }
            _ => return,
        };
        let fault = format!(
            "This scenario cannot be played with {switch} off, because its armies have {reason}. \
             Turn {switch} on, or change the armies (BA-2)."
        );
        self.problems.add(span, fault);
    }

    fn check_name(&mut self, name: &str, friends: &[Entry], span: Range<usize>) {
        // "Levy" and "Levy On" would make "advance Levy on Knights" mean two things.
        let extends = |long: &str, short: &str| {
            (RESERVED.iter()).any(|word| words::same(long, &format!("{short} {word}")))
        };
        let clashes = |other: &Entry| {
            words::same(&other.name, name)
                || extends(&other.name, name)
                || extends(name, &other.name)
        };
        let has_digit = (words::parts(name).concat()).contains(|c: char| c.is_ascii_digit());
        if friends.iter().any(clashes) {
            let fault = format!(
                "The side already has a unit called {name}. Give this one another name, or use count."
            );
            self.problems.add(span, fault);
        } else if has_digit || RESERVED.iter().any(|word| words::same(word, name)) {
            let fault = "A unit's name cannot have a digit, or be a word of the orders such as \
                         \"all\". Units are numbered by their count.";
            self.problems.add(span, fault);
        }
    }
}

/// A name's initial, with a second letter if a friend has taken that.
fn tag(name: &str, friends: &[Entry]) -> String {
    let letters = words::parts(name).concat();
    let initial = letters.get(..1).unwrap_or("U").to_ascii_uppercase();
    let seconds = letters.chars().skip(1).chain('a'..='z');
    std::iter::once(initial.clone())
        .chain(seconds.map(|second| format!("{initial}{second}")))
        .find(|tag| friends.iter().all(|friend| friend.tag != *tag))
        .unwrap_or(initial)
}
