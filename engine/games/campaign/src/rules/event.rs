//! What can happen. Armies and pieces are named as they were called then.

use sandtable_core::{Point, Side};

use crate::rules::state::{Battle, Phase, Sighting, Stance, Tally, Wish};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Briefed(Side),
    Began(u16, Phase),
    /// Something that a faction has ordered, or that the umpire has done to it.
    Noted(Side, Note),
    /// The first faction has offered the second an alliance.
    Offered(Side, Side),
    Allied(Side, Side),
    Broke(Side, Side),
    Marched {
        side: Side,
        army: String,
        /// Where it began, and each cell that it entered.
        cells: Vec<Point>,
        manner: Manner,
    },
    /// A faction has seen another's pieces.
    Sighted(Side, Sighting),
    Withdrew {
        side: Side,
        from: Side,
        at: Point,
        /// The die, and what is added to it.
        roll: (u8, i8),
        has_escaped: bool,
    },
    /// A faction has nobody who can fight on the field at a cell.
    Unfit(Side, Point),
    /// As spectators know it.
    Opened(Battle),
    Chose(Side, u16, Wish),
    /// A faction will not fight a battle on a real table.
    Declined(Side, u16),
    Claimed(Side, u16, Tally),
    Disputed(Side, u16),
    Fought {
        number: u16,
        at: Point,
        sides: [Side; 2],
        winner: Option<Side>,
        /// The pieces that are gone for good.
        lost: Vec<(Side, String)>,
    },
    /// What a battle has left of a faction's pieces, each in a few words.
    Counted(Side, Point, Vec<String>),
    Surrendered(Side, String, Point),
    /// Each place that has changed hands, with its new owner and its old one.
    Taken(Vec<(usize, Side, Option<Side>)>),
    /// A faction's income, and its treasury afterwards.
    Paid(Side, u16, u16),
    Out(Side),
    /// Each faction's points after a round.
    Scored(u16, Vec<u32>),
    /// The umpire has given a place to a faction, or to nobody.
    Granted(usize, Option<Side>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Arrived,
    /// It has further to go.
    Onward,
    Halted,
    FellBack,
    Advanced,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// An army, its goal, and the rounds that it will take.
    Bound(String, Point, u16),
    Halts(String),
    Stands(String, Stance),
    /// Pieces, and the army that they are now in.
    Joined(Vec<String>, String),
    /// A piece, its army, and the coin that is left.
    Recruited(String, String, u16),
    Breaks(Side),
    Ruled(String),
}
