//! Units, their profiles and the gear that they carry.

use std::fmt;

use sandtable_core::{Icon, Point, Side, file::Field, prose};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most units that a side may have, counting any that an umpire adds.
pub const MAX_UNITS: usize = 20;
/// The highest unit number.
pub const MAX_NUMBER: u8 = 99;
/// SI-50: the models in a full rank.
pub const RANK: u8 = 5;

/// SI-8: a profile. Each skill and the Save is the least that a die must show.
#[derive(Clone, Debug)]
pub struct Troop {
    pub icon: Icon,
    pub models: u8,
    pub melee: u8,
    pub shooting: u8,
    pub save: u8,
    pub morale: u8,
    pub bows: bool,
    pub horde: bool,
    pub rebellious: bool,
}

/// A unit as it is listed.
#[derive(Clone, Debug)]
pub struct Profile {
    pub troop: u8,
    pub gear: Option<Gear>,
    /// Its cell as it is written, unless it is to take any in its side's zone.
    pub at: Option<Field<String>>,
}

/// A unit's scenario number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u8);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A unit as it stands, all of which is public (SI-74). It has no facing (SI-9).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    /// Its profile's place among the scenario's troops.
    pub troop: u8,
    /// Its cell, or where it was lost.
    pub at: Point,
    pub models: u8,
    pub gear: Option<Gear>,
    pub stance: Stance,
    pub routed: bool,
    pub turn: Activity,
}

/// What a unit has done in the present turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Fresh,
    /// SI-20, SI-66: it quarrelled or rallied.
    Idle,
    /// It has had its order, and kept its cell.
    Stood,
    Moved,
    /// It has declared an assault or battering.
    Declared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Up,
    FullCover,
}

impl Stance {
    pub fn other(self) -> Stance {
        match self {
            Stance::Up => Stance::FullCover,
            Stance::FullCover => Stance::Up,
        }
    }
}

/// An item that an attacking unit carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gear {
    Ram,
    SiegeTower,
    Ladder,
}

impl Gear {
    /// In the order in which gear is given out by default.
    pub const ALL: [Gear; 3] = [Gear::Ram, Gear::SiegeTower, Gear::Ladder];

    pub fn name(self) -> &'static str {
        match self {
            Gear::Ram => "ram",
            Gear::SiegeTower => "siege tower",
            Gear::Ladder => "ladder",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Gear::Ram => Icon::SiegeRam,
            Gear::SiegeTower => Icon::SiegeTower,
            Gear::Ladder => Icon::Ladder,
        }
    }

    pub fn climbs(self) -> bool {
        self != Gear::Ram
    }

    /// "1 ram", "2 ladders": one entry for each kind in a stock.
    pub fn tally(stock: &[Gear]) -> Vec<String> {
        let entry = |gear: Gear| {
            let count = stock.iter().filter(|&&item| item == gear).count();
            (count > 0).then(|| prose::count(count, gear.name(), &format!("{}s", gear.name())))
        };
        Gear::ALL.into_iter().filter_map(entry).collect()
    }
}

impl Unit {
    pub fn new(id: UnitId, side: Side, troop: u8, models: u8, at: Point) -> Unit {
        Unit {
            id,
            side,
            troop,
            at,
            models,
            gear: None,
            stance: Stance::Up,
            routed: false,
            turn: Activity::Fresh,
        }
    }

    /// SI-10: a unit with no models is removed.
    pub fn is_alive(&self) -> bool {
        self.models > 0
    }

    pub fn is_steady(&self) -> bool {
        self.is_alive() && !self.routed
    }

    /// SI-20, SI-21: a steady unit that is not idle takes one order.
    pub fn awaits_order(&self) -> bool {
        self.is_steady() && self.turn == Activity::Fresh
    }

    /// SI-22: the most steps in its move.
    pub fn pace(&self) -> u16 {
        match self.gear {
            None => 3,
            Some(Gear::Ladder | Gear::Ram) => 2,
            Some(Gear::SiegeTower) => 1,
        }
    }
}
