//! Who plays, who looks and who is told.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::file::{Field, Problems};

/// The most sides, and the most seats, that a game may have.
pub const MAX_SIDES: usize = 8;
pub const MAX_SEATS: usize = 16;

/// An army or team, numbered from 0 in the scenario's order. Its seats win and lose together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Side(pub u8);

impl Side {
    /// The sides of a two-sided game.
    pub const BOTH: [Side; 2] = [Side(0), Side(1)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The other side of a two-sided game.
    pub const fn enemy(self) -> Side {
        Side(1 - self.0)
    }

    /// This side's seat, in a game with one seat to a side.
    pub const fn seat(self) -> Seat {
        Seat(self.0)
    }
}

/// One value for each side of a two-sided game. It is stored as the plain pair.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    pub fn from_fn(value: impl FnMut(Side) -> T) -> BySide<T> {
        BySide(Side::BOTH.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter()
    }
}

impl<'f, T> BySide<&'f T> {
    /// A file's sides, if it lists two.
    pub fn listed(sides: &'f Field<Vec<T>>, problems: &mut Problems) -> Option<Self> {
        let [one, two] = &sides[..] else {
            let fault = format!(
                "These rules need two [[sides]], and the file has {}.",
                sides.len()
            );
            problems.add(sides.span(), fault);
            return None;
        };
        Some(BySide([one, two]))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.index()]
    }
}

/// A place from which orders are given, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// This seat's side, in a game with one seat to a side.
    pub const fn side(self) -> Side {
        Side(self.0)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seats(u16);

impl Seats {
    pub const NONE: Seats = Seats(0);

    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | 1 << seat.0)
    }

    pub const fn without(self, seat: Seat) -> Seats {
        Seats(self.0 & !(1 << seat.0))
    }

    pub const fn union(self, other: Seats) -> Seats {
        Seats(self.0 | other.0)
    }

    pub const fn minus(self, other: Seats) -> Seats {
        Seats(self.0 & !other.0)
    }

    pub const fn meets(self, other: Seats) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        (0..MAX_SEATS as u8)
            .map(Seat)
            .filter(move |&seat| self.contains(seat))
    }

    pub fn first(self) -> Option<Seat> {
        self.iter().next()
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Seats {
        Seats::NONE.with(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().fold(Seats::NONE, Seats::with)
    }
}

/// Whose knowledge a view is built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Viewer {
    /// The channel: only what is public.
    Spectator,
    /// Someone giving orders for `seat`, who knows all that the `held` seats know. Those are the
    /// seats of one side that the same user holds, and include `seat`.
    Player { seat: Seat, held: Seats },
    /// The truth.
    Umpire,
}

impl Viewer {
    /// A player who holds this seat and no other.
    pub fn at(seat: Seat) -> Viewer {
        Viewer::Player {
            seat,
            held: seat.into(),
        }
    }

    /// The seat that this viewer gives orders for.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Viewer::Player { seat, .. } => Some(seat),
            Viewer::Spectator | Viewer::Umpire => None,
        }
    }

    /// Whether this viewer may know that seat's secrets.
    pub fn knows(self, seat: Seat) -> bool {
        self.hears(Audience::only(seat))
    }

    pub fn hears(self, audience: Audience) -> bool {
        match (self, audience) {
            (_, Audience::Everyone)
            | (Viewer::Umpire, Audience::Only(_))
            | (Viewer::Spectator, Audience::Except(_)) => true,
            (Viewer::Umpire, Audience::Except(_)) | (Viewer::Spectator, Audience::Only(_)) => false,
            (Viewer::Player { held, .. }, Audience::Only(seats)) => held.meets(seats),
            (Viewer::Player { held, .. }, Audience::Except(seats)) => !held.meets(seats),
        }
    }
}

/// Who is told of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Everyone,
    /// These seats and the umpire.
    Only(Seats),
    /// Spectators and every other seat: the lesser version of what these seats and the umpire are
    /// told in full.
    Except(Seats),
}

impl Audience {
    /// The umpire alone, and everyone once the game is over.
    pub const UMPIRE: Audience = Audience::Only(Seats::NONE);

    pub fn only(seat: Seat) -> Audience {
        Audience::Only(seat.into())
    }

    pub fn except(seat: Seat) -> Audience {
        Audience::Except(seat.into())
    }
}
