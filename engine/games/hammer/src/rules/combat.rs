//! Shooting and close combat: the modifiers, and the dice that score hits.

use sandtable_core::{Audience, PieceId, Point, favour::Want};

use crate::rules::{
    board::{Board, Spot},
    dice::{Modifier, Modifiers, TO_HIT},
    event::{Fight, Missile, Told},
    fog::PUBLIC,
    hits::Blow,
    play::Play,
    state::{Done, Flag, Place},
    terrain::Terrain,
    troops::{Kind, Trait},
};

impl Board<'_> {
    /// What counts for every shot or spell from the ground: HA-28, HA-58 and HA-11.
    pub fn shooter_modifiers(self, id: PieceId, from: Spot, target: Spot) -> Modifiers {
        let profile = &self.rules[id];
        self.air_shot_modifiers(target)
            .with(
                Modifier::Commander,
                !from.airborne && self.has_character(Kind::Commander, profile.side, from.at, 0),
            )
            .with(Modifier::Marksmen, profile.traits.has(Trait::Marksmen))
            .with(Modifier::Petrified, self.field[id].is(Flag::Petrified))
    }

    /// HA-102: shots from the air take no modifier except the target's cover.
    pub fn air_shot_modifiers(self, target: Spot) -> Modifiers {
        Modifiers::default().with(Modifier::Cover, self.has_cover(target))
    }

    /// HA-28, and against an airborne flier HA-112 and HA-113. `stays` says that it will not move.
    pub fn shot_modifiers(
        self,
        id: PieceId,
        from: Point,
        target: PieceId,
        spot: Spot,
        stays: bool,
    ) -> Modifiers {
        let modifiers = self
            .shooter_modifiers(id, Spot::ground(from), spot)
            .with(Modifier::Still, stays && !self.field[id].is(Flag::Moved));
        if !spot.airborne {
            return modifiers;
        }
        let (flier, steps) = (&self.field[target], self.rules.distance(from, spot.at));
        let lies =
            |dir| (0..steps).fold(spot.at, |area, _| self.rules.grid.neighbour(area, dir)) == from;
        let course = match () {
            () if flier.is(Flag::Hovering) => Modifier::Hovering,
            () if lies(flier.facing) || lies(flier.facing.opposite()) => Modifier::Direct,
            () => Modifier::Crossing,
        };
        modifiers.with(course, true)
    }

    /// HA-33.
    fn is_supported(self, id: PieceId, area: Point) -> bool {
        let profile = &self.rules[id];
        self.has_character(Kind::Commander, profile.side, area, 1)
            || self.has_character(Kind::Hero, profile.side, area, 0)
            || matches!(profile.kind, Kind::Commander | Kind::Hero)
    }

    /// The attacker's modifiers and the defender's: HA-32, HA-33, HA-40, HA-98, HA-100 and HA-105.
    pub fn melee_modifiers(
        self,
        attacker: PieceId,
        from: Spot,
        defender: PieceId,
        swoop: bool,
    ) -> [Modifiers; 2] {
        let (rules, unit) = (self.rules, &self.field[defender]);
        let to = self.spot(defender).unwrap_or(from);
        let own = |id: PieceId, area: Point| {
            let kind = rules[id].kind;
            Modifiers::default()
                .with(Modifier::Heavy, rules[id].traits.has(Trait::Heavy))
                .with(Modifier::Weak, kind == Kind::Rabble || kind.is_artillery())
                .with(
                    Modifier::Support,
                    self.is_supported(id, area) && !to.airborne,
                )
        };

        let is_first_round = self.field[attacker].grappled != Some(defender) || from.airborne;
        let is_uphill = !from.airborne
            && self.terrain(to.at) == Terrain::Hill
            && self.terrain(from.at) != Terrain::Hill;
        [
            own(attacker, from.at)
                .with(
                    Modifier::Flank,
                    !swoop && is_first_round && !rules.is_front(to.at, unit.facing, from.at),
                )
                .with(Modifier::Cover, self.has_cover(to))
                .with(Modifier::Uphill, is_uphill),
            own(defender, to.at)
                .with(Modifier::Petrified, unit.is(Flag::Petrified))
                .with(Modifier::Swooped, swoop),
        ]
    }

    /// HA-52 and HA-96.
    pub fn fights_back(self, id: PieceId) -> bool {
        !self.field[id].is_bolting() && self.rules[id].kind != Kind::Spies
    }
}

impl Play<'_, '_> {
    /// Uses a unit's one shot of the turn (HA-20), and perhaps its right to move (HA-28).
    pub fn spend_shot(&mut self, id: PieceId, stays: bool) {
        self.flag(id, Flag::Shot, true);
        self.flag(id, Flag::Rooted, stays);
    }

    /// Rolls a shot at a unit, and gives the blow that it strikes.
    pub fn roll_shot(
        &mut self,
        id: PieceId,
        target: PieceId,
        missile: Missile,
        modifiers: Modifiers,
    ) -> Option<Blow> {
        let (from, to) = (self.unit(id).at()?, self.unit(target).at()?);
        self.expose(id);
        let sum = self.roll(id, modifiers, &[TO_HIT]);
        self.announce(Fight::Shot {
            unit: id,
            target,
            missile,
            from,
            to,
            sum,
        });
        self.scored.put(id, sum.hits());
        sum.hits().then_some(Blow {
            from,
            by: Some(id),
            is_shot: true,
        })
    }

    pub fn shoot(&mut self, id: PieceId, target: PieceId, missile: Missile, modifiers: Modifiers) {
        if let Some(blow) = self.roll_shot(id, target, missile, modifiers) {
            self.hit(target, blow);
        }
    }

    /// HA-133: a die and its result would show whether an unseen Commander is near. So the die is
    /// kept back whenever one could be, for all that the public knows.
    fn rolls_in_secret(&self, id: PieceId, area: Point, modifiers: Modifiers) -> bool {
        if !self.rules.fog || !self.step.is_heard() {
            return false;
        }
        let known = self.rules.known(self.state, PUBLIC);
        let public = self.rules.on(&known);
        let is_unseen_commander = |other: PieceId| {
            self.rules[other].kind == Kind::Commander && known[other].place == Place::Unknown
        };
        let could_be_near = modifiers.has(Modifier::Support)
            || public
                .army(self.rules[id].side)
                .iter()
                .any(is_unseen_commander);
        could_be_near && !public.is_supported(id, area)
    }

    /// HA-30, HA-31 and HA-34. Says whether the attacker was hit.
    pub fn melee(&mut self, attacker: PieceId, defender: PieceId, swoop: bool) -> bool {
        let (Some(from), Some(to)) = (self.board().spot(attacker), self.unit(defender).at()) else {
            return false;
        };
        let (units, areas) = ([attacker, defender], [from.at, to]);
        let modifiers = self
            .board()
            .melee_modifiers(attacker, from, defender, swoop);
        units.iter().for_each(|&id| self.expose(id));
        // HA-98: nobody is supported in air combat.
        let is_aloft = self.unit(defender).is(Flag::Airborne);
        let secret =
            [0, 1].map(|n| !is_aloft && self.rolls_in_secret(units[n], areas[n], modifiers[n]));
        let sums = [0, 1].map(|n| {
            let (id, modifiers) = (units[n], modifiers[n]);
            let owner = Audience::only(self.rules[id].side.seat());
            self.board().fights_back(id).then(|| match secret[n] {
                true => self.roll_before(owner, id, Some(Want::High), modifiers, &[TO_HIT]),
                false => self.roll(id, modifiers, &[TO_HIT]),
            })
        });
        let rolls = [0, 1].map(|n| {
            sums[n].map(|sum| match secret[n] {
                true => Told::Result(sum.hits()),
                false => Told::Sum(sum),
            })
        });
        self.announce(Fight::Melee {
            units,
            areas,
            rolls,
            swoop,
        });
        for n in 0..2 {
            if let (Some(sum), Some(Told::Result(_))) = (sums[n], rolls[n]) {
                self.whisper(
                    self.rules[units[n]].side,
                    Fight::Reckoned(units[n], sum).into(),
                );
            }
        }

        let hits = sums.map(|sum| sum.is_some_and(|sum| sum.hits()));
        self.scored.put(attacker, hits[0]);
        for n in (0..2).filter(|&n| hits[n]) {
            self.hit(
                units[1 - n],
                Blow {
                    from: areas[n],
                    by: Some(units[n]),
                    is_shot: false,
                },
            );
        }

        let (unit, side) = (self.unit(defender), self.rules[defender].side);
        let is_free = !unit.is(Flag::Petrified)
            && !unit.is_bolting()
            && !self
                .board()
                .has_foe(side, self.rules.grid.neighbour(to, unit.facing));
        let edge = self
            .unit(attacker)
            .ground()
            .and_then(|area| self.rules.edge_to(to, area));
        if let Some(dir) = edge.filter(|_| is_free && unit.ground() == Some(to)) {
            self.state.field[defender].facing = dir;
        }
        hits[1]
    }

    /// The close combat of an activation, after which the attacker may be able to advance (HA-36).
    pub fn attack(&mut self, id: PieceId, target: PieceId) {
        let (Some(from), Some(area)) = (self.unit(id).at(), self.unit(target).at()) else {
            return;
        };
        let has_landed = self.rules[id].kind.is_flier() && !self.unit(id).is(Flag::Airborne);
        if let Some(dir) = self.rules.edge_to(from, area).filter(|_| has_landed) {
            self.state.field[id].facing = dir;
        }
        let was_hit = self.melee(id, target, false);
        if has_landed && !self.unit(id).is_gone() {
            self.state.field[id].grappled = Some(target);
        }

        let can_advance = !was_hit && self.board().may_advance(id, area);
        if let Some(open) = self.activation() {
            open.done
                .put(Done::FoughtAgain, open.done.has(Done::Fought));
            open.done.add(Done::Fought);
            open.done.put(Done::Over, !can_advance);
            open.vacated = can_advance.then_some(area);
        }
    }
}
