//! What can happen. A unit in an event is a copy of it as it stood at that moment.

use sandtable_core::{BySide, Point, Side};

use crate::rules::{
    board::Stage,
    dice::{Strike, Throw},
    fortress::Kind,
    melee::Melee,
    missiles::Missile,
    morale::{Cause, Test},
    order::Declaration,
    turn::Ending,
    unit::{Gear, Stance, Unit},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Began {
        stage: Stage,
        round: u8,
    },
    /// A side's own pick, told to it alone.
    Picked {
        side: Side,
        option: u8,
        breaches: Vec<Point>,
    },
    /// What everyone else hears of a pick.
    Committed(Side),
    PicksShown {
        picks: BySide<u8>,
        breaches: Vec<Point>,
    },
    RallyChosen(Point),
    RallyShown(Point),
    Placed(Unit),
    Equipped(Unit),
    Stances(Vec<Unit>, Stance),
    Deployed(Side),
    Preferred {
        unit: Unit,
        target: Option<Unit>,
    },
    /// A rebellious unit's roll, before any loss.
    Temper {
        unit: Unit,
        die: u8,
        quarrels: bool,
    },
    Ordered(Deed),
    Volley {
        shooter: Unit,
        target: Unit,
        missile: Missile,
        strike: Strike,
    },
    Fought {
        melee: Melee,
        strikes: [Strike; 2],
    },
    Lapsed {
        unit: Unit,
        declaration: Declaration,
        why: &'static str,
    },
    Advanced {
        unit: Unit,
        to: Point,
        kind: Kind,
    },
    Battered {
        unit: Unit,
        at: Point,
        kind: Kind,
        throw: Throw,
        left: u8,
    },
    /// A gate's last door was broken, or a wall or tower became a breach.
    Broken {
        at: Point,
        kind: Kind,
    },
    /// A unit fell with its wall or tower.
    Crushed {
        unit: Unit,
        throw: Throw,
    },
    /// An attacker opened a gate from within.
    Unbarred(Unit),
    GearLost {
        gear: Gear,
        at: Point,
    },
    Tested {
        unit: Unit,
        cause: Cause,
        test: Test,
        dice: [u8; 2],
    },
    Fled {
        unit: Unit,
        path: Vec<Point>,
    },
    Removed {
        unit: Unit,
        fate: Fate,
    },
    /// The umpire moved a unit, brought it on or changed its strength.
    Adjusted(Unit),
    Ended(Ending),
}

/// What a unit did with its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub unit: Unit,
    pub discarded: Option<Gear>,
    pub path: Vec<Point>,
    pub stance: Option<Stance>,
    /// The gear that it set against a wall.
    pub placed: Option<Gear>,
    /// What it declared, against what kind of cell and whom.
    pub declared: Option<(Declaration, Kind, Option<Unit>)>,
}

/// Why a unit left the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    WipedOut,
    Overrun,
    CutOff,
    Deserted,
    Ruling,
}
