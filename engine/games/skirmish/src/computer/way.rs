//! Rough distances over many moves, round buildings and by bridges, for the computer to steer by.

use std::sync::OnceLock;

use sandtable_core::{Cells, Dir, Grid, Point, paths::Reach};

use crate::rules::{
    route::{INCH, open_cost},
    terrain::Battlefield,
};

/// Points in a square of this side share the detours of its middle, which bounds their memory.
const BLOCK: i16 = 3;
/// How far round a figure would go to avoid a creek test, in inches.
const CREEK: u16 = 6;
/// What a point that a figure may not enter counts as, in inches.
const BARRED: u16 = 12;

/// For each block, for infantry and then cavalry, the inches that terrain adds to the way there
/// from each point. They are worked out when first asked.
#[derive(Debug)]
pub struct Detours(Cells<[OnceLock<Cells<u8>>; 2]>);

impl Detours {
    pub fn new(grid: Grid) -> Detours {
        let blocks = Grid::squares(grid.width / BLOCK + 1, grid.height / BLOCK + 1);
        Detours(Cells::from_fn(blocks, |_| Default::default()))
    }
}

fn detours_to(field: &Battlefield, block: Point, cavalry: bool) -> Cells<u8> {
    let (grid, barred) = (field.grid(), field.barred(cavalry));
    let middle = |block: i16, last: i16| (block * BLOCK + BLOCK / 2).min(last);
    let end = Point::new(
        middle(block.x, grid.last().x),
        middle(block.y, grid.last().y),
    );

    // The search runs backward from the end, so each step is from `to` to `from`.
    let cost = |from: Point, to: Point| {
        let is_there = from.d2(end) <= 2;
        let toll = match () {
            () if is_there => 0,
            () if barred.contains(from) => BARRED,
            () if field.enters_creek(Some(to), from) => CREEK,
            () => 0,
        };
        Some(open_cost(from, to) as u16 + toll * u16::from(INCH))
    };
    let reach = Reach::explore(grid, [end], &Dir::ALL, u16::MAX - 1, cost);
    Cells::from_fn(grid, |point| {
        let extra = i32::from(reach.cost(point).unwrap_or(u16::MAX)) - open_cost(point, end);
        u8::try_from(extra / i32::from(INCH)).unwrap_or(u8::MAX)
    })
}

/// The way to one point from everywhere.
pub struct Way<'a> {
    end: Point,
    detours: &'a Cells<u8>,
}

impl<'a> Way<'a> {
    pub fn new(field: &'a Battlefield, end: Point, cavalry: bool) -> Way<'a> {
        let block = Point::new(end.x / BLOCK, end.y / BLOCK);
        let detours = &field.detours.0[block][usize::from(cavalry)];
        Way {
            end,
            detours: detours.get_or_init(|| detours_to(field, block, cavalry)),
        }
    }

    pub fn cost(&self, from: Point) -> i32 {
        open_cost(from, self.end) + i32::from(self.detours[from]) * i32::from(INCH)
    }

    pub fn inches(&self, from: Point) -> f32 {
        self.cost(from) as f32 / f32::from(INCH)
    }
}
