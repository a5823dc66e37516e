//! A strip of cards or dice, laid out on baize.

use sandtable_core::scene::{Face, Ink, Row, Strip};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Point, Rect},
    },
    caption::{Caption, SANS, SERIF},
    cards, counter,
    style::{CREAM, GOLD, SEPIA},
};

const BAIZE: Colour = Colour::rgb(0x2b5443);
const PADDING: f64 = 24.0;
const GAP: f64 = 14.0;
const TITLE: f64 = 62.0;
const LINE: f64 = 48.0;
/// The width of a row's name and sum, when they stand beside its cards.
const SIDE: f64 = 440.0;

pub struct Tray<'a> {
    strip: &'a Strip,
    shelves: Vec<Shelf<'a>>,
    footer: Vec<Caption>,
    width: f64,
}

/// One row, measured.
struct Shelf<'a> {
    row: &'a Row,
    /// Whether the words stand beside the items, and not above them.
    beside: bool,
    note: Vec<Caption>,
    item: (f64, f64),
    across: usize,
}

impl<'a> Tray<'a> {
    /// Measures a strip. A `roomy` one has the picture to itself, and larger cards.
    pub fn new(strip: &'a Strip, width: f64, roomy: bool) -> Tray<'a> {
        let room = width - PADDING * 2.0;
        Tray {
            strip,
            shelves: strip
                .rows
                .iter()
                .map(|row| Shelf::new(row, room, roomy))
                .collect(),
            footer: Caption::wrapped(&SERIF, &strip.footer, 40.0, room, 3),
            width,
        }
    }

    pub fn height(&self) -> f64 {
        let title = if self.strip.title.is_empty() {
            0.0
        } else {
            TITLE
        };
        let rows: f64 = self.shelves.iter().map(|shelf| shelf.height() + GAP).sum();
        PADDING * 2.0 - GAP + title + rows + self.footer_height()
    }

    fn footer_height(&self) -> f64 {
        self.footer.len() as f64 * LINE + if self.footer.is_empty() { 0.0 } else { GAP }
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: Point) {
        let tray = Rect::from_origin_size(corner, (self.width, self.height()));
        canvas.edged(&tray.to_rounded_rect(16.0), BAIZE, SEPIA, 4.0);

        let (inner, mut y) = (tray.inset(-PADDING), corner.y + PADDING);
        if !self.strip.title.is_empty() {
            Caption::fitted(&SERIF, &self.strip.title, 42.0, inner.width()).starting(
                canvas,
                (inner.x0, y + 20.0),
                CREAM,
            );
            y += TITLE;
        }
        for (index, shelf) in self.shelves.iter().enumerate() {
            if index > 0 || !self.strip.title.is_empty() {
                let rule = Rect::new(inner.x0, y - GAP / 2.0 - 1.0, inner.x1, y - GAP / 2.0 + 1.0);
                canvas.fill(&rule.round(), BAIZE.lighter(0.16));
            }
            shelf.draw(canvas, Rect::new(inner.x0, y, inner.x1, y + shelf.height()));
            y += shelf.height() + GAP;
        }
        for line in &self.footer {
            line.centred(
                canvas,
                (inner.center().x, y + LINE / 2.0 + 2.0),
                GOLD.lighter(0.3),
            );
            y += LINE;
        }
    }
}

impl<'a> Shelf<'a> {
    fn new(row: &'a Row, room: f64, roomy: bool) -> Shelf<'a> {
        let dice = row
            .items
            .iter()
            .all(|item| matches!(item.face, Face::Die(_)));
        let (widest, narrowest): (f64, f64) = match (dice, roomy) {
            (true, _) => (104.0, 76.0),
            (false, true) => (190.0, 136.0),
            (false, false) => (140.0, 112.0),
        };
        let count = row.items.len().max(1);
        let worded = !row.label.is_empty() || !row.note.is_empty() || row.icon.is_some();
        let beside =
            worded && !row.items.is_empty() && count as f64 * (narrowest + GAP) <= room - SIDE;

        let space = room + GAP - if beside { SIDE } else { 0.0 };
        let across = count.div_ceil(count.div_ceil((space / (narrowest + GAP)) as usize));
        let width = (space / across as f64 - GAP).min(widest).floor();
        let note = if beside {
            Caption::wrapped(&SANS, &row.note, 38.0, SIDE - GAP * 2.0, 4)
        } else {
            Caption::wrapped(&SANS, &row.note, 36.0, room, 3)
        };
        Shelf {
            row,
            beside,
            note,
            item: (width, if dice { width } else { width * cards::ASPECT }),
            across,
        }
    }

    fn has_heading(&self) -> bool {
        !self.row.label.is_empty() || self.row.icon.is_some()
    }

    fn words_height(&self) -> f64 {
        self.note.len() as f64 * LINE + if self.has_heading() { TITLE } else { 0.0 }
    }

    fn items_height(&self) -> f64 {
        self.row.items.len().div_ceil(self.across) as f64 * (self.item.1 + GAP)
    }

    fn height(&self) -> f64 {
        if self.beside {
            self.words_height().max(self.items_height())
        } else {
            self.words_height() + self.items_height()
        }
    }

    fn draw(&self, canvas: &mut Canvas, place: Rect) {
        let (row, (width, height)) = (self.row, self.item);
        let (room, mut y, items) = if self.beside {
            let top = |height: f64| place.center().y - height / 2.0;
            (
                SIDE - GAP,
                top(self.words_height()),
                Point::new(place.x0 + SIDE, top(self.items_height())),
            )
        } else {
            (
                place.width(),
                place.y0,
                Point::new(place.x0, place.y0 + self.words_height()),
            )
        };

        if self.has_heading() {
            let marked = row.icon.is_some() || row.ink != Ink::Plain;
            let indent = if marked { 70.0 } else { 0.0 };
            if marked {
                counter::emblem(
                    canvas,
                    row.ink,
                    row.icon,
                    Point::new(place.x0 + 28.0, y + TITLE / 2.0),
                    28.0,
                );
            }
            Caption::fitted(&SANS, &row.label, 40.0, room - indent).starting(
                canvas,
                (place.x0 + indent, y + TITLE / 2.0),
                CREAM,
            );
            y += TITLE;
        }
        for line in &self.note {
            line.starting(canvas, (place.x0, y + LINE / 2.0), GOLD.lighter(0.55));
            y += LINE;
        }

        for (index, item) in row.items.iter().enumerate() {
            let x = items.x + (index % self.across) as f64 * (width + GAP) + width / 2.0;
            let y = items.y + ((index / self.across) as f64 + 0.5) * (height + GAP);
            cards::draw(canvas, &item.face, Point::new(x, y), width, item.counts);
        }
    }
}
