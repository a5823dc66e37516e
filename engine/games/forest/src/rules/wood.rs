//! The true map: where each tile lies, which edges are open, and the ways between spots.

use std::fmt;

use sandtable_core::{Chance, Dir, Grid, Point, paths::Reach};
use serde::{Deserialize, Serialize};

/// A tile, counted from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile(pub u8);

impl Tile {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn centre(self) -> Spot {
        Spot {
            tile: self,
            side: None,
        }
    }

    pub fn side(self, dir: Dir) -> Spot {
        Spot {
            tile: self,
            side: Some(dir),
        }
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> {
        std::iter::once(self.centre()).chain(Dir::SQUARE.map(|dir| self.side(dir)))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

/// FO-2: a tile's centre, or the middle of one of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub tile: Tile,
    pub side: Option<Dir>,
}

impl Spot {
    /// FO-3: the next spot on the way to another of the same tile, which is always by the centre.
    pub fn toward(self, side: Option<Dir>) -> Option<Spot> {
        let next = if self.side.is_some() { None } else { side };
        (self.side != side).then_some(Spot { side: next, ..self })
    }

    /// The steps to another spot of the same tile.
    pub fn steps_to(self, side: Option<Dir>) -> u8 {
        if self.side == side {
            return 0;
        }
        u8::from(self.side.is_some()) + u8::from(side.is_some())
    }

    /// Where this spot is on a lattice of three points to a tile, if its tile lies on that cell.
    pub fn within(self, cell: Point) -> Point {
        let centre = Point::new(cell.x * 3 + 1, cell.y * 3 + 1);
        self.side.map_or(centre, |dir| centre.step(dir))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side {
            Some(dir) => write!(f, "{}{dir}", self.tile),
            None => write!(f, "{}C", self.tile),
        }
    }
}

/// FO-4: what lies across a tile's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    Open(Tile),
    Thicket,
    Rim,
}

impl Edge {
    pub fn beyond(self) -> Option<Tile> {
        match self {
            Edge::Open(tile) => Some(tile),
            Edge::Thicket | Edge::Rim => None,
        }
    }
}

/// The cell of a square grid that has this place in reading order.
pub fn nth_cell(grid: Grid, index: usize) -> Point {
    Point::new(index as i16 % grid.width, index as i16 / grid.width)
}

/// FO-1: the umpire's true map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wood {
    size: u8,
    /// The tile on each cell, in reading order.
    tiles: Vec<Tile>,
    /// A bit for each cell with a thicket to its east, then for each with one to its south.
    thickets: [u64; 2],
}

impl Wood {
    /// A square wood with no thickets.
    pub fn new(tiles: Vec<Tile>) -> Wood {
        Wood {
            size: tiles.len().isqrt() as u8,
            tiles,
            thickets: [0; 2],
        }
    }

    pub fn grid(&self) -> Grid {
        Grid::squares(self.size.into(), self.size.into())
    }

    pub fn cell(&self, tile: Tile) -> Point {
        let index = self.tiles.iter().position(|&other| other == tile);
        nth_cell(self.grid(), index.expect("the wood holds each tile"))
    }

    pub fn tile(&self, cell: Point) -> Tile {
        self.tiles[self.grid().index(cell)]
    }

    /// Where the thicket of an inner edge is recorded.
    fn bit(&self, cell: Point, dir: Dir) -> (usize, u64) {
        let list = usize::from(matches!(dir, Dir::N | Dir::S));
        (list, 1 << self.grid().index(cell.min(cell.step(dir))))
    }

    fn edge_of(&self, cell: Point, dir: Dir, flier: bool) -> Edge {
        if !self.grid().contains(cell.step(dir)) {
            return Edge::Rim;
        }
        let (list, bit) = self.bit(cell, dir);
        if self.thickets[list] & bit != 0 && !flier {
            return Edge::Thicket;
        }
        Edge::Open(self.tile(cell.step(dir)))
    }

    pub fn edge(&self, tile: Tile, dir: Dir) -> Edge {
        self.edge_of(self.cell(tile), dir, false)
    }

    /// The tile that a mover reaches across an edge. FO-43: thickets are open to a flier.
    pub fn across(&self, tile: Tile, dir: Dir, flier: bool) -> Option<Tile> {
        self.edge_of(self.cell(tile), dir, flier).beyond()
    }

    /// The tiles across open edges, in direction order.
    pub fn neighbours(&self, tile: Tile) -> Vec<Tile> {
        let across = |dir| self.across(tile, dir, false);
        Dir::SQUARE.into_iter().filter_map(across).collect()
    }

    pub fn thickets(&self) -> u8 {
        self.thickets
            .iter()
            .map(|bits| bits.count_ones() as u8)
            .sum()
    }

    /// Puts a thicket on an inner edge, unless that would cut a tile off.
    pub fn plant(&mut self, tile: Tile, dir: Dir) -> bool {
        let (before, (list, bit)) = (self.thickets, self.bit(self.cell(tile), dir));
        self.thickets[list] |= bit;

        let open = |from: Point, to: Point| {
            let dir = Dir::of(to.x - from.x, to.y - from.y)?;
            self.edge_of(from, dir, false).beyond().map(|_| 1)
        };
        let reach = Reach::explore(self.grid(), [Point::new(0, 0)], &Dir::SQUARE, 999, open);
        let is_whole = reach.points().len() == self.tiles.len();
        if !is_whole {
            self.thickets = before;
        }
        is_whole
    }

    /// FO-4: plants thickets at random among the allowed inner edges, until there are `count`.
    pub fn overgrow(
        &mut self,
        count: u8,
        allowed: impl Fn(Tile, Dir) -> bool,
        chance: &mut dyn Chance,
    ) {
        let mut edges: Vec<(Tile, Dir)> = (self.tiles.iter())
            .flat_map(|&tile| [(tile, Dir::E), (tile, Dir::S)])
            .filter(|&(tile, dir)| self.across(tile, dir, false).is_some() && allowed(tile, dir))
            .collect();
        while self.thickets() < count && !edges.is_empty() {
            let (tile, dir) = edges.swap_remove(chance.below(edges.len() as u32) as usize);
            self.plant(tile, dir);
        }
    }

    /// FO-5.
    pub fn range(&self, from: Tile, to: Tile) -> i16 {
        self.grid().distance(self.cell(from), self.cell(to))
    }

    /// FO-5: `None` is "here".
    pub fn bearing(&self, from: Tile, to: Tile) -> Option<Dir> {
        let (from, to) = (self.cell(from), self.cell(to));
        Dir::of(to.x - from.x, to.y - from.y)
    }

    /// FO-23: one step on a heading, which is wasted at an impassable edge.
    pub fn step_on(&self, from: Spot, heading: Dir, flier: bool) -> Spot {
        from.toward(Some(heading)).unwrap_or_else(|| {
            let beyond = self.across(from.tile, heading, flier);
            beyond.map_or(from, |tile| tile.side(heading.opposite()))
        })
    }

    /// The shortest true paths between every spot and this one.
    pub fn routes(&self, goal: Spot, flier: bool) -> Routes<'_> {
        let span = i16::from(self.size) * 3;
        let cell = |point: Point| Point::new(point.x / 3, point.y / 3);
        let cost = |from: Point, to: Point| {
            let is_path = to.x % 3 == 1 || to.y % 3 == 1;
            let is_open = || {
                let (from, to) = (cell(from), cell(to));
                Dir::of(to.x - from.x, to.y - from.y)
                    .is_none_or(|dir| self.edge_of(from, dir, flier).beyond().is_some())
            };
            (is_path && is_open()).then_some(1)
        };
        let start = goal.within(self.cell(goal.tile));
        let reach = Reach::explore(Grid::squares(span, span), [start], &Dir::SQUARE, 999, cost);
        Routes {
            wood: self,
            flier,
            reach,
        }
    }
}

/// The ways to one spot.
pub struct Routes<'w> {
    wood: &'w Wood,
    flier: bool,
    reach: Reach,
}

impl Routes<'_> {
    pub fn steps(&self, from: Spot) -> u16 {
        let point = from.within(self.wood.cell(from.tile));
        self.reach.cost(point).expect("no tile is cut off")
    }

    /// FO-24: the first step, in direction order, of a shortest path. At the goal it stays.
    pub fn next(&self, from: Spot) -> Spot {
        let is_along = |&dir: &Dir| {
            from.side
                .is_none_or(|side| side == dir || side == dir.opposite())
        };
        (Dir::SQUARE.into_iter().filter(is_along))
            .map(|dir| self.wood.step_on(from, dir, self.flier))
            .find(|&next| self.steps(next) < self.steps(from))
            .unwrap_or(from)
    }
}
