//! The Free Table's map, marching and sight, for a game that keeps pieces of its own.

use std::sync::Arc;

use sandtable_core::{Grid, Point, Side, file::Problems, paths::Reach, scene::Map};

use crate::{
    file::load::country,
    rules::{
        column::march_together,
        terrain::{Country, Land},
    },
};
pub use crate::{
    file::{
        File as Survey, Terrain,
        cells::open_ground,
        ground::{Height, River, Road},
    },
    rules::column::Column,
};

#[derive(Debug)]
pub struct Theatre(Country);

impl Theatre {
    /// Reads only those of a file's keys that describe its map.
    pub fn load(survey: &Survey, problems: &mut Problems) -> Option<Theatre> {
        country(survey, problems).map(Theatre)
    }

    fn land(&self) -> Land<'_> {
        self.0.unaltered()
    }

    pub fn map(&self) -> Arc<Map> {
        self.0.map.clone()
    }

    pub fn grid(&self) -> Grid {
        self.0.grid()
    }

    /// What the ground costs and hides, in words.
    pub fn legend(&self) -> String {
        self.0.legend()
    }

    /// The names of the terrains.
    pub fn grounds(&self) -> impl Iterator<Item = &str> {
        self.0.terrains.iter().map(|it| it.name.as_str())
    }

    pub fn ground(&self, at: Point) -> &str {
        &self.land().terrain(at).name
    }

    pub fn is_passable(&self, at: Point) -> bool {
        self.land().is_passable(at)
    }

    pub fn cost(&self, from: Point, to: Point, pace: u8) -> Option<u16> {
        self.land().cost(from, to, pace)
    }

    /// Where one turn's move can end.
    pub fn reach(&self, from: Point, pace: u8) -> Reach {
        self.land().reach(from, pace, pace.into())
    }

    /// The cheapest way to every cell, however long it is.
    pub fn ways(&self, from: Point, pace: u8) -> Reach {
        self.land().reach(from, pace, u16::MAX - u16::from(pace))
    }

    pub fn touches(&self, a: Point, b: Point) -> bool {
        self.0.touches(a, b)
    }

    /// Whether something in one cell, with this range of sight, sees into another.
    pub fn overlooks(&self, from: Point, range: u8, at: Point) -> bool {
        self.touches(from, at) || self.land().is_visible(from, range, at)
    }

    /// Takes each column as far along its route as one turn and its enemies allow. After each
    /// moment, `watch` is told whether each has moved.
    pub fn march(
        &self,
        columns: &mut [Column],
        are_enemies: impl Fn(Side, Side) -> bool,
        watch: impl FnMut(&[Column], &[bool]),
    ) {
        march_together(self.land(), columns, are_enemies, watch);
    }
}
