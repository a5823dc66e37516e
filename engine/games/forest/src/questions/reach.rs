//! Where a piece can go, strike and see, as far as its viewer's notes tell.

use sandtable_core::{Dir, questions::Details};

use super::Piece;
use crate::{
    Forest,
    rules::{
        check::Deed,
        march::Walk,
        order::{Order, Way},
        play::steps_of,
        roaming::RUNNING_STEPS,
        state::Standing,
        view::View,
        wood::Spot,
    },
};

impl Forest {
    /// The spot across an edge, if the viewer's notes have the link.
    fn noted_landing(&self, view: &View, from: Spot, dir: Dir) -> Option<Spot> {
        let beyond = self.noted_edge(view, from.tile, dir)?.beyond()?;
        Some(beyond.side(dir.opposite()))
    }

    /// Where a walk comes out, if it crosses an edge that the viewer knows to be open.
    pub(crate) fn landing(&self, view: &View, walk: &Walk) -> Option<Spot> {
        self.noted_landing(view, walk.end(), walk.crosses?)
    }

    /// The other spots within so many steps, by edges that the viewer knows to be open.
    fn within_steps(&self, view: &View, from: Spot, steps: usize) -> Vec<Spot> {
        let mut spots = vec![from];
        for _ in 0..steps {
            for spot in spots.clone() {
                let inside = (spot.tile.spots()).filter(|next| spot.steps_to(next.side) == 1);
                let across = spot
                    .side
                    .and_then(|dir| self.noted_landing(view, spot, dir));
                let fresh: Vec<Spot> = inside
                    .chain(across)
                    .filter(|it| !spots.contains(it))
                    .collect();
                spots.extend(fresh);
            }
        }
        spots.split_off(1)
    }

    /// Where one order can now take the viewer's party.
    fn walk_ends(&self, view: &View) -> Vec<Spot> {
        let end = |way| match self
            .plan(view, Order::Go(way, Default::default()))
            .ok()?
            .deed
        {
            Deed::Walk(walk) => Some(self.landing(view, &walk).unwrap_or(walk.end())),
            _ => None,
        };
        Way::ALL.into_iter().filter_map(end).collect()
    }

    /// A piece's details, but for its card.
    pub(super) fn reach(&self, view: &View, piece: Piece) -> Details {
        let (at, profile, steps, seat) = match piece {
            Piece::Band(band) => {
                // FO-27 and FO-29.
                let steps = if band.captives.is_empty() {
                    RUNNING_STEPS
                } else {
                    1
                };
                (
                    band.at,
                    Some(&self.foe(band.label.kind).profile),
                    steps,
                    None,
                )
            }
            Piece::Figure(who) => match (view.layout[who].standing, view.layout[who].at) {
                (Standing::With(seat), Some(at)) => {
                    let steps = steps_of(view.layout.members(seat).meets(self.wards));
                    (at, Some(self.profile(who)), steps.into(), Some(seat))
                }
                (Standing::Stray, Some(at)) => (at, None, RUNNING_STEPS, None),
                _ => return Details::default(),
            },
        };
        let is_walking = view.own().is_some_and(|own| {
            Some(own.seat) == seat
                && view.waiting.contains(own.seat)
                && own.go.steps > 0
                && !own.go.has_acted
                && own.go.shown.is_none()
        });
        let moves = match is_walking {
            true => self.walk_ends(view),
            false => self.within_steps(view, at, steps),
        };
        let strikes = (at.tile.spots())
            .filter(|&spot| profile.is_some_and(|it| spot == at || it.shoot.is_some()));
        let sees = at.tile.spots().filter(|_| self.dark && seat.is_some());

        let places = self.places(view);
        let drawn = |spots: Vec<Spot>| {
            let mut points: Vec<_> = spots
                .into_iter()
                .filter_map(|it| places.point(it))
                .collect();
            points.sort();
            points.dedup();
            points
        };
        Details {
            lines: Vec::new(),
            moves: drawn(moves.into_iter().filter(|&spot| spot != at).collect()),
            strikes: drawn(strikes.collect()),
            sees: drawn(sees.collect()),
        }
    }
}
