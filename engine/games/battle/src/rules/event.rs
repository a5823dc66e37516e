//! What can happen in a battle. A unit in an event is as it stood once the thing had happened.

use sandtable_core::{BySide, Point, Refusal, Side, roster::Label};

use crate::rules::{
    board::Unit,
    combat::{Attack, Blow, Cure},
    morale::Test,
};

/// Every event is public but [`Event::Placed`], [`Event::Skipped`] and an umpire's placing of a unit
/// in deployment. A move's `die` is `None` if it was already told.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Deployment,
    ArmyRolled {
        side: Side,
        die: u8,
        army: Vec<Label>,
    },
    Placed {
        units: Vec<Unit>,
        ready: bool,
    },
    Deployed {
        side: Side,
        units: Vec<Unit>,
    },
    Turn {
        turn: u8,
        side: Side,
    },
    Activations {
        side: Side,
        die: u8,
        limit: u8,
    },
    Turned {
        unit: Unit,
        enemy: Unit,
    },
    Arrived(Unit),
    Rolled {
        unit: Unit,
        die: Option<u8>,
    },
    Moved {
        unit: Unit,
        from: Point,
        die: Option<u8>,
    },
    Charged {
        unit: Unit,
        from: Point,
        die: Option<u8>,
        target: Unit,
    },
    FellShort {
        unit: Unit,
        from: Point,
        die: Option<u8>,
        target: Unit,
    },
    /// Why a unit sat out a group's order.
    Skipped(Refusal),
    Rallied {
        general: Unit,
        target: Unit,
        rolled: u8,
    },
    Ordered {
        general: Unit,
        most: u8,
    },
    OrderTested {
        unit: Unit,
        test: Test,
    },
    Attacked {
        attacker: Unit,
        target: Unit,
        attack: Attack,
        blow: Blow,
    },
    Healed {
        caster: Unit,
        target: Unit,
        cure: Cure,
    },
    Eliminated(Unit),
    MoraleTested {
        unit: Unit,
        test: Test,
    },
    Routed {
        unit: Unit,
        from: Point,
    },
    Cornered(Unit),
    Fled(Unit),
    Pursued {
        unit: Unit,
        from: Point,
        router: Unit,
        test: Test,
    },
    ArmyTested {
        side: Side,
        die: u8,
        left: u8,
        holds: bool,
    },
    Scored {
        side: Side,
        scores: BySide<u8>,
    },
    /// The umpire has given a side a unit before the battle.
    Joined(Unit),
    /// The umpire has changed a unit.
    Overruled(Unit),
}
