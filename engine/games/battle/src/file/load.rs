//! Validates a scenario, and works out the tables that play needs.

use sandtable_core::{
    BySide, Dir, Options, Point, Roster, Shape, Side,
    file::{Field, Problems},
    roster::Label,
    words,
};

use crate::{
    Battle,
    file::{Edge, File, ObjectiveFile, ObjectiveKind, SideFile, units::Recruiter},
    rules::{
        army::{Army, Profile},
        switches::Switches,
        terrain::{Battlefield, Terrain},
        victory::{Condition, Objective},
    },
};

/// BA-3: the table's width, in inches.
const TABLE: i16 = 36;
/// BA-20.
const TURNS: u8 = 15;

pub fn load(file: File, options: &Options, problems: &mut Problems) -> Option<Battle> {
    let on = Switches::chosen(&file.switches, options);
    let turns = file.turns.unwrap_or(TURNS);
    let field = battlefield(&file.map, on, problems);
    let sides = BySide::listed(&file.sides, problems)?;
    let field = field?;

    let mut recruiter = Recruiter::new(on, &field, turns);
    for custom in &file.types {
        recruiter.add_type(custom, problems);
    }
    let roster = recruiter.recruit(sides, &options.casting, problems);
    let armies =
        BySide::from_fn(|side| army(sides[side], roster.zone(side, field.grid), &field, problems));
    check_opposed(&armies, sides[Side(1)], problems);

    let battle = Battle {
        on,
        turns,
        first: named_side(&file.first, &roster, problems).unwrap_or(Side(0)),
        undecided: named_side(&file.undecided, &roster, problems),
        objective: (file.objective.as_ref())
            .and_then(|file| objective(file, &field, &roster, problems)),
        legend: crate::scene::legend(&field),
        field,
        armies,
        roster,
    };
    for side in Side::BOTH {
        let is_given = !battle.army(side).zone.is_empty();
        if is_given && !(0..6).all(|face| battle.can_deploy(side, face)) {
            let fault = "The army does not fit in this zone. Each unit needs a 4-inch base on \
                         ground that it may enter, so make the zone larger (BA-99).";
            problems.add(sides[side].zone.span(), fault);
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

/// An area, or the one that a casting has in its place, without the points that are too near the
/// edge for a unit's centre.
fn centres(
    area: &Field<String>,
    cast: Option<Vec<Point>>,
    field: &Battlefield,
    problems: &mut Problems,
) -> Vec<Point> {
    let is_cast = cast.is_some();
    let mut points = cast.unwrap_or_else(|| problems.area(area, field.grid));
    let is_given = is_cast || !points.is_empty();
    points.retain(|&point| field.is_centre(point));
    if is_given && points.is_empty() {
        let (first, last) = field.centres();
        let fault = format!("No unit can stand here. Centres lie in {first}-{last} (BA-5).");
        problems.add(area.span(), fault);
    }
    points
}

fn army(
    file: &SideFile,
    cast: Option<Vec<Point>>,
    field: &Battlefield,
    problems: &mut Problems,
) -> Army {
    let forward = match *file.edge {
        Edge::North => Dir::S,
        Edge::South => Dir::N,
    };

    // BA-101: the row nearest the base edge, at every fourth column from H. The rest follows for
    // an army that is too large for that.
    let mut zone = centres(&file.zone, cast, field, problems);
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
    Army { forward, zone }
}

fn check_opposed(BySide([one, two]): &BySide<Army>, second: &SideFile, problems: &mut Problems) {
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
    roster: &Roster<Profile>,
    problems: &mut Problems,
) -> Option<Side> {
    let names = Side::BOTH.map(|side| (roster.side_name(side), side));
    problems.one_of(name.as_ref()?, "a side", names)
}

fn objective(
    file: &Field<ObjectiveFile>,
    field: &Battlefield,
    roster: &Roster<Profile>,
    problems: &mut Problems,
) -> Option<Objective> {
    let name = problems.name(&file.name);
    let area = centres(&file.area, None, field, problems);
    let side = named_side(&file.side, roster, problems);

    let condition = match (file.kind, file.points, &file.side, &file.unit) {
        (ObjectiveKind::Score, target, None, None) => Condition::Score { target },
        (ObjectiveKind::Occupy, None, _, None) => Condition::Occupy { only: side },
        (ObjectiveKind::Escape, None, Some(_), Some(unit)) => Condition::Escape {
            runner: runner(unit, side?, roster, problems)?,
        },
        _ => {
            let fault = "The keys do not suit the kind: score may have points, occupy may have a \
                         side, and escape needs a side and a unit.";
            problems.add(file.span(), fault);
            return None;
        }
    };
    Objective::new(name, condition, area, field)
}

/// BA-111: the unit that must escape. If a casting has left it out, the side's first takes its place.
fn runner(
    name: &Field<String>,
    side: Side,
    roster: &Roster<Profile>,
    problems: &mut Problems,
) -> Option<Label> {
    let mut firsts =
        (roster.entries_of(side).filter(|(_, it)| !it.is_random)).map(|(entry, it)| {
            let number = u8::from(it.count > 1);
            (it, Label { entry, number })
        });
    let singles = firsts.clone().filter(|(it, _)| it.count == 1);
    if roster.is_cast(side)
        && !singles.clone().any(|(it, _)| words::same(&it.role, name))
        && let Some((_, first)) = firsts.next()
    {
        return Some(first);
    }
    let roles = singles.map(|(it, label)| (&it.role, label));
    problems.one_of(name, "a single unit of that side", roles)
}
