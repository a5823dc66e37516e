//! The rules, with a file for each part, and what a campaign's file fixes of them.

mod aftermath;
mod armies;
mod battles;
pub mod check;
pub mod event;
pub mod field;
mod march;
mod meetings;
pub mod order;
mod play;
pub mod state;
pub mod systems;
pub mod view;

use sandtable_core::{Icon, Point, Side, traits::Trait};
use sandtable_free::theatre::Theatre;

use crate::rules::{
    field::Battlefield,
    state::{Army, Faction, Piece},
};

/// CA-3: the most that a faction has at once.
pub const MAX_ARMIES: usize = 8;
pub const MAX_PIECES: usize = 40;

/// The rules, set up for one campaign.
#[derive(Debug)]
pub struct Campaign {
    pub(crate) rounds: u16,
    pub(crate) victory_points: u8,
    pub(crate) rest: u8,
    /// Battles wait for their results. Otherwise the computer fights each as it opens.
    pub(crate) is_hosted: bool,
    /// CA-21: the computer agrees to a real table, and to any result from one.
    pub(crate) trusts_results: bool,
    /// CA-1: the map is the Free Table's.
    pub(crate) theatre: Theatre,
    pub(crate) places: Vec<Place>,
    /// The cells that are drawn as each place's land.
    pub(crate) provinces: Vec<Vec<Point>>,
    pub(crate) troops: Vec<Troop>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) houses: Vec<House>,
    pub(crate) fields: Vec<Battlefield>,
}

/// CA-2.
#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub at: Point,
    /// At the start.
    pub owner: Option<Side>,
    pub income: u8,
    pub points: u8,
    pub sight: u8,
    pub field: Option<u8>,
}

#[derive(Debug)]
pub struct Troop {
    pub name: String,
    pub cost: u8,
    pub pace: u8,
    pub sight: u8,
    pub icon: Icon,
}

/// What never changes about a faction.
#[derive(Debug)]
pub struct House {
    pub name: String,
    /// It ends its armies' tags, and no other faction has it.
    pub letter: char,
    pub briefing: Option<String>,
    /// The troops that it can recruit.
    pub recruits: Vec<u8>,
    /// What its recruits are called.
    pub names: Vec<String>,
    pub start: Faction,
}

impl Campaign {
    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        (0..self.houses.len() as u8).map(Side)
    }

    pub(crate) fn name(&self, side: Side) -> &str {
        &self.houses[side.index()].name
    }

    pub(crate) fn troop(&self, piece: &Piece) -> &Troop {
        &self.troops[usize::from(piece.troop)]
    }

    pub(crate) fn traits_of(&self, piece: &Piece) -> impl Iterator<Item = &Trait> {
        let (role, battles, victories) = (&self.troop(piece).name, piece.battles, piece.victories);
        (self.traits.iter()).filter(move |it| it.is_earned(role, battles, victories))
    }

    /// CA-4: an army marches as its slowest piece does.
    pub(crate) fn pace(&self, army: &Army) -> u8 {
        let paces = army.pieces.iter().map(|piece| self.troop(piece).pace);
        paces.min().unwrap_or(1)
    }

    /// CA-4: and sees as its keenest does.
    pub(crate) fn sight(&self, army: &Army) -> u8 {
        let ranges = army.pieces.iter().map(|piece| self.troop(piece).sight);
        ranges.max().unwrap_or(0)
    }

    /// The number of the place in a cell.
    pub(crate) fn place_at(&self, at: Point) -> Option<usize> {
        self.places.iter().position(|place| place.at == at)
    }

    /// A place's name, or else the cell's.
    pub(crate) fn spot(&self, at: Point) -> String {
        let place = self.place_at(at);
        place.map_or(at.to_string(), |place| self.places[place].name.clone())
    }

    /// "2K".
    pub(crate) fn tag(&self, side: Side, army: u8) -> String {
        format!("{army}{}", self.houses[side.index()].letter)
    }

    /// CA-17: the field of a battle in a cell.
    pub(crate) fn field_at(&self, at: Point) -> Option<u8> {
        let (ground, fields) = (self.theatre.ground(at), || self.fields.iter());
        let listed = fields().position(|field| field.ground.iter().any(|it| it == ground));
        let listed = listed.or_else(|| fields().position(|field| field.ground.is_empty()));
        let own = self.place_at(at).and_then(|place| self.places[place].field);
        own.or(listed.map(|field| field as u8))
    }
}
