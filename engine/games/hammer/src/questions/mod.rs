//! What a player can ask about a unit: its card, its reach, its dangers and its part in an order.

mod card;
mod hindrances;
mod preview;
mod reach;
mod threats;

use sandtable_core::{
    PieceId, Point, Questions, Sighting,
    questions::{Demand, Details, Pool, Preview, Threat},
};

use crate::{
    Hammer,
    rules::{
        options::Staff,
        order::{Act, Order, Plan},
        state::Place,
        view::View,
    },
};

impl Hammer {
    /// HA-131: rosters are public, so an unseen enemy has one too. A marker is not its place.
    pub(crate) fn sighting(&self, view: &View, id: PieceId) -> Sighting {
        let bearer = match view.field[id].place {
            Place::Aboard(flier) => flier,
            _ => id,
        };
        let staff = self.advise(view).filter(|it| it.side == self[id].side);
        Sighting {
            tag: self[id].tag.clone(),
            name: self[id].name.clone(),
            side: Some(self[id].side),
            at: view.field[bearer].at().map(Into::into),
            is_own: staff.is_some(),
            can_act: staff.is_some_and(|staff| staff.can_order(id)),
        }
    }

    pub(crate) fn tagged(&self, view: &View, tag: &str) -> Option<PieceId> {
        let mut ids = self.on(&view.field).ids();
        ids.find(|&id| self[id].tag == tag && !view.field[id].is_gone())
    }

    /// One of the viewer's own units, with its side's staff.
    fn own<'a>(&'a self, view: &'a View, tag: &str) -> Option<(Staff<'a>, PieceId)> {
        let (staff, id) = (self.advise(view)?, self.tagged(view, tag)?);
        (self[id].side == staff.side).then_some((staff, id))
    }
}

impl Staff<'_> {
    fn can_order(self, id: PieceId) -> bool {
        let sequence = &self.view.sequence;
        let is_free = match sequence.is_deploying() {
            true => self.view.field[id].at().is_some(),
            false => self.activation(id).is_some(),
        };
        sequence.is_due(self.side) && (is_free || self.board.gunners(self.side).any(|it| it == id))
    }
}

impl Questions for Hammer {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let ids = self.on(&view.field).ids();
        ids.filter(|&id| !view.field[id].is_gone())
            .map(|id| self.sighting(view, id))
            .collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let (id, board) = (self.tagged(view, tag)?, self.on(&view.field));
        Some(Details {
            lines: self.card(view, id),
            moves: self.next_moves(view, id),
            strikes: board.strikes(id),
            sees: board.watched_by(id),
        })
    }

    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        self.own(view, tag)
            .map_or(Vec::new(), |(staff, id)| staff.dangers(id, cells))
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        self.own(view, tag)
            .map_or(Vec::new(), |(staff, id)| staff.hindrances(id))
    }

    fn pool(&self, view: &View) -> Pool {
        let acting = self.advise(view).and_then(Staff::acting);
        Pool {
            points: (!view.sequence.is_deploying()).then(|| (view.sequence.left(), "activations")),
            acting: acting.map(|id| self[id].tag.clone()),
            is_exclusive: false,
        }
    }

    fn demand(&self, view: &View, order: &Order) -> Demand {
        let acting = self.advise(view).and_then(Staff::acting);
        match self.plan(view, order) {
            Ok(Plan::End | Plan::Ready(_)) => Demand::FINISH,
            Ok(Plan::Act(action)) if acting != Some(action.activation.unit) => Demand {
                price: 1,
                interrupts: true,
                closes: 0,
            },
            _ => Demand::default(),
        }
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let planned = self.advise(view).zip(self.plan(view, order).ok());
        planned.map_or(Preview::default(), |(staff, plan)| {
            staff.preview(order, plan)
        })
    }

    /// HA-20: a move can leave out the characters who would go along.
    fn without(&self, view: &View, order: &Order, tag: &str) -> Option<Order> {
        let (mut rest, left) = (order.clone(), self.tagged(view, tag)?);
        let Order::Act(id, Act::Move { without, .. }) = &mut rest else {
            return None;
        };
        let escort = self.advise(view)?.activation(*id)?.escort;
        without.add(left);
        escort.has(left).then_some(rest)
    }
}
