//! The search for paths, which finds them lazily in the order that SK-42 prefers them.

use std::{cmp::Reverse, collections::BinaryHeap};

use sandtable_core::{Cells, Dir, Grid, Point};

/// The most steps that one path may have.
pub const MAX_STEPS: u8 = 16;
/// SK-40: what an inch of movement, or a straight step, costs.
pub const INCH: u8 = 10;
const DIAGONAL: u8 = 14;

/// SK-40.
pub fn step_cost(dir: Dir) -> u8 {
    if dir.is_diagonal() { DIAGONAL } else { INCH }
}

/// The distances between two points along the rows and the columns, the longer first.
fn gaps(a: Point, b: Point) -> (i32, i32) {
    let (dx, dy) = (i32::from(a.x - b.x).abs(), i32::from(a.y - b.y).abs());
    (dx.max(dy), dx.min(dy))
}

fn gap_cost(long: i32, short: i32) -> i32 {
    i32::from(INCH) * long + i32::from(DIAGONAL - INCH) * short
}

/// What a path between two points costs on an empty table.
pub fn open_cost(a: Point, b: Point) -> i32 {
    let (long, short) = gaps(a, b);
    gap_cost(long, short)
}

/// What it costs on an empty table to bring a point within a melee weapon's reach.
pub fn closing_cost(from: Point, target: Point, reach: i32) -> i32 {
    let (long, short) = gaps(from, target);
    // No weapon reaches any point beyond both its farthest straight one and its farthest diagonal.
    let (straight, diagonal) = (
        (reach as u8).isqrt().into(),
        (reach as u8 / 2).isqrt().into(),
    );
    let after = |along: i32, across: i32| {
        let (long, short) = ((long - along).max(0), (short - across).max(0));
        gap_cost(long.max(short), long.min(short))
    };
    after(straight, 0).min(after(diagonal, diagonal))
}

/// SK-42: what a path lays its mover open to. Staying hidden is best, and then the fewest creek tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Risk {
    pub seen: bool,
    pub creek_tests: u8,
}

/// A path. The lesser of two is the one that SK-42 prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub risk: Risk,
    pub cost: u8,
    /// Where the mover stands, or its entry point. Points sort in reading order (SK-4).
    start: Point,
    /// Three bits for each step's direction, the first step highest.
    dirs: u64,
    len: u8,
    /// Whether `start` is itself a step, from off the table.
    enters: bool,
    pub end: Point,
}

impl Route {
    pub fn standing_at(start: Point, risk: Risk) -> Route {
        Route {
            risk,
            cost: 0,
            start,
            dirs: 0,
            len: 0,
            enters: false,
            end: start,
        }
    }

    /// SK-52: the step onto the table costs 10.
    pub fn entering_at(start: Point, risk: Risk) -> Route {
        Route {
            cost: INCH,
            enters: true,
            ..Route::standing_at(start, risk)
        }
    }

    pub fn then(self, dir: Dir, risk: Risk) -> Route {
        Route {
            risk,
            cost: self.cost + step_cost(dir),
            dirs: self.dirs | (dir as u64) << Route::shift(self.len),
            len: self.len + 1,
            end: self.end.step(dir),
            ..self
        }
    }

    fn shift(step: u8) -> u8 {
        3 * (MAX_STEPS - 1 - step)
    }

    pub fn is_empty(&self) -> bool {
        self.cost == 0
    }

    /// The point that each step ends on.
    pub fn steps(self) -> impl Iterator<Item = Point> {
        let later = (0..self.len).scan(self.start, move |at, step| {
            *at = at.step(Dir::ALL[(self.dirs >> Route::shift(step) & 7) as usize]);
            Some(*at)
        });
        self.enters.then_some(self.start).into_iter().chain(later)
    }
}

/// Where a search is going, so that it need not look elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    point: Point,
    /// No path between `point` and a point that will do costs more than this on an empty table.
    slack: i32,
}

impl Aim {
    /// Only points within this D2 of `point` are of interest.
    pub fn near(point: Point, d2: i32) -> Aim {
        // A path of straight and diagonal steps is at most 1.08 times as long as the straight line.
        Aim {
            point,
            slack: (f64::from(d2).sqrt() * 10.8).ceil() as i32,
        }
    }

    /// The least that the rest of a path from this point can cost.
    fn remaining(self, from: Point) -> i32 {
        (open_cost(from, self.point) - self.slack).max(0)
    }
}

/// What a search knows of one point.
#[derive(Clone, Copy)]
struct Visit {
    /// The risk and cost of the cheapest path to be followed from here.
    settled: (Risk, u8),
    /// The risk and cost of the latest path to be queued.
    queued: (Risk, u8),
}

impl Visit {
    /// Whether the latest path to be queued is cheaper than another, and no riskier.
    fn is_beaten(self, cost: u8, risk: Risk) -> bool {
        self.queued.0 <= risk && self.queued.1 < cost
    }

    /// Whether another path, no less risky than the last one followed, could still be of use. A
    /// hidden path loses its advantage once it is seen, so an equally cheap seen one is kept too.
    fn admits(self, cost: u8, risk: Risk) -> bool {
        let (least_risk, least_cost) = self.settled;
        cost < least_cost || cost == least_cost && risk.seen && !least_risk.seen
    }
}

/// The paths from some starts, each the best to its end for its risk. Those that end within the
/// aim come best first.
pub struct Search<F> {
    budget: u8,
    aim: Option<Aim>,
    /// The risk after a step from one point to the next, or `None` if the step is not allowed.
    step: F,
    visits: Cells<Visit>,
    open: BinaryHeap<Reverse<(u128, Route)>>,
}

impl<F: Fn(Point, Point, Risk) -> Option<Risk>> Search<F> {
    pub fn new(
        grid: Grid,
        starts: impl IntoIterator<Item = Route>,
        budget: u8,
        aim: Option<Aim>,
        step: F,
    ) -> Search<F> {
        let never = (Risk::default(), u8::MAX);
        let unvisited = Visit {
            settled: never,
            queued: never,
        };
        let mut search = Search {
            budget,
            aim,
            step,
            visits: Cells::filled(grid, unvisited),
            open: BinaryHeap::with_capacity(24),
        };
        for start in starts {
            if let Some(estimate) = search.estimate(start.end, start.cost) {
                search.queue(start, estimate);
            }
        }
        search
    }

    /// The least that a whole path through a point can cost, if that is within the budget.
    fn estimate(&self, point: Point, spent: u8) -> Option<u8> {
        let total = i32::from(spent) + self.aim.map_or(0, |aim| aim.remaining(point));
        (total <= self.budget.into()).then_some(total as u8)
    }

    fn queue(&mut self, route: Route, estimate: u8) {
        let visit = &mut self.visits[route.end];
        if visit.is_beaten(route.cost, route.risk) {
            return;
        }
        visit.queued = (route.risk, route.cost);

        // One number compares far more quickly than the fields that it is made of.
        let Route { risk, start, .. } = route;
        let head = [
            0,
            0,
            0,
            risk.seen.into(),
            risk.creek_tests,
            estimate,
            start.y as u8,
            start.x as u8,
        ];
        let key = u128::from(u64::from_be_bytes(head)) << 64 | u128::from(route.dirs);
        self.open.push(Reverse((key, route)));
    }

    fn extend(&mut self, route: Route) {
        for dir in Dir::ALL {
            let (to, cost) = (route.end.step(dir), route.cost + step_cost(dir));
            if self
                .visits
                .get(to)
                .is_some_and(|visit| cost <= visit.settled.1 && !visit.is_beaten(cost, route.risk))
                && let Some(estimate) = self.estimate(to, cost)
                && let Some(risk) = (self.step)(route.end, to, route.risk)
            {
                self.queue(route.then(dir, risk), estimate);
            }
        }
    }
}

impl<F: Fn(Point, Point, Risk) -> Option<Risk>> Iterator for Search<F> {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        while let Some(Reverse((_, route))) = self.open.pop() {
            let visit = &mut self.visits[route.end];
            if !visit.admits(route.cost, route.risk) {
                continue;
            }
            visit.settled = (route.risk, route.cost);
            self.extend(route);
            if !route.is_empty() {
                return Some(route);
            }
        }
        None
    }
}
