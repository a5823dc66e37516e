//! Playing pieces: their outlines, icons, facings and states.

use sandtable_core::{
    Icon,
    scene::{Ink, Look},
};

use crate::{
    art,
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Circle, Ellipse, Point, Shape},
        polygon, polyline,
    },
    marks,
    pieces::{self, Piece, last_seen},
    style::{self, CREAM, GOLD, SEPIA, SHADOW, put},
};

/// Below this radius an icon is only a smudge.
const TINY: f64 = 13.0;

/// Joins the figures of each group, and the counters that lie side by side at one place, on a mat.
pub fn draw_mats(canvas: &mut Canvas, pieces: &[Piece]) {
    let belong = |one: &Piece, other: &Piece| {
        pieces::in_one_group(one.counter, other.counter) || one.counter.at == other.counter.at
    };
    let mut left: Vec<&Piece> = pieces.iter().collect();
    while let Some(first) = left.pop() {
        let mut others: Vec<&Piece> = left.extract_if(.., |other| belong(first, other)).collect();
        if others.is_empty() {
            continue;
        }
        // Each is linked to the nearest of those that are already on the mat.
        let (mut joined, mut links) = (vec![first], BezPath::new());
        while let Some((index, from)) = nearest_pair(&others, &joined) {
            let next = others.swap_remove(index);
            links.extend(polyline([from, next.centre]));
            joined.push(next);
        }

        let ink = first.counter.ink;
        let colour = match joined.iter().all(|piece| piece.counter.ink == ink) {
            true => style::colour(ink),
            false => style::colour(Ink::Plain),
        };
        let is_chosen = |piece: &&Piece| piece.chosen && piece.counter.group.is_some();
        let [fill, edge] = match joined.iter().any(is_chosen) {
            true => [style::colour(Ink::Choice), SEPIA],
            false => [colour.lighter(0.62), colour.darker(0.15)],
        };
        let width = joined.iter().map(|one| one.radius).fold(f64::MAX, f64::min);
        for (colour, rim) in [(edge, 2.5), (fill, 0.0)] {
            canvas.stroke(&links, colour, width * 1.1 + rim * 2.0);
            for piece in &joined {
                let reach = piece.radius * 1.16 + rim;
                let mat = put(piece.centre, reach) * style::outline(piece.counter.ink);
                canvas.fill(&mat, colour);
            }
        }
    }
}

/// Which of some pieces is nearest to any of the others, and that other's centre.
fn nearest_pair(pieces: &[&Piece], others: &[&Piece]) -> Option<(usize, Point)> {
    let pairs = (0..pieces.len()).flat_map(|i| others.iter().map(move |other| (i, other.centre)));
    let apart = |&(index, from): &(usize, Point)| pieces[index].centre.distance_squared(from);
    pairs.min_by(|a, b| apart(a).total_cmp(&apart(b)))
}

/// An ink's counter with nothing but an icon, as keys and trays show it.
pub fn emblem(canvas: &mut Canvas, ink: Ink, icon: Option<Icon>, at: Point, radius: f64) {
    canvas.transformed(put(at, radius), |canvas| {
        body(canvas, ink, style::colour(ink), CREAM);
        if let Some(icon) = icon {
            art::icon(canvas, icon, Point::ZERO, 1.36, style::upon(ink));
        }
    });
}

fn body(canvas: &mut Canvas, ink: Ink, fill: Colour, rim: Colour) {
    let outline = style::outline(ink);
    canvas.fill(&outline, fill.darker(0.6));
    canvas.fill(&(Affine::scale(0.95) * &outline), rim);
    canvas.fill(&(Affine::scale(0.86) * &outline), fill);
}

impl Piece<'_> {
    /// What stands out from a counter, and so lies under all of them: its base, glow, shadow, wings,
    /// pointer and crown, and the rest of its pile.
    pub fn draw_footing(&self, canvas: &mut Canvas) {
        let (ink, colour) = (self.counter.ink, style::colour(self.counter.ink));
        if let Some(radius) = self.base {
            let base = Circle::new(self.centre, radius - 1.5);
            canvas.edged(
                &base,
                colour.lighter(0.45).alpha(0.6),
                colour.darker(0.2),
                3.0,
            );
        }

        canvas.transformed(put(self.centre, self.radius), |canvas| {
            if self.chosen && self.counter.group.is_none() {
                let rays = style::star(14, 1.55, 1.27);
                canvas.edged(&rays, style::colour(Ink::Choice), SEPIA, 0.05);
            }
            if self.is(Look::Airborne) {
                canvas.fill(
                    &Ellipse::new((0.3, 0.85), (1.2, 0.55), 0.0),
                    SHADOW.alpha(0.4),
                );
                for side in [-1.0, 1.0] {
                    let feathers = [
                        (0.6, -0.4),
                        (1.6, -0.85),
                        (1.48, -0.36),
                        (1.28, -0.3),
                        (1.36, 0.02),
                        (1.14, 0.04),
                        (1.16, 0.32),
                        (0.6, 0.45),
                    ];
                    let wing = polygon(feathers.map(|(x, y)| (x * side, y)));
                    canvas.edged(&wing, CREAM, colour.darker(0.5), 0.05);
                }
            } else if last_seen(self.counter).is_none() {
                canvas.fill(
                    &(Affine::translate((0.09, 0.13)) * style::outline(ink)),
                    SHADOW.alpha(0.4),
                );
            }

            for (depth, under) in self.beneath.iter().rev().take(2).enumerate().rev() {
                let shift = (depth + 1) as f64 * 0.15;
                canvas.transformed(Affine::translate((-shift, -shift)), |canvas| {
                    body(canvas, under.ink, style::colour(under.ink), CREAM);
                });
            }
            if self.is(Look::Leader) && !self.follows() {
                crown(canvas);
            }

            if let Some(facing) = self.facing() {
                let turn = Affine::rotate(facing.to_radians());
                let outline = style::outline(ink);
                // A square's corner reaches further than its side, and the pointer must clear it.
                let inside = |reach: f64| outline.contains(turn * Point::new(0.0, -reach));
                let tip = if inside(1.08) { -1.7 } else { -1.48 };
                let pointer = turn * polygon([(0.0, tip), (0.62, tip + 0.72), (-0.62, tip + 0.72)]);
                canvas.stroke(&pointer, CREAM, 0.12);
                canvas.edged(&pointer, colour.darker(0.2), colour.darker(0.6), 0.03);
            }
        });
    }

    /// Draws the counter, with its icon clear of a tag whose top edge is at `tag_top`.
    pub fn draw(&self, canvas: &mut Canvas, tag_top: f64) {
        let ink = self.counter.ink;
        let colour = style::colour(ink);
        let grey = Colour::rgb(0x8f8c86);
        let (fill, figure) = if self.is(Look::Petrified) {
            (grey, grey.lighter(0.7))
        } else if self.is(Look::Spent) || self.is(Look::Down) {
            (colour.mix(grey, 0.3), style::upon(ink).darker(0.08))
        } else {
            (colour, style::upon(ink))
        };
        let on_pale = |colour| match style::is_light(ink) {
            true => style::writing(ink),
            false => colour,
        };

        canvas.transformed(put(self.centre, self.radius), |canvas| {
            let outline = style::outline(ink);
            let figure = if last_seen(self.counter).is_some() {
                let colour = on_pale(colour);
                canvas.fill(&outline, CREAM.alpha(0.55));
                canvas.dash(&outline, colour, 0.11, [0.12, 0.14]);
                colour.alpha(0.65)
            } else if self.is(Look::Hidden) {
                canvas.fill(&outline, fill.lighter(0.8));
                let fill = on_pale(fill);
                canvas.dash(&(Affine::scale(0.93) * outline), fill, 0.17, [0.38, 0.2]);
                fill.darker(0.15)
            } else {
                let rim = match (self.is(Look::Leader), self.is(Look::Petrified)) {
                    (_, true) => colour,
                    (true, _) => GOLD,
                    _ => CREAM,
                };
                body(canvas, ink, fill, rim);
                figure
            };

            let tilt = if self.is(Look::Down) { 90f64 } else { 0.0 };
            let foot = ((tag_top - self.centre.y) / self.radius + 0.06).min(0.69);
            let size = (foot + 0.8).min(1.38);
            if self.radius >= TINY && size > 0.7 {
                let place = Affine::rotate(tilt.to_radians());
                let place = place.then_translate((0.0, foot - size / 2.0).into());
                canvas.transformed(place, |canvas| {
                    art::icon(canvas, self.counter.icon, Point::ZERO, size, figure);
                });
            }
            self.draw_states(canvas);
        });
    }

    /// The signs of states that lie across the counter, whose radius is one unit here.
    fn draw_states(&self, canvas: &mut Canvas) {
        if self.is(Look::Petrified) {
            let crack = [
                (0.2, -0.85),
                (-0.1, -0.35),
                (0.22, -0.05),
                (-0.15, 0.35),
                (0.0, 0.85),
            ];
            canvas.stroke(&polyline(crack), SEPIA, 0.08);
        }
        if self.is(Look::Down) {
            let bar = polyline([(-0.72, 0.72), (0.72, -0.72)]);
            canvas.stroke(&bar, SEPIA, 0.24);
            canvas.stroke(&bar, GOLD, 0.13);
        }
        if self.is(Look::Burning) {
            for (x, y, size) in [(-0.6, 0.4, 0.9), (0.62, 0.3, 1.1)] {
                marks::flame(canvas, Point::new(x, y), size);
            }
        }
    }
}

/// A crown on a counter of unit radius.
fn crown(canvas: &mut Canvas) {
    let points = [
        (-0.42, -0.7),
        (-0.56, -1.3),
        (-0.24, -1.1),
        (0.0, -1.42),
        (0.24, -1.1),
        (0.56, -1.3),
        (0.42, -0.7),
    ];
    canvas.edged(&polygon(points), GOLD, SEPIA, 0.07);
}
