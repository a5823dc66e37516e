//! The types of unit, their ratings and their traits.

use sandtable_core::{Icon, PieceId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{
    magic::SPELL_RANGE,
    set::{Member, Set},
};

/// The side listed first comes first, and spares come last.
pub type Units = Set<PieceId>;

impl Member for PieceId {
    fn bit(self) -> u8 {
        self.0
    }
}

/// Which rules a unit follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    LightInfantry,
    HeavyInfantry,
    Rabble,
    LightCavalry,
    HeavyCavalry,
    Chariots,
    Monster,
    WarBeast,
    WarMachine,
    SiegeEngine,
    Bombard,
    Commander,
    Hero,
    Mage,
    Spies,
    FlyingFighters,
    Dragon,
    Nazgul,
    GiantEagles,
}

/// What a type is before its scenario changes anything.
pub struct Ratings {
    pub name: &'static str,
    pub sp: u8,
    pub pace: u8,
    pub range: u8,
    pub icon: Icon,
}

impl Kind {
    /// HA-9, HA-11 and HA-89.
    pub fn ratings(self, weapon: Option<Weapon>) -> Ratings {
        let missile = weapon.map_or(0, Weapon::range);
        let (name, sp, pace, range, icon) = match self {
            Kind::LightInfantry => match weapon {
                Some(Weapon::Javelins) => ("Light Infantry", 3, 3, missile, Icon::ThrownSpear),
                Some(Weapon::Slings) => ("Light Infantry", 2, 3, missile, Icon::Sling),
                _ => ("Light Infantry", 2, 3, missile, Icon::Bowman),
            },
            Kind::HeavyInfantry => ("Heavy Infantry", 4, 2, missile, Icon::Pikeman),
            Kind::Rabble => ("Rabble", 2, 3, missile, Icon::Pitchfork),
            Kind::LightCavalry => ("Light Cavalry", 2, 4, missile, Icon::HorseHead),
            Kind::HeavyCavalry => ("Heavy Cavalry", 3, 3, missile, Icon::MountedKnight),
            Kind::Chariots => ("Chariots", 2, 3, 2, Icon::Chariot),
            Kind::Monster => ("Monster", 4, 2, missile, Icon::Troll),
            Kind::WarBeast => ("War Beast", 3, 3, 2, Icon::Elephant),
            Kind::WarMachine => ("War Machine", 1, 2, 6, Icon::Ballista),
            Kind::SiegeEngine => ("Siege Engine", 2, 0, 6, Icon::Trebuchet),
            Kind::Bombard => ("Bombard", 2, 0, 5, Icon::Cannon),
            Kind::Commander => ("Commander", 6, 3, missile, Icon::Crown),
            Kind::Hero => ("Hero", 6, 3, missile, Icon::SwordBrandish),
            Kind::Mage => ("Mage", 6, 3, missile, Icon::WizardFace),
            Kind::Spies => ("Spies", 2, 12, 0, Icon::Raven),
            Kind::FlyingFighters => ("Flying Fighters", 3, 12, 0, Icon::GriffinSymbol),
            Kind::Dragon => ("Dragon", 4, 10, 4, Icon::DragonHead),
            Kind::Nazgul => ("Nazgul", 5, 8, 0, Icon::Spectre),
            Kind::GiantEagles => ("Giant Eagles", 3, 9, 0, Icon::EagleHead),
        };
        Ratings {
            name,
            sp,
            pace,
            range,
            icon,
        }
    }

    pub fn is_infantry(self) -> bool {
        matches!(
            self,
            Kind::LightInfantry | Kind::HeavyInfantry | Kind::Rabble
        )
    }

    pub fn is_artillery(self) -> bool {
        self == Kind::WarMachine || self.is_fixed()
    }

    /// HA-26: it never leaves the area where it deploys.
    pub fn is_fixed(self) -> bool {
        matches!(self, Kind::SiegeEngine | Kind::Bombard)
    }

    pub fn is_character(self) -> bool {
        matches!(self, Kind::Commander | Kind::Hero | Kind::Mage)
    }

    pub fn is_creature(self) -> bool {
        matches!(self, Kind::Monster | Kind::WarBeast)
    }

    pub fn is_flier(self) -> bool {
        self.hovers() || matches!(self, Kind::Spies | Kind::FlyingFighters | Kind::GiantEagles)
    }

    /// HA-89: these hold position by hovering, and other fliers by circling.
    pub fn hovers(self) -> bool {
        matches!(self, Kind::Dragon | Kind::Nazgul)
    }

    /// HA-109.
    pub fn is_mount(self) -> bool {
        matches!(self, Kind::FlyingFighters | Kind::Dragon)
    }

    /// HA-127: it can hold an area, and keeps its side in the battle.
    pub fn is_troops(self) -> bool {
        !self.is_character() && !self.is_flier()
    }

    /// HA-33.
    pub fn is_heavy(self) -> bool {
        self.is_creature()
            || matches!(
                self,
                Kind::HeavyInfantry | Kind::HeavyCavalry | Kind::Dragon
            )
    }
}

/// How steady a unit is when hit or frightened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Elite,
    #[default]
    Average,
    Poor,
}

impl Quality {
    /// HA-37: the least roll that is a retreat and not a loss. HA-43: the least that passes a nerve test.
    pub fn steady_on(self) -> i8 {
        match self {
            Quality::Elite => 3,
            Quality::Average => 4,
            Quality::Poor => 5,
        }
    }

    /// HA-37: the least score on which a creature stampedes.
    pub fn stampedes_on(self) -> i8 {
        match self {
            Quality::Elite => 5,
            Quality::Average => 4,
            Quality::Poor => 3,
        }
    }
}

/// What a unit or its rider shoots with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Bows,
    Slings,
    Javelins,
}

impl Weapon {
    pub fn range(self) -> u8 {
        if self == Weapon::Javelins { 2 } else { 3 }
    }
}

/// What a Mage may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Spell {
    Fireball,
    Petrify,
    Mist,
}

impl Spell {
    pub fn name(self) -> &'static str {
        match self {
            Spell::Fireball => "Fireball",
            Spell::Petrify => "Petrify",
            Spell::Mist => "Shroud in Mist",
        }
    }
}

/// A special rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    Fearless,
    Tree,
    Marksmen,
    GreekFire,
    Heavy,
}

impl Member for Trait {
    fn bit(self) -> u8 {
        self as u8
    }
}

/// All that never changes about one unit (HA-10).
#[derive(Clone, Debug)]
pub struct Profile {
    pub icon: Icon,
    pub kind: Kind,
    pub quality: Quality,
    pub sp: u8,
    pub pace: u8,
    /// Of its own shots or its breath, or 0.
    pub range: u8,
    /// On a flier, its rider's.
    pub weapon: Option<Weapon>,
    pub traits: Set<Trait>,
    pub spells: Vec<Spell>,
    /// The flier that this character rides.
    pub mount: Option<PieceId>,
    /// How many turns a flier may stay.
    pub endurance: Option<u8>,
}

impl Profile {
    /// HA-39 and HA-93.
    pub fn knows_fear(&self) -> bool {
        self.kind.is_troops() && !self.traits.has(Trait::Fearless)
    }

    /// HA-28: it shoots from the ground when activated.
    pub fn shoots(&self) -> bool {
        self.range > 0 && !self.kind.is_artillery() && !self.kind.is_flier()
    }

    /// HA-111 and HA-113.
    pub fn shoots_upwards(&self) -> bool {
        self.shoots() && matches!(self.weapon, Some(Weapon::Bows | Weapon::Javelins))
    }

    /// The reach of its shots, breath or spells, or its rider's shots, whichever is the longest.
    pub fn longest_range(&self) -> u8 {
        let spells = SPELL_RANGE * u8::from(!self.spells.is_empty());
        self.range.max(spells).max(self.rider_range().unwrap_or(0))
    }

    /// HA-109, with the longer reach that HA-11 gives marksmen.
    pub fn rider_range(&self) -> Option<u8> {
        let weapon = self.weapon.filter(|_| self.kind.is_mount())?;
        Some(weapon.range() + u8::from(self.traits.has(Trait::Marksmen)))
    }
}
