//! The actions of the Shooting Phase. A shot is a stage that aims, and then one for each hit, so
//! that play and the odds run the same code.

use sandtable_core::{Chance, Dir, PieceId, Point, Side, favour::Want};

use crate::{
    Squads,
    file::WeaponKind,
    rules::{
        area::block,
        board::{Board, Gun},
        event::{Drift, Event, Scatter, Tally, Volley, roll},
        order::{Action, Trigger},
        play::Play,
        targeting::Target,
        troops::{FigureId, Weapon},
    },
};

/// What a shot is aimed at.
#[derive(Clone, Copy, Debug)]
pub enum Quarry {
    Unit(PieceId),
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
    pub fn aim(&self, board: &mut Board, dice: &mut dyn Chance, tally: &mut Tally) -> Hits {
        match self.quarry {
            Quarry::Unit(target) => self.aim_at_mark(board, target, dice, tally),
            Quarry::Point(point) => self.lob(board, point, dice, tally),
        }
        .unwrap_or_default()
    }

    fn aim_at_mark(
        &self,
        board: &mut Board,
        target: PieceId,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) -> Option<Hits> {
        let (rules, kind) = (self.rules, self.weapon.kind);
        // SQ-23: each direct hit or template goes to the firer's mark.
        let mark = rules.mark(board, self.firer, target)?;
        let at = board[mark].at;

        // SQ-29: a figure skips its shot if the template would cover itself or a friend.
        let is_friend = |figure| rules.unit_of(figure).side != rules[target].side;
        if matches!(kind, WeaponKind::Flame | WeaponKind::Blast)
            && rules.under(board, at).any(is_friend)
        {
            tally.skipped += 1;
            return None;
        }
        if kind == WeaponKind::Flame {
            return Some(self.burst(board, at, tally));
        }

        // SQ-22: -1 for standing in cover or for charging from it, and the two do not add.
        let from_cover = board
            .march
            .iter()
            .any(|march| march.from_cover.contains(&mark));
        let need =
            rules.kind(self.firer).shoot + u8::from(rules.terrain.cover.has(at) || from_cover);
        let hits = roll(need, &mut dice.high_for(self.side()), &mut tally.to_hit);
        let direct = match (kind, hits) {
            (WeaponKind::Blast, true) => return Some(self.burst(board, at, tally)),
            (WeaponKind::Blast, false) => return self.scatter(board, at, dice, tally),
            (_, false) => 0,
            (WeaponKind::Sustained, true) => {
                // SQ-26: two dice, whose hits count even if the other jams.
                let mut dice = dice.wanting(self.side(), Want::ShortOfSix);
                let faces = [dice.d6(), dice.d6()];
                tally.sustained.extend(faces);
                if faces.map(sustained_hits).contains(&None) {
                    self.jam(board, tally);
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
        board: &mut Board,
        point: Point,
        dice: &mut dyn Chance,
        tally: &mut Tally,
    ) -> Option<Hits> {
        let is_comlink = self.weapon.kind == WeaponKind::Comlink;
        // SQ-36: a comlink brings its barrage on 4+, and (SQ-74) nothing interferes with it.
        if is_comlink && !roll(4, &mut dice.high_for(self.side()), &mut tally.call) {
            return None;
        }
        let hits = self.scatter(board, point, dice, tally)?;
        if is_comlink {
            board[self.firer].gun = Gun::Gone;
        }
        Some(hits)
    }

    /// SQ-30: the scatter die, the distance die and, for an Arrow with a number, a d8.
    fn scatter(
        &self,
        board: &mut Board,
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
                self.jam(board, tally);
                return None;
            }
        };
        Some(self.burst(board, centre, tally))
    }

    /// SQ-29: a template hits every figure under it once, nearest to the firer first. SQ-39: it
    /// leaves nothing on the board.
    fn burst(&self, board: &Board, centre: Point, tally: &mut Tally) -> Hits {
        tally.bursts.push(centre);
        let from = board[self.firer].at;
        let mut covered: Vec<FigureId> = self.rules.under(board, centre).collect();
        covered.sort_by_key(|&figure| board[figure].at.d2(from));
        covered.reverse();
        Hits { direct: 0, covered }
    }

    fn jam(&self, board: &mut Board, tally: &mut Tally) {
        self.rules.jam(board, self.firer);
        tally.jams.push(self.firer);
    }

    /// Resolves the next hit, if there is one.
    pub fn land(
        &self,
        board: &mut Board,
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
                rules.nearest_seen(board, board[self.firer].at, weapon.range, target)
            }
            _ => hits.covered.pop(),
        };
        let Some(victim) = victim else { return };
        tally.hits += 1;
        if rules.unit_of(victim).is_vehicle() {
            rules.hit_vehicle(board, rules[victim].unit, weapon.strength, dice, tally);
        } else {
            rules.hit_infantry(board, victim, weapon.strength, weapon.pierce, dice, tally);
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
        board: &'b Board,
        centre: Point,
    ) -> impl Iterator<Item = FigureId> {
        self.standing(board)
            .filter(move |&figure| covers(centre, board[figure].at))
    }

    /// The shots of a unit's Fire, in number order, or the one shot of its Lob.
    pub(crate) fn shots(&self, unit: PieceId, quarry: Quarry) -> impl Iterator<Item = Shot<'_>> {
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
        board: &mut Board,
        unit: PieceId,
        quarry: Quarry,
        dice: &mut dyn Chance,
    ) -> Tally {
        let mut tally = Tally::default();
        for shot in self.shots(unit, quarry) {
            let mut hits = shot.aim(board, dice, &mut tally);
            while hits.are_left() {
                shot.land(board, &mut hits, dice, &mut tally);
            }
        }
        tally
    }

    /// SQ-28: until its owner's next turn has ended. A new jam replaces an old one.
    pub(crate) fn jam(&self, board: &mut Board, figure: FigureId) {
        let is_own_turn = self.unit_of(figure).side == board.active;
        if board[figure].gun != Gun::Gone {
            board[figure].gun = Gun::Jammed(1 + u8::from(is_own_turn));
        }
    }

    /// SQ-34, SQ-35: where a Lob is aimed once the defender has shifted it away from its characters
    /// and specialists, over the same number of its figures.
    pub(crate) fn shifted(&self, board: &Board, unit: PieceId, aim: Point) -> Point {
        let defender = self[unit].side.enemy();
        let count = |centre: Point| {
            let figures = self
                .under(board, centre)
                .filter(|&figure| self.unit_of(figure).side == defender);
            figures.fold((0, 0), |(all, prized), figure| {
                let is_prized = self[figure].specialist || self.kind(figure).character;
                (all + 1, prized + usize::from(is_prized))
            })
        };
        let (all, prized) = count(aim);
        if prized == 0 || !board.shifts[defender] {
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
    pub fn act(&mut self, unit: PieceId, action: Action) {
        let (rules, board) = (self.rules, &mut self.state.board);
        board[unit].turn.acted = true;
        match action {
            Action::Fire(class) => {
                if let Some(target) = rules.target(board, unit, class) {
                    self.fire(unit, target, None);
                }
            }
            Action::Lob(aim) => {
                let to = rules.shifted(board, unit, aim);
                let from = rules
                    .lobber(board, unit)
                    .map_or(aim, |(figure, _)| board[figure].at);
                let tally = rules.shoot(board, unit, Quarry::Point(to), self.step.public());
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
                board[unit].smoke = false;
                board.smoke.push((rules[unit].side, centre));
                self.step.announce(Event::Smoked(unit, centre));
            }
            Action::Pass => self.step.announce(Event::Passed(unit)),
        }
    }

    /// SQ-20: the target is fixed for the whole action.
    pub fn fire(&mut self, unit: PieceId, target: Target, trigger: Option<Trigger>) {
        let Target {
            unit: target,
            from,
            to,
        } = target;
        let (board, dice) = (&mut self.state.board, self.step.public());
        let tally = self.rules.shoot(board, unit, Quarry::Unit(target), dice);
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
