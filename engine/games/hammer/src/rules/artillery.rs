//! What a gun can shoot at, its roll, and what it does to walls.

use sandtable_core::{
    Bar, PieceId, Point,
    refusal::{Ruled, require},
    sight::{self, Hair},
};

use crate::rules::{
    barrage::Effect,
    board::{Board, Spot},
    dice::{Modifier, Modifiers, TO_HIT},
    event::{Fight, Missile},
    fog::PUBLIC,
    hits::Blow,
    order::Target,
    play::Play,
    state::{Fire, Flag, Ranging},
    terrain::Terrain,
    troops::{Kind, Trait},
};

/// HA-59: the least score that is not a malfunction.
pub const SAFE: i8 = 2;

/// A legal shot of the barrage.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub at: Point,
    pub modifiers: Modifiers,
    /// The flier overhead that a War Machine shoots at.
    pub flier: Option<PieceId>,
    pub fire: bool,
}

impl Board<'_> {
    /// Where a gun that can still shoot stands.
    pub fn may_shoot(self, id: PieceId, fire: bool) -> Ruled<Point> {
        require(
            self.rules[id].kind.is_artillery(),
            "HA-53",
            "only artillery shoots in the barrage.",
        )?;
        require(
            !self.field[id].is(Flag::Broken),
            "HA-59",
            "it has malfunctioned and can never shoot again.",
        )?;
        require(
            !fire || self.rules[id].traits.has(Trait::GreekFire),
            "HA-64",
            "it has no Greek fire.",
        )?;
        self.field[id]
            .at()
            .ok_or(Bar("HA-12", "it is out of the battle."))
    }

    /// HA-53 and HA-65: whether a gun points at a place, whatever lies between.
    pub fn bears_on(self, id: PieceId, target: Spot, fire: bool) -> Ruled<Point> {
        let from = self.may_shoot(id, fire)?;
        require(
            self.rules.distance(from, target.at) <= self.rules[id].range,
            "HA-53",
            "that is out of its range.",
        )?;
        require(
            self.rules.in_arc(id, from, self.field[id].facing, target),
            "HA-53",
            "that is outside its arc. Turn it first.",
        )?;
        require(
            !fire || !target.airborne && self.terrain(target.at) == Terrain::BuiltUp,
            "HA-65",
            "Greek fire is aimed only at buildings.",
        )?;
        Ok(from)
    }

    /// HA-58 and HA-70.
    pub fn artillery_modifiers(
        self,
        id: PieceId,
        from: Spot,
        target: Spot,
        in_sight: bool,
    ) -> Modifiers {
        // HA-60: the same target means the same area.
        let last = Ranging {
            by: id,
            at: target.at,
            turn: self.field.turn.wrapping_sub(1),
        };
        self.shooter_modifiers(id, from, target)
            .with(Modifier::Sight, in_sight)
            .with(Modifier::RangedIn, self.field.rangings.contains(&last))
    }

    /// HA-54 to HA-57, and HA-111. `steady` claims the bonus for standing still against a flier.
    pub fn aim(self, id: PieceId, target: Target, fire: bool, steady: bool) -> Ruled<Aim> {
        let (rules, kind) = (self.rules, self.rules[id].kind);
        let (spot, unit) = match target {
            Target::Area(area) => (Spot::ground(area), None),
            Target::Unit(unit) => (
                self.spot(unit)
                    .ok_or(Bar("HA-118", "that enemy is not to be seen."))?,
                Some(rules[unit].mount.unwrap_or(unit)),
            ),
        };
        let from = Spot::ground(self.bears_on(id, spot, fire)?);
        let in_sight = self.sees(from, spot);
        let first_areas = Hair::BOTH.map(|hair| {
            sight::trace(rules.grid, from.at, spot.at, hair)
                .next()
                .unwrap_or(spot.at)
        });
        let is_open = |&area: &Point| !rules.grid.contains(area) || !self.terrain(area).is_close();
        require(
            !self.terrain(from.at).is_close() || first_areas.iter().any(is_open),
            "HA-57",
            "it can shoot out of woods, buildings or walls only over open ground.",
        )?;

        if let Some(flier) = unit.filter(|_| spot.airborne) {
            require(
                kind == Kind::WarMachine && in_sight,
                "HA-111",
                "only a War Machine that can see a flier can shoot at it.",
            )?;
            return Ok(Aim {
                at: spot.at,
                modifiers: self.shot_modifiers(id, from.at, flier, spot, steady),
                flier: Some(flier),
                fire,
            });
        }
        require(
            !self.has_foe(rules[id].side.enemy(), spot.at),
            "HA-54",
            "your own troops are in that area.",
        )?;
        require(
            in_sight || kind == Kind::SiegeEngine && self.can_lob(from, spot),
            "HA-55",
            "it has no line of sight.",
        )?;
        Ok(Aim {
            at: spot.at,
            modifiers: self.artillery_modifiers(id, from, spot, in_sight),
            flier: None,
            fire,
        })
    }

    /// HA-56.
    fn can_lob(self, from: Spot, to: Spot) -> bool {
        let grid = self.rules.grid;
        Hair::BOTH.into_iter().any(|hair| {
            let trace = sight::trace(grid, from.at, to.at, hair);
            let is_blocked = trace.clone().next().is_some_and(|area| {
                grid.contains(area) && self.obstructs(area, self.units_block(from, to))
            });
            !is_blocked
                && !trace
                    .chain([from.at, to.at])
                    .any(|area| self.is_misty(area))
        })
    }

    /// HA-130: what a gun with no order shoots at.
    pub fn usual_aim(self, id: PieceId) -> Option<Aim> {
        let (side, from) = (self.rules[id].side, self.field[id].at()?);
        let is_worth = |&area: &Point| {
            self.has_foe(side, area)
                || self.terrain(area).is_fortification() && self.rules.walls == Some(side.enemy())
        };
        let last = self
            .field
            .rangings
            .iter()
            .find(|last| last.by == id && last.turn + 1 == self.field.turn)
            .map(|last| last.at);
        let mut foes: Vec<Point> = self.grounded(side.enemy()).map(|(_, area)| area).collect();
        foes.sort_by_key(|&area| (self.rules.distance(from, area), area));
        last.filter(is_worth)
            .into_iter()
            .chain(foes)
            .find_map(|area| self.aim(id, Target::Area(area), false, true).ok())
    }
}

impl Play<'_, '_> {
    pub fn range_in(&mut self, by: PieceId, at: Point) {
        let field = &mut self.state.field;
        field.rangings.push(Ranging {
            by,
            at,
            turn: field.turn,
        });
    }

    /// HA-58, HA-59 and HA-60.
    pub fn bombard(
        &mut self,
        id: PieceId,
        Aim {
            at,
            modifiers,
            flier,
            fire,
        }: Aim,
    ) -> Option<Effect> {
        self.spend_shot(id, modifiers.has(Modifier::Still));
        if let Some(flier) = flier {
            return self
                .roll_shot(id, flier, Missile::Skyward, modifiers)
                .map(|blow| Effect::Hit(flier, blow));
        }

        let from = self.unit(id).at()?;
        self.expose(id);
        self.range_in(id, at);
        let sum = self.roll(id, modifiers, &[SAFE, TO_HIT]);
        self.announce(Fight::Bombarded {
            unit: id,
            from,
            at,
            sum,
            fire,
        });
        self.scored.put(id, sum.hits());

        let (victim, blow) = (
            self.board().occupant(at),
            Blow {
                from,
                by: Some(id),
                is_shot: true,
            },
        );
        let is_heavy = self.rules[id].kind.is_fixed();
        match sum.hits() {
            true if fire => Some(Effect::Flames {
                at: Some(at),
                victim,
                blow,
            }),
            // HA-61: War Machines do not damage fortifications.
            true => Some(Effect::Stone {
                at: is_heavy.then_some(at),
                victim,
                blow,
            }),
            false => (is_heavy && sum.score() < SAFE).then_some(Effect::Malfunction(id)),
        }
    }

    /// HA-62.
    pub fn batter(&mut self, at: Point) {
        let structure = self.board().terrain(at).structure();
        if structure == 0 {
            return;
        }
        let lost = self.state.field.damage.entry(at).or_default();
        *lost += 1;
        let lost = *lost;
        self.look();
        let knows = |eye: usize| {
            self.state
                .memories
                .get(eye)
                .is_none_or(|memory| memory.damage.get(&at) == Some(&lost))
        };
        self.tell_witnesses(
            [0, 1, PUBLIC].map(knows),
            Fight::Damaged {
                at,
                left: structure - lost,
            },
        );
    }

    /// HA-65.
    pub fn ignite(&mut self, at: Point) {
        if self.board().terrain(at) == Terrain::BuiltUp && !self.board().is_burning(at) {
            self.state.field.fires.push(Fire { at, fuel: 2 });
            self.announce(Fight::Ignited(at));
        }
    }
}
