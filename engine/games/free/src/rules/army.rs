//! What a scenario fixes about each side and each piece, and what a piece is called.

use std::sync::Arc;

use sandtable_core::{
    Icon, Point, Refusal, Seat, Side, prose,
    report::Actor,
    roster::{Entry, Label},
    words,
};
use serde::{Deserialize, Serialize};

use crate::{Free, rules::state::Piece};

/// The most pieces in a game at once, counting those that are still to arrive.
pub const MAX_PIECES: u8 = 80;
pub const MAX_STRENGTH: u32 = 999_999;
pub const MAX_MOVE: u8 = 24;
pub const MAX_SIGHT: u8 = 30;
pub const MAX_STATS: usize = 160;
/// The entry of the first side's pieces that no scenario lists. Each other side has the next.
const UNLISTED: u8 = 200;

#[derive(Debug)]
pub struct Army {
    pub briefing: Option<String>,
    /// Where all its pieces start, if a casting says.
    pub zone: Option<Vec<Point>>,
}

/// FR-32: what a piece looks like from afar.
#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub icon: Icon,
    /// What is said of each strength up to a limit, the least first.
    pub sizes: Vec<(u32, String)>,
}

/// FR-3: a piece's ratings, and who commands it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub seat: Seat,
    /// Its place among the scenario's kinds.
    pub kind: Option<usize>,
    pub icon: Icon,
    pub pace: u8,
    pub sight: u8,
    /// When it is whole.
    pub strength: u32,
    pub stats: Option<String>,
}

/// What the pieces of a scenario's entry share.
#[derive(Clone, Debug)]
pub struct Listed {
    pub ratings: Profile,
    /// The cells in which the scenario has it start.
    pub starts: Vec<Point>,
    /// FR-28: the turn in which it is first on the table.
    pub arrives: u16,
    /// What it has lost already, which is less than its strength.
    pub losses: u32,
}

/// A name that a piece has been given in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alias {
    pub name: String,
    pub tag: String,
}

/// A piece's [`Label`], as states store it. It counts through every side's entries, so it is never
/// shown or put in a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u8, pub u8);

impl Id {
    /// A side's nth piece of no entry, which has a profile and an alias of its own.
    pub fn unlisted(side: Side, number: u8) -> Id {
        Id(UNLISTED + side.0, number)
    }

    pub fn has_entry(self) -> bool {
        self.0 < UNLISTED
    }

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
    pub fn listed(&self) -> impl Iterator<Item = Id> {
        self.roster.pieces().map(|(_, piece)| piece.label.into())
    }

    pub fn entry(&self, id: Id) -> &Entry<Listed> {
        self.roster.entry(id.label())
    }

    pub fn profile<'a>(&'a self, piece: &'a Piece) -> &'a Profile {
        match &piece.profile {
            Some(own) => own,
            None => &self.entry(piece.id).ratings,
        }
    }

    /// Gives a piece a profile of its own, to be changed.
    pub fn profile_mut<'p>(&self, piece: &'p mut Piece) -> &'p mut Profile {
        let profile = Arc::new(self.profile(piece).clone());
        Arc::make_mut(piece.profile.insert(profile))
    }

    pub fn seat_of(&self, piece: &Piece) -> Seat {
        self.profile(piece).seat
    }

    pub fn side_of(&self, piece: &Piece) -> Side {
        self.commander(self.seat_of(piece)).side
    }

    /// "Hussars 2".
    pub fn name(&self, piece: &Piece) -> String {
        match &piece.alias {
            Some(alias) => alias.name.clone(),
            None => self.roster.name(piece.id.label()),
        }
    }

    /// "2Hu".
    pub fn tag(&self, piece: &Piece) -> String {
        match &piece.alias {
            Some(alias) => alias.tag.clone(),
            None => self.roster.tag(piece.id.label()),
        }
    }

    /// "Blue Hussars 2".
    pub fn title(&self, piece: &Piece) -> String {
        let side = self.roster.side_name(self.side_of(piece));
        format!("{side} {}", self.name(piece))
    }

    pub fn actor(&self, piece: &Piece) -> Actor {
        Actor::new(self.side_of(piece), self.title(piece))
    }

    /// A piece's name after each form of its side's: "Saxons", "Saxon" and "Saxons'".
    pub fn titles(&self, piece: &Piece) -> [String; 3] {
        let (side, name) = (self.roster.side_name(self.side_of(piece)), self.name(piece));
        let singular = side.strip_suffix('s').unwrap_or(side);
        [side, singular, &prose::possessive(side)].map(|side| format!("{side} {name}"))
    }

    /// The one of these pieces that a text names, by its title, name or tag.
    pub fn find<'p>(
        &self,
        text: &str,
        among: impl Iterator<Item = &'p Piece> + Clone,
    ) -> Result<Id, Refusal> {
        let titles = (among.clone()).flat_map(|it| self.titles(it).map(|title| (it.id, title)));
        let names = among.flat_map(|it| [self.name(it), self.tag(it)].map(|name| (it.id, name)));
        words::find(text, "a piece", titles.chain(names))
    }

    /// The cells in which a listed piece may start.
    pub fn starts(&self, id: Id) -> &[Point] {
        let entry = self.entry(id);
        let zone = self.armies[entry.side.index()].zone.as_ref();
        zone.unwrap_or(&entry.starts)
    }

    /// "strength 3 of 4; move 5; sight 4; sabres 3; shaken".
    pub fn ratings(&self, piece: &Piece) -> String {
        let profile = self.profile(piece);
        let ratings = [
            format!("strength {} of {}", piece.strength, profile.strength),
            format!("move {}", profile.pace),
            format!("sight {}", profile.sight),
        ];
        let words = profile.stats.iter().chain(&piece.condition);
        prose::join(ratings.iter().chain(words), "; ")
    }
}
