//! Strips of cards or dice, laid out on baize.

use sandtable_core::scene::{Face, Ink, Row, Strip};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Point, Rect, Size},
    },
    caption::{Caption, SANS, SERIF},
    cards, counter,
    style::{CREAM, GOLD, SEPIA},
};

const BAIZE: Colour = Colour::rgb(0x2b5443);
const PADDING: f64 = 20.0;
const GAP: f64 = 10.0;
/// A phone shrinks a tall picture, so the trays under a board try to stay within this height.
const HEIGHT_UNDER_BOARD: f64 = 640.0;

/// The sizes of a tray's type, and the narrowest and widest that its cards and dice may be.
#[derive(Clone, Copy)]
struct Scale {
    words: f64,
    card: (f64, f64),
    die: (f64, f64),
}

const ROOMY: Scale = Scale {
    words: 40.0,
    card: (136.0, 190.0),
    die: (72.0, 104.0),
};
const SNUG: Scale = Scale {
    words: 33.0,
    card: (104.0, 124.0),
    die: (50.0, 68.0),
};

impl Scale {
    fn line(self) -> f64 {
        (self.words * 1.2).round()
    }
}

pub struct Tray<'a> {
    scale: Scale,
    width: f64,
    title: Caption,
    /// The result, if it fits on the title's line.
    verdict: Option<Caption>,
    footer: Vec<Caption>,
    shelves: Vec<Shelf<'a>>,
    columns: usize,
}

/// Measures a scene's strips. Where too many lie under a board, the earliest fights show only their
/// title and result. Hands and the last strip always show in full.
pub fn lay_out(strips: &[Strip], width: f64, under_board: bool) -> Vec<Tray<'_>> {
    let scale = if under_board { SNUG } else { ROOMY };
    let mut trays: Vec<Tray> = strips
        .iter()
        .map(|strip| Tray::new(strip, width, scale))
        .collect();
    for earlier in 0..strips.len().saturating_sub(1) {
        let height: f64 = trays.iter().map(Tray::height).sum();
        if under_board && height > HEIGHT_UNDER_BOARD && is_fight(&strips[earlier]) {
            trays[earlier].shelves.clear();
        }
    }
    trays
}

/// Whether a strip is dice or two sides' cards with a result, which can stand for them.
fn is_fight(strip: &Strip) -> bool {
    let mut items = strip.rows.iter().flat_map(|row| &row.items);
    let opposed = strip.rows.windows(2).any(|pair| pair[0].ink != pair[1].ink);
    !strip.footer.is_empty() && (opposed || items.any(|item| matches!(item.face, Face::Die(_))))
}

impl<'a> Tray<'a> {
    fn new(strip: &'a Strip, width: f64, scale: Scale) -> Tray<'a> {
        let room = width - PADDING * 2.0;
        let title = Caption::fitted(&SERIF, &strip.title, scale.words, room);
        let verdict = Caption::new(&SERIF, &strip.footer, scale.words);
        let verdict = (title.width() > 0.0 && title.width() + verdict.width() + 30.0 <= room)
            .then_some(verdict);
        let footer = if verdict.is_some() { "" } else { &strip.footer };

        let shelves = |room: f64| -> Vec<Shelf> {
            let measure = |row| words_width(row, scale);
            let side = strip
                .rows
                .iter()
                .map(measure)
                .fold(0.0, f64::max)
                .min(room * 0.55);
            strip
                .rows
                .iter()
                .map(|row| Shelf::new(row, room, side, scale))
                .collect()
        };
        // Two sides of a fight face each other when each fits in half the tray.
        let halves = shelves((room - PADDING) / 2.0);
        let paired = halves.len() > 1 && halves.iter().all(|shelf| shelf.side.is_some());
        Tray {
            scale,
            width,
            title,
            verdict,
            footer: Caption::wrapped(&SERIF, footer, scale.words, room, 3),
            shelves: if paired { halves } else { shelves(room) },
            columns: if paired { 2 } else { 1 },
        }
    }

    /// Each line of shelves, and its height.
    fn tiers(&self) -> impl Iterator<Item = (&[Shelf<'a>], f64)> {
        let height = |tier: &[Shelf]| tier.iter().map(Shelf::height).fold(0.0, f64::max) + GAP;
        self.shelves
            .chunks(self.columns)
            .map(move |tier| (tier, height(tier)))
    }

    fn title_height(&self) -> f64 {
        if self.title.width() > 0.0 {
            self.scale.line() + 4.0
        } else {
            0.0
        }
    }

    pub fn height(&self) -> f64 {
        let tiers: f64 = self.tiers().map(|tier| tier.1).sum();
        GAP * 1.6 + self.title_height() + tiers + self.footer.len() as f64 * self.scale.line()
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Point) {
        let tray = Rect::from_origin_size(corner, (self.width, self.height())).round();
        canvas.fill(&tray.to_rounded_rect(13.0), SEPIA);
        canvas.fill(&tray.inset(-3.0).to_rounded_rect(10.0), BAIZE);

        let (left, right, line) = (tray.x0 + PADDING, tray.x1 - PADDING, self.scale.line());
        let (mut y, result) = (tray.y0 + GAP * 0.8, GOLD.lighter(0.3));
        self.title.starting(canvas, (left, y + line / 2.0), CREAM);
        if let Some(verdict) = &self.verdict {
            verdict.ending(canvas, (right, y + line / 2.0), result);
        }
        y += self.title_height();

        let stride = (right - left + PADDING) / self.columns as f64;
        for (tier, height) in self.tiers() {
            if y > tray.y0 + GAP {
                canvas.fill(
                    &Rect::new(left, y, right, y + 2.0).round(),
                    BAIZE.lighter(0.16),
                );
            }
            for (column, shelf) in tier.iter().enumerate() {
                let corner = (left + column as f64 * stride, y + GAP * 0.6);
                shelf.draw(
                    canvas,
                    Rect::from_origin_size(corner, (stride - PADDING, height - GAP)),
                );
            }
            y += height;
        }
        for words in &self.footer {
            words.centred(canvas, (tray.center().x, y + line / 2.0), result);
            y += line;
        }
    }
}

/// The room that a row's emblem takes before its words.
fn indent(row: &Row, scale: Scale) -> f64 {
    if row.icon.is_some() || row.ink != Ink::Plain {
        scale.words * 1.9
    } else {
        0.0
    }
}

fn words_width(row: &Row, scale: Scale) -> f64 {
    let width = |text: &str| Caption::new(&SANS, text, scale.words).width();
    indent(row, scale) + width(&row.label).max(width(&row.note)) + GAP * 2.0
}

/// One row, measured.
struct Shelf<'a> {
    row: &'a Row,
    scale: Scale,
    /// The width of the words if they stand beside the items, and not above them.
    side: Option<f64>,
    words: Vec<(Caption, Colour)>,
    item: Size,
    across: usize,
}

impl<'a> Shelf<'a> {
    fn new(row: &'a Row, room: f64, side: f64, scale: Scale) -> Shelf<'a> {
        let dice = row
            .items
            .iter()
            .all(|item| matches!(item.face, Face::Die(_)));
        let (narrowest, widest) = if dice { scale.die } else { scale.card };
        let count = row.items.len().max(1);
        let side = (count as f64 * (narrowest + GAP) - GAP <= room - side).then_some(side);

        let space = room + GAP - side.unwrap_or(0.0);
        let most = ((space / (narrowest + GAP)) as usize).max(1);
        let across = count.div_ceil(count.div_ceil(most));
        let width = (space / across as f64 - GAP).min(widest).floor();

        let room = side.map_or(room, |side| side - GAP) - indent(row, scale);
        let lines = |text: &str, most, colour| {
            let lines = Caption::wrapped(&SANS, text, scale.words, room, most);
            lines.into_iter().map(move |line| (line, colour))
        };
        Shelf {
            row,
            scale,
            side,
            words: lines(&row.label, 2, CREAM)
                .chain(lines(&row.note, 4, GOLD.lighter(0.55)))
                .collect(),
            item: Size::new(width, if dice { width } else { width * cards::ASPECT }),
            across,
        }
    }

    fn words_height(&self) -> f64 {
        (self.words.len() as f64 * self.scale.line()).max(indent(self.row, self.scale) * 0.85)
    }

    fn items_height(&self) -> f64 {
        self.row.items.len().div_ceil(self.across) as f64 * (self.item.height + GAP)
    }

    fn height(&self) -> f64 {
        match self.side {
            Some(_) => self.words_height().max(self.items_height()),
            None => self.words_height() + self.items_height(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, place: Rect) {
        let (row, line) = (self.row, self.scale.line());
        let (middle, items) = match self.side {
            Some(side) => (
                place.center().y,
                Point::new(
                    place.x0 + side,
                    place.center().y - self.items_height() / 2.0,
                ),
            ),
            None => (
                place.y0 + self.words_height() / 2.0,
                Point::new(place.x0, place.y0 + self.words_height()),
            ),
        };

        let indent = indent(row, self.scale);
        if indent > 0.0 {
            let radius = indent * 0.4;
            counter::emblem(
                canvas,
                row.ink,
                row.icon,
                Point::new(place.x0 + radius, middle),
                radius,
            );
        }
        for (index, (words, colour)) in self.words.iter().enumerate() {
            let y = middle + (index as f64 + 0.5 - self.words.len() as f64 / 2.0) * line;
            words.starting(canvas, (place.x0 + indent, y), *colour);
        }

        let Size { width, height } = self.item;
        for (index, item) in row.items.iter().enumerate() {
            let x = items.x + (index % self.across) as f64 * (width + GAP) + width / 2.0;
            let y = items.y + ((index / self.across) as f64 + 0.5) * (height + GAP);
            cards::draw(canvas, &item.face, Point::new(x, y), width, item.counts);
        }
    }
}
