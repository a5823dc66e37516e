//! How a piece goes somewhere, or follows another, while its player is away.

use sandtable_core::{
    Missions, Point,
    missions::{Deed, Drill, Errand, Footing, Task, Verb},
};

use crate::{
    Free,
    rules::{check::Leg, order::Order, state::Piece, view::View},
};

impl Free {
    /// This turn's move on the cheapest way to a cell.
    pub fn step_toward(&self, view: &View, piece: &Piece, goal: Point) -> Option<Order> {
        let end = *self.guide(self.land_in(view)).route(piece, goal).last()?;
        Some(Order::Move(piece.id, vec![end]))
    }

    pub(crate) fn own_piece<'v>(&self, view: &'v View, tag: &str) -> Option<&'v Piece> {
        self.commanded(view).find(|piece| self.tag(piece) == tag)
    }

    pub(crate) fn tag_of(&self, view: &View, leg: &Leg) -> String {
        let piece = view.standing().find(|piece| piece.id == leg.id);
        self.tag(piece.expect("an accepted order moves a known piece"))
    }
}

impl Missions for Free {
    const DRILL: Drill = Drill {
        verbs: &[Verb::Go, Verb::Follow],
        ..Drill::USUAL
    };

    fn footing(&self, _: &View) -> Footing {
        Footing {
            is_phase: true,
            has_secrets: true,
            points: None,
        }
    }

    fn errand(&self, view: &View, piece: &str, errand: Errand) -> Vec<Order> {
        match (self.own_piece(view, piece), errand) {
            (Some(piece), Errand::Step(goal)) => {
                Vec::from_iter(self.step_toward(view, piece, goal))
            }
            _ => Vec::new(),
        }
    }

    /// A plan never marches out of a contact, which the umpire may be about to settle.
    fn obstacle(&self, view: &View, piece: &str, _: &Task) -> Option<&'static str> {
        let (piece, table) = (self.own_piece(view, piece)?, self.tagged(view));
        let mut enemies = self.met(view, &table, piece, piece.at);
        enemies.next().map(|_| "is in contact")
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        let scored = self.country.places.iter().filter(|place| place.points > 0);
        scored.map(|place| place.at).collect()
    }

    /// A march needs no mission to go on (FR-39), so Carry on takes it for no move, as it does a hold.
    fn deeds(&self, view: &View, order: &Order) -> Vec<(String, Deed)> {
        let deed = |leg: &Leg| {
            let end = leg
                .route
                .last()
                .filter(|_| matches!(order, Order::Move(..)));
            let (from, to) = (leg.from, *end.unwrap_or(&leg.from));
            let deed = Deed::Moved { from, to };
            (self.tag_of(view, leg), deed)
        };
        let plan = self.plan(view, order).ok();
        plan.iter()
            .flat_map(|it| it.change.legs())
            .map(deed)
            .collect()
    }
}
