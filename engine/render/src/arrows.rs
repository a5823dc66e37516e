//! The lines of moves, wanderings and shots.

use sandtable_core::scene::Ink;

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Circle, Line, Point},
        polygon, polyline,
    },
    style::{self, CREAM, GOLD, SEPIA, put},
};

/// How an arrow is drawn. One of less than full strength is thinner, sheer and has no rim.
#[derive(Clone, Copy)]
pub struct Pen {
    pub ink: Ink,
    pub unit: f64,
    pub strength: f64,
}

impl Pen {
    fn is_fresh(self) -> bool {
        self.strength >= 1.0
    }

    fn size(self) -> f64 {
        self.unit * (0.5 + self.strength / 2.0)
    }

    fn colour(self) -> Colour {
        style::colour(self.ink).alpha(self.strength.sqrt() * 0.5 + self.strength * 0.5)
    }
}

/// A line through points, with each corner rounded for up to `bend` on either side.
fn curve(points: &[Point], bend: f64) -> BezPath {
    let mut path = polyline(points.first().copied());
    for three in points.windows(3) {
        let toward =
            |other: Point| three[1].lerp(other, (bend / three[1].distance(other)).min(0.5));
        path.line_to(toward(three[0]));
        path.quad_to(three[1], toward(three[2]));
    }
    if let [_, .., last] = points {
        path.line_to(*last);
    }
    path
}

/// Cuts `length` off the end of a line, but always leaves some of its first leg.
fn shorten(points: &mut Vec<Point>, mut length: f64) {
    while let [.., before, last] = points[..] {
        let leg = before.distance(last);
        points.pop();
        if leg > length || points.len() == 1 {
            points.push(last.lerp(before, (length / leg.max(0.01)).min(0.95)));
            return;
        }
        length -= leg;
    }
}

fn head(from: Point, tip: Point, length: f64) -> BezPath {
    let barbs = polygon([(0.0, 0.0), (-1.0, 0.58), (-0.8, 0.0), (-1.0, -0.58)]);
    put(tip, length) * Affine::rotate((tip - from).angle()) * barbs
}

/// A broad arrow that stops `clearance` short of its last point.
pub fn march(canvas: &mut Canvas, points: &[Point], clearance: f64, pen: Pen) {
    let (mut points, unit) = (points.to_vec(), pen.size());
    points.dedup();
    shorten(&mut points, clearance);
    let [start, .., tip] = points[..] else {
        return;
    };
    shorten(&mut points, unit * 0.36);

    let shaft = curve(&points, unit);
    let head = head(points[points.len() - 1], tip, unit * 0.52);
    let foot = Circle::new(start, unit * 0.13);
    if !pen.is_fresh() {
        canvas.stroke(&shaft, pen.colour(), unit * 0.15);
        return canvas.fill(&head, pen.colour());
    }
    let rim = if style::is_light(pen.ink) {
        SEPIA
    } else {
        CREAM
    };
    for (colour, rim) in [(rim, unit * 0.09), (pen.colour(), 0.5)] {
        canvas.stroke(&shaft, colour, unit * 0.15 + rim);
        canvas.edged(&head, colour, colour, rim);
        if start.distance(tip) > unit {
            canvas.edged(&foot, colour, colour, rim);
        }
    }
}

pub fn trail(canvas: &mut Canvas, points: &[Point], unit: f64, ink: Ink) {
    let line = curve(points, unit * 0.5);
    canvas.stroke(&line, CREAM.alpha(0.7), unit * 0.07 + 4.0);
    canvas.stroke(&line, style::colour(ink), unit * 0.07 + 1.0);
}

/// A dashed flight between two places, each with the radius of what stands there.
pub fn shot(canvas: &mut Canvas, ends: [(Point, f64); 2], pen: Pen, hit: bool) {
    let ([(from, shooter), (to, target)], unit) = (ends, pen.size());
    let distance = from.distance(to).max(1.0);
    let start = from.lerp(to, (shooter / distance).min(0.4));
    let tip = to.lerp(from, (target * 0.9 / distance).min(0.4));
    let (flight, colour) = (Line::new(start, tip), pen.colour());

    if pen.is_fresh() {
        canvas.stroke(&flight, CREAM.alpha(0.85), unit * 0.08 + 4.0);
    }
    canvas.dash(&flight, colour, unit * 0.08, [unit * 0.24, unit * 0.13]);
    if hit && pen.is_fresh() {
        canvas.edged(
            &(put(tip, unit) * style::star(8, 0.3, 0.14)),
            GOLD,
            SEPIA,
            2.0,
        );
    }
    let [fill, edge] = if hit {
        [colour, CREAM]
    } else {
        [CREAM, colour]
    };
    canvas.edged(
        &head(from, tip, (unit * 0.45).min(30.0)),
        fill,
        edge,
        unit * 0.05,
    );
}
