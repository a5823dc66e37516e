//! What can happen, holding only what its audience may know.

use sandtable_core::{Card, Deck, Dir, PieceId, Seat};

use crate::rules::{
    duel::Contest,
    figures::{Group, Kind},
    notes::Bearing,
    state::{Defence, Label, Mover, Shown},
    wood::{Edge, Spot, Tile},
};

/// Why a stray or band moved (FO-22, FO-27, FO-29).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urge {
    Flight,
    Company,
    Mark(Tile),
    Die(u8),
    Rush,
    Exit,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// It tried no edge.
    Stayed,
    Failed(Dir),
    /// The spot beyond is left out in the dark.
    Crossed(Dir, Option<Spot>),
}

/// One attack, by either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub contest: Contest,
    pub band: Label,
    pub band_at: Spot,
    pub friend_at: Spot,
    pub theirs: Card,
    pub ours: Card,
    /// Whether our card came from the fate deck.
    pub drawn: bool,
    pub wounds: u8,
    /// The enemy figures that it killed.
    pub killed: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The window opens.
    Turn(u8),
    Dealt {
        seat: Seat,
        cards: Deck,
    },
    Omen {
        seat: Seat,
        die: u8,
    },
    Arrived {
        kind: Kind,
        at: Option<Spot>,
    },
    Healed(Group),
    Bearing {
        seat: Seat,
        bearing: Bearing,
    },
    Surveyed {
        seat: Seat,
        tile: Tile,
        edges: [Edge; 4],
    },
    Pooled {
        seat: Seat,
        tile: Tile,
    },
    /// For the party that shares, whoever hears it.
    Shared(Seat),
    /// What was new to a party in another's notes.
    Heard {
        seat: Seat,
        from: Seat,
        edges: usize,
        bearings: Vec<Bearing>,
    },
    /// For the umpire alone.
    Roamed {
        mover: Mover,
        urge: Urge,
        path: Vec<Spot>,
    },
    /// Where those who have moved now stand.
    Stirred(Vec<(Mover, Spot)>),
    /// A band has come to a tile or spot that holds its prey.
    Menaced {
        kind: Kind,
        size: u8,
        at: Spot,
        prey: Group,
        is_close: bool,
    },
    /// A stray has come to a tile that holds heroes.
    Glimpsed {
        ward: PieceId,
        at: Spot,
        by: Group,
    },
    Hauled {
        band: Label,
        captives: Group,
        at: Spot,
    },
    Walked {
        seat: Seat,
        party: Group,
        path: Vec<Spot>,
        toll: usize,
        crossing: Crossing,
    },
    Entered {
        seat: Seat,
        at: Spot,
    },
    Paid {
        seat: Seat,
        cards: Deck,
    },
    Barred {
        tile: Tile,
        dir: Dir,
        edge: Edge,
    },
    Shown(Shown),
    Withdrawn(Seat),
    Fought(Blow),
    Destroyed {
        band: Label,
        at: Spot,
    },
    Freed {
        wards: Group,
        at: Spot,
    },
    Fell {
        hero: PieceId,
        until: u8,
    },
    Rose(PieceId),
    Scattered(Group),
    Captured {
        ward: PieceId,
        band: Label,
        at: Spot,
    },
    Vanished {
        ward: PieceId,
        to: Option<Spot>,
    },
    Lost {
        wards: Group,
        to: Option<Kind>,
    },
    Aboard(Group),
    Pleaded {
        seat: Seat,
        ward: PieceId,
        theirs: Card,
        ours: Option<Card>,
    },
    Befriended {
        ward: PieceId,
        friend: PieceId,
    },
    Called(Seat),
    Unanswered(Seat),
    Horn {
        hero: PieceId,
        tile: Option<Tile>,
    },
    Instructed {
        seat: Seat,
        defence: Defence,
    },
    /// An umpire's ruling, in words.
    Ruled(String),
}
