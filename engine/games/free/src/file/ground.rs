//! The keys for what lies over the map's terrain, and their checks: roads, rivers and heights.

use sandtable_core::{
    Cells, Grid, Point,
    file::{Field, Problems},
    scene::{MAX_HEIGHT, Way, WayKind},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::File;
use crate::rules::{
    army::MAX_MOVE,
    terrain::{Country, Course},
};

const MAX_BENDS: usize = 80;
const ROADS: [(&str, WayKind); 3] = [
    ("road", WayKind::Road),
    ("track", WayKind::Track),
    ("railway", WayKind::Railway),
];
const RIVERS: [(&str, WayKind); 2] = [("river", WayKind::River), ("creek", WayKind::Creek)];

/// A road, which runs across any terrain.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Road {
    /// What players are told that it is.
    pub name: Field<String>,
    /// The cells at which it begins, bends and ends, such as "A6 F9 O13".
    pub through: Field<String>,
    /// How it is drawn: "road", "track" or "railway". It is a road if left out.
    pub look: Option<Field<String>>,
    /// What a step along it costs. It is 1 if left out.
    #[schemars(range(min = 1, max = MAX_MOVE))]
    pub cost: Option<u8>,
}

/// A river, which runs across any terrain and is bridged by any road.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// What players are told that it is.
    pub name: Field<String>,
    /// The cells at which it begins, bends and ends, such as "H1 G8 H26".
    pub through: Field<String>,
    /// How it is drawn: "river" or "creek". It is a river if left out.
    pub look: Option<Field<String>>,
    /// What it adds to the cost of entering its cells. It is 2 if left out.
    #[schemars(range(min = 0, max = MAX_MOVE))]
    pub cost: Option<u8>,
    /// Its cells can be entered only along a road.
    #[serde(default)]
    pub impassable: bool,
}

/// Some raised ground.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Height {
    /// Its cells, such as "C3-E5, J7".
    pub at: Field<String>,
    /// How high they are, where level ground is 0 and a wood stands 1 above its ground.
    #[schemars(range(min = 0, max = MAX_HEIGHT))]
    pub level: u8,
}

/// FR-25: each cell's level, if any is raised. A later entry overrides an earlier one.
pub fn heights(file: &File, cells: &Cells<usize>, problems: &mut Problems) -> Option<Cells<u8>> {
    let mut levels = cells.map(|&terrain| file.terrain.get(terrain).map_or(0, |it| it.height));
    for height in &file.heights {
        for at in problems.area(&height.at, cells.grid()) {
            levels[at] = height.level;
        }
    }
    let is_level = levels.iter().all(|(_, &level)| level == 0);
    (!is_level).then_some(levels)
}

/// FR-24: lays the roads and rivers on a country, and returns them to be drawn.
pub fn lay_ways(file: &File, country: &mut Country, problems: &mut Problems) -> Vec<Way> {
    let (grid, mut ways) = (country.grid(), Vec::new());
    for (index, river) in file.rivers.iter().enumerate() {
        let way = way(&river.through, &river.look, &RIVERS, grid, problems);
        (way.cells.iter()).for_each(|&at| country.crossings[at].river = Some(index));
        country.rivers.push(Course {
            name: problems.name(&river.name),
            cost: (!river.impassable).then_some(river.cost.unwrap_or(2)),
        });
        ways.push(way);
    }
    for (index, road) in file.roads.iter().enumerate() {
        let way = way(&road.through, &road.look, &ROADS, grid, problems);
        for pair in way.cells.windows(2) {
            for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let roads = &mut country.crossings[from].roads;
                if !roads.contains(&(index, to)) {
                    roads.push((index, to));
                }
            }
        }
        country.roads.push(Course {
            name: problems.name(&road.name),
            cost: Some(road.cost.unwrap_or(1)),
        });
        ways.push(way);
    }
    ways
}

/// The first of `looks` is the usual one.
fn way(
    through: &Field<String>,
    look: &Option<Field<String>>,
    looks: &[(&str, WayKind)],
    grid: Grid,
    problems: &mut Problems,
) -> Way {
    let cells = through
        .split([' ', ',', '-', '\n'])
        .filter(|it| !it.is_empty());
    if !(2..=MAX_BENDS).contains(&cells.clone().count()) {
        let fault = format!("Name from 2 to {MAX_BENDS} cells, in order, such as \"A6 F9 O13\".");
        problems.add(through.span(), fault);
    }
    let point = |cell: &str| problems.point(&through.with(cell.to_owned()), grid);
    let bends: Vec<Point> = cells.take(MAX_BENDS).filter_map(point).collect();
    let look = look.as_ref();
    let look = look.and_then(|look| problems.one_of(look, "a look", looks.iter().copied()));
    Way::through(look.unwrap_or(looks[0].1), grid, &bends)
}
