//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod check;
pub mod combat;
pub mod duel;
pub mod event;
pub mod figures;
pub mod march;
pub mod names;
pub mod notes;
pub mod omens;
pub mod order;
pub mod play;
pub mod roaming;
pub mod sharing;
pub mod state;
pub mod view;
pub mod wards;
pub mod wood;

use std::sync::Arc;

use sandtable_core::{Grid, PieceId, Point, Seat, Side, roster::Tags, scene::Map};

use crate::{
    computer::constraints::Compass,
    rules::{
        figures::{Abilities, Character, Effect, Foe, Goal, Group, Kind, Landmark, Profile},
        wood::Tile,
    },
};

/// FO-7: the players are all on one side.
pub const PLAYERS: Side = Side(0);

/// The `forest` ruleset, set up for one scenario and number of players. FO-44: no rule tests for
/// a name.
#[derive(Clone, Debug)]
pub struct Forest {
    pub(crate) side: String,
    pub(crate) grid: Grid,
    pub(crate) thickets: u8,
    pub(crate) turns: u8,
    pub(crate) dark: bool,
    pub(crate) notes: bool,
    pub(crate) has_toll: bool,
    pub(crate) landmarks: Vec<Landmark>,
    pub(crate) haven: usize,
    /// FO-9: a `PieceId` is a place in this.
    pub(crate) roster: Vec<Character>,
    pub(crate) heroes: Group,
    pub(crate) wards: Group,
    /// FO-7, FO-8: each seat's heroes.
    pub(crate) parties: Vec<Group>,
    pub(crate) party_zone: Vec<Point>,
    pub(crate) foes: Vec<Foe>,
    pub(crate) first_bands: Vec<(Kind, Vec<Point>)>,
    pub(crate) omens: Vec<(String, Effect)>,
    pub(crate) goal: Goal,
    /// The scenario's word for a ward that is safe.
    pub(crate) aboard: String,
    pub(crate) table: Arc<Map>,
    pub(crate) compass: Compass,
    /// For the roster, and then for each type of enemy.
    pub(crate) tags: Tags,
}

impl Forest {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.parties.len() as u8).map(Seat)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        (0..self.grid.area() as u8).map(Tile)
    }

    pub(crate) fn everyone(&self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        (0..self.roster.len() as u8).map(PieceId)
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.foes.len() as u8).map(Kind)
    }

    pub(crate) fn profile(&self, who: PieceId) -> &Profile {
        &self.roster[who.index()].profile
    }

    pub(crate) fn abilities(&self, who: PieceId) -> &Abilities {
        &self.profile(who).abilities
    }

    pub(crate) fn foe(&self, kind: Kind) -> &Foe {
        &self.foes[usize::from(kind.0)]
    }

    /// The party that a hero belongs to.
    pub(crate) fn party_of(&self, who: PieceId) -> Option<Seat> {
        self.seats()
            .find(|seat| self.parties[seat.index()].contains(who))
    }
}
