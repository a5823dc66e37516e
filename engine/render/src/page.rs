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
    counter,
    framing::Window,
    inset::{self, Inset},
    key::Key,
    locator,
    plan::Plan,
    style::{self, CREAM, FADED, GOLD, PAPER, RULE, SEPIA},
    tray::{self, Tray},
    underlay::Images,
};

/// The page's width in the units that it is laid out in, and in the pixels of a PNG.
pub const WIDTH: u16 = 1280;
const FULL: f64 = WIDTH as f64;
const MARGIN: f64 = 20.0;
const TALLEST_BOARD: f64 = 1300.0;
const TALLEST_STACK: f64 = 1600.0;
const BOARD_CAPTION: f64 = 46.0;
const BANNER: f64 = 80.0;
const GAP: f64 = 12.0;
/// The room for a board that has the page to itself.
const ALONE: Rect = Rect::new(4.0, 0.0, FULL - 4.0, TALLEST_BOARD);

/// The cells of a board that show when it has the page to itself.
pub fn window(board: &Board) -> Window {
    inset::window(board, ALONE)
}

pub struct Page<'a> {
    scene: &'a Scene,
    heading: Heading,
    /// One of each for each board.
    pub plans: Vec<Plan<'a>>,
    pub keys: Vec<Key<'a>>,
    /// Beside the banners, the places of the locators of cropped boards.
    locators: Vec<(usize, Rect)>,
    banners: Vec<Rect>,
    trays: Vec<(f64, Tray<'a>)>,
    /// The scene's words, which are shown only when there is nothing else.
    words: Vec<Caption>,
    pub height: f64,
}

impl<'a> Page<'a> {
    pub fn new(scene: &'a Scene) -> Page<'a> {
        let heading = Heading::new(scene);
        let (mut plans, mut keys) = (Vec::<Plan>::new(), Vec::new());
        let mut fold = heading.height + 6.0;
        for row in board_rows(&scene.boards) {
            let mut left = 4.0;
            if scene.boards.len() > 1 && row.iter().any(|board| !board.caption.is_empty()) {
                fold += BOARD_CAPTION;
            }
            let (top, first) = (fold, plans.len());
            let tallest = match (scene.boards.len(), first) {
                (1, _) => TALLEST_BOARD,
                (_, 0) if row.len() > 1 || is_framed(&row[0]) => TALLEST_BOARD,
                (_, 0) => TALLEST_STACK * 0.62,
                (2, _) if !is_framed(&scene.boards[0]) => TALLEST_STACK * 0.5,
                _ => TALLEST_STACK * 0.4,
            };
            for (board, share) in row.iter().zip(shares(row)) {
                let size = ((FULL - 8.0) * share, tallest);
                let inset = Inset::new(board, Rect::from_origin_size((left, top), size));
                left += size.0;
                fold = fold.max(inset.bounds().y1.ceil() + 4.0);
                plans.push(Plan::new(board, inset));
            }
            for plan in &plans[first..] {
                let room = Rect::new(MARGIN * 1.5, fold, FULL - MARGIN, fold);
                let key = Key::new(plan.board, &plan.pieces, room);
                fold += key.height;
                keys.push(key);
            }
        }
        if scene.boards.is_empty() {
            fold += MARGIN - 6.0;
        }

        let (mut locators, mut right) = (Vec::new(), FULL - MARGIN);
        let cropped = plans
            .iter()
            .enumerate()
            .filter(|(_, plan)| plan.inset.is_cropped());
        for (index, plan) in cropped.take(2) {
            let size = locator::size(&plan.inset);
            let top = fold + (locator::HEIGHT - size.height) / 2.0;
            let place = Rect::from_origin_size((right - size.width, top), size);
            locators.push((index, place.round()));
            right -= size.width + GAP * 1.5;
        }
        let banners = banner_places(scene.banners.len(), fold, right);
        let places = banners
            .iter()
            .chain(locators.iter().map(|locator| &locator.1));
        let mut height = places.map(|place| place.y1 + GAP).fold(fold, f64::max);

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
            plans,
            keys,
            locators,
            banners,
            trays,
            words,
            height,
        }
    }

    /// Draws everything but the terrain.
    pub fn draw(&self, canvas: &mut Canvas, images: &Images) {
        self.heading.draw(canvas);
        for plan in &self.plans {
            if self.plans.len() > 1 {
                let bounds = plan.inset.bounds();
                let at = (bounds.center().x, bounds.y0 - BOARD_CAPTION / 2.0 + 6.0);
                Caption::legible(&SERIF, &plan.board.caption, 36.0, bounds.width())
                    .centred(canvas, at, SEPIA);
            }
            plan.draw(canvas);
        }
        self.keys.iter().for_each(|key| key.draw(canvas));
        for &(index, place) in &self.locators {
            let plan = &self.plans[index];
            locator::draw(canvas, plan.board, &plan.inset, place, images);
        }
        for (banner, &place) in self.scene.banners.iter().zip(&self.banners) {
            draw_banner(canvas, banner, place);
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

fn is_framed(board: &Board) -> bool {
    board.subject.is_some() || !board.focus.is_empty()
}

/// Boards are stacked at full width while the picture stays short. Otherwise they go in pairs, but the
/// main one has a row to itself if it is framed or their number is odd.
fn board_rows(boards: &[Board]) -> impl Iterator<Item = &[Board]> {
    let height = |board| Inset::new(board, ALONE).bounds().height();
    let alone = match boards {
        [] | [_] => boards.len(),
        [main, ..] if is_framed(main) => 1,
        _ if boards.iter().map(height).sum::<f64>() <= TALLEST_STACK => boards.len(),
        _ => boards.len() % 2,
    };
    let (single, others) = boards.split_at(alone);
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

/// The places of so many banners, from `top` down and as far across as `right`.
fn banner_places(count: usize, top: f64, right: f64) -> Vec<Rect> {
    // A locator beside them is two banners high.
    let across = match (count, right < FULL - MARGIN) {
        (..=1, _) | (2, true) => 1,
        (2 | 4, _) | (3, true) => 2,
        (7.., false) => 4,
        _ => 3,
    };
    let stride = (right - MARGIN + GAP) / across as f64;
    let place = |index: usize| {
        let x = MARGIN + (index % across) as f64 * stride;
        let y = top + (index / across) as f64 * (BANNER + GAP);
        Rect::from_origin_size((x, y), (stride - GAP, BANNER)).round()
    };
    (0..count).map(place).collect()
}

fn draw_banner(canvas: &mut Canvas, banner: &Banner, place: Rect) {
    let (colour, middle) = (style::writing(banner.ink), place.center().y);
    let plate = place.to_rounded_rect(12.0);
    let [name, note] = if banner.active {
        canvas.fill(&plate, colour);
        let x = place.x1 - 14.0;
        canvas.fill(
            &polygon([(x, middle - 16.0), (x, middle + 16.0), (x - 24.0, middle)]),
            GOLD,
        );
        [CREAM, CREAM]
    } else {
        canvas.edged(&plate, CREAM, RULE, 2.0);
        [colour, FADED]
    };
    let emblem = Point::new(place.x0 + 34.0, middle);
    counter::emblem(canvas, banner.ink, None, emblem, 21.0);

    let x = place.x0 + 66.0;
    let room = place.x1 - x - if banner.active { 44.0 } else { 10.0 };
    let title = Caption::legible(&SERIF, &banner.name, 38.0, room);
    let beside = Caption::new(&SANS, &banner.note, 35.0);
    // One line is larger than two can be.
    if place.width() > FULL / 2.0 && title.width() + 24.0 + beside.width() <= room
        || banner.note.is_empty()
    {
        title.starting(canvas, (x, middle), name);
        beside.starting(canvas, (x + title.width() + 24.0, middle + 1.0), note);
    } else {
        Caption::legible(&SERIF, &banner.name, 35.0, room).starting(
            canvas,
            (x, middle - 18.0),
            name,
        );
        Caption::fitted(&SANS, &banner.note, 31.0, room).starting(canvas, (x, middle + 18.0), note);
    }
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
