//! Irregularity that depends only on place, so that a map looks the same in every picture and crop.

use std::{
    f64::consts::TAU,
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::{
    canvas::kurbo::{BezPath, Point, Vec2},
    cells::rounded,
};

/// Where one tree, stone or tuft stands.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    seed: u64,
}

impl Spot {
    pub fn new(at: Point, salt: u8) -> Spot {
        let mut hasher = DefaultHasher::new();
        ((at.x * 64.0) as i32, (at.y * 64.0) as i32, salt).hash(&mut hasher);
        Spot {
            at,
            seed: hasher.finish(),
        }
    }

    /// The spot's nth number, from 0 up to 1.
    pub fn roll(self, n: u8) -> f64 {
        let mixed = self.seed.rotate_left(u32::from(n) * 7) ^ u64::from(n);
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64 / f64::from(1 << 24)
    }

    pub fn between(self, n: u8, least: f64, most: f64) -> f64 {
        least + (most - least) * self.roll(n)
    }

    /// Points around the spot, each nearer than `radius` by up to the share `roughness`.
    pub fn ring(self, points: u8, radius: f64, roughness: f64) -> Vec<Point> {
        let point = |i: u8| {
            let angle = (f64::from(i) / f64::from(points) + self.roll(9)) * TAU;
            self.at + Vec2::from_angle(angle) * radius * (1.0 - roughness * self.roll(10 + i))
        };
        (0..points).map(point).collect()
    }

    pub fn blob(self, radius: f64) -> BezPath {
        rounded(&self.ring(8, radius, 0.45))
    }

    /// A leafy outline of bulging lobes.
    pub fn crown(self, lobes: u8, radius: f64) -> BezPath {
        let notches = self.ring(lobes, radius * 0.9, 0.16);
        let mut path = BezPath::new();
        path.move_to(notches[0]);
        for (&from, &to) in notches.iter().zip(notches.iter().cycle().skip(1)) {
            path.quad_to(self.at + (from.midpoint(to) - self.at) * 1.42, to);
        }
        path.close_path();
        path
    }

    pub fn moved(self, x: f64, y: f64) -> Spot {
        Spot {
            at: self.at + Vec2::new(x, y),
            ..self
        }
    }
}

/// A point pushed up to `reach` out of place, by an amount that changes smoothly over the map.
pub fn wander(point: Point, reach: f64) -> Point {
    let wave = |a: f64, b: f64| {
        0.55 * (a * 1.25 + (b * 0.6).sin() * 2.0).sin()
            + 0.3 * (a * 2.9 + b * 1.3 + 1.0).sin()
            + 0.15 * (a * 5.3 - b * 3.1).sin()
    };
    point + Vec2::new(wave(point.y, point.x), wave(point.x + 9.0, point.y)) * reach
}
