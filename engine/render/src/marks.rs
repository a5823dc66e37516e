//! What is drawn on a map beneath its counters: zones, fog, arrows and signs.

use std::collections::BTreeSet;

use sandtable_core::{
    Icon, Point as Cell,
    scene::{At, Board, Face, Ink, Look, Mark},
};

use crate::{
    arrows::{self, Pen},
    art,
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2},
        polyline,
    },
    cards, cells,
    inset::Inset,
    pieces::{Piece, square},
    reach,
    style::{self, CREAM, GOLD, SEPIA, SHADOW, heading, put},
};

/// When a mark is drawn, from the ground up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Ground,
    Things,
    Arrows,
    Signs,
}

pub fn layer(mark: &Mark) -> Layer {
    match mark {
        Mark::Zone { .. }
        | Mark::Heat { .. }
        | Mark::Fog { .. }
        | Mark::Ring { .. }
        | Mark::Cloud { .. } => Layer::Ground,
        Mark::Move { .. } | Mark::Shot { .. } => Layer::Arrows,
        Mark::Clash { .. } | Mark::Loss { .. } => Layer::Signs,
        _ => Layer::Things,
    }
}

/// The width of the card that lies at a place.
pub fn card_at(board: &Board, place: At) -> Option<f32> {
    board.marks.iter().find_map(|mark| match mark {
        Mark::Card { at, face, size } if *at == place && *face != Face::Slot => Some(*size),
        _ => None,
    })
}

/// Draws marks on one board, keeping clear of its counters.
pub struct Marker<'a> {
    board: &'a Board,
    inset: &'a Inset,
    pieces: &'a [Piece<'a>],
}

impl<'a> Marker<'a> {
    pub fn new(board: &'a Board, inset: &'a Inset, pieces: &'a [Piece<'a>]) -> Marker<'a> {
        Marker {
            board,
            inset,
            pieces,
        }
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
    pub fn veil(&self, canvas: &mut Canvas) {
        let is_misted = |piece: &&Piece| {
            self.board.marks.iter().any(|mark| match *mark {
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

    /// The place that a clash or a loss would take, if it shows.
    pub fn sign(&self, mark: &Mark) -> Option<Rect> {
        let (inset, unit) = (self.inset, self.inset.unit());
        match *mark {
            Mark::Clash { from, to } if inset.shows(from) || inset.shows(to) => {
                let middle = inset.point(from).midpoint(inset.point(to));
                Some(square(middle, (unit * 0.2).max(12.0)))
            }
            Mark::Loss { at, .. } if inset.shows(at) => {
                Some(square(inset.point(at), (unit * 0.24).max(14.0)))
            }
            _ => None,
        }
    }

    /// The middle of a flag or other landmark, which labels leave clear if they can.
    pub fn landmark(&self, mark: &Mark) -> Option<Rect> {
        let &Mark::Sign { at, size, .. } = mark else {
            return None;
        };
        Some(square(self.inset.point(at), self.inset.length(size) * 0.3))
    }

    /// Puts brackets around the subject of a close-up, unless a counter there shows that it is.
    pub fn sights(&self, canvas: &mut Canvas) {
        let board = self.board;
        let Some(at) = board.subject.filter(|&at| self.occupant(at) == 0.0) else {
            return;
        };
        let (across, down) = match card_at(board, at).map(|size| self.inset.length(size) / 2.0) {
            Some(half) => (half + 4.0, half * cards::ASPECT + 4.0),
            None => (self.inset.unit() * 0.46, self.inset.unit() * 0.46),
        };
        let place = put(self.inset.point(at), 1.0) * Affine::scale_non_uniform(across, down);
        for (colour, width) in [(SEPIA, 10.0), (style::colour(Ink::Choice), 5.0)] {
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let bracket = polyline([(x * 0.5, y), (x, y), (x, y * 0.5)]);
                canvas.stroke(&(place * bracket), colour, width);
            }
        }
    }

    /// Where an arrow ends, which labels leave clear if they can.
    pub fn arrowhead(&self, mark: &Mark) -> Option<Rect> {
        let (from, to) = match mark {
            Mark::Move { path, .. } => path.last_chunk().map(|&[from, to]| (from, to))?,
            Mark::Shot { from, to, .. } => (*from, *to),
            _ => return None,
        };
        let (tip, size) = (self.inset.point(to), self.inset.unit() * 0.6);
        let back = Vec2::from_angle((self.inset.point(from) - tip).angle());
        Some(Rect::from_center_size(
            tip + back * (self.occupant(to) + size / 2.0),
            (size, size),
        ))
    }

    /// Draws a mark at a strength from 0 to 1, and in the place found for it if it is a [`Marker::sign`].
    pub fn draw(&self, canvas: &mut Canvas, mark: &Mark, strength: f64, place: Option<Rect>) {
        let (inset, unit) = (self.inset, self.inset.unit());
        let points = |path: &[At]| path.iter().map(|&at| inset.point(at)).collect::<Vec<_>>();
        let pen = |&ink| Pen {
            ink,
            unit: (unit * 0.85).max(44.0),
            strength,
        };
        match mark {
            Mark::Move { path, ink } => {
                let clearance = path.last().map_or(0.0, |&end| self.occupant(end));
                arrows::march(canvas, &points(path), clearance, pen(ink));
            }
            Mark::Trail { path, ink } => arrows::trail(canvas, &points(path), unit, *ink),
            Mark::Shot { from, to, ink, hit } => {
                let ends = [*from, *to].map(|at| (inset.point(at), self.occupant(at)));
                arrows::shot(canvas, ends, pen(ink), *hit);
            }
            Mark::Clash { .. } => place.into_iter().for_each(|at| clash(canvas, at, strength)),
            Mark::Loss { ink, .. } => place.into_iter().for_each(|at| loss(canvas, at, *ink)),
            Mark::Zone { cells, ink } => self.zone(canvas, cells, *ink),
            Mark::Heat { cells } => self.heat(canvas, cells),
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
                    canvas.stroke(&ring, CREAM.alpha(0.5), 7.0);
                    canvas.dash(&ring, style::colour(*ink), 4.0, [18.0, 9.0]);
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
            Mark::Card { at, face, size } => {
                cards::draw(canvas, face, inset.point(*at), inset.length(*size), true);
            }
            // These are drawn by the plan, which sees them all together.
            Mark::Reach { .. } | Mark::Label { .. } | Mark::Letter { .. } => {}
        }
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
        let outline = |cells| inset.transform() * cells::outline(inset.grid(), &cells);
        let cells = self.on_board(cells);
        if ink == Ink::Choice {
            return reach::open_to(canvas, &outline(reach::filled(self.board, cells)));
        }
        let area = outline(cells);
        canvas.fill(&area, colour.alpha(0.17));
        canvas.stroke(&area, CREAM.alpha(0.8), 8.0);
        canvas.stroke(&area, colour, 4.0);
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

fn clash(canvas: &mut Canvas, place: Rect, strength: f64) {
    let (at, radius) = (place.center(), place.width() * (0.4 + 0.2 * strength));
    let burst = put(at, radius) * style::star(10, 1.25, 0.88);
    canvas.edged(&burst, GOLD.lighter(1.0 - strength), SEPIA, 2.0);
    art::icon(canvas, Icon::CrossedSwords, at, radius * 1.4, SEPIA);
}

/// A bare cross, with no icon and no body, so that it is never taken for a piece.
fn loss(canvas: &mut Canvas, place: Rect, ink: Ink) {
    let (at, reach) = (place.center(), place.width() * 0.38);
    for (colour, width) in [(CREAM, 0.85), (style::writing(ink), 0.48)] {
        for lean in [-1.0, 1.0] {
            let arm = Vec2::new(lean, 1.0) * reach;
            canvas.stroke(&polyline([at - arm, at + arm]), colour, reach * width);
        }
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
