//! FR-39: marches, which go on from turn to turn.

use std::collections::BTreeMap;

use sandtable_core::{Audience, Point, Step, missions::Way};

use crate::{
    Free,
    rules::{
        event::{Event, Fate},
        state::{Piece, State},
        terrain::Land,
    },
};

/// Finds routes toward distant cells. Pieces that share a goal and a move share the search.
pub struct Guide<'a> {
    rules: &'a Free,
    land: Land<'a>,
    ways: BTreeMap<(Point, u8), Way>,
}

impl Guide<'_> {
    /// This turn's part of the cheapest way to a cell (FR-9). It is empty if none leads nearer.
    pub fn route(&mut self, piece: &Piece, goal: Point) -> Vec<Point> {
        let (rules, land) = (self.rules, self.land);
        let (grid, pace) = (rules.country.grid(), rules.profile(piece).pace);
        let search = || Way::to(goal, grid, grid.edges(), |a, b| land.cost(a, b, pace));
        let way = self.ways.entry((goal, pace)).or_insert_with(search);
        let reach = rules.reach_of(land, piece);
        let ends = way.nearer(Some(piece.at), reach.points().iter().copied());
        let route = ends.first().and_then(|&end| reach.path(end));
        route.unwrap_or_default()
    }
}

impl Free {
    pub fn guide<'a>(&'a self, land: Land<'a>) -> Guide<'a> {
        Guide {
            rules: self,
            land,
            ways: BTreeMap::new(),
        }
    }

    /// A march ends at its goal, on contact, and with the game.
    pub(crate) fn end_marches(&self, state: &mut State, step: &mut Step<Event>) {
        for seat in self.seats() {
            let mut goals = std::mem::take(&mut state.staffs[seat.index()].goals);
            goals.retain(|&id, goal| state.piece(id).at != *goal && state.turn < self.turns);
            let met = goals.extract_if(.., |&id, _| {
                let mut others = state.standing();
                others.any(|it| self.in_contact(&state.alliances, state.piece(id), it))
            });
            let names: Vec<String> = met.map(|(id, _)| self.name(state.piece(id))).collect();
            if !names.is_empty() {
                let event = Event::BrokeOff(self.commander(seat).side, names);
                step.tell(Audience::only(seat), event);
            }
            state.staffs[seat.index()].goals = goals;
        }
    }

    /// Lodges the next move of each march, as a turn opens.
    pub(crate) fn march_on(&self, state: &mut State, step: &mut Step<Event>) {
        let mut guide = self.guide(self.country.with(&state.alterations));
        for piece in &state.pieces {
            let staff = &mut state.staffs[self.seat_of(piece).index()];
            let Some(&goal) = staff.goals.get(&piece.id) else {
                continue;
            };
            let route = guide.route(piece, goal);
            if route.is_empty() {
                staff.goals.remove(&piece.id);
                let event = Event::Ruled(self.actor(piece), piece.at, Fate::Blocked(goal), None);
                step.tell(Audience::only(self.seat_of(piece)), event);
            } else {
                staff.routes.insert(piece.id, route);
            }
        }
    }
}
