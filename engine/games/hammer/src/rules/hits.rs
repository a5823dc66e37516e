//! What a hit does: losses, retreats, fear, and the fate of characters.

use std::cmp::Reverse;

use sandtable_core::{PieceId, Point, favour::Want};

use crate::rules::{
    board::Board,
    dice::{Modifier, Modifiers},
    event::{Fate, Feat, Fight, Gait, Harm, Reaction},
    order::{Refuge, Stance},
    play::Play,
    state::Flag,
    troops::{Kind, Quality, Trait, Units},
};

/// A hit on its way to a unit.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// HA-38: where the unit that scored it stood when it rolled.
    pub from: Point,
    pub by: Option<PieceId>,
    pub is_shot: bool,
}

impl Board<'_> {
    /// HA-68 and HA-108: whether a failed nerve test would do anything to a unit.
    pub fn can_be_cowed(self, id: PieceId) -> bool {
        let profile = &self.rules[id];
        !profile.kind.is_character()
            && !profile.traits.has(Trait::Fearless)
            && !self.field[id].is_bolting()
    }

    /// HA-43.
    pub fn nerve_modifiers(self, id: PieceId) -> Modifiers {
        let is_led = !self.companions(id).is_empty()
            || self
                .passenger(id)
                .is_some_and(|rider| self.rules[rider].mount.is_some());
        Modifiers::default().with(Modifier::Character, is_led)
    }

    /// HA-37: the least roll on which a hit is a retreat. HA-47: a lone character is hit as Elite.
    pub fn retreats_on(self, id: PieceId) -> i8 {
        match self.rules[id].kind.is_character() {
            true => Quality::Elite.steady_on(),
            false => self.rules[id].quality.steady_on(),
        }
    }

    /// HA-130: whether a unit takes a loss rather than retreat.
    pub fn stands(self, id: PieceId, stance: Stance) -> bool {
        let unit = &self.field[id];
        let is_walled = |area| self.terrain(area).is_fortification();
        match stance {
            Stance::Walls => unit.sp >= 2 && unit.at().is_some_and(is_walled),
            stance => stance == Stance::Always,
        }
    }

    /// HA-38, with the preferences of HA-130.
    pub fn refuge(self, id: PieceId, source: Point, wish: Refuge) -> Option<Point> {
        let (rules, side, at) = (self.rules, self.rules[id].side, self.field[id].at()?);
        if rules[id].kind.is_fixed() {
            return None;
        }
        let is_open = |&area: &Point| {
            self.may_enter(id, area, false)
                && self.body(area).is_none()
                && !self.has_foe(side, area)
                && rules.distance(area, source) > rules.distance(at, source)
                && !self.is_engaged(side, area)
        };
        rules
            .grid
            .neighbours(at)
            .filter(is_open)
            .min_by_key(|&area| {
                let (depth, gap) = (
                    rules.depth(side, area),
                    Reverse(rules.distance(area, source)),
                );
                let first = match wish {
                    Refuge::Home => 0,
                    Refuge::Away => -i16::from(gap.0),
                    Refuge::Cover => i16::from(!self.terrain(area).is_cover()),
                };
                (first, depth, gap, area)
            })
    }
}

impl Play<'_, '_> {
    /// HA-37, HA-41, HA-48 and HA-52.
    pub fn hit(&mut self, id: PieceId, blow: Blow) {
        let (unit, kind) = (self.unit(id), self.rules[id].kind);
        match () {
            () if unit.at().is_none() => {}
            () if kind.is_flier() => self.hit_flier(id, blow),
            () if unit.is_bolting() => self.wound(id, 1, Harm::Hit, false),
            () if unit.is(Flag::Petrified) => self.loss(id, blow),
            () if kind.is_creature() => self.hit_creature(id),
            () => {
                let gives_way = self.roll_for_hit(id) == Reaction::Retreat;
                if !(gives_way && self.retreat(id, blow.from)) {
                    self.loss(id, blow);
                }
            }
        }
    }

    /// HA-37.
    pub fn roll_for_hit(&mut self, id: PieceId) -> Reaction {
        let need = self.board().retreats_on(id);
        let sum = self.roll(id, Modifiers::default(), &[need]);
        let result = if sum.score() >= need {
            Reaction::Retreat
        } else {
            Reaction::Loss
        };
        self.tell(
            id,
            Fight::Hit {
                unit: id,
                sum,
                result,
            },
        );
        result
    }

    /// Retreats one area, unless the unit cannot or will not (HA-130).
    fn retreat(&mut self, id: PieceId, source: Point) -> bool {
        let stands = self.board().stands(id, self.orders(id).stance);
        let retreated = !stands && self.fall_back(id, source, 1, Gait::Retreat);
        if !retreated {
            self.tell(id, Fight::Cornered(id));
        }
        retreated
    }

    /// Retreats up to so many times, with any characters (HA-39). Says whether it moved.
    pub fn fall_back(&mut self, id: PieceId, source: Point, areas: u8, gait: Gait) -> bool {
        let (with, start, mut trail) = (
            self.board().companions(id),
            self.unit(id).place,
            self.trail(id),
        );
        for _ in 0..areas {
            let Some(area) = self.board().refuge(id, source, self.orders(id).refuge) else {
                break;
            };
            self.shift(id, with, area, &mut trail);
        }
        self.tell_move(id, with, gait, &trail);
        self.unit(id).place != start
    }

    /// HA-37, HA-44 and HA-47.
    pub fn loss(&mut self, id: PieceId, blow: Blow) {
        if !self.rules[id].kind.is_character() {
            return self.tested_loss(id, self.board().companions(id), blow);
        }
        self.wound(id, 1, Harm::Hit, false);
        if !self.unit(id).is_gone() {
            self.casualty_test(id, true);
        }
    }

    /// HA-44 and HA-46: a loss that the enemy may stake on killing one of these characters.
    pub fn tested_loss(&mut self, id: PieceId, characters: Units, blow: Blow) {
        let tester = blow
            .by
            .filter(|&by| self.rules[by].side != self.rules[id].side);
        let quarry = tester.and_then(|by| self.orders(by).test);
        match quarry.and_then(|quarry| {
            characters
                .iter()
                .min_by_key(|&character| quarry.rank(self.rules[character].kind))
        }) {
            None => self.wound(id, 1, Harm::Hit, true),
            Some(character) => {
                if self.casualty_test(character, false) {
                    self.wound(id, 2, Harm::Hit, true);
                }
            }
        }
    }

    /// A 6 kills a character, unless a Mage saves himself (HA-45). Says whether he died.
    fn casualty_test(&mut self, character: PieceId, lone: bool) -> bool {
        let die = self.die(character, Some(Want::Low), &[6]);
        self.tell(
            character,
            Fight::CasualtyTest {
                character,
                die,
                lone,
            },
        );
        if die < 6 {
            return false;
        }
        if self.rules[character].kind == Kind::Mage
            && self.orders(character).save
            && self.effort(character, Feat::Save, 0)
        {
            self.flag(character, Flag::Drained, true);
            self.wound(character, 1, Harm::Save, false);
            return false;
        }
        self.remove(character, Fate::Killed);
        true
    }

    /// Takes SP from a unit, which is destroyed at 0 (HA-12).
    pub fn wound(&mut self, id: PieceId, lost: u8, harm: Harm, frightens: bool) {
        let left = self.unit(id).sp.saturating_sub(lost);
        if left == 0 {
            return self.remove(
                id,
                if self.rules[id].kind.is_character() {
                    Fate::Killed
                } else {
                    Fate::Destroyed
                },
            );
        }
        let petrified = frightens && self.freeze(id);
        self.state.field[id].sp = left;
        self.tell(
            id,
            Fight::Wounded {
                unit: id,
                lost,
                left,
                harm,
                petrified,
            },
        );
        self.look();
    }

    /// HA-39: says whether the unit has newly become petrified.
    fn freeze(&mut self, id: PieceId) -> bool {
        let unit = self.unit(id);
        let freezes = self.rules[id].knows_fear()
            && unit.at().is_some()
            && !unit.is_bolting()
            && !unit.is(Flag::Petrified);
        if freezes {
            self.flag(id, Flag::Petrified, true);
        }
        freezes
    }

    /// HA-43: a disorganised unit becomes petrified without losing SP.
    pub fn petrify(&mut self, id: PieceId) {
        if self.freeze(id) {
            self.tell(id, Fight::Petrified(id));
        }
    }

    /// HA-43.
    pub fn nerve_test(&mut self, id: PieceId, recovering: bool) -> bool {
        let need = self.rules[id].quality.steady_on();
        let sum = self.roll(id, self.board().nerve_modifiers(id), &[need]);
        let passed = sum.score() >= need;
        self.tell(
            id,
            Fight::Nerve {
                unit: id,
                sum,
                passed,
                recovering,
            },
        );
        passed
    }

    /// HA-68 and HA-108: a nerve test, failing which troops are petrified and a flier flees.
    pub fn cow(&mut self, id: PieceId) -> bool {
        let fails = !self.nerve_test(id, false);
        match (fails, self.rules[id].kind.is_flier()) {
            (true, true) => self.remove(id, Fate::Fled),
            (true, false) => self.petrify(id),
            (false, _) => {}
        }
        fails
    }
}
