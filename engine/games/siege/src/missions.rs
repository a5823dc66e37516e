//! How a unit on a mission moves and assaults. Missiles need no order, so no mission shoots.

use sandtable_core::{
    Dir, Missions, Point,
    missions::{Deed, Drill, Errand, Footing, Task, Verb, Way, previewed_deeds},
};

use crate::{
    Siege,
    rules::{
        ATTACKER,
        board::{Position, Stage},
        order::{Command, Declaration, Order},
        unit::Unit,
        view::View,
    },
};

impl Position<'_> {
    fn tagged(self, tag: &str) -> Option<Unit> {
        let mut units = self.board.living();
        units.find(|unit| self.siege.tag(unit) == tag).copied()
    }

    fn step_toward(self, unit: &Unit, goal: Point) -> Vec<Command> {
        let way = Way::to(goal, self.grid(), &Dir::SQUARE, |from, to| {
            (self.allows_step(unit.side, self.kind(from), to)).then_some(1)
        });
        let ends = way.nearer(Some(unit.at), self.destinations(unit));
        let step = |to| Command {
            to: Some(to),
            ..Command::hold(unit.id)
        };
        ends.into_iter().map(step).collect()
    }

    /// A battering if the unit can make one, and else an assault, after the shortest move.
    fn storm(self, unit: &Unit, at: Point) -> Vec<Command> {
        let mut stands = self.destinations(unit);
        stands.retain(|&from| self.grid().distance(from, at) == 1);
        let from_each = |declaration| {
            stands.iter().map(move |&from| Command {
                to: (from != unit.at).then_some(from),
                declare: Some(declaration),
                ..Command::hold(unit.id)
            })
        };
        let ways = [
            Declaration::Batter { at },
            Declaration::assault(unit.side, at),
        ];
        ways.into_iter().flat_map(from_each).collect()
    }

    fn commands_for(self, unit: &Unit, errand: Errand) -> Option<Vec<Command>> {
        match errand {
            Errand::Step(goal) => Some(self.step_toward(unit, goal)),
            Errand::Assault(at) => Some(self.storm(unit, at)),
            Errand::Engage(target) => Some(self.storm(unit, self.tagged(target)?.at)),
            Errand::Shoot(_) | Errand::Walk(_) => None,
        }
    }
}

impl Missions for Siege {
    const DRILL: Drill = Drill {
        verbs: &[Verb::Go, Verb::Assault, Verb::Attack, Verb::Follow],
        ..Drill::USUAL
    };

    /// SI-74: no secret bears on whether an order of a turn is legal.
    fn footing(&self, public: &View) -> Footing {
        Footing {
            is_phase: matches!(public.board.stage, Stage::Turn(_)),
            ..Footing::default()
        }
    }

    fn errand(&self, view: &View, piece: &str, errand: Errand) -> Vec<Order> {
        let position = self.position(&view.board);
        let commands = (position.tagged(piece)).and_then(|it| position.commands_for(&it, errand));
        commands.into_iter().flatten().map(Order::Command).collect()
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        self.objectives.clone()
    }

    /// An attacker keeps on at the cell that it assaulted. A defender that moved stays at its post.
    fn deeds(&self, view: &View, order: &Order) -> Vec<(String, Deed)> {
        let Order::Command(command) = order else {
            return Vec::new();
        };
        let unit = &view.board[command.unit];
        let task = match (command.declare, unit.side == ATTACKER) {
            (Some(declaration), true) => Task::Assault(declaration.at()),
            (None, false) => Task::Hold,
            _ => return previewed_deeds(self, view, order),
        };
        vec![(self.tag(unit), Deed::Began(task))]
    }
}
