//! What a player can ask about a unit.

mod card;
mod preview;
mod reach;

use sandtable_core::{
    Point, Questions, Ruleset, Sighting,
    questions::{Demand, Details, Preview, Threat},
};

use crate::{
    Siege,
    rules::{board::Stage, order::Order, unit::Unit, view::View},
};

impl Siege {
    pub(crate) fn tag(&self, unit: &Unit) -> String {
        self.roster.tag(self.label(unit))
    }

    fn tagged<'v>(&self, view: &'v View, tag: &str) -> Option<&'v Unit> {
        view.board.living().find(|unit| self.tag(unit) == tag)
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

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let (position, unit) = (self.position(&view.board), self.tagged(view, tag)?);
        let mut details = Details {
            lines: position.card(unit),
            ..Details::default()
        };
        if unit.is_steady() {
            details.moves = position.destinations(unit).split_off(1);
            details.strikes = position.strikes(unit);
            details.sees = position.sight(unit);
        }
        Some(details)
    }

    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let threats = |unit| self.position(&view.board).threats(unit, cells);
        self.tagged(view, tag).map_or(Vec::new(), threats)
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let is_awaited = |unit: &&Unit| {
            let is_own = view.side() == Ok(unit.side);
            is_own && view.board.stage == Stage::Turn(unit.side) && unit.awaits_order()
        };
        let hindrances = |unit| self.position(&view.board).hindrances(unit);
        (self.tagged(view, tag).filter(is_awaited)).map_or(Vec::new(), hindrances)
    }

    fn demand(&self, _view: &View, order: &Order) -> Demand {
        match order {
            Order::End | Order::Ready | Order::Pick { .. } | Order::Listed => Demand::FINISH,
            _ => Demand::default(),
        }
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let preview = |plan| self.position(&view.board).preview(plan);
        (self.check(view, order)).map_or_else(|_| Preview::default(), preview)
    }
}
