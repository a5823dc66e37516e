//! One melee: the dice that each unit rolls, and who is beaten.

use sandtable_core::Chance;

use crate::{
    Siege,
    rules::{
        board::Position,
        dice::{Attack, Handful, Strike},
        fortress::Kind,
        unit::{Gear, RANK, Unit},
    },
};

/// SI-48: the rows of the melee table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frontage {
    Ladder,
    SiegeTower,
    Doorway,
    Parapet,
    Open,
}

/// A melee about to be fought. Each pair is the assaulter's, then the target's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Melee {
    pub units: [Unit; 2],
    pub frontage: Frontage,
    pub attacks: [Attack; 2],
    hordes: [bool; 2],
}

/// How a melee came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The models that each has left.
    pub left: [u8; 2],
    pub outranking: [u8; 2],
    pub totals: [u8; 2],
}

impl Position<'_> {
    /// SI-48: the first row that matches the cells as they are now.
    pub fn melee(self, assaulter: &Unit, target: &Unit) -> Melee {
        let cells = [assaulter, target].map(|unit| self.footing(unit));
        let is_doorway =
            |kind: &Kind| matches!(kind, Kind::Tower | Kind::Keep | Kind::Gate | Kind::OpenGate);
        let frontage = match self.climbing_gear(assaulter, target.at) {
            Some(Gear::SiegeTower) => Frontage::SiegeTower,
            Some(_) => Frontage::Ladder,
            None if cells.iter().any(is_doorway) => Frontage::Doorway,
            None if cells.iter().any(|kind| kind.is_wall()) => Frontage::Parapet,
            None => Frontage::Open,
        };
        Melee::new(self.siege, [*assaulter, *target], frontage)
    }
}

impl Melee {
    pub fn new(siege: &Siege, units: [Unit; 2], frontage: Frontage) -> Melee {
        let (dice, penalties): ([u8; 2], [u8; 2]) = match frontage {
            Frontage::Ladder => ([3, 5], [1, 0]),
            Frontage::SiegeTower | Frontage::Open => ([5, 5], [0, 0]),
            Frontage::Doorway => ([3, 3], [0, 0]),
            Frontage::Parapet => ([4, 4], [0, 0]),
        };
        let attack = |striker: usize| {
            let (unit, foe) = (&units[striker], &units[1 - striker]);
            Attack {
                side: unit.side,
                handful: Handful {
                    dice: dice[striker].min(unit.models),
                    need: siege.troop(unit).melee + penalties[striker],
                },
                halved: false,
                save: siege.troop(foe).save,
                models: foe.models,
            }
        };
        Melee {
            units,
            frontage,
            attacks: [0, 1].map(attack),
            hordes: units.map(|unit| siege.troop(&unit).horde),
        }
    }

    /// SI-48: both strike at the same moment, though the assaulter's dice are rolled first.
    pub fn fight(&self, chance: &mut dyn Chance) -> [Strike; 2] {
        self.attacks.map(|attack| attack.roll(chance))
    }

    /// SI-53: the models that each unit removed, plus any outranking.
    pub fn score(&self, removed: [u8; 2]) -> Score {
        let left = [0, 1].map(|unit| self.units[unit].models - removed[1 - unit]);
        let outranking = [0, 1].map(|unit| {
            // SI-49, SI-50: ranks count only where both can use them.
            let outranks =
                self.frontage == Frontage::Open && left[unit] / RANK > left[1 - unit] / RANK;
            // SI-51, SI-52: a horde gains a further 1.
            u8::from(outranks) + u8::from(outranks && self.hordes[unit])
        });
        Score {
            left,
            outranking,
            totals: [0, 1].map(|unit| removed[unit] + outranking[unit]),
        }
    }
}

/// The models that each unit removed.
pub fn removed(strikes: &[Strike; 2]) -> [u8; 2] {
    strikes.each_ref().map(|strike| strike.lost)
}

impl Score {
    /// SI-53: which unit must test, and its penalty. Nobody does after a tie or a wiping out.
    pub fn beaten(&self) -> Option<(usize, u8)> {
        let [assaulter, target] = self.totals;
        (assaulter != target && !self.left.contains(&0))
            .then(|| (usize::from(target < assaulter), assaulter.abs_diff(target)))
    }
}
