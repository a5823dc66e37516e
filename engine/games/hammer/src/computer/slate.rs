//! The orders of a shortlist, with what the instinct is told about each.

use std::sync::LazyLock;

use sandtable_core::{PieceId, Point, Rng, Side};
use sandtable_opponent::instinct::{Instinct, Portents, Schooled, Slate, squash};

use super::{
    Taste,
    outlook::Outlook,
    standing::{AREA_FACTS, UNIT_FACTS},
};
use crate::{
    Hammer,
    rules::{
        board::Spot,
        order::{Act, Order},
        state::State,
        view::View,
    },
};

const ACT_FACTS: usize = 12;

impl Schooled for Hammer {
    fn instinct() -> &'static Instinct {
        static INSTINCT: LazyLock<Instinct> =
            LazyLock::new(|| Instinct::from_bytes(include_bytes!("../../instinct.msgpack")));
        &INSTINCT
    }

    fn slate(&self, view: &View, taste: &Taste, rng: &mut Rng) -> Slate<Order> {
        let Some(staff) = self.advise(view) else {
            return Slate::only(Order::End);
        };
        let outlook = Outlook::new(staff, taste);
        let mut orders = outlook.best_orders(rng);
        match orders.len() {
            1 => Slate::only(orders.swap_remove(0).1),
            _ => outlook.slate(orders),
        }
    }

    fn portents(&self, state: &State, side: Side) -> Portents {
        let board = self.on(&state.field);
        let mut portents = Portents::new(board.table_facts(&state.sequence, side));
        for id in board.ids().filter(|&id| !state.field[id].is_gone()) {
            let area = board.spot(id).map(|spot| spot.at);
            let facts = [&board.unit_facts(id)[..], &board.area_facts(id, area)];
            portents.add_piece(self[id].side != side, &facts);
        }
        portents
    }
}

impl Outlook<'_> {
    fn slate(&self, orders: Vec<(f32, Order)>) -> Slate<Order> {
        let (staff, board) = (self.staff, self.staff.board);
        let table = board.table_facts(&staff.view.sequence, staff.side);
        let best = orders.iter().map(|it| it.0).fold(f32::MIN, f32::max);
        let piece = |id: Option<PieceId>| match id {
            Some(id) => (
                board.unit_facts(id),
                board.area_facts(id, board.field[id].at()),
            ),
            None => ([0.0; UNIT_FACTS], [0.0; AREA_FACTS]),
        };

        let mut slate = Slate::default();
        for (value, order) in orders {
            let act = match &order {
                Order::Act(id, act) => Some((*id, act)),
                _ => None,
            };
            let (unit, from) = piece(act.map(|(id, _)| id));
            let (target, lair) = piece(act.and_then(|(_, act)| act.target()));
            let (to, deed) = act.map_or((from, [0.0; ACT_FACTS]), |(id, act)| {
                let end = self.end_of(id, act);
                (board.area_facts(id, end), self.act_facts(id, act, end))
            });
            let worth = [squash(value, 2.0), squash(best - value, 1.0)];
            let facts = [&table[..], &worth, &unit, &from, &to, &deed, &target, &lair];
            slate.offer(order, -4.0 * (1.5 * (best - value)).ln_1p(), &facts);
        }
        slate
    }

    /// Where an act leaves a unit, as far as its order says.
    fn end_of(&self, id: PieceId, act: &Act) -> Option<Point> {
        match *act {
            Act::Move { to: area, .. }
            | Act::Attack {
                from: Some(area), ..
            } => Some(area),
            Act::Advance => self.staff.activation(id)?.vacated,
            Act::Withdraw => None,
            _ => self.staff.board.field[id].at(),
        }
    }

    fn act_facts(&self, id: PieceId, act: &Act, end: Option<Point>) -> [f32; ACT_FACTS] {
        let board = self.staff.board;
        let chances = match *act {
            Act::Attack {
                target,
                from: Some(from),
            } => {
                let modifiers = board.melee_modifiers(id, Spot::ground(from), target, false);
                modifiers.map(|modifiers| modifiers.chance())
            }
            _ => [0.0; 2],
        };
        let ends = board.field[id].ground().zip(end);
        let progress = ends.map_or(0.0, |(from, to)| self.post(id, to) - self.post(id, from));
        [
            (self.staff.acting() == Some(id)).into(),
            matches!(act, Act::Move { .. }).into(),
            matches!(act, Act::Attack { .. }).into(),
            matches!(act, Act::Shoot { .. }).into(),
            matches!(act, Act::Shoot { moving: true, .. }).into(),
            matches!(act, Act::Fireball(_)).into(),
            matches!(act, Act::Recover).into(),
            matches!(act, Act::Advance).into(),
            matches!(act, Act::Search(_) | Act::Report).into(),
            chances[0],
            chances[1],
            squash(progress, 2.0),
        ]
    }
}
