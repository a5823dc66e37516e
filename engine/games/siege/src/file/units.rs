//! The sides' units, as the scenario lists them or a casting has them, and where they start.

use sandtable_core::{
    BySide, Point, Roster, Side,
    casting::{Cast, Casting, Effect},
    file::{Field, Problems},
    roster::{Limits, Listed, Listing},
    words,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    file::{self, File, Special, load::names},
    rules::{
        ATTACKER,
        deployment::Zones,
        fortress::Fortress,
        unit::{Gear, MAX_NUMBER, MAX_UNITS, Profile, Stance, Troop, Unit, UnitId},
    },
};

const LIMITS: Limits = Limits {
    pieces: "units",
    most: MAX_UNITS as u8,
    distinct_entries: false,
    secret: false,
};

/// A [`file::Unit`], whose cell a force that has a zone may leave out.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct UnitListing {
    #[schemars(range(min = 1, max = MAX_NUMBER))]
    number: Field<u8>,
    name: Field<String>,
    at: Option<Field<String>>,
    gear: Option<Field<Gear>>,
    /// These change the unit's own copy of the profile that it names.
    #[serde(skip)]
    effects: Vec<Effect>,
}

impl UnitListing {
    /// A unit is called as its profile spells the name.
    fn new(unit: &file::Unit, troops: &[file::Troop]) -> UnitListing {
        let mut names = troops.iter().map(|troop| &troop.name);
        let name = names.find(|name| words::same(name, &unit.name));
        UnitListing {
            number: unit.number.clone(),
            name: name.unwrap_or(&unit.name).clone(),
            at: Some(unit.at.clone()),
            gear: unit.gear.clone(),
            effects: Vec::new(),
        }
    }
}

impl Listing for UnitListing {
    fn name(&self) -> Field<String> {
        self.name.clone()
    }

    fn count(&self) -> u8 {
        1
    }

    fn number(&self) -> Option<u8> {
        Some(*self.number)
    }

    fn changed(&self, effect: &Effect) -> Result<Self, Problems> {
        let mut listing = self.clone();
        listing.effects.push(effect.clone());
        Ok(listing)
    }
}

/// Both sides, before their units have cells.
pub struct Armies {
    pub roster: Roster<Profile>,
    pub troops: Vec<Troop>,
}

pub fn enlist(file: &File, casting: &Casting, problems: &mut Problems) -> Option<Armies> {
    // A part is told from every other unit by its name alone, so that is not a profile's either.
    let parts = part_names(casting);
    names(
        file.troops.iter().map(|troop| &troop.name).chain(&parts),
        problems,
    );

    let sides = BySide::listed(&file.sides, problems)?;
    let lists = BySide::from_fn(|side| {
        let units = sides[side].units.iter();
        units
            .map(|unit| UnitListing::new(unit, &file.troops))
            .collect::<Vec<_>>()
    });
    let mut troops: Vec<Troop> = file.troops.iter().map(troop).collect();
    let profile = |listed: &Listed<UnitListing>, problems: &mut Problems| {
        let Listed { side, listing, .. } = listed;
        if let Some(gear) = &listing.gear
            && (*side != ATTACKER || file.grid.is_some())
        {
            let message = "Only an attacker lists gear, and only when there is no grid.";
            problems.add(gear.span(), message);
        }

        let known = file.troops.iter().zip(0..).map(|it| (&*it.0.name, it));
        let troop = match problems.one_of(&listing.name, "one of the troops", known) {
            Some((shared, _)) if casting.contains_key(side) => {
                troops.push(own_troop(shared, listed, problems));
                troops.len() as u8 - 1
            }
            found => found.map_or(0, |(_, place)| place),
        };
        let gear = listing.gear.as_deref().copied();
        Profile {
            troop,
            gear,
            at: listing.at.clone(),
        }
    };

    let sides = Side::BOTH.map(|side| (&sides[side].name, &lists[side][..]));
    let roster = Roster::load(sides, LIMITS, casting, problems, profile);
    Some(Armies { roster, troops })
}

fn part_names(casting: &Casting) -> Vec<Field<String>> {
    let parts = casting.values().flat_map(|cast| match cast {
        Cast::Parts(parts) => &parts[..],
        Cast::Force(_) => &[],
    });
    let present = parts.filter(|part| !part.absent);
    present.map(|part| part.name.clone().into()).collect()
}

fn troop(troop: &file::Troop) -> Troop {
    Troop {
        icon: troop.icon,
        models: troop.count,
        melee: troop.melee,
        shooting: troop.shooting,
        save: troop.save,
        morale: troop.morale,
        bows: troop.special.contains(&Special::Bows),
        horde: troop.special.contains(&Special::Horde),
        rebellious: troop.special.contains(&Special::Rebellious),
    }
}

/// A cast unit's profile, with its effects. What it lost earlier is not among its starting models.
fn own_troop(shared: &file::Troop, listed: &Listed<UnitListing>, problems: &mut Problems) -> Troop {
    let mut own = shared.clone();
    for effect in &listed.listing.effects {
        let changed = effect.apply(&own).map_err(|faults| faults.summary());
        own = problems.check(0..0, changed).unwrap_or(own);
    }
    own.count = own.count.saturating_sub(listed.losses).max(1);
    troop(&own)
}

impl Armies {
    /// The units as the game begins, in number order. Those with no cell take the first that are free.
    pub fn starters(
        &self,
        fortress: &Fortress,
        zones: &Zones,
        problems: &mut Problems,
    ) -> Vec<Unit> {
        let mut pieces: Vec<_> = self.roster.pieces().map(|(_, piece)| piece).collect();
        pieces.sort_by_key(|piece| piece.at.is_none());

        let mut units: Vec<Unit> = Vec::new();
        for piece in pieces {
            let zone = &zones.cells[piece.side];
            let is_free = |at: &Point| units.iter().all(|other| other.at != *at);
            let at = match &piece.at {
                Some(cell) => {
                    let at = listed_cell(cell, piece.side, fortress, zone, problems);
                    if let Some(at) = at.filter(|at| !is_free(at)) {
                        problems.add(cell.span(), format!("Another unit is in {at} (SI-1)."));
                    }
                    at
                }
                None => {
                    let fault = format!("There is no room to deploy {} (SI-14).", piece.name);
                    problems.check(0..0, zone.iter().copied().find(is_free).ok_or(fault))
                }
            };
            let (Some(at), Some(troop)) = (at, self.troops.get(usize::from(piece.troop))) else {
                continue;
            };

            let id = UnitId(piece.label.number);
            let mut unit = Unit::new(id, piece.side, piece.troop, troop.models, at);
            unit.gear = piece.gear;
            // SI-36.
            if fortress.kinds[at].is_battlemented() {
                unit.stance = Stance::FullCover;
            }
            units.push(unit);
        }
        units.sort_by_key(|unit| unit.id);
        units
    }
}

fn listed_cell(
    cell: &Field<String>,
    side: Side,
    fortress: &Fortress,
    zone: &[Point],
    problems: &mut Problems,
) -> Option<Point> {
    let at = problems.point(cell, fortress.grid())?;
    let is_within = fortress.kinds[at].is_within();
    let place = match (side, zone) {
        (ATTACKER, []) if is_within => "in the field",
        _ if zone.is_empty() || zone.contains(&at) => return Some(at),
        (ATTACKER, _) => "in the attacker's zone",
        _ if is_within => "in the defender's zone",
        _ => "within the walls",
    };
    problems.add(
        cell.span(),
        format!("This unit must start {place} (SI-14)."),
    );
    Some(at)
}
