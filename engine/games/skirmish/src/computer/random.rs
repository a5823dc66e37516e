//! Legal orders at random, found lazily: a figure first, and then something for it to do.

use sandtable_core::{Chance, Dir, PieceId, Point, Rng, Side};

use crate::{
    Skirmish, View,
    rules::{
        board::Board,
        order::{Attack, Order, Pick, Setup, Task},
    },
};

fn one_in(rng: &mut Rng, n: u32) -> bool {
    rng.below(n) == 0
}

impl Skirmish {
    pub(crate) fn random_order(&self, view: &View, rng: &mut Rng) -> Order {
        let (board, side) = (&view.board, view.side().unwrap_or(Side(0)));
        if board.phasing().is_none() {
            return self.random_setup(board, side, rng);
        }

        let mut actors: Vec<PieceId> = board.actors(side).collect();
        match (rng.below(100), rng.pick(&actors)) {
            (0..3, _) | (_, None) => return Order::Pass,
            (3, Some(&id)) => return Order::Stand(Pick::One(id), !board[id].stands),
            (4, Some(&id)) => {
                let task = match self.random_target(board, side, rng) {
                    Some((target, _)) if one_in(rng, 2) => Task::Attack(target),
                    _ => Task::Approach(self.random_point(rng)),
                };
                if self.plan_task(board, id, task).is_ok() {
                    let picks = [id]
                        .into_iter()
                        .chain(rng.pick(&actors).copied())
                        .map(Pick::One);
                    return Order::Group(picks.collect(), task);
                }
            }
            _ => {}
        }

        while !actors.is_empty() {
            let id = actors.swap_remove(rng.below(actors.len() as u32) as usize);
            if let Some(order) = self.random_deed(board, id, rng) {
                return order;
            }
        }
        Order::Pass
    }

    fn random_setup(&self, board: &Board, side: Side, rng: &mut Rng) -> Order {
        let ids = board.ids(side);
        let id = ids[rng.below(ids.len() as u32) as usize];
        Order::Setup(match rng.below(10) {
            0 => Setup::Shuffle,
            1 => Setup::Listed,
            2 if board[id].rank > 0 => Setup::Lead(vec![board[id].who.kind]),
            2..5 => match rng.pick(&self.lairs(board, id)) {
                Some(&lair) => Setup::Place(id, lair),
                None if board[id].rank > 0 => {
                    Setup::Rank(id, rng.die(board.march(side).len() as u8))
                }
                None => return Order::Ready,
            },
            _ => return Order::Ready,
        })
    }

    fn random_point(&self, rng: &mut Rng) -> Point {
        let grid = self.field.grid();
        Point::new(
            rng.below(grid.width as u32) as i16,
            rng.below(grid.height as u32) as i16,
        )
    }

    fn random_target(&self, board: &Board, side: Side, rng: &mut Rng) -> Option<(PieceId, Point)> {
        let count = board.targets(side).count().max(1);
        board.targets(side).nth(rng.below(count as u32) as usize)
    }

    fn random_deed(&self, board: &Board, id: PieceId, rng: &mut Rng) -> Option<Order> {
        if one_in(rng, 3) && self.may_pick_up_rock(board, id).is_ok() {
            return Some(Order::PickUpRock(id));
        }
        if !one_in(rng, 3)
            && let Some(order) = self.random_attack(board, id, rng)
        {
            return Some(order);
        }

        let target = self.random_target(board, board[id].who.side, rng);
        if let Some((target, _)) = target.filter(|_| one_in(rng, 4)) {
            let attack = self.usual_attack(board, id, target);
            if self.plan_attack(board, id, attack, target).is_ok() {
                return Some(Order::Attack(id, attack, target));
            }
        }
        let lure = rng
            .pick(&self.kind(board[id].who).goal)
            .copied()
            .or(target.map(|(_, at)| at));
        let heading = lure
            .filter(|_| one_in(rng, 2))
            .unwrap_or_else(|| self.random_point(rng));
        self.random_move(board, id, heading, rng)
    }

    /// One of the attacks that a figure can make without moving.
    fn random_attack(&self, board: &Board, id: PieceId, rng: &mut Rng) -> Option<Order> {
        let (figure, mut found, mut chosen) = (&board[id], 0, None);
        let has_means =
            |&attack: &Attack| attack == Attack::Strike || self.ammunition(figure, attack).is_ok();
        for attack in Attack::ALL.into_iter().filter(has_means) {
            for (target, _) in board.targets(figure.who.side) {
                if self.can_attack_now(board, id, attack, target) {
                    found += 1;
                    if one_in(rng, found) {
                        chosen = Some(Order::Attack(id, attack, target));
                    }
                }
            }
        }
        chosen
    }

    /// A move of random length that makes for a point, veering round what is in its way.
    fn random_move(
        &self,
        board: &Board,
        id: PieceId,
        heading: Point,
        rng: &mut Rng,
    ) -> Option<Order> {
        let mover = self.mover(board, id).ok()?;
        let withdrawing = mover.is_engaged() && mover.may_withdraw().is_ok() && !one_in(rng, 3);
        let mut route = mover.starts().min_by_key(|start| start.end.d2(heading))?;
        let start = route.end;
        let veer = if one_in(rng, 2) { 1 } else { -1 };

        for _ in 0..=rng.below(self.kind(board[id].who).armour.pace.into()) {
            let ahead = Dir::of(heading.x - route.end.x, heading.y - route.end.y).unwrap_or(Dir::N);
            let dirs = [0, 1, -1, 2, -2, 3, -3, 4]
                .into_iter()
                .map(|turn| ahead.turned(turn * veer));
            // A path that always gets farther from its start never returns to a point.
            let mut onward =
                dirs.filter(|&dir| route.end.step(dir).d2(start) > route.end.d2(start));
            match onward.find_map(|dir| mover.extend(route, dir, withdrawing).ok()) {
                Some(longer) => route = longer,
                None => break,
            }
        }

        let is_legal = !route.is_empty() && mover.is_withdrawal(route.end) == withdrawing;
        is_legal.then(|| {
            if one_in(rng, 4) {
                Order::Walk(id, route.steps().collect())
            } else {
                Order::Move(id, route.end)
            }
        })
    }
}
