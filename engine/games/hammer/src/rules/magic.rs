//! Casting spells, and what a Fireball does.

use sandtable_core::{
    Bar, PieceId,
    refusal::{Ruled, require},
};

use crate::rules::{
    barrage::Effect,
    board::{Board, Spot},
    dice::{Modifiers, TO_HIT},
    event::{Fate, Feat, Fight, Gait, Harm, Reaction},
    hits::Blow,
    play::Play,
    state::Flag,
    troops::{Kind, Spell, Trait},
};

/// HA-67.
pub const SPELL_RANGE: u8 = 5;

impl Board<'_> {
    /// Whether a Mage has a spell left for this battle.
    pub fn has_spell(self, mage: PieceId, spell: Spell) -> Ruled<()> {
        let unit = &self.field[mage];
        require(
            self.rules[mage].spells.contains(&spell),
            "HA-67",
            "it does not know that spell.",
        )?;
        require(!unit.is_gone(), "HA-12", "he is out of the battle.")?;
        match spell {
            Spell::Fireball => require(
                !unit.is(Flag::OutOfFireballs),
                "HA-80",
                "his energy has failed, and he has no more Fireballs.",
            ),
            Spell::Mist => require(
                !unit.is(Flag::OutOfMist),
                "HA-69",
                "he can raise the mist only once in a battle.",
            ),
            Spell::Petrify => Ok(()),
        }
    }

    /// Where a Mage who can cast a spell now stands, or rides (HA-109).
    pub fn may_cast(self, mage: PieceId, spell: Spell) -> Ruled<Spot> {
        self.has_spell(mage, spell)?;
        let unit = &self.field[mage];
        require(
            !unit.is(Flag::Drained),
            "HA-45",
            "he can use no more magic this turn.",
        )?;
        require(
            unit.cast.is_none_or(|cast| cast == spell),
            "HA-67",
            "he uses one kind of spell in a turn.",
        )?;
        let from = self.spot(mage).ok_or(Bar(
            "HA-116",
            "he cannot cast from reserve or while carried.",
        ))?;
        require(
            spell != Spell::Fireball || !self.is_beset(mage),
            "HA-79",
            "he cannot throw Fireballs with an enemy beside him.",
        )?;
        Ok(from)
    }

    /// HA-67 to HA-70: where a legal target is, and the modifiers of the artillery roll.
    pub fn aim_spell(
        self,
        mage: PieceId,
        spell: Spell,
        target: PieceId,
    ) -> Ruled<(Spot, Modifiers)> {
        let (from, to) = (self.may_cast(mage, spell)?, self.quarry(mage, target)?);
        require(
            spell != Spell::Mist || !to.airborne,
            "HA-69",
            "mist is cast at a ground unit.",
        )?;
        require(
            spell != Spell::Petrify || self.can_be_cowed(target),
            "HA-68",
            "characters and fearless units cannot be petrified.",
        )?;
        self.has_shot(from, to, SPELL_RANGE)?;
        Ok((to, self.artillery_modifiers(mage, from, to, true)))
    }
}

impl Play<'_, '_> {
    /// Rolls a spell's energy (HA-67) and its artillery roll (HA-69, HA-79).
    pub fn cast(
        &mut self,
        mage: PieceId,
        spell: Spell,
        target: PieceId,
        modifiers: Modifiers,
    ) -> Option<Effect> {
        let (from, to) = (self.board().spot(mage)?.at, self.board().spot(target)?);
        self.expose(mage);
        let thrown = self.unit(mage).tries;
        (self.state.field[mage].cast, self.state.field[mage].tries) = (Some(spell), thrown + 1);
        if !self.effort(mage, Feat::Energy(spell), thrown) {
            // HA-80. Other spells can be tried again (HA-68, HA-70).
            if spell == Spell::Fireball {
                self.flag(mage, Flag::OutOfFireballs, true);
            }
            return None;
        }

        let sum = (spell != Spell::Petrify).then(|| self.roll(mage, modifiers, &[TO_HIT]));
        self.announce(Fight::Cast {
            mage,
            spell,
            target,
            from,
            to: to.at,
            sum,
        });
        let Some(sum) = sum else {
            return Some(Effect::Petrify {
                mage,
                victim: target,
            });
        };
        self.range_in(mage, to.at);
        if sum.hits() {
            self.scored.add(mage);
        }
        if spell == Spell::Mist {
            self.flag(mage, Flag::OutOfMist, true);
            return sum.hits().then_some(Effect::Mist(target));
        }
        let blow = Blow {
            from,
            by: Some(mage),
            is_shot: true,
        };
        sum.hits().then_some(Effect::Flames {
            at: (!to.airborne).then_some(to.at),
            victim: Some(target),
            blow,
        })
    }

    /// HA-66, HA-67 and HA-74: a unit that reacts to magic or mist is not activated this turn.
    pub fn preoccupy(&mut self, id: PieceId) {
        if !self.unit(id).is_gone() {
            self.board()
                .companions(id)
                .with(id, true)
                .iter()
                .for_each(|id| self.flag(id, Flag::Activated, true));
        }
    }

    /// HA-82 to HA-88: what a Fireball or Greek fire does to a unit.
    pub fn scorch(&mut self, id: PieceId, blow: Blow) {
        let (profile, before) = (&self.rules[id], self.unit(id));
        let Some(at) = before.at() else {
            return;
        };
        self.preoccupy(id);
        match profile.kind {
            // HA-87.
            Kind::SiegeEngine => return self.remove(id, Fate::Destroyed),
            Kind::Bombard => {
                self.remove(id, Fate::BlownUp);
                let board = self.board();
                let mut near: Vec<PieceId> = self
                    .rules
                    .grid
                    .neighbours(at)
                    .filter_map(|area| board.occupant(area))
                    .collect();
                near.sort();
                return near.into_iter().for_each(|other| {
                    self.hit(
                        other,
                        Blow {
                            from: at,
                            is_shot: false,
                            ..blow
                        },
                    )
                });
            }
            _ => self.wound(id, 1, Harm::Fireball, false),
        }

        match profile.kind {
            _ if self.unit(id).is_gone() || before.is_bolting() => {}
            kind if kind.is_flier() => self.remove(id, Fate::Fled),
            // HA-84.
            _ if profile.traits.has(Trait::Tree) => {
                self.flag(id, Flag::Petrified, true);
                self.flag(id, Flag::Burning, true);
                self.tell(id, Fight::Kindled(id));
            }
            kind if kind.is_creature() => self.rout(id),
            _ if before.is(Flag::Petrified) => self.loss(id, blow),
            _ => self.retire(id, blow),
        }
    }

    /// HA-83.
    fn retire(&mut self, id: PieceId, blow: Blow) {
        let reaction = self.roll_for_hit(id);
        if reaction == Reaction::Loss {
            self.loss(id, blow);
        }
        let retired = self.fall_back(id, blow.from, self.rules[id].pace, Gait::Retire);
        if reaction == Reaction::Retreat && !retired {
            self.tell(id, Fight::Cornered(id));
            self.loss(id, blow);
        }
    }
}
