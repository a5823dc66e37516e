//! What a scenario fixes about each side, and about each entry of its list of pieces.

use sandtable_core::{
    Icon, Point, Side, prose,
    roster::{Entry, Label},
};
use serde::{Deserialize, Serialize};

use crate::{Free, rules::state::Piece};

/// The most pieces in a game, counting those that are lost or that the umpire adds.
pub const MAX_PIECES: u8 = 80;

#[derive(Debug)]
pub struct Army {
    pub briefing: Option<String>,
    /// Where all its pieces start, if a casting says.
    pub zone: Option<Vec<Point>>,
}

/// FR-3: what the pieces of an entry share.
#[derive(Clone, Debug)]
pub struct Profile {
    pub icon: Icon,
    /// The cells in which the scenario has it start.
    pub starts: Vec<Point>,
    pub pace: u8,
    pub sight: u8,
    pub strength: u8,
    /// What it has lost already, which is less than its strength.
    pub losses: u8,
    pub stats: Option<String>,
}

/// A piece's [`Label`], as states store it. It counts through every side's entries, so it is never
/// shown or put in a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u8, pub u8);

impl Id {
    pub fn label(self) -> Label {
        let Id(entry, number) = self;
        Label { entry, number }
    }
}

impl From<Label> for Id {
    fn from(label: Label) -> Id {
        Id(label.entry, label.number)
    }
}

impl Free {
    /// The pieces that the scenario lists.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Id> {
        self.roster.pieces().map(|(_, piece)| piece.label.into())
    }

    pub(crate) fn entry(&self, id: Id) -> &Entry<Profile> {
        self.roster.entry(id.label())
    }

    pub(crate) fn side_of(&self, id: Id) -> Side {
        self.entry(id).side
    }

    /// "Hussars 2".
    pub(crate) fn name(&self, id: Id) -> String {
        self.roster.name(id.label())
    }

    /// "Blue Hussars 2".
    pub(crate) fn title(&self, id: Id) -> String {
        self.roster.title(id.label())
    }

    /// The cells in which a piece may start.
    pub(crate) fn starts(&self, id: Id) -> &[Point] {
        let zone = self.armies[self.side_of(id).index()].zone.as_ref();
        zone.unwrap_or(&self.entry(id).starts)
    }

    /// "strength 3 of 4; move 5; sight 4; sabres 3".
    pub(crate) fn ratings(&self, piece: &Piece) -> String {
        let entry = self.entry(piece.id);
        let ratings = [
            format!("strength {} of {}", piece.strength, entry.strength),
            format!("move {}", entry.pace),
            format!("sight {}", entry.sight),
        ];
        prose::join(ratings.iter().chain(&entry.stats), "; ")
    }
}
