//! Checks a scenario's sides, commanders, kinds and pieces.

use sandtable_core::{
    Icon, Options, Roster, Seat, Seats, Side,
    file::{Field, Problems},
    roster::{self, Limits, Listing},
    seat::MAX_SEATS,
    words,
};

use crate::{
    file::{self, File},
    rules::{
        army::{Army, Kind, Listed, MAX_PIECES, MAX_STATS, Profile},
        command::Commander,
        terrain::Country,
    },
};

const LIMITS: Limits = Limits {
    pieces: "pieces",
    most: MAX_PIECES,
    distinct_entries: false,
    secret: true,
};
const IMPASSABLE: &str = "That ground is impassable. Start the piece somewhere else.";
const MAX_BRIEFING: usize = 500;

impl Listing for file::Piece {
    fn name(&self) -> Field<String> {
        self.name.clone()
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }
}

fn briefing(text: &Option<Field<String>>, problems: &mut Problems) -> Option<String> {
    (text.as_ref()).map(|text| problems.text(text, "briefing", MAX_BRIEFING))
}

/// FR-26: one for each seat, side by side.
pub fn commanders(file: &File, problems: &mut Problems) -> Option<Vec<Commander>> {
    let mut all: Vec<Commander> = Vec::new();
    for (side, army) in (0..).map(Side).zip(&file.sides) {
        let (first, count) = (all.len(), army.commanders.len().max(1));
        if first + count > MAX_SEATS {
            let fault = format!(
                "A game has at most {MAX_SEATS} commanders, counting one for each side that lists none."
            );
            problems.add(army.name.span(), fault);
            return None;
        }
        if !army.commanders.is_empty() && !army.pieces.is_empty() {
            let fault = "This side has commanders, so list each piece under one of them.";
            problems.add(army.name.span(), fault);
        }
        let seats: Seats = (first..first + count).map(|it| Seat(it as u8)).collect();
        for (place, seat) in seats.iter().enumerate() {
            let listed = army.commanders.get(place);
            let name = problems.name(listed.map_or(&army.name, |it| &it.name));
            let sides = file.sides.iter().map(|it| it.name.as_str());
            let mut taken = all.iter().map(|it| it.name.as_str()).chain(sides);
            if let Some(listed) = listed.filter(|_| taken.any(|it| words::same(it, &name))) {
                let fault = "Each commander needs a name that no other commander or side has.";
                problems.add(listed.name.span(), fault);
            }
            all.push(Commander {
                name,
                side,
                briefing: listed.and_then(|it| briefing(&it.briefing, problems)),
                circle: if army.shares_sight {
                    seats
                } else {
                    seat.into()
                },
            });
        }
    }
    Some(all)
}

/// FR-32.
pub fn kinds(file: &File, problems: &mut Problems) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in &file.kinds {
        let name = problems.name(&kind.name);
        if kinds.iter().any(|other| words::same(&other.name, &name)) {
            problems.add(kind.name.span(), "Each kind needs a name of its own.");
        }
        let size = |it: &file::Size| (it.up_to.unwrap_or(u32::MAX), problems.name(&it.name));
        let mut sizes: Vec<(u32, String)> = kind.sizes.iter().map(size).collect();
        sizes.sort();
        kinds.push(Kind {
            name,
            icon: kind.icon.unwrap_or(Icon::UnitUnknown),
            sizes,
        });
    }
    kinds
}

/// What a piece is checked against.
pub struct Setting<'a> {
    pub file: &'a File,
    pub country: &'a Country,
    pub kinds: &'a [Kind],
    pub commanders: &'a [Commander],
}

impl Setting<'_> {
    pub fn roster(&self, options: &Options, problems: &mut Problems) -> Roster<Listed> {
        let sides = &self.file.sides;
        let list = |army: &file::Army| {
            let commanded = army.commanders.iter().flat_map(|it| &it.pieces);
            army.pieces.iter().chain(commanded).cloned().collect()
        };
        let lists: Vec<Vec<file::Piece>> = sides.iter().map(list).collect();
        let lists = (sides.iter().zip(&lists)).map(|(army, list)| (&army.name, &list[..]));
        let roster = Roster::load(lists, LIMITS, &options.casting, problems, |it, problems| {
            self.listed(it, problems)
        });
        if let Some((_, extra)) = roster.pieces().nth(MAX_PIECES.into()) {
            problems.add(
                sides[extra.side.index()].name.span(),
                format!("A game has at most {MAX_PIECES} pieces in all."),
            );
        }
        roster
    }

    pub fn armies(&self, roster: &Roster<Listed>, problems: &mut Problems) -> Vec<Army> {
        let army = |(side, army): (Side, &file::Army)| {
            let mut zone = roster.zone(side, self.country.grid());
            if let Some(zone) = &mut zone {
                zone.retain(|&at| self.country.unaltered().is_passable(at));
                if zone.is_empty() {
                    problems.add(army.name.span(), IMPASSABLE);
                }
            }
            let briefing = briefing(&army.briefing, problems);
            Army { briefing, zone }
        };
        roster.sides().zip(&self.file.sides).map(army).collect()
    }

    fn listed(&self, listed: &roster::Listed<file::Piece>, problems: &mut Problems) -> Listed {
        let piece = &listed.listing;
        let area = problems.area(&piece.at, self.country.grid());
        let mut starts = area.clone();
        starts.retain(|&at| self.country.unaltered().is_passable(at));
        if starts.is_empty() && !area.is_empty() {
            problems.add(piece.at.span(), IMPASSABLE);
        }

        // A piece that a casting brings goes to its side's first commander.
        let commanders = &self.file.sides[listed.side.index()].commanders;
        let is_it = |it: &file::Piece| *it.name == *piece.name && it.count == piece.count;
        let place = commanders.iter().position(|it| it.pieces.iter().any(is_it));
        let earlier = self.commanders.iter().filter(|it| it.side < listed.side);
        let arrives =
            (piece.arrives.as_ref()).or(place.and_then(|it| commanders[it].arrives.as_ref()));

        let kinds = self.kinds.iter().map(|kind| &kind.name).zip(0..);
        let kind =
            (piece.kind.as_ref()).and_then(|it| problems.one_of(it, "one of the kinds", kinds));
        let icon = piece.icon.or(kind.map(|kind: usize| self.kinds[kind].icon));
        let strength = piece.strength.unwrap_or(1);
        Listed {
            ratings: Profile {
                seat: Seat((earlier.count() + place.unwrap_or(0)) as u8),
                kind,
                icon: icon.unwrap_or(Icon::FlyingFlag),
                pace: piece.pace,
                sight: piece.sight,
                strength,
                stats: (piece.stats.as_ref()).map(|it| problems.text(it, "stats", MAX_STATS)),
            },
            starts,
            arrives: arrives.map_or(1, |it| {
                problems.within(it, "turn of arrival", 1..=self.file.turns)
            }),
            losses: u32::from(listed.losses).min(strength - 1),
        }
    }
}
