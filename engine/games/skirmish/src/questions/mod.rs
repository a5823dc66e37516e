//! What a player can ask about a figure: its card, its reach, its dangers and its part in an order.

mod card;
mod preview;
mod reach;

use sandtable_core::{
    Bar, PieceId, Point, Questions, Sighting,
    questions::{Demand, Details, Pool, Preview, Threat},
};

use crate::{
    Skirmish, View,
    rules::{
        board::Board,
        order::{Attack, Order},
    },
};

impl Skirmish {
    pub(crate) fn sighting(&self, view: &View, id: PieceId) -> Sighting {
        let (board, figure) = (&view.board, &view.board[id]);
        let is_own = view.side() == Some(figure.who.side);
        Sighting {
            tag: self.tag(board, id),
            name: match is_own {
                true => self.name(figure.who),
                false => self.title(figure.who),
            },
            side: Some(figure.who.side),
            at: figure.at().map(Into::into),
            is_own,
            can_act: is_own && board.phasing() == view.side() && board.may_act(id).is_ok(),
        }
    }

    fn tag(&self, board: &Board, id: PieceId) -> String {
        self.roster.tag(board[id].who.label())
    }

    pub(crate) fn tagged(&self, board: &Board, tag: &str) -> Option<PieceId> {
        let living = board.all().filter(|(_, figure)| !figure.is_casualty());
        living
            .map(|(id, _)| id)
            .find(|&id| self.tag(board, id) == tag)
    }

    /// Why a figure cannot attack the nearest enemy in its usual way, if it can attack none so.
    fn why_no_attack(&self, board: &Board, id: PieceId) -> Option<String> {
        let (attack, noun) = match self.missile(&board[id]) {
            Some(_) => (Attack::Shoot, "shot"),
            None => (Attack::Strike, "strike"),
        };
        let mut targets: Vec<_> = board.targets(board[id].who.side).collect();
        targets.sort_by_key(|(_, at)| board[id].at().map(|own| own.d2(*at)));
        let bar =
            |&(target, _): &(PieceId, Point)| self.plan_attack(board, id, attack, target).err();
        let bars: Vec<Bar> = targets.iter().map(bar).collect::<Option<_>>()?;
        let (nearest, why) = (board[targets.first()?.0].who, bars.first()?.why());
        Some(format!("No {noun} at {}: it {why}", self.title(nearest)))
    }

    fn why_no_move(&self, board: &Board, id: PieceId) -> Option<String> {
        match self.mover(board, id) {
            Err(bar) => Some(format!("No move: it {}", bar.why())),
            Ok(mover) if mover.is_engaged() => Some(format!(
                "No withdrawal: it {}",
                mover.may_withdraw().err()?.why()
            )),
            Ok(mover) => (!mover.can_move()).then(|| "No move: it is hemmed in".to_owned()),
        }
    }
}

impl Questions for Skirmish {
    fn pieces(&self, view: &View) -> Vec<Sighting> {
        let living = view.board.all().filter(|(_, figure)| !figure.is_casualty());
        living.map(|(id, _)| self.sighting(view, id)).collect()
    }

    fn details(&self, view: &View, tag: &str) -> Option<Details> {
        let id = self.tagged(&view.board, tag)?;
        Some(Details {
            lines: self.card(&view.board, id),
            ..self.reach_of(view, id)
        })
    }

    fn threats(&self, view: &View, tag: &str, cells: &[Point]) -> Vec<Threat> {
        let id = self.tagged(&view.board, tag);
        let own = id.filter(|&id| view.side() == Some(view.board[id].who.side));
        own.map_or(Vec::new(), |id| self.dangers(view, id, cells))
    }

    fn hindrances(&self, view: &View, tag: &str) -> Vec<String> {
        let board = &view.board;
        let actor = (self.tagged(board, tag)).filter(|&id| self.sighting(view, id).can_act);
        let reasons = actor.map(|id| [self.why_no_attack(board, id), self.why_no_move(board, id)]);
        reasons.into_iter().flatten().flatten().collect()
    }

    fn pool(&self, view: &View) -> Pool {
        let (board, active) = (&view.board, view.board.purse.active);
        let acting = active.filter(|it| self.has_options(board, it.figure));
        Pool {
            points: view.ap().map(|ap| (ap, "AP")),
            acting: acting.map(|it| self.tag(board, it.figure)),
            is_exclusive: false,
        }
    }

    fn demand(&self, view: &View, order: &Order) -> Demand {
        self.demand_of(view, order)
    }

    fn apart_from(&self, view: &View, order: &Order, tags: &[&str]) -> Option<Order> {
        self.detach(view, order, tags)
    }

    fn preview(&self, view: &View, order: &Order) -> Preview {
        self.rehearsal(view, order)
    }

    fn without(&self, view: &View, order: &Order, tag: &str) -> Option<Order> {
        self.leave_out(view, order, self.tagged(&view.board, tag)?)
    }
}
