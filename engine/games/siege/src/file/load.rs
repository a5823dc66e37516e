//! Checks a scenario file and builds the rules from it.

use std::iter::repeat_n;

use sandtable_core::{
    BySide, Cells, Options, Point, Shape, Side,
    file::{Field, Problems},
    words,
};

use crate::{
    Siege,
    file::{self, File, units},
    rules::{
        DEFENDER,
        deployment::Zones,
        fortress::{Fortress, Kind, SIGNS},
        planning::{Entry, PickGrid},
        unit::Gear,
    },
};

const MAX_EXTENT: i16 = 26;
const MAX_OBJECTIVES: usize = 6;

pub fn load(file: &File, options: &Options, problems: &mut Problems) -> Option<Siege> {
    let armies = units::enlist(file, &options.casting, problems);
    let fortress = fortress(file, problems)?;

    let mut loader = Loader {
        fortress: &fortress,
        problems,
    };
    let objectives = loader.area(
        &file.objectives,
        "An objective is within the walls",
        Kind::is_within,
    );
    if objectives.len() > MAX_OBJECTIVES {
        let message = format!("A scenario has at most {MAX_OBJECTIVES} objective cells.");
        loader.problems.add(file.objectives.span(), message);
    }
    let rule = "The rally point is a tower, keep or courtyard cell (SI-16)";
    let listed_rally = loader.cell(&file.rally_point, rule, Kind::can_rally);
    let zones = file.deployment.as_ref().map(|zones| loader.zones(zones));
    let mut zones = zones.unwrap_or_default();
    let picks = file.grid.as_ref().map(|grid| loader.picks(grid, &zones));

    let armies = armies?;
    for side in Side::BOTH {
        // SI-14: whatever a casting's zone covers, attackers start outside and defenders within.
        if let Some(mut cells) = armies.roster.zone(side, fortress.grid()) {
            cells.retain(|&at| fortress.kinds[at].is_within() == (side == DEFENDER));
            zones.cells[side] = cells;
        }
    }
    Some(Siege {
        starters: armies.starters(&fortress, &zones, problems),
        listed_rally: listed_rally?,
        fortress,
        troops: armies.troops,
        roster: armies.roster,
        objectives,
        rounds: file.rounds,
        zones,
        picks,
    })
}

/// Names that differ from each other. They have no digits, since orders follow them with numbers.
pub fn names<'f>(
    fields: impl Iterator<Item = &'f Field<String>>,
    problems: &mut Problems,
) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for field in fields {
        let name = problems.name(field);
        if words::parts(&name)
            .concat()
            .contains(|c: char| c.is_ascii_digit())
        {
            problems.add(field.span(), "Write this name without digits.");
        } else if names.iter().any(|other| words::same(other, &name)) {
            problems.add(
                field.span(),
                format!("\"{name}\" is listed twice. Rename one."),
            );
        }
        names.push(name);
    }
    names
}

fn fortress(file: &File, problems: &mut Problems) -> Option<Fortress> {
    let wall = file.wall_strength.as_deref().copied().unwrap_or(4);
    let tower = file.tower_strength.as_deref().copied().unwrap_or(6);
    if let Some(field) = file.tower_strength.as_ref().or(file.wall_strength.as_ref())
        && tower <= wall
    {
        problems.add(field.span(), "Make a tower stronger than a wall (SI-5).");
    }

    let mut kinds = problems.map(&file.map, Shape::Squares, &SIGNS)?;
    let grid = kinds.grid();
    if grid.width.max(grid.height) > MAX_EXTENT {
        let message = format!("A siege's map has at most {MAX_EXTENT} columns and rows.");
        problems.add(file.map.span(), message);
        return None;
    }
    for fault in faults_of_plan(&kinds) {
        problems.add(file.map.span(), fault);
    }

    let mut strengths = kinds.map(|kind| match kind {
        Kind::Wall | Kind::PlainWall => wall,
        Kind::Tower => tower,
        _ => 0,
    });
    // SI-7: a gate's Strength is its doors, and with none it is open.
    for gate in &file.gates {
        match problems.point(&gate.at, grid) {
            Some(at) if kinds[at] != Kind::Gate || strengths[at] > 0 => problems.add(
                gate.at.span(),
                format!("{at} is not a G on the map, or is listed twice."),
            ),
            Some(at) if gate.doors == 0 => kinds[at] = Kind::OpenGate,
            Some(at) => strengths[at] = gate.doors,
            None => {}
        }
    }

    let keep = grid.points().find(|&at| kinds[at] == Kind::Keep);
    for at in grid
        .points()
        .filter(|&at| kinds[at] == Kind::Gate && strengths[at] == 0)
    {
        let message =
            format!("The gate at {at} has no doors. List it in `gates`, or draw it as g.");
        problems.add(file.map.span(), message);
    }
    Some(Fortress {
        kinds,
        strengths,
        keep,
    })
}

/// What the rules do not allow a fortress to be.
fn faults_of_plan(kinds: &Cells<Kind>) -> Vec<String> {
    let grid = kinds.grid();
    let mut faults = Vec::new();
    if grid.points().any(|at| at.y == 0 && kinds[at].is_within()) {
        faults.push("Row 1 must be all field, since routed attackers flee to it (SI-65).".into());
    }
    if kinds
        .iter()
        .filter(|&(_, &kind)| kind == Kind::Keep)
        .count()
        > 1
    {
        faults.push("A fortress has at most one keep, of one cell.".into());
    }

    // SI-3. A breach is part of the run of wall that it was made in.
    let runs = kinds
        .map(|&kind| kind.is_wall() || kind == Kind::Breach)
        .regions();
    let mut seen = Vec::new();
    for (at, &kind) in kinds.iter() {
        if kind.is_wall() && !seen.contains(&runs[at]) {
            seen.push(runs[at]);
            let length = runs.iter().filter(|&(_, &run)| run == runs[at]).count();
            if !(2..=4).contains(&length) {
                faults.push(format!(
                    "A run of wall has 2 to 4 cells between towers or gates (SI-3), and the one at \
                     {at} has {length}."
                ));
            }
        }
        let joins = |next: Point| next > at && kinds[next] == Kind::Tower;
        if kind == Kind::Tower && grid.neighbours(at).any(joins) {
            faults.push(format!(
                "A tower is one cell (SI-3), and the one at {at} joins another."
            ));
        }
    }
    faults
}

fn entry(entry: &file::Entry, rams: u8) -> Entry {
    let counts = [Some(rams), entry.siege_towers, entry.ladders].map(|n| n.unwrap_or(0).into());
    let stock = Gear::ALL.into_iter().zip(counts);
    Entry {
        gear: stock.flat_map(|(gear, n)| repeat_n(gear, n)).collect(),
        breaches: entry.breaches.unwrap_or(0).into(),
    }
}

/// Reads the parts of a file that name places.
struct Loader<'a> {
    fortress: &'a Fortress,
    problems: &'a mut Problems,
}

impl Loader<'_> {
    /// Cells that are all of a kind that `rule` describes and `fits` accepts.
    fn area(&mut self, field: &Field<String>, rule: &str, fits: fn(Kind) -> bool) -> Vec<Point> {
        let cells = self.problems.area(field, self.fortress.grid());
        self.demand(field, &cells, rule, fits);
        cells
    }

    fn cell(&mut self, field: &Field<String>, rule: &str, fits: fn(Kind) -> bool) -> Option<Point> {
        let at = self.problems.point(field, self.fortress.grid())?;
        self.demand(field, &[at], rule, fits);
        Some(at)
    }

    fn demand(
        &mut self,
        field: &Field<String>,
        cells: &[Point],
        rule: &str,
        fits: fn(Kind) -> bool,
    ) {
        let kinds = &self.fortress.kinds;
        if let Some(&at) = cells.iter().find(|&&at| !fits(kinds[at])) {
            let message = format!("{rule}, and the map has \"{}\" at {at}.", kinds[at].name());
            self.problems.add(field.span(), message);
        }
    }

    fn zones(&mut self, zones: &file::Deployment) -> Zones {
        let rule = "A deployment zone is in the field";
        let attackers = self.area(&zones.attackers, rule, |kind| !kind.is_within());
        let mut sally = Vec::new();
        if let Some(field) = &zones.sally {
            sally = self.area(field, rule, |kind| !kind.is_within());
            if let Some(at) = sally.iter().find(|at| attackers.contains(at)) {
                let message = format!("{at} is also in the attacker's zone. Keep the two apart.");
                self.problems.add(field.span(), message);
            }
        }
        Zones {
            cells: BySide([attackers, self.fortress.cells(Kind::is_within)]),
            sally,
            sally_units: zones.sally_units.unwrap_or(2).into(),
        }
    }

    fn picks(&mut self, grid: &Field<file::Grid>, zones: &Zones) -> PickGrid {
        let (attacks, defences) = (grid.attacks.iter(), grid.defences.iter());
        if let Some(sally) = defences.clone().find(|defence| defence.sally)
            && zones.sally.is_empty()
        {
            let message = "A sally needs cells. Give `sally` under [deployment].";
            self.problems.add(sally.name.span(), message);
        }

        let mut entries = Vec::new();
        for attack in attacks.clone() {
            if attack.results.len() != grid.defences.len() {
                let message = "Give one result for each of the defender's options.";
                self.problems.add(attack.results.span(), message);
            }
            let row = attack.results.iter().map(|result| entry(result, grid.rams));
            entries.push(row.collect::<Vec<_>>());
        }

        let most = entries.iter().flatten().map(|entry| entry.breaches).max();
        PickGrid {
            options: BySide([
                names(attacks.map(|attack| &attack.name), self.problems),
                names(defences.clone().map(|defence| &defence.name), self.problems),
            ]),
            sallies: defences.map(|defence| defence.sally).collect(),
            listed_breaches: self.breaches(grid, most.unwrap_or(0)),
            entries,
        }
    }

    fn breaches(&mut self, grid: &Field<file::Grid>, wanted: usize) -> Vec<Point> {
        let mut cells = Vec::new();
        for field in &grid.breaches {
            let cell = self.cell(field, "A breach is made in a wall (SI-13)", Kind::is_wall);
            cells.extend(cell.filter(|at| !cells.contains(at)));
        }
        if cells.len() != wanted {
            let span = grid.breaches.first().map_or(grid.span(), Field::span);
            let message = format!(
                "`breaches` must list {wanted} different wall cells, the most that any result grants."
            );
            self.problems.add(span, message);
        }
        cells
    }
}
