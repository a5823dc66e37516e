//! Validates a scenario's units, and gives them their figures.

use sandtable_core::{
    BySide, PieceId, Point, Roster,
    casting::Casting,
    file::{Field, Problems},
    roster::{Limits, Listed, Listing},
};

use crate::{
    file::{
        MAX_UNITS, SideEntry, UnitEntry,
        armoury::{Armoury, unnumbered},
    },
    rules::troops::{Figure, Kind, NEVER, Profile, Start, Weapon},
};

const LIMITS: Limits = Limits {
    pieces: "units",
    most: MAX_UNITS,
    distinct_entries: false,
    secret: false,
};

impl Listing for UnitEntry {
    fn name(&self) -> Field<String> {
        self.name.as_ref().unwrap_or(&self.kind).clone()
    }

    /// A unit is one piece, however many figures it has.
    fn count(&self) -> u8 {
        1
    }

    fn number(&self) -> Option<u8> {
        Some(*self.number)
    }
}

/// The roster, and the listing of each of its entries as it was cast. No unit has a start yet, and
/// each one's figures are numbered from 0.
pub fn enlist(
    sides: BySide<&SideEntry>,
    armoury: &Armoury,
    casting: &Casting,
    problems: &mut Problems,
) -> (Roster<Profile>, Vec<UnitEntry>) {
    let named = |side: &SideEntry| side.units.iter().map(|it| armoury.named(it)).collect();
    let lists: [Vec<UnitEntry>; 2] = sides.0.map(named);
    let lists = (sides.iter().zip(&lists)).map(|(side, list)| (&side.name, &list[..]));
    let mut listings = Vec::new();
    let roster = Roster::load(lists, LIMITS, casting, problems, |listed, problems| {
        listings.push(listed.listing.clone());
        profile(listed, sides[listed.side], armoury, problems)
    });
    for (entry, listing) in roster.entries().iter().zip(&listings) {
        unnumbered(&listing.name().with(entry.name.clone()), problems);
    }
    (roster, listings)
}

/// Losses take a unit's figures from the first, but never its last Wound.
fn profile(
    listed: &Listed<UnitEntry>,
    side: &SideEntry,
    armoury: &Armoury,
    problems: &mut Problems,
) -> Profile {
    let entry = &listed.listing;
    let mut kind = armoury.kind(&entry.kind, problems);
    kind.icon = entry.icon.unwrap_or(kind.icon);

    let count = entry.count.unwrap_or(1);
    let losses = listed.losses.min(count * kind.wounds - 1);
    let carriers = side.units.iter().filter_map(|unit| unit.aboard.as_ref());
    let mut needed = carriers.chain(&side.commander);
    Profile {
        figures: 0..count - losses / kind.wounds,
        hurt: losses % kind.wounds,
        kind,
        packs: entry.packs,
        smoke: entry.smoke,
        start: Start::At(Point::new(0, 0)),
        is_decisive: needed.any(|number| **number == *entry.number),
    }
}

/// Every unit's figures, in number order. SQ-5: a specialist is the last of its unit.
pub fn arm(
    roster: &mut Roster<Profile>,
    listings: &[UnitEntry],
    armoury: &Armoury,
    problems: &mut Problems,
) -> Vec<Figure> {
    let mut figures = Vec::new();
    for unit in (0..listings.len() as u8).map(PieceId) {
        let entry = &listings[usize::from(roster[unit].label.entry)];
        let profile = roster.profile_mut(unit);
        let usual = armoury.weapon(&entry.weapon, problems);
        let usual = usual.or(profile.kind.gun.clone());
        let special = armoury.weapon(&entry.specialist, problems);
        check_arms(entry, &profile.kind, usual.as_ref(), problems);

        let (first, count) = (figures.len() as u8, profile.figures.end);
        profile.figures = first..first + count;
        figures.extend((1..=count).map(|place| {
            let specialist = place == count && special.is_some();
            let weapon = if specialist { &special } else { &usual };
            Figure {
                unit,
                weapon: weapon.clone(),
                specialist,
            }
        }));
    }
    figures
}

fn check_arms(entry: &UnitEntry, kind: &Kind, usual: Option<&Weapon>, problems: &mut Problems) {
    let (is_squad, is_vehicle) = (entry.count > Some(1), kind.chassis.is_some());
    let has_specialist = entry.specialist.is_some();
    let faults = [
        (
            is_squad && (is_vehicle || kind.character),
            "A character or vehicle is a unit of one figure. Leave out the count.",
        ),
        (
            is_vehicle && (entry.packs.is_some() || has_specialist),
            "A vehicle has neither packs nor a specialist.",
        ),
        (
            kind.shoot == NEVER && (usual.is_some() || has_specialist),
            "This unit has a weapon, and its kind cannot shoot. Give the kind a `shoot`.",
        ),
        (
            is_squad && usual.is_some_and(Weapon::is_guess),
            "A unit has only one guess weapon. Make it the `specialist`.",
        ),
    ];
    for (_, fault) in faults.into_iter().filter(|(found, _)| *found) {
        problems.add(entry.number.span(), fault);
    }
}
