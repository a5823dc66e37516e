//! What a player can ask about a unit. BA-98: all of it is public, but for a deployment.

mod card;
mod hindrances;
mod preview;
mod reach;

use sandtable_core::{
    PieceId, Point, Questions, Side, Sighting,
    questions::{Demand, Details, Pool, Preview, Threat},
};

use crate::{
    Battle,
    rules::{
        board::{Place, Stage},
        order::{Action, Deploy, Order},
        position::Position,
        view::{View, awaited},
    },
};

impl Position<'_> {
    pub fn tag(self, id: PieceId) -> String {
        self.rules.roster.tag(self.board[id].label)
    }

    fn in_play(self) -> impl Iterator<Item = PieceId> {
        (self.board.ids()).filter(move |&id| self.board[id].place != Place::Lost)
    }

    pub fn tagged(self, tag: &str) -> Option<PieceId> {
        self.in_play().find(|&id| self.tag(id) == tag)
    }

    /// A unit as a side calls it, which is all that a button needs.
    pub fn sighting_to(self, side: Side, id: PieceId) -> Sighting {
        Sighting {
            tag: self.tag(id),
            name: self.name_to(side, id),
            side: Some(self.side(id)),
            at: self.is_on_table(id).then(|| self.at(id).into()),
            is_own: false,
            can_act: false,
        }
    }

    /// Whether a unit of a side that is due could be given an order.
    fn awaits_order(self, id: PieceId) -> bool {
        match self.board.stage {
            Stage::Deployment => self.entry(id).arrival.is_none(),
            _ => self.can_act(id) || self.is_turning(id) || self.strikeable(id).next().is_some(),
        }
    }
}

impl Questions for Battle {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let (board, due) = (view.laid_out(), awaited(&view.board, &view.layouts));
        let position = self.read(&board);
        let sighting = |id| {
            let seat = position.side(id).seat();
            let is_own = view.viewer.seat() == Some(seat);
            // To an onlooker, each of two namesakes needs its side.
            let caller = if is_own {
                position.side(id)
            } else {
                position.side(id).enemy()
            };
            Sighting {
                is_own,
                can_act: is_own && due.contains(seat) && position.awaits_order(id),
                ..position.sighting_to(caller, id)
            }
        };
        position.in_play().map(sighting).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let board = view.laid_out();
        let position = self.read(&board);
        let id = position.tagged(tag)?;
        let mut details = Details {
            lines: position.card(id),
            ..Details::default()
        };
        if position.is_on_table(id) {
            details.moves = position.moves(id);
            details.strikes = position.strikes(id);
            details.sees = position.sight(id);
        }
        Some(details)
    }

    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let position = self.read(&view.board);
        (position.tagged(tag)).map_or(Vec::new(), |id| position.threats(id, cells))
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let position = self.read(&view.board);
        let is_own = |&id: &PieceId| view.viewer.seat() == Some(position.side(id).seat());
        (position.tagged(tag).filter(is_own)).map_or(Vec::new(), |id| position.hindrances(id))
    }

    fn pool(&self, view: &View) -> Pool {
        self.read(&view.board).pool()
    }

    fn demand(&self, view: &View, order: &Order) -> Demand {
        match order {
            Order::Deploy(Deploy::Ready) | Order::Act(Action::End) => Demand::FINISH,
            Order::Deploy(_) => Demand::default(),
            Order::Act(action) => self.read(&view.board).demand(action),
        }
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        let position = self.read(&view.board);
        match order {
            Order::Deploy(deploy) => position.preview_deployment(view.side(), *deploy),
            Order::Act(action) => position.preview(action),
        }
    }

    fn without(&self, view: &View, order: &Order, tag: &str) -> Option<Order> {
        let (position, Order::Act(action)) = (self.read(&view.board), order) else {
            return None;
        };
        (position.without(action, position.tagged(tag)?)).map(Order::Act)
    }
}
