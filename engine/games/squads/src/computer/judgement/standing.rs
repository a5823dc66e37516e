//! What the instinct is told about each unit of either side: what it could do to the enemy, and what
//! the enemy could do to it.

use sandtable_core::{PieceId, Point, Side};
use sandtable_opponent::instinct::squash;

use super::stakes::Stakes;
use crate::rules::{area::inches, board::Phase};

/// More inches than any gap.
pub const FAR: f32 = 99.0;

/// What attacks by a unit would gain at best, or what all those on it would.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    /// From where the attacker stands, and after moving.
    pub fire: f32,
    sortie: f32,
    /// A Charge that is within reach, and one that is nearly so.
    pub charge: f32,
    lunge: f32,
    pub fight: f32,
}

#[derive(Clone, Copy)]
pub struct Standing {
    pub made: Attacks,
    suffered: Attacks,
    /// The inches to the nearest enemy.
    pub gap: f32,
    pub may_move: bool,
    pub may_shoot: bool,
}

impl Attacks {
    fn join(&mut self, other: Attacks, by: fn(f32, f32) -> f32) {
        self.fire = by(self.fire, other.fire);
        self.sortie = by(self.sortie, other.sortie);
        self.charge = by(self.charge, other.charge);
        self.lunge = by(self.lunge, other.lunge);
        self.fight += other.fight;
    }

    fn facts(&self) -> [f32; 5] {
        [self.fire, self.sortie, self.charge, self.lunge, self.fight].map(score)
    }
}

pub fn score(points: f32) -> f32 {
    squash(points, 1.5)
}

pub fn distance(inches: f32) -> f32 {
    squash(inches.min(FAR), 8.0)
}

impl Stakes<'_> {
    /// For each unit.
    pub fn standings(&self) -> Vec<Standing> {
        let Stakes { rules, board, .. } = *self;
        let standing = |unit: PieceId| {
            let is_due = board.active == rules[unit].side && board.phase != Phase::Deployment;
            let is_due = is_due && rules.is_alive(board, unit);
            Standing {
                made: Attacks::default(),
                suffered: Attacks::default(),
                gap: FAR,
                may_move: is_due
                    && board.phase == Phase::Movement
                    && rules.awaits_order(board, unit),
                may_shoot: is_due && rules.may_shoot(board, unit).is_ok(),
            }
        };
        let mut standings: Vec<Standing> = rules.all_units().map(standing).collect();

        let place = |it| (it, rules.lead(board, it), rules.is_engaged(board, it));
        for side in Side::BOTH {
            let enemies: Vec<_> = rules.fielded(board, side.enemy()).map(place).collect();
            for own @ (unit, from, _) in self.alive(side).map(place) {
                for &other @ (enemy, at, _) in &enemies {
                    let standing = &mut standings[usize::from(unit.0)];
                    standing.gap = standing.gap.min(inches(from, at));
                    if !board[unit].broken {
                        let attacks = self.attacks(own, other);
                        standing.made.join(attacks, f32::max);
                        (standings[usize::from(enemy.0)].suffered).join(attacks, |a, b| a + b);
                    }
                }
            }
        }
        standings
    }

    /// What one unit could do to another. Each comes with its point, and whether it is engaged.
    fn attacks(
        &self,
        (unit, from, is_engaged): (PieceId, Point, bool),
        (enemy, at, is_locked): (PieceId, Point, bool),
    ) -> Attacks {
        let Stakes { rules, board, .. } = *self;
        let (gap, in_cover) = (inches(from, at), rules.terrain.cover.has(at));
        let mut attacks = Attacks::default();
        if is_engaged {
            let mut touched = (rules.living(board, unit)).flat_map(|it| rules.touching(board, it));
            if is_locked && touched.any(|figure| rules[figure].unit == enemy) {
                attacks.fight = self.exchange(unit, enemy, false, in_cover);
            }
            return attacks;
        }

        let beyond = gap - f32::from(rules.dash(unit));
        if beyond <= 4.0 {
            attacks.lunge = self.exchange(unit, enemy, true, in_cover).max(0.0);
            attacks.charge = f32::from(beyond <= 1.0) * attacks.lunge;
        }
        if !is_locked {
            let battery = rules.battery(board, unit, enemy);
            let cost = |gap, has_moved| {
                let wounds = battery.wounds(gap - 1.0, in_cover, has_moved);
                self.of(enemy).toll(wounds).cost
            };
            attacks.sortie = cost(gap - f32::from(rules[unit].kind.movement), true);
            if rules.sees(board, from, at) {
                attacks.fire = cost(gap, false);
            }
        }
        attacks
    }

    /// The Wounds that a unit takes from an average enemy in a turn of fire, and in a round of duels.
    pub fn menace(&self, unit: PieceId) -> [f32; 2] {
        let figures = self.rules.living(self.board, unit);
        let menaces = figures.map(|figure| self.rules.lore().menace[usize::from(figure.0)]);
        menaces.fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
    }

    /// What a unit is, wherever it stands.
    pub fn unit_facts(&self, unit: PieceId) -> [f32; 14] {
        let Stakes { rules, board, .. } = *self;
        let (stake, [guns, claws]) = (self.of(unit), self.menace(unit));
        let range = rules.weapons(unit).map(|weapon| weapon.range).max();
        [
            rules[unit].is_vehicle().into(),
            rules[unit].kind.character.into(),
            board.commanders.0.contains(&Some(unit)).into(),
            board[unit].aboard.into(),
            rules.passengers(board, unit).is_some().into(),
            rules.is_engaged(board, unit).into(),
            squash(stake.figures, 3.0),
            squash(self.wounds(unit).into(), 3.0),
            squash(guns, 0.7),
            squash(claws, 1.5),
            distance(range.unwrap_or(0).into()),
            distance(rules.dash(unit).into()),
            squash(stake.whole(), 5.0),
            score(stake.duty),
        ]
    }

    pub fn standing_facts(&self, unit: PieceId, standing: &Standing) -> Vec<f32> {
        let Stakes { rules, board, .. } = *self;
        let (side, lead) = (rules[unit].side, rules.lead(board, unit));
        let points = || rules.living(board, unit).map(|figure| board[figure].at);
        let covered = points().filter(|&at| rules.terrain.cover.has(at));
        let friends = rules.fielded(board, side).filter(|&it| it != unit);
        let friends = friends.map(|friend| inches(lead, rules.lead(board, friend)));

        let objectives = 0..rules.terrain.objectives.len();
        let mut gaps: Vec<(f32, usize)> =
            (objectives.map(|it| (self.gap(it, points(), board[unit].aboard), it))).collect();
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut facts = vec![
            board[unit].broken.into(),
            board[unit].watching.into(),
            standing.may_move.into(),
            standing.may_shoot.into(),
            f32::from(rules[unit].kind.nerve) / 5.0,
            covered.count() as f32 / self.of(unit).figures,
            distance(standing.gap),
            distance(friends.fold(FAR, f32::min)),
        ];
        facts.extend(standing.made.facts());
        facts.extend(standing.suffered.facts());
        for rank in 0..2 {
            facts.extend(gaps.get(rank).map_or([0.0; 5], |&(gap, objective)| {
                [
                    distance(gap),
                    (gap == 0.0).into(),
                    (gap <= rules.dash(unit).into()).into(),
                    self.need(side, objective, Some(unit)),
                    self.need(side.enemy(), objective, None),
                ]
            }));
        }
        facts
    }
}
