//! An estimate of a side's chance of winning.

use sandtable_core::{Side, Verdict};

use crate::{
    Hammer,
    board::Board,
    state::{Flag, Stage, State},
    troops::Id,
};

impl Hammer {
    pub(crate) fn prospects(&self, state: &State, side: Side) -> f32 {
        if let Stage::Over(outcome) = &state.sequence.stage {
            return match outcome.verdict {
                Verdict::Won(winner) => f32::from(winner == side),
                _ => 0.5,
            };
        }
        let board = self.on(&state.field);
        let log_odds = match self.attacker {
            Some(attacker) if attacker == side => board.siege_odds(side),
            Some(attacker) => -board.siege_odds(attacker),
            None => {
                board.standing_of(side) - board.standing_of(side.enemy())
                    + 1.2 * board.lateness().powi(3) * board.lead(side)
            }
        };
        1.0 / (1.0 + (-log_odds).exp())
    }
}

impl Board<'_> {
    fn lateness(self) -> f32 {
        f32::from(self.field.turn) / f32::from(self.rules.turns)
    }

    /// The share of the way that a side has gone to exhaustion, counting what it is likely to lose.
    fn wear(self, side: Side) -> f32 {
        let doomed = |(id, _): (Id, _)| match self.field[id] {
            unit if unit.is_bolting() || unit.is(Flag::Burning) => 0.8 * f32::from(unit.sp),
            unit if unit.is(Flag::Petrified) => 0.6 + 0.8 * f32::from(self.is_beset(id)),
            _ => 0.0,
        };
        let lost = f32::from(self.sp_lost(side)) + self.grounded(side).map(doomed).sum::<f32>();
        lost / f32::from(self.rules.army(side).exhausted_at)
    }

    /// How near a side's steady troops are to the objectives, where one on each makes about 1.
    fn closeness(self, side: Side) -> f32 {
        let rules = self.rules;
        let is_mobile = |&(id, _): &(Id, _)| {
            let unit = &self.field[id];
            rules[id].kind.is_troops()
                && rules[id].pace > 0
                && !unit.is(Flag::Petrified)
                && !unit.is_bolting()
        };
        let mobile = self.grounded(side).filter(is_mobile);
        let each = rules.approaches.iter().map(|approach| {
            let nearness = mobile
                .clone()
                .map(|(_, area)| 1.0 / (1.0 + f32::from(approach[area])));
            nearness.clone().fold(0.0, f32::max) + 0.3 * nearness.sum::<f32>()
        });
        each.sum::<f32>() / rules.objectives.len().max(1) as f32
    }

    fn standing_of(self, side: Side) -> f32 {
        let is_exhausted = self.field.exhausted[side.index()];
        (0.8 + 1.5 * self.lateness()) * self.closeness(side)
            - 2.2 * self.wear(side)
            - 0.5 * f32::from(is_exhausted)
    }

    /// The log odds that an attacker takes his objectives.
    fn siege_odds(self, attacker: Side) -> f32 {
        let defender = attacker.enemy();
        let is_exhausted = self.field.exhausted[attacker.index()];
        let advance = 3.0 * self.closeness(attacker) - 0.5 * self.closeness(defender);
        advance + 1.5 * self.wear(defender)
            - 3.5 * self.wear(attacker)
            - 2.0 * f32::from(is_exhausted)
            - 3.0 * self.lateness().powi(2)
            - 0.5
    }
}
