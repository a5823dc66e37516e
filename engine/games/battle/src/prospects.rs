//! How well a side stands, for the computer player's search.

use sandtable_core::Side;

use crate::{
    board::{Id, Place},
    position::Position,
    victory::{Condition, Objective},
};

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
        let material: f32 = self.board.roster(side).map(|id| self.worth(id)).sum();
        let size = self.board.units.len() as f32 / 2.0;
        let objective = self.rules.objective.as_ref();
        4.0 * material / size + objective.map_or(0.0, |objective| self.progress(side, objective))
    }

    /// About 1 for a fresh unit. A unit fights at full effect to the last, so a battered one keeps
    /// some of its worth.
    fn worth(self, id: Id) -> f32 {
        let left = f32::from(self.strength_left(id));
        if self.board[id].place == Place::Lost || left == 0.0 {
            return 0.0;
        }
        let toughness = if self.troop(id).armoured { 1.4 } else { 1.0 };
        toughness * (0.3 + 0.7 * left / 15.0)
    }

    fn progress(self, side: Side, objective: &Objective) -> f32 {
        let nearness = |id| match objective.inches_from(self.at(id)) {
            0.0 => 1.0,
            inches => 0.7 / (1.0 + inches / 10.0),
        };
        let presence: f32 = self.board.on_table(side).map(nearness).sum();
        let lateness = f32::from(self.board.turn) / f32::from(self.rules.turns);

        match objective.condition {
            Condition::Score { .. } => {
                0.7 * f32::from(self.board.scores[side.index()]) + 0.6 * presence
            }
            Condition::Occupy { .. } => (0.3 + lateness) * presence,
            Condition::Escape { .. } => {
                let runner = self
                    .runner()
                    .filter(|&id| self.side(id) == side && self.is_on_table(id));
                runner.map_or(0.0, |id| {
                    let turns_needed =
                        objective.inches_from(self.at(id)) / f32::from(self.troop(id).pace);
                    let health =
                        f32::from(self.strength_left(id)) / f32::from(self.troop(id).strength);
                    2.0 * health
                        - (0.35 + lateness / 2.0) * turns_needed
                        - 0.6 * f32::from(self.is_engaged(id))
                })
            }
        }
    }
}
