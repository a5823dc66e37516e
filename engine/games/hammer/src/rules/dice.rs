//! What is added to a die, and why.

use std::fmt;

use sandtable_core::prose;

use crate::rules::set::{Member, Set};

/// HA-28, HA-31, HA-58 and HA-112: every attack hits on the same score.
pub const TO_HIT: i8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Sight,
    RangedIn,
    Still,
    Commander,
    Marksmen,
    Hovering,
    Flank,
    Heavy,
    Support,
    Character,
    Monster,
    Weak,
    Cover,
    Uphill,
    Swooped,
    Direct,
    Crossing,
    Petrified,
}

const TABLE: [(Modifier, i8, &str); 18] = [
    (Modifier::Sight, 2, "in sight"),
    (Modifier::RangedIn, 1, "same target"),
    (Modifier::Still, 1, "still"),
    (Modifier::Commander, 1, "Commander"),
    (Modifier::Marksmen, 1, "marksmen"),
    (Modifier::Hovering, 1, "hovering"),
    (Modifier::Flank, 1, "flank"),
    (Modifier::Heavy, 1, "heavy"),
    (Modifier::Support, 1, "support"),
    (Modifier::Character, 2, "character"),
    (Modifier::Monster, 1, "Monster"),
    (Modifier::Weak, -1, "ill-armed"),
    (Modifier::Cover, -1, "cover"),
    (Modifier::Uphill, -1, "uphill"),
    (Modifier::Swooped, -1, "swooped on"),
    (Modifier::Direct, -1, "in flight"),
    (Modifier::Crossing, -2, "crossing"),
    (Modifier::Petrified, -1, "petrified"),
];

impl Member for Modifier {
    fn bit(self) -> u8 {
        self as u8
    }
}

pub type Modifiers = Set<Modifier>;

impl Modifiers {
    fn terms(self) -> impl Iterator<Item = (i8, &'static str)> {
        TABLE
            .iter()
            .filter(move |(modifier, ..)| self.has(*modifier))
            .map(|&(_, value, why)| (value, why))
    }

    pub fn total(self) -> i8 {
        self.terms().map(|(value, _)| value).sum()
    }

    /// The chance of a hit, as the computer player estimates with it.
    pub fn chance(self) -> f32 {
        self.chance_of(TO_HIT)
    }

    /// The chance of scoring at least so much.
    pub fn chance_of(self, need: i8) -> f32 {
        f32::from((7 - need + self.total()).clamp(0, 6)) / 6.0
    }
}

/// A die with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    pub die: u8,
    pub modifiers: Modifiers,
}

impl Sum {
    pub fn score(self) -> i8 {
        self.die as i8 + self.modifiers.total()
    }

    pub fn hits(self) -> bool {
        self.score() >= TO_HIT
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.die)?;
        for (value, why) in self.modifiers.terms() {
            write!(f, "{} {why}", prose::term(value))?;
        }
        if self.modifiers.is_empty() {
            Ok(())
        } else {
            write!(f, " = {}", self.score())
        }
    }
}
