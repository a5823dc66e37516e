//! The position, the sequence of play and the truth that holds them.

use std::ops::{Index, IndexMut};

use sandtable_core::{BySide, Dir, Outcome, PieceId, Point, Side};
use serde::{Deserialize, Serialize};

use crate::rules::{
    flight::Flight,
    fog::{Memory, Record},
    order::Orders,
    set::{Member, Set},
    troops::{Spell, Units},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A flier that has not entered (HA-94).
    Reserve,
    At(Point),
    /// Riding this flier, or carried by it.
    Aboard(PieceId),
    Lost,
    /// Withdrawn or carried off, which costs its side nothing.
    Left,
    /// In a view, an enemy that is not seen.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Petrified,
    Airborne,
    Hovering,
    Stampeding,
    Routed,
    /// A tree that a Fireball has lit.
    Burning,
    /// Artillery that has malfunctioned.
    Broken,
    OutOfFireballs,
    OutOfMist,

    /// It has been activated this turn, or may not be.
    Activated,
    Moved,
    Shot,
    /// It claimed the bonus for standing still, and may not move this turn.
    Rooted,
    /// A Mage who may use no more magic this turn.
    Drained,
    /// It began to bolt this turn.
    Bolted,
}

impl Member for Flag {
    fn bit(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub place: Place,
    /// HA-1: every unit faces an edge.
    pub facing: Dir,
    pub sp: u8,
    pub flags: Set<Flag>,
    /// The last turn in which the enemy sees it wherever it is.
    pub exposed: u8,
    /// The turn in which a flier entered.
    pub entered: u8,
    /// The kind of spell that a Mage has used this turn.
    pub cast: Option<Spell>,
    /// A Mage's Fireballs this turn, or a routed beast's attempts at control.
    pub tries: u8,
    /// The enemy that a flier has fought since it landed.
    pub grappled: Option<PieceId>,
}

impl Unit {
    /// What fills the place of a spare that has not been added.
    pub fn absent() -> Unit {
        Unit::new(Place::Left, Dir::E, 0)
    }

    pub fn new(place: Place, facing: Dir, sp: u8) -> Unit {
        Unit {
            place,
            facing,
            sp,
            flags: Set::default(),
            exposed: 0,
            entered: 0,
            cast: None,
            tries: 0,
            grappled: None,
        }
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    pub fn at(&self) -> Option<Point> {
        match self.place {
            Place::At(area) => Some(area),
            _ => None,
        }
    }

    /// HA-11: its area, if it is a ground unit.
    pub fn ground(&self) -> Option<Point> {
        self.at().filter(|_| !self.is(Flag::Airborne))
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.place, Place::Lost | Place::Left)
    }

    /// HA-52.
    pub fn is_bolting(&self) -> bool {
        self.is(Flag::Stampeding) || self.is(Flag::Routed)
    }

    /// Forgets what it did last turn.
    pub fn refresh(&mut self) {
        for flag in [
            Flag::Activated,
            Flag::Moved,
            Flag::Shot,
            Flag::Rooted,
            Flag::Drained,
            Flag::Bolted,
        ] {
            self.flags.put(flag, false);
        }
        if self.cast.take().is_some() {
            self.tries = 0;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cloud {
    pub at: Point,
    pub clings: Option<PieceId>,
    pub cast: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fire {
    pub at: Point,
    /// The end phases that it has still to burn. At 0 the area is rubble.
    pub fuel: u8,
}

/// An area that a gun or Mage shot at, which is easier to hit in the next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranging {
    pub by: PieceId,
    pub at: Point,
    pub turn: u8,
}

/// The structure points that each damaged fortification has lost, in reading order.
pub type Damage = std::collections::BTreeMap<Point, u8>;

/// The position, either as it is or as one viewer knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// 0 during deployment.
    pub turn: u8,
    /// By id, as far as the last recruit.
    pub units: Vec<Unit>,
    /// The spares that an umpire has added.
    #[serde(default)]
    pub recruits: Units,
    pub damage: Damage,
    pub fires: Vec<Fire>,
    pub clouds: Vec<Cloud>,
    pub rangings: Vec<Ranging>,
    pub exhausted: BySide<bool>,
}

impl Field {
    /// Moves the clock on, and forgets what lasts only a turn.
    pub fn next_turn(&mut self) {
        self.turn += 1;
        self.units.iter_mut().for_each(Unit::refresh);
        self.rangings
            .retain(|ranging| ranging.turn + 1 >= self.turn);
    }
}

impl Index<PieceId> for Field {
    type Output = Unit;

    fn index(&self, id: PieceId) -> &Unit {
        &self.units[id.index()]
    }
}

impl IndexMut<PieceId> for Field {
    fn index_mut(&mut self, id: PieceId) -> &mut Unit {
        &mut self.units[id.index()]
    }
}

/// What a unit has done in its activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Done {
    Marched,
    /// Its march left nothing to pay for a shot.
    Spent,
    ShotAdjacent,
    Fought,
    Advanced,
    FoughtAgain,
    Breathed,
    Terrified,
    Snatched,
    /// Only Fireballs can follow.
    Over,
}

impl Member for Done {
    fn bit(self) -> u8 {
        self as u8
    }
}

/// HA-19: one unit's activation, which ends when the next begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activation {
    pub unit: PieceId,
    /// The characters who go along.
    pub escort: Units,
    pub done: Set<Done>,
    /// The area into which it may advance.
    pub vacated: Option<Point>,
    pub flight: Option<Flight>,
    /// The areas that a flier has been over.
    pub path: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Deploying { ready: BySide<bool> },
    Acting(Side),
    Over(Outcome),
}

/// How many are left of each side's three kinds of card, and of the joker.
pub type Deck = [u32; 7];
pub const FULL_DECK: Deck = [2, 2, 2, 2, 2, 2, 1];

/// Where the turn stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    pub stage: Stage,
    /// The side with the initiative.
    pub first: Side,
    pub allowance: BySide<u8>,
    pub used: u8,
    pub activation: Option<Activation>,
    pub deck: Deck,
}

impl Sequence {
    pub fn active(&self) -> Option<Side> {
        match self.stage {
            Stage::Acting(side) => Some(side),
            _ => None,
        }
    }

    pub fn is_due(&self, side: Side) -> bool {
        match self.stage {
            Stage::Deploying { ready } => !ready[side],
            _ => self.active() == Some(side),
        }
    }

    pub fn is_deploying(&self) -> bool {
        matches!(self.stage, Stage::Deploying { .. })
    }

    /// The activations that the acting side has still to use.
    pub fn left(&self) -> u8 {
        self.active()
            .map_or(0, |side| self.allowance[side].saturating_sub(self.used))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub field: Field,
    pub sequence: Sequence,
    /// Each unit's secret orders.
    pub orders: Vec<Orders>,
    /// In fog, what each side knows and then what the public does. Otherwise it is empty.
    pub memories: Vec<Memory>,
    /// What searchers have found and not yet delivered.
    pub records: Vec<Record>,
}
