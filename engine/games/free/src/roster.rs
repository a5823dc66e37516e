//! The sides and their kinds of piece, and what each is called.

use sandtable_core::{Icon, Point, Side, prose, words};
use serde::{Deserialize, Serialize};

use crate::{Free, state::Piece};

/// The most pieces in a game, counting those that are lost or that the umpire adds.
pub const MAX_PIECES: usize = 80;

#[derive(Debug)]
pub struct Army {
    pub name: String,
    pub briefing: Option<String>,
}

/// FR-3: an entry in a side's list of pieces.
#[derive(Debug)]
pub struct Kind {
    pub side: Side,
    pub name: String,
    pub count: u8,
    pub icon: Icon,
    /// The cells in which it may start.
    pub starts: Vec<Point>,
    pub pace: u8,
    pub sight: u8,
    pub strength: u8,
    pub stats: Option<String>,
}

/// A piece: its kind, and its number among those of the kind, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u8, pub u8);

impl Kind {
    fn suffix(&self, number: u8) -> Option<String> {
        (self.count > 1 || number > 1).then(|| number.to_string())
    }

    pub fn name_of(&self, number: u8) -> String {
        self.suffix(number).map_or_else(
            || self.name.clone(),
            |suffix| format!("{} {suffix}", self.name),
        )
    }

    /// "Hu2" for Hussars 2, and "HA" for Horse Artillery.
    pub fn tag_of(&self, number: u8) -> String {
        let plain = |word: &str| words::parts(word).concat();
        let words: Vec<String> = self.name.split(' ').map(plain).collect();
        let initials = words.iter().filter_map(|word| word.get(..1));
        let mut letters = initials.collect::<String>().to_ascii_uppercase();
        if letters.len() == 1 {
            letters.extend(words.concat().chars().nth(1));
        }
        let suffix = self.suffix(number).unwrap_or_default();
        letters.truncate(3 - suffix.len());
        letters + &suffix
    }
}

impl Free {
    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.armies.len() as u8).map(Side)
    }

    pub(crate) fn side_name(&self, side: Side) -> &str {
        &self.armies[side.index()].name
    }

    /// The pieces that the scenario lists.
    pub(crate) fn roster(&self) -> impl Iterator<Item = Id> {
        let kinds = self.kinds.iter().zip(0..);
        kinds.flat_map(|(kind, index)| (1..=kind.count).map(move |number| Id(index, number)))
    }

    pub(crate) fn kind(&self, id: Id) -> &Kind {
        &self.kinds[usize::from(id.0)]
    }

    pub(crate) fn side_of(&self, id: Id) -> Side {
        self.kind(id).side
    }

    /// "Hussars 2".
    pub(crate) fn name(&self, id: Id) -> String {
        self.kind(id).name_of(id.1)
    }

    /// "Blue Hussars 2".
    pub(crate) fn full_name(&self, id: Id) -> String {
        format!("{} {}", self.side_name(self.side_of(id)), self.name(id))
    }

    /// "strength 3 of 4; move 5; sight 4; sabres 3".
    pub(crate) fn profile(&self, piece: &Piece) -> String {
        let kind = self.kind(piece.id);
        let ratings = [
            format!("strength {} of {}", piece.strength, kind.strength),
            format!("move {}", kind.pace),
            format!("sight {}", kind.sight),
        ];
        prose::join(ratings.iter().chain(&kind.stats), "; ")
    }
}
