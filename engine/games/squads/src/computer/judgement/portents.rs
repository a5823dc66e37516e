//! What the instinct is told about the whole board.

use sandtable_core::{PieceId, Side};
use sandtable_opponent::instinct::{Portents, squash};

use super::{stakes::Stakes, standing::Standing};
use crate::rules::board::Phase;

impl Stakes<'_> {
    pub fn portents(&self, side: Side) -> Portents {
        let standings = self.standings();
        let mut portents = Portents::new(self.table_facts(side, &standings));
        for unit in self.alive(side).chain(self.alive(side.enemy())) {
            let standing = self.standing_facts(unit, &standings[usize::from(unit.0)]);
            let is_enemy = self.rules[unit].side != side;
            portents.add_piece(is_enemy, &[&self.unit_facts(unit), &standing]);
        }
        portents
    }

    pub fn table_facts(&self, side: Side, standings: &[Standing]) -> Vec<f32> {
        let Stakes { rules, board, .. } = *self;
        let scores = rules.scores(board).map(f32::from);
        let mut facts = Vec::with_capacity(64);
        facts.extend([
            f32::from(board.active == side),
            (board.phase == Phase::Deployment).into(),
            (board.phase == Phase::Shooting).into(),
            side.0.into(),
            squash(rules.awaited(board).count() as f32, 3.0),
            self.prospects(side),
            self.outgunned(side),
            squash(scores[side.index()] - scores[side.enemy().index()], 2.0),
            f32::from(rules.scoring.objective) / 3.0,
            rules.terrain.objectives.len() as f32 / 3.0,
        ]);
        for side in [side, side.enemy()] {
            facts.extend(self.forces(side));
            facts.extend(self.might(side, standings));
        }
        facts
    }

    fn forces(&self, side: Side) -> [f32; 14] {
        let Stakes { rules, board, .. } = *self;
        let sum = |of: &dyn Fn(PieceId) -> f32| self.alive(side).map(of).sum::<f32>();
        let menace =
            |unit: PieceId, part: usize| f32::from(!board[unit].broken) * self.menace(unit)[part];
        let objectives = rules.terrain.objectives.iter().enumerate();
        let claims = objectives
            .clone()
            .map(|(it, _)| 1.0 - self.need(side, it, None));
        let held =
            objectives.filter(|&(_, &at)| self.alive(side).any(|it| rules.claims(board, it, at)));
        let is_fit = |unit: PieceId| !rules[unit].is_vehicle() && !board[unit].broken;
        [
            1.0 / (1.0 + self.turns(side)),
            self.turns(side) / 5.0,
            squash(rules.bounties(board, side.enemy()).into(), 3.0),
            squash(sum(&|unit| self.wounds(unit).into()), 10.0),
            squash(sum(&|unit| menace(unit, 0)), 2.0),
            squash(sum(&|unit| menace(unit, 1)), 4.0),
            squash(sum(&|unit| is_fit(unit).into()), 3.0),
            sum(&|unit| rules[unit].is_vehicle().into()),
            sum(&|unit| board[unit].broken.into()),
            sum(&|unit| board[unit].watching.into()) / 2.0,
            sum(&|unit| board[unit].aboard.into()),
            sum(&|unit| (self.wounds(unit) == 1).into()) / 2.0,
            claims.sum::<f32>() / 2.0,
            held.count() as f32 / 2.0,
        ]
    }

    /// What a side could gain by fire and by charges, in the rest of this turn and in its next; what
    /// it will gain by the fights that it is in; and how near it is.
    fn might(&self, side: Side, standings: &[Standing]) -> [f32; 7] {
        let Stakes { rules, board, .. } = *self;
        let fit = || self.alive(side).filter(|&unit| !board[unit].broken);
        let sum = |of: &dyn Fn(&Standing) -> f32| {
            (fit().map(|unit| of(&standings[usize::from(unit.0)]))).sum::<f32>()
        };
        let covered = fit().filter(|&unit| rules.terrain.cover.has(rules.lead(board, unit)));
        let count = fit().count().max(1) as f32;
        [
            squash(sum(&|it| f32::from(it.may_shoot) * it.made.fire), 3.0),
            squash(sum(&|it| f32::from(it.may_move) * it.made.charge), 3.0),
            squash(sum(&|it| it.made.fire), 3.0),
            squash(sum(&|it| it.made.charge), 3.0),
            squash(sum(&|it| it.made.fight), 3.0),
            sum(&|it| squash(it.gap, 10.0)) / count,
            covered.count() as f32 / count,
        ]
    }
}
