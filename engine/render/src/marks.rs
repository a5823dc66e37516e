//! What is drawn over a map besides counters: zones, fog, arrows, signs and lettered choices.

use std::collections::BTreeSet;

use sandtable_core::{
    Icon, Point as Cell,
    scene::{At, Ink, Look, Mark},
};

use crate::{
    arrows, art,
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2},
        polyline,
    },
    caption::{Caption, SANS, SERIF},
    cards, cells,
    counter::Piece,
    inset::Inset,
    style::{self, CREAM, GOLD, SEPIA, SHADOW, heading, put},
};

/// When a mark is drawn, from the ground up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Ground,
    UnderCounters,
    OverCounters,
    OverLabels,
}

pub fn layer(mark: &Mark) -> Layer {
    match mark {
        Mark::Zone { .. }
        | Mark::Heat { .. }
        | Mark::Reach { .. }
        | Mark::Fog { .. }
        | Mark::Ring { .. }
        | Mark::Cloud { .. } => Layer::Ground,
        Mark::Shot { .. } | Mark::Clash { .. } => Layer::OverCounters,
        Mark::Letter { .. } => Layer::OverLabels,
        _ => Layer::UnderCounters,
    }
}

/// Draws marks on one board, keeping clear of its counters.
pub struct Marker<'a> {
    inset: &'a Inset,
    pieces: &'a [Piece<'a>],
    /// Each `Mark::Label`, with its words and the place found for them.
    notes: Vec<(&'a Mark, Caption, Rect)>,
    /// Each `Mark::Letter`, with its disc.
    letters: Vec<(&'a Mark, Circle)>,
}

impl<'a> Marker<'a> {
    pub fn new(inset: &'a Inset, pieces: &'a [Piece<'a>], marks: &'a [Mark]) -> Marker<'a> {
        let (bounds, mut notes) = (inset.bounds(), Vec::<(&Mark, Caption, Rect)>::new());
        for mark in marks {
            let Mark::Label { at, text, size, .. } = mark else {
                continue;
            };
            let size = inset.length(*size);
            let font = if size < 40.0 { &SANS } else { &SERIF };
            let caption = Caption::fitted(font, text, size, bounds.width());
            let (mut at, half) = (inset.point(*at), caption.width() / 2.0);
            if bounds.contains(at) {
                at.x = at.x.max(bounds.x0 + half).min(bounds.x1 - half);
            }

            // Words that would run into earlier ones drop a line.
            let asked = Rect::from_center_size(at, (caption.width(), caption.size * 0.8));
            let lines = (0..3).map(|line| asked + Vec2::new(0.0, f64::from(line) * caption.size));
            let free = |place: &Rect| notes.iter().all(|note| !note.2.overlaps(*place));
            let place = lines.into_iter().find(free).unwrap_or(asked);
            notes.push((mark, caption, place));
        }
        let mut marker = Marker {
            inset,
            pieces,
            notes,
            letters: Vec::new(),
        };
        for mark in marks {
            if let Mark::Letter { at, .. } = *mark {
                marker.letters.push((mark, marker.place_letter(at)));
            }
        }
        marker
    }

    /// The size of signs that go with a cell, which stay readable however small or large it is.
    fn unit(&self) -> f64 {
        self.inset.cell().clamp(44.0, 90.0)
    }

    /// The radius of the counter at a place, or 0.
    fn occupant(&self, at: At) -> f64 {
        let point = self.inset.point(at);
        let here = |piece: &&Piece| piece.centre.distance(point) < piece.radius * 1.3;
        let reach = |piece: &Piece| piece.radius + piece.centre.distance(point);
        self.pieces
            .iter()
            .filter(here)
            .map(reach)
            .fold(0.0, f64::max)
    }

    /// Draws wisps across each counter that stands in a cloud, whose bank lies beneath it.
    pub fn veil(&self, canvas: &mut Canvas, marks: &[Mark]) {
        let is_misted = |piece: &&Piece| {
            marks.iter().any(|mark| match *mark {
                Mark::Cloud { at, radius } => {
                    piece.centre.distance(self.inset.point(at)) < self.inset.length(radius)
                }
                _ => false,
            })
        };
        let grounded = self.pieces.iter().filter(|piece| !piece.is(Look::Airborne));
        for piece in grounded.filter(is_misted) {
            canvas.transformed(put(piece.centre, piece.radius), |canvas| {
                canvas.fill(
                    &style::outline(piece.counter.ink),
                    Colour::WHITE.alpha(0.25),
                );
                for (x, y) in [(-0.3, -0.55), (0.3, 0.0), (-0.2, 0.55)] {
                    let wisp = Rect::from_center_size((x, y), (1.6, 0.26)).to_rounded_rect(0.13);
                    canvas.fill(&wisp, Colour::WHITE.alpha(0.68));
                }
            });
        }
    }

    /// The part of the page that a mark needs labels to leave clear.
    pub fn claim(&self, mark: &Mark) -> Option<Rect> {
        match mark {
            Mark::Letter { .. } => Some(self.letter_disc(mark)?.bounding_box()),
            Mark::Clash { from, to } => Some(self.clash_disc(*from, *to).bounding_box()),
            Mark::Label { .. } => self.note(mark).map(|(_, place)| place),
            _ => None,
        }
    }

    /// Where an arrow ends, which labels leave clear if they can.
    pub fn arrowhead(&self, mark: &Mark) -> Option<Rect> {
        let (from, to) = match mark {
            Mark::Move { path, .. } => path.last_chunk().map(|&[from, to]| (from, to))?,
            Mark::Shot { from, to, .. } => (*from, *to),
            _ => return None,
        };
        let (tip, size) = (self.inset.point(to), self.unit() * 0.6);
        let back = Vec2::from_angle((self.inset.point(from) - tip).angle());
        Some(Rect::from_center_size(
            tip + back * (self.occupant(to) + size / 2.0),
            (size, size),
        ))
    }

    pub fn draw(&self, canvas: &mut Canvas, mark: &Mark) {
        let (inset, unit) = (self.inset, self.unit());
        let points = |path: &[At]| path.iter().map(|&at| inset.point(at)).collect::<Vec<_>>();
        match mark {
            Mark::Move { path, ink } => {
                let clearance = path.last().map_or(0.0, |&end| self.occupant(end));
                arrows::march(canvas, &points(path), clearance, unit, *ink);
            }
            Mark::Trail { path, ink } => arrows::trail(canvas, &points(path), unit, *ink),
            Mark::Shot { from, to, ink, hit } => {
                let ends = [*from, *to].map(|at| (inset.point(at), self.occupant(at)));
                arrows::shot(canvas, ends, unit, *ink, *hit);
            }
            Mark::Clash { from, to } => {
                let disc = self.clash_disc(*from, *to);
                let burst = put(disc.center, disc.radius) * style::star(10, 1.25, 0.88);
                canvas.edged(&burst, GOLD, SEPIA, 2.0);
                art::icon(
                    canvas,
                    Icon::CrossedSwords,
                    disc.center,
                    disc.radius * 1.4,
                    SEPIA,
                );
            }
            Mark::Loss { at, ink } => {
                let (at, colour) = (inset.point(*at), style::writing(*ink));
                for lean in [-1.0, 1.0] {
                    let arm = Vec2::new(lean, 1.0) * unit * 0.34;
                    canvas.stroke(&polyline([at - arm, at + arm]), CREAM, unit * 0.2);
                    canvas.stroke(&polyline([at - arm, at + arm]), colour, unit * 0.11);
                }
                art::rimmed(canvas, Icon::DeathSkull, at, unit * 0.62, [CREAM, colour]);
            }
            Mark::Zone { cells, ink } => self.zone(canvas, cells, *ink),
            Mark::Heat { cells } => self.heat(canvas, cells),
            Mark::Reach { .. } => {}
            Mark::Fog { cells } => self.fog(canvas, cells),
            Mark::Cloud { at, radius } => cloud(canvas, inset.point(*at), inset.length(*radius)),
            Mark::Fire { at } => {
                let (at, size) = (inset.point(*at), inset.cell().max(36.0));
                canvas.fill(
                    &Circle::new(at, size * 0.48),
                    style::colour(Ink::Harm).alpha(0.3),
                );
                for (x, y, share) in [(-0.24, 0.08, 0.5), (0.25, 0.1, 0.45), (0.0, -0.02, 0.8)] {
                    flame(canvas, at + Vec2::new(x, y) * size, size * share);
                }
            }
            Mark::Ring { at, radius, ink } => {
                let ring = Circle::new(inset.point(*at), inset.length(*radius));
                canvas.clipped(&inset.frame(), |canvas| {
                    if ring.radius < 200.0 {
                        canvas.fill(&ring, style::colour(*ink).alpha(0.16));
                    }
                    canvas.stroke(&ring, CREAM.alpha(0.7), 8.0);
                    canvas.dash(&ring, style::colour(*ink), 4.5, [18.0, 9.0]);
                });
            }
            Mark::Sign {
                at,
                icon,
                ink,
                size,
            } => {
                let colours = match ink {
                    Ink::Gold | Ink::Choice => [GOLD, SEPIA],
                    _ => [style::writing(*ink), CREAM],
                };
                art::rimmed(
                    canvas,
                    *icon,
                    inset.point(*at),
                    inset.length(*size),
                    colours,
                );
            }
            Mark::Label { ink, .. } => {
                if let Some((caption, place)) = self.note(mark) {
                    caption.rimmed(canvas, place.center(), [style::writing(*ink), CREAM]);
                }
            }
            Mark::Card { at, face, size } => {
                cards::draw(canvas, face, inset.point(*at), inset.length(*size), true);
            }
            Mark::Letter { letter, .. } => {
                let Some(disc) = self.letter_disc(mark) else {
                    return;
                };
                canvas.fill(&(disc + Vec2::new(2.0, 4.0)), SHADOW);
                canvas.edged(&disc, style::colour(Ink::Choice), SEPIA, disc.radius * 0.12);
                Caption::new(&SANS, &letter.to_string(), disc.radius * 1.55).centred(
                    canvas,
                    disc.center,
                    SEPIA,
                );
            }
        }
    }

    fn note(&self, mark: &Mark) -> Option<(&Caption, Rect)> {
        let note = self.notes.iter().find(|note| std::ptr::eq(note.0, mark))?;
        Some((&note.1, note.2))
    }

    fn letter_disc(&self, mark: &Mark) -> Option<Circle> {
        let letter = self
            .letters
            .iter()
            .find(|letter| std::ptr::eq(letter.0, mark))?;
        Some(letter.1)
    }

    /// A place for one more letter, clear of the earlier ones and of pointers if it can be.
    fn place_letter(&self, at: At) -> Circle {
        let full = (self.inset.cell() * 0.44).clamp(26.0, 54.0);
        let (centre, occupant) = (self.inset.point(at), self.occupant(at));
        // A chosen counter must stay in sight, so its letter sits on its shoulder.
        let radius = (full * 0.8).max(22.0);
        let reach = if occupant == 0.0 {
            full * 1.4
        } else {
            occupant + radius * 0.25
        };
        let shoulders = [315.0, 45.0, 250.0, 110.0, 0.0, 180.0]
            .map(|degrees| Circle::new(centre + heading(degrees) * reach, radius));
        let middle = (occupant == 0.0).then(|| Circle::new(centre, full));

        let faults = |disc: &Circle| {
            let covers =
                |point: Point, margin: f64| disc.center.distance(point) < disc.radius + margin;
            let mut pointers = self.pieces.iter().filter_map(Piece::pointer);
            (
                self.letters
                    .iter()
                    .any(|(_, other)| covers(other.center, other.radius * 0.3)),
                occupant > 0.0 && pointers.any(|pointer| covers(pointer.center(), 0.0)),
            )
        };
        middle
            .into_iter()
            .chain(shoulders)
            .min_by_key(faults)
            .unwrap_or(shoulders[0])
    }

    fn clash_disc(&self, from: At, to: At) -> Circle {
        let middle = self.inset.point(from).midpoint(self.inset.point(to));
        Circle::new(middle, (self.inset.cell() * 0.18).clamp(14.0, 30.0))
    }

    fn on_board(&self, cells: &[Cell]) -> BTreeSet<Cell> {
        let grid = self.inset.grid();
        cells
            .iter()
            .copied()
            .filter(|&cell| grid.contains(cell))
            .collect()
    }

    fn zone(&self, canvas: &mut Canvas, cells: &[Cell], ink: Ink) {
        let (inset, colour) = (self.inset, style::colour(ink));
        let area = inset.transform() * cells::outline(inset.grid(), &self.on_board(cells));
        canvas.clipped(&inset.frame().inset(2.0), |canvas| {
            let tint = if ink == Ink::Choice {
                colour.lighter(0.75).alpha(0.3)
            } else {
                colour.alpha(0.17)
            };
            canvas.fill(&area, tint);
            canvas.stroke(&area, CREAM.alpha(0.8), 8.0);
            canvas.stroke(
                &area,
                if ink == Ink::Choice {
                    colour.darker(0.25)
                } else {
                    colour
                },
                4.0,
            );
        });
    }

    /// From a faint yellow to a deep red, so that it also reads without colour.
    fn heat(&self, canvas: &mut Canvas, shares: &[(Cell, f32)]) {
        let inset = self.inset;
        canvas.clipped(&inset.frame(), |canvas| {
            for &(cell, share) in shares {
                let area =
                    inset.transform() * cells::outline(inset.grid(), &self.on_board(&[cell]));
                // The root keeps a few busy cells from washing out all the rest.
                let depth = cells::bounded(share, 0.0, 1.0).sqrt();
                let colour = Colour::rgb(0xffc23d).mix(Colour::rgb(0x9c0012), depth);
                canvas.fill(&area, colour.alpha(0.2 + 0.72 * depth));
            }
        });
    }

    fn fog(&self, canvas: &mut Canvas, cells: &[Cell]) {
        let (inset, grid) = (self.inset, self.inset.grid());
        let unseen = self.on_board(cells);
        // Fog on the board's edge runs on past it, so that its corners there are not worn off.
        let last = grid.last();
        let nearest = |cell: &Cell| Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y));
        let around = inset.window[0]
            .offset(-2, -2)
            .rectangle(inset.window[1].offset(2, 2));
        let bank = around
            .filter(|cell| unseen.contains(&nearest(cell)))
            .collect();
        let bank = cells::worn(grid, &bank, u8::from(inset.cell() < 70.0), |point| point);

        let dusk = Colour::rgb(0x232c48);
        canvas.transformed(inset.transform(), |canvas| {
            canvas.clipped(&inset.edge(), |canvas| {
                canvas.fill(&bank, dusk.alpha(0.3));
                canvas.stroke(&bank, dusk.alpha(0.3), 3.0 / inset.cell());

                // One large fogged cell could pass for dark ground, so it is hatched too.
                if inset.cell() >= 70.0 {
                    let extent = inset.extent();
                    let lines = ((extent.width() + extent.height()) * 6.0) as u16;
                    canvas.clipped(&bank, |canvas| {
                        for x in (0..lines).map(|line| extent.x0 + f64::from(line) / 6.0) {
                            let hatch =
                                polyline([(x, extent.y0), (x - extent.height(), extent.y1)]);
                            canvas.stroke(&hatch, CREAM.alpha(0.22), 3.0 / inset.cell());
                        }
                    });
                }
            });
        });
    }
}

/// A flame `size` high about a point.
pub fn flame(canvas: &mut Canvas, at: Point, size: f64) {
    let mut tongue = BezPath::new();
    tongue.move_to((0.02, -0.55));
    tongue.curve_to((0.08, -0.25), (0.36, -0.12), (0.34, 0.16));
    tongue.curve_to((0.32, 0.54), (-0.34, 0.54), (-0.34, 0.14));
    tongue.quad_to((-0.34, -0.05), (-0.22, -0.22));
    tongue.line_to((-0.14, -0.08));
    tongue.quad_to((-0.16, -0.36), (0.02, -0.55));
    tongue.close_path();

    let red = style::colour(Ink::Harm);
    canvas.transformed(put(at, size), |canvas| {
        canvas.edged(&tongue, red, red.darker(0.5), 0.04);
        for (share, colour) in [(0.7, red.mix(GOLD, 0.6)), (0.4, GOLD.lighter(0.5))] {
            canvas.fill(&(Affine::scale_about(share, (0.0, 0.38)) * &tongue), colour);
        }
    });
}

fn cloud(canvas: &mut Canvas, at: Point, radius: f64) {
    let billows = |count: u8, reach: f64| -> BezPath {
        let puff = |i: u8| {
            let way = heading(f64::from(i) * 360.0 / f64::from(count) + reach * 90.0);
            let size = 0.3 + 0.05 * f64::from(i % 3);
            Circle::new((way * (reach - size)).to_point(), size).to_path(0.002)
        };
        let middle = Circle::new(Point::ZERO, reach - 0.3).to_path(0.002);
        put(at, radius) * (0..count).flat_map(puff).chain(middle).collect::<BezPath>()
    };
    let bank = billows(11, 1.04);
    canvas.fill(
        &(Affine::translate((radius * 0.04, radius * 0.07)) * &bank),
        SHADOW.alpha(0.18),
    );
    canvas.fill(&bank, Colour::rgb(0xe9edf2).alpha(0.72));
    canvas.fill(&billows(7, 0.74), Colour::WHITE.alpha(0.5));
}
