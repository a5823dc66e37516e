//! The spare units that an umpire may add to a battle, each like one in the scenario.

use sandtable_core::{PieceId, roster::Label, words};

use crate::{
    Hammer,
    rules::{order::Orders, play::Play, state::Unit},
};

/// How many units a set can hold.
const MAX_ROSTER: usize = 64;
/// What follows the name of each spare of a unit that has no number.
const NUMERALS: [&str; 3] = ["II", "III", "IV"];

impl Hammer {
    /// Extends the roster with spares of each entry but a rider, by turns and while there is room.
    pub(crate) fn keep_spares(&mut self) {
        let mut models: Vec<(usize, PieceId, u8)> = Vec::new();
        for army in self.armies.iter() {
            let units = army.units.iter().filter(|&id| self[id].mount.is_none());
            for (place, id) in units.clone().enumerate() {
                let mut alike = units
                    .clone()
                    .filter(|&other| self.entry_name(other) == self.entry_name(id));
                if alike.next() == Some(id) {
                    models.push((place, id, 1 + alike.count() as u8));
                }
            }
        }
        models.sort_unstable();

        for (more, numeral) in (1..).zip(NUMERALS) {
            for &(_, model, count) in &models {
                let (side, entry) = (self[model].side, self.entry_name(model));
                let label = Label {
                    number: count + more,
                    ..self[model].label
                };
                let name = match count {
                    1 => format!("{entry} {numeral}"),
                    _ => format!("{entry} {}", label.number),
                };
                let is_taken = self
                    .roster
                    .of(side)
                    .any(|(_, it)| words::same(&it.name, &name));
                if !is_taken && self.roster.pieces().count() < MAX_ROSTER {
                    self.armies[side]
                        .spares
                        .add(self.roster.add_spare(label, name));
                }
            }
        }
    }
}

impl Play<'_, '_> {
    /// The next spare that is like a unit.
    pub fn spare(&self, model: PieceId) -> Option<PieceId> {
        let unused = self
            .rules
            .army(self.rules[model].side)
            .spares
            .minus(self.state.field.recruits);
        unused
            .iter()
            .find(|&id| self.rules.entry_name(id) == self.rules.entry_name(model))
    }

    /// Makes room in the state for a spare, which has yet to be placed.
    pub fn recruit(&mut self, id: PieceId) {
        let (rules, state) = (self.rules, &mut *self.state);
        state.field.recruits.add(id);
        for next in state.field.recruits.span().skip(state.field.units.len()) {
            state.field.units.push(Unit::absent());
            state.orders.push(Orders::usual(rules[next].kind));
        }
        for memory in &mut state.memories {
            memory.sightings.resize(state.field.units.len(), None);
        }
    }
}
