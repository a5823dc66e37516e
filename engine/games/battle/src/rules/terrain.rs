//! The ground of the table, and what each kind does (BA-12, BA-13).

use std::sync::Arc;

use sandtable_core::{
    Cells, Grid, Point,
    scene::{Ground, Lines, Map, Theme},
};

use crate::rules::geometry::{BASE, track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Road,
    Bridge,
    Ford,
    Rough,
    Woods,
    Town,
    Hill,
    River,
    Lake,
    Marsh,
}

impl Terrain {
    /// How a scenario's map writes each kind.
    pub const SIGNS: [(char, Terrain); 11] = [
        ('.', Terrain::Open),
        ('+', Terrain::Road),
        ('=', Terrain::Bridge),
        ('f', Terrain::Ford),
        (':', Terrain::Rough),
        ('W', Terrain::Woods),
        ('#', Terrain::Town),
        ('^', Terrain::Hill),
        ('~', Terrain::River),
        ('o', Terrain::Lake),
        ('m', Terrain::Marsh),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Terrain::Open => "open ground",
            Terrain::Road => "road",
            Terrain::Bridge => "bridge",
            Terrain::Ford => "ford",
            Terrain::Rough => "rough ground",
            Terrain::Woods => "woods",
            Terrain::Town => "town",
            Terrain::Hill => "hill",
            Terrain::River => "river",
            Terrain::Lake => "lake",
            Terrain::Marsh => "marsh",
        }
    }

    /// Whether a unit may enter, given whether woods are open to it (BA-82).
    pub fn admits(self, enters_woods: bool) -> bool {
        match self {
            Terrain::River | Terrain::Lake | Terrain::Marsh => false,
            Terrain::Woods => enters_woods,
            _ => true,
        }
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Terrain::Woods | Terrain::Town | Terrain::Hill)
    }

    /// Whether it halves both shooting and melee against a unit in it.
    pub fn is_cover(self) -> bool {
        matches!(self, Terrain::Woods | Terrain::Town)
    }

    /// Whether it halves any attack on a unit in it.
    pub fn is_shelter(self) -> bool {
        self.is_cover() || self == Terrain::Hill
    }

    /// BA-84.
    pub fn is_difficult(self) -> bool {
        matches!(self, Terrain::Woods | Terrain::Rough)
    }

    /// BA-33.
    pub fn is_road(self) -> bool {
        matches!(self, Terrain::Road | Terrain::Bridge)
    }

    pub fn is_crossing(self) -> bool {
        matches!(self, Terrain::Bridge | Terrain::Ford)
    }

    fn look(self) -> Ground {
        match self {
            Terrain::Open => Ground::Open,
            Terrain::Road => Ground::Road,
            Terrain::Bridge => Ground::Bridge,
            Terrain::Ford => Ground::Ford,
            Terrain::Rough => Ground::Rough,
            Terrain::Woods => Ground::Woods,
            Terrain::Town => Ground::Town,
            Terrain::Hill => Ground::Hill,
            Terrain::River | Terrain::Lake => Ground::River,
            Terrain::Marsh => Ground::Marsh,
        }
    }
}

/// The table and its terrain.
#[derive(Debug)]
pub struct Battlefield {
    pub grid: Grid,
    pub terrain: Cells<Terrain>,
    /// BA-12: a number for each group of joined points of one terrain.
    pub features: Cells<u16>,
    pub map: Arc<Map>,
}

impl Battlefield {
    pub fn new(terrain: Cells<Terrain>) -> Battlefield {
        Battlefield {
            grid: terrain.grid(),
            features: terrain.regions(),
            map: Arc::new(Map::new(
                terrain.map(|terrain| terrain.look()),
                Lines::Lattice,
                Theme::Meadow,
            )),
            terrain,
        }
    }

    /// BA-5: the corners of the rectangle in which a unit's centre may lie.
    pub fn centres(&self) -> (Point, Point) {
        let margin = BASE / 2;
        (
            Point::new(margin, margin),
            self.grid.last().offset(-margin, -margin),
        )
    }

    pub fn is_centre(&self, point: Point) -> bool {
        self.nearest_centre(point) == point
    }

    pub fn nearest_centre(&self, point: Point) -> Point {
        let (first, last) = self.centres();
        Point::new(
            point.x.max(first.x).min(last.x),
            point.y.max(first.y).min(last.y),
        )
    }

    /// Whether a unit's centre may be at a point, other units aside.
    pub fn holds(&self, point: Point, enters_woods: bool) -> bool {
        self.is_centre(point) && self.terrain[point].admits(enters_woods)
    }

    /// BA-14: whether the ground at a point of the track between two others blocks sight.
    pub fn screens(&self, from: Point, to: Point, point: Point) -> bool {
        let own_features = || [self.features[from], self.features[to]];
        self.terrain[point].blocks_sight() && !own_features().contains(&self.features[point])
    }

    /// The points that can be seen from one, units aside.
    pub fn seen_from(&self, from: Point) -> Vec<Point> {
        let is_seen = |&to: &Point| !track(from, to).any(|point| self.screens(from, to, point));
        self.grid.points().filter(is_seen).collect()
    }

    /// BA-12: a point at which a river is less than a base wide.
    pub fn narrows(&self) -> Option<Point> {
        let is_water = |point: Point| {
            self.terrain
                .get(point)
                .is_none_or(|terrain| terrain.is_crossing() || !terrain.admits(true))
        };
        let is_wide = |point: Point| {
            let mut corners = point.offset(1 - BASE, 1 - BASE).rectangle(point);
            corners.any(|corner| {
                let mut square = corner.rectangle(corner.offset(BASE - 1, BASE - 1));
                square.all(is_water)
            })
        };
        self.grid
            .points()
            .find(|&point| self.terrain[point] == Terrain::River && !is_wide(point))
    }

    /// Some points, written as rectangles: "C3–E5, J7".
    pub fn outline(&self, points: impl IntoIterator<Item = Point>) -> String {
        let mut left = Cells::filled(self.grid, false);
        points.into_iter().for_each(|point| left[point] = true);

        let mut rectangles = Vec::new();
        for first in self.grid.points() {
            if !left[first] {
                continue;
            }
            let mut last = first;
            for (dx, dy) in [(1, 0), (0, 1)] {
                let is_left = |point| left.get(point) == Some(&true);
                while first.rectangle(last.offset(dx, dy)).all(is_left) {
                    last = last.offset(dx, dy);
                }
            }
            first.rectangle(last).for_each(|point| left[point] = false);
            rectangles.push(if first == last {
                first.to_string()
            } else {
                format!("{first}–{last}")
            });
        }
        rectangles.join(", ")
    }
}
