//! The lines under a board that say what its overlays mean, and who is in the pile being looked at.

use sandtable_core::scene::{Board, Counter, ReachKind};

use crate::{
    canvas::{
        Canvas,
        kurbo::{Point, Rect},
    },
    caption::{Caption, SANS},
    counter,
    labels::Label,
    pieces::{self, Piece},
    reach,
    style::{self, SEPIA},
};

const LINE: f64 = 54.0;
const SIGN: f64 = 46.0;
const TYPE: f64 = 33.0;
const GAP: f64 = 30.0;
/// A deeper pile is listed by its tags alone.
const MOST_NAMES: usize = 8;

enum Sign<'a> {
    Reach(ReachKind),
    Counter(&'a Counter, Label),
}

struct Entry<'a> {
    sign: Sign<'a>,
    words: Caption,
    /// The middle of its left end.
    start: Point,
}

pub struct Key<'a> {
    entries: Vec<Entry<'a>>,
    pub height: f64,
}

impl<'a> Key<'a> {
    /// Flows from the top of some room.
    pub fn new(board: &'a Board, pieces: &[Piece<'a>], room: Rect) -> Key<'a> {
        let mut kinds: Vec<ReachKind> = reach::areas(board).iter().map(|area| area.0).collect();
        kinds.sort_by_key(|&kind| kind as u8);
        let overlays =
            (kinds.into_iter()).map(|kind| (Sign::Reach(kind), reach::meaning(kind).to_owned()));

        let is_hiding =
            |piece: &&Piece| board.subject == Some(piece.counter.at) && !piece.beneath.is_empty();
        let piles = pieces.iter().filter(is_hiding);
        let pile: Vec<&Counter> = piles
            .flat_map(|top| {
                [top.counter]
                    .into_iter()
                    .chain(top.beneath.iter().rev().copied())
            })
            .collect();
        let counters = pile.iter().map(|&counter| {
            let tag = Label::new(pieces::tag(counter), counter.ink, TYPE, 110.0);
            let words = match counter.strength {
                _ if pile.len() > MOST_NAMES => String::new(),
                Some((left, full)) if full > 1 => format!("{} {left}/{full}", counter.name),
                _ => counter.name.clone(),
            };
            (Sign::Counter(counter, tag), words)
        });

        let (mut entries, mut start) = (Vec::new(), Point::new(room.x0, room.y0 + LINE / 2.0));
        for (sign, words) in overlays.chain(counters) {
            let words = Caption::fitted(&SANS, &words, TYPE, room.width() / 2.5);
            let width = sign.width() + words.width();
            if start.x + width > room.x1 {
                start = Point::new(room.x0, start.y + LINE);
            }
            entries.push(Entry { sign, words, start });
            start.x += width + GAP;
        }
        let height = (entries.last()).map_or(0.0, |last| last.start.y + LINE / 2.0 - room.y0 + 4.0);
        Key { entries, height }
    }

    /// The counters that it lists, each with its tag.
    pub fn counters(&self) -> impl Iterator<Item = (&'a Counter, &Label)> {
        self.entries.iter().filter_map(|entry| match &entry.sign {
            Sign::Counter(counter, tag) => Some((*counter, tag)),
            Sign::Reach(_) => None,
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for Entry { sign, words, start } in &self.entries {
            let middle = Point::new(start.x + SIGN / 2.0, start.y);
            let colour = match sign {
                Sign::Reach(kind) => {
                    reach::swatch(canvas, *kind, pieces::square(middle, SIGN / 2.0 - 2.0));
                    SEPIA
                }
                Sign::Counter(counter, tag) => {
                    counter::emblem(canvas, counter.ink, Some(counter.icon), middle, SIGN / 2.0);
                    let x = start.x + SIGN + tag.plate.width() / 2.0;
                    tag.clone().at(Point::new(x, start.y)).draw_as_tag(canvas);
                    style::writing(counter.ink)
                }
            };
            words.starting(canvas, (start.x + sign.width(), start.y), colour);
        }
    }
}

impl Sign<'_> {
    fn width(&self) -> f64 {
        match self {
            Sign::Reach(_) => SIGN + 10.0,
            Sign::Counter(_, tag) => SIGN + tag.plate.width() + 8.0,
        }
    }
}
