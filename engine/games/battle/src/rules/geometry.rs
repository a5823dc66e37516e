//! Round bases on a lattice of points an inch apart (BA-4): contact, arcs, facings and tracks.

use std::sync::LazyLock;

use sandtable_core::{Dir, Point};
use serde::{Deserialize, Serialize};

/// BA-3, BA-5: the width of a base, in inches.
pub const BASE: i16 = 4;

/// Where a unit stands, and which of the eight ways it faces (BA-8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub at: Point,
    pub facing: Dir,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arc {
    Front,
    Rear,
    Left,
    Right,
}

impl Arc {
    pub fn name(self) -> &'static str {
        match self {
            Arc::Front => "front",
            Arc::Rear => "rear",
            Arc::Left => "left flank",
            Arc::Right => "right flank",
        }
    }
}

impl Stance {
    /// BA-9: the arc that holds a point.
    pub fn arc_of(self, point: Point) -> Arc {
        let (fx, fy) = self.facing.vector();
        let (vx, vy) = (point.x - self.at.x, point.y - self.at.y);
        let (ahead, across) = (fx * vx + fy * vy, fx * vy - fy * vx);
        match () {
            () if ahead >= across.abs() => Arc::Front,
            () if -ahead >= across.abs() => Arc::Rear,
            () if across > 0 => Arc::Right,
            () => Arc::Left,
        }
    }

    pub fn fronts(self, point: Point) -> bool {
        self.arc_of(point) == Arc::Front
    }

    /// BA-10: turned to face a point, or left as it is if it stands there.
    pub fn facing_toward(self, point: Point) -> Stance {
        let (dx, dy) = (point.x - self.at.x, point.y - self.at.y);
        let p = i32::from(dx.abs().max(dy.abs()));
        let q = i32::from(dx.abs().min(dy.abs()));
        let facing = match () {
            () if (p + q).pow(2) >= 2 * p * p => Dir::of(dx, dy),
            () if dx.abs() > dy.abs() => Dir::of(dx, 0),
            () => Dir::of(0, dy),
        };
        Stance {
            facing: facing.unwrap_or(self.facing),
            ..self
        }
    }

    /// The point so many steps ahead, or behind if they are negative. It may be off the table.
    pub fn ahead(self, steps: i16) -> Point {
        let (dx, dy) = self.facing.vector();
        self.at.offset(dx * steps, dy * steps)
    }
}

/// BA-6.
pub fn overlaps(a: Point, b: Point) -> bool {
    a.d2(b) < 16
}

/// BA-6.
pub fn touches(a: Point, b: Point) -> bool {
    (16..=20).contains(&a.d2(b))
}

/// BA-14: whether a point is under a base, where a line of sight stops.
pub fn hides(centre: Point, point: Point) -> bool {
    centre.d2(point) < 4
}

/// BA-7: whether two bases are within so many inches, edge to edge.
pub fn within(inches: i16, a: Point, b: Point) -> bool {
    a.d2(b) <= i32::from(inches + BASE).pow(2)
}

/// The points in contact with a base, in reading order. Some may be off the table.
pub fn around(centre: Point) -> impl Iterator<Item = Point> {
    static RING: LazyLock<Vec<Point>> = LazyLock::new(|| {
        let square = Point::new(-BASE, -BASE).rectangle(Point::new(BASE, BASE));
        square.filter(|&at| touches(at, Point::new(0, 0))).collect()
    });
    RING.iter().map(move |at| centre.offset(at.x, at.y))
}

/// BA-11: the points of a straight track, without its start.
pub fn track(from: Point, to: Point) -> impl Iterator<Item = Point> + Clone {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs());
    let rounded = move |length: i16| (2 * length + length.signum() * steps) / (2 * steps);
    (1..=steps).map(move |step| from.offset(rounded(step * dx), rounded(step * dy)))
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a.d2(b) as f32).sqrt()
}
