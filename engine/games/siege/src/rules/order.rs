//! What a player can order, and the plan that an accepted order becomes.

use sandtable_core::{Point, Side};
use serde::{Deserialize, Serialize};

use crate::rules::{
    ATTACKER,
    planning::Commitment,
    unit::{Gear, Stance, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// A grid pick with its list of breaches. An empty list is drawn at random if one is needed.
    Pick {
        option: u8,
        breaches: Vec<Point>,
    },
    /// The first grid option, with the scenario's breach list or rally point.
    Listed,
    Rally(Point),
    Place {
        unit: UnitId,
        to: Point,
    },
    Equip {
        unit: UnitId,
        gear: Option<Gear>,
        from: Option<UnitId>,
    },
    /// Deploys every defender in this stance, where it can be.
    All(Stance),
    /// Ends a side's set-up. Whatever secret it has not chosen is drawn at random.
    Ready,
    Command(Command),
    /// The standing order of SI-70.
    Target {
        unit: UnitId,
        target: Option<UnitId>,
    },
    End,
}

/// SI-21: a unit's one order of the turn. Every part is optional.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    pub unit: UnitId,
    pub discard: bool,
    pub to: Option<Point>,
    pub stance: Option<Stance>,
    pub declare: Option<Declaration>,
}

impl Command {
    pub fn hold(unit: UnitId) -> Command {
        Command {
            unit,
            discard: false,
            to: None,
            stance: None,
            declare: None,
        }
    }

    pub fn stance(unit: UnitId, stance: Stance) -> Command {
        Command {
            stance: Some(stance),
            ..Command::hold(unit)
        }
    }

    pub fn is_hold(&self) -> bool {
        *self == Command::hold(self.unit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Declaration {
    Assault { at: Point, advance: bool },
    Batter { at: Point },
}

impl Declaration {
    /// An assault with the side's default: attackers advance and defenders stay.
    pub fn assault(side: Side, at: Point) -> Declaration {
        Declaration::Assault {
            at,
            advance: side == ATTACKER,
        }
    }

    pub fn at(self) -> Point {
        match self {
            Declaration::Assault { at, .. } | Declaration::Batter { at } => at,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Plan {
    Commit(Commitment),
    Rally(Point),
    Place {
        unit: UnitId,
        to: Point,
    },
    Equip {
        unit: UnitId,
        gear: Option<Gear>,
        from: Option<UnitId>,
    },
    Stances(Vec<UnitId>, Stance),
    Deployed(Side),
    Command {
        command: Command,
        path: Vec<Point>,
        /// No other unit awaits an order, so the rest of the turn follows.
        last: bool,
    },
    Target {
        unit: UnitId,
        target: Option<UnitId>,
    },
    End(Side),
}

impl Plan {
    pub fn is_undoable(&self) -> bool {
        !matches!(
            self,
            Plan::Commit(_) | Plan::Deployed(_) | Plan::End(_) | Plan::Command { last: true, .. }
        )
    }
}
