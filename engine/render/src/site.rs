//! The room on a board that is still free, as things are put down one by one.

use crate::{
    canvas::kurbo::{Rect, Vec2},
    style::heading,
};

/// Boxes may share this much, since a shape seldom fills the rim of its box.
const GRAZE: f64 = 1.5;
/// How finely free room is looked for.
const STEP: f64 = 9.0;

/// Whether two boxes share more than their rims.
pub fn overlap(one: Rect, other: Rect) -> bool {
    one.x1.min(other.x1) - one.x0.max(other.x0) > GRAZE
        && one.y1.min(other.y1) - one.y0.max(other.y0) > GRAZE
}

pub struct Site {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl Site {
    pub fn new(bounds: Rect) -> Site {
        Site {
            bounds,
            taken: Vec::new(),
        }
    }

    pub fn take(&mut self, place: Rect) {
        self.taken.push(place);
    }

    pub fn release(&mut self, place: Rect) {
        self.taken.retain(|&taken| taken != place);
    }

    /// Whether nothing has been put on a place, which may lie out of bounds.
    pub fn is_clear(&self, place: Rect) -> bool {
        self.taken.iter().all(|&taken| !overlap(taken, place))
    }

    /// Whether a place is in bounds, and clear of all but its owner's box.
    pub fn is_free_beside(&self, place: Rect, owner: Rect) -> bool {
        let blocks = |&taken: &Rect| taken != owner && overlap(taken, place);
        self.bounds.contains_rect(place) && !self.taken.iter().any(blocks)
    }

    /// The free place that is nearest to the one wanted, if there is one within reach.
    pub fn nearest(&self, wanted: Rect, reach: f64) -> Option<Rect> {
        let wanted = self.pushed_in(wanted);
        if self.is_clear(wanted) {
            return Some(wanted);
        }
        let around = wanted.inset(reach);
        let near = self.taken.iter().filter(|taken| taken.overlaps(around));
        let near: Vec<Rect> = near.copied().collect();

        const WAYS: [f64; 16] = [
            180.0, 0.0, 90.0, 270.0, 135.0, 225.0, 45.0, 315.0, 157.5, 202.5, 22.5, 337.5, 112.5,
            247.5, 67.5, 292.5,
        ];
        let ways = WAYS.map(heading);
        (1..=(reach / STEP) as u16)
            .flat_map(|ring| ways.map(|way| way * (f64::from(ring) * STEP)))
            .map(|offset| self.pushed_in(wanted + offset))
            .find(|&place| near.iter().all(|&taken| !overlap(taken, place)))
    }

    /// The same, and takes it.
    pub fn claim(&mut self, wanted: Rect, reach: f64) -> Option<Rect> {
        self.nearest(wanted, reach).inspect(|&at| self.take(at))
    }

    fn pushed_in(&self, place: Rect) -> Rect {
        let bounds = self.bounds;
        let push = |before: f64, past: f64| before.max(0.0) + past.min(0.0);
        place
            + Vec2::new(
                push(bounds.x0 - place.x0, bounds.x1 - place.x1),
                push(bounds.y0 - place.y0, bounds.y1 - place.y1),
            )
    }
}
