//! The fixed facts of a scenario: its figures, enemies, landmarks, events and goal.

use std::sync::Arc;

use sandtable_core::{Grid, Icon, Point, Seat, prose, scene::Map};
use serde::{Deserialize, Serialize};

use crate::{state::Label, survey::Compass, wood::Tile};

/// A hero or ward, by its place in the roster (FO-9).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who(pub u8);

impl Who {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of heroes and wards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(u32);

impl Group {
    pub fn contains(self, who: Who) -> bool {
        self.0 >> who.0 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn with(self, who: Who) -> Group {
        Group(self.0 | 1 << who.0)
    }

    pub fn without(self, who: Who) -> Group {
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
    pub fn iter(self) -> impl Iterator<Item = Who> + Clone {
        let end = (u32::BITS - self.0.leading_zeros()) as u8;
        (0..end).map(Who).filter(move |&who| self.contains(who))
    }
}

impl FromIterator<Who> for Group {
    fn from_iter<I: IntoIterator<Item = Who>>(figures: I) -> Group {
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
    pub names: Vec<String>,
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
    pub(crate) landmarks: Vec<Landmark>,
    pub(crate) haven: usize,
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
}

impl Forest {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.parties.len() as u8).map(Seat)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        (0..self.grid.area() as u8).map(Tile)
    }

    pub(crate) fn everyone(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        (0..self.roster.len() as u8).map(Who)
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.foes.len() as u8).map(Kind)
    }

    pub(crate) fn profile(&self, who: Who) -> &Profile {
        &self.roster[who.index()].profile
    }

    pub(crate) fn abilities(&self, who: Who) -> &Abilities {
        &self.profile(who).abilities
    }

    pub(crate) fn foe(&self, kind: Kind) -> &Foe {
        &self.foes[usize::from(kind.0)]
    }

    /// The party that a hero belongs to.
    pub(crate) fn party_of(&self, who: Who) -> Option<Seat> {
        self.seats()
            .find(|seat| self.parties[seat.index()].contains(who))
    }

    pub(crate) fn name(&self, who: Who) -> &str {
        &self.profile(who).name
    }

    pub(crate) fn names(&self, group: Group) -> String {
        prose::list(group.iter().map(|who| self.name(who)), "and")
    }

    pub(crate) fn party_name(&self, seat: Seat) -> String {
        self.names(self.parties[seat.index()])
    }

    /// "the Boats".
    pub(crate) fn the_haven(&self) -> String {
        prose::definite(self.haven_name())
    }

    pub(crate) fn haven_name(&self) -> &str {
        &self.landmarks[self.haven].name
    }

    /// "Uruks 2", as orders name a band.
    pub(crate) fn band_name(&self, label: Label) -> String {
        let name = &self.foe(label.kind).profile.name;
        match label.number {
            0 => name.clone(),
            number => format!("{name} {number}"),
        }
    }

    /// "4 Uruks", "1 Uruk" or "Gollum".
    pub(crate) fn headcount(&self, kind: Kind, size: u8) -> String {
        let foe = self.foe(kind);
        match foe.count {
            1 => foe.profile.name.clone(),
            _ => prose::count(size, &foe.one, &foe.profile.name),
        }
    }

    /// "3 of Frodo, Sam, Merry and Pippin aboard at the Boats, Frodo among them".
    pub(crate) fn goal_words(&self) -> String {
        let Goal { named, count } = self.goal;
        let end = format!("{} at {}", self.aboard, self.the_haven());
        let wards = self.names(self.wards);
        if count == self.wards.len() {
            format!("{wards} {end}")
        } else if named.is_empty() {
            format!("any {count} of {wards} {end}")
        } else {
            format!("{count} of {wards} {end}, {} among them", self.names(named))
        }
    }
}
