//! How a unit on a mission moves and attacks.

use sandtable_core::{
    Missions, PieceId, Point,
    missions::{Drill, Errand, Footing, Way},
};

use crate::{
    Hammer,
    rules::{
        board::Board,
        order::{Act, Order},
        state::Flag,
        view::View,
    },
};

/// How many of the areas nearest to its goal a flier tries for.
const FLIGHTS: usize = 12;

impl Board<'_> {
    /// Moves that end beside no enemy, the best first. A petrified unit tries to recover instead.
    fn steps_toward(self, id: PieceId, goal: Point) -> Vec<Act> {
        let (profile, grid) = (&self.rules[id], self.rules.grid);
        let at = self.field[id].at();
        if profile.kind.is_flier() {
            let way = Way::to(goal, grid, grid.edges(), |_, _| Some(1));
            let mut ends = way.nearer(at, grid.points());
            ends.retain(|&end| at.is_none_or(|at| self.rules.distance(at, end) <= profile.pace));
            let tries = if at.is_some() { FLIGHTS } else { ends.len() };
            return ends.into_iter().take(tries).map(Act::go).collect();
        }
        // HA-20: a character goes along with the unit that it stands in.
        let is_free =
            |&at: &Point| self.occupant(at) == Some(id) && !self.is_engaged(profile.side, at);
        let Some(at) = at.filter(is_free) else {
            return Vec::new();
        };

        let way = Way::to(goal, grid, grid.edges(), |_, to| {
            let cost = 1 + u16::from(self.terrain(to).stops());
            self.may_enter(id, to, true).then_some(cost)
        });
        let ends = self.destinations(id, at).into_iter().map(|(end, _)| end);
        let ends = way.nearer(
            Some(at),
            ends.filter(|&end| !self.is_engaged(profile.side, end)),
        );
        let moves = ends.into_iter().map(Act::go);
        [Act::Recover].into_iter().chain(moves).collect()
    }
}

impl Hammer {
    fn acts_for(&self, view: &View, id: PieceId, errand: Errand) -> Option<Vec<Act>> {
        let (board, is_flier) = (self.on(&view.field), self[id].kind.is_flier());
        Some(match errand {
            Errand::Step(goal) => board.steps_toward(id, goal),
            Errand::Shoot(target) if !is_flier => {
                let (target, moving) = (self.tagged(view, target)?, false);
                vec![Act::Shoot { target, moving }]
            }
            Errand::Engage(target) => {
                let target = self.tagged(view, target)?;
                let attack = Act::Attack { target, from: None };
                match is_flier {
                    true => vec![Act::Breathe(target), Act::Swoop(target), attack],
                    false => Vec::from_iter((!self[id].shoots()).then_some(attack)),
                }
            }
            _ => return None,
        })
    }
}

impl Missions for Hammer {
    const DRILL: Drill = Drill {
        points: Some("activations"),
        brings_on: false,
        ..Drill::USUAL
    };

    fn footing(&self, View { sequence, .. }: &View) -> Footing {
        Footing {
            is_phase: sequence.active().is_some(),
            has_secrets: self.fog,
            points: sequence.active().map(|side| sequence.allowance[side]),
        }
    }

    fn errand(&self, view: &View, piece: &str, errand: Errand) -> Vec<Order> {
        let Some(id) = self.tagged(view, piece) else {
            return Vec::new();
        };
        let acts = self.acts_for(view, id, errand).into_iter().flatten();
        acts.map(|act| Order::Act(id, act)).collect()
    }

    /// HA-93: a flier in the air flees unless it is activated, so an activation is kept for each.
    fn chore(&self, view: &View, is_last: bool) -> Vec<Order> {
        let ready = view
            .side()
            .into_iter()
            .flat_map(|it| self.on(&view.field).ready(it));
        let aloft: Vec<PieceId> = ready
            .filter(|&id| view.field[id].is(Flag::Airborne))
            .collect();
        if !is_last && aloft.len() < view.sequence.left().into() {
            return Vec::new();
        }
        let ways = [Act::Hold, Act::Land(None), Act::Ahead(1), Act::Withdraw];
        let orders = |id| ways.clone().map(|act| Order::Act(id, act));
        aloft.into_iter().flat_map(orders).collect()
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        self.objectives.clone()
    }
}
