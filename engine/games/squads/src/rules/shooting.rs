//! The actions of the Shooting Phase. A shot is a stage that aims, and then one for each hit, so
//! that play and the odds run the same code.

use sandtable_core::{Chance, Dir, Point, Side, favour::Want};

use crate::{
    area::block,
    battle::{Battle, Gun},
    event::{Drift, Event, Scatter, Tally, Volley, roll},
    file::WeaponKind,
    order::{Action, Trigger},
    roster::{FigureId, Squads, UnitId, Weapon},
    targeting::Target,
    turn::Play,
};

/// What a shot is aimed at.
#[derive(Clone, Copy, Debug)]
pub enum Quarry {
    Unit(UnitId),
    Point(Point),
}

/// The hits of one shot that have yet to be resolved.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hits {
    /// Those that fall on the firer's mark.
    direct: u8,
    /// The figures under a template, the next to be hit last.
    covered: Vec<FigureId>,
}

impl Hits {
    pub fn are_left(&self) -> bool {
        self.direct > 0 || self.are_from_template()
    }

    pub fn are_from_template(&self) -> bool {
        !self.covered.is_empty()
    }
}

/// One figure's use of its weapon.
#[derive(Clone, Copy)]
pub struct Shot<'r> {
    rules: &'r Squads,
    firer: FigureId,
    weapon: &'r Weapon,
    quarry: Quarry,
}

/// SQ-29: a template covers its centre and the eight neighbouring points.
pub fn covers(centre: Point, point: Point) -> bool {
    centre.d2(point) <= 2
}

/// SQ-25, SQ-26: the hits on each face of a sustained die, or `None` for the jam.
fn sustained_hits(face: u8) -> Option<u8> {
    match face {
        1 | 2 => Some(1),
        3 | 4 => Some(2),
        5 => Some(3),
        _ => None,
    }
}

impl Shot<'_> {
    fn side(&self) -> Side {
        self.rules.unit_of(self.firer).side
    }

    /// Rolls all that comes before the hits themselves.
    pub fn aim(&self, battle: &mut Battle, dice: &mut dyn Chance, tally: &mut Tally) -> Hits {
        match self.quarry {
            Quarry::Unit(target) => self.aim_at_mark(battle, target, dice, tally),
            Quarry::Point(point) => self.lob(battle, point, dice, tally),
        }
        .unwrap_or_default()
    }

    fn aim_at_mark(
        &self,
        battle: &mut Battle,
        target: UnitId,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) -> Option<Hits> {
        let (rules, kind) = (self.rules, self.weapon.kind);
        // SQ-23: each direct hit or template goes to the firer's mark.
        let mark = rules.mark(battle, self.firer, target)?;
        let at = battle[mark].at;

        // SQ-29: a figure skips its shot if the template would cover itself or a friend.
        let is_friend = |figure| rules.unit_of(figure).side != rules[target].side;
        if matches!(kind, WeaponKind::Flame | WeaponKind::Blast)
            && rules.under(battle, at).any(is_friend)
        {
            tally.skipped += 1;
            return None;
        }
        if kind == WeaponKind::Flame {
            return Some(self.burst(battle, at, tally));
        }

        // SQ-22: -1 for standing in cover or for charging from it, and the two do not add.
        let from_cover = battle
            .march
            .iter()
            .any(|march| march.from_cover.contains(&mark));
        let need =
            rules.profile(self.firer).shoot + u8::from(rules.terrain.cover.has(at) || from_cover);
        let hits = roll(need, &mut dice.high_for(self.side()), &mut tally.to_hit);
        let direct = match (kind, hits) {
            (WeaponKind::Blast, true) => return Some(self.burst(battle, at, tally)),
            (WeaponKind::Blast, false) => return self.scatter(battle, at, dice, tally),
            (_, false) => 0,
            (WeaponKind::Sustained, true) => {
                // SQ-26: two dice, whose hits count even if the other jams.
                let mut dice = dice.wanting(self.side(), Want::ShortOfSix);
                let faces = [dice.d6(), dice.d6()];
                tally.sustained.extend(faces);
                if faces.map(sustained_hits).contains(&None) {
                    self.jam(battle, tally);
                }
                faces.into_iter().filter_map(sustained_hits).sum()
            }
            (_, true) => 1,
        };
        Some(Hits {
            direct,
            covered: Vec::new(),
        })
    }

    /// SQ-33: no roll to hit, and always a scatter.
    fn lob(
        &self,
        battle: &mut Battle,
        point: Point,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) -> Option<Hits> {
        let is_comlink = self.weapon.kind == WeaponKind::Comlink;
        // SQ-36: a comlink brings its barrage on 4+, and (SQ-74) nothing interferes with it.
        if is_comlink && !roll(4, &mut dice.high_for(self.side()), &mut tally.call) {
            return None;
        }
        let hits = self.scatter(battle, point, dice, tally)?;
        if is_comlink {
            battle[self.firer].gun = Gun::Gone;
        }
        Some(hits)
    }

    /// SQ-30: the scatter die, the distance die and, for an Arrow with a number, a d8.
    fn scatter(
        &self,
        battle: &mut Battle,
        aim: Point,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) -> Option<Hits> {
        let scatter = dice.high_for(self.side()).successes(1, 5);
        let (mut faces, distance) = (scatter.dice, dice.low_for(self.side()).d6());
        faces.push(distance);
        let drift = match (scatter.successes == 1, distance) {
            (true, 6) => Drift::Misfire,
            (true, _) => Drift::OnTarget,
            (false, 6) => Drift::Dud,
            (false, _) => {
                let dir = direction(dice);
                faces.push(dir as u8 + 1);
                Drift::Wide(distance, dir)
            }
        };
        tally.scatters.push(Scatter { dice: faces, drift });

        let centre = match drift {
            Drift::OnTarget => aim,
            Drift::Wide(steps, dir) => (0..steps).fold(aim, |point, _| point.step(dir)),
            Drift::Dud => return None,
            Drift::Misfire => {
                // SQ-31: Hit with Misfire jams the weapon and harms nobody.
                self.jam(battle, tally);
                return None;
            }
        };
        Some(self.burst(battle, centre, tally))
    }

    /// SQ-29: a template hits every figure under it once, nearest to the firer first. SQ-39: it
    /// leaves nothing on the board.
    fn burst(&self, battle: &Battle, centre: Point, tally: &mut Tally) -> Hits {
        tally.bursts.push(centre);
        let from = battle[self.firer].at;
        let mut covered: Vec<FigureId> = self.rules.under(battle, centre).collect();
        covered.sort_by_key(|&figure| battle[figure].at.d2(from));
        covered.reverse();
        Hits { direct: 0, covered }
    }

    fn jam(&self, battle: &mut Battle, tally: &mut Tally) {
        self.rules.jam(battle, self.firer);
        tally.jams.push(self.firer);
    }

    /// Resolves the next hit, if there is one.
    pub fn land(
        &self,
        battle: &mut Battle,
        hits: &mut Hits,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) {
        let (rules, weapon) = (self.rules, self.weapon);
        let victim = match self.quarry {
            // SQ-23, SQ-27: the mark is found afresh, and hits left without one are lost. A jam
            // does not stop them (SQ-26).
            Quarry::Unit(target) if hits.direct > 0 => {
                hits.direct -= 1;
                rules.nearest_seen(battle, battle[self.firer].at, weapon.range, target)
            }
            _ => hits.covered.pop(),
        };
        let Some(victim) = victim else { return };
        tally.hits += 1;
        if rules.unit_of(victim).is_vehicle() {
            rules.hit_vehicle(battle, rules[victim].unit, weapon.strength, dice, tally);
        } else {
            rules.hit_infantry(battle, victim, weapon.strength, weapon.pierce, dice, tally);
        }
    }
}

/// SQ-2: a d8 gives a direction, clockwise from north.
pub fn direction(dice: &mut dyn Chance) -> Dir {
    Dir::ALL[usize::from(dice.for_nobody().die(8)) - 1]
}

impl Squads {
    /// The figures under a template.
    pub(crate) fn under<'b>(
        &'b self,
        battle: &'b Battle,
        centre: Point,
    ) -> impl Iterator<Item = FigureId> {
        self.standing(battle)
            .filter(move |&figure| covers(centre, battle[figure].at))
    }

    /// The shots of a unit's Fire, in number order, or the one shot of its Lob.
    pub(crate) fn shots(&self, unit: UnitId, quarry: Quarry) -> impl Iterator<Item = Shot<'_>> {
        self[unit].figures().filter_map(move |firer| {
            let weapon = self[firer].weapon.as_ref()?;
            let shot = Shot {
                rules: self,
                firer,
                weapon,
                quarry,
            };
            (weapon.is_guess() == matches!(quarry, Quarry::Point(_))).then_some(shot)
        })
    }

    /// SQ-22: each figure with a mark fires in turn. SQ-24: each hit is finished before the next.
    pub(crate) fn shoot(
        &self,
        battle: &mut Battle,
        unit: UnitId,
        quarry: Quarry,
        dice: &mut dyn Chance,
    ) -> Tally {
        let mut tally = Tally::default();
        for shot in self.shots(unit, quarry) {
            let mut hits = shot.aim(battle, dice, &mut tally);
            while hits.are_left() {
                shot.land(battle, &mut hits, dice, &mut tally);
            }
        }
        tally
    }

    /// SQ-28: until its owner's next turn has ended. A new jam replaces an old one.
    pub(crate) fn jam(&self, battle: &mut Battle, figure: FigureId) {
        let is_own_turn = self.unit_of(figure).side == battle.active;
        if battle[figure].gun != Gun::Gone {
            battle[figure].gun = Gun::Jammed(1 + u8::from(is_own_turn));
        }
    }

    /// SQ-34, SQ-35: where a Lob is aimed once the defender has shifted it away from its characters
    /// and specialists, over the same number of its figures.
    pub(crate) fn shifted(&self, battle: &Battle, unit: UnitId, aim: Point) -> Point {
        let defender = self[unit].side.enemy();
        let count = |centre: Point| {
            let figures = self
                .under(battle, centre)
                .filter(|&figure| self.unit_of(figure).side == defender);
            figures.fold((0, 0), |(all, prized), figure| {
                let is_prized = self[figure].specialist || self.profile(figure).character;
                (all + 1, prized + usize::from(is_prized))
            })
        };
        let (all, prized) = count(aim);
        if prized == 0 || !battle.shifts[defender.index()] {
            return aim;
        }
        block(aim)
            .filter(|&centre| self.terrain.grid.contains(centre))
            .map(|centre| (count(centre), centre))
            .filter(|&((same, fewer), _)| same == all && fewer < prized)
            .min()
            .map_or(aim, |(_, centre)| centre)
    }
}

impl Play<'_, '_> {
    pub fn act(&mut self, unit: UnitId, action: Action) {
        let (rules, battle) = (self.rules, &mut self.state.battle);
        battle[unit].turn.acted = true;
        match action {
            Action::Fire(class) => {
                if let Some(target) = rules.target(battle, unit, class) {
                    self.fire(unit, target, None);
                }
            }
            Action::Lob(aim) => {
                let to = rules.shifted(battle, unit, aim);
                let from = rules
                    .lobber(battle, unit)
                    .map_or(aim, |(figure, _)| battle[figure].at);
                let tally = rules.shoot(battle, unit, Quarry::Point(to), self.step.public());
                self.step.announce(Event::Lobbed {
                    volley: Volley {
                        unit,
                        from,
                        to,
                        tally,
                    },
                    shifted_from: (to != aim).then_some(aim),
                });
            }
            Action::Smoke(centre) => {
                // SQ-37: once per game.
                battle[unit].smoke = false;
                battle.smoke.push((rules[unit].side, centre));
                self.step.announce(Event::Smoked(unit, centre));
            }
            Action::Pass => self.step.announce(Event::Passed(unit)),
        }
    }

    /// SQ-20: the target is fixed for the whole action.
    pub fn fire(&mut self, unit: UnitId, target: Target, trigger: Option<Trigger>) {
        let Target {
            unit: target,
            from,
            to,
        } = target;
        let (battle, dice) = (&mut self.state.battle, self.step.public());
        let tally = self.rules.shoot(battle, unit, Quarry::Unit(target), dice);
        let volley = Volley {
            unit,
            from,
            to,
            tally,
        };
        self.step.announce(Event::Fired {
            volley,
            target,
            trigger,
        });
    }
}
