//! The table: its terrain, its distances and what can be seen across it.

use std::sync::{Arc, OnceLock};

use sandtable_core::{
    Cells, Grid, Point,
    scene::{Ground, Lines, Map, Theme},
    sight,
};

use crate::computer::way::Detours;

/// The most columns or rows that a table may have.
pub const MAX_EXTENT: i16 = 64;

/// SK-3: the greatest D2 between two figures that are within so many inches, edge to edge. Bases
/// are round and 1 inch across (SK-2).
pub const fn within(inches: u8) -> i32 {
    (inches as i32 + 1).pow(2)
}

/// SK-3: the greatest D2 between adjacent points, which is ½ inch edge to edge.
pub const ADJACENT: i32 = 2;

/// SK-5: what a point of the table is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Road,
    Bridge,
    Stony,
    Creek,
    Brush,
    ThickWoods,
    LightWoods,
    Ruin,
    Building,
}

impl Terrain {
    pub const SIGNS: [(char, Terrain); 10] = [
        ('.', Terrain::Open),
        ('=', Terrain::Road),
        ('H', Terrain::Bridge),
        (':', Terrain::Stony),
        ('~', Terrain::Creek),
        ('*', Terrain::Brush),
        ('T', Terrain::ThickWoods),
        ('t', Terrain::LightWoods),
        ('R', Terrain::Ruin),
        ('#', Terrain::Building),
    ];

    pub fn admits(self, cavalry: bool) -> bool {
        match self {
            Terrain::ThickWoods | Terrain::LightWoods | Terrain::Ruin => !cavalry,
            Terrain::Building => false,
            _ => true,
        }
    }

    pub fn cover_cards(self) -> u8 {
        match self {
            Terrain::Brush | Terrain::ThickWoods | Terrain::LightWoods => 1,
            Terrain::Ruin => 2,
            _ => 0,
        }
    }

    pub fn is_cover(self) -> bool {
        self.cover_cards() > 0
    }

    pub fn has_rocks(self) -> bool {
        matches!(self, Terrain::Stony | Terrain::Creek | Terrain::Ruin)
    }

    /// SK-7: how many points of a wood can be seen through.
    fn sight_depth(self) -> Option<u8> {
        match self {
            Terrain::ThickWoods => Some(3),
            Terrain::LightWoods => Some(6),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        self.looks().0
    }

    fn looks(self) -> (&'static str, Ground) {
        match self {
            Terrain::Open => ("open ground", Ground::Open),
            Terrain::Road => ("road", Ground::Road),
            Terrain::Bridge => ("bridge", Ground::Bridge),
            Terrain::Stony => ("stony ground", Ground::Stony),
            Terrain::Creek => ("creek", Ground::Creek),
            Terrain::Brush => ("brush", Ground::Brush),
            Terrain::ThickWoods => ("thick woods", Ground::Woods),
            Terrain::LightWoods => ("light woods", Ground::LightWoods),
            Terrain::Ruin => ("ruin", Ground::Ruin),
            Terrain::Building => ("building", Ground::Building),
        }
    }
}

/// A set of points of the table, with a word for each row.
#[derive(Clone, Debug)]
pub struct Spots([u64; MAX_EXTENT as usize]);

impl Spots {
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.y as usize] >> point.x & 1 == 1
    }

    pub fn insert(&mut self, point: Point) {
        self.0[point.y as usize] |= 1 << point.x;
    }
}

impl FromIterator<Point> for Spots {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Spots {
        let mut spots = Spots([0; MAX_EXTENT as usize]);
        points.into_iter().for_each(|point| spots.insert(point));
        spots
    }
}

/// SK-1: a lattice of points 1 inch apart, each with one terrain.
#[derive(Debug)]
pub struct Battlefield {
    pub terrain: Cells<Terrain>,
    /// The number of the wood, or other patch of one terrain, that each point is in.
    pub patches: Cells<u16>,
    pub map: Arc<Map>,
    /// Where infantry, then cavalry, may not go.
    barred: [Spots; 2],
    /// The cover that infantry, then cavalry, may enter.
    cover: [Vec<Point>; 2],
    /// What can be seen from each point, worked out when it is first asked.
    sights: Vec<OnceLock<Box<Spots>>>,
    pub detours: Detours,
}

impl Battlefield {
    pub fn new(terrain: Cells<Terrain>, theme: Theme) -> Battlefield {
        let points = || terrain.grid().points();
        let barred = |cavalry| points().filter(|&p| !terrain[p].admits(cavalry)).collect();
        let cover = |cavalry| {
            let shelters = |&p: &Point| terrain[p].is_cover() && terrain[p].admits(cavalry);
            points().filter(shelters).collect()
        };
        Battlefield {
            patches: terrain.regions(),
            map: Arc::new(Map::new(
                terrain.map(|terrain| terrain.looks().1),
                Lines::Lattice,
                theme,
            )),
            barred: [false, true].map(barred),
            cover: [false, true].map(cover),
            sights: points().map(|_| OnceLock::new()).collect(),
            detours: Detours::new(terrain.grid()),
            terrain,
        }
    }

    pub fn grid(&self) -> Grid {
        self.terrain.grid()
    }

    pub fn centre(&self) -> Point {
        Point::new(self.grid().width / 2, self.grid().height / 2)
    }

    pub fn barred(&self, cavalry: bool) -> &Spots {
        &self.barred[usize::from(cavalry)]
    }

    /// The least D2 from a point to cover that such a figure may enter.
    pub fn d2_to_cover(&self, point: Point, cavalry: bool) -> Option<i32> {
        let cover = self.cover[usize::from(cavalry)].iter();
        cover.map(|&cover| cover.d2(point)).min()
    }

    /// SK-51: whether a step is from a point that is not creek onto one that is.
    pub fn enters_creek(&self, from: Option<Point>, to: Point) -> bool {
        self.terrain[to] == Terrain::Creek
            && from.is_none_or(|from| self.terrain[from] != Terrain::Creek)
    }

    pub fn has_sight(&self, from: Point, to: Point) -> bool {
        let grid = self.grid();
        let seen = || {
            Box::new(
                grid.points()
                    .filter(|&to| self.is_clear(from, to))
                    .collect(),
            )
        };
        self.sights[grid.index(from)].get_or_init(seen).contains(to)
    }

    /// SK-8: whether the terrain on the line between two points (SK-6) lets them see each other.
    fn is_clear(&self, a: Point, b: Point) -> bool {
        let ends = [self.patches[a], self.patches[b]];
        let mut crossed = [0, 0];
        sight::crossed(a, b).all(|point| {
            let Some(depth) = self.terrain[point].sight_depth() else {
                return self.terrain[point] != Terrain::Building;
            };
            let wood = ends.iter().position(|&end| end == self.patches[point]);
            wood.is_some_and(|wood| {
                crossed[wood] += 1;
                crossed[wood] <= depth
            })
        })
    }
}
