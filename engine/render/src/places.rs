//! The names of places and the letters of choices, moved clear of counters and of each other.

use sandtable_core::scene::{At, Board, Ink, Mark, ReachKind};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Circle, Line, Point, Rect, Vec2},
    },
    caption::{Caption, SANS, SERIF},
    cards, framing,
    inset::Inset,
    marks::card_at,
    pieces::square,
    site::Site,
    style::{self, CREAM, LEGIBLE, SEPIA, SHADOW, put},
};

/// How far words may be moved from their place.
const REACH: f64 = 330.0;

/// A `Mark::Label`, and the place found for it.
pub struct Name<'a> {
    pub text: &'a str,
    pub caption: Caption,
    pub place: Rect,
    ink: Ink,
    /// What it names, if it has had to stand away from that.
    tether: Option<Point>,
}

/// Places the labels that name a cell beside them, or else those that mark their own spot.
pub fn names<'a>(board: &'a Board, inset: &Inset, site: &mut Site, beside: bool) -> Vec<Name<'a>> {
    let name = |mark: &'a Mark| {
        let Mark::Label {
            at,
            text,
            ink,
            size,
            of,
        } = mark
        else {
            return None;
        };
        let about = of.map_or(*at, At::from);
        if of.is_some() != beside || !inset.shows(about) {
            return None;
        }
        let size = match beside {
            true => inset.length(*size).clamp(LEGIBLE + 2.0, 40.0),
            false => inset.length(*size).max(LEGIBLE.min(inset.cell() * 1.8)),
        };
        let font = if size <= 40.0 { &SANS } else { &SERIF };
        let about = inset.point(about);
        let wanted = |words: &str| {
            let caption = Caption::fitted(font, words, size, inset.frame().width());
            let extent = (caption.width() + caption.size * 0.4, caption.size * 0.92);
            let place = Rect::from_center_size(inset.point(*at), extent);
            // Words that have been enlarged must still leave their own cell in sight.
            let drop = match beside && place.center().y > about.y {
                true => (about.y + inset.cell().min(60.0) * 0.4 - place.y0).max(0.0),
                false => 0.0,
            };
            (caption, place + Vec2::new(0.0, drop))
        };

        let (mut caption, mut asked) = wanted(text);
        let near = site.nearest(asked, inset.unit() * 0.45);
        let is_above = || site.nearest(mirrored(asked, about), 0.0).filter(|_| beside);
        let near = near.or_else(is_above);
        // Words that a crowd has pushed away from their cell say which it is.
        if let Some(cell) = of.filter(|_| near.is_none() && inset.has_coordinates()) {
            (caption, asked) = wanted(&format!("{text} ({cell})"));
        }
        let place = near.or_else(|| site.nearest(asked, REACH))?;
        site.take(place);
        Some(Name {
            text,
            caption,
            place,
            ink: *ink,
            tether: (near.is_none() && beside).then_some(about),
        })
    };
    board.marks.iter().filter_map(name).collect()
}

/// The place that is as far above a point as this one is below it.
fn mirrored(place: Rect, point: Point) -> Rect {
    place + Vec2::new(0.0, (point.y - place.center().y) * 2.0)
}

fn nearest_in(place: Rect, to: Point) -> Point {
    Point::new(
        to.x.max(place.x0).min(place.x1),
        to.y.max(place.y0).min(place.y1),
    )
}

/// A line that ends in a dot, from words to their place.
fn tether(canvas: &mut Canvas, from: Point, to: Point, colour: Colour) {
    for (colour, width) in [(CREAM, 7.0), (colour, 3.0)] {
        canvas.stroke(&Line::new(from, to), colour, width);
        canvas.fill(&Circle::new(to, width / 2.0 + 4.0), colour);
    }
}

impl Name<'_> {
    pub fn draw_tether(&self, canvas: &mut Canvas) {
        if let Some(to) = self.tether {
            let from = nearest_in(self.place, to);
            tether(canvas, from, to, style::writing(self.ink));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let colours = [style::writing(self.ink), CREAM];
        self.caption.rimmed(canvas, self.place.center(), colours);
    }
}

/// A `Mark::Letter`, and the place found for its disc.
#[derive(Clone, Copy)]
pub struct Letter {
    pub letter: char,
    pub place: Rect,
    /// Where its choice is.
    pub spot: Point,
    /// Whether an enemy can attack it there.
    risky: bool,
}

/// Every letter of a board on its own spot, and whether that shows.
pub fn letters(board: &Board, inset: &Inset) -> Vec<(Letter, bool)> {
    let radius = (inset.cell() * 0.36).clamp(21.0, 38.0);
    let letter = |mark: &Mark| {
        let &Mark::Letter { at, letter, .. } = mark else {
            return None;
        };
        let cell = framing::cell_at(inset.grid(), at);
        let risky = board.marks.iter().any(|mark| match mark {
            Mark::Reach { cells, kind } => *kind == ReachKind::Danger && cells.contains(&cell),
            _ => false,
        });
        // A card must stay in sight, so its letter sits on its edge.
        let card = card_at(board, at);
        let aside = card.map_or(0.0, |size| inset.length(size) / 2.0);
        let spot = inset.point(at) + Vec2::new(-0.8, cards::ASPECT * 0.1) * aside;
        let radius = radius.max(card.map_or(0.0, |_| 27.0));
        let letter = Letter {
            letter,
            place: square(spot, radius),
            spot,
            risky,
        };
        Some((letter, inset.shows(at)))
    };
    board.marks.iter().filter_map(letter).collect()
}

/// Leaves each letter on its spot if that is free, and then finds room nearby for the others.
pub fn settle(letters: &mut [Letter], site: &mut Site) {
    let mut crowded = Vec::new();
    for letter in letters {
        // A letter that is a little smaller, or a little off its spot, needs no line to it.
        let smaller = square(letter.spot, (letter.place.width() * 0.38).max(18.0));
        let found = (site.claim(letter.place, 0.0)).or_else(|| site.claim(smaller, 10.0));
        match found {
            Some(place) => letter.place = place,
            None => crowded.push(letter),
        }
    }
    for letter in crowded {
        let wanted = square(letter.spot, (letter.place.width() / 2.0).min(25.0));
        letter.place = site.claim(wanted, REACH * 3.0).unwrap_or(wanted);
    }
}

impl Letter {
    pub fn draw_tether(&self, canvas: &mut Canvas) {
        if !self.place.contains(self.spot) {
            tether(canvas, self.place.center(), self.spot, SEPIA);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (at, radius) = (self.place.center(), self.place.width() / 2.0);
        let mut disc = Circle::new(at, radius * 0.94);
        if self.risky {
            let spikes = put(at, radius) * style::star(10, 1.16, 0.88);
            canvas.edged(&spikes, style::colour(Ink::Harm), SEPIA, 2.0);
            disc.radius = radius * 0.76;
            canvas.fill(&disc, style::colour(Ink::Choice));
        } else {
            canvas.fill(&(disc + Vec2::new(1.5, 3.0)), SHADOW);
            canvas.edged(&disc, style::colour(Ink::Choice), SEPIA, radius * 0.12);
        }
        Caption::new(&SANS, &self.letter.to_string(), radius * 1.5).centred(canvas, at, SEPIA);
    }
}
