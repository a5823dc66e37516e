//! What a board's ground looks like.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Cells, Grid, Point,
    sight::{Hair, trace},
};

/// The highest level of ground.
pub const MAX_HEIGHT: u8 = 9;

/// The part of a board that seldom changes, which the renderer draws once and keeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Map {
    pub ground: Cells<Ground>,
    pub ruling: Lines,
    pub theme: Theme,
    /// The roads and rivers that run across the ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ways: Vec<Way>,
    /// Each cell's level, from 0 to [`MAX_HEIGHT`], which is drawn as contours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heights: Option<Cells<u8>>,
    /// A user's image, which pictures show in place of the ground, ways and heights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub underlay: Option<Underlay>,
}

impl Map {
    /// Level ground, with nothing running across it.
    pub fn new(ground: Cells<Ground>, ruling: Lines, theme: Theme) -> Map {
        Map {
            ground,
            ruling,
            theme,
            ways: Vec::new(),
            heights: None,
            underlay: None,
        }
    }

    pub fn grid(&self) -> Grid {
        self.ground.grid()
    }

    /// A cell's level, which is 0 off the board.
    pub fn height(&self, cell: Point) -> u8 {
        let level = self.heights.as_ref().and_then(|heights| heights.get(cell));
        level.map_or(0, |&level| level.min(MAX_HEIGHT))
    }
}

/// One road or river, through the middles of cells. A fork is another way that shares a cell with
/// it. One that ends on the board's edge runs off it, and a bridge is drawn where one crosses water.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Way {
    pub kind: WayKind,
    /// Each cell touches the one before it, by an edge or a corner.
    pub cells: Vec<Point>,
}

impl Way {
    /// The way that runs straight from each of these cells of a board to the next, always crossing
    /// an edge, as a piece would.
    pub fn through(kind: WayKind, grid: Grid, bends: &[Point]) -> Way {
        let mut cells: Vec<Point> = bends.first().copied().into_iter().collect();
        for leg in bends.windows(2) {
            let (from, to) = (leg[0], leg[1]);
            // Beside the edge of a board of hexes, one of the two traces may leave it.
            let is_on_board =
                |&hair: &Hair| trace(grid, from, to, hair).all(|at| grid.contains(at));
            let hair = Some(Hair::Left).filter(is_on_board).unwrap_or(Hair::Right);
            cells.extend(trace(grid, from, to, hair).chain([to]));
        }
        cells.dedup();
        Way { kind, cells }
    }
}

/// What a way is. Later kinds are drawn over earlier ones.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum WayKind {
    Creek,
    River,
    Track,
    Road,
    Railway,
}

impl WayKind {
    pub const ALL: [WayKind; 5] = [
        WayKind::Creek,
        WayKind::River,
        WayKind::Track,
        WayKind::Road,
        WayKind::Railway,
    ];

    pub fn is_water(self) -> bool {
        matches!(self, WayKind::Creek | WayKind::River)
    }
}

/// An image under a map's grid. The scene only names it, and whoever draws the scene finds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Underlay {
    pub name: String,
    /// The left, top, right and bottom of the grid in the image's pixels, where they are not the
    /// image's own.
    pub edges: [Option<i16>; 4],
    /// The image's width and height when the edges were measured, if it may have changed since.
    pub size: Option<[u16; 2]>,
    /// False for an image that has a grid printed on it.
    pub has_lines: bool,
}

/// How a map is ruled and labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lines {
    /// Cells with borders, and coordinates on the edges.
    Cells,
    /// A fine, faint measuring lattice, and coordinates on the edges.
    Lattice,
    /// Square tiles of so many cells a side, with no coordinates.
    Tiles(u8),
    /// No lines and no coordinates.
    Bare,
}

/// The look of open ground and of what stands on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Meadow,
    /// Churned earth.
    Mud,
    /// Dust and concrete.
    Wasteland,
}

/// What a cell looks like. What it does is each ruleset's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ground {
    Open,
    Road,
    Bridge,
    Stony,
    Rough,
    /// A shallow stream that can be waded.
    Creek,
    /// Deep water.
    River,
    Ford,
    Marsh,
    Brush,
    LightWoods,
    Woods,
    /// A track through woods.
    Path,
    /// A tangle that blocks a track.
    Thicket,
    Hill,
    Ruin,
    Rubble,
    /// One solid building, over however many joined cells.
    Building,
    /// Houses that troops can stand among.
    Town,
    Courtyard,
    /// A wall with battlements.
    Wall,
    PlainWall,
    Tower,
    Gate,
    OpenGate,
    Keep,
    Trench,
    Wire,
    Craters,
    /// Not part of the map, or not yet known: blank paper.
    Blank,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn a_way_passes_its_bends_by_the_fewest_edges() {
        let bends = ["A1", "H4", "H4", "A8", "A1"].map(|name| name.parse().unwrap());
        for shape in [Shape::Squares, Shape::Hexes] {
            let grid = Grid {
                shape,
                ..Grid::squares(8, 8)
            };
            let Way { cells, .. } = Way::through(WayKind::Road, grid, &bends);
            let steps = bends.windows(2).map(|leg| grid.distance(leg[0], leg[1]));
            assert_eq!(cells.len() as i16, steps.sum::<i16>() + 1);
            assert!(cells.iter().all(|&cell| grid.contains(cell)));
            assert!(bends.iter().all(|bend| cells.contains(bend)));
            assert!(
                cells
                    .windows(2)
                    .all(|step| grid.distance(step[0], step[1]) == 1)
            );
        }
        let bends = [Point::new(0, 0), Point::new(4, 2)];
        let way = Way::through(WayKind::Road, Grid::squares(8, 8), &bends);
        assert_eq!(format!("{:?}", way.cells), "[A1, B1, B2, C2, D2, D3, E3]");
    }
}
