//! The orders that a player can give.

use sandtable_core::{PieceId, Point, Side};
use serde::{Deserialize, Serialize};

use crate::rules::{board::Stance, troops::FigureId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Deploy(PieceId, Point),
    Appoint(PieceId),
    Ready,
    Move(PieceId, Manoeuvre),
    /// Closes the Movement Phase.
    Shoot,
    Act(PieceId, Action),
    End,
    /// The standing order on shifting guess templates.
    Shift(bool),
    Measure(Spot, Spot),
    Ask(Question),
}

/// An order that has been accepted from a side.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub side: Side,
    pub order: Order,
}

/// SQ-9: what a unit can do in its Movement Phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manoeuvre {
    Hold,
    Overwatch(Trigger),
    Go(Pace, Point),
    /// A unit with packs jumps, unless it is told to go on foot.
    Charge {
        target: PieceId,
        on_foot: bool,
    },
    Press,
    Withdraw,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Advance,
    Run,
    Jump,
    Drive,
}

/// SQ-20: what a unit can do in its Shooting Phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Fire(Class),
    Lob(Point),
    Smoke(Point),
    Pass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Class {
    #[default]
    Any,
    Infantry,
    Vehicle,
}

/// SQ-76: a watcher's standing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub class: Class,
    /// In inches, if there is a limit.
    pub within: Option<u8>,
}

/// One end of a measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Point(Point),
    Unit(PieceId),
}

/// SQ-56: a duel whose chances are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    pub starter: FigureId,
    pub opponent: FigureId,
    /// Whether the starter's unit, or the opponent's, charged this turn.
    pub charged: [bool; 2],
    /// Whether the figure that was charged stands in cover.
    pub cover: bool,
    pub support: u8,
}

impl Manoeuvre {
    pub fn stance(self) -> Stance {
        match self {
            Manoeuvre::Hold => Stance::Hold,
            Manoeuvre::Overwatch(_) => Stance::Overwatch,
            Manoeuvre::Go(Pace::Advance, _) => Stance::Advance,
            Manoeuvre::Go(Pace::Run, _) => Stance::Run,
            Manoeuvre::Go(Pace::Jump, _) => Stance::Jump,
            Manoeuvre::Go(Pace::Drive, _) => Stance::Drive,
            Manoeuvre::Charge { .. } => Stance::Charge,
            Manoeuvre::Press => Stance::Press,
            Manoeuvre::Withdraw => Stance::Withdraw,
        }
    }
}

impl Stance {
    pub fn verb(self) -> &'static str {
        match self {
            Stance::Hold => "hold",
            Stance::Overwatch => "watch",
            Stance::Advance => "advance",
            Stance::Run => "run",
            Stance::Jump => "jump",
            Stance::Charge => "charge",
            Stance::Press => "press",
            Stance::Withdraw => "withdraw",
            Stance::Drive => "drive",
            Stance::Lurch => "lurch",
        }
    }
}

impl Pace {
    pub const ALL: [Pace; 4] = [Pace::Advance, Pace::Run, Pace::Jump, Pace::Drive];

    pub fn name(self) -> &'static str {
        match self {
            Pace::Advance => "Advance",
            Pace::Run => "Run",
            Pace::Jump => "Jump",
            Pace::Drive => "Drive",
        }
    }
}

impl Action {
    pub fn verb(self) -> &'static str {
        match self {
            Action::Fire(_) => "fire",
            Action::Lob(_) => "lob",
            Action::Smoke(_) => "lay smoke",
            Action::Pass => "pass",
        }
    }
}

impl Class {
    pub const ALL: [Class; 3] = [Class::Any, Class::Infantry, Class::Vehicle];
}

impl Trigger {
    /// "infantry within 8 inches".
    pub fn describe(self) -> String {
        let class = match self.class {
            Class::Any => "any target",
            Class::Infantry => "infantry",
            Class::Vehicle => "vehicles",
        };
        match self.within {
            Some(inches) => format!("{class} within {inches}\""),
            None => format!("{class} in range"),
        }
    }
}
