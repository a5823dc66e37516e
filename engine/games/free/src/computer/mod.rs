//! The computer player, and guesses and random orders for simulations.

mod marcher;

use std::collections::BTreeMap;

use sandtable_core::{Chance, Rng};
use sandtable_opponent::{Candidate, Opponent, Reason};

use crate::{
    Free,
    rules::{
        army::Id,
        order::Order,
        state::{Cover, Piece, Staff, State},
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

/// Puts each unknown piece where it was last seen, or else where it might have started.
pub fn imagine(rules: &Free, view: &View, rng: &mut Rng) -> State {
    let mut pieces: BTreeMap<Id, Piece> = BTreeMap::new();
    for id in rules.listed() {
        let starts = rules.starts(id);
        let at = starts[rng.below(starts.len() as u32) as usize];
        pieces.insert(id, rules.fresh(id, at));
    }

    let mut staffs = vec![Staff::default(); rules.armies.len()];
    for (side, staff) in &view.staffs {
        staffs[side.index()] = staff.clone();
        for (&id, sighting) in &staff.sightings {
            pieces.insert(id, rules.fresh(id, sighting.at));
        }
    }
    for &(id, at) in &view.shown {
        let cover = Cover::Shown;
        pieces.insert(
            id,
            Piece {
                cover,
                ..rules.fresh(id, at)
            },
        );
    }
    pieces.extend(view.pieces.iter().map(|piece| (piece.id, *piece)));

    State {
        turn: view.turn,
        ready: view.ready,
        excused: view.excused,
        pieces: pieces.into_values().collect(),
        staffs,
        overlooked: Default::default(),
    }
}

pub fn random(rules: &Free, view: &View, rng: &mut Rng) -> Order {
    let movers: Vec<&Piece> = rules.movers(view).collect();
    let has_notes = view.staffs.iter().any(|(_, staff)| !staff.notes.is_empty());
    match (rng.below(16), rng.pick(&movers)) {
        (0..=2, _) | (_, None) => Order::Ready,
        (3, _) if has_notes => Order::Erase,
        (3, _) => Order::Note("DIG IN".to_owned()),
        (4, Some(piece)) => Order::Hold(piece.id),
        (_, Some(piece)) => {
            let reach = rules.reach_of(piece);
            let stop = rng.pick(&reach.points()[1..]);
            stop.map_or(Order::Ready, |&stop| Order::Move(piece.id, vec![stop]))
        }
    }
}
