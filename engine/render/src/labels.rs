//! Counters' tags, which show wherever they can be read, and their names, which show where there is room.

use sandtable_core::scene::Ink;

use crate::{
    canvas::{
        Canvas,
        kurbo::{Point, Rect, Size, Vec2},
    },
    caption::{Caption, SANS},
    pieces::{Piece, ROOMY, in_one_group, last_seen},
    site::{Site, overlap},
    style::{self, CREAM, LEGIBLE},
};

/// A counter of a lesser radius is one of a crowd on a huge map, which tags would only bury.
const LEAST: f64 = 15.0;
/// Where cells are smaller than this, small counters' names would hide too much of the map.
const FINE_CELL: f64 = 36.0;
const WIDEST_NAME: f64 = 330.0;

/// Words on a plate, in a side's ink.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub caption: Caption,
    pub plate: Rect,
    pub ink: Ink,
}

impl Label {
    /// A label about the origin, no wider than `room`.
    pub fn new(text: &str, ink: Ink, size: f64, room: f64) -> Label {
        let caption = Caption::fitted(&SANS, text, size, room - size * 0.15);
        let width = (caption.width() + size * 0.4).max(size * 1.1).min(room);
        Label {
            text: text.to_owned(),
            plate: Rect::from_center_size(Point::ZERO, (width, size * 1.08)),
            caption,
            ink,
        }
    }

    pub fn at(mut self, centre: Point) -> Label {
        self.plate = Rect::from_center_size(centre, self.plate.size());
        self
    }

    /// Light on dark, as every tag is.
    pub fn draw_as_tag(&self, canvas: &mut Canvas) {
        let fill = style::writing(self.ink).darker(0.3);
        canvas.fill(&self.plate.to_rounded_rect(8.0), CREAM);
        canvas.fill(&self.plate.inset(-2.0).to_rounded_rect(6.0), fill);
        self.caption.centred(canvas, self.middle(), CREAM);
    }

    pub fn draw_as_name(&self, canvas: &mut Canvas) {
        canvas.fill(&self.plate.to_rounded_rect(8.0), CREAM.alpha(0.9));
        (self.caption).centred(canvas, self.middle(), style::writing(self.ink));
    }

    fn middle(&self) -> Point {
        self.plate.center() - Vec2::new(0.0, self.caption.size * 0.02)
    }
}

/// The tag of a counter that is large enough to carry it at its foot.
pub fn on_foot(piece: &Piece) -> Option<Label> {
    if piece.radius < ROOMY || piece.tag.is_empty() {
        return None;
    }
    let size = (piece.radius * 0.76).clamp(LEGIBLE + 1.0, 40.0);
    let tag = Label::new(piece.tag, piece.counter.ink, size, piece.radius * 2.0);
    let foot = match piece.faces_down() {
        true => piece.radius * 0.92,
        false => piece.room.min(piece.radius * 1.16),
    };
    let down = foot - tag.plate.height() / 2.0;
    Some(tag.at(piece.centre + Vec2::new(0.0, down)))
}

/// The tag of a small counter: beside it if there is room, and otherwise in place of its icon.
/// It covers what it should `spare` only if it must.
pub fn beside(piece: &Piece, pieces: &[Piece], site: &mut Site, spare: &[Rect]) -> Option<Label> {
    if piece.radius < LEAST || piece.tag.is_empty() {
        return None;
    }
    let tag = Label::new(piece.tag, piece.counter.ink, LEGIBLE + 1.0, 120.0);
    let Size { width, height } = tag.plate.size();
    let across = piece.radius * 0.86 + width / 2.0;
    let down = piece.radius * 0.8 + height / 2.0;
    let spots = [(0.0, down), (across, 0.0), (-across, 0.0), (0.0, -down)];
    let places = spots.map(|spot| tag.plate + piece.centre.to_vec2() + Vec2::from(spot));

    let size = (piece.radius * 1.45).min(LEGIBLE + 3.0);
    let face = Label::new(piece.tag, piece.counter.ink, size, piece.radius * 2.0);
    let face = face.caption.is_whole().then(|| face.at(piece.centre));

    // A tag that touches a second counter could be taken for that one's.
    let own = piece.bounds();
    let is_doubtful = |place: &Rect| {
        let others = pieces
            .iter()
            .filter(|other| !in_one_group(piece.counter, other.counter));
        let mut others = others.map(Piece::bounds).filter(|&other| other != own);
        others.any(|other| overlap(other, place.inset(9.0)))
    };
    let covers = |place: &Rect| spare.iter().any(|&other| overlap(other, *place));
    let free = places
        .into_iter()
        .filter(|&place| site.is_free_beside(place, own));
    let best = free.min_by_key(|place| (is_doubtful(place), covers(place)));
    let reads_well = face
        .as_ref()
        .is_some_and(|face| face.caption.size >= LEGIBLE - 2.0);
    match best.filter(|place| !(reads_well && is_doubtful(place))) {
        Some(place) => {
            site.take(place);
            Some(tag.at(place.center()))
        }
        None => face,
    }
}

/// What is worth saying of a piece besides its tag, the fullest first.
fn remarks(piece: &Piece, is_named: bool) -> Vec<String> {
    let name = is_named.then(|| piece.counter.name.clone());
    let name = name.filter(|name| !name.is_empty() && name != piece.tag && SANS.covers(name));
    let more = match (last_seen(piece.counter), piece.beneath.as_slice()) {
        (Some(turn), _) => format!("turn {turn}"),
        (None, []) => return name.into_iter().collect(),
        (None, pile) => {
            let tags = pile.iter().rev().map(|counter| counter.tag.as_str());
            return vec![format!("+ {}", tags.collect::<Vec<_>>().join(" "))];
        }
    };
    let both = name.map(|name| format!("{name} · {more}"));
    both.into_iter().chain([more]).collect()
}

/// A counter's name, next to its tag, if that covers nothing at all.
pub fn name(
    piece: &Piece,
    tag: &Label,
    cell: f64,
    site: &mut Site,
    spare: &[Rect],
) -> Option<Label> {
    let (own, plate) = (piece.bounds(), tag.plate);
    let sizes = [(piece.radius * 0.55).clamp(LEGIBLE, 32.0), LEGIBLE];
    let remarks = remarks(piece, cell >= FINE_CELL || piece.radius >= ROOMY);
    let labels = remarks
        .iter()
        .flat_map(|text| sizes.map(|size| Label::new(text, piece.counter.ink, size, f64::MAX)));
    let mut labels = labels.filter(|label| label.plate.width() <= WIDEST_NAME);

    let name = labels.find_map(|label| {
        let Size { width, height } = label.plate.size();
        let (middle, across) = (plate.center(), (plate.width() + width) / 2.0);
        let spots = if piece.radius >= ROOMY {
            let below = plate.y1.max(own.y1) + height / 2.0;
            let slide = (width / 2.0 - piece.radius).max(0.0);
            let y = match piece.faces_down() {
                true => own.y0 - height / 2.0,
                false => below,
            };
            [0.0, slide, -slide].map(|x| Point::new(middle.x + x, y))
        } else {
            let down = height.copysign(middle.y - piece.centre.y);
            [(0.0, down), (across, 0.0), (-across, 0.0)].map(|spot| middle + Vec2::from(spot))
        };
        let is_free = |spot: &Point| {
            let place = label.plate + spot.to_vec2();
            site.is_free_beside(place, plate) && !spare.iter().any(|&other| overlap(other, place))
        };
        let spot = spots.into_iter().find(is_free)?;
        Some(label.at(spot))
    })?;
    site.take(name.plate);
    Some(name)
}
