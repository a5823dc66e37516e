//! Checks a scenario file, and turns it into rules that can be played.

use sandtable_core::{Point, Shape, Side, file::Problems, words};

use crate::{
    Skirmish,
    army::{Army, Arrival, Kind, Objective},
    file::{File, SideFile},
    roster::{Armoury, MAX_SIDE},
    terrain::{Battlefield, MAX_EXTENT, Terrain},
};

fn battlefield(file: &File, problems: &mut Problems) -> Option<Battlefield> {
    let terrain = problems.map(&file.map, Shape::Squares, &Terrain::SIGNS)?;
    if terrain.grid().width.max(terrain.grid().height) > MAX_EXTENT {
        problems.add(
            file.map.span(),
            format!("A skirmish table has at most {MAX_EXTENT} columns and rows."),
        );
        return None;
    }
    Some(Battlefield::new(terrain, file.theme))
}

/// How a side arrives. A hiding side's zone is still to be kept clear of the enemy.
fn arrival(
    entry: &SideFile,
    side: Side,
    kinds: &[Kind],
    field: &Battlefield,
    problems: &mut Problems,
) -> Arrival {
    let grid = field.grid();
    let Some(enters_at) = &entry.enters_at else {
        if let Some(name) = entry.march.first() {
            problems.add(
                name.span(),
                "Only a side with enters_at has an order of march.",
            );
        }
        return entry.hides_in.as_ref().map_or(Arrival::Placed, |area| {
            let mut zone = problems.area(area, grid);
            zone.retain(|&point| field.terrain[point].is_cover());
            Arrival::Hidden { zone }
        });
    };
    if let Some(hides_in) = &entry.hides_in {
        problems.add(
            hides_in.span(),
            "A side either hides or enters. Remove hides_in or enters_at.",
        );
    }

    let entries = problems.area(enters_at, grid);
    let last = grid.last();
    let (north_west, north_east, south_west) = (
        Point::new(0, 0),
        Point::new(last.x, 0),
        Point::new(0, last.y),
    );
    let edges = [
        (north_west, south_west),
        (north_east, last),
        (north_west, north_east),
        (south_west, last),
    ];
    let mut edges = edges
        .into_iter()
        .map(|(from, to)| from.rectangle(to).collect::<Vec<_>>());
    let edge = edges
        .find(|edge| entries.iter().all(|entry| edge.contains(entry)))
        .unwrap_or_else(|| {
            problems.add(
                enters_at.span(),
                "The entry points must all be on one edge of the table.",
            );
            Vec::new()
        });

    let own = || (0..).zip(kinds).filter(|(_, kind)| kind.side == side);
    let cavalry = own().any(|(_, kind)| kind.armour.cavalry);
    if let Some(point) = entries
        .iter()
        .find(|&&point| !field.terrain[point].admits(cavalry))
    {
        problems.add(
            enters_at.span(),
            format!("Not every figure of this side may enter {point}. Choose clear ground."),
        );
    }

    let mut listed: Vec<u8> = Vec::new();
    for name in &entry.march {
        let known = own().map(|(number, kind)| (&kind.name, (number, kind.count)));
        if let Some((number, count)) = problems.one_of(name, "a figure of this side", known) {
            listed.push(number);
            if listed.iter().filter(|&&kind| kind == number).count() > count.into() {
                problems.add(name.span(), format!("The side has only {count} of these."));
            }
        }
    }
    Arrival::Marching {
        entries,
        edge,
        listed,
    }
}

impl Skirmish {
    /// Keeps a hiding side's zone off the points where the enemy could step on a figure unawares.
    fn trim_zone(&mut self, side: Side) {
        let enemy = self.army(side.enemy());
        let mut forbidden = enemy.edge().to_vec();
        let posts = self
            .kinds_of(side.enemy())
            .flat_map(|(_, kind)| &kind.listed);
        forbidden.extend(posts.flat_map(|post| post.offset(-1, -1).rectangle(post.offset(1, 1))));
        if let Arrival::Hidden { zone } = &mut self.armies[side.index()].arrival {
            zone.retain(|point| !forbidden.contains(point));
        }
    }

    /// Checks the listed set-up. Since it fits, a random one always does too.
    fn check_listed(&self, sides: &[SideFile], problems: &mut Problems) {
        let mut held: Vec<Point> = Vec::new();
        let entries = sides
            .iter()
            .flat_map(|side| side.figures.iter().take(MAX_SIDE.into()));
        for (kind, entry) in self.kinds.iter().zip(entries) {
            let arrival = &self.army(kind.side).arrival;
            let wanted = if matches!(arrival, Arrival::Marching { .. }) {
                0
            } else {
                kind.count
            };
            if entry.at.len() != usize::from(wanted) {
                let advice = match wanted {
                    0 => "This side enters from off the table, so remove \"at\".".to_owned(),
                    _ => format!("\"at\" must list a point for each figure, which makes {wanted}."),
                };
                problems.add(entry.name.span(), advice);
            }
            if entry.at.len() != kind.listed.len() {
                continue;
            }

            for (&point, field) in kind.listed.iter().zip(&entry.at).take(wanted.into()) {
                let terrain = self.field.terrain[point];
                let fault = if held.contains(&point) {
                    "holds another figure".to_owned()
                } else if !terrain.admits(kind.armour.cavalry) {
                    format!("is {}, which this figure may not enter", terrain.name())
                } else if matches!(arrival, Arrival::Hidden { zone } if !zone.contains(&point)) {
                    "is not cover inside hides_in, clear of the enemy and their entry edge"
                        .to_owned()
                } else {
                    held.push(point);
                    continue;
                };
                problems.add(
                    field.span(),
                    format!("{point} {fault}. Choose another point."),
                );
            }
        }
    }
}

pub fn load(file: &File, problems: &mut Problems) -> Option<Skirmish> {
    let field = battlefield(file, problems);
    let grid = field.as_ref().map(Battlefield::grid);
    let armoury = Armoury::load(file, problems);

    let [one, two] = &file.sides[..] else {
        problems.add(
            file.sides.span(),
            format!(
                "A skirmish has two sides, and this file has {}.",
                file.sides.len()
            ),
        );
        return None;
    };
    let sides = [(Side(0), one), (Side(1), two)];
    if words::same(&one.name, &two.name) {
        problems.add(two.name.span(), "The sides need different names.");
    }
    if let (Some(_), Some(second)) = (&one.hides_in, &two.hides_in) {
        problems.add(
            second.span(),
            "Only one side may hide, since the other seeks it.",
        );
    }
    if one.wins_on_time && two.wins_on_time {
        problems.add(two.name.span(), "Only one side can have wins_on_time.");
    }
    let first = file.first.as_ref().and_then(|first| {
        problems.one_of(
            first,
            "a side",
            sides.map(|(side, entry)| (&*entry.name, side)),
        )
    });

    let kinds: Vec<Kind> = sides
        .iter()
        .flat_map(|&(side, entry)| {
            armoury.roster(side, &entry.name, &entry.figures, grid, problems)
        })
        .collect();
    let armies = sides.map(|(side, entry)| Army {
        name: problems.name(&entry.name),
        motivation: entry.motivation,
        arrival: field.as_ref().map_or(Arrival::Placed, |field| {
            arrival(entry, side, &kinds, field, problems)
        }),
        breaks_at: entry.breaks_at,
        wins_on_time: entry.wins_on_time,
        allowance: entry.warband_points,
    });

    let field = field?;
    let objective = file.objective.as_ref().map(|objective| {
        let name = problems.name(&objective.name);
        Objective::new(name, problems.area(&objective.area, field.grid()))
    });
    let mut rules = Skirmish {
        field,
        armies,
        kinds,
        first,
        turns: file.turns,
        objective,
    };
    Side::BOTH
        .into_iter()
        .for_each(|side| rules.trim_zone(side));
    rules.check_listed(&file.sides, problems);
    Some(rules)
}
