//! How well a side stands, for the computer player's search. The numbers are log-odds of winning,
//! fitted to the results of games.

use sandtable_core::{PieceId, Side};

use crate::{
    computer::greedy::mean_damage,
    rules::{
        board::{Place, Stage},
        position::Position,
        victory::{Condition, Objective},
    },
};

/// The chance that a unit with this much strength has neither fallen nor run.
pub fn stands(strength: f32) -> f32 {
    ((strength + 1.0) / 6.0).clamp(0.0, 1.0)
}

impl Position<'_> {
    /// A side's chance of winning, roughly.
    pub fn prospects(self, side: Side) -> f32 {
        if let Some(ending) = self.board.ending {
            return ending
                .winner
                .map_or(0.5, |winner| f32::from(winner == side));
        }
        let lead = self.standing_of(side) - self.standing_of(side.enemy());
        1.0 / (1.0 + (-lead).exp())
    }

    fn standing_of(self, side: Side) -> f32 {
        let board = self.board;
        let has_the_move = board.active == side && board.stage < Stage::Shooting;
        let mut standing = 0.45 * f32::from(board.scores[side]) + 0.18 * f32::from(has_the_move);

        let (size, mut units) = (board.units.len() as f32 / 2.0, 0.0);
        for id in (board.roster(side)).filter(|&id| board[id].place != Place::Lost) {
            let left = self.strength_to_come(id);
            units += stands(left);
            standing += self.might(id, left) / size.sqrt();
            if let Some(objective) = &self.rules.objective
                && self.is_on_table(id)
            {
                standing += self.progress(id, left, objective);
            }
        }

        // BA-96: the units that it can lose before it may concede.
        let spare = units - board.roster(side).count() as f32 / 2.0;
        standing + 0.75 * spare.clamp(0.0, 2.0) * f32::from(self.rules.on.army_morale)
    }

    /// The strength that a unit will have after the next rounds of its melee.
    fn strength_to_come(self, id: PieceId) -> f32 {
        let blow = |enemy| {
            let share =
                stands(self.strength_left(enemy).into()) / self.opponents(enemy).count() as f32;
            share * mean_damage(self.strike(enemy, self.at(enemy), id))
        };
        let blows: f32 = self.opponents(id).map(blow).sum();
        let rounds = match self.side(id) == self.board.active {
            true => 1.0,
            false => 1.7,
        };
        (f32::from(self.strength_left(id)) - rounds * blows).max(0.0)
    }

    /// About 1 for a fresh unit. A unit fights at full effect to the last, so a battered one keeps
    /// some of its worth.
    fn might(self, id: PieceId, left: f32) -> f32 {
        let (troop, arrival) = (self.troop(id), &self.entry(id).arrival);
        let arms = 1.0 + 0.12 * f32::from(troop.melee.max(troop.shooting.unwrap_or(troop.melee)));
        let toughness = if troop.armoured { 1.4 } else { 1.0 };
        let is_far_off = (arrival.as_ref()).is_some_and(|it| it.turn > self.board.turn + 3);
        let timeliness = if is_far_off { 0.4 } else { 1.0 };
        (0.4 * stands(left) + 0.6 * left / 15.0) * arms * toughness * timeliness
    }

    /// What a unit on the table does for the objective.
    fn progress(self, id: PieceId, left: f32, objective: &Objective) -> f32 {
        let turns_away = objective.inches_from(self.at(id)) / f32::from(self.troop(id).pace);
        let nearness = match turns_away {
            0.0 => 1.0,
            _ if self.is_engaged(id) => 0.0,
            _ => 0.8 / (1.0 + turns_away),
        };
        let lateness = (f32::from(self.board.turn) / f32::from(self.rules.turns)).powi(2);

        match objective.condition {
            Condition::Score { .. } => nearness * stands(left),
            Condition::Occupy { .. } => (0.3 + 0.8 * lateness) * nearness * stands(left),
            Condition::Escape { .. } if self.is_runner(id) => {
                let health = (left / f32::from(self.troop(id).strength)).sqrt();
                0.5 * health + 0.55 * nearness - (0.1 + 0.3 * lateness) * turns_away - 0.5
            }
            Condition::Escape { .. } => 0.0,
        }
    }
}
