//! What can happen in a game. Each event holds only what its audience may know.

use sandtable_core::{Bar, Card, Point, Side};

use crate::rules::{board::Who, combat::Showdown, order::Attack, victory::Ending};

/// Why a figure is changing its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Move,
    Withdrawal,
    Retreat,
    Flinch,
}

/// How a hidden figure came to be revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discovery {
    Spotted,
    Bumped,
    Moving,
    Attacking,
    InTheWay,
    Ruled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Deploying,
    /// Figures in their order of march, or with the points where they hide.
    SetUp(Vec<(Who, Option<Point>)>),
    Ready(Side),
    StandingOrder {
        figures: Vec<Who>,
        stands: bool,
    },
    /// Nobody is first if the cards are identical.
    Initiative {
        turn: u8,
        cards: [Card; 2],
        first: Option<Side>,
    },
    JokerReplaced(Side),
    Phase {
        turn: u8,
        side: Side,
        card: Card,
    },
    /// A side drew a joker for its AP, or has nobody who can act.
    PhaseLost {
        side: Side,
        card: Card,
    },
    Passed(Side),
    /// `from` is `None` for a figure that enters the table.
    Moved {
        who: Who,
        from: Option<Point>,
        path: Vec<Point>,
        gait: Gait,
        unseen: bool,
    },
    /// A figure did not retreat or flinch. It does not say why, which may be a standing order.
    Stayed(Who, Gait),
    CreekTest {
        who: Who,
        first: Card,
        second: Option<Card>,
    },
    Looked {
        who: Who,
        card: Card,
        found: bool,
    },
    Revealed {
        who: Who,
        at: Point,
        how: Discovery,
    },
    PickedUpRock(Who),
    AttackDropped(Who, &'static str),
    /// Why a figure sat out a group's order.
    Skipped(Who, Bar),
    /// Why the rest of a group's order is dropped.
    GroupDropped(&'static str),
    Struck(Showdown),
    Dispatched {
        who: Who,
        from: Point,
        target: Who,
        at: Point,
    },
    Shot(Attack, Showdown),
    TurnEnded(u8),
    Morale {
        side: Side,
        cards: Vec<Card>,
        casualties: u8,
    },
    Recovery {
        who: Who,
        at: Point,
        card: Card,
    },
    Ended(Ending),
    /// What an umpire's ruling did.
    Ruled(String),
}
