//! What happens in a battle, each holding only what its audience may know.

use sandtable_core::{Dir, Outcome, Point, Side};

use crate::{
    dice::Sum,
    flight::Manoeuvre,
    fog::Record,
    order::{Bar, Barrage, Setting},
    troops::{Id, Spell, Units},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Deployment,
    Deployed(Side),
    Placed {
        unit: Id,
        at: Point,
        facing: Dir,
    },
    Ready(Side),
    Lodged(Id, Barrage),
    Stood(Units, Setting),
    /// An order for the barrage, or with `None` the deed that was to follow a move.
    Lapsed(Id, Option<Barrage>, Bar),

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
        unit: Id,
        with: Units,
        gait: Gait,
        path: Vec<Point>,
        vanished: bool,
    },
    Turned(Id, Dir),
    Flew {
        unit: Id,
        path: Vec<Point>,
        entered: bool,
        last: Manoeuvre,
    },
    Blocked {
        unit: Id,
        by: Id,
        at: Point,
    },
    Spotted {
        unit: Id,
        at: Point,
    },

    Fight(Fight),

    Searched {
        unit: Id,
        at: Point,
    },
    Delivered(Record),
    SetDown {
        character: Id,
        at: Point,
    },
    Ruled(String),
}

/// A shot, combat or spell, or one of its results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fight {
    Shot {
        unit: Id,
        target: Id,
        missile: Missile,
        from: Point,
        to: Point,
        sum: Sum,
    },
    /// The attacker and then the defender, who may have no roll.
    Melee {
        units: [Id; 2],
        areas: [Point; 2],
        rolls: [Option<Told>; 2],
        swoop: bool,
    },
    /// The sum behind a unit's [`Told::Result`], for its owner.
    Reckoned(Id, Sum),
    Bombarded {
        unit: Id,
        from: Point,
        at: Point,
        sum: Sum,
        fire: bool,
    },
    Malfunction(Id),
    Damaged {
        at: Point,
        left: u8,
    },
    Ignited(Point),
    BurntOut(Point),

    Hit {
        unit: Id,
        sum: Sum,
        result: Reaction,
    },
    Cornered(Id),
    Wounded {
        unit: Id,
        lost: u8,
        left: u8,
        harm: Harm,
        petrified: bool,
    },
    Petrified(Id),
    Removed {
        unit: Id,
        at: Option<Point>,
        fate: Fate,
    },
    CasualtyTest {
        character: Id,
        die: u8,
        lone: bool,
    },
    Nerve {
        unit: Id,
        sum: Sum,
        passed: bool,
        recovering: bool,
    },
    Evasion {
        unit: Id,
        die: u8,
        evaded: bool,
    },
    /// A roll to get under a unit's SP.
    Effort {
        unit: Id,
        feat: Feat,
        die: u8,
        added: u8,
        sp: u8,
    },

    /// A spell that had the energy. Petrify has no artillery roll.
    Cast {
        mage: Id,
        spell: Spell,
        target: Id,
        from: Point,
        to: Point,
        sum: Option<Sum>,
    },
    Kindled(Id),
    /// A cloud's roll, or `None` when its time is up.
    Cloud {
        at: Point,
        die: Option<u8>,
    },
    Wandered {
        unit: Id,
        die: u8,
    },
    Terror {
        unit: Id,
        target: Id,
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
