//! What the instinct is told about the whole board.

use sandtable_core::{PieceId, Side};
use sandtable_opponent::instinct::squash;

use crate::rules::{
    board::Board,
    state::{Flag, Place, Sequence},
};

impl Board<'_> {
    pub fn table_facts(self, sequence: &Sequence, side: Side) -> Vec<f32> {
        let rules = self.rules;
        let left = f32::from(rules.turns.saturating_sub(self.field.turn));
        let (is_last, lead) = (f32::from(left == 0.0), self.lead(side));
        let mut facts = vec![
            self.lateness(),
            1.0 / (1.0 + left),
            is_last,
            sequence.is_deploying().into(),
            rules.fog.into(),
            rules.objectives.len() as f32 / 3.0,
            squash(lead, 1.0),
            squash(lead, 0.1),
            squash(lead, 0.5) / (1.0 + left),
        ];
        for side in [side, side.enemy()] {
            facts.extend(self.forces(sequence, side));
        }
        facts
    }

    fn forces(self, sequence: &Sequence, side: Side) -> [f32; 12] {
        let (rules, army) = (self.rules, self.army(side).iter());
        let activations = match sequence.active() {
            Some(active) if active == side => sequence.left(),
            Some(active) if active == sequence.first => rules.army(side).median,
            _ => 0,
        };
        let steady = (self.troops(side)).filter(|&id| !self.field[id].is(Flag::Petrified));
        let unseen = army
            .clone()
            .filter(|&id| self.field[id].place == Place::Unknown);
        [
            (sequence.active() == Some(side)).into(),
            squash(activations.into(), 2.0),
            (rules.attacker == Some(side)).into(),
            self.held(side) as f32 / rules.objectives.len().max(1) as f32,
            self.closeness(side),
            self.wear(side),
            squash(self.sp_lost(side).into(), 4.0),
            squash(self.stamina(side).into(), 2.0),
            self.field.exhausted[side].into(),
            squash(self.troops(side).count() as f32, 3.0),
            squash(steady.count() as f32, 3.0),
            unseen.count() as f32 / army.count() as f32,
        ]
    }

    fn lateness(self) -> f32 {
        f32::from(self.field.turn) / f32::from(self.rules.turns)
    }

    /// The share of the way that a side has gone to exhaustion, counting what it is likely to lose.
    fn wear(self, side: Side) -> f32 {
        let doomed = |(id, _): (PieceId, _)| match self.field[id] {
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
        let is_mobile = |&(id, _): &(PieceId, _)| {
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
}
