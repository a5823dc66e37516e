//! Where cells lie and how groups of them are outlined, in units of one cell's width.

use std::collections::BTreeSet;

use sandtable_core::{Grid, Point as Cell, Shape as Tiling, scene::At};

use crate::canvas::{
    kurbo::{BezPath, Point, Vec2},
    polygon,
};

/// The distance between rows of hexes.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;
/// Places further than this many cells off the board are drawn at this distance.
const OUTSKIRTS: f64 = 8.0;

pub fn pitch(grid: Grid) -> f64 {
    match grid.shape {
        Tiling::Hexes => HEX_PITCH,
        Tiling::Squares | Tiling::OffsetSquares => 1.0,
    }
}

/// A number from a scene, brought within bounds even if it is not a number.
pub fn bounded(value: f32, least: f64, most: f64) -> f64 {
    f64::from(value).max(least).min(most)
}

pub fn centre(grid: Grid, at: impl Into<At>) -> Point {
    let At(x, y) = at.into();
    let x = bounded(x, -OUTSKIRTS, f64::from(grid.width) + OUTSKIRTS);
    let y = bounded(y, -OUTSKIRTS, f64::from(grid.height) + OUTSKIRTS);
    let shift = match grid.shape {
        Tiling::Squares => 0.0,
        _ => (1.0 - (y.rem_euclid(2.0) - 1.0).abs()) / 2.0,
    };
    Point::new(x + shift, y * pitch(grid))
}

/// The corner at which one of a cell's edges starts, going clockwise.
pub fn corner(grid: Grid, cell: Cell, edge: usize) -> Point {
    let six = |tip: f64, side: f64| {
        [
            (0.0, -tip),
            (0.5, -side),
            (0.5, side),
            (0.0, tip),
            (-0.5, side),
            (-0.5, -side),
        ][edge % 6]
    };
    centre(grid, cell)
        + Vec2::from(match grid.shape {
            Tiling::Squares => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)][edge % 4],
            Tiling::Hexes => six(HEX_PITCH * 2.0 / 3.0, HEX_PITCH / 3.0),
            Tiling::OffsetSquares => six(0.5, 0.5),
        })
}

/// The corners of each boundary of a set of cells. Holes run anticlockwise, so they stay unfilled.
pub fn boundaries(grid: Grid, cells: &BTreeSet<Cell>) -> Vec<Vec<Point>> {
    let edges = grid.edges();
    let beyond = |cell: Cell, edge: usize| grid.neighbour(cell, edges[edge]);
    let mut unwalked: BTreeSet<(Cell, usize)> = cells
        .iter()
        .flat_map(|&cell| (0..edges.len()).map(move |edge| (cell, edge)))
        .filter(|&(cell, edge)| !cells.contains(&beyond(cell, edge)))
        .collect();

    let mut loops = Vec::new();
    while let Some(&(mut cell, mut edge)) = unwalked.first() {
        let mut corners = Vec::new();
        while unwalked.remove(&(cell, edge)) {
            corners.push(corner(grid, cell, edge));
            edge = (edge + 1) % edges.len();
            while cells.contains(&beyond(cell, edge)) {
                cell = beyond(cell, edge);
                edge = (edge + edges.len() / 2 + 1) % edges.len();
            }
        }
        loops.push(corners);
    }
    loops
}

/// The exact outline of a set of cells.
pub fn outline(grid: Grid, cells: &BTreeSet<Cell>) -> BezPath {
    let turns = |corners: Vec<Point>| {
        let at = |i: usize| corners[i % corners.len()];
        let bends = |&i: &usize| (at(i) - at(i - 1)).cross(at(i + 1) - at(i)).abs() > 1e-6;
        polygon((1..=corners.len()).filter(bends).map(at))
    };
    boundaries(grid, cells)
        .into_iter()
        .flat_map(turns)
        .collect()
}

/// A smooth closed curve that is steered by these points.
pub fn rounded(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    if let [first, .., last] = points {
        path.move_to(last.midpoint(*first));
        for (&point, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
            path.quad_to(point, point.midpoint(next));
        }
        path.close_path();
    }
    path
}

/// The outline of a set of cells with its corners worn off, and each point then moved by `warp`.
pub fn worn(
    grid: Grid,
    cells: &BTreeSet<Cell>,
    wear: u8,
    warp: impl Fn(Point) -> Point,
) -> BezPath {
    let smooth = |corners: Vec<Point>| {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut points: Vec<Point> = sides
            .flat_map(|(&a, &b)| [a, a.lerp(b, 1.0 / 3.0), a.lerp(b, 2.0 / 3.0)])
            .collect();
        for _ in 0..wear {
            let at = |i: usize| points[i % points.len()];
            let eased = |i: usize| at(i).midpoint(at(i - 1).midpoint(at(i + 1)));
            points = (1..=points.len()).map(eased).collect();
        }
        rounded(&points.into_iter().map(&warp).collect::<Vec<_>>())
    };
    boundaries(grid, cells)
        .into_iter()
        .flat_map(smooth)
        .collect()
}
