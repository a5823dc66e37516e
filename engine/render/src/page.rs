//! A scene laid out down a page: its heading, boards, key to the sides and trays.

use sandtable_core::{
    Scene,
    scene::{Banner, Board},
};

use crate::{
    canvas::{
        Canvas,
        kurbo::{Point, Rect},
        polygon,
    },
    caption::{Caption, SANS, SERIF},
    counter::{self, Piece},
    inset::Inset,
    labels,
    marks::{self, Layer, Marker},
    style::{self, CREAM, FADED, GOLD, PAPER, RULE, SEPIA},
    tray::{self, Tray},
};

/// The page's width in the units that it is laid out in, and in the pixels of a PNG.
pub const WIDTH: u16 = 1280;
const FULL: f64 = WIDTH as f64;
const MARGIN: f64 = 20.0;
const TALLEST_BOARD: f64 = 1300.0;
const TALLEST_STACK: f64 = 1600.0;
const BOARD_CAPTION: f64 = 46.0;
const BANNER: f64 = 84.0;

pub struct Page<'a> {
    scene: &'a Scene,
    heading: Heading,
    pub insets: Vec<Inset>,
    /// Where the boards end and the banners start.
    pub fold: f64,
    trays: Vec<(f64, Tray<'a>)>,
    /// The scene's words, which are shown only when there is nothing else.
    words: Vec<Caption>,
    pub height: f64,
}

impl<'a> Page<'a> {
    pub fn new(scene: &'a Scene) -> Page<'a> {
        let heading = Heading::new(scene);
        let (mut insets, mut fold) = (Vec::new(), heading.height + 6.0);
        for row in board_rows(&scene.boards) {
            let mut left = 4.0;
            if scene.boards.len() > 1 && row.iter().any(|board| !board.caption.is_empty()) {
                fold += BOARD_CAPTION;
            }
            let top = fold;
            let tallest = match (scene.boards.len(), insets.len()) {
                (..=2, _) => TALLEST_BOARD,
                (_, 0) => TALLEST_STACK * 0.65,
                _ => TALLEST_STACK * 0.33,
            };
            for (board, share) in row.iter().zip(shares(row)) {
                let size = ((FULL - 8.0) * share, tallest);
                let inset = Inset::new(board, Rect::from_origin_size((left, top), size));
                left += size.0;
                fold = fold.max(inset.bounds().y1.ceil() + 4.0);
                insets.push(inset);
            }
        }
        if scene.boards.is_empty() {
            fold += MARGIN - 6.0;
        }

        let banner_rows = scene.banners.len().div_ceil(banners_across(scene));
        let mut height = fold + banner_rows as f64 * (BANNER + 12.0);
        let mut trays = Vec::new();
        for tray in tray::lay_out(&scene.strips, FULL - MARGIN * 2.0, !scene.boards.is_empty()) {
            let top = height;
            height = (top + tray.height() + 10.0).ceil();
            trays.push((top, tray));
        }

        let bare = scene.boards.is_empty() && scene.strips.is_empty();
        let lines = scene.words.iter().take(if bare { 24 } else { 0 });
        let wrap = |line: &String| Caption::wrapped(&SANS, line, 36.0, FULL - MARGIN * 4.0, 3);
        let words: Vec<Caption> = lines.flat_map(wrap).collect();
        height += words.len() as f64 * 48.0 + 6.0;
        Page {
            scene,
            heading,
            insets,
            fold,
            trays,
            words,
            height,
        }
    }

    /// Draws everything but the terrain.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.heading.draw(canvas);
        for (board, inset) in self.scene.boards.iter().zip(&self.insets) {
            if self.insets.len() > 1 {
                let bounds = inset.bounds();
                let at = (bounds.center().x, bounds.y0 - BOARD_CAPTION / 2.0 + 6.0);
                Caption::fitted(&SERIF, &board.caption, 36.0, bounds.width())
                    .centred(canvas, at, SEPIA);
            }
            if inset.is_cropped() {
                // A large piece at the edge of a crop would cover the heading.
                canvas.clipped(&inset.bounds(), |canvas| draw_board(canvas, board, inset));
            } else {
                draw_board(canvas, board, inset);
            }
        }

        let across = banners_across(self.scene);
        let width = (FULL - MARGIN * 2.0 + 12.0) / across as f64;
        for (index, banner) in self.scene.banners.iter().enumerate() {
            let x = MARGIN + (index % across) as f64 * width;
            let y = self.fold + (index / across) as f64 * (BANNER + 12.0);
            draw_banner(
                canvas,
                banner,
                Rect::from_origin_size((x, y), (width - 12.0, BANNER)).round(),
            );
        }

        for (top, tray) in &self.trays {
            tray.draw(canvas, Point::new(MARGIN, *top));
        }
        for (from_end, line) in self.words.iter().rev().enumerate() {
            line.starting(
                canvas,
                (MARGIN * 2.0, self.height - 38.0 - from_end as f64 * 48.0),
                SEPIA,
            );
        }
    }
}

/// Boards are stacked at full width while the picture stays short. Otherwise they go in pairs, and an
/// odd number leaves the main one a row to itself.
fn board_rows(boards: &[Board]) -> impl Iterator<Item = &[Board]> {
    let alone = Rect::new(0.0, 0.0, FULL, TALLEST_BOARD);
    let height = |board| Inset::new(board, alone).bounds().height();
    let stacked = boards.iter().map(height).sum::<f64>() <= TALLEST_STACK;
    let (single, others) = boards.split_at(if stacked {
        boards.len()
    } else {
        boards.len() % 2
    });
    let across = if others.len() > 4 { 4 } else { 2 };
    single.chunks(1).chain(others.chunks(across))
}

/// Each board's share of a row's width. The first of an unlike pair gets more.
fn shares(row: &[Board]) -> Vec<f64> {
    match row {
        [first, second] if first.map.grid() != second.map.grid() => vec![0.62, 0.38],
        _ => vec![1.0 / row.len() as f64; row.len()],
    }
}

fn banners_across(scene: &Scene) -> usize {
    match scene.banners.len() {
        0 | 1 => 1,
        2 | 4 => 2,
        _ => 3,
    }
}

fn draw_board(canvas: &mut Canvas, board: &Board, inset: &Inset) {
    let pieces = counter::arrange(&board.counters, inset);
    let marker = Marker::new(inset, &pieces, &board.marks);
    let draw_marks = |canvas: &mut Canvas, layer: Layer| {
        let spills = !inset.is_cropped() && layer != Layer::Ground || layer == Layer::OverLabels;
        let limit = if spills {
            inset.bounds()
        } else {
            inset.frame().inset(2.0)
        };
        canvas.clipped(&limit, |canvas| {
            for mark in board
                .marks
                .iter()
                .filter(|mark| marks::layer(mark) == layer)
            {
                marker.draw(canvas, mark);
            }
        });
    };

    draw_marks(canvas, Layer::Ground);
    draw_marks(canvas, Layer::UnderCounters);
    pieces.iter().for_each(|piece| piece.draw_footing(canvas));
    pieces.iter().for_each(|piece| piece.draw(canvas));
    marker.veil(canvas, &board.marks);
    draw_marks(canvas, Layer::OverCounters);

    let mut claims: Vec<Rect> = board
        .marks
        .iter()
        .filter_map(|mark| marker.claim(mark))
        .chain(pieces.iter().filter_map(Piece::pointer))
        .collect();
    for piece in &pieces {
        claims.extend(piece.draw_badges(canvas, &claims));
    }
    claims.extend(labels::open_cells(inset, &pieces));
    let heads: Vec<Rect> = board
        .marks
        .iter()
        .filter_map(|mark| marker.arrowhead(mark))
        .collect();
    labels::draw(canvas, &pieces, &claims, &heads, inset.frame().inset(16.0));

    draw_marks(canvas, Layer::OverLabels);
}

fn draw_banner(canvas: &mut Canvas, banner: &Banner, place: Rect) {
    let (colour, middle) = (style::writing(banner.ink), place.center().y);
    let plate = place.to_rounded_rect(12.0);
    let [name, note] = if banner.active {
        canvas.fill(&plate, colour);
        let x = place.x1 - 18.0;
        canvas.fill(
            &polygon([(x, middle - 16.0), (x, middle + 16.0), (x - 24.0, middle)]),
            GOLD,
        );
        [CREAM, CREAM]
    } else {
        canvas.edged(&plate, CREAM, RULE, 2.0);
        [colour, FADED]
    };
    counter::emblem(
        canvas,
        banner.ink,
        None,
        Point::new(place.x0 + 40.0, middle),
        24.0,
    );

    let (x, room) = (
        place.x0 + 78.0,
        place.width() - if banner.active { 128.0 } else { 90.0 },
    );
    let lift = if banner.note.is_empty() { 0.0 } else { 18.0 };
    Caption::fitted(&SERIF, &banner.name, 36.0, room).starting(canvas, (x, middle - lift), name);
    Caption::fitted(&SANS, &banner.note, 29.0, room).starting(canvas, (x, middle + 20.0), note);
}

/// The title and subtitle, on one line if they fit.
struct Heading {
    title: Caption,
    subtitle: Caption,
    stacked: bool,
    height: f64,
}

impl Heading {
    fn new(scene: &Scene) -> Heading {
        let room = FULL - MARGIN * 3.0;
        let mut lines = [&scene.title, &scene.subtitle];
        if scene.title.is_empty() {
            lines.reverse();
        }
        let title = Caption::fitted(&SERIF, lines[0], 50.0, room);
        let subtitle = Caption::fitted(&SANS, lines[1], 36.0, room);
        let stacked = title.width() > 0.0
            && title.width() + subtitle.width() + 40.0 > room
            && subtitle.width() > 0.0;
        let height = match (stacked, title.width() + subtitle.width() > 0.0) {
            (true, _) => 124.0,
            (false, true) => 80.0,
            (false, false) => 0.0,
        };
        Heading {
            title,
            subtitle,
            stacked,
            height,
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.height == 0.0 {
            return;
        }
        canvas.fill(&Rect::new(0.0, 0.0, FULL, self.height - 4.0), SEPIA);
        canvas.fill(
            &Rect::new(0.0, self.height - 4.0, FULL, self.height),
            GOLD.darker(0.2),
        );

        let (left, colour) = (MARGIN * 1.5, GOLD.lighter(0.45));
        self.title.starting(canvas, (left, 38.0), PAPER);
        if self.stacked {
            self.subtitle.starting(canvas, (left, 90.0), colour);
        } else {
            self.subtitle.ending(canvas, (FULL - left, 42.0), colour);
        }
    }
}
