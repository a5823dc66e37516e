//! How a unit on a mission moves and attacks.

use sandtable_core::{
    Dir, Missions, PieceId, Point,
    missions::{Deed, Drill, Errand, Footing, Task, Way, previewed_deeds},
};

use crate::{
    Squads,
    rules::{
        board::{Board, Phase},
        order::{Action, Class, Manoeuvre, Order, Pace},
        view::View,
    },
};

impl Squads {
    /// An Advance or a Drive, after which the unit can still fire.
    fn step_toward(&self, board: &Board, unit: PieceId, goal: Point) -> Option<Order> {
        let is_usual = |pace: &Pace| matches!(pace, Pace::Advance | Pace::Drive);
        let pace = self.paces(board, unit).find(is_usual)?;
        let mut ground = self.surroundings(board, unit).footing;
        ground.passable = ground.open.clone();
        let way = Way::to(goal, self.terrain.grid, &Dir::ALL, |from, to| {
            let dir = Dir::of(to.x - from.x, to.y - from.y)?;
            (ground.allows(from, dir)).then_some(if dir.is_diagonal() { 3 } else { 2 })
        });
        let ends = self.destinations(board, unit, self.allowance(unit, pace));
        let end = *way
            .nearer(Some(self.lead(board, unit)), ends.points())
            .first()?;
        Some(Order::Move(unit, Manoeuvre::Go(pace, end)))
    }

    fn order_for(&self, board: &Board, unit: PieceId, errand: Errand) -> Option<Order> {
        match errand {
            Errand::Step(goal) => self.step_toward(board, unit, goal),
            // SQ-20: a unit fires only at the nearest of a class.
            Errand::Shoot(target) => {
                let target = self.tagged(board, target)?;
                let is_at = |&class: &Class| {
                    (self.target(board, unit, class)).is_some_and(|it| it.unit == target)
                };
                let class = Class::ALL.into_iter().find(is_at)?;
                Some(Order::Act(unit, Action::Fire(class)))
            }
            Errand::Engage(_) if self.is_engaged(board, unit) => {
                Some(Order::Move(unit, Manoeuvre::Press))
            }
            Errand::Engage(target) => {
                let (target, on_foot) = (self.tagged(board, target)?, false);
                Some(Order::Move(unit, Manoeuvre::Charge { target, on_foot }))
            }
            Errand::Assault(_) | Errand::Walk(_) => None,
        }
    }
}

impl Missions for Squads {
    const DRILL: Drill = Drill {
        shoots_last: true,
        spread: 1.0,
        ..Drill::USUAL
    };

    /// SQ-78: no refusal depends on a watcher's standing order.
    fn footing(&self, public: &View) -> Footing {
        Footing {
            is_phase: matches!(public.board.phase, Phase::Movement | Phase::Shooting),
            ..Footing::default()
        }
    }

    fn errand(&self, View { board, .. }: &View, piece: &str, errand: Errand) -> Vec<Order> {
        let unit = self.tagged(board, piece);
        Vec::from_iter(unit.and_then(|unit| self.order_for(board, unit, errand)))
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        self.terrain.objectives.clone()
    }

    /// Firing is no reason to stop a march, or to charge.
    fn deeds(&self, view: &View, order: &Order) -> Vec<(String, Deed)> {
        match *order {
            Order::Act(unit, _) => vec![(self[unit].tag.clone(), Deed::Began(Task::Hold))],
            _ => previewed_deeds(self, view, order),
        }
    }
}
