//! The map: what its ground costs and hides, what runs across it, and its named places.

use std::{collections::BTreeMap, sync::Arc};

use sandtable_core::{
    Cells, Grid, Point,
    paths::Reach,
    scene::{Ground, Map},
    sight,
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

/// FR-24: a road or a river.
#[derive(Debug)]
pub struct Course {
    pub name: String,
    /// What a step along a road costs, or what a river adds. It is `None` if a river is impassable.
    pub cost: Option<u8>,
}

/// The roads and river in one cell, by their places in their lists.
#[derive(Clone, Debug, Default)]
pub struct Crossing {
    /// Each with the next cell along it.
    pub roads: Vec<(usize, Point)>,
    pub river: Option<usize>,
}

#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub at: Point,
    pub points: u8,
}

/// FR-1: the board as the scenario draws it, which everyone knows.
#[derive(Debug)]
pub struct Country {
    /// Indices into `terrains`.
    pub cells: Cells<usize>,
    pub terrains: Vec<Terrain>,
    pub roads: Vec<Course>,
    pub rivers: Vec<Course>,
    pub crossings: Cells<Crossing>,
    pub places: Vec<Place>,
    pub map: Arc<Map>,
}

/// The cells that the umpire has given another terrain.
pub type Alterations = BTreeMap<Point, usize>;

/// The board as it now is.
#[derive(Clone, Copy)]
pub struct Land<'a> {
    country: &'a Country,
    alterations: &'a Alterations,
}

impl Country {
    pub fn grid(&self) -> Grid {
        self.cells.grid()
    }

    pub fn with<'a>(&'a self, alterations: &'a Alterations) -> Land<'a> {
        Land {
            country: self,
            alterations,
        }
    }

    pub fn unaltered(&self) -> Land<'_> {
        static NONE: Alterations = BTreeMap::new();
        self.with(&NONE)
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

impl<'a> Land<'a> {
    pub fn terrain(self, at: Point) -> &'a Terrain {
        let altered = self.alterations.get(&at).copied();
        &self.country.terrains[altered.unwrap_or(self.country.cells[at])]
    }

    pub fn touches(self, a: Point, b: Point) -> bool {
        self.country.touches(a, b)
    }

    pub fn height(self, at: Point) -> u8 {
        self.country.map.height(at)
    }

    /// FR-24: the roads out of a cell. Making a cell impassable cuts them.
    fn roads(self, at: Point) -> &'a [(usize, Point)] {
        match self.alterations.contains_key(&at) && self.terrain(at).cost.is_none() {
            true => &[],
            false => &self.country.crossings[at].roads,
        }
    }

    fn river(self, at: Point) -> Option<&'a Course> {
        Some(&self.country.rivers[self.country.crossings[at].river?])
    }

    /// What it costs to enter a cell across country.
    fn off_road(self, at: Point) -> Option<u8> {
        let wading = self.river(at).map_or(Some(0), |river| river.cost);
        Some(self.terrain(at).cost? + wading?)
    }

    pub fn is_passable(self, at: Point) -> bool {
        self.off_road(at).is_some() || !self.roads(at).is_empty()
    }

    /// FR-9: what a step costs a piece, which is never more than its whole move.
    pub fn cost(self, from: Point, to: Point, pace: u8) -> Option<u16> {
        let along = self.roads(to).iter().filter(|&&(_, next)| next == from);
        let tolls = along.filter_map(|&(road, _)| self.country.roads[road].cost);
        let cost = tolls.chain(self.off_road(to)).min().filter(|_| pace > 0)?;
        Some(cost.min(pace).into())
    }

    /// Where a piece can go for a budget. Other pieces are not counted: they will have moved.
    pub fn reach(self, from: Point, pace: u8, budget: u16) -> Reach {
        let grid = self.country.grid();
        Reach::explore(grid, [from], grid.edges(), budget, |from, to| {
            self.cost(from, to, pace)
        })
    }

    /// FR-14 and FR-25: whether a cell can be seen into from another, by a piece with this range.
    pub fn is_visible(self, from: Point, range: u8, to: Point) -> bool {
        let grid = self.country.grid();
        let (eye, mark) = (self.height(from), self.height(to));
        let blocks = |cell: Point| {
            let top = i16::from(self.height(cell) + u8::from(self.terrain(cell).blocks_sight));
            let (near, far) = (grid.distance(from, cell), grid.distance(cell, to));
            top * (near + far) > i16::from(eye) * far + i16::from(mark) * near
        };
        let vantage = if range > 0 {
            eye.saturating_sub(mark)
        } else {
            0
        };
        grid.distance(from, to) <= (range + vantage).into()
            && !self.terrain(to).conceals
            && sight::is_clear(grid, from, to, blocks)
    }

    /// The names of a cell's terrain, and of any road and river in it.
    pub fn features(self, at: Point) -> impl Iterator<Item = &'a str> {
        let road = self.roads(at).first();
        let road = road.map(|&(road, _)| &self.country.roads[road]);
        let courses = road.into_iter().chain(self.river(at));
        let names = courses.map(|course| course.name.as_str());
        std::iter::once(self.terrain(at).name.as_str()).chain(names)
    }

    /// "Woods", or "Woods, Mill Run, height 2".
    pub fn describe(self, at: Point) -> String {
        let mut parts: Vec<String> = self.features(at).map(str::to_owned).collect();
        parts.extend((self.height(at) > 0).then(|| format!("height {}", self.height(at))));
        parts.join(", ")
    }

    pub fn map(self) -> Arc<Map> {
        let mut map = self.country.map.clone();
        for &at in self.alterations.keys() {
            Arc::make_mut(&mut map).ground[at] = self.terrain(at).look;
        }
        map
    }
}
