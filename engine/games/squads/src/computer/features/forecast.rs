//! The Wounds that a unit can expect to take from another, by fire or in duels.

use sandtable_core::{PieceId, Point};

use crate::{
    Squads,
    computer::greedy::chance,
    file::WeaponKind,
    rules::{
        Method,
        board::Board,
        duel::Fighter,
        troops::{FigureId, Weapon},
    },
};

/// How often a Lob lands on or beside its point. A comlink's comes half as often.
const ON_TARGET: f32 = 0.35;

/// Some like weapons, as they bear on one enemy unit.
#[derive(Clone, Copy, Default)]
pub struct Guns {
    range: f32,
    heavy: bool,
    /// Against a mark in the open, and one in cover.
    wounds: [f32; 2],
}

impl Guns {
    pub fn wounds(&self, inches: f32, in_cover: bool, has_moved: bool) -> f32 {
        match inches <= self.range && !(self.heavy && has_moved) {
            true => self.wounds[usize::from(in_cover)],
            false => 0.0,
        }
    }
}

/// All of a unit's weapons, as they bear on one enemy unit.
#[derive(Clone, Copy, Default)]
pub struct Battery {
    pub usual: Guns,
    pub special: Guns,
    pub lobbed: Guns,
    /// Whether the guess weapon needs no sight.
    pub is_indirect: bool,
}

impl Battery {
    /// The better of a Fire and a Lob at an enemy who is in sight.
    pub fn wounds(&self, inches: f32, in_cover: bool, has_moved: bool) -> f32 {
        let [usual, special, lobbed] = [self.usual, self.special, self.lobbed]
            .map(|guns| guns.wounds(inches, in_cover, has_moved));
        lobbed.max(usual + special)
    }

    /// A Lob at an enemy who is out of sight.
    pub fn blind(&self, inches: f32, has_moved: bool) -> f32 {
        f32::from(self.is_indirect) * self.lobbed.wounds(inches, false, has_moved)
    }

    /// The longest range at which it can Fire.
    pub fn range(&self) -> f32 {
        self.usual.range.max(self.special.range)
    }
}

/// How two units would meet in a Combat Phase.
#[derive(Clone, Copy)]
pub struct Clash {
    /// The duels that the attacker starts, and how many of them have support.
    pub duels: f32,
    pub supported: f32,
    pub charged: bool,
    pub in_cover: bool,
}

impl Squads {
    /// One figure's shot at a unit of so many figures, in the open and in cover.
    pub(super) fn shot_wounds(
        &self,
        firer: FigureId,
        weapon: &Weapon,
        target: PieceId,
        figures: u8,
    ) -> [f32; 2] {
        // A template on the front of a squad finds about half of the others.
        let bunched = (0.5 + 0.5 * f32::from(figures)).min(2.5);
        let wounds = self.wound_chance(weapon, target);
        [0, 1].map(|cover| {
            let hits = chance(self.kind(firer).shoot + cover);
            wounds
                * match weapon.kind {
                    WeaponKind::Single => hits,
                    WeaponKind::Sustained => 3.0 * hits,
                    WeaponKind::Flame => bunched,
                    WeaponKind::Blast => bunched * (hits + (1.0 - hits) * ON_TARGET),
                    WeaponKind::Guess => f32::from(figures).min(5.0) * ON_TARGET,
                    WeaponKind::Comlink => f32::from(figures).min(5.0) * ON_TARGET / 2.0,
                }
        })
    }

    pub(super) fn battery(&self, board: &Board, unit: PieceId, target: PieceId) -> Battery {
        let figures = self.living(board, target).count() as u8;
        let guns = |firer, weapon: &Weapon, count: usize| Guns {
            range: weapon.range.into(),
            heavy: weapon.heavy && !self[unit].is_vehicle(),
            wounds: (self.shot_wounds(firer, weapon, target, figures))
                .map(|wounds| wounds * count as f32),
        };
        let alike = |specialist: bool| {
            let firers = self[unit].figures();
            let mut armed = firers
                .filter(|&firer| self[firer].specialist == specialist)
                .filter_map(|firer| Some((firer, self.bearing_on(board, firer, target)?)));
            let first = armed.next();
            first.map_or_else(Guns::default, |(firer, weapon)| {
                guns(firer, weapon, 1 + armed.count())
            })
        };
        let lobber = self.lobber(board, unit);
        Battery {
            usual: alike(false),
            special: alike(true),
            lobbed: lobber.map_or_else(Guns::default, |(firer, weapon)| guns(firer, weapon, 1)),
            is_indirect: lobber.is_some_and(|(_, weapon)| weapon.kind == WeaponKind::Guess),
        }
    }

    /// A unit's Fire at a target, from where its figures stand.
    pub(in crate::computer) fn fire_wounds(
        &self,
        board: &Board,
        unit: PieceId,
        target: PieceId,
    ) -> f32 {
        let figures = self.living(board, target).count() as u8;
        let shot = |firer: FigureId| {
            let mark = board[self.mark(board, firer, target)?].at;
            let wounds = self.shot_wounds(firer, self.usable(board, firer)?, target, figures);
            Some(wounds[usize::from(self.terrain.cover.has(mark))])
        };
        self[unit].figures().filter_map(shot).sum()
    }

    /// A unit's Lob, against those figures of a friend or enemy that are under its aim.
    pub(in crate::computer) fn lob_wounds(
        &self,
        board: &Board,
        unit: PieceId,
        aim: Point,
        victim: PieceId,
    ) -> f32 {
        let under = self.under(board, aim);
        let figures = under.filter(|&figure| self[figure].unit == victim).count() as u8;
        self.lobber(board, unit).map_or(0.0, |(firer, weapon)| {
            self.shot_wounds(firer, weapon, victim, figures)[0]
        })
    }

    /// The Wounds that one duel takes from the opponent, and from the starter. Classic duels are
    /// taken to go as accelerated ones do.
    pub(super) fn duel_wounds(&self, fighters: [Fighter; 2]) -> [f32; 2] {
        [0, 1].map(|own| {
            let (winner, loser) = (fighters[own], fighters[1 - own]);
            let (victor, victim) = (self.kind(winner.figure), self.kind(loser.figure));
            let each = victim.wound_chance(victor.might, victor.pierce());
            let edge = self.edge(winner, loser);

            // Any number of hits takes no more Wounds than the loser has.
            let most = f32::from(victim.wounds);
            let (mut taken, mut sum) = (0.0, 0.0);
            for hits in 1..=edge + 5 {
                taken += each * (1.0 - (taken / most).powi(victim.wounds.into()));
                sum += margin_chance(hits - edge) * taken.min(most);
            }
            sum + f32::from(victor.reflex > victim.reflex) * margin_chance(-edge) * each
        })
    }

    /// By how much one figure's score leads another's before the accelerated method's dice.
    pub(crate) fn edge(&self, own: Fighter, other: Fighter) -> i8 {
        let modifier = |own, other| self.footwork(Method::Accelerated, own, other).modifier;
        modifier(own, other) - modifier(other, own)
    }

    /// The Wounds that a Combat Phase takes from the defender, and from the attacker.
    pub(super) fn clash_wounds(&self, unit: PieceId, target: PieceId, clash: Clash) -> [f32; 2] {
        let bonus = usize::from(clash.charged && !clash.in_cover);
        let [alone, helped] = self.lore().duels(unit, target)[bonus];
        [0, 1]
            .map(|own| alone[own] * (clash.duels - clash.supported) + helped[own] * clash.supported)
    }
}

/// The chance that one die beats another by exactly so much.
pub fn margin_chance(margin: i8) -> f32 {
    f32::from((6 - margin.abs()).max(0)) / 36.0
}
