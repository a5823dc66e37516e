//! Works out where tiles can truly lie, from a viewer's notes and the scenario's zones.

use sandtable_core::{Chance, Dir, Grid, Point, Rng};

use crate::{
    cast::Forest,
    notes::{Notes, Subject},
    view::View,
    wood::{Edge, Tile, Wood, nth_cell},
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
pub struct Survey<'a> {
    rules: &'a Forest,
    notes: &'a Notes,
    regions: Vec<Region>,
    clues: Vec<(usize, Relation, usize)>,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &'a Forest, view: &View, notes: &'a Notes) -> Survey<'a> {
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

        let mut survey = Survey {
            rules,
            notes,
            regions: Vec::new(),
            clues,
        };
        survey.narrow(&mut regions);
        survey.regions = regions;
        survey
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
        let size = |regions: &[Region]| {
            regions
                .iter()
                .map(|region| region.count_ones())
                .sum::<u32>()
        };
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

    /// Narrows every place to one cell, guessing first where there is least choice.
    fn guess(
        &self,
        mut regions: Vec<Region>,
        budget: &mut u32,
        rng: &mut Rng,
    ) -> Option<Vec<Region>> {
        if !self.narrow(&mut regions) {
            return None;
        }
        let open = (0..regions.len()).filter(|&place| !regions[place].is_power_of_two());
        let Some(place) = open.min_by_key(|&place| regions[place].count_ones()) else {
            return Some(regions);
        };
        let mut choices: Vec<usize> = cells(regions[place]).collect();
        rng.shuffle(&mut choices);
        choices.into_iter().find_map(|cell| {
            *budget = budget.checked_sub(1)?;
            regions[place] = 1 << cell;
            self.guess(regions.clone(), budget, rng)
        })
    }

    /// A random wood that fits all that is known, with the haven's tile. Should the search give
    /// up, any wood serves: the computer then plays worse, but plays.
    pub fn sample(&self, rng: &mut Rng) -> (Wood, Tile) {
        (0..ATTEMPTS)
            .find_map(|_| self.attempt(rng))
            .unwrap_or_else(|| {
                let mut wood = Wood::new(self.rules.tiles().collect());
                wood.overgrow(self.rules.thickets, |_, _| true, rng);
                (wood, Tile(rng.below(self.rules.grid.area() as u32) as u8))
            })
    }

    fn attempt(&self, rng: &mut Rng) -> Option<(Wood, Tile)> {
        let rules = self.rules;
        let regions = self.guess(self.regions.clone(), &mut { GUESSES }, rng)?;
        let mut tiles: Vec<Tile> = rules.tiles().collect();
        tiles.sort_by_key(|tile| regions[tile.index()]);
        let mut wood = Wood::new(tiles);

        let mut thickets = self
            .notes
            .edges()
            .filter(|&(_, _, edge)| edge == Edge::Thicket);
        if !thickets.all(|(tile, dir, _)| wood.plant(tile, dir)) {
            return None;
        }
        wood.overgrow(
            rules.thickets,
            |tile, dir| self.notes.edge(tile, dir).is_none(),
            rng,
        );
        let haven = wood.tile(nth_cell(
            rules.grid,
            regions[rules.grid.area()].trailing_zeros() as usize,
        ));
        (wood.thickets() == rules.thickets).then_some((wood, haven))
    }
}
