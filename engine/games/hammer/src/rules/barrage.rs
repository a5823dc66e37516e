//! The simultaneous barrage, and the orders lodged for it in secret (HA-129).

use sandtable_core::{
    Bar, PieceId, Point, Side,
    refusal::{Ruled, require},
};

use crate::{
    file::load::MAX_SP,
    rules::{
        board::{Board, Spot},
        event::{Event, Fight},
        hits::Blow,
        order::{Barrage, Orders, Target},
        play::Play,
        state::{Flag, Place},
        troops::{Spell, Units},
    },
};

/// What a shot or spell that has been rolled will do.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Hit(PieceId, Blow),
    /// `at` is the area whose fortification it damages.
    Stone {
        at: Option<Point>,
        victim: Option<PieceId>,
        blow: Blow,
    },
    /// `at` is the area whose buildings it lights.
    Flames {
        at: Option<Point>,
        victim: Option<PieceId>,
        blow: Blow,
    },
    Malfunction(PieceId),
    Petrify {
        mage: PieceId,
        victim: PieceId,
    },
    Mist(PieceId),
}

impl Board<'_> {
    /// A side's units that could take part in a later barrage.
    pub fn gunners(self, side: Side) -> impl Iterator<Item = PieceId> {
        let has_spell = move |id: PieceId| {
            self.rules[id]
                .spells
                .iter()
                .any(|&spell| self.has_spell(id, spell).is_ok())
        };
        self.army(side)
            .iter()
            .filter(move |_| self.has_next_barrage())
            .filter(move |&id| self.may_shoot(id, false).is_ok() || has_spell(id))
    }

    fn has_next_barrage(self) -> bool {
        self.field.turn < self.rules.turns
    }

    /// Whether a gun that never moves could shoot at an area, were all that can clear away gone.
    fn could_reach(self, id: PieceId, area: Point, fire: bool) -> Ruled<()> {
        self.bears_on(id, Spot::ground(area), fire)?;
        if !self.rules[id].kind.is_fixed() {
            return Ok(());
        }
        let mut bare = self.field.clone();
        for other in self.ids().filter(|&other| other != id) {
            bare[other].place = Place::Unknown;
        }
        bare.clouds.clear();
        bare.fires.iter_mut().for_each(|fire| fire.fuel = 0);
        let aim = self
            .rules
            .on(&bare)
            .aim(id, Target::Area(area), false, true);
        aim.map(drop)
    }

    /// Whether an order may be lodged. What lies in its way may have changed by the barrage.
    pub fn may_lodge(self, id: PieceId, order: &Barrage) -> Ruled<()> {
        let is_enemy = |target: &Target| match *target {
            Target::Unit(unit) => require(
                self.rules[unit].side != self.rules[id].side && !self.field[unit].is_gone(),
                "HA-129",
                "the target must be an area or an enemy that is still in the battle.",
            ),
            Target::Area(_) => Ok(()),
        };
        require(
            self.has_next_barrage(),
            "HA-129",
            "this is the last turn, so no barrage is to come.",
        )?;
        match order {
            Barrage::Unordered | Barrage::HoldFire => require(
                self.gunners(self.rules[id].side).any(|gunner| gunner == id),
                "HA-129",
                "it has nothing to shoot or cast in a barrage.",
            ),
            Barrage::Shot(target) | Barrage::GreekFire(target) => {
                let fire = matches!(order, Barrage::GreekFire(_));
                match *target {
                    Target::Area(area) => self.could_reach(id, area, fire)?,
                    Target::Unit(_) => self.may_shoot(id, fire).map(drop)?,
                }
                is_enemy(target)
            }
            Barrage::Cast(spell, targets) => {
                self.has_spell(id, *spell)?;
                let most = if *spell == Spell::Fireball {
                    MAX_SP.into()
                } else {
                    1
                };
                require(
                    (1..=most).contains(&targets.len()),
                    "HA-129",
                    "name one target, or one for each of up to 12 Fireballs.",
                )?;
                let is_immune = |target: &Target| matches!(*target, Target::Unit(unit) if !self.can_be_cowed(unit));
                require(
                    *spell != Spell::Petrify || !targets.iter().any(is_immune),
                    "HA-68",
                    "characters, fearless units and bolting creatures cannot be petrified.",
                )?;
                targets.iter().try_for_each(is_enemy)
            }
        }
    }

    /// The enemy that a spell's target now stands for.
    pub fn victim(self, target: Target) -> Option<PieceId> {
        match target {
            Target::Unit(unit) => match self.spot(unit)? {
                Spot {
                    airborne: false,
                    at,
                } => self.occupant(at),
                _ => Some(self.rules[unit].mount.unwrap_or(unit)),
            },
            Target::Area(area) => self.occupant(area).or_else(|| self.flier_over(area).next()),
        }
    }

    /// The first spell that a Mage left to himself can cast, and its nearest target.
    fn usual_spell(self, mage: PieceId) -> Option<(Spell, PieceId)> {
        let from = self.spot(mage)?.at;
        self.rules[mage].spells.iter().find_map(|&spell| {
            let targets = self
                .targets(self.rules[mage].side)
                .filter(|&(target, _)| self.aim_spell(mage, spell, target).is_ok());
            targets
                .min_by_key(|(_, spot)| (self.rules.distance(from, spot.at), spot.at))
                .map(|(target, _)| (spell, target))
        })
    }
}

impl Play<'_, '_> {
    /// HA-53, HA-54 and HA-66: mist, then every roll, then every result.
    pub fn barrage(&mut self) {
        self.roll_clouds();
        // HA-118: each side aims by what it knew as the barrage began.
        let known = Side::BOTH.map(|side| self.rules.known(self.state, side.index()));
        let mut effects = Vec::new();
        for id in Side::BOTH
            .map(|side| self.board().army(side))
            .into_iter()
            .flat_map(Units::iter)
        {
            let orders = self.orders(id).clone();
            self.state.orders[id.index()].barrage = Barrage::Unordered;
            self.salvo(
                self.rules.on(&known[self.rules[id].side.index()]),
                id,
                &orders,
                &mut effects,
            );
        }
        effects
            .into_iter()
            .for_each(|effect| self.take_effect(effect));
    }

    /// Rolls one unit's part of the barrage. An order that has lapsed gives way to HA-130.
    pub fn salvo(&mut self, known: Board, id: PieceId, orders: &Orders, effects: &mut Vec<Effect>) {
        if orders.barrage == Barrage::HoldFire {
            return;
        }
        if self.rules[id].kind.is_artillery() {
            let ordered = match orders.barrage {
                Barrage::Shot(target) => Some(known.aim(id, target, false, orders.steady)),
                Barrage::GreekFire(target) => Some(known.aim(id, target, true, orders.steady)),
                _ => None,
            };
            if let Some(Err(bar)) = ordered {
                self.lapse(id, Some(orders.barrage.clone()), bar);
            }
            let ordered = ordered.and_then(Result::ok);
            let aim = ordered.or_else(|| known.usual_aim(id).filter(|_| orders.at_will));
            return effects.extend(aim.and_then(|aim| self.bombard(id, aim)));
        }

        let mut casts = Vec::new();
        if let Barrage::Cast(spell, targets) = &orders.barrage {
            for (place, &target) in targets.iter().enumerate() {
                let nobody = Bar("HA-129", "no enemy was to be seen there.");
                let victim = known.victim(target).ok_or(nobody).and_then(|victim| {
                    known.aim_spell(id, *spell, victim)?;
                    Ok(victim)
                });
                match victim {
                    Ok(victim) => casts.push((*spell, victim)),
                    Err(_) if targets[..place].contains(&target) => {}
                    Err(bar) => self.lapse(id, Some(Barrage::Cast(*spell, vec![target])), bar),
                }
            }
        }
        if casts.is_empty() && orders.at_will {
            casts.extend(known.usual_spell(id));
        }
        for (spell, victim) in casts {
            // HA-80: a failed energy roll ends the Fireballs that were to follow.
            if let (Ok(()), Ok((_, modifiers))) = (
                self.board().has_spell(id, spell),
                known.aim_spell(id, spell, victim),
            ) {
                effects.extend(self.cast(id, spell, victim, modifiers));
            }
        }
    }

    /// HA-129 and HA-132: only its owner learns that an order came to nothing, and why.
    pub fn lapse(&mut self, id: PieceId, barrage: Option<Barrage>, why: Bar) {
        self.whisper(self.rules[id].side, Event::Lapsed(id, barrage, why));
    }

    /// HA-54: a result follows its unit, and lapses if the unit is gone.
    pub fn take_effect(&mut self, effect: Effect) {
        match effect {
            Effect::Hit(victim, blow) => self.hit(victim, blow),
            Effect::Stone { at, victim, blow } => {
                victim.into_iter().for_each(|victim| self.hit(victim, blow));
                at.into_iter().for_each(|at| self.batter(at));
            }
            Effect::Flames { at, victim, blow } => {
                at.into_iter().for_each(|at| self.ignite(at));
                victim
                    .into_iter()
                    .for_each(|victim| self.scorch(victim, blow));
            }
            // HA-59.
            Effect::Malfunction(id) => {
                if let Some(from) = self.unit(id).at() {
                    self.flag(id, Flag::Broken, true);
                    self.tell(id, Fight::Malfunction(id));
                    self.hit(
                        id,
                        Blow {
                            from,
                            by: None,
                            is_shot: false,
                        },
                    );
                }
            }
            Effect::Petrify { mage, victim } => {
                if self.unit(victim).at().is_some()
                    && self.board().can_be_cowed(victim)
                    && self.cow(victim)
                {
                    self.scored.add(mage);
                    // HA-39: the characters with it are not petrified, and may still act.
                    self.flag(victim, Flag::Activated, !self.unit(victim).is_gone());
                }
            }
            Effect::Mist(victim) => self.shroud(victim),
        }
    }
}
