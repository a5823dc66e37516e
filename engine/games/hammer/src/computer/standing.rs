//! What the instinct is told about a unit of either side, and about an area that it might stand in.

use sandtable_core::{PieceId, Point};
use sandtable_opponent::instinct::squash;

use crate::rules::{
    board::Board,
    magic::SPELL_RANGE,
    order::Refuge,
    state::{Flag, Place},
    troops::{Kind, Trait},
};

pub const UNIT_FACTS: usize = 20;
pub const AREA_FACTS: usize = 24;

fn few(count: usize) -> f32 {
    squash(count as f32, 1.5)
}

fn far(areas: Option<u8>) -> f32 {
    areas.map_or(1.0, |areas| squash(areas.into(), 3.0))
}

impl Board<'_> {
    pub fn unit_facts(self, id: PieceId) -> [f32; UNIT_FACTS] {
        let (profile, unit, kind) = (&self.rules[id], &self.field[id], self.rules[id].kind);
        [
            kind.is_troops().into(),
            kind.is_flier().into(),
            kind.is_artillery().into(),
            kind.is_creature().into(),
            (kind == Kind::Commander).into(),
            (kind == Kind::Mage && !unit.is(Flag::OutOfFireballs)).into(),
            (kind == Kind::Rabble || kind == Kind::Spies).into(),
            profile.traits.has(Trait::Heavy).into(),
            profile.knows_fear().into(),
            f32::from(profile.quality.steady_on()) / 2.0,
            squash(profile.pace.into(), 3.0),
            squash(profile.range.into(), 3.0),
            squash(unit.sp.into(), 3.0),
            (unit.sp == 1).into(),
            unit.is(Flag::Petrified).into(),
            (unit.is_bolting() || unit.is(Flag::Burning) || unit.is(Flag::Broken)).into(),
            unit.is(Flag::Airborne).into(),
            unit.is(Flag::Activated).into(),
            (unit.place == Place::Reserve).into(),
            self.is_exhausted(id).into(),
        ]
    }

    /// All are 0 for a unit that is not on the board.
    pub fn area_facts(self, id: PieceId, area: Option<Point>) -> [f32; AREA_FACTS] {
        let Some(area) = area else {
            return [0.0; AREA_FACTS];
        };
        let (rules, side, profile) = (self.rules, self.rules[id].side, &self.rules[id]);

        let [
            mut beside,
            mut heavy,
            mut afraid,
            mut chargers,
            mut shooters,
        ] = [0; 5];
        let (mut prey, mut marks, mut nearest) = (0, 0, None::<(u8, Point)>);
        for (foe, at) in self.grounded(side.enemy()) {
            let (gap, other) = (rules.distance(area, at), &rules[foe]);
            let is_steady = !self.field[foe].is(Flag::Petrified);
            nearest = Some(nearest.map_or((gap, at), |it| it.min((gap, at))));
            let can_cast = other.kind == Kind::Mage && gap <= SPELL_RANGE + 1;
            shooters += usize::from(gap <= other.range || can_cast);
            if other.kind.is_troops() {
                let can_charge = is_steady && gap <= other.pace + 1;
                beside += usize::from(gap == 1);
                afraid += usize::from(gap == 1 && !is_steady);
                chargers += usize::from(can_charge);
                heavy += usize::from(can_charge && other.traits.has(Trait::Heavy));
                prey += usize::from(gap <= profile.pace + 1);
                marks += usize::from(gap <= profile.range);
            }
        }

        let ([mut company, mut leaders, mut near, mut support], mut command) = ([0; 4], false);
        for (friend, at) in self.grounded(side).filter(|&(other, _)| other != id) {
            let (gap, kind) = (rules.distance(area, at), rules[friend].kind);
            company += usize::from(gap == 0 && kind.is_troops());
            leaders += usize::from(gap == 0 && kind.is_character());
            near += usize::from(gap == 1 && kind.is_troops());
            support += usize::from(gap <= 3 && kind.is_troops());
            command |= gap <= 1 && kind == Kind::Commander;
        }

        let treks = (rules.treks.iter().map(|trek| trek[area])).zip(&rules.objectives);
        let closest = treks.clone().min();
        let holder = closest.and_then(|(_, &objective)| self.holder(objective));
        let wanted = treks.filter(|&(_, &objective)| self.holder(objective) != Some(side));
        let wanted = wanted.map(|(trek, _)| trek).min();
        let is_cornered = self.field[id].at() == Some(area)
            && nearest.is_some_and(|(gap, from)| {
                gap <= 2 && self.refuge(id, from, Refuge::Home).is_none()
            });
        let terrain = self.terrain(area);
        [
            rules.objectives.contains(&area).into(),
            far(closest.map(|(trek, _)| trek)),
            far(wanted),
            wanted.is_some_and(|trek| trek <= profile.pace).into(),
            (holder == Some(side)).into(),
            (holder == Some(side.enemy())).into(),
            squash(rules.depth(side, area).into(), 4.0),
            (terrain.is_cover() || terrain.is_high()).into(),
            terrain.is_fortification().into(),
            (self.is_misty(area) || self.is_burning(area)).into(),
            far(nearest.map(|(gap, _)| gap)),
            few(beside),
            few(afraid),
            few(chargers),
            few(heavy),
            few(shooters),
            few(prey),
            few(marks),
            few(company),
            few(leaders),
            few(near),
            few(support),
            command.into(),
            is_cornered.into(),
        ]
    }
}
