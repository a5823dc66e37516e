//! What a player can ask about a unit.

mod preview;

use sandtable_core::{
    Questions, Ruleset, Sighting,
    questions::{Details, Preview},
};

use crate::{
    Siege,
    rules::{board::Stage, order::Order, unit::Unit, view::View},
};

impl Siege {
    pub(crate) fn tag(&self, unit: &Unit) -> String {
        self.roster.tag(self.label(unit))
    }

    /// A unit as an onlooker knows it, which is all that a button needs.
    pub(crate) fn sighting(&self, unit: &Unit) -> Sighting {
        Sighting {
            tag: self.tag(unit),
            name: self.name(unit),
            side: Some(unit.side),
            at: Some(unit.at.into()),
            is_own: false,
            can_act: false,
        }
    }
}

impl Questions for Siege {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let sighting = |unit: &Unit| {
            let is_own = view.side() == Ok(unit.side);
            let is_awaited = match view.board.stage {
                Stage::Deploying(side) => side == unit.side,
                Stage::Turn(side) => side == unit.side && unit.awaits_order(),
                Stage::Planning { .. } | Stage::Over(_) => false,
            };
            Sighting {
                is_own,
                can_act: is_own && is_awaited,
                ..self.sighting(unit)
            }
        };
        view.board.living().map(sighting).collect()
    }

    fn details(&self, _view: &View, _tag: &str) -> Option<Details> {
        None
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let preview = |plan| self.position(&view.board).preview(plan);
        (self.check(view, order)).map_or_else(|_| Preview::default(), preview)
    }
}
