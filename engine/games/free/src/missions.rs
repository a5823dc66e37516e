//! How a piece makes a march of many turns.

use sandtable_core::{
    Missions, Point,
    missions::{Deed, Drill, Errand, Footing, Task, Verb, Way, previewed_deeds},
};

use crate::{
    Free,
    rules::{order::Order, state::Piece, view::View},
};

impl Free {
    /// The cheapest way for a piece to a cell (FR-9).
    pub(crate) fn way(&self, piece: &Piece, goal: Point) -> Way {
        let (grid, pace) = (self.country.grid(), self.entry(piece.id).pace);
        Way::to(goal, grid, grid.edges(), |_, to| {
            self.country.cost(to, pace)
        })
    }

    /// This turn's part of that way.
    pub(crate) fn step_toward(&self, piece: &Piece, goal: Point) -> Option<Order> {
        let ends = self.reach_of(piece).points().to_vec();
        let end = *self.way(piece, goal).nearer(Some(piece.at), ends).first()?;
        Some(Order::Move(piece.id, vec![end]))
    }

    fn own_piece<'v>(&self, view: &'v View, tag: &str) -> Option<&'v Piece> {
        (view.standing()).find(|piece| self.roster.tag(piece.id.label()) == tag)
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
            (Some(piece), Errand::Step(goal)) => Vec::from_iter(self.step_toward(piece, goal)),
            _ => Vec::new(),
        }
    }

    /// A plan never marches out of a contact, which the umpire may be about to settle.
    fn obstacle(&self, view: &View, piece: &str, _: &Task) -> Option<&'static str> {
        let (at, (_, staff)) = (self.own_piece(view, piece)?.at, view.command().ok()?);
        (staff.sightings.values())
            .any(|enemy| enemy.in_sight && self.country.touches(at, enemy.at))
            .then_some("is in contact")
    }

    fn objectives(&self, _: &View) -> Vec<Point> {
        let scored = self.country.places.iter().filter(|place| place.points > 0);
        scored.map(|place| place.at).collect()
    }

    /// To hold takes a lodged move back, so the piece has gone nowhere.
    fn deeds(&self, view: &View, order: &Order) -> Vec<(String, Deed)> {
        let Order::Hold(id) = *order else {
            return previewed_deeds(self, view, order);
        };
        let held = view.standing().filter(|piece| piece.id == id);
        let stays = held.map(|&Piece { at, .. }| Deed::Moved { from: at, to: at });
        (stays.map(|deed| (self.roster.tag(id.label()), deed))).collect()
    }
}
