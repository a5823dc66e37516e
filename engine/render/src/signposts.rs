//! Signs around a crop, for the letters and enemies that lie beyond it.

use sandtable_core::scene::{At, Board, Counter, Ink};

use crate::{
    canvas::{
        Canvas,
        kurbo::{Affine, Point, Rect, Size, Vec2},
        polygon,
    },
    cells,
    framing::{self, Window},
    inset::Inset,
    labels::Label,
    pieces::{self, last_seen},
    places::Letter,
    site::Site,
    style::{self, CREAM, LEGIBLE, SEPIA},
};

/// The most enemies that are named. The rest are counted.
pub const MOST_NAMED: usize = 10;
/// How far a named sign may slide along the edge before it misleads.
const SLIDE: f64 = 320.0;
/// The length of the point that shows the way.
const TIP: f64 = 13.0;
const EDGES: [Vec2; 4] = [
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 0.0),
];

pub enum Sign<'a> {
    Letter(Letter),
    /// A counter's tag, or the number of several counters that found no room.
    Counters(Label, Vec<&'a Counter>),
}

pub struct Signpost<'a> {
    pub sign: Sign<'a>,
    /// With its point.
    pub place: Rect,
    outward: Vec2,
}

/// The counters outside a window that its viewer should hear of, one for each group: those in the
/// focus and then enemies, each from the nearest.
pub fn beyond(board: &Board, window: Window) -> Vec<&Counter> {
    let grid = board.map.grid();
    let shows = |one: &Counter| framing::contains(window, framing::cell_at(grid, one.at));
    let is_enemy = |counter: &Counter| match (counter.ink.side(), board.viewer) {
        (Some(side), Some(viewer)) => side != viewer,
        _ => counter.ink == Ink::Foe,
    };
    let in_focus = |counter: &Counter| board.focus.contains(&counter.at);
    let mut counters: Vec<&Counter> = (board.counters.iter())
        .filter(|one| !shows(one) && (is_enemy(one) || in_focus(one)))
        .filter(|one| !pieces::tag(one).is_empty())
        .collect();

    let place = |at: At| cells::centre(grid, at);
    let middle = place(window[0].into()).midpoint(place(window[1].into()));
    let from = board.subject.map_or(middle, place);
    counters.sort_by_cached_key(|one| {
        let distance = place(one.at).distance_squared(from) as u32;
        (!in_focus(one), last_seen(one).is_some(), distance)
    });

    let mut known: Vec<&Counter> = board.counters.iter().filter(|one| shows(one)).collect();
    counters.retain(|&one| {
        let is_new = !known.iter().any(|other| pieces::in_one_group(one, other));
        known.push(one);
        is_new
    });
    counters
}

pub fn place<'a>(
    board: &'a Board,
    inset: &Inset,
    letters: &[Letter],
    site: &mut Site,
) -> Vec<Signpost<'a>> {
    let mut rim = Rim { inset, site };
    let mut posts = Vec::new();
    for &(mut letter) in letters {
        if let Some((place, outward)) = rim.anywhere(letter.spot, Size::new(40.0, 40.0)) {
            letter.place = Rect::from_center_size(body(place, outward), (40.0, 40.0));
            posts.push(Signpost {
                sign: Sign::Letter(letter),
                place,
                outward,
            });
        }
    }

    let mut post = |label: Label, counters, (place, outward)| {
        posts.push(Signpost {
            sign: Sign::Counters(label.at(body(place, outward)), counters),
            place,
            outward,
        });
    };
    let label = |text: &str, ink| Label::new(text, ink, LEGIBLE + 3.0, 110.0);
    let mut crowds: [Vec<&Counter>; 4] = Default::default();
    for (rank, counter) in beyond(board, inset.window).into_iter().enumerate() {
        let spot = inset.point(counter.at);
        let (tag, edge) = (label(pieces::tag(counter), counter.ink), rim.edge(spot));
        let found = (rank < MOST_NAMED).then(|| rim.claim(spot, edge, tag.plate.size(), SLIDE));
        match found.flatten() {
            Some(found) => post(tag, vec![counter], found),
            None => crowds[edge].push(counter),
        }
    }
    for crowd in crowds.into_iter().filter(|crowd| !crowd.is_empty()) {
        let alike = crowd.iter().all(|one| one.ink == crowd[0].ink);
        let ink = if alike { crowd[0].ink } else { Ink::Plain };
        let count = label(&format!("+{}", crowd.len()), ink);
        if let Some(found) = rim.anywhere(inset.point(crowd[0].at), count.plate.size()) {
            post(count, crowd, found);
        }
    }
    posts
}

/// The middle of what a signpost says.
fn body(place: Rect, outward: Vec2) -> Point {
    place.center() - outward * (TIP / 2.0)
}

struct Rim<'a> {
    inset: &'a Inset,
    site: &'a mut Site,
}

impl Rim<'_> {
    /// The edge that a spot lies furthest beyond.
    fn edge(&self, spot: Point) -> usize {
        let frame = self.inset.frame();
        let past = [
            frame.y0 - spot.y,
            spot.x - frame.x1,
            spot.y - frame.y1,
            frame.x0 - spot.x,
        ];
        (0..4).fold(0, |best, i| if past[i] > past[best] { i } else { best })
    }

    /// Takes the free place on an edge that is most nearly level with a spot.
    fn claim(&mut self, spot: Point, edge: usize, size: Size, slide: f64) -> Option<(Rect, Vec2)> {
        let outward = EDGES[edge];
        let size = size + Size::new(outward.x.abs(), outward.y.abs()) * TIP;
        let track = (self.inset.bounds().inset(3.0)).inflate(-size.width / 2.0, -size.height / 2.0);
        let on_track = |to: Point| {
            let (x, y) = (to.x.max(track.x0), to.y.max(track.y0));
            Point::new(x.min(track.x1), y.min(track.y1))
        };
        let level = on_track(spot + outward * 1e6);
        let shifts =
            (0..=(slide / 8.0) as u16).flat_map(|n| [8.0, -8.0].map(|by| by * f64::from(n)));
        let place = shifts
            .map(|shift| Rect::from_center_size(on_track(level + outward.turn_90() * shift), size))
            .find(|place| self.site.is_clear(place.inset(3.0)))?;
        self.site.take(place);
        Some((place, outward))
    }

    /// The same, on the spot's own edge if it can be.
    fn anywhere(&mut self, spot: Point, size: Size) -> Option<(Rect, Vec2)> {
        let (edge, slide) = (self.edge(spot), self.inset.bounds().size().max_side());
        let turns = [0, 1, 3, 2].into_iter();
        turns
            .map(|turn| (edge + turn) % 4)
            .find_map(|edge| self.claim(spot, edge, size, slide))
    }
}

impl Signpost<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let reach = self.outward.dot(self.place.size().to_vec2()).abs() / 2.0;
        let turn = Affine::rotate(self.outward.angle());
        let point = polygon([(0.0, 0.0), (-TIP - 5.0, 15.0), (-TIP - 5.0, -15.0)]);
        let point =
            turn.then_translate(self.place.center().to_vec2() + self.outward * reach) * point;
        match &self.sign {
            Sign::Letter(letter) => {
                canvas.fill(&point, SEPIA);
                letter.draw(canvas);
            }
            Sign::Counters(label, _) => {
                canvas.edged(&point, style::writing(label.ink), CREAM, 1.5);
                label.draw_as_tag(canvas);
            }
        }
    }
}
