//! The handful of dice behind every attack: hits, then Saves, then losses.

use sandtable_core::{Chance, Side, chance::Roll};

/// Some dice, each of which succeeds on `need` or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handful {
    pub dice: u8,
    pub need: u8,
}

/// A handful as it fell.
#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub need: u8,
    pub faces: Vec<u8>,
    pub successes: u8,
}

impl Handful {
    /// SI-8: when more than 6 is needed, the roll fails and no die is thrown.
    pub fn throw(self, chance: &mut dyn Chance) -> Throw {
        let thrown = if self.need > 6 { 0 } else { self.dice };
        let Roll { dice, successes } = chance.successes(thrown.into(), self.need);
        Throw {
            need: self.need,
            faces: dice,
            successes: successes as u8,
        }
    }
}

/// The share of dice that show at least `need`.
pub fn share(need: u8) -> f32 {
    f32::from(7_u8.saturating_sub(need)) / 6.0
}

/// One unit's shooting, bombardment or blows, with every modifier applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// The side that attacks.
    pub side: Side,
    pub handful: Handful,
    pub halved: bool,
    /// The target's Save.
    pub save: u8,
    /// The target's models.
    pub models: u8,
}

/// What came of an attack.
#[derive(Clone, Debug, PartialEq)]
pub struct Strike {
    pub to_hit: Throw,
    /// After any halving.
    pub hits: u8,
    pub saves: Throw,
    pub lost: u8,
}

impl Attack {
    pub fn roll(self, chance: &mut dyn Chance) -> Strike {
        let to_hit = self.handful.throw(&mut chance.high_for(self.side));
        // SI-31, SI-32: each attack is halved by itself, rounding up.
        let hits = if self.halved {
            to_hit.successes.div_ceil(2)
        } else {
            to_hit.successes
        };

        // SI-10: one Save for each hit, however few models are left.
        let saves = Handful {
            dice: hits,
            need: self.save,
        };
        let saves = saves.throw(&mut chance.high_for(self.side.enemy()));
        Strike {
            lost: (hits - saves.successes).min(self.models),
            to_hit,
            hits,
            saves,
        }
    }

    /// Roughly how many models it removes, for the computer player.
    pub fn harm(self) -> f32 {
        let hits = f32::from(self.handful.dice) * share(self.handful.need);
        let hits = if self.halved { hits * 0.6 } else { hits };
        (hits * (1.0 - share(self.save))).min(self.models.into())
    }
}
