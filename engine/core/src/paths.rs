//! The cheapest routes from a point, for any game's rules of movement.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{Cells, Dir, Grid, Point};

const UNREACHED: u16 = u16::MAX;

/// Every point that a mover can reach, with what it costs and how.
#[derive(Clone, Debug)]
pub struct Reach {
    costs: Cells<(u16, Point)>,
    found: Vec<Point>,
}

impl Reach {
    /// Spreads out from the `starts` in the given directions, up to a total cost of `budget`.
    /// `cost(from, to)` prices one step between points on the board, or forbids it with `None`.
    pub fn explore(
        grid: Grid,
        starts: impl IntoIterator<Item = Point>,
        directions: &[Dir],
        budget: u16,
        mut cost: impl FnMut(Point, Point) -> Option<u16>,
    ) -> Reach {
        let mut reach = Reach {
            costs: Cells::filled(grid, (UNREACHED, Point::new(0, 0))),
            found: Vec::new(),
        };
        let mut open = BinaryHeap::new();
        for start in starts {
            reach.costs[start] = (0, start);
            open.push(Reverse((0, start)));
        }

        while let Some(Reverse((spent, from))) = open.pop() {
            if spent > reach.costs[from].0 {
                continue;
            }
            reach.found.push(from);
            for &dir in directions {
                let to = grid.neighbour(from, dir);
                if !grid.contains(to) || reach.costs[to].0 <= spent {
                    continue;
                }
                let total = cost(from, to).map_or(UNREACHED, |step| spent.saturating_add(step));
                if total <= budget && total < reach.costs[to].0 {
                    reach.costs[to] = (total, from);
                    open.push(Reverse((total, to)));
                }
            }
        }
        reach
    }

    /// The points reached, starts included: cheapest first, then in reading order.
    pub fn points(&self) -> &[Point] {
        &self.found
    }

    pub fn cost(&self, point: Point) -> Option<u16> {
        self.costs
            .get(point)
            .map(|&(cost, _)| cost)
            .filter(|&cost| cost != UNREACHED)
    }

    /// The steps of a cheapest route to a point, without the start.
    pub fn path(&self, end: Point) -> Option<Vec<Point>> {
        self.cost(end)?;
        let back = std::iter::successors(Some(end), |&point| Some(self.costs[point].1));
        let mut path: Vec<Point> = back
            .take_while(|&point| self.costs[point].1 != point)
            .collect();
        path.reverse();
        Some(path)
    }
}
