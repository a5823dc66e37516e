//! What a player may order (HA-128), and what an accepted order becomes.

use sandtable_core::{Dir, PieceId, Point, Side};
use serde::{Deserialize, Serialize};

use crate::rules::{
    dice::Modifiers,
    flight::Manoeuvre,
    state::Activation,
    troops::{Kind, Spell, Units},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Sets the whole army out afresh: at random, or in the standard way.
    Deploy {
        standard: bool,
    },
    Place {
        unit: PieceId,
        at: Point,
        facing: Option<Dir>,
    },
    /// Ends deployment or a step.
    End,
    Act(PieceId, Act),
    Lodge(PieceId, Barrage),
    /// A standing order for one unit, or for all.
    Stand(Option<PieceId>, Setting),
}

/// One part of an activation. A flier flies to wherever the act can be done.
#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Move {
        to: Point,
        via: Vec<Point>,
        facing: Option<Dir>,
        without: Units,
    },
    Face(Dir),
    /// `moving` gives up the bonus for standing still, so as to move afterwards.
    Shoot {
        target: PieceId,
        moving: bool,
    },
    Attack {
        target: PieceId,
        from: Option<Point>,
    },
    Advance,
    Recover,
    Fireball(PieceId),

    Ahead(u8),
    /// Hover or circle.
    Hold,
    Land(Option<Point>),
    TakeOff,
    Withdraw,
    Swoop(PieceId),
    Breathe(PieceId),
    Terrify(PieceId),
    Search(Point),
    Report,
    Rescue(PieceId),
}

impl Act {
    pub fn go(to: Point) -> Act {
        Act::Move {
            to,
            via: Vec::new(),
            facing: None,
            without: Units::default(),
        }
    }

    /// The enemy that it is aimed at.
    pub fn target(&self) -> Option<PieceId> {
        match *self {
            Act::Shoot { target, .. }
            | Act::Attack { target, .. }
            | Act::Fireball(target)
            | Act::Swoop(target)
            | Act::Breathe(target)
            | Act::Terrify(target) => Some(target),
            _ => None,
        }
    }
}

/// HA-129: an area, or a unit wherever it then is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Area(Point),
    Unit(PieceId),
}

/// An order for the next barrage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Barrage {
    /// The standing order applies.
    #[default]
    Unordered,
    HoldFire,
    Shot(Target),
    GreekFire(Target),
    /// One target, or one for each Fireball.
    Cast(Spell, Vec<Target>),
}

/// Which area a unit prefers to retreat to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refuge {
    Home,
    Away,
    Cover,
}

/// When a unit takes a loss instead of retreating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Walls,
    Always,
    Never,
}

/// Whom a casualty test picks first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quarry {
    Mage,
    Commander,
    Hero,
}

impl Quarry {
    /// HA-130: lower is picked sooner.
    pub fn rank(self, kind: Kind) -> u8 {
        match (self, kind) {
            (Quarry::Commander, Kind::Commander) | (Quarry::Hero, Kind::Hero) => 0,
            (_, Kind::Mage) => 1,
            (_, Kind::Commander) => 2,
            _ => 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Stance(Stance),
    Refuge(Refuge),
    Test(Option<Quarry>),
    Save(bool),
    Control(bool),
    React(bool),
    Steady(bool),
    AtWill(bool),
}

/// A unit's standing orders (HA-130), and its order for the next barrage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub barrage: Barrage,
    pub stance: Stance,
    pub refuge: Refuge,
    /// Whether the losses that this unit inflicts are tested.
    pub test: Option<Quarry>,
    pub save: bool,
    pub control: bool,
    pub react: bool,
    /// HA-113: whether it claims the bonus for standing still against fliers.
    pub steady: bool,
    /// Whether it picks its own target in a barrage for which it has no order.
    pub at_will: bool,
}

impl Orders {
    pub fn usual(kind: Kind) -> Orders {
        Orders {
            barrage: Barrage::Unordered,
            stance: Stance::Walls,
            refuge: Refuge::Home,
            test: None,
            save: true,
            control: true,
            react: true,
            steady: true,
            at_will: kind.is_artillery(),
        }
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Stance(stance) => self.stance = stance,
            Setting::Refuge(refuge) => self.refuge = refuge,
            Setting::Test(test) => self.test = test,
            Setting::Save(on) => self.save = on,
            Setting::Control(on) => self.control = on,
            Setting::React(on) => self.react = on,
            Setting::Steady(on) => self.steady = on,
            Setting::AtWill(on) => self.at_will = on,
        }
    }

    pub fn has(&self, setting: Setting) -> bool {
        let mut changed = self.clone();
        changed.set(setting);
        changed == *self
    }
}

#[derive(Clone, Debug)]
pub enum Plan {
    Deploy {
        side: Side,
        standard: bool,
    },
    Place {
        unit: PieceId,
        at: Point,
        facing: Dir,
    },
    Ready(Side),
    End,
    Act(Action),
    Lodge(PieceId, Barrage),
    Stand {
        side: Side,
        units: Units,
        setting: Setting,
    },
}

/// An act worked out: a march or a flight, then a turn, then a deed.
#[derive(Clone, Debug)]
pub struct Action {
    /// The activation that it begins or goes on with.
    pub activation: Activation,
    pub march: Option<March>,
    pub flight: Vec<Manoeuvre>,
    pub face: Option<Dir>,
    pub deed: Option<Deed>,
}

#[derive(Clone, Debug)]
pub struct March {
    pub path: Vec<Point>,
    /// What is left of the move.
    pub spare: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Shoot(PieceId, Modifiers),
    Melee(PieceId),
    Advance(Point),
    Recover,
    Fireball {
        mage: PieceId,
        target: PieceId,
        modifiers: Modifiers,
    },
    Swoop(PieceId),
    Breathe(PieceId),
    Terrify(PieceId),
    Search(Point),
    Rescue(PieceId),
}
