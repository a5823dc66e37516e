//! Moves every side's pieces at once, and stops them on contact.

use sandtable_core::Point;

use crate::{
    Free,
    rules::{
        army::Id,
        state::{Piece, State},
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
    /// Carries out all the lodged routes. Nothing here depends on the order of sides or pieces.
    pub(crate) fn march(&self, state: &mut State) -> Vec<March> {
        let mut marches = Vec::new();
        for (index, piece) in state.pieces.iter().enumerate() {
            let staff = &mut state.staffs[self.side_of(piece.id).index()];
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
            .filter_map(|march| self.arrival(march))
            .min_by(|a, b| a.compare(*b))
        {
            let moved = self.step_together(state, &mut marches, now);
            // FR-14: what is glimpsed on the way leaves a marker.
            self.glimpse(state, &moved);
        }
        marches
    }

    /// FR-10: when a piece enters its next cell.
    fn arrival(&self, march: &March) -> Option<Moment> {
        let pace = self.entry(march.id).pace;
        let cost = self.country.cost(march.next()?, pace)?;
        Some(Moment(march.spent + cost, pace.into()))
    }

    /// Takes every step that falls at one moment, each judged by where all stood before it.
    /// Returns whether each piece moved.
    fn step_together(&self, state: &mut State, marches: &mut [March], now: Moment) -> Vec<bool> {
        let before = state.pieces.clone();
        for march in marches.iter_mut() {
            let arrival = self.arrival(march).filter(|at| at.compare(now).is_eq());
            let Some((Moment(spent, _), to)) = arrival.zip(march.next()) else {
                continue;
            };
            // FR-13: no piece enters an enemy's cell, so none pass through each other.
            march.halted = before
                .iter()
                .any(|other| other.at == to && self.opposes(&before[march.index], other));
            if !march.halted {
                state.pieces[march.index].at = to;
                (march.steps, march.spent) = (march.steps + 1, spent);
            }
        }

        // FR-12: a piece stops if it steps into contact, or if an enemy has just reached it.
        let pieces = before.iter().zip(&state.pieces);
        for march in marches.iter_mut().filter(|march| march.next().is_some()) {
            let (was, is) = (&before[march.index], &state.pieces[march.index]);
            let has_stepped = was.at != is.at;
            march.halted = pieces.clone().any(|(other_was, other)| {
                (has_stepped || other_was.at != other.at && !self.in_contact(was, other_was))
                    && self.in_contact(is, other)
            });
        }
        pieces.map(|(was, is)| was.at != is.at).collect()
    }

    fn opposes(&self, a: &Piece, b: &Piece) -> bool {
        !a.lost && !b.lost && self.side_of(a.id) != self.side_of(b.id)
    }

    pub(crate) fn in_contact(&self, a: &Piece, b: &Piece) -> bool {
        self.opposes(a, b) && self.country.touches(a.at, b.at)
    }
}
