//! Checks a scenario file, and turns it into rules that can be played.

use sandtable_core::{
    BySide, Options, Point, Roster, Shape, Side,
    casting::{Cast, Casting},
    file::Problems,
    roster::{Listed, Listing},
    words,
};

use crate::{
    Skirmish,
    file::{
        FigureFile, File, SideFile,
        figures::{Armoury, LIMITS},
        warband,
    },
    rules::{
        army::{Army, Arrival, Objective, Profile},
        terrain::{Battlefield, MAX_EXTENT, Terrain},
    },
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
    roster: &Roster<Profile>,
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

    let cavalry = roster.of(side).any(|(_, kind)| kind.armour.cavalry);
    if let Some(point) = entries
        .iter()
        .find(|&&point| !field.terrain[point].admits(cavalry))
    {
        problems.add(
            enters_at.span(),
            format!("Not every figure of this side may enter {point}. Choose clear ground."),
        );
    }

    Arrival::Marching {
        entries,
        edge,
        listed: march(entry, side, roster, problems),
    }
}

/// The kinds of the listed march. Each mention of a name is the next figure that is cast in it.
fn march(
    entry: &SideFile,
    side: Side,
    roster: &Roster<Profile>,
    problems: &mut Problems,
) -> Vec<u8> {
    let mut waiting: Vec<_> = roster.of(side).map(|(_, figure)| figure.label).collect();
    let mut march = Vec::new();
    for name in &entry.march {
        let is_named = |&label: &_| words::same(&roster.entry(label).role, name);
        if let Some(next) = waiting.iter().position(is_named) {
            march.push(waiting.remove(next).entry);
        } else if !roster.is_cast(side) {
            let known = roster.entries_of(side).map(|(_, it)| (&it.name, it.count));
            if let Some(count) = problems.one_of(name, "a figure of this side", known) {
                problems.add(name.span(), format!("The side has only {count} of these."));
            }
        }
    }
    march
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
        if let Arrival::Hidden { zone } = &mut self.armies[side].arrival {
            zone.retain(|point| !forbidden.contains(point));
        }
    }

    /// Checks the listed set-up. Since it fits, a random one always does too.
    fn check_listed(&self, list: &[Listed<FigureFile>], problems: &mut Problems) {
        let mut held: Vec<Point> = Vec::new();
        for (
            kind,
            Listed {
                listing: entry,
                share,
                ..
            },
        ) in self.roster.entries().iter().zip(list)
        {
            let arrival = &self.army(kind.side).arrival;
            let wanted = if matches!(arrival, Arrival::Marching { .. }) {
                0
            } else {
                entry.count()
            };
            if entry.at.len() != usize::from(wanted) {
                let advice = match wanted {
                    0 => "This side enters from off the table, so remove \"at\".".to_owned(),
                    _ => format!("\"at\" must list a point for each figure, which makes {wanted}."),
                };
                problems.add(entry.name.span(), advice);
            }
            if wanted == 0 || share.len() != kind.listed.len() {
                continue;
            }

            for (&point, field) in kind.listed.iter().zip(&entry.at[share.clone()]) {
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

/// Loads the scenario as it is written, and then again for each side that is cast.
pub fn load(mut file: File, options: &Options, problems: &mut Problems) -> Option<Skirmish> {
    let mut casting = Casting::new();
    let mut rules = build(&file, &casting, problems)?;
    let mut wanted = options.casting.clone();
    for (&side, text) in &options.warbands {
        let force = problems.check(0..0, warband::force(&mut file, &rules, side, text))?;
        wanted.insert(side, Cast::Force(force));
    }
    for side in Side::BOTH {
        let Some(mut cast) = wanted.remove(&side) else {
            continue;
        };
        if let Cast::Force(force) = &mut cast {
            problems.check(0..0, warband::field(&mut file, &rules, side, force))?;
        }
        casting.insert(side, cast);
        rules = build(&file, &casting, problems)?;
    }
    Some(rules)
}

fn build(file: &File, casting: &Casting, problems: &mut Problems) -> Option<Skirmish> {
    let field = battlefield(file, problems);
    let grid = field.as_ref().map(Battlefield::grid);
    let armoury = Armoury::load(file, problems);

    let sides = BySide::listed(&file.sides, problems)?;
    let BySide([one, two]) = sides;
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
            Side::BOTH.map(|side| (&*sides[side].name, side)),
        )
    });

    let mut list = Vec::new();
    let figures = sides.iter().map(|side| (&side.name, &side.figures[..]));
    let roster = Roster::load(figures, LIMITS, casting, problems, |listed, problems| {
        list.push(listed.clone());
        armoury.profile(listed, grid, problems)
    });
    let armies = BySide::from_fn(|side| Army {
        name: roster.side_name(side).to_owned(),
        motivation: sides[side].motivation,
        arrival: field.as_ref().map_or(Arrival::Placed, |field| {
            arrival(sides[side], side, &roster, field, problems)
        }),
        breaks_at: sides[side].breaks_at,
        wins_on_time: sides[side].wins_on_time,
        warband_points: sides[side].warband_points,
    });

    let field = field?;
    let objective = file.objective.as_ref().map(|objective| {
        let name = problems.name(&objective.name);
        Objective::new(name, problems.area(&objective.area, field.grid()))
    });
    let mut rules = Skirmish {
        field,
        armies,
        roster,
        first,
        turns: file.turns,
        objective,
    };
    Side::BOTH
        .into_iter()
        .for_each(|side| rules.trim_zone(side));
    rules.check_listed(&list, problems);
    problems.is_empty().then_some(rules)
}
