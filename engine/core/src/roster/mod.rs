//! The sides and their pieces: what each is called, its tag, and its ruleset's own profile.

mod load;
mod lookup;
mod tags;
#[cfg(test)]
mod tests;

use std::ops::{Deref, Index};

pub use load::{Limits, Listed, Listing};
use serde::{Deserialize, Serialize};
use tags::Mark;
pub use tags::{Tags, sighting_tag};

use crate::{Grid, Lineup, Point, Ruleset, Side, casting::Role, ruleset::Muster, words};

/// A piece's place in its game: the roster's pieces as they are listed, or by number if the scenario
/// numbers them, and then any that were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PieceId(pub u8);

impl PieceId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u8> for PieceId {
    #[inline]
    fn from(place: u8) -> PieceId {
        PieceId(place)
    }
}

/// Which piece this is, in terms that name it without a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label {
    /// Its entry's place in the roster.
    pub entry: u8,
    /// An entry's pieces are numbered from 1. With 0 it goes by the entry's bare name.
    pub number: u8,
}

impl Label {
    fn shown(self) -> Option<u8> {
        (self.number > 0).then_some(self.number)
    }
}

fn numbered(name: &str, number: Option<u8>) -> String {
    number.map_or(name.to_owned(), |number| format!("{name} {number}"))
}

/// Like pieces that are listed together. It derefs to their profile.
#[derive(Clone, Debug)]
pub struct Entry<P> {
    pub side: Side,
    /// Without a number: "Archer".
    pub name: String,
    /// What the scenario calls it, whoever is cast in it.
    pub role: String,
    pub count: u8,
    pub profile: P,
    /// The scenario gives its piece a number that no other of any side has.
    pub is_numbered: bool,
    mark: Mark,
}

/// One piece. It derefs to its profile.
#[derive(Clone, Debug)]
pub struct Piece<P> {
    pub side: Side,
    pub label: Label,
    /// "Archer 2".
    pub name: String,
    /// What the scenario calls it, whoever is cast in it.
    pub role: String,
    pub tag: String,
    pub profile: P,
}

/// Every side's pieces. `P` is all else that never changes about one.
#[derive(Clone, Debug)]
pub struct Roster<P> {
    forces: Vec<Fielded>,
    entries: Vec<Entry<P>>,
    pieces: Vec<Piece<P>>,
}

/// One side of a roster.
#[derive(Clone, Debug)]
struct Fielded {
    name: String,
    is_cast: bool,
    zone: Option<Vec<Point>>,
}

/// A piece that a viewer can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known<Id = PieceId> {
    pub id: Id,
    pub label: Label,
    /// Known to be out of the game.
    pub lost: bool,
}

/// A ruleset with a roster. It is all that orders and rulings need in order to find a piece.
pub trait Pieces: Ruleset {
    /// What one is called: "figure".
    const NOUN: &'static str;
    type Profile;
    /// How its orders name a piece: [`PieceId`], unless its stored form has another way.
    type Id: Copy + PartialEq;

    fn roster(&self) -> &Roster<Self::Profile>;

    fn grid(&self) -> Grid;

    /// The side that a viewer gives orders for.
    fn commander(&self, view: &Self::View) -> Option<Side>;

    /// Every piece whose identity the viewer knows. Lost ones are among them, so that the name of
    /// one is never read as short for another's.
    fn known(&self, view: &Self::View) -> Vec<Known<Self::Id>>;
}

impl<P> Roster<P> {
    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone + use<P> {
        (0..self.forces.len() as u8).map(Side)
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.forces[side.index()].name
    }

    /// Sides of one seat each.
    pub fn lineup(&self) -> Lineup {
        Lineup::versus(self.forces.iter().map(|force| &force.name))
    }

    /// Whether a casting has changed a side, so that a piece which the scenario names may be missing.
    pub fn is_cast(&self, side: Side) -> bool {
        self.forces[side.index()].is_cast
    }

    /// Where on a board a side's casting has it deploy, if it says.
    pub fn zone(&self, side: Side, grid: Grid) -> Option<Vec<Point>> {
        let zone = self.forces[side.index()].zone.as_ref()?;
        Some(grid.points().filter(|at| zone.contains(at)).collect())
    }

    /// Both sides' entries, in the scenario's order. [`Label::entry`] counts through them.
    pub fn entries(&self) -> &[Entry<P>] {
        &self.entries
    }

    #[inline]
    pub fn entry(&self, label: Label) -> &Entry<P> {
        &self.entries[usize::from(label.entry)]
    }

    pub fn entries_of(&self, side: Side) -> impl Iterator<Item = (u8, &Entry<P>)> + Clone {
        let entries = self.entries.iter().zip(0..);
        entries.filter_map(move |(entry, place)| (entry.side == side).then_some((place, entry)))
    }

    pub fn pieces(&self) -> impl Iterator<Item = (PieceId, &Piece<P>)> + Clone {
        let pieces = self.pieces.iter().zip(0..);
        pieces.map(|(piece, place)| (PieceId(place), piece))
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = (PieceId, &Piece<P>)> + Clone {
        self.pieces().filter(move |(_, piece)| piece.side == side)
    }

    /// For a loader that links pieces to each other.
    pub fn profile_mut(&mut self, id: PieceId) -> &mut P {
        &mut self.pieces[id.index()].profile
    }

    fn listed(&self, label: Label) -> Option<&Piece<P>> {
        self.pieces.iter().find(|piece| piece.label == label)
    }

    /// What orders call a piece, which may be one that was added in play: "Archer 2".
    pub fn name(&self, label: Label) -> String {
        match self.listed(label) {
            Some(piece) => piece.name.clone(),
            None => numbered(&self.entry(label).name, label.shown()),
        }
    }

    /// A piece's name after its side's: "Saxons Archer 2".
    pub fn title(&self, label: Label) -> String {
        let side = self.side_name(self.entry(label).side);
        format!("{side} {}", self.name(label))
    }

    /// Up to three characters that no other piece has, and that are never a place: "2Ar".
    pub fn tag(&self, label: Label) -> String {
        match self.listed(label) {
            Some(piece) => piece.tag.clone(),
            None if self.entry(label).is_numbered => label.number.to_string(),
            None => self.entry(label).mark.tag(label.shown()),
        }
    }

    /// The label for one more piece like this one, whose name none of its side's `present` has.
    pub fn another(&self, like: Label, present: impl Iterator<Item = Label>) -> Label {
        let side = self.entry(like).side;
        let friends: Vec<Label> = present.filter(|&it| self.entry(it).side == side).collect();
        let is_free = |label: &Label| {
            let name = self.name(*label);
            friends
                .iter()
                .all(|&it| !words::same(&self.name(it), &name))
        };
        let mut labels = (like.number..=u8::MAX).map(|number| Label { number, ..like });
        labels.find(is_free).expect("a side has fewer pieces")
    }

    /// How these pieces stand, given whether each is lost.
    pub fn muster(&self, pieces: impl IntoIterator<Item = (Label, bool)>) -> Vec<Muster> {
        self.muster_by_strength((pieces.into_iter()).map(|(label, lost)| (label, u8::from(!lost))))
    }

    /// The same, given the strength that each has left.
    pub fn muster_by_strength(&self, pieces: impl Iterator<Item = (Label, u8)>) -> Vec<Muster> {
        let muster = |(label, strength)| Muster {
            side: self.entry(label).side,
            name: self.name(label),
            kind: self.entry(label).name.clone(),
            lost: strength == 0,
            strength,
        };
        pieces.map(muster).collect()
    }

    /// A side's entries, for [`Ruleset::roles`].
    pub fn roles(&self, side: Side, is_decisive: impl Fn(&Entry<P>) -> bool) -> Vec<Role> {
        let role = |(_, entry): (u8, &Entry<P>)| Role {
            name: entry.name.clone(),
            count: entry.count,
            is_decisive: is_decisive(entry),
        };
        self.entries_of(side).map(role).collect()
    }
}

impl<P: Clone> Roster<P> {
    /// A roster of just two pieces, one to a side, each under its entry's name.
    pub fn duel(&self, pair: [PieceId; 2]) -> Roster<P> {
        let mut duel = Roster::default();
        for (side, id) in Side::BOTH.into_iter().zip(pair) {
            let entry = self.entry(self[id].label).clone();
            let label = Label {
                entry: side.0,
                number: 1,
            };
            duel.forces.push(self.forces[entry.side.index()].clone());
            duel.entries.push(Entry { side, ..entry });
            duel.add_spare(label, duel.entry(label).name.clone());
        }
        duel
    }

    /// Lists one more piece of an entry, for a ruleset that keeps spares ready.
    pub fn add_spare(&mut self, label: Label, name: String) -> PieceId {
        let entry = self.entry(label);
        self.pieces.push(Piece {
            side: entry.side,
            label,
            role: name.clone(),
            name,
            tag: self.tag(label),
            profile: entry.profile.clone(),
        });
        PieceId(self.pieces.len() as u8 - 1)
    }
}

impl<P> Default for Roster<P> {
    fn default() -> Roster<P> {
        Roster {
            forces: Vec::new(),
            entries: Vec::new(),
            pieces: Vec::new(),
        }
    }
}

impl<P> Index<PieceId> for Roster<P> {
    type Output = Piece<P>;

    #[inline]
    fn index(&self, id: PieceId) -> &Piece<P> {
        &self.pieces[id.index()]
    }
}

impl<P> Deref for Entry<P> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        &self.profile
    }
}

impl<P> Deref for Piece<P> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        &self.profile
    }
}
