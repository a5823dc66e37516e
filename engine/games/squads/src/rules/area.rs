//! Sets of lattice points, a row to a word, and the paths that lead across them.
//!
//! An order floods the board once for each figure of a unit, so the flood works on whole rows.

use std::iter::successors;

use sandtable_core::{Cells, Dir, Grid, Point, paths::Reach};

pub const MAX_COLUMNS: i16 = 64;
pub const MAX_ROWS: i16 = 48;

/// SQ-10: what a straight and a diagonal step cost, in half inches.
const STRAIGHT: usize = 2;
const DIAGONAL: usize = 3;

fn step_cost(dir: Dir) -> usize {
    if dir.is_diagonal() {
        DIAGONAL
    } else {
        STRAIGHT
    }
}

/// SQ-1: whether two places are within a distance, which is that between centres less 1 inch.
pub fn within(a: Point, b: Point, inches: u8) -> bool {
    a.d2(b) <= (i32::from(inches) + 1).pow(2)
}

/// SQ-1: the distance that [`within`] compares.
pub fn inches(a: Point, b: Point) -> f32 {
    ((a.d2(b) as f32).sqrt() - 1.0).max(0.0)
}

/// A point and its eight neighbours, in reading order.
pub fn block(centre: Point) -> impl Iterator<Item = Point> + Clone {
    centre.offset(-1, -1).rectangle(centre.offset(1, 1))
}

/// A set of points. It holds none that lie outside the largest board.
#[derive(Clone, Debug, PartialEq)]
pub struct Area([u64; MAX_ROWS as usize]);

fn bit(point: Point) -> Option<(usize, u64)> {
    ((0..MAX_COLUMNS).contains(&point.x) && (0..MAX_ROWS).contains(&point.y))
        .then(|| (point.y as usize, 1 << point.x))
}

fn sideways(row: u64) -> u64 {
    row << 1 | row >> 1
}

impl Area {
    pub const EMPTY: Area = Area([0; MAX_ROWS as usize]);

    /// The points whose centres are within a radius of this one.
    pub fn disc(centre: Point, radius: u8) -> Area {
        let mut disc = Area::EMPTY;
        let radius = i16::from(radius);
        for y in (centre.y - radius).max(0)..(centre.y + radius + 1).min(MAX_ROWS) {
            let half = (radius.pow(2) - (y - centre.y).pow(2)).isqrt();
            let first = (centre.x - half).max(0);
            let last = (centre.x + half).min(MAX_COLUMNS - 1);
            disc.0[y as usize] = (u64::MAX << first) & (u64::MAX >> (63 - last));
        }
        disc
    }

    /// SQ-1: the points that are [`within`] a distance of this one.
    pub fn in_range(centre: Point, inches: u8) -> Area {
        Area::disc(centre, inches.min((MAX_COLUMNS + MAX_ROWS) as u8) + 1)
    }

    pub fn has(&self, point: Point) -> bool {
        bit(point).is_some_and(|(y, bit)| self.0[y] & bit != 0)
    }

    pub fn add(&mut self, point: Point) {
        if let Some((y, bit)) = bit(point) {
            self.0[y] |= bit;
        }
    }

    pub fn remove(&mut self, point: Point) {
        if let Some((y, bit)) = bit(point) {
            self.0[y] &= !bit;
        }
    }

    /// SQ-1: adds the points on which a figure would touch one that stands here.
    pub fn add_around(&mut self, point: Point) {
        for dir in Dir::SQUARE {
            self.add(point.step(dir));
        }
    }

    pub fn and(&self, other: &Area) -> Area {
        Area(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }

    pub fn or(&self, other: &Area) -> Area {
        Area(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    /// Its points that touch one outside it.
    pub fn rim(&self) -> Area {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Area(std::array::from_fn(|y| {
            row(y) & !(row(y) << 1 & row(y) >> 1 & row(y.wrapping_sub(1)) & row(y + 1))
        }))
    }

    pub fn without(&self, other: &Area) -> Area {
        Area(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The points in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let some = |row: u64| (row != 0).then_some(row);
        (0..).zip(&self.0).flat_map(move |(y, &row)| {
            successors(some(row), move |row| some(row & (row - 1)))
                .map(move |row| Point::new(row.trailing_zeros() as i16, y))
        })
    }

    /// The point nearest to one on the board. SQ-2: ties go by reading order.
    pub fn nearest(&self, goal: Point) -> Option<Point> {
        let mut best: Option<Point> = None;
        for (y, &row) in (0..).zip(&self.0).filter(|(_, row)| **row != 0) {
            let east = row & (u64::MAX << goal.x);
            let sides = [
                (row ^ east).checked_ilog2(),
                (east != 0).then(|| east.trailing_zeros()),
            ];
            for x in sides.into_iter().flatten() {
                let point = Point::new(x as i16, y);
                if best.is_none_or(|best| point.d2(goal) < best.d2(goal)) {
                    best = Some(point);
                }
            }
        }
        best
    }
}

impl FromIterator<Point> for Area {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Area {
        let mut area = Area::EMPTY;
        points.into_iter().for_each(|point| area.add(point));
        area
    }
}

/// Where one unit's figures can tread.
#[derive(Clone, Debug)]
pub struct Footing {
    pub rows: usize,
    /// The points of the board that are not solid.
    pub open: Area,
    /// Those of them that hold nothing which is in this unit's way.
    pub passable: Area,
}

/// The points that a figure can reach for each cost up to its allowance.
pub struct Flood {
    rows: usize,
    /// The rows of one board for each half inch.
    layers: Vec<u64>,
}

impl Footing {
    /// SQ-10: whether a step enters no obstacle and cuts no solid corner.
    pub fn allows(&self, from: Point, dir: Dir) -> bool {
        let to = from.step(dir);
        let sides = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        self.passable.has(to) && sides.iter().all(|&side| self.open.has(side))
    }

    /// Takes every step that [`Footing::allows`], half an inch at a time, from the nearest start.
    pub fn flood(&self, starts: &[Point], inches: u8) -> Flood {
        let (rows, budget) = (self.rows, usize::from(inches) * STRAIGHT);
        let (open, mut top, mut bottom) = (&self.open.0, rows, 0);
        let mut layers = vec![0; rows * (budget + 1)];
        for start in starts {
            let y = start.y as usize;
            layers[y] |= 1 << start.x;
            (top, bottom) = (top.min(y), bottom.max(y));
        }

        for cost in 1..=budget {
            let (done, next) = layers.split_at_mut(cost * rows);
            let layer = |back: usize| match cost.checked_sub(back) {
                Some(earlier) => &done[earlier * rows..][..rows],
                None => &Area::EMPTY.0[..rows],
            };
            let (last, straight, diagonal) = (layer(1), layer(STRAIGHT), layer(DIAGONAL));
            let span = cost / STRAIGHT;
            for y in top.saturating_sub(span)..(bottom + span + 1).min(rows) {
                let mut entered = sideways(straight[y]);
                for n in [y.wrapping_sub(1), y + 1] {
                    if n < rows {
                        entered |= straight[n] | (sideways(diagonal[n] & open[y]) & open[n]);
                    }
                }
                next[y] = last[y] | (entered & self.passable.0[y]);
            }
        }
        Flood { rows, layers }
    }

    /// The inches of path from every point to an area. A point that is cut off counts as far.
    pub fn distances(&self, grid: Grid, area: &Area) -> Cells<f32> {
        let step = |from: Point, to: Point| {
            let dir = Dir::of(to.x - from.x, to.y - from.y)?;
            self.allows(from, dir).then(|| step_cost(dir) as u16)
        };
        let far = (MAX_COLUMNS + MAX_ROWS) as u16 * STRAIGHT as u16;
        let reach = Reach::explore(grid, area.points(), &Dir::ALL, far, step);
        Cells::from_fn(grid, |point| {
            f32::from(reach.cost(point).unwrap_or(far)) / STRAIGHT as f32
        })
    }

    /// SQ-10: the steps of the cheapest path to a point within the allowance. Among equals it is
    /// the one whose first differing step has the lowest d8 number.
    pub fn path(&self, from: Point, to: Point, inches: u8) -> Vec<Point> {
        // Passengers start from their vehicle's point, which they could not otherwise enter.
        let mut footing = self.clone();
        footing.passable.add(from);
        let to_go = footing.flood(&[to], inches);

        let next = |&at: &Point| {
            let left = to_go.cost(at)?;
            let is_cheapest = |dir: &Dir| {
                self.allows(at, *dir)
                    && to_go.cost(at.step(*dir)).map(|rest| rest + step_cost(*dir)) == Some(left)
            };
            Dir::ALL
                .into_iter()
                .find(is_cheapest)
                .map(|dir| at.step(dir))
        };
        successors(Some(from), next).skip(1).collect()
    }
}

impl Flood {
    pub fn reached(&self) -> Area {
        let mut area = Area::EMPTY;
        area.0[..self.rows].copy_from_slice(&self.layers[self.layers.len() - self.rows..]);
        area
    }

    /// In half inches.
    pub fn cost(&self, point: Point) -> Option<usize> {
        let (y, bit) = bit(point).filter(|&(y, _)| y < self.rows)?;
        let mut layers = self.layers.chunks_exact(self.rows);
        layers.position(|layer| layer[y] & bit != 0)
    }
}
