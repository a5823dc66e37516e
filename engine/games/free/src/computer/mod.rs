//! The computer player, and guesses and random orders for simulations.

mod marcher;

use std::sync::Arc;

use sandtable_core::{Chance, Rng, Seat, Viewer};
use sandtable_opponent::{Candidate, Opponent, Reason};

use crate::{
    Free,
    rules::{
        army::{Alias, Id, Profile},
        order::Order,
        state::{Cover, Piece, Staff, State},
        tracks::{Sighted, Track},
        view::View,
    },
};

/// FR-8: the computer does not know the game that is being played, so it holds still, unless the
/// lobby has it march.
impl Opponent for Free {
    type Weights = ();

    fn rate(&self, view: &View, _: &(), rng: &mut Rng) -> Vec<Candidate<Order>> {
        Candidate::only(self.greedy(view, rng), Reason::NOTHING_BETTER)
    }

    fn greedy(&self, view: &View, _: &mut Rng) -> Order {
        let march = self.computer_marches.then(|| self.next_march(view));
        march.flatten().unwrap_or(Order::Ready)
    }
}

/// Puts each unknown piece where it might have started, and takes every sighting on trust.
pub fn imagine(rules: &Free, view: &View, rng: &mut Rng) -> State {
    let mut state = State {
        turn: view.turn,
        ready: view.ready,
        excused: view.excused,
        staffs: vec![Staff::default(); rules.commanders.len()],
        alterations: view.alterations.clone(),
        alliances: view.alliances.clone(),
        ..State::default()
    };
    let circle = view
        .viewer
        .seat()
        .map(|seat| rules.circle(seat))
        .unwrap_or_default();
    for id in rules.listed().filter(|id| !view.awaited.contains(id)) {
        let starts = rules.starts(id);
        let mut piece = rules.fresh(id, starts[rng.below(starts.len() as u32) as usize]);
        // One of the circle's own that the view lacks has been transferred, or has yet to arrive.
        if circle.contains(rules.seat_of(&piece)) {
            let Some(other) = rules.seats_of(rules.side_of(&piece)).minus(circle).first() else {
                continue;
            };
            rules.profile_mut(&mut piece).seat = other;
        }
        state.put(piece);
    }
    view.pieces.iter().for_each(|it| state.put(it.clone()));
    for (seat, staff) in &view.staffs {
        state.staffs[seat.index()] = staff.clone();
    }

    for it in &view.sightings {
        match view.viewer {
            Viewer::Player { seat, .. } => {
                let tracks = &mut state.staffs[rules.keeper(seat).index()].tracks;
                tracks.list.push(Track {
                    number: it.number,
                    in_sight: it.in_sight,
                    ..Track::new(None, Some(it.guise.clone()), it.at, it.turn)
                });
            }
            _ => state.put(shown_piece(rules, it)),
        }
    }
    state
}

/// A piece that would look like this to a spectator.
fn shown_piece(rules: &Free, it: &Sighted) -> Piece {
    let profile = Profile {
        seat: rules.seats_of(it.guise.side).first().unwrap_or(Seat(0)),
        kind: None,
        icon: it.guise.icon,
        pace: 0,
        sight: 0,
        strength: 1,
        stats: None,
    };
    let (name, tag) = (it.guise.name.clone(), it.number.to_string());
    Piece {
        cover: Cover::Shown,
        profile: Some(Arc::new(profile)),
        alias: Some(Alias { name, tag }),
        ..Piece::new(Id::unlisted(it.guise.side, it.number), it.at, 1)
    }
}

pub fn random(rules: &Free, view: &View, rng: &mut Rng) -> Order {
    let movers: Vec<&Piece> = rules.movers(view).collect();
    let has_notes = view.staffs.iter().any(|(_, staff)| !staff.notes.is_empty());
    let order = match (rng.below(16), rng.pick(&movers)) {
        (0..=2, _) | (_, None) => return Order::Ready,
        (3, _) if has_notes => return Order::Erase,
        (3, _) => return Order::Note("DIG IN".to_owned()),
        (4, Some(piece)) => {
            let (peers, places) = (rules.peers(view), &rules.country.places);
            match (rng.below(4), rng.pick(&peers), rng.pick(places)) {
                (0, Some(&peer), _) => Order::Transfer(piece.id, peer),
                (1, _, Some(place)) => Order::March(None, place.at),
                _ => return Order::Hold(Some(piece.id)),
            }
        }
        (_, Some(piece)) => {
            let reach = rules.reach_of(rules.land_in(view), piece);
            let stop = rng.pick(&reach.points()[1..]);
            return stop.map_or(Order::Ready, |&stop| Order::Move(piece.id, vec![stop]));
        }
    };
    rules.plan(view, &order).map_or(Order::Ready, |_| order)
}
