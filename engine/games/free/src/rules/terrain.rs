//! The map: what its ground costs and hides, and its named places.

use std::sync::Arc;

use sandtable_core::{
    Cells, Grid, Point,
    paths::Reach,
    scene::{Ground, Map},
};

/// FR-2: a kind of ground, as the scenario defines it.
#[derive(Debug)]
pub struct Terrain {
    pub name: String,
    pub look: Ground,
    /// `None` if it is impassable.
    pub cost: Option<u8>,
    pub blocks_sight: bool,
    pub conceals: bool,
}

#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub at: Point,
    pub points: u8,
}

/// FR-1: the board, which everyone knows.
#[derive(Debug)]
pub struct Country {
    /// Indices into `terrains`.
    pub cells: Cells<usize>,
    pub terrains: Vec<Terrain>,
    pub places: Vec<Place>,
    pub map: Arc<Map>,
}

impl Country {
    pub fn grid(&self) -> Grid {
        self.cells.grid()
    }

    pub fn terrain(&self, at: Point) -> &Terrain {
        &self.terrains[self.cells[at]]
    }

    pub fn is_passable(&self, at: Point) -> bool {
        self.terrain(at).cost.is_some()
    }

    /// FR-9: what entering a cell costs a piece, which is never more than its whole move.
    pub fn cost(&self, at: Point, pace: u8) -> Option<u16> {
        let cost = self.terrain(at).cost.filter(|_| pace > 0)?;
        Some(cost.min(pace).into())
    }

    /// Where a piece can go for a budget. Other pieces are not counted: they will have moved.
    pub fn reach(&self, from: Point, pace: u8, budget: u16) -> Reach {
        let grid = self.grid();
        Reach::explore(grid, [from], grid.edges(), budget, |_, to| {
            self.cost(to, pace)
        })
    }

    /// FR-11: whether pieces in these cells would be in contact.
    pub fn touches(&self, a: Point, b: Point) -> bool {
        self.grid().distance(a, b) <= 1
    }

    /// "H7 (Lindenau)", or "H8".
    pub fn cell_name(&self, at: Point) -> String {
        match self.places.iter().find(|place| place.at == at) {
            Some(place) => format!("{at} ({})", place.name),
            None => at.to_string(),
        }
    }
}
