//! Works out where tiles can truly lie, from a viewer's notes and the scenario's zones.

use sandtable_core::{Dir, Grid, Point, Rng};

use crate::{
    Forest,
    rules::{
        notes::{Notes, Subject},
        view::View,
        wood::{Edge, Tile, Wood, nth_cell},
    },
};

/// A set of true cells, a bit for each in reading order.
pub type Region = u64;

/// How many guesses one search for a wood may make before it starts again, and how often it may.
const GUESSES: u32 = 80;
const ATTEMPTS: u32 = 400;

pub fn cells(region: Region) -> impl Iterator<Item = usize> + Clone {
    let rest = std::iter::successors(Some(region), |&left| Some(left & left.wrapping_sub(1)));
    rest.take_while(|&left| left != 0)
        .map(|left| left.trailing_zeros() as usize)
}

/// How many cells are still open to all the places together.
fn size(regions: &[Region]) -> u32 {
    regions.iter().map(|region| region.count_ones()).sum()
}

/// How one place lies from another.
#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Next(Dir),
    Bearing(Option<Dir>),
    Elsewhere,
}

impl Relation {
    fn reversed(self) -> Relation {
        match self {
            Relation::Next(dir) => Relation::Next(dir.opposite()),
            Relation::Bearing(dir) => Relation::Bearing(dir.map(Dir::opposite)),
            Relation::Elsewhere => Relation::Elsewhere,
        }
    }
}

/// For each cell, the regions that lie in each direction from it.
#[derive(Clone, Debug)]
pub struct Compass {
    grid: Grid,
    next: Vec<[Region; 8]>,
    beyond: Vec<[Region; 8]>,
}

impl Compass {
    pub fn new(grid: Grid) -> Compass {
        let table = |fits: fn(Point, Dir, Point) -> bool| {
            let toward = |from, dir| region(grid, grid.points().filter(|&to| fits(from, dir, to)));
            grid.points()
                .map(|from| Dir::ALL.map(|dir| toward(from, dir)))
                .collect()
        };
        Compass {
            grid,
            next: table(|from, dir, to| from.step(dir) == to),
            beyond: table(|from, dir, to| Dir::of(to.x - from.x, to.y - from.y) == Some(dir)),
        }
    }

    pub fn all(&self) -> Region {
        (1 << self.grid.area()) - 1
    }

    /// The cells that have this relation to some cell of a region.
    pub fn spread(&self, from: Region, relation: Relation) -> Region {
        let one = |cell: usize| match relation {
            Relation::Next(dir) => self.next[cell][dir as usize],
            Relation::Bearing(Some(dir)) => self.beyond[cell][dir as usize],
            Relation::Bearing(None) => 1 << cell,
            Relation::Elsewhere => self.all() & !(1 << cell),
        };
        cells(from).fold(0, |all, cell| all | one(cell))
    }
}

pub fn region(grid: Grid, cells: impl IntoIterator<Item = Point>) -> Region {
    cells
        .into_iter()
        .fold(0, |bits, cell| bits | 1 << grid.index(cell))
}

/// What is known of the true map. Its places are the tiles in order, and then the haven.
pub struct Constraints<'a> {
    rules: &'a Forest,
    notes: &'a Notes,
    regions: Vec<Region>,
    clues: Vec<(usize, Relation, usize)>,
}

impl<'a> Constraints<'a> {
    pub fn new(rules: &'a Forest, view: &View, notes: &'a Notes) -> Constraints<'a> {
        let (compass, haven) = (&rules.compass, rules.grid.area());
        let zone =
            |landmark: usize| region(rules.grid, rules.landmarks[landmark].zone.iter().copied());
        let (mut regions, mut clues) = (vec![compass.all(); haven + 1], Vec::new());

        regions[haven] = zone(rules.haven);
        for (landmark, tile) in view.landmarks.iter().enumerate() {
            if let Some(tile) = tile {
                regions[tile.index()] &= zone(landmark);
            }
        }
        match view.landmarks[rules.haven] {
            Some(tile) => clues.push((tile.index(), Relation::Bearing(None), haven)),
            None => clues.extend(
                view.held()
                    .map(|party| (party.at.tile.index(), Relation::Elsewhere, haven)),
            ),
        }

        let inland =
            Dir::SQUARE.map(|dir| compass.spread(compass.all(), Relation::Next(dir.opposite())));
        for (tile, dir, edge) in notes.edges() {
            match edge {
                Edge::Open(beyond) if tile < beyond => {
                    clues.push((tile.index(), Relation::Next(dir), beyond.index()))
                }
                Edge::Open(_) => {}
                Edge::Thicket => regions[tile.index()] &= inland[dir as usize / 2],
                Edge::Rim => regions[tile.index()] &= !inland[dir as usize / 2],
            }
        }
        for bearing in &notes.bearings {
            let target = if bearing.of == Subject::Haven {
                Some(haven)
            } else {
                bearing.seen_on.map(Tile::index)
            };
            clues.extend(
                target.map(|target| (bearing.from.index(), Relation::Bearing(bearing.dir), target)),
            );
        }

        let mut constraints = Constraints {
            rules,
            notes,
            regions: Vec::new(),
            clues,
        };
        constraints.narrow(&mut regions);
        constraints.regions = regions;
        constraints
    }

    /// Where a tile can lie.
    pub fn tile(&self, tile: Tile) -> Region {
        self.regions[tile.index()]
    }

    pub fn haven(&self) -> Region {
        self.regions[self.rules.grid.area()]
    }

    /// Strikes out the cells that the clues forbid, and says whether a map is still possible.
    fn narrow(&self, regions: &mut [Region]) -> bool {
        let (compass, tiles) = (&self.rules.compass, self.rules.grid.area());
        loop {
            let before = size(regions);
            for &(from, relation, to) in &self.clues {
                regions[to] &= compass.spread(regions[from], relation);
                regions[from] &= compass.spread(regions[to], relation.reversed());
            }

            let mut taken = 0;
            for region in regions[..tiles]
                .iter()
                .filter(|region| region.is_power_of_two())
            {
                if taken & region != 0 {
                    return false;
                }
                taken |= region;
            }
            for region in regions[..tiles]
                .iter_mut()
                .filter(|region| !region.is_power_of_two())
            {
                *region &= !taken;
            }

            let covered = regions[..tiles].iter().fold(0, |all, region| all | region);
            if regions.contains(&0) || covered != compass.all() {
                return false;
            }
            if size(regions) == before {
                return true;
            }
        }
    }

    /// Narrows every place to one cell, guessing first where there is least choice, and says whether
    /// it did. Either way, `closest` is left as the narrowest position that fitted the clues.
    fn guess(
        &self,
        mut regions: Vec<Region>,
        closest: &mut Vec<Region>,
        budget: &mut u32,
        rng: &mut Rng,
    ) -> bool {
        if !self.narrow(&mut regions) {
            return false;
        }
        if size(&regions) < size(closest) {
            closest.clone_from(&regions);
        }
        let open = (0..regions.len()).filter(|&place| !regions[place].is_power_of_two());
        let Some(place) = open.min_by_key(|&place| regions[place].count_ones()) else {
            return true;
        };
        let mut choices: Vec<usize> = cells(regions[place]).collect();
        rng.shuffle(&mut choices);
        choices.into_iter().any(|cell| {
            regions[place] = 1 << cell;
            *budget > 0 && {
                *budget -= 1;
                self.guess(regions.clone(), closest, budget, rng)
            }
        })
    }

    /// A random wood that fits all that is known, with the haven's tile. The search is limited, so
    /// that no notes can hang it. Should it give up, the wood is the one that fitted the most edges.
    pub fn sample(&self, rng: &mut Rng) -> (Wood, Tile) {
        self.search(GUESSES, rng)
    }

    /// As [`Constraints::sample`], with so many guesses to each attempt.
    pub fn search(&self, guesses: u32, rng: &mut Rng) -> (Wood, Tile) {
        let mut misses = Vec::new();
        for _ in 0..ATTEMPTS {
            let mut regions = self.regions.clone();
            let is_whole = self.guess(regions.clone(), &mut regions, &mut { guesses }, rng);
            let (wood, haven) = self.lay_out(&regions, rng);
            let is_wrong = |&(tile, dir, edge): &_| wood.edge(tile, dir) != edge;
            let wrong = self.notes.edges().filter(is_wrong).count();
            if is_whole && wrong == 0 {
                return (wood, haven);
            }
            misses.push((wrong, (wood, haven)));
        }
        let closest = misses.into_iter().min_by_key(|(wrong, _)| *wrong);
        closest.expect("there was an attempt").1
    }

    /// A wood with each tile in its region while that has room, and with the noted thickets.
    fn lay_out(&self, regions: &[Region], rng: &mut Rng) -> (Wood, Tile) {
        let rules = self.rules;
        let mut by_choice: Vec<Tile> = rules.tiles().collect();
        by_choice.sort_by_key(|tile| regions[tile.index()].count_ones());
        let (mut tiles, mut free) = (by_choice.clone(), rules.compass.all());
        for tile in by_choice {
            let room = regions[tile.index()] & free;
            let cell = if room == 0 { free } else { room }.trailing_zeros();
            tiles[cell as usize] = tile;
            free &= !(1 << cell);
        }

        let mut wood = Wood::new(tiles);
        for (tile, dir, edge) in self.notes.edges() {
            let has_room =
                || wood.thickets() < rules.thickets && wood.across(tile, dir, false).is_some();
            if edge == Edge::Thicket && has_room() {
                wood.plant(tile, dir);
            }
        }
        let is_untried = |tile, dir| self.notes.edge(tile, dir).is_none();
        wood.overgrow(rules.thickets, is_untried, rng);
        if wood.thickets() < rules.thickets {
            wood.overgrow(rules.thickets, |_, _| true, rng);
        }
        let haven = regions[rules.grid.area()].trailing_zeros() as usize;
        let haven = wood.tile(nth_cell(rules.grid, haven));
        (wood, haven)
    }
}
