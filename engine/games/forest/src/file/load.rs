//! Checks a scenario file, and sets it up for the number of players.

use std::{ops::RangeInclusive, sync::Arc};

use sandtable_core::{
    Grid, Options, PieceId, Point,
    file::{Field, Problems},
    prose,
    roster::Tags,
    words,
};

use crate::{
    Forest,
    computer::constraints::Compass,
    file::{self, File, Power},
    rules::figures::{Abilities, Character, Effect, Foe, Goal, Group, Kind, Landmark, Profile},
    scene::chart,
};

pub const MAX_PLAYERS: u8 = 6;
pub const PLAYERS: RangeInclusive<u8> = 1..=MAX_PLAYERS;
/// The words that stand for several figures, and that nothing may be named.
const RESERVED: [&str; 4] = ["heroes", "wards", "everyone", "haven"];
/// FO-2: after a number these name a spot, so no tag ends in one.
const SPOT_LETTERS: &str = "CNESW";

pub fn load(file: &File, options: &Options, problems: &mut Problems) -> Option<Forest> {
    names_differ(file, problems);

    let size = file.size;
    let grid = Grid::squares(size.into(), size.into());
    let players = options.players.clamp(*PLAYERS.start(), *PLAYERS.end());
    let lineup = lineup(file, grid, players, problems);

    // Heroes whom this lineup leaves at home have no place in the roster.
    let present = |index: &usize| lineup.parties.iter().flatten().any(|hero| hero == index);
    let playing: Vec<usize> = (0..file.heroes.len()).filter(present).collect();
    let place = |hero: &usize| {
        playing
            .iter()
            .position(|other| other == hero)
            .map(|n| PieceId(n as u8))
    };
    let (first_ward, end) = (
        playing.len() as u8,
        (playing.len() + file.wards.len()) as u8,
    );
    let (heroes, wards): (Group, Group) = (
        (0..first_ward).map(PieceId).collect(),
        (first_ward..end).map(PieceId).collect(),
    );

    let everyone = (0..end).map(PieceId).collect();
    let mut groups: Vec<(&str, Group)> = RESERVED
        .into_iter()
        .zip([heroes, wards, everyone])
        .collect();
    groups.extend(
        (file.heroes.iter().enumerate())
            .map(|(index, hero)| (hero.name.as_str(), place(&index).into_iter().collect())),
    );
    let ward_names = || {
        file.wards
            .iter()
            .map(|ward| ward.name.as_str())
            .zip(wards.iter())
    };
    groups.extend(ward_names().map(|(name, who)| (name, Group::default().with(who))));

    let named: Group = (file.must_save.iter())
        .filter_map(|name| problems.one_of(name, "a ward", ward_names()))
        .collect();
    let mut reader = Reader {
        file,
        grid,
        groups,
        problems,
    };
    let all_heroes: Vec<Character> = file.heroes.iter().map(|hero| reader.hero(hero)).collect();
    let mut roster: Vec<Character> = playing
        .iter()
        .map(|&index| all_heroes[index].clone())
        .collect();
    roster.extend(file.wards.iter().map(|ward| reader.ward(ward)));

    let figures = roster
        .iter()
        .map(|figure| (figure.profile.name.as_str(), 1));
    let bands = |enemy: &file::Enemy| if enemy.unique { 1 } else { u8::MAX };
    let enemies = (file.enemies.iter()).map(|enemy| (enemy.name.as_str(), bands(enemy)));
    let tags = Tags::new(figures.chain(enemies), SPOT_LETTERS);

    Some(Forest {
        side: reader.problems.name(&file.sides[0].name),
        grid,
        // A wood with any more would fall apart.
        thickets: reader.problems.within(
            &file.thickets,
            "number of thickets",
            0..=(size - 1).pow(2),
        ),
        turns: lineup.turns,
        dark: options.switch("dark", file.dark),
        notes: options.switch("notes", file.notes.unwrap_or(true)),
        has_toll: options.switch("toll", file.toll.unwrap_or(true)),
        landmarks: file
            .landmarks
            .iter()
            .map(|entry| reader.landmark(entry))
            .collect(),
        haven: reader.landmark_named(&file.haven).unwrap_or_default(),
        roster,
        heroes,
        wards,
        parties: (lineup.parties.iter())
            .map(|party| party.iter().filter_map(place).collect())
            .collect(),
        party_zone: lineup.zone.clone(),
        foes: file.enemies.iter().map(|enemy| reader.foe(enemy)).collect(),
        first_bands: reader.first_bands(players),
        omens: file
            .events
            .iter()
            .filter_map(|omen| reader.omen(omen))
            .collect(),
        goal: Goal {
            named,
            count: lineup.save.into(),
        },
        aboard: reader.word(&file.aboard, "aboard"),
        table: Arc::new(chart::table_map(grid)),
        compass: Compass::new(grid),
        tags,
    })
}

fn names_differ(file: &File, problems: &mut Problems) {
    let figures = file.heroes.iter().chain(file.wards.iter());
    let names = (figures.map(|figure| &figure.name))
        .chain(file.enemies.iter().map(|enemy| &enemy.name))
        .chain(file.landmarks.iter().map(|landmark| &landmark.name));
    let mut taken = RESERVED.to_vec();
    for name in names {
        if taken.iter().any(|other| words::same(other, name)) {
            problems.add(
                name.span(),
                "This name already means something else. Choose another.",
            );
        }
        taken.push(name);
    }
    for enemy in &file.enemies {
        if enemy.name.contains(|c: char| c.is_ascii_digit()) {
            problems.add(
                enemy.name.span(),
                "Bands are numbered in play, so leave digits out of an enemy's name.",
            );
        }
    }
}

#[derive(Default)]
struct Lineup {
    /// The places of each party's heroes in the file.
    parties: Vec<Vec<usize>>,
    turns: u8,
    save: u8,
    zone: Vec<Point>,
}

/// Checks every lineup, and gives the one for so many players.
fn lineup(file: &File, grid: Grid, players: u8, problems: &mut Problems) -> Lineup {
    let usual_zone = problems.area(&file.sides[0].zone, grid);
    let (mut chosen, mut last) = (Lineup::default(), 0);
    for entry in &file.lineups {
        let from = *entry.players;
        if from <= last || last == 0 && from != 1 {
            problems.add(
                entry.players.span(),
                "Lineups start at 1 player, and each is for more than the last.",
            );
        }
        last = from;

        let (mut parties, mut used) = (Vec::new(), Vec::new());
        for party in &entry.parties {
            if !(1..=2).contains(&party.len()) {
                problems.add(party.span(), "A party has one or two heroes.");
            }
            let first = used.len();
            for name in party.iter().take(2) {
                let known = file.heroes.iter().map(|hero| hero.name.as_str()).zip(0..);
                match problems.one_of(name, "a hero", known) {
                    Some(hero) if used.contains(&hero) => problems.add(
                        name.span(),
                        "This hero is already in a party of this lineup.",
                    ),
                    hero => used.extend(hero),
                }
            }
            parties.push(used[first..].to_vec());
        }

        let wards = file.wards.len() as u8;
        let least = file.must_save.len().clamp(1, wards.into()) as u8;
        let lineup = Lineup {
            parties,
            turns: entry.turns,
            save: problems.within(&entry.save, "number of wards to save", least..=wards),
            zone: (entry.zone.as_ref())
                .map_or(usual_zone.clone(), |zone| problems.area(zone, grid)),
        };
        if from <= players {
            chosen = lineup;
        }
    }
    chosen
}

/// Reads the entries that refer to each other by name.
struct Reader<'a> {
    file: &'a File,
    grid: Grid,
    groups: Vec<(&'a str, Group)>,
    problems: &'a mut Problems,
}

/// Reads the keys that figures and enemies share. Their entries are different types, since a
/// flattened one would lose its positions in the file.
macro_rules! profile {
    ($reader:ident, $entry:ident, $powers:expr) => {
        Profile {
            name: $reader.problems.name(&$entry.name),
            icon: $entry.icon,
            fight: $entry.fight,
            shoot: $entry.shoot,
            guard: $entry.guard,
            wounds: $entry.wounds,
            lure: $reader.group($entry.lure.as_ref()),
            abilities: $reader.abilities(&$entry.abilities, $powers),
        }
    };
}

impl Reader<'_> {
    fn word(&mut self, field: &Option<Field<String>>, usual: &str) -> String {
        field.as_ref().map_or(usual.to_owned(), |field| {
            self.problems.text(field, "word", 28)
        })
    }

    fn group(&mut self, field: Option<&Field<String>>) -> Group {
        let known = self.groups.iter().copied();
        (field.and_then(|field| {
            self.problems
                .one_of(field, "a hero, a ward or a group of them", known)
        }))
        .unwrap_or_default()
    }

    fn kind(&mut self, field: &Field<String>) -> Option<Kind> {
        let known = self.file.enemies.iter().map(|enemy| enemy.name.as_str());
        self.problems
            .one_of(field, "an enemy", known.zip((0..).map(Kind)))
    }

    fn landmark_named(&mut self, field: &Field<String>) -> Option<usize> {
        let known = self.file.landmarks.iter().map(|entry| entry.name.as_str());
        self.problems.one_of(field, "a landmark", known.zip(0..))
    }

    fn landmark(&mut self, entry: &file::Landmark) -> Landmark {
        Landmark {
            name: self.problems.name(&entry.name),
            icon: entry.icon,
            zone: self.problems.area(&entry.zone, self.grid),
        }
    }

    fn character(&mut self, entry: &file::Figure, powers: &[Power]) -> Character {
        Character {
            profile: profile!(self, entry, powers),
            will: entry.will.unwrap_or(0),
            zone: match &entry.zone {
                Some(zone) => self.problems.area(zone, self.grid),
                None => self.grid.points().collect(),
            },
        }
    }

    fn hero(&mut self, entry: &file::Figure) -> Character {
        if entry.will.is_some() || entry.lure.is_some() || entry.zone.is_some() {
            self.problems.add(
                entry.name.span(),
                "Only a ward has a will, a lure or a zone of its own.",
            );
        }
        self.character(
            entry,
            &[Power::Tracker, Power::Keen, Power::Cleave, Power::Horn],
        )
    }

    fn ward(&mut self, entry: &file::Figure) -> Character {
        self.character(
            entry,
            &[Power::Cleave, Power::Shuns, Power::Friend, Power::Vanish],
        )
    }

    fn foe(&mut self, entry: &file::Enemy) -> Foe {
        let profile = profile!(self, entry, &[Power::Cleave, Power::Shuns, Power::Flier]);
        Foe {
            one: self.word(&entry.one, &profile.name),
            profile,
            count: entry.count,
            prey: self.group(Some(&entry.prey)),
            exit: entry
                .exit
                .as_ref()
                .and_then(|exit| self.landmark_named(exit)),
            unique: entry.unique,
            slain: self.word(&entry.slain, "slain"),
        }
    }

    fn abilities(&mut self, entries: &[file::Ability], allowed: &[Power]) -> Abilities {
        let (mut abilities, mut seen) = (Abilities::default(), Vec::new());
        for entry in entries {
            let power = *entry.is;
            if !allowed.contains(&power) || seen.contains(&power) {
                let known = prose::list(
                    allowed
                        .iter()
                        .map(|power| format!("{power:?}").to_lowercase()),
                    "and",
                );
                self.problems.add(
                    entry.is.span(),
                    format!("This figure can have {known}, each once."),
                );
                continue;
            }
            seen.push(power);
            self.ability(entry, &mut abilities);
        }
        abilities
    }

    fn ability(&mut self, entry: &file::Ability, abilities: &mut Abilities) {
        let power = *entry.is;
        let names_someone = matches!(power, Power::Shuns | Power::Friend);
        let has_effect = entry.effect.is_some();
        if entry.uses.is_some() != (power == Power::Horn)
            || entry.whom.is_some() != names_someone
            || has_effect && power != Power::Vanish
            || entry.enemy.is_some() && !has_effect
        {
            let advice = "A horn needs `uses`, shuns and friend need `whom`, and vanish may have an `effect`. No other ability takes these.";
            self.problems.add(entry.is.span(), advice);
        }

        let name = entry.name.is_some().then(|| self.word(&entry.name, ""));
        let whom = self.group(entry.whom.as_ref());
        let title = name.clone().unwrap_or(format!("{power:?}"));
        abilities.names.push((power, title));
        match power {
            Power::Tracker => abilities.tracker = true,
            Power::Keen => abilities.keen = true,
            Power::Cleave => abilities.cleave = true,
            Power::Flier => abilities.flier = true,
            Power::Shuns => abilities.shuns = whom,
            Power::Friend => abilities.friends = whom,
            Power::Horn => {
                let uses = entry.uses.unwrap_or(1);
                abilities.horn = Some((name.unwrap_or("the horn".to_owned()), uses));
            }
            Power::Vanish => {
                let effect =
                    (entry.effect.as_ref()).and_then(|effect| self.effect(effect, &entry.enemy));
                abilities.vanish = Some((name, effect));
            }
        }
    }

    fn effect(
        &mut self,
        effect: &Field<file::Effect>,
        enemy: &Option<Field<String>>,
    ) -> Option<Effect> {
        match (**effect, enemy) {
            (file::Effect::Arrive, Some(enemy)) => self.kind(enemy).map(Effect::Arrive),
            (file::Effect::Cry, None) => Some(Effect::Cry),
            (file::Effect::Heal, None) => Some(Effect::Heal),
            (file::Effect::View, None) => Some(Effect::View),
            _ => {
                self.problems.add(
                    effect.span(),
                    "The effect \"arrive\" needs an `enemy`, and no other takes one.",
                );
                None
            }
        }
    }

    fn omen(&mut self, entry: &file::Omen) -> Option<(String, Effect)> {
        let text = self.problems.text(&entry.text, "event's text", 200);
        Some((text, self.effect(&entry.effect, &entry.enemy)?))
    }

    fn first_bands(&mut self, players: u8) -> Vec<(Kind, Vec<Point>)> {
        let (mut bands, mut listed) = (Vec::new(), Vec::new());
        for entry in &self.file.bands {
            let zone = self.problems.area(&entry.zone, self.grid);
            let Some(kind) = self.kind(&entry.enemy) else {
                continue;
            };
            if self.file.enemies[usize::from(kind.0)].unique && listed.contains(&kind) {
                self.problems.add(
                    entry.enemy.span(),
                    "A unique enemy can start in the wood only once.",
                );
            }
            listed.push(kind);
            if players >= entry.players.unwrap_or(1) {
                bands.push((kind, zone));
            }
        }
        bands
    }
}
