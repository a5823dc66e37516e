//! What happens in a battle, each holding only what its audience may know.

use sandtable_core::{Bar, Dir, Outcome, PieceId, Point, Side};

use crate::rules::{
    dice::Sum,
    flight::Manoeuvre,
    fog::Record,
    order::{Barrage, Setting},
    troops::{Spell, Units},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Deployment,
    Deployed(Side),
    Placed {
        unit: PieceId,
        at: Point,
        facing: Dir,
    },
    Ready(Side),
    Lodged(PieceId, Barrage),
    Stood(Units, Setting),
    /// An order for the barrage, or with `None` the deed that was to follow a move.
    Lapsed(PieceId, Option<Barrage>, Bar),

    Turn(u8),
    /// The dice that settled the initiative, after any ties.
    Initiative {
        dice: [u8; 2],
        first: Side,
    },
    /// The activation cards drawn, with `None` for the joker.
    Cards(Vec<Option<(Side, u8)>>),
    Step {
        turn: u8,
        side: Side,
        die: Option<u8>,
        allowance: u8,
    },
    Exhausted(Side),
    Over(Outcome),

    /// `path` has only the areas where the audience saw the unit, and `vanished` says that it went on.
    Moved {
        unit: PieceId,
        with: Units,
        gait: Gait,
        path: Vec<Point>,
        vanished: bool,
    },
    Turned(PieceId, Dir),
    Flew {
        unit: PieceId,
        path: Vec<Point>,
        entered: bool,
        last: Manoeuvre,
    },
    Blocked {
        unit: PieceId,
        by: PieceId,
        at: Point,
    },
    Spotted {
        unit: PieceId,
        at: Point,
    },

    Fight(Fight),

    Searched {
        unit: PieceId,
        at: Point,
    },
    Delivered(Record),
    SetDown {
        character: PieceId,
        at: Point,
    },
    Ruled(String),
}

/// A shot, combat or spell, or one of its results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fight {
    Shot {
        unit: PieceId,
        target: PieceId,
        missile: Missile,
        from: Point,
        to: Point,
        sum: Sum,
    },
    /// The attacker and then the defender, who may have no roll.
    Melee {
        units: [PieceId; 2],
        areas: [Point; 2],
        rolls: [Option<Told>; 2],
        swoop: bool,
    },
    /// The sum behind a unit's [`Told::Result`], for its owner.
    Reckoned(PieceId, Sum),
    Bombarded {
        unit: PieceId,
        from: Point,
        at: Point,
        sum: Sum,
        fire: bool,
    },
    Malfunction(PieceId),
    Damaged {
        at: Point,
        left: u8,
    },
    Ignited(Point),
    BurntOut(Point),

    Hit {
        unit: PieceId,
        sum: Sum,
        result: Reaction,
    },
    Cornered(PieceId),
    Wounded {
        unit: PieceId,
        lost: u8,
        left: u8,
        harm: Harm,
        petrified: bool,
    },
    Petrified(PieceId),
    Removed {
        unit: PieceId,
        at: Option<Point>,
        fate: Fate,
    },
    CasualtyTest {
        character: PieceId,
        die: u8,
        lone: bool,
    },
    Nerve {
        unit: PieceId,
        sum: Sum,
        passed: bool,
        recovering: bool,
    },
    Evasion {
        unit: PieceId,
        die: u8,
        evaded: bool,
    },
    /// A roll to get under a unit's SP.
    Effort {
        unit: PieceId,
        feat: Feat,
        die: u8,
        added: u8,
        sp: u8,
    },

    /// A spell that had the energy. Petrify has no artillery roll.
    Cast {
        mage: PieceId,
        spell: Spell,
        target: PieceId,
        from: Point,
        to: Point,
        sum: Option<Sum>,
    },
    Kindled(PieceId),
    /// A cloud's roll, or `None` when its time is up.
    Cloud {
        at: Point,
        die: Option<u8>,
    },
    Wandered {
        unit: PieceId,
        die: u8,
    },
    Terror {
        unit: PieceId,
        target: PieceId,
        at: Point,
    },
}

/// As much of a roll in close combat as everyone may know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Told {
    Sum(Sum),
    /// Only whether it hit.
    Result(bool),
}

impl From<Fight> for Event {
    fn from(fight: Fight) -> Event {
        Event::Fight(fight)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    March,
    Advance,
    Retreat,
    Retire,
    Wander,
    Stampede,
    Rout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missile {
    Volley,
    Skyward,
    Reaction,
    Rider,
    Breath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Loss,
    Retreat,
    /// A creature loses 1 SP and stands.
    Endure,
    Stampede,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Hit,
    Fireball,
    Fire,
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Destroyed,
    Killed,
    Trampled,
    BlownUp,
    BoltedOff,
    Crashed,
    Fled,
    Neglected,
    Withdrew,
    Tired,
    Overruled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Energy(Spell),
    Save,
    Control,
    Snatch,
    Cling,
}
