//! Checks a scenario file, and turns it into rules that can be played.

use std::ops::RangeInclusive;

use sandtable_core::{
    Grid, Icon, Point, Shape, Side,
    file::{Field, Problems},
    words,
};

use crate::{
    Skirmish,
    armoury::{ARMOURS, Armour, BLADES, Blade, MISSILES, Missile, NO_ARMOUR, UNARMED},
    army::{Army, Arrival, Kind, Objective},
    file::{FigureFile, File, Reach, SideFile},
    route::MAX_STEPS,
    terrain::{ADJACENT, Battlefield, MAX_EXTENT, Terrain, within},
};

const MAX_TURNS: u8 = 60;
const MAX_SIDE: u8 = 24;
const MAX_TRAIT: u8 = 5;
const MAX_MODIFIER: u8 = 6;
const MAX_COST: u8 = 20;
/// The most weapons, missiles or armours that a file may add.
const MAX_ITEMS: usize = 48;
/// Words that orders put between and in place of names.
const RESERVED: [&str; 9] = [
    "all", "and", "at", "everyone", "next", "the", "to", "via", "with",
];

/// The weapons and armour that one scenario's figures can name.
struct Armoury {
    blades: Vec<(String, Blade)>,
    missiles: Vec<(String, Missile)>,
    armours: Vec<(String, Armour)>,
}

fn reach(reach: Reach) -> i32 {
    match reach {
        Reach::Small => ADJACENT,
        Reach::Normal => within(1),
        Reach::Long => within(2),
    }
}

fn optional(
    problems: &mut Problems,
    field: &Option<Field<u8>>,
    what: &str,
    limits: RangeInclusive<u8>,
) -> Option<u8> {
    field
        .as_ref()
        .map(|field| problems.within(field, what, limits))
}

/// The standard items of one sort, followed by a file's own.
fn stock<T: Copy>(
    problems: &mut Problems,
    standard: &[(&str, T)],
    added: Vec<(&Field<String>, T)>,
) -> Vec<(String, T)> {
    let mut items: Vec<_> = standard
        .iter()
        .map(|&(name, item)| (name.to_owned(), item))
        .collect();
    if let Some((extra, _)) = added.get(MAX_ITEMS) {
        problems.add(
            extra.span(),
            format!("A file may add at most {MAX_ITEMS} of these."),
        );
    }
    for (field, item) in added.into_iter().take(MAX_ITEMS) {
        let name = problems.name(field);
        if items.iter().any(|(known, _)| words::same(known, &name)) {
            problems.add(
                field.span(),
                format!("\"{name}\" exists already. Give yours another name."),
            );
        }
        items.push((name, item));
    }
    items
}

/// The item that a figure names, with its proper name.
fn item<T: Copy>(
    problems: &mut Problems,
    field: &Option<Field<String>>,
    what: &str,
    stock: &[(String, T)],
) -> Option<(String, T)> {
    problems
        .one_of(
            field.as_ref()?,
            what,
            stock.iter().map(|entry| (&entry.0, entry)),
        )
        .cloned()
}

impl Armoury {
    fn load(file: &File, problems: &mut Problems) -> Armoury {
        let blades = file.weapons.iter().map(|weapon| {
            let modifier = problems.within(&weapon.modifier, "modifier", 0..=MAX_MODIFIER);
            (
                &weapon.name,
                Blade {
                    modifier,
                    reach: reach(weapon.reach),
                    two_handed: weapon.two_handed,
                },
            )
        });
        let blades = blades.collect();
        let missiles = file.missiles.iter().map(|entry| {
            let missile = Missile {
                cost: problems.within(&entry.cost, "cost", 0..=MAX_COST),
                shots: optional(problems, &entry.shots, "number of shots", 1..=20),
                range: optional(problems, &entry.range, "range", 1..=96),
                modifier: problems.within(&entry.modifier, "modifier", 0..=MAX_MODIFIER),
                reach: entry.reach.map(reach),
            };
            (&entry.name, missile)
        });
        let missiles = missiles.collect();
        let armours = file.armours.iter().map(|entry| {
            let armour = Armour {
                cost: problems.within(&entry.cost, "cost", 0..=MAX_COST),
                defence: problems.within(&entry.defence, "defence", 0..=MAX_MODIFIER),
                pace: problems.within(&entry.pace, "move", 2..=MAX_STEPS),
                shield: entry.shield,
                cavalry: entry.cavalry,
            };
            (&entry.name, armour)
        });
        let armours = armours.collect();
        Armoury {
            blades: stock(problems, &BLADES, blades),
            missiles: stock(problems, &MISSILES, missiles),
            armours: stock(problems, &ARMOURS, armours),
        }
    }

    fn kind(
        &self,
        side: Side,
        entry: &FigureFile,
        grid: Option<Grid>,
        problems: &mut Problems,
    ) -> Kind {
        let name = problems.name(&entry.name);
        let parts = words::parts(&name);
        if name.contains(|c: char| c.is_ascii_digit())
            || parts.iter().any(|part| RESERVED.contains(&part.as_str()))
        {
            let reserved = RESERVED.join(", ");
            problems.add(entry.name.span(), format!("Orders could not tell this name from their own words. Use no digit, and none of: {reserved}."));
        }

        let blade = item(problems, &entry.weapon, "a melee weapon", &self.blades);
        let missile = item(problems, &entry.missile, "a missile weapon", &self.missiles);
        let armour = item(problems, &entry.armour, "a kind of armour", &self.armours);
        let kit = [
            blade.as_ref().map(|item| &item.0),
            missile.as_ref().map(|item| &item.0),
            armour.as_ref().map(|item| &item.0),
        ];
        let kit = kit.into_iter().flatten().cloned().collect();
        let (blade, armour) = (
            blade.map_or(UNARMED, |item| item.1),
            armour.map_or(NO_ARMOUR, |item| item.1),
        );

        let icon = entry.icon.unwrap_or(match &missile {
            _ if armour.cavalry => Icon::Cavalry,
            Some((_, Missile { shots: None, .. })) => Icon::Bowman,
            _ if blade.two_handed => Icon::BattleAxe,
            _ if blade.reach > within(1) => Icon::Spears,
            _ => Icon::Swordman,
        });
        let mut rating = |field, what| optional(problems, field, what, 0..=MAX_TRAIT).unwrap_or(0);
        Kind {
            leader: rating(&entry.leader, "Leader rating"),
            bruiser: rating(&entry.bruiser, "Bruiser rating"),
            tough: rating(&entry.tough, "Tough rating"),
            dead_shot: rating(&entry.dead_shot, "Dead Shot rating"),
            count: optional(problems, &entry.count, "count", 1..=MAX_SIDE).unwrap_or(1),
            moves: optional(problems, &entry.moves, "number of moves", 1..=3).unwrap_or(3),
            vital: entry.vital,
            goal: entry
                .goal
                .as_ref()
                .zip(grid)
                .map_or(Vec::new(), |(goal, grid)| problems.area(goal, grid)),
            listed: entry
                .at
                .iter()
                .filter_map(|at| problems.point(at, grid?))
                .collect(),
            side,
            name,
            icon,
            kit,
            blade,
            missile,
            armour,
        }
    }

    fn roster(
        &self,
        side: Side,
        entry: &SideFile,
        grid: Option<Grid>,
        problems: &mut Problems,
    ) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = Vec::new();
        for figure in entry.figures.iter().take(MAX_SIDE.into()) {
            let kind = self.kind(side, figure, grid, problems);
            if kinds
                .iter()
                .any(|other| words::same(&other.name, &kind.name))
            {
                problems.add(
                    figure.name.span(),
                    format!(
                        "This side has a {} already. Raise its count, or use another name.",
                        kind.name
                    ),
                );
            }
            kinds.push(kind);
        }
        let total = kinds
            .iter()
            .map(|kind| usize::from(kind.count))
            .sum::<usize>()
            .max(entry.figures.len());
        if !(1..=MAX_SIDE.into()).contains(&total) {
            problems.add(
                entry.name.span(),
                format!("A side has from 1 to {MAX_SIDE} figures, and this one has {total}."),
            );
        }
        kinds
    }
}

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
    for name in entry.march.iter().take(usize::from(MAX_SIDE) + 1) {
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
    let turns = problems.within(&file.turns, "number of turns", 1..=MAX_TURNS);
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
        .flat_map(|&(side, entry)| armoury.roster(side, entry, grid, problems))
        .collect();
    let armies = sides.map(|(side, entry)| Army {
        name: problems.name(&entry.name),
        motivation: problems.within(&entry.motivation, "Motivation", 0..=MAX_MODIFIER),
        arrival: field.as_ref().map_or(Arrival::Placed, |field| {
            arrival(entry, side, &kinds, field, problems)
        }),
        breaks_at: optional(
            problems,
            &entry.breaks_at,
            "number of casualties",
            1..=MAX_SIDE,
        ),
        wins_on_time: entry.wins_on_time,
    });

    let field = field?;
    let objective = file.objective.as_ref().map(|objective| Objective {
        name: problems.name(&objective.name),
        area: problems.area(&objective.area, field.grid()),
    });
    let mut rules = Skirmish {
        field,
        armies,
        kinds,
        first,
        turns,
        objective,
    };
    Side::BOTH
        .into_iter()
        .for_each(|side| rules.trim_zone(side));
    rules.check_listed(&file.sides, problems);
    Some(rules)
}
