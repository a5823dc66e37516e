//! How a figure on a mission moves and attacks.

use sandtable_core::{
    Dir, Missions, PieceId, Point,
    missions::{Drill, Errand, Footing, Way},
};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Stage},
        order::{Attack, Order},
        route::{INCH, step_cost},
    },
};

/// How much farther a figure goes round, rather than take a creek test (SK-50).
const DETOUR: u16 = 12 * INCH as u16;

impl Skirmish {
    /// A move that ends outside every enemy's reach, and never withdraws from it.
    fn step_toward(&self, board: &Board, id: PieceId, goal: Point) -> Option<Order> {
        let mover = self.mover(board, id).ok().filter(|it| !it.is_engaged())?;
        let ground = self.obstacles(board, id, |_| false);
        let way = Way::to(goal, self.field.grid(), &Dir::ALL, |from, to| {
            let step = step_cost(Dir::of(to.x - from.x, to.y - from.y)?);
            let wades = self.field.enters_creek(Some(from), to);
            (ground.allow(from, to)).then(|| u16::from(step) + u16::from(wades) * DETOUR)
        });

        let left = |end, tests: u8| {
            let (cost, d2) = way.left(end);
            (cost.saturating_add(u16::from(tests) * DETOUR), d2)
        };
        let routes = mover.routes().filter(|it| !mover.is_engaged_at(it.end));
        let (best, route) = routes
            .map(|route| (left(route.end, route.risk.creek_tests), route))
            .min()?;
        let gains = board[id].at().is_none_or(|at| best < left(at, 0));
        gains.then_some(Order::Move(id, route.end))
    }

    fn order_for(&self, board: &Board, id: PieceId, errand: Errand) -> Option<Order> {
        match errand {
            Errand::Step(goal) => self.step_toward(board, id, goal),
            // SK-61: a Downed figure cannot answer a strike. A thrown weapon is kept, since it is
            // also a blade (SK-25).
            Errand::Shoot(target) => {
                let target = self.tagged(board, target)?;
                let attack = self.usual_attack(board, id, target);
                let is_safe = attack == Attack::Shoot || board[target].is_downed();
                (is_safe && self.can_attack_now(board, id, attack, target))
                    .then_some(Order::Attack(id, attack, target))
            }
            Errand::Engage(target) => {
                let target = self.tagged(board, target)?;
                let attack = self.usual_attack(board, id, target);
                Some(Order::Attack(id, attack, target))
            }
            Errand::Assault(_) | Errand::Walk(_) => None,
        }
    }
}

impl Missions for Skirmish {
    const DRILL: Drill = Drill {
        points: Some("action points"),
        ample: Some(4),
        ..Drill::USUAL
    };

    /// SK-75: the card that dealt a phase's AP is public, even where what is left of them is not.
    fn footing(&self, View { board, .. }: &View) -> Footing {
        let Stage::Phase { side, dealt_ap } = board.stage else {
            return Footing::default();
        };
        Footing {
            is_phase: true,
            has_secrets: board.has_hidden(side) || board.next_to_enter(side).is_some(),
            points: Some(dealt_ap),
        }
    }

    fn errand(&self, view: &View, piece: &str, errand: Errand) -> Vec<Order> {
        let id = self.tagged(&view.board, piece);
        Vec::from_iter(id.and_then(|id| self.order_for(&view.board, id, errand)))
    }

    fn objectives(&self, view: &View) -> Vec<Point> {
        let kinds = view.side().into_iter().flat_map(|it| self.kinds_of(it));
        let goals = kinds.flat_map(|(_, kind)| &kind.goal);
        let held = self.objective.iter().flat_map(|objective| &objective.area);
        goals.chain(held).copied().collect()
    }
}
