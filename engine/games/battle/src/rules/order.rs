//! The orders that a player can give.

use sandtable_core::{Dir, PieceId, Point};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Deploy(Deploy),
    Act(Action),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deploy {
    Place {
        unit: PieceId,
        at: Point,
        facing: Option<Dir>,
    },
    /// Places every unit afresh, sensibly and by secret luck.
    Random,
    /// Places every unit in the plain line of BA-101.
    Line,
    /// Places the remaining units as [`Deploy::Random`] does, and finishes.
    Ready,
}

/// An order of a player turn. A group with no `units` is the whole side.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Turn {
        unit: PieceId,
        enemy: PieceId,
    },
    Move {
        units: Vec<PieceId>,
        aim: Aim,
        facing: Option<Dir>,
    },
    /// Commits a unit to a move, bringing it on first if it is a reinforcement.
    Roll {
        unit: PieceId,
        entry: Option<Point>,
    },
    Stay,
    Rally {
        general: PieceId,
        target: PieceId,
    },
    Command {
        general: PieceId,
    },
    Pick(Vec<PieceId>),
    Shoot {
        units: Vec<PieceId>,
        target: PieceId,
    },
    Heal {
        caster: PieceId,
        target: PieceId,
    },
    Strike {
        unit: PieceId,
        target: PieceId,
    },
    End,
}

/// Where a move is meant to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Here,
    /// Exactly there once the unit is committed, and before that as near as it can.
    To(Point),
    Toward(Point),
    /// As near to an enemy as it can without charging.
    Near(PieceId),
    /// In contact with an enemy, at a given point or by the shortest way.
    Charge(PieceId, Option<Point>),
}

impl Action {
    pub fn march(unit: PieceId, aim: Aim, facing: Option<Dir>) -> Action {
        let units = vec![unit];
        Action::Move { units, aim, facing }
    }

    pub fn charge(unit: PieceId, target: PieceId) -> Action {
        Action::march(unit, Aim::Charge(target, None), None)
    }

    pub fn shoot(unit: PieceId, target: PieceId) -> Action {
        let units = vec![unit];
        Action::Shoot { units, target }
    }
}
