//! The truth.

use std::ops::{Index, IndexMut};

use sandtable_core::{BySide, Point, Seats, Side, fixture::Venue};
use serde::{Deserialize, Serialize};

/// A piece's whole strength, in percent.
pub const WHOLE: u8 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub common: Common,
    pub factions: Vec<Faction>,
    /// Those that are open.
    pub battles: Vec<Battle>,
    /// The meetings of this round that wait for one of their armies' battles to end.
    pub meetings: Vec<Meeting>,
    /// Every march, retreat and advance so far.
    pub trails: Vec<(Side, Vec<Point>)>,
    /// Every battle that was refused, in words.
    pub refusals: Vec<String>,
}

/// CA-12: what everyone knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Common {
    pub round: u16,
    pub phase: Phase,
    pub ready: Seats,
    /// The factions that have neither a place nor an army.
    pub out: Seats,
    /// For each place.
    pub owners: Vec<Option<Side>>,
    /// For each faction.
    pub points: Vec<u32>,
    pub allies: Vec<Seats>,
    /// Where each battle so far was opened.
    pub battlefields: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Marches,
    Battles,
    Over,
}

/// What one faction has, and knows of the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Faction {
    pub treasury: u16,
    /// In order of number. None is empty.
    pub armies: Vec<Army>,
    pub fallen: Vec<Piece>,
    pub sightings: Vec<Sighting>,
    /// Those to whom it has offered an alliance, and those who have offered it one.
    pub offers: Seats,
    pub suitors: Seats,
    /// Those with whom it breaks at the end of the round.
    pub breaks: Seats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Army {
    /// From 1. No other army of its faction has it at the same time.
    pub number: u8,
    pub name: String,
    pub at: Point,
    pub pieces: Vec<Piece>,
    /// The cells that it is still to enter, in this round and later ones.
    pub route: Vec<Point>,
    pub stance: Stance,
    /// It has been told to march or halt in this round.
    pub is_ordered: bool,
    pub toil: Toil,
}

/// What an army does on meeting an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Engage,
    Withdraw,
    Garrison,
}

/// The most that an army has done in this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Toil {
    Rested,
    Marched,
    Fought,
    FellBack,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    pub troop: u8,
    /// In percent. At 0 it is wounded.
    pub strength: u8,
    /// The battles come through without falling, and how many of them were won.
    pub battles: u8,
    pub victories: u8,
}

/// CA-11: another faction's pieces in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    pub at: Point,
    pub side: Side,
    /// Otherwise they were only seen there on the march.
    pub in_sight: bool,
    pub size: u8,
}

/// An attacker and a defender, each with the numbers of its armies.
pub type Meeting = BySide<(Side, Vec<u8>)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    /// From 1, through the whole campaign.
    pub number: u16,
    pub at: Point,
    pub field: u8,
    /// The attacker and the defender.
    pub parties: BySide<Party>,
    /// `None` until both have chosen.
    pub venue: Option<Venue>,
    /// A result that one party has typed in, for the other to agree to.
    pub claim: Option<(Side, Tally)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub side: Side,
    pub armies: Vec<u8>,
    pub fielded: Vec<Fielded>,
    pub wish: Option<Wish>,
    /// How often it has asked for a real table, or typed in a result.
    pub requests: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fielded {
    pub piece: Piece,
    /// Its whole strength and what it has left, as the field's rules count them.
    pub full: u8,
    pub left: u8,
    /// The field's rules take its traits.
    pub has_traits: bool,
}

/// How a party would have its battle fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    Play,
    Table,
    Computer,
}

/// A battle's result. Its sides are factions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub winner: Option<Side>,
    pub harms: Vec<Harm>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Harm {
    pub side: Side,
    pub piece: String,
    /// The strength that it lost, as the field's rules count it. With `None` it fell.
    pub amount: Option<u8>,
}

impl Index<Side> for State {
    type Output = Faction;

    fn index(&self, side: Side) -> &Faction {
        &self.factions[side.index()]
    }
}

impl IndexMut<Side> for State {
    fn index_mut(&mut self, side: Side) -> &mut Faction {
        &mut self.factions[side.index()]
    }
}

impl State {
    pub fn armies(&self) -> impl Iterator<Item = (Side, &Army)> + Clone {
        let factions = self.factions.iter().zip((0..).map(Side));
        factions.flat_map(|(it, side)| it.armies.iter().map(move |army| (side, army)))
    }

    /// The cells of the armies that a faction is at war with.
    pub fn enemies_of(&self, side: Side) -> impl Iterator<Item = Point> + Clone {
        let armies = self.armies();
        armies.filter_map(move |(other, it)| self.common.are_foes(side, other).then_some(it.at))
    }
}

impl Common {
    pub fn are_foes(&self, one: Side, other: Side) -> bool {
        one != other && !self.allies[one.index()].contains(other.seat())
    }

    /// The numbers of the places that a faction owns.
    pub fn holdings(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        (0..self.owners.len()).filter(move |&place| self.owners[place] == Some(side))
    }
}

impl Faction {
    pub fn army(&self, number: u8) -> Option<&Army> {
        self.armies.iter().find(|army| army.number == number)
    }

    pub fn army_mut(&mut self, number: u8) -> &mut Army {
        let army = self.armies.iter_mut().find(|army| army.number == number);
        army.expect("the army is on the map")
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.armies.iter().flat_map(|army| &army.pieces)
    }

    pub fn army_of(&self, piece: &str) -> Option<&Army> {
        (self.armies.iter()).find(|army| army.pieces.iter().any(|it| it.name == piece))
    }

    pub fn piece_mut(&mut self, name: &str) -> &mut Piece {
        let mut pieces = self.armies.iter_mut().flat_map(|army| &mut army.pieces);
        (pieces.find(|piece| piece.name == name)).expect("the piece is in an army")
    }

    /// Takes a piece out of its army, which goes with its last.
    pub fn detach(&mut self, name: &str) -> Piece {
        let piece = self.piece_mut(name).clone();
        for army in &mut self.armies {
            army.pieces.retain(|it| it.name != name);
        }
        self.armies.retain(|army| !army.pieces.is_empty());
        piece
    }

    pub fn bury(&mut self, name: &str) {
        let piece = self.detach(name);
        self.fallen.push(Piece {
            strength: 0,
            ..piece
        });
    }
}

impl Army {
    pub fn new(number: u8, name: String, at: Point, pieces: Vec<Piece>) -> Army {
        Army {
            number,
            name,
            at,
            pieces,
            route: Vec::new(),
            stance: Stance::Engage,
            is_ordered: false,
            toil: Toil::Rested,
        }
    }

    pub fn piece_names(&self) -> Vec<String> {
        self.pieces.iter().map(|piece| piece.name.clone()).collect()
    }
}

impl Piece {
    pub fn new(name: String, troop: u8) -> Piece {
        Piece {
            name,
            troop,
            strength: WHOLE,
            battles: 0,
            victories: 0,
        }
    }
}

impl Battle {
    /// Whether a faction attacks or defends, if it is there.
    pub fn role_of(&self, side: Side) -> Option<Side> {
        (Side::BOTH.into_iter()).find(|&role| self.parties[role].side == side)
    }

    /// Whether a result can still be typed in.
    pub fn takes_results(&self) -> bool {
        matches!(self.venue, None | Some(Venue::Table))
    }

    /// The factions that must choose how it is fought, or answer a result.
    pub fn awaited(&self) -> Seats {
        let is_due = |party: &&Party| match &self.claim {
            Some((by, _)) => *by != party.side,
            None => party.wish.is_none(),
        };
        let parties = self.parties.iter().filter(is_due);
        parties.map(|party| party.side.seat()).collect()
    }
}
