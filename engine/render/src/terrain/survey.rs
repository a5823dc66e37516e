//! Reading a map's cells as areas, courses and places for things to stand.

use std::collections::BTreeSet;

use sandtable_core::{
    Dir, Grid, Point as Cell, Shape as Tiling,
    scene::{Ground, Map},
};

use super::noise::{Spot, wander};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{BezPath, Point, Rect, Vec2},
    },
    cells,
    inset::Inset,
};

/// Terrain is worked out this many cells past what shows, so that it runs cleanly off the edge.
const MARGIN: i16 = 3;

pub struct Survey<'a> {
    pub map: &'a Map,
    pub grid: Grid,
    /// The width of a tree in cells. Details are finer where cells are few and large.
    pub grain: f64,
    window: [Cell; 2],
}

/// A river, road or wall: an area where it is two cells wide, and a line elsewhere.
pub struct Course {
    pub area: BezPath,
    pub line: BezPath,
    pub width: f64,
}

impl Course {
    /// Paints the course, widened on each side by `spread`.
    pub fn paint(&self, canvas: &mut Canvas, colour: Colour, spread: f64) {
        canvas.fill(&self.area, colour);
        if spread > 0.0 {
            canvas.stroke(&self.area, colour, spread * 2.0);
        }
        canvas.stroke(&self.line, colour, self.width + spread * 2.0);
    }

    /// Paints bands from the edge inward, each of a colour and starting so far in.
    pub fn shelve(&self, canvas: &mut Canvas, bands: &[(Colour, f64)]) {
        let Some(&(middle, _)) = bands.last() else {
            return;
        };
        canvas.fill(&self.area, middle);
        canvas.clipped(&self.area, |canvas| {
            for pair in bands.windows(2).rev() {
                canvas.stroke(&self.area, pair[0].0, pair[1].1 * 2.0);
            }
        });
        for &(colour, depth) in bands.iter().filter(|band| band.1 * 2.0 < self.width) {
            canvas.stroke(&self.line, colour, self.width - depth * 2.0);
        }
    }
}

impl Survey<'_> {
    pub fn new(inset: &Inset) -> Survey<'_> {
        let grid = inset.grid();
        Survey {
            map: &inset.map,
            grid,
            grain: (f64::from(grid.width.max(grid.height)) / 24.0).clamp(0.36, 1.5),
            window: inset.window,
        }
    }

    /// The cells that show and a margin around them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [first, last] = self.window;
        first
            .offset(-MARGIN, -MARGIN)
            .rectangle(last.offset(MARGIN, MARGIN))
    }

    /// Whether a point is within so many cells of those that show.
    pub fn is_near(&self, point: Point, reach: f64) -> bool {
        let [first, last] = self.window.map(|cell| self.centre(cell));
        (Rect::from_points(first, last).inset(reach + 1.0)).contains(point)
    }

    /// The cell of the board that stands for this one. Past the edge, the edge's ground goes on.
    pub fn nearest(&self, cell: Cell) -> Cell {
        let last = self.grid.last();
        Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y))
    }

    pub fn is(&self, cell: Cell, kinds: &[Ground]) -> bool {
        kinds.contains(&self.map.ground[self.nearest(cell)])
    }

    pub fn all(&self, kinds: &[Ground]) -> BTreeSet<Cell> {
        self.cells().filter(|&cell| self.is(cell, kinds)).collect()
    }

    pub fn centre(&self, cell: Cell) -> Point {
        cells::centre(self.grid, cell)
    }

    /// The exact outline of these kinds of ground.
    pub fn block(&self, kinds: &[Ground]) -> BezPath {
        cells::outline(self.grid, &self.all(kinds))
    }

    /// Their outline as nature would draw it.
    pub fn area(&self, kinds: &[Ground]) -> BezPath {
        self.natural(&self.all(kinds))
    }

    pub fn natural(&self, cells: &BTreeSet<Cell>) -> BezPath {
        let wear = (self.grain * 6.0).clamp(2.0, 7.0) as u8;
        cells::worn(self.grid, cells, wear, |point| self.warp(point))
    }

    pub fn warp(&self, point: Point) -> Point {
        wander(point, 0.19 * self.grain.min(1.2))
    }

    /// Each group of joined cells of one kind on the board.
    pub fn groups(&self, kind: Ground) -> Vec<BTreeSet<Cell>> {
        let cells = self
            .map
            .ground
            .iter()
            .filter(|(_, ground)| **ground == kind);
        let mut left: BTreeSet<Cell> = cells.map(|(cell, _)| cell).collect();
        let mut groups = Vec::new();
        while let Some(&first) = left.first() {
            let (mut group, mut open) = (BTreeSet::new(), vec![first]);
            while let Some(cell) = open.pop() {
                if left.remove(&cell) {
                    group.insert(cell);
                    open.extend(self.grid.neighbours(cell));
                }
            }
            groups.push(group);
        }
        groups
    }

    /// Places about `spacing` trees' widths apart on these kinds of ground, from north to south.
    pub fn spots(&self, kinds: &[Ground], spacing: f64, salt: u8) -> Vec<Spot> {
        let across = 1.0 / (spacing * self.grain);
        let count = across.round().max(1.0);
        let share = (across / count).powi(2);
        let step = Vec2::new(1.0, cells::pitch(self.grid)) / count;
        let near = |cell: &Cell| {
            let [first, last] = self.window;
            (first.x - 1..=last.x + 1).contains(&cell.x)
                && (first.y - 1..=last.y + 1).contains(&cell.y)
        };

        let mut spots = Vec::new();
        for cell in self.all(kinds).into_iter().filter(near) {
            for part in Grid::squares(count as i16, count as i16).points() {
                let offset = |n: i16| f64::from(n) - (count - 1.0) / 2.0;
                let spot = Spot::new(
                    self.centre(cell) + Vec2::new(offset(part.x) * step.x, offset(part.y) * step.y),
                    salt,
                );
                if spot.roll(0) < share || share > 0.6 {
                    let jitter = |n| spot.between(n, -0.3, 0.3);
                    spots.push(spot.moved(jitter(1) * step.x, jitter(2) * step.y));
                }
            }
        }
        spots.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        spots
    }

    /// The cells of these kinds that a course runs on to from a cell.
    pub fn links(&self, cell: Cell, kinds: &[Ground]) -> Vec<Cell> {
        let next = |dir: Dir| self.grid.neighbour(cell, dir);
        let joins = |dir: Dir| self.grid.contains(next(dir)) && self.is(next(dir), kinds);
        let edges = self.grid.edges().iter().copied();
        let mut links: Vec<Cell> = edges.filter(|&dir| joins(dir)).map(next).collect();

        if self.grid.shape == Tiling::Squares && !kinds.contains(&Ground::Path) {
            let cuts = |dir: &Dir| {
                dir.is_diagonal() && joins(*dir) && !joins(dir.turned(1)) && !joins(dir.turned(-1))
            };
            links.extend(Dir::ALL.into_iter().filter(cuts).map(next));
        } else if self.grid.shape != Tiling::Squares {
            // Three hexes that all touch would make a triangle, so its side along the row is left out.
            let around = links.clone();
            links.retain(|&link| {
                link.y != cell.y
                    || !around
                        .iter()
                        .any(|&third| self.grid.distance(third, link) == 1)
            });
        }
        links
    }

    /// The way off the board for a course that ends in a cell on its edge.
    pub fn exit(&self, cell: Cell, links: &[Cell]) -> Option<Point> {
        let (here, last) = (self.centre(cell), self.grid.last());
        let inward = match links {
            [] => Vec2::ZERO,
            [link] => self.centre(*link) - here,
            _ => return None,
        };
        let sides = [
            (cell.x == 0, Vec2::new(-1.0, 0.0)),
            (cell.x == last.x, Vec2::new(1.0, 0.0)),
            (cell.y == 0, Vec2::new(0.0, -1.0)),
            (cell.y == last.y, Vec2::new(0.0, 1.0)),
        ];
        let ways = sides.into_iter().filter(|side| side.0).map(|side| side.1);
        ways.filter(|way| way.dot(inward) < -0.01 || links.is_empty())
            .min_by(|a, b| a.dot(inward).total_cmp(&b.dot(inward)))
            .map(|way| here + way * 1.2)
    }

    /// The course through cells of `kinds`, which also reaches toward cells of `ends`.
    pub fn course(&self, kinds: &[Ground], ends: &[Ground], width: f64, winding: bool) -> Course {
        let all = self.all(kinds);
        let square = |cell: Cell| cell.rectangle(cell.offset(1, 1));
        let broad: BTreeSet<Cell> = all
            .iter()
            .filter(|_| self.grid.shape == Tiling::Squares)
            .filter(|&&cell| square(cell).all(|cell| all.contains(&cell)))
            .filter(|&&cell| self.grid.contains(cell) && self.grid.contains(cell.offset(1, 1)))
            .flat_map(|&cell| square(cell))
            .collect();
        let is_broad = |cell: &Cell| broad.contains(&self.nearest(*cell));

        let joined = [kinds, ends].concat();
        let bend = |point: Point| if winding { self.warp(point) } else { point };
        let mut line = BezPath::new();
        for &cell in &all {
            if !self.grid.contains(cell) || is_broad(&cell) {
                continue;
            }
            let (here, links) = (self.centre(cell), self.links(cell, &joined));
            let reach = |link: &Cell| {
                let whole = is_broad(link) || !self.is(*link, kinds);
                here.lerp(self.centre(*link), if whole { 0.62 } else { 0.5 })
            };
            let mut tips: Vec<Point> = links.iter().map(reach).collect();
            tips.extend(self.exit(cell, &links));
            match tips[..] {
                [] => tips.extend([here - Vec2::new(0.2, 0.0), here + Vec2::new(0.2, 0.0)]),
                [tip] => tips.push(here.lerp(tip, -0.4)),
                _ => {}
            }

            if let ([from, to], true) = (&tips[..], winding) {
                line.move_to(bend(*from));
                line.quad_to(bend(here), bend(*to));
            } else {
                for &tip in &tips[1..] {
                    line.move_to(bend(tips[0]));
                    line.line_to(bend(here));
                    line.line_to(bend(tip));
                }
            }
        }

        let broad = all.iter().copied().filter(is_broad).collect();
        let area = if winding {
            self.natural(&broad)
        } else {
            cells::outline(self.grid, &broad)
        };
        Course { area, line, width }
    }
}
