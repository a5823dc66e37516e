//! How a unit on a mission moves and attacks.

use sandtable_core::{
    Dir, Missions, PieceId, Point,
    missions::{Drill, Errand, Footing, Way},
};

use crate::{
    Battle,
    rules::{
        board::Stage,
        order::{Action, Aim, Order},
        position::Position,
        view::View,
    },
};

impl Position<'_> {
    /// A move to the best point that an ordinary die reaches, ending with its front to the goal.
    fn step_toward(self, id: PieceId, goal: Point) -> Option<Action> {
        if !self.is_on_table(id) {
            return Some(Action::march(id, Aim::Toward(goal), None));
        }
        let field = &self.rules.field;
        let centre = field.nearest_centre(goal);
        let way = Way::to(centre, field.grid, &Dir::ALL, |from, to| {
            let length = if from.d2(to) == 1 { 5 } else { 7 };
            self.can_enter(id, to).is_ok().then_some(length)
        });
        let (mover, stance) = (self.mover(id, None), self.stance(id));
        let end = mover.cheapest(|end| {
            let (cost, d2) = way.left(end);
            i32::from(cost) * 1000 + d2.min(999)
        });

        let mut ahead = stance;
        ahead.at = end;
        let facing = (end != goal).then(|| ahead.facing_toward(goal).facing);
        match end == stance.at {
            true => (facing? != stance.facing).then(|| Action::march(id, Aim::Here, facing)),
            false => Some(Action::march(id, Aim::Toward(end), facing)),
        }
    }

    fn action_for(self, id: PieceId, errand: Errand) -> Option<Action> {
        match errand {
            Errand::Step(goal) => self.step_toward(id, goal),
            Errand::Shoot(target) => Some(Action::shoot(id, self.tagged(target)?)),
            Errand::Engage(target) if self.troop(id).shooting.is_none() => {
                Some(Action::charge(id, self.tagged(target)?))
            }
            _ => None,
        }
    }
}

impl Missions for Battle {
    const DRILL: Drill = Drill {
        shoots_last: true,
        spread: 1.0,
        ..Drill::USUAL
    };

    fn footing(&self, public: &View) -> Footing {
        Footing {
            is_phase: public.board.stage != Stage::Deployment,
            ..Footing::default()
        }
    }

    fn errand(&self, view: &View, piece: &str, errand: Errand) -> Vec<Order> {
        let position = self.read(&view.board);
        let action = (position.tagged(piece)).and_then(|id| position.action_for(id, errand));
        Vec::from_iter(action.map(Order::Act))
    }

    /// BA-23: nothing else can be done while an action is unfinished.
    fn chore(&self, view: &View, _is_last: bool) -> Vec<Order> {
        Vec::from_iter(view.board.pending.map(|_| Order::Act(Action::Stay)))
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        let area = self
            .objective
            .iter()
            .flat_map(|it| [&it.middle].into_iter().chain(&it.area));
        area.copied().collect()
    }
}
