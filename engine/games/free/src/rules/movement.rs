//! Where a piece can go, and how all pieces move at once and stop on contact.

use sandtable_core::{Point, paths::Reach};

use crate::{
    Free,
    rules::{
        army::Id,
        column::{Column, march_together},
        state::{Alliances, Piece, State},
        terrain::Land,
    },
};

/// One piece's move, as it was carried out.
#[derive(Clone, Debug, PartialEq)]
pub struct March {
    pub id: Id,
    /// Where it began, and then its route.
    pub cells: Vec<Point>,
    /// How many steps it took.
    pub steps: usize,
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

    /// Carries out all the lodged routes.
    pub fn march(&self, state: &mut State) -> Vec<March> {
        let (mut columns, mut movers) = (Vec::new(), Vec::new());
        for piece in &state.pieces {
            let staff = &mut state.staffs[self.seat_of(piece).index()];
            let route = staff.routes.remove(&piece.id);
            movers.push(route.as_ref().map(|_| piece.id));
            let (side, pace) = (
                (!piece.lost).then(|| self.side_of(piece)),
                self.profile(piece).pace,
            );
            columns.push(Column::new(
                side,
                pace,
                piece.at,
                &route.unwrap_or_default(),
            ));
        }

        let (alterations, alliances) = (state.alterations.clone(), state.alliances.clone());
        let are_enemies = |one, other| alliances.are_enemies(one, other);
        let watch = |columns: &[Column], moved: &[bool]| {
            for (piece, column) in state.pieces.iter_mut().zip(columns) {
                piece.at = column.at();
            }
            // FR-14: what is glimpsed on the way leaves a marker.
            self.glimpse(state, moved);
        };
        march_together(
            self.country.with(&alterations),
            &mut columns,
            are_enemies,
            watch,
        );

        let march = |(id, Column { cells, steps, .. }): (Option<Id>, _)| {
            Some(March {
                id: id?,
                cells,
                steps,
            })
        };
        movers.into_iter().zip(columns).filter_map(march).collect()
    }

    /// FR-26: friends pass through each other, whoever commands them.
    pub fn opposes(&self, alliances: &Alliances, a: &Piece, b: &Piece) -> bool {
        !a.lost && !b.lost && alliances.are_enemies(self.side_of(a), self.side_of(b))
    }

    pub fn in_contact(&self, alliances: &Alliances, a: &Piece, b: &Piece) -> bool {
        self.country.touches(a.at, b.at) && self.opposes(alliances, a, b)
    }
}
