//! Playing pieces: their outlines, icons, strengths, facings and states.

use sandtable_core::{
    Icon,
    scene::{Counter, Ink, Lines, Look},
};

use crate::{
    art,
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, Arc, Circle, Ellipse, Point, Rect, Shape, Vec2},
        polygon, polyline,
    },
    caption::{Caption, SANS},
    cells::bounded,
    inset::Inset,
    marks,
    style::{self, CREAM, GOLD, SEPIA, SHADOW, heading, put},
};

/// A counter, and where it is drawn on the page.
pub struct Piece<'a> {
    pub counter: &'a Counter,
    pub centre: Point,
    pub radius: f64,
    /// The radius of a round base that takes up several cells.
    base: Option<f64>,
}

/// Places the counters that show, fanning out those that share a place.
pub fn arrange<'a>(counters: &'a [Counter], inset: &Inset) -> Vec<Piece<'a>> {
    let share = match inset.map.ruling {
        Lines::Cells if inset.cell() > 70.0 => 0.37,
        _ if inset.cell() > 70.0 => 0.45,
        // Counters on a fine lattice overlap a little, so that a phone still shows their icons.
        _ => 0.55,
    };
    let piece = |(index, counter): (usize, &'a Counter)| {
        let width = inset.length(counter.size);
        let mut piece = Piece {
            counter,
            centre: inset.point(counter.at),
            radius: width * share,
            base: None,
        };
        if counter.size >= 2.0 && inset.map.ruling == Lines::Lattice {
            (piece.base, piece.radius) = (Some(width / 2.0), width * 0.39);
        }

        let together = |other: &&Counter| other.at == counter.at;
        let crowd = counters.iter().filter(together).count() as f64;
        if crowd > 1.0 {
            let turn = counters[..index].iter().filter(together).count() as f64 / crowd;
            let room = piece.radius * if share < 0.4 { 1.35 } else { 1.7 };
            let gap = (std::f64::consts::PI / crowd).sin();
            piece.radius = (room * gap / (1.0 + gap) * 1.05).max(room * 0.2);
            piece.centre += heading(turn * 360.0 - 60.0) * (room - piece.radius);
        }
        if share < 0.4 && !piece.is(Look::Unlabelled) {
            // Sitting high leaves room for the name in the same cell, unless the pointer needs it.
            let upright = piece.facing().map_or(0.0, |facing| heading(facing).y.abs());
            piece.centre.y -= inset.cell() * 0.06 * (1.0 - upright);
        }
        if piece.is(Look::Airborne) {
            piece.centre.y -= piece.radius * 0.3;
        }
        piece
    };

    let shows = |piece: &Piece| !inset.is_cropped() || inset.frame().contains(piece.centre);
    counters
        .iter()
        .enumerate()
        .map(piece)
        .filter(shows)
        .collect()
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
    pub fn is(&self, look: Look) -> bool {
        self.counter.states.contains(&look)
    }

    /// The turn in which it was seen, if this is only a memory of it.
    pub fn last_seen(&self) -> Option<u16> {
        self.counter.states.iter().find_map(|look| match look {
            Look::LastSeen(turn) => Some(*turn),
            _ => None,
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(self.centre, (self.radius * 2.0, self.radius * 2.0))
    }

    fn facing(&self) -> Option<f64> {
        self.counter
            .facing
            .map(|degrees| bounded(degrees, -720.0, 720.0))
    }

    /// 1 if its name belongs below it, or -1 if above, because its pointer is below.
    pub fn name_side(&self) -> f64 {
        match self.facing() {
            Some(facing) if heading(facing).y > 0.5 => -1.0,
            _ => 1.0,
        }
    }

    /// The place of the pointer that shows its facing.
    pub fn pointer(&self) -> Option<Rect> {
        let middle = self.centre + heading(self.facing()?) * self.radius * 1.2;
        Some(Rect::from_center_size(
            middle,
            (self.radius * 0.5, self.radius * 0.5),
        ))
    }

    /// What lies under every counter: bases, shadows and the glow of the one selected.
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
            if self.is(Look::Selected) {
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
            } else if self.last_seen().is_none() {
                canvas.fill(
                    &(Affine::translate((0.09, 0.13)) * style::outline(ink)),
                    SHADOW.alpha(0.4),
                );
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

    pub fn draw(&self, canvas: &mut Canvas) {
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
            let figure = if self.last_seen().is_some() {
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
            canvas.transformed(Affine::rotate(tilt.to_radians()), |canvas| {
                art::icon(canvas, self.counter.icon, Point::ZERO, 1.38, figure);
            });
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
        if self.is(Look::Leader) {
            let points = [
                (-0.4, 0.0),
                (-0.52, -0.5),
                (-0.22, -0.28),
                (0.0, -0.6),
                (0.22, -0.28),
                (0.52, -0.5),
                (0.4, 0.0),
            ];
            canvas.edged(
                &(Affine::translate((0.0, -0.76)) * polygon(points)),
                GOLD,
                SEPIA,
                0.07,
            );
        }
    }

    /// The small discs on its rim, drawn once every counter is down. Returns the places they take.
    pub fn draw_badges(&self, canvas: &mut Canvas, avoid: &[Rect]) -> Vec<Rect> {
        let mut taken = Vec::new();
        let size = (self.radius * 0.36)
            .clamp(11.0, 22.0)
            .min(self.radius * 0.6);
        let rim = |degrees: f64| self.centre + heading(degrees) * self.radius * 1.08;
        let colour = style::writing(self.counter.ink);

        // Strength takes the first place on the rim that leaves the pointer in sight.
        let clear = |degrees: &f64| {
            self.facing()
                .is_none_or(|facing| heading(facing).dot(heading(*degrees)) < 0.8)
        };
        let opposite_name = |degrees: f64| 90.0 + (degrees - 90.0) * self.name_side();
        let places = [50.0, 310.0, 265.0, 95.0, 225.0].map(opposite_name);
        let mut places: Vec<f64> = places.into_iter().filter(clear).collect();
        places.sort_by_key(|&degrees| {
            let disc = Rect::from_center_size(rim(degrees), (size * 1.5, size * 1.5));
            avoid.iter().any(|other| other.overlaps(disc))
        });
        let mut places = places.into_iter();
        let first = places.next().unwrap_or_default();

        let signs = [(Look::Fleeing, Icon::Run), (Look::Spent, Icon::CheckMark)];
        let signs = signs
            .into_iter()
            .filter(|sign| self.is(sign.0))
            .map(|sign| sign.1);
        let icons = self.counter.badges.iter().copied().chain(signs);
        for (icon, degrees) in icons.zip(places) {
            let [fill, figure] = match icon {
                Icon::Run => [style::colour(Ink::Harm), CREAM],
                Icon::CheckMark => [CREAM, colour],
                _ => [GOLD.lighter(0.45), SEPIA],
            };
            canvas.edged(&Circle::new(rim(degrees), size), fill, SEPIA, size * 0.1);
            art::icon(canvas, icon, rim(degrees), size * 1.5, figure);
            taken.push(Rect::from_center_size(rim(degrees), (size, size)));
        }

        if let Some((left, full)) = self.counter.strength.filter(|&strength| strength != (1, 1)) {
            let (at, size) = (rim(first), size * 1.2);
            let share = (f64::from(left) / f64::from(full.max(1))).min(1.0);
            let lost = Arc::new(
                at,
                Vec2::splat(size * 0.88),
                -90f64.to_radians(),
                (share - 1.0) * std::f64::consts::TAU,
                0.0,
            );
            canvas.edged(&Circle::new(at, size), CREAM, SEPIA, size * 0.1);
            if left < full {
                canvas.stroke(&lost, style::colour(Ink::Harm), size * 0.22);
            }
            Caption::fitted(&SANS, &left.to_string(), size * 1.55, size * 1.75)
                .centred(canvas, at, SEPIA);
            taken.push(Rect::from_center_size(at, (size * 1.5, size * 1.5)));
        }
        taken
    }
}
