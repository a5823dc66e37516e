//! What an order would do with each figure, and what its button does not say.

use sandtable_core::{
    PieceId, Point, prose,
    questions::{Demand, Part, Preview},
};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Place},
        check::{Deed, Intent},
        order::{Attack, Order, Pick, Setup, Task},
        route::Route,
    },
};

impl Skirmish {
    /// SK-101: each deed of a group order with the board that it would find, supposing that those
    /// before it moved nobody else.
    fn deeds_in_turn(&self, board: &Board, ids: &[PieceId], task: Task) -> Vec<(Deed, Board)> {
        let mut board = board.clone();
        let act = |&id: &PieceId| {
            let (deed, before) = (self.plan_task(&board, id, task).ok()?, board.clone());
            board.purse.spend(id, deed.price());
            board.purse.active = None;
            let is_unseen =
                deed.attack.is_none() && deed.movement.is_some_and(|it| !it.route.risk.seen);
            let place = if is_unseen {
                Place::Hidden
            } else {
                Place::Standing
            };
            board[id].place = place(deed.end(&board)?);
            Some((deed, before))
        };
        ids.iter().filter_map(act).collect()
    }

    fn part(&self, board: &Board, deed: &Deed) -> Part {
        let start = board[deed.figure].at();
        let steps = |route: Route| start.into_iter().chain(route.steps()).collect();
        Part {
            piece: self.tag(board, deed.figure),
            path: deed.movement.map_or(Vec::new(), |it| steps(it.route)),
            target: deed.attack.map(|(_, target)| self.tag(board, target)),
        }
    }

    /// What a figure's move in a group order would cost it, besides the usual AP.
    fn misgiving(&self, board: &Board, deed: &Deed) -> Option<String> {
        let (figure, movement) = (&board[deed.figure], deed.movement?);
        let is_sheltered =
            |at: Option<Point>| at.is_some_and(|at| self.field.terrain[at].is_cover());
        let again = format!("moves again for {} AP", movement.price);
        let costs = [
            (movement.price > 1, again.as_str()),
            (
                is_sheltered(figure.at()) && !is_sheltered(deed.end(board)),
                "leaves cover",
            ),
            (figure.is_hidden() && movement.route.risk.seen, "is seen"),
            (movement.route.risk.creek_tests > 0, "risks the creek"),
        ];
        let costs = costs
            .into_iter()
            .filter_map(|(is_so, words)| is_so.then_some(words));
        let costs = prose::list(costs, "and");
        (!costs.is_empty()).then(|| format!("{} {costs}.", self.name(figure.who)))
    }

    /// SK-101: a shooter whose target has been Downed before its turn goes in to strike it.
    fn finishers(&self, deeds: &[(Deed, Board)]) -> Option<String> {
        let (_, target) = deeds.first()?.0.attack?;
        let goes_in = |(deed, board): &&(Deed, Board)| {
            let mut board = board.clone();
            board[target].place = board[target].at().map_or(Place::Casualty, Place::Downed);
            let instead = self.plan_task(&board, deed.figure, Task::Attack(target));
            deed.attack == Some((Attack::Shoot, target))
                && instead.is_ok_and(|it| it.movement.is_some())
        };
        let names = deeds[1..].iter().filter(goes_in);
        let names = prose::list(
            names.map(|(deed, board)| self.name(board[deed.figure].who)),
            "or",
        );
        let target = self.title(deeds[0].1[target].who);
        (!names.is_empty())
            .then(|| format!("If {target} is Downed first, {names} may run in to finish it off instead of shooting."))
    }

    pub(super) fn rehearsal(&self, view: &View, order: &Order) -> Preview {
        let board = &view.board;
        let cost = |price: u8| format!("{price} of your {} AP", board.purse.ap);
        let alone = |part, price| Preview {
            parts: vec![part],
            cost: cost(price),
            warnings: Vec::new(),
        };
        match self.plan(view, order).map(|plan| plan.intent) {
            Ok(Intent::Act(deed)) => alone(self.part(board, &deed), deed.price()),
            Ok(Intent::PickUpRock(id)) => {
                let piece = self.tag(board, id);
                alone(
                    Part {
                        piece,
                        ..Part::default()
                    },
                    1,
                )
            }
            Ok(Intent::Group(ids, task)) => {
                let deeds = self.deeds_in_turn(board, &ids, task);
                let misgivings = deeds
                    .iter()
                    .filter_map(|(deed, _)| self.misgiving(board, deed));
                Preview {
                    parts: deeds
                        .iter()
                        .map(|(deed, _)| self.part(board, deed))
                        .collect(),
                    cost: cost(deeds.iter().map(|(deed, _)| deed.price()).sum()),
                    warnings: misgivings.chain(self.finishers(&deeds)).collect(),
                }
            }
            Ok(Intent::Setup(setup)) => {
                let ids = match setup {
                    Setup::Place(id, _) | Setup::Rank(id, _) => vec![id],
                    _ => view.side().map_or(Vec::new(), |side| board.ids(side)),
                };
                let part = |id| Part {
                    piece: self.tag(board, id),
                    ..Part::default()
                };
                Preview {
                    parts: (ids.into_iter().filter(|&id| !board[id].is_casualty()))
                        .map(part)
                        .collect(),
                    ..Preview::default()
                }
            }
            _ => Preview::default(),
        }
    }

    /// SK-33: another figure's order ends the active one's activation.
    pub(super) fn demand_of(&self, view: &View, order: &Order) -> Demand {
        let board = &view.board;
        let prices = match self.plan(view, order).map(|plan| plan.intent) {
            Ok(Intent::Pass | Intent::Ready) => return Demand::FINISH,
            Ok(Intent::Act(deed)) => vec![(deed.figure, deed.price())],
            Ok(Intent::PickUpRock(id)) => vec![(id, 1)],
            Ok(Intent::Group(ids, task)) => (self.deeds_in_turn(board, &ids, task).iter())
                .map(|(deed, _)| (deed.figure, deed.price()))
                .collect(),
            _ => Vec::new(),
        };
        let active = board.purse.active.map(|it| it.figure);
        Demand {
            price: prices.iter().map(|(_, price)| price).sum(),
            interrupts: prices.iter().any(|&(id, _)| Some(id) != active),
            closes: 0,
        }
    }

    /// A group order for all whom it names but these, so that the AP go to the rest.
    pub(super) fn detach(&self, view: &View, order: &Order, tags: &[&str]) -> Option<Order> {
        let Intent::Group(mut ids, task) = self.plan(view, order).ok()?.intent else {
            return Some(order.clone());
        };
        let count = ids.len();
        ids.retain(|&id| !tags.contains(&&*self.tag(&view.board, id)));
        match ids.len() {
            0 => None,
            all if all == count => Some(order.clone()),
            _ => Some(Order::Group(ids.into_iter().map(Pick::One).collect(), task)),
        }
    }

    /// A group order for those who would act in it, but one.
    pub(super) fn leave_out(&self, view: &View, order: &Order, left: PieceId) -> Option<Order> {
        let Intent::Group(ids, task) = self.plan(view, order).ok()?.intent else {
            return None;
        };
        let deeds = self.deeds_in_turn(&view.board, &ids, task);
        let others = deeds
            .iter()
            .map(|(deed, _)| deed.figure)
            .filter(|&id| id != left);
        let rest = Order::Group(others.map(Pick::One).collect(), task);
        self.plan(view, &rest).is_ok().then_some(rest)
    }
}
