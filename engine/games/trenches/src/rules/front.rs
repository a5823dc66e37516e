//! The front: what is public, and what each side keeps to itself.

use std::fmt;

use sandtable_core::{BySide, Seats, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Trenches,
    rules::cards::{Pile, Rank},
};

/// TR-12: three sectors, and four slots to a trench.
pub const SECTORS: usize = 3;
pub const SLOTS: usize = 4;
/// TR-38: how far a line must move.
pub const BREAKTHROUGH: i8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector(pub usize);

impl Sector {
    pub const ALL: [Sector; SECTORS] = [Sector(0), Sector(1), Sector(2)];

    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        (0..SLOTS).map(move |slot| self.spot(slot))
    }

    pub fn spot(self, slot: usize) -> Spot {
        Spot { sector: self, slot }
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["A", "B", "C"][self.0])
    }
}

/// A slot of either side's trench: "B2".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub sector: Sector,
    pub slot: usize,
}

impl Spot {
    pub fn all() -> impl Iterator<Item = Spot> + Clone {
        Sector::ALL.into_iter().flat_map(Sector::spots)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.sector, self.slot + 1)
    }
}

/// The cards of one trench, by slot.
pub type Trench = [Option<Rank>; SLOTS];

/// Something for each slot of one side's three trenches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Works<T>(pub [[T; SLOTS]; SECTORS]);

impl<T> std::ops::Index<Spot> for Works<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.sector.0][spot.slot]
    }
}

impl<T> std::ops::IndexMut<Spot> for Works<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.sector.0][spot.slot]
    }
}

impl<T: Copy> Works<Option<T>> {
    pub fn filled(&self) -> impl Iterator<Item = (Spot, T)> + Clone {
        Spot::all().filter_map(|spot| Some((spot, self[spot]?)))
    }

    pub fn in_sector(&self, sector: Sector) -> impl Iterator<Item = (Spot, T)> + Clone {
        sector.spots().filter_map(|spot| Some((spot, self[spot]?)))
    }

    /// TR-20: the lowest empty slot.
    pub fn vacancy(&self, sector: Sector) -> Option<Spot> {
        sector.spots().find(|&spot| self[spot].is_none())
    }

    pub fn contents(&self) -> impl Iterator<Item = T> + Clone {
        self.0.iter().flatten().flatten().copied()
    }
}

/// What everyone knows of a card in a trench (TR-15).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The card, if it is face up.
    pub shown: Option<Rank>,
    /// TR-23: its Size is under this.
    pub mark: Option<u8>,
    pub fresh: bool,
    /// A mortar that has fired in this turn.
    pub fired: bool,
}

/// What everyone knows of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corps {
    /// Empty until both set-ups are in.
    pub posts: Works<Option<Post>>,
    /// TR-11: the discards are these two piles, of which only the second counts as losses.
    pub played: Pile,
    pub destroyed: Pile,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The seats that have yet to finish.
    SetUp(Seats),
    Turn(Side),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Breakthrough(Side, Sector),
    Nightfall { score: i16, losses: BySide<u16> },
}

/// All that is public.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Front {
    pub stage: Stage,
    pub day: u8,
    pub orders: u8,
    pub hate_fired: bool,
    pub assaulted: [bool; SECTORS],
    pub lines: [i8; SECTORS],
    pub corps: BySide<Corps>,
}

impl Front {
    pub fn posts(&self, side: Side) -> &Works<Option<Post>> {
        &self.corps[side].posts
    }

    pub fn is_setting_up(&self) -> bool {
        matches!(self.stage, Stage::SetUp(_))
    }

    pub fn due(&self) -> Seats {
        match self.stage {
            Stage::SetUp(seats) => seats,
            Stage::Turn(side) => side.seat().into(),
            Stage::Over(_) => Seats::NONE,
        }
    }

    /// How many steps a side has advanced in a sector.
    pub fn gain(&self, side: Side, sector: Sector) -> i8 {
        self.lines[sector.0] * forward(side)
    }
}

/// TR-13: the way that a side's victories move a line.
pub fn forward(side: Side) -> i8 {
    BySide([1, -1])[side]
}

/// What only a side and the umpire know (TR-42).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub deck: Pile,
    pub hand: Pile,
    /// Every card in its trenches, face up or down.
    pub cards: Works<Option<Rank>>,
    /// TR-41: the sectors whose standing order is "save Aces".
    pub saving: [bool; SECTORS],
    /// TR-28: the enemy's hand, from a flight until the end of that turn.
    pub spied: Option<Pile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub front: Front,
    pub secrets: BySide<Secrets>,
}

impl State {
    /// How many cards a side is publicly known to hold, which hides a set-up in the making.
    pub fn hand_count(&self, side: Side) -> u8 {
        let own = &self.secrets[side];
        let placed = if self.front.is_setting_up() {
            own.cards.contents().count()
        } else {
            0
        };
        own.hand.len() + placed as u8
    }
}

impl Trenches {
    /// TR-14.
    pub(crate) fn wire(&self, front: &Front, side: Side, sector: Sector) -> u8 {
        self.wire_after(side, front.gain(side, sector))
    }

    /// A side's wire where it has advanced so many steps.
    pub(crate) fn wire_after(&self, side: Side, gain: i8) -> u8 {
        self.army(side).wire[(1 - gain).clamp(0, 3) as usize]
    }

    /// TR-39.
    pub(crate) fn score(&self, front: &Front) -> i16 {
        let lines = front.lines.iter().zip(&self.sectors);
        lines
            .map(|(&line, ground)| i16::from(line) * i16::from(ground.value))
            .sum()
    }

    /// TR-11.
    pub(crate) fn losses(&self, front: &Front, side: Side) -> u16 {
        self.strength(front.corps[side].destroyed.cards())
    }

    /// A side's cards that are in its deck, in its hand or face down.
    pub(crate) fn unseen(&self, front: &Front, side: Side) -> Pile {
        let corps = &front.corps[side];
        let shown: Pile = corps
            .posts
            .contents()
            .filter_map(|post| post.shown)
            .collect();
        self.army(side)
            .deck
            .minus(corps.played.plus(corps.destroyed).plus(shown))
    }

    /// The cards that a post could be, out of some unseen ones.
    pub(crate) fn suspects(&self, post: Post, unseen: Pile) -> Pile {
        match post.shown {
            Some(card) => Pile::from_iter([card]),
            None => unseen.only(|card| {
                let kind = self.kind(card);
                kind.role.digs_in() && post.mark.is_none_or(|mark| kind.size < mark)
            }),
        }
    }
}
