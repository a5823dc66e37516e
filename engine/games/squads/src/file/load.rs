//! Validates a scenario's ground and forces.

use std::sync::{Arc, OnceLock};

use sandtable_core::{
    BySide, Cells, Options, PieceId, Point, Roster, Shape, Side,
    file::Problems,
    scene::{Ground, Lines, Map, Theme},
};

use crate::{
    Squads,
    file::{File, SideEntry, UnitEntry, armoury::Armoury, units},
    rules::{
        Force, Method, Terrain,
        area::{Area, MAX_COLUMNS, MAX_ROWS},
        odds::HandOdds,
        placement::touching,
        troops::{Profile, Start},
    },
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
    let sides = BySide::listed(&file.sides, problems)?;
    let (signs, armoury) = (signs?, armoury?);

    let (mut roster, listings) = units::enlist(sides, &armoury, &options.casting, problems);
    let figures = units::arm(&mut roster, &listings, &armoury, problems);
    let terrain = terrain(&signs);
    let forces = BySide::from_fn(|side| force(side, &roster, &terrain));
    let mut rules = Squads {
        map: Arc::new(Map::new(
            signs.map(|sign| match sign {
                Sign::Open | Sign::Objective => Ground::Open,
                Sign::Cover => Ground::Rubble,
                Sign::Solid => Ground::Building,
            }),
            Lines::Lattice,
            file.theme.unwrap_or(Theme::Wasteland),
        )),
        terrain,
        rounds: file.rounds,
        // SQ-46, SQ-54: accelerated is the default, and classic an option for the whole game.
        method: match options.switch(CLASSIC, file.classic) {
            true => Method::Classic,
            false => Method::Accelerated,
        },
        scoring: file.scoring,
        forces,
        roster,
        figures,
        hand_odds: HandOdds::default(),
        lore: OnceLock::new(),
    };

    for unit in rules.all_units() {
        let entry = &listings[usize::from(rules[unit].label.entry)];
        if let Some(start) = read_start(&rules, unit, entry, problems) {
            rules.roster.profile_mut(unit).start = start;
        }
    }
    for side in Side::BOTH {
        rules.forces[side].appointed = read_commander(&rules, side, sides[side], problems);
        check_room(&rules, side, sides[side], problems);
    }
    Some(rules)
}

/// SQ-79: a side deploys within four columns of its edge, counting the edge itself, unless its
/// casting gives it a zone.
fn force(side: Side, roster: &Roster<Profile>, terrain: &Terrain) -> Force {
    let grid = terrain.grid;
    let edge = BySide([0, grid.width - 1])[side];
    let is_near = |point: &Point| (point.x - edge).abs() < ZONE_COLUMNS;
    let home: Area = match roster.zone(side, grid) {
        Some(zone) => zone.into_iter().collect(),
        None => grid.points().filter(is_near).collect(),
    };
    Force {
        name: roster.side_name(side).to_owned(),
        units: roster.of(side).map(|(unit, _)| unit).collect(),
        appointed: None,
        edge,
        zone: home.and(&terrain.open),
        home,
    }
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

fn numbered(rules: &Squads, side: Side, number: u8) -> Option<PieceId> {
    let mut units = rules[side].units.iter().copied();
    units.find(|&unit| rules[unit].label.number == number)
}

fn read_start(
    rules: &Squads,
    unit: PieceId,
    entry: &UnitEntry,
    problems: &mut Problems,
) -> Option<Start> {
    let (side, grid) = (rules[unit].side, rules.terrain.grid);
    let (home, is_cast) = (&rules[side].home, rules.roster.is_cast(side));
    // A cast unit that has no anchor, or no transport, starts at the front.
    let centre = Point::new(grid.width / 2, grid.height / 2);
    let (span, start) = match (&entry.at, &entry.aboard) {
        (None, None) if is_cast => return home.nearest(centre).map(Start::At),
        (None, Some(aboard)) if is_cast && numbered(rules, side, **aboard).is_none() => {
            return home.nearest(centre).map(Start::At);
        }
        (Some(at), None) => {
            let anchor = problems.point(at, grid)?;
            let is_home = home.has(anchor) || rules.roster.zone(side, grid).is_some();
            let fault = "An anchor is within four columns of its side's edge: the western one \
                         for the first side, and the eastern for the second.";
            (at.span(), is_home.then_some(Start::At(anchor)).ok_or(fault))
        }
        (None, Some(aboard)) => {
            // SQ-62: a transport may start with one infantry unit aboard.
            let carries = |&vehicle: &PieceId| {
                let chassis = rules[vehicle].kind.chassis;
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
) -> Option<PieceId> {
    let number = entry.commander.as_ref()?;
    let unit = numbered(rules, side, **number).filter(|&unit| rules[unit].kind.character);
    if rules.roster.is_cast(side) {
        return unit;
    }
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
                "This side has {figures} figures to deploy, and its zone has room for {room}. \
                 Clear some solid points or add rows."
            ),
        );
    }

    let (zone, enemy) = (&rules[side].zone, &rules[side.enemy()].zone);
    let beside = touching(enemy.points());
    if let Some(point) = zone.points().find(|&at| enemy.has(at) || beside.has(at)) {
        let fault = format!(
            "At {point} this side could deploy in touch with the enemy. Keep their zones apart."
        );
        problems.add(entry.name.span(), fault);
    }
}
