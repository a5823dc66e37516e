//! The truth.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use sandtable_core::{Point, Seat, Seats, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{
        army::{Alias, Id, Profile},
        combat::Fight,
        terrain::{Alterations, Land},
        tracks::{Track, Tracks},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// From 1. It is one past the limit when the game is over.
    pub turn: u16,
    /// Once a side has been announced as ready, all its seats are here.
    pub ready: Seats,
    /// The seats that have no pieces, and are not waited for.
    #[serde(default)]
    pub excused: Seats,
    /// In order of id. Those that are still to arrive are not here.
    pub pieces: Vec<Piece>,
    /// One for each seat.
    pub staffs: Vec<Staff>,
    /// The pieces that the umpire has ruled that a keeper does not notice until the pieces move.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub overlooked: BTreeSet<(Seat, Id)>,
    /// The same, for those that a keeper sees only vaguely.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub blurred: BTreeSet<(Seat, Id)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub alterations: Alterations,
    #[serde(default, skip_serializing_if = "Alliances::is_empty")]
    pub alliances: Alliances,
    /// The last turn's fights that have not been settled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fights: Vec<Fight>,
    /// How many fights there have ever been.
    #[serde(default)]
    pub fought: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: Id,
    pub at: Point,
    pub strength: u32,
    pub cover: Cover,
    pub lost: bool,
    /// Its state, such as "shaken".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// These take the place of its entry's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Arc<Profile>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<Alias>,
}

/// What the umpire has ruled about seeing a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    Usual,
    Hidden,
    /// Everyone sees it until the pieces next move.
    Shown,
}

/// FR-38: the pairs of sides that are at peace, the lesser first. Everyone knows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alliances(pub BTreeSet<(Side, Side)>);

impl Alliances {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn are_enemies(&self, one: Side, other: Side) -> bool {
        one != other && !self.0.contains(&(one.min(other), one.max(other)))
    }

    /// Says whether that changes anything.
    pub fn set(&mut self, one: Side, other: Side, are_allies: bool) -> bool {
        let pair = (one.min(other), one.max(other));
        match are_allies {
            true => self.0.insert(pair),
            false => self.0.remove(&pair),
        }
    }
}

/// What one commander has ordered this turn, and what they know of other pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredStaff")]
pub struct Staff {
    /// The cells that each piece is to enter.
    pub routes: BTreeMap<Id, Vec<Point>>,
    /// FR-39: where each marching piece is bound.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub goals: BTreeMap<Id, Point>,
    pub notes: Vec<String>,
    /// The pieces that are to pass to another commander.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub transfers: BTreeMap<Id, Seat>,
    /// Only a [keeper](Free::keeper) has any.
    pub tracks: Tracks,
}

/// A staff of any format.
#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredStaff {
    routes: BTreeMap<Id, Vec<Point>>,
    goals: BTreeMap<Id, Point>,
    notes: Vec<String>,
    transfers: BTreeMap<Id, Seat>,
    tracks: Tracks,
    /// What format 1 has in place of tracks, and the order in which they were first seen.
    sightings: BTreeMap<Id, OldSighting>,
    seen: Vec<Id>,
}

#[derive(Deserialize)]
struct OldSighting {
    at: Point,
    turn: u16,
    in_sight: bool,
}

impl From<StoredStaff> for Staff {
    fn from(stored: StoredStaff) -> Staff {
        let (mut tracks, mut seen) = (stored.tracks, stored.seen);
        if seen.is_empty() {
            seen.extend(stored.sightings.keys());
        }
        for (number, id) in (1..).zip(seen) {
            tracks.counted = number;
            let old = stored.sightings.get(&id);
            tracks.list.extend(old.map(|old| Track {
                number,
                serial: number.into(),
                in_sight: old.in_sight,
                ..Track::new(Some(id), None, old.at, old.turn)
            }));
        }
        Staff {
            routes: stored.routes,
            goals: stored.goals,
            notes: stored.notes,
            transfers: stored.transfers,
            tracks,
        }
    }
}

impl State {
    pub fn piece(&self, id: Id) -> &Piece {
        let piece = self.pieces.iter().find(|piece| piece.id == id);
        piece.expect("the piece is in the game")
    }

    pub fn piece_mut(&mut self, id: Id) -> &mut Piece {
        let piece = self.pieces.iter_mut().find(|piece| piece.id == id);
        piece.expect("the piece is in the game")
    }

    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| !piece.lost)
    }

    /// Adds a piece, in place of any with its id.
    pub fn put(&mut self, piece: Piece) {
        match self.pieces.binary_search_by_key(&piece.id, |it| it.id) {
            Ok(place) => self.pieces[place] = piece,
            Err(place) => self.pieces.insert(place, piece),
        }
    }
}

impl Piece {
    pub fn new(id: Id, at: Point, strength: u32) -> Piece {
        Piece {
            id,
            at,
            strength,
            cover: Cover::Usual,
            lost: false,
            condition: None,
            profile: None,
            alias: None,
        }
    }
}

impl Free {
    /// A piece of one of the scenario's entries, at full strength.
    pub fn fresh(&self, id: Id, at: Point) -> Piece {
        Piece::new(id, at, self.entry(id).ratings.strength)
    }

    pub fn land<'a>(&'a self, state: &'a State) -> Land<'a> {
        self.country.with(&state.alterations)
    }

    /// FR-28: the scenario's pieces that are still to arrive.
    pub fn awaited<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Id> + 'a {
        let is_absent = |id: &Id| state.pieces.binary_search_by_key(id, |it| it.id).is_err();
        self.listed().filter(is_absent)
    }
}
