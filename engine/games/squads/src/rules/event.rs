//! What can happen. SQ-78: every die is public.

use sandtable_core::{Bar, Chance, Dir, PieceId, Point, Side};

use crate::rules::{
    board::Stance,
    duel::Duel,
    order::{Question, Spot, Trigger},
    troops::FigureId,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Deploying(Side),
    Deployed(PieceId, Point),
    Appointed(PieceId),
    Turn {
        round: u8,
        side: Side,
    },
    SmokeCleared(Side),
    Held(PieceId),
    /// The trigger is in its owner's version alone.
    Watching(PieceId, Option<Trigger>),
    WatchEnded(PieceId),
    Packs {
        unit: PieceId,
        dice: Vec<Die>,
        second: Vec<Die>,
        harm: Vec<Harm>,
    },
    Moved(Movement),
    Lurched {
        unit: PieceId,
        dir: Dir,
        steps: u8,
        path: Vec<Point>,
    },
    Relieved(PieceId),
    Fired {
        volley: Volley,
        target: PieceId,
        trigger: Option<Trigger>,
    },
    Lobbed {
        volley: Volley,
        shifted_from: Option<Point>,
    },
    Smoked(PieceId, Point),
    Passed(PieceId),
    /// Overwatch made a shooting action illegal as the Movement Phase closed.
    Forestalled(PieceId, Bar),
    Fought {
        duel: Duel,
        places: [Point; 2],
        tally: Tally,
    },
    Tested(Test),
    Rallying(Test),
    Withdrew(PieceId),
    Retreated {
        unit: PieceId,
        dice: [u8; 2],
        path: Vec<Point>,
    },
    Fled(PieceId, Vec<Harm>),
    Shifting(Side, bool),
    Measured {
        ends: [Spot; 2],
        points: [Point; 2],
        seen: bool,
    },
    Answered(Question),
    Ruled(String),
    Objective(Point, Tenure),
    Scored([u16; 2]),
}

/// How an objective has changed hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tenure {
    Taken(Side),
    /// This side has come to claim it too, so neither holds it.
    Contested(Side),
    /// This side no longer claims it, and nor does the other.
    Lost(Side),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    pub unit: PieceId,
    pub stance: Stance,
    pub target: Option<PieceId>,
    pub jumped: bool,
    pub alighted: bool,
    /// That of the lowest-numbered figure that moved, from its start.
    pub path: Vec<Point>,
}

/// A unit's shooting, from its lead figure's point to the point aimed at.
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub unit: PieceId,
    pub from: Point,
    pub to: Point,
    pub tally: Tally,
}

/// 2d6 against a unit's Nerve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub unit: PieceId,
    pub dice: [u8; 2],
    pub nerve: u8,
}

impl Test {
    /// SQ-57, SQ-61: a test is passed if the total does not exceed the Nerve.
    pub fn is_passed(self) -> bool {
        self.dice[0] + self.dice[1] <= self.nerve
    }
}

/// A die rolled against a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub face: u8,
    pub passed: bool,
}

/// Rolls a die that needs a score, and notes it.
pub fn roll(need: u8, dice: &mut dyn Chance, noted: &mut Vec<Die>) -> bool {
    let roll = dice.successes(1, need);
    let passed = roll.successes == 1;
    noted.extend(roll.dice.first().map(|&face| Die { face, passed }));
    passed
}

/// The dice and the effects of one attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub call: Vec<Die>,
    pub to_hit: Vec<Die>,
    pub sustained: Vec<u8>,
    pub scatters: Vec<Scatter>,
    /// The centres of the templates that landed.
    pub bursts: Vec<Point>,
    /// SQ-29: the shots held back for a friend's sake.
    pub skipped: u8,
    pub hits: u8,
    pub to_wound: Vec<Die>,
    pub saves: Vec<Die>,
    pub knocks: Vec<Knock>,
    pub jams: Vec<FigureId>,
    pub harm: Vec<Harm>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    /// The scatter die, the distance die and any d8.
    pub dice: Vec<u8>,
    pub drift: Drift,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drift {
    OnTarget,
    Wide(u8, Dir),
    Dud,
    Misfire,
}

/// Wounds taken from a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    pub figure: FigureId,
    pub at: Point,
    pub wounds_left: u8,
    /// Whether it was its unit's last figure, and is gone.
    pub last: bool,
}

/// A hit on a vehicle.
#[derive(Clone, Debug, PartialEq)]
pub struct Knock {
    pub vehicle: PieceId,
    /// Location, penetration and damage, as far as they were rolled.
    pub dice: Vec<u8>,
    pub damage: Damage,
    /// Whether it lost control while under way.
    pub adrift: bool,
    pub bail: Option<Bail>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    AlreadyDestroyed,
    Bounced,
    ControlLost,
    TracksDestroyed,
    DriverKilled,
    SeatEmpty,
    CrewKilled,
    Wrecked,
    GunJammed,
    GunDestroyed,
}

/// What became of a wreck's passengers.
#[derive(Clone, Debug, PartialEq)]
pub struct Bail {
    pub unit: PieceId,
    pub doom: Vec<Die>,
    pub saves: Vec<Die>,
    pub survivors: u8,
}
