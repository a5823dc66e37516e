//! The fixed facts of a scenario: its figures, enemies, landmarks, events and goal.

use sandtable_core::{Icon, PieceId, Point};
use serde::{Deserialize, Serialize};

use crate::file::Power;

/// A set of heroes and wards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(u32);

impl Group {
    pub fn contains(self, who: PieceId) -> bool {
        self.0 >> who.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn with(self, who: PieceId) -> Group {
        Group(self.0 | 1 << who.0)
    }

    pub fn without(self, who: PieceId) -> Group {
        Group(self.0 & !(1 << who.0))
    }

    /// Those who are in both.
    pub fn among(self, other: Group) -> Group {
        Group(self.0 & other.0)
    }

    pub fn meets(self, other: Group) -> bool {
        !self.among(other).is_empty()
    }

    /// In roster order.
    pub fn iter(self) -> impl Iterator<Item = PieceId> + Clone {
        let end = (u32::BITS - self.0.leading_zeros()) as u8;
        (0..end).map(PieceId).filter(move |&who| self.contains(who))
    }
}

impl FromIterator<PieceId> for Group {
    fn from_iter<I: IntoIterator<Item = PieceId>>(figures: I) -> Group {
        figures.into_iter().fold(Group::default(), Group::with)
    }
}

/// A type of enemy, by its place in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kind(pub u8);

/// What heroes, wards and enemies all have.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub icon: Icon,
    pub fight: i8,
    pub shoot: Option<i8>,
    pub guard: i8,
    pub wounds: u8,
    pub lure: Group,
    pub abilities: Abilities,
}

/// FO-43.
#[derive(Clone, Debug, Default)]
pub struct Abilities {
    pub tracker: bool,
    pub keen: bool,
    pub cleave: bool,
    pub flier: bool,
    /// Its name, and how often it may be blown.
    pub horn: Option<(String, u8)>,
    pub shuns: Group,
    pub friends: Group,
    /// Its name if it has one, and what follows.
    pub vanish: Option<(Option<String>, Option<Effect>)>,
    /// What the scenario calls each of them.
    pub names: Vec<(Power, String)>,
}

/// A hero or a ward.
#[derive(Clone, Debug)]
pub struct Character {
    pub profile: Profile,
    pub will: i8,
    /// Where a ward starts.
    pub zone: Vec<Point>,
}

#[derive(Clone, Debug)]
pub struct Foe {
    pub profile: Profile,
    /// What one of them is called.
    pub one: String,
    pub count: u8,
    pub prey: Group,
    /// The landmark to which it carries captives.
    pub exit: Option<usize>,
    pub unique: bool,
    pub slain: String,
}

#[derive(Clone, Debug)]
pub struct Landmark {
    pub name: String,
    pub icon: Icon,
    pub zone: Vec<Point>,
}

/// FO-45.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Arrive(Kind),
    Cry,
    Heal,
    View,
}

/// FO-46.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub named: Group,
    pub count: usize,
}
