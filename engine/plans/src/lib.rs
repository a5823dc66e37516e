//! Plans: missions and queued orders that play a seat's phases for it. See docs/plans.md.
//!
//! A seat's [`Plan`] holds its pieces' missions, and is worked from that seat's view. A player's
//! [`Watch`] holds their queue and what wakes them. Everyone can tell whether a player was woken, so
//! a watch is only ever shown a spectator's view. A [`Phase`] gives the orders of one decision.

mod alarms;
mod carry;
mod edit;
mod menu;
mod phase;
mod plan;
mod playout;
mod watch;

pub use alarms::Alarms;
pub use edit::{Edit, TYPED_LIMIT};
pub use menu::{menu, page_after};
pub use phase::Phase;
pub use plan::{Mission, Plan};
pub use playout::play_out;
use sandtable_core::{Point, Sighting, scene::At};
pub use watch::{Wake, Watch};

fn distance(a: At, b: At) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The cell that a piece is known to be in.
fn cell(piece: &Sighting) -> Option<Point> {
    (piece.at).map(|At(x, y)| Point::new(x.round() as i16, y.round() as i16))
}

fn is_at(piece: &Sighting, place: Point, spread: f32) -> bool {
    (piece.at).is_some_and(|at| distance(at, place.into()) <= spread + 0.5)
}

fn find<'p>(pieces: &'p [Sighting], tag: &str) -> Option<&'p Sighting> {
    pieces.iter().find(|piece| piece.tag == tag)
}
