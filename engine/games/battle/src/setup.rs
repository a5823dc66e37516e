//! Validates a scenario, and works out the tables that play needs.

use sandtable_core::{
    Dir, Options, Point, Shape, Side,
    file::{Field, Problems},
    words,
};

use crate::{
    Battle,
    board::Label,
    file::{Edge, File, ObjectiveFile, ObjectiveKind, SideFile},
    roster::{Entry, Recruiter},
    switches::Switches,
    terrain::{Battlefield, Terrain},
    victory::{Condition, Objective},
};

/// BA-3: the table's width, in inches.
const TABLE: i16 = 36;
/// BA-20.
const TURNS: u8 = 15;

/// What is fixed about a side.
#[derive(Debug)]
pub struct Army {
    pub name: String,
    /// The way to the enemy's base edge.
    pub forward: Dir,
    /// Its deployment zone, in the order in which the plain line fills it.
    pub zone: Vec<Point>,
}

pub fn load(file: File, options: &Options, problems: &mut Problems) -> Option<Battle> {
    let on = Switches::chosen(&file.switches, options);
    let turns = file.turns.unwrap_or(TURNS);
    let field = battlefield(&file.map, on, problems);
    let Ok(sides) = <&[SideFile; 2]>::try_from(file.sides.as_slice()) else {
        problems.add(file.sides.span(), "A battle has exactly two sides.");
        return None;
    };
    let field = field?;

    let armies = sides.each_ref().map(|side| army(side, &field, problems));
    check_opposed(&armies, &sides[1], problems);
    let mut recruiter = Recruiter {
        on,
        field: &field,
        turns,
        problems,
    };
    let entries = recruiter.recruit(&file.types, sides);

    let battle = Battle {
        on,
        turns,
        first: named_side(&file.first, &armies, problems).unwrap_or(Side(0)),
        undecided: named_side(&file.undecided, &armies, problems),
        objective: (file.objective.as_ref())
            .and_then(|file| objective(file, &field, &armies, &entries, problems)),
        legend: crate::scene::legend(&field),
        field,
        armies,
        entries,
    };
    for (side, file) in Side::BOTH.into_iter().zip(sides) {
        let is_given = !battle.army(side).zone.is_empty();
        if is_given && !(0..6).all(|face| battle.can_deploy(side, face)) {
            let fault = "The army does not fit in this zone. Each unit needs a 4-inch base on \
                         ground that it may enter, so make the zone larger (BA-99).";
            problems.add(file.zone.span(), fault);
        }
    }
    Some(battle)
}

fn battlefield(map: &Field<String>, on: Switches, problems: &mut Problems) -> Option<Battlefield> {
    let field = Battlefield::new(problems.map(map, Shape::Squares, &Terrain::SIGNS)?);
    let (width, height, size) = (field.grid.width, field.grid.height, on.scaled(TABLE));
    if (width, height) != (size, size) {
        let (state, other) = if on.small_table {
            ("on", "off")
        } else {
            ("off", "on")
        };
        let advice = if width == height && [24, TABLE].contains(&width) {
            format!("Turn small_table {other}, or redraw the map")
        } else {
            "Redraw the map".to_owned()
        };
        let fault = format!(
            "With small_table {state} the table is {size} by {size}, and this scenario's map is \
             {width} by {height}. {advice} (BA-81)."
        );
        problems.add(map.span(), fault);
        return None;
    }
    if let Some(point) = field.narrows() {
        let fault =
            format!("The river is too narrow at {point}. Make it at least 4 points wide (BA-12).");
        problems.add(map.span(), fault);
    }
    Some(field)
}

/// An area without the points that are too near the edge for a unit's centre.
fn centres(area: &Field<String>, field: &Battlefield, problems: &mut Problems) -> Vec<Point> {
    let mut points = problems.area(area, field.grid);
    let is_given = !points.is_empty();
    points.retain(|&point| field.is_centre(point));
    if is_given && points.is_empty() {
        let (first, last) = field.centres();
        let fault = format!("No unit can stand here. Centres lie in {first}-{last} (BA-5).");
        problems.add(area.span(), fault);
    }
    points
}

fn army(file: &SideFile, field: &Battlefield, problems: &mut Problems) -> Army {
    let forward = match *file.edge {
        Edge::North => Dir::S,
        Edge::South => Dir::N,
    };

    // BA-101: the row nearest the base edge, at every fourth column from H. The rest follows for
    // an army that is too large for that.
    let mut zone = centres(&file.zone, field, problems);
    let column_h = 7;
    zone.sort_by_key(|point| {
        let is_spaced = (point.x - column_h) % 4 == 0;
        (
            point.y * forward.vector().1,
            !is_spaced,
            point.x < column_h,
            point.x,
        )
    });
    Army {
        name: problems.name(&file.name),
        forward,
        zone,
    }
}

fn check_opposed([one, two]: &[Army; 2], second: &SideFile, problems: &mut Problems) {
    if words::same(&one.name, &two.name) {
        problems.add(second.name.span(), "The two sides need different names.");
    }
    if one.forward == two.forward {
        let fault = "One side's edge is north, and the other's is south.";
        problems.add(second.edge.span(), fault);
    }
    let is_close = |a: &Point| two.zone.iter().any(|&b| a.d2(b) < 25);
    if let Some(point) = one.zone.iter().find(|point| is_close(point)) {
        let fault = format!(
            "This zone is too near the other at {point}. Keep them at least 5 points apart (BA-99)."
        );
        problems.add(second.zone.span(), fault);
    }
}

fn named_side(
    name: &Option<Field<String>>,
    armies: &[Army; 2],
    problems: &mut Problems,
) -> Option<Side> {
    let names = armies.iter().map(|army| &army.name).zip(Side::BOTH);
    problems.one_of(name.as_ref()?, "a side", names)
}

fn objective(
    file: &Field<ObjectiveFile>,
    field: &Battlefield,
    armies: &[Army; 2],
    entries: &[Entry],
    problems: &mut Problems,
) -> Option<Objective> {
    let name = problems.name(&file.name);
    let area = centres(&file.area, field, problems);
    let side = named_side(&file.side, armies, problems);

    let condition = match (file.kind, file.points, &file.side, &file.unit) {
        (ObjectiveKind::Score, target, None, None) => Condition::Score { target },
        (ObjectiveKind::Occupy, None, _, None) => Condition::Occupy { only: side },
        (ObjectiveKind::Escape, None, Some(_), Some(unit)) => {
            let side = side?;
            let singles = (0..).zip(entries).filter_map(|(entry, line)| {
                let label = Label { entry, number: 0 };
                (line.side == side && line.counts == [1; 6]).then_some((&line.name, label))
            });
            Condition::Escape {
                runner: problems.one_of(unit, "a single unit of that side", singles)?,
            }
        }
        _ => {
            let fault = "The keys do not suit the kind: score may have points, occupy may have a \
                         side, and escape needs a side and a unit.";
            problems.add(file.span(), fault);
            return None;
        }
    };
    Objective::new(name, condition, area, field)
}
