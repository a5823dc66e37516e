//! Where a piece can go, and how all pieces move at once and stop on contact.

use sandtable_core::{Point, paths::Reach};

use crate::{
    Free,
    rules::{
        army::Id,
        state::{Alliances, Piece, State},
        terrain::Land,
    },
};

/// One piece's move, as it is carried out.
#[derive(Clone, Debug, PartialEq)]
pub struct March {
    pub id: Id,
    /// Where it began, and then its route.
    pub cells: Vec<Point>,
    /// How many steps it has taken.
    pub steps: usize,
    /// Its place among the state's pieces.
    index: usize,
    spent: u16,
    halted: bool,
}

/// A share of the turn: so much spent out of a whole move.
#[derive(Clone, Copy)]
struct Moment(u16, u16);

impl Moment {
    fn compare(self, other: Moment) -> std::cmp::Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl March {
    fn next(&self) -> Option<Point> {
        let next = self.cells.get(self.steps + 1);
        next.copied().filter(|_| !self.halted)
    }
}

impl Free {
    pub fn can_move(&self, land: Land, piece: &Piece) -> bool {
        let mut cells = self.country.grid().neighbours(piece.at);
        cells.any(|cell| {
            land.cost(piece.at, cell, self.profile(piece).pace)
                .is_some()
        })
    }

    /// Its first point is the piece's own cell.
    pub fn reach_of(&self, land: Land, piece: &Piece) -> Reach {
        let pace = self.profile(piece).pace;
        land.reach(piece.at, pace, pace.into())
    }

    /// Carries out all the lodged routes. Nothing here depends on the order of sides or pieces.
    pub fn march(&self, state: &mut State) -> Vec<March> {
        let mut marches = Vec::new();
        for (index, piece) in state.pieces.iter().enumerate() {
            let staff = &mut state.staffs[self.seat_of(piece).index()];
            if let Some(route) = staff.routes.remove(&piece.id) {
                marches.push(March {
                    id: piece.id,
                    cells: [vec![piece.at], route].concat(),
                    steps: 0,
                    index,
                    spent: 0,
                    halted: false,
                });
            }
        }

        while let Some(now) = marches
            .iter()
            .filter_map(|march| self.arrival(state, march))
            .min_by(|a, b| a.compare(*b))
        {
            let moved = self.step_together(state, &mut marches, now);
            // FR-14: what is glimpsed on the way leaves a marker.
            self.glimpse(state, &moved);
        }
        marches
    }

    /// FR-10: when a piece enters its next cell.
    fn arrival(&self, state: &State, march: &March) -> Option<Moment> {
        let (from, pace) = (
            march.cells[march.steps],
            self.profile(&state.pieces[march.index]).pace,
        );
        let cost = self.land(state).cost(from, march.next()?, pace)?;
        Some(Moment(march.spent + cost, pace.into()))
    }

    /// Takes every step that falls at one moment, each judged by where all stood before it.
    /// Returns whether each piece moved.
    fn step_together(&self, state: &mut State, marches: &mut [March], now: Moment) -> Vec<bool> {
        let before = state.pieces.clone();
        for march in marches.iter_mut() {
            let arrival = self.arrival(state, march);
            let arrival = arrival.filter(|at| at.compare(now).is_eq());
            let Some((Moment(spent, _), to)) = arrival.zip(march.next()) else {
                continue;
            };
            // FR-13: no piece enters an enemy's cell, so none pass through each other.
            march.halted = before.iter().any(|other| {
                other.at == to && self.opposes(&state.alliances, &before[march.index], other)
            });
            if !march.halted {
                state.pieces[march.index].at = to;
                (march.steps, march.spent) = (march.steps + 1, spent);
            }
        }

        // FR-12: a piece stops if it steps into contact, or if an enemy has just reached it.
        let in_contact = |a, b| self.in_contact(&state.alliances, a, b);
        let pieces = before.iter().zip(&state.pieces);
        for march in marches.iter_mut().filter(|march| march.next().is_some()) {
            let (was, is) = (&before[march.index], &state.pieces[march.index]);
            let has_stepped = was.at != is.at;
            march.halted = pieces.clone().any(|(other_was, other)| {
                (has_stepped || other_was.at != other.at && !in_contact(was, other_was))
                    && in_contact(is, other)
            });
        }
        pieces.map(|(was, is)| was.at != is.at).collect()
    }

    /// FR-26: friends pass through each other, whoever commands them.
    pub fn opposes(&self, alliances: &Alliances, a: &Piece, b: &Piece) -> bool {
        !a.lost && !b.lost && alliances.are_enemies(self.side_of(a), self.side_of(b))
    }

    pub fn in_contact(&self, alliances: &Alliances, a: &Piece, b: &Piece) -> bool {
        self.country.touches(a.at, b.at) && self.opposes(alliances, a, b)
    }
}
