//! What the computer player needs: sensible orders, random ones, and an estimate of who is winning.

mod judgement;
mod whim;

use sandtable_core::{Side, Verdict};

use crate::{
    Hammer,
    state::{Flag, Stage, State},
};

impl Hammer {
    pub(crate) fn prospects(&self, state: &State, side: Side) -> f32 {
        if let Stage::Over(outcome) = &state.sequence.stage {
            return match outcome.verdict {
                Verdict::Won(winner) => f32::from(winner == side),
                _ => 0.5,
            };
        }

        let (board, field) = (self.on(&state.field), &state.field);
        let lateness = f32::from(field.turn) / f32::from(self.turns);
        let standing = |side: Side| {
            let army = self.army(side);
            let troops = || {
                board
                    .grounded(side)
                    .filter(|&(id, _)| self[id].kind.is_troops())
            };
            let petrified = troops()
                .filter(|&(id, _)| field[id].is(Flag::Petrified) || field[id].is_bolting())
                .count() as f32;
            let wear =
                (f32::from(board.sp_lost(side)) + 0.6 * petrified) / f32::from(army.exhausted_at);

            let closeness = |approach: &sandtable_core::Cells<u8>| {
                let mobile =
                    troops().filter(|&(id, _)| !field[id].is(Flag::Petrified) && self[id].pace > 0);
                let nearness = mobile.map(|(_, area)| 1.0 / (1.0 + f32::from(approach[area])));
                nearness.clone().fold(0.0, f32::max) + 0.2 * nearness.sum::<f32>()
            };
            let ground = self.approaches.iter().map(closeness).sum::<f32>()
                + board.held(side) as f32 * lateness;
            let ground = ground / self.objectives.len().max(1) as f32;
            let lateness_counts = if self.attacker == Some(side) {
                lateness
            } else {
                0.0
            };
            (1.0 + lateness) * ground
                - 1.2 * wear
                - 0.6 * f32::from(field.exhausted[side.index()])
                - lateness_counts
        };
        1.0 / (1.0 + (standing(side.enemy()) - standing(side)).exp())
    }
}
