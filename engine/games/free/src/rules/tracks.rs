//! What a commander believes of others' pieces: sightings, markers and their numbers.

use sandtable_core::{Icon, Point, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Free,
    rules::{army::Id, state::Piece},
};

/// FR-22: a tag has room for two digits.
const LAST_NUMBER: u8 = 99;
/// FR-32: the turns for which a vague marker outlasts the one in which it was left.
const VAGUE_TURNS: u16 = 2;

/// What a piece is seen to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guise {
    pub side: Side,
    /// "Archer", or "infantry, about a brigade".
    pub name: String,
    pub icon: Icon,
    pub is_exact: bool,
}

/// A piece as a commander knows it. Nothing in it says which piece it really is.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighted {
    pub number: u8,
    pub guise: Guise,
    /// Where and when it was last seen.
    pub at: Point,
    pub turn: u16,
    pub in_sight: bool,
}

/// A sighting, and the truth behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// The number on its counter. It is 0 until the next look.
    pub number: u8,
    /// What reports know it by, which stays the same if it is numbered again.
    pub serial: u32,
    /// `None` if the umpire planted it.
    pub of: Option<Id>,
    /// `None` for exactly what the scenario lists, as most are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guise: Option<Guise>,
    pub at: Point,
    pub turn: u16,
    pub in_sight: bool,
    /// It is off the commander's map, and kept until the pieces move in case its report is struck.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_void: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracks {
    /// In the order in which they were first seen.
    pub list: Vec<Track>,
    /// The latest number that was given out.
    pub counted: u8,
}

impl Track {
    pub fn new(of: Option<Id>, guise: Option<Guise>, at: Point, turn: u16) -> Track {
        Track {
            number: 0,
            serial: 0,
            of,
            guise,
            at,
            turn,
            in_sight: true,
            is_void: false,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.guise.as_ref().is_none_or(|guise| guise.is_exact)
    }

    /// Whether it has this piece in sight.
    pub fn follows(&self, id: Id) -> bool {
        self.of == Some(id) && self.in_sight && !self.is_void
    }

    /// What a report of it [sights](sandtable_core::Report::sights) while it is vague.
    pub fn vague_key(&self) -> String {
        format!("sighting {}", self.serial)
    }
}

impl Tracks {
    /// Those on the commander's map.
    pub fn known(&self) -> impl Iterator<Item = &Track> + Clone {
        self.list.iter().filter(|track| !track.is_void)
    }

    pub fn following(&self, id: Id) -> Option<&Track> {
        self.list.iter().find(|track| track.follows(id))
    }

    /// FR-22: numbers those that have no number. With too many, the oldest markers go.
    pub fn number(&mut self) {
        while self.list.len() > LAST_NUMBER.into() {
            let age = |&place: &usize| {
                let track = &self.list[place];
                (!track.is_void, track.in_sight, track.turn)
            };
            let oldest = (0..self.list.len()).min_by_key(age);
            self.list.remove(oldest.expect("the list is long"));
        }
        for place in 0..self.list.len() {
            while self.list[place].number == 0 {
                self.counted = self.counted % LAST_NUMBER + 1;
                if self.list.iter().all(|track| track.number != self.counted) {
                    self.list[place].number = self.counted;
                }
            }
            if self.list[place].serial == 0 {
                let latest = self.list.iter().map(|track| track.serial).max();
                self.list[place].serial = latest.unwrap_or(0) + 1;
            }
        }
    }

    /// As the pieces begin to move, a planted sighting goes out of sight and old vague markers fade.
    pub fn age(&mut self, turn: u16) {
        self.list.retain(|track| {
            let has_faded = !track.is_exact() && track.turn + VAGUE_TURNS <= turn;
            !track.is_void && !has_faded
        });
        for track in &mut self.list {
            track.in_sight &= track.of.is_some();
        }
    }
}

impl Free {
    /// FR-16 and FR-32: what a piece looks like from near or from afar.
    pub fn guise(&self, piece: &Piece, is_exact: bool) -> Guise {
        let profile = self.profile(piece);
        let (name, icon) = match profile.kind.map(|kind| &self.kinds[kind]) {
            _ if is_exact => (self.name(piece), profile.icon),
            None => ("troops".to_owned(), Icon::UnitUnknown),
            Some(kind) => {
                let size = kind.sizes.iter().find(|(most, _)| piece.strength <= *most);
                let name = match size.or(kind.sizes.last()) {
                    Some((_, size)) => format!("{}, {size}", kind.name),
                    None => kind.name.clone(),
                };
                (name, kind.icon)
            }
        };
        Guise {
            side: self.side_of(piece),
            name,
            icon,
            is_exact,
        }
    }

    pub fn guise_of(&self, track: &Track) -> Guise {
        track.guise.clone().unwrap_or_else(|| {
            let id = track.of.expect("a planted sighting has a guise");
            self.guise(&self.fresh(id, track.at), true)
        })
    }

    /// "Red Archer", or "Red infantry, about a brigade".
    pub fn guise_title(&self, guise: &Guise) -> String {
        format!("{} {}", self.roster.side_name(guise.side), guise.name)
    }

    /// What a report of a track [sights](sandtable_core::Report::sights).
    pub fn key(&self, track: &Track) -> String {
        match track.is_exact() {
            true => self.guise_title(&self.guise_of(track)),
            false => track.vague_key(),
        }
    }

    pub fn sighted(&self, track: &Track) -> Sighted {
        Sighted {
            number: track.number,
            guise: self.guise_of(track),
            at: track.at,
            turn: track.turn,
            in_sight: track.in_sight,
        }
    }

    /// FR-15: notes a sighting. It goes on from the track that has the piece in sight, and takes the
    /// place of a marker only if both name the piece, so a vague one is tied to nothing.
    pub fn note(&self, tracks: &mut Tracks, mut seen: Track) {
        let live = (seen.of).and_then(|id| tracks.list.iter().position(|it| it.follows(id)));
        let is_known = live.is_some_and(|live| tracks.list[live].guise == seen.guise);
        let namesake = (seen.is_exact() && !is_known).then(|| {
            let key = self.key(&seen);
            let is_namesake = |it: &Track| match (&it.guise, &seen.guise) {
                (None, None) => it.of == seen.of,
                _ => it.is_exact() && self.key(it) == key,
            };
            (0..tracks.list.len()).find(|&place| {
                let track = &tracks.list[place];
                Some(place) != live && !track.is_void && is_namesake(track)
            })
        });
        let namesake = namesake.flatten();

        let Some(place) = live.or(namesake) else {
            return tracks.list.push(seen);
        };
        (seen.number, seen.serial) = (tracks.list[place].number, tracks.list[place].serial);
        tracks.list[place] = seen;
        if let Some(marker) = live.and(namesake) {
            tracks.list.remove(marker);
        }
    }
}
