//! How far each point is from the objective: by the shortest march, and by each bridge or ford.

use sandtable_core::{Cells, Dir, Point, paths::Reach};

use crate::rules::terrain::Battlefield;

/// The distance given to a point from which there is no way to the area.
const CUT_OFF: u16 = 1000;
/// The most bridges and fords that get a route of their own.
const CROSSINGS: usize = 4;

/// How far each point is from an area by passable ground, in fifths of an inch.
#[derive(Debug)]
pub struct Route(Cells<u16>);

impl Route {
    pub fn shortest(field: &Battlefield, area: &[Point]) -> Route {
        Route::over(field, area, |_| true)
    }

    /// For each bridge or ford, the march that uses no other.
    pub fn by_each_crossing(field: &Battlefield, area: &[Point]) -> Vec<Route> {
        let is_crossing = |at: Point| field.terrain[at].is_crossing();
        let points = field.grid.points().filter(|&at| is_crossing(at));
        let mut crossings: Vec<u16> = points.map(|at| field.features[at]).collect();
        crossings.sort_unstable();
        crossings.dedup();

        let by = |&crossing: &u16| {
            Route::over(field, area, |at| {
                !is_crossing(at) || field.features[at] == crossing
            })
        };
        crossings.iter().take(CROSSINGS).map(by).collect()
    }

    fn over(field: &Battlefield, area: &[Point], is_open: impl Fn(Point) -> bool) -> Route {
        let cost = |from: Point, to: Point| {
            let length = if from.d2(to) == 1 { 5 } else { 7 };
            let going = 2 * u16::from(field.terrain[to].is_difficult());
            (field.holds(to, true) && is_open(to)).then_some(length + going)
        };
        let reach = Reach::explore(field.grid, area.to_vec(), &Dir::ALL, CUT_OFF, cost);
        Route(Cells::from_fn(field.grid, |point| {
            reach.cost(point).unwrap_or(CUT_OFF)
        }))
    }

    pub fn fifths_from(&self, point: Point) -> i32 {
        self.0[point].into()
    }

    pub fn inches_from(&self, point: Point) -> f32 {
        f32::from(self.0[point]) / 5.0
    }

    /// The points of the march from a unit's centre, which is the first of them.
    pub fn steps(&self, from: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(from), |&at| {
            let steps = Dir::ALL.into_iter().map(|dir| at.step(dir));
            let next = steps.min_by_key(|&next| (self.0[next], at.d2(next)))?;
            (self.0[next] < self.0[at]).then_some(next)
        })
    }
}
