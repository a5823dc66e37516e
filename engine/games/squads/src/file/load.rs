//! Validates a scenario's ground and forces.

use std::sync::{Arc, OnceLock};

use sandtable_core::{
    Cells, Options, Point, Shape, Side,
    file::Problems,
    scene::{Ground, Lines, Map, Theme},
    words,
};

use crate::{
    area::{Area, MAX_COLUMNS, MAX_ROWS},
    armoury::{Armoury, unnumbered},
    file::{File, SideEntry, UnitEntry},
    odds::HandOdds,
    roster::{Figure, Force, Method, NEVER, Squads, Start, Terrain, Unit, UnitId},
};

/// The lobby's switch for the method of close combat.
pub const CLASSIC: &str = "classic";

pub const MAX_OBJECTIVES: usize = 8;
/// SQ-79: how many columns deep a side deploys.
const ZONE_COLUMNS: i16 = 4;
/// Any narrower, and the sides could deploy in touch.
const MIN_COLUMNS: i16 = 2 * ZONE_COLUMNS + 1;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Open,
    Objective,
    Cover,
    Solid,
}

const SIGNS: [(char, Sign); 4] = [
    ('.', Sign::Open),
    ('*', Sign::Objective),
    (':', Sign::Cover),
    ('#', Sign::Solid),
];

pub fn load(file: &File, options: &Options, problems: &mut Problems) -> Option<Squads> {
    let (signs, armoury) = (read_map(file, problems), Armoury::read(file, problems));
    let sides = read_sides(file, problems)?;
    let (signs, armoury) = (signs?, armoury?);

    let terrain = terrain(&signs);
    let forces = Side::BOTH.map(|side| {
        let edge = [0, terrain.grid.width - 1][side.index()];
        let zone = terrain.open.points();
        Force {
            name: problems.name(&sides[side.index()].name),
            units: Vec::new(),
            appointed: None,
            edge,
            zone: zone.filter(|&point| is_home(edge, point)).collect(),
        }
    });
    let mut rules = Squads {
        map: Arc::new(Map {
            ground: signs.map(|sign| match sign {
                Sign::Open | Sign::Objective => Ground::Open,
                Sign::Cover => Ground::Rubble,
                Sign::Solid => Ground::Building,
            }),
            ruling: Lines::Lattice,
            theme: file.theme.unwrap_or(Theme::Wasteland),
        }),
        terrain,
        rounds: file.rounds,
        // SQ-46, SQ-54: accelerated is the default, and classic an option for the whole game.
        method: match options.switch(CLASSIC, file.classic) {
            true => Method::Classic,
            false => Method::Accelerated,
        },
        scoring: file.scoring,
        forces,
        units: Vec::new(),
        figures: Vec::new(),
        hand_odds: HandOdds::default(),
        lore: OnceLock::new(),
    };

    let listed = |side: Side| {
        sides[side.index()]
            .units
            .iter()
            .map(move |unit| (side, unit))
    };
    let mut entries: Vec<_> = Side::BOTH.into_iter().flat_map(listed).collect();
    entries.sort_by_key(|(_, entry)| *entry.number);
    entries.retain(|&(side, entry)| enlist(&mut rules, side, entry, &armoury, problems).is_some());

    for (unit, (_, entry)) in rules.all_units().zip(entries) {
        if let Some(start) = read_start(&rules, unit, entry, problems) {
            rules.units[usize::from(unit.0)].start = start;
        }
    }
    for side in Side::BOTH {
        rules.forces[side.index()].appointed =
            read_commander(&rules, side, &sides[side.index()], problems);
        check_room(&rules, side, &sides[side.index()], problems);
    }
    Some(rules)
}

/// SQ-79: whether a point is within four columns of a home edge, counting the edge itself.
pub fn is_home(edge: i16, point: Point) -> bool {
    (point.x - edge).abs() < ZONE_COLUMNS
}

fn read_map(file: &File, problems: &mut Problems) -> Option<Cells<Sign>> {
    let signs = problems.map(&file.map, Shape::Squares, &SIGNS)?;
    let (width, height) = (signs.grid().width, signs.grid().height);
    if !(MIN_COLUMNS..=MAX_COLUMNS).contains(&width) || height > MAX_ROWS {
        problems.add(
            file.map.span(),
            format!(
                "A map has {MIN_COLUMNS} to {MAX_COLUMNS} columns and at most {MAX_ROWS} rows, \
                 and this one is {width} by {height}."
            ),
        );
        return None;
    }
    if file.map.matches('*').count() > MAX_OBJECTIVES {
        let limit = format!("A map has at most {MAX_OBJECTIVES} objectives.");
        problems.add(file.map.span(), limit);
    }
    Some(signs)
}

fn terrain(signs: &Cells<Sign>) -> Terrain {
    let area = |test: fn(Sign) -> bool| -> Area {
        let points = signs.grid().points();
        points.filter(|&point| test(signs[point])).collect()
    };
    Terrain {
        grid: signs.grid(),
        open: area(|sign| sign != Sign::Solid),
        cover: area(|sign| sign == Sign::Cover),
        objectives: area(|sign| sign == Sign::Objective).points().collect(),
    }
}

fn read_sides<'f>(file: &'f File, problems: &mut Problems) -> Option<&'f [SideEntry; 2]> {
    let Ok(sides) = <&[SideEntry; 2]>::try_from(file.sides.as_slice()) else {
        problems.add(file.sides.span(), "A scenario has exactly two [[sides]].");
        return None;
    };
    if words::same(&sides[0].name, &sides[1].name) {
        problems.add(sides[1].name.span(), "Give the sides different names.");
    }
    Some(sides)
}

/// Adds a unit and its figures. SQ-5: a specialist is the last figure, and a character is alone.
fn enlist(
    rules: &mut Squads,
    side: Side,
    entry: &UnitEntry,
    armoury: &Armoury,
    problems: &mut Problems,
) -> Option<()> {
    let number = *entry.number;
    let count = entry.count.unwrap_or(1);
    let name = entry.name.as_ref().map(|name| unnumbered(name, problems));
    let usual = armoury.weapon(&entry.weapon, problems);
    let special = armoury.weapon(&entry.specialist, problems);
    let (mut profile, gun) = armoury.kind(&entry.kind, problems)?;
    let usual = usual.or(gun);
    profile.icon = entry.icon.unwrap_or(profile.icon);

    let is_vehicle = profile.chassis.is_some();
    let faults = [
        (
            rules.units.iter().any(|unit| unit.number == number),
            "Another unit has this number. Each needs its own, whichever side it is on.",
        ),
        (
            count > 1 && (is_vehicle || profile.character),
            "A character or vehicle is a unit of one figure. Leave out the count.",
        ),
        (
            is_vehicle && (entry.packs.is_some() || special.is_some()),
            "A vehicle has neither packs nor a specialist.",
        ),
        (
            profile.shoot == NEVER && (usual.is_some() || special.is_some()),
            "This unit has a weapon, and its kind cannot shoot. Give the kind a `shoot`.",
        ),
        (
            count > 1 && usual.as_ref().is_some_and(|weapon| weapon.is_guess()),
            "A unit has only one guess weapon. Make it the `specialist`.",
        ),
    ];
    for (_, fault) in faults.into_iter().filter(|(found, _)| *found) {
        problems.add(entry.number.span(), fault);
    }

    let (unit, first) = (UnitId(rules.units.len() as u8), rules.figures.len() as u8);
    rules.figures.extend((1..=count).map(|place| {
        let specialist = place == count && special.is_some();
        let weapon = if specialist { &special } else { &usual };
        Figure {
            unit,
            weapon: weapon.clone(),
            specialist,
        }
    }));
    rules.forces[side.index()].units.push(unit);
    rules.units.push(Unit {
        name: format!("{} {number}", name.as_ref().unwrap_or(&profile.name)),
        number,
        side,
        figures: first..first + count,
        profile,
        packs: entry.packs,
        smoke: entry.smoke,
        start: Start::At(Point::new(0, 0)),
    });
    Some(())
}

fn numbered(rules: &Squads, side: Side, number: u8) -> Option<UnitId> {
    let mut units = rules[side].units.iter().copied();
    units.find(|&unit| rules[unit].number == number)
}

fn read_start(
    rules: &Squads,
    unit: UnitId,
    entry: &UnitEntry,
    problems: &mut Problems,
) -> Option<Start> {
    let side = rules[unit].side;
    let (span, start) = match (&entry.at, &entry.aboard) {
        (Some(at), None) => {
            let anchor = problems.point(at, rules.terrain.grid)?;
            let start = is_home(rules[side].edge, anchor).then_some(Start::At(anchor));
            let fault = "An anchor is within four columns of its side's edge: the western one \
                         for the first side, and the eastern for the second.";
            (at.span(), start.ok_or(fault))
        }
        (None, Some(aboard)) => {
            // SQ-62: a transport may start with one infantry unit aboard.
            let carries = |&vehicle: &UnitId| {
                let chassis = rules[vehicle].profile.chassis;
                chassis.is_some_and(|chassis| chassis.transport)
            };
            let start = match numbered(rules, side, **aboard).filter(carries) {
                _ if rules[unit].is_vehicle() => Err("Only infantry can start aboard."),
                None => Err("This side has no transport with that number."),
                Some(vehicle) if rules.cargo(vehicle).is_some() => {
                    Err("Another unit is aboard that transport, which holds only one.")
                }
                Some(vehicle) => Ok(Start::Aboard(vehicle)),
            };
            (aboard.span(), start)
        }
        _ => (
            entry.number.span(),
            Err("Give this unit either `at` or `aboard`."),
        ),
    };
    problems.check(span, start)
}

fn read_commander(
    rules: &Squads,
    side: Side,
    entry: &SideEntry,
    problems: &mut Problems,
) -> Option<UnitId> {
    let number = entry.commander.as_ref()?;
    let unit = numbered(rules, side, **number).filter(|&unit| rules[unit].profile.character);
    problems.check(
        number.span(),
        unit.ok_or("The commander is the number of one of this side's characters."),
    )
}

fn check_room(rules: &Squads, side: Side, entry: &SideEntry, problems: &mut Problems) {
    let units = rules[side].units.iter().map(|&unit| &rules[unit]);
    let on_foot = units.filter(|unit| matches!(unit.start, Start::At(_)));
    let figures: usize = on_foot.map(|unit| unit.figures.len()).sum();
    let room = rules[side].zone.points().count();
    if figures > room {
        problems.add(
            entry.name.span(),
            format!(
                "This side has {figures} figures to deploy, and its four columns have room for \
                 {room}. Clear some solid points or add rows."
            ),
        );
    }
}
