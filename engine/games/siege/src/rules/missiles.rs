//! The Shooting Phase: bows, bombardment and cover.

use std::cmp::Reverse;

use sandtable_core::{
    Side,
    refusal::{Ruled, require},
};

use crate::{
    Siege,
    rules::{
        board::Position,
        dice::{Attack, Handful},
        event::Event,
        fortress::{Kind, distance},
        morale::Cause,
        play::Play,
        unit::{Activity, RANK, Stance, Unit, UnitId},
    },
};

/// SI-28: the range of bows.
pub const RANGE: i16 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    Bows { moved: bool, heavy_cover: bool },
    Bombardment,
}

impl Siege {
    /// SI-28, SI-33: bows are at -1 after moving and at -2 against heavy cover.
    pub(crate) fn bowshot(&self, shooter: &Unit, target: &Unit, heavy_cover: bool) -> Attack {
        let moved = shooter.turn == Activity::Moved;
        let need = self.troop(shooter).shooting + u8::from(moved) + 2 * u8::from(heavy_cover);
        Attack {
            side: shooter.side,
            handful: Handful {
                dice: shooter.models,
                need,
            },
            halved: true,
            save: self.troop(target).save,
            models: target.models,
        }
    }
}

impl Position<'_> {
    /// The attack that one unit can make on another, by bombardment where possible (SI-70).
    pub fn missile(self, shooter: &Unit, target: &Unit) -> Option<(Missile, Attack)> {
        self.try_missile(shooter, target).ok()
    }

    /// That attack, or why there is none, in words that follow the target's name.
    pub fn try_missile(self, shooter: &Unit, target: &Unit) -> Ruled<(Missile, Attack)> {
        let busy = shooter.routed || matches!(shooter.turn, Activity::Idle | Activity::Declared);
        require(!busy, "SI-27", "are safe from a unit that is not free")?;
        require(
            shooter.stance == Stance::Up,
            "SI-35",
            "are safe from a unit in Full Cover",
        )?;
        require(target.stance == Stance::Up, "SI-35", "are in Full Cover")?;
        match self.bombardment(shooter, target) {
            Some(attack) => Ok((Missile::Bombardment, attack)),
            None => self.shot(shooter, target),
        }
    }

    /// SI-39: any unit in a high cell may bombard an enemy beneath it.
    fn bombardment(self, shooter: &Unit, target: &Unit) -> Option<Attack> {
        // SI-42, SI-43: a diagonal is the partial overlap.
        let dice: u8 = match shooter.at.d2(target.at) {
            1 => 5,
            2 => 2,
            _ => return None,
        };
        // SI-46: a siege tower can be bombarded only from height 2.
        let least = if self.has_siege_tower(target) { 2 } else { 1 };
        if self.footing(shooter).height() < least || self.footing(target).is_high() {
            return None;
        }

        // SI-40, SI-41: the skill is unmodified, hits are not halved, and Saves are at -2.
        Some(Attack {
            side: shooter.side,
            handful: Handful {
                dice: dice.min(shooter.models),
                need: self.siege.troop(shooter).shooting,
            },
            halved: false,
            save: self.siege.troop(target).save + 2,
            models: target.models,
        })
    }

    /// SI-28: bows shoot at an enemy in range and in sight that they could hit on a 6.
    fn shot(self, shooter: &Unit, target: &Unit) -> Ruled<(Missile, Attack)> {
        require(
            self.siege.troop(shooter).bows,
            "SI-39",
            "are not beneath them",
        )?;
        let is_near = distance(shooter.at, target.at) <= RANGE;
        require(is_near, "SI-28", "are out of range")?;
        let heavy_cover = self.has_heavy_cover(target, shooter);
        let mut attack = self.siege.bowshot(shooter, target, heavy_cover);
        // SI-29: a parapet holds two ranks.
        if self.footing(shooter).is_high() {
            attack.handful.dice = attack.handful.dice.min(2 * RANK);
        }

        let moved = shooter.turn == Activity::Moved;
        require(
            attack.handful.need <= 6,
            "SI-28",
            "are too well covered to hit",
        )?;
        require(self.sees(shooter, target), "SI-30", "are out of sight")?;
        Ok((Missile::Bows { moved, heavy_cover }, attack))
    }

    /// SI-34.
    fn has_heavy_cover(self, target: &Unit, shooter: &Unit) -> bool {
        let footing = self.footing(target);
        footing.is_high()
            || footing == Kind::Courtyard && self.footing(shooter) == Kind::Field
            || self.has_siege_tower(target)
    }

    /// SI-70: the preferred target, or else the most dice of bombardment, or else the nearest.
    pub fn aim(self, shooter: &Unit, preferred: Option<UnitId>) -> Option<(Unit, Missile, Attack)> {
        let legal = self.board.army(shooter.side.enemy()).filter_map(|target| {
            let (missile, attack) = self.missile(shooter, target)?;
            Some((*target, missile, attack))
        });
        legal.min_by_key(|(target, missile, attack)| {
            let (bombarding, range) = match missile {
                Missile::Bombardment => (attack.handful.dice, 0),
                Missile::Bows { .. } => (0, distance(shooter.at, target.at)),
            };
            let other = Some(target.id) != preferred;
            (other, Reverse(bombarding), range, target.id)
        })
    }
}

impl Play<'_, '_> {
    /// SI-26, SI-27: both sides attack, the inactive one first.
    pub fn shooting_phase(&mut self, active: Side) {
        let before = self.board.clone();
        for side in [active.enemy(), active] {
            self.for_each_unit(|play, unit| {
                if unit.side == side {
                    play.volley(unit);
                }
            });
        }

        // SI-60: the loss of a quarter calls for a test.
        self.for_each_unit(|play, unit| {
            let had = before[unit.id].models;
            if !unit.routed && (had - unit.models) * 4 >= had {
                play.test_morale(unit.id, Cause::Missiles);
            }
        });
    }

    fn volley(&mut self, shooter: Unit) {
        let preferred = self.secrets[shooter.side].target_of(shooter.id);
        let Some((target, missile, attack)) = self.position().aim(&shooter, preferred) else {
            return;
        };
        let strike = attack.roll(self.step.public());
        let lost = strike.lost;
        self.step.announce(Event::Volley {
            shooter,
            target,
            missile,
            strike,
        });
        self.lose_models(target.id, lost);
    }
}
