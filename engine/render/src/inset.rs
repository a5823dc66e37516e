//! A board's place on the page: which cells show, how large, and the coordinates around them.

use std::sync::Arc;

use sandtable_core::{
    Grid, Point as Cell, Shape as Tiling,
    grid::column_name,
    scene::{At, Board, Lines, Map},
};

use crate::{
    canvas::{
        Canvas,
        kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2},
    },
    caption::{Caption, SANS},
    cells::{self, bounded},
    framing::{self, Window},
    site::overlap,
    style::{CREAM, LEGIBLE, SEPIA, put},
};

/// The room kept on each side of a board for coordinates, and for signposts around a crop.
const GUTTER: f64 = 46.0;
const BARE_GUTTER: f64 = 14.0;
const LARGEST_CELL: f64 = 300.0;

/// Everything that decides how a board's terrain is drawn, in whole units so that it can be a key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Inset {
    pub map: Arc<Map>,
    pub window: Window,
    cell: u16,
    /// Where the map's north-west corner would be on the page.
    origin: (i32, i32),
}

/// The cells of a board that show when it is fitted to some room.
pub fn window(board: &Board, room: Rect) -> Window {
    framing::window(board, room.inset(-GUTTER).size())
}

impl Inset {
    /// Fits a board, with its coordinates, at the top of some room.
    pub fn new(board: &Board, room: Rect) -> Inset {
        let mut inset = Inset {
            map: board.map.clone(),
            window: window(board, room),
            cell: 1,
            origin: (0, 0),
        };
        let (extent, room) = (inset.extent(), room.inset(-inset.gutter()));
        let cell = (room.width() / extent.width()).min(room.height() / extent.height());
        let cell = cell.clamp(1.0, LARGEST_CELL).floor();
        inset.cell = cell as u16;
        inset.origin = (
            (room.center().x - (extent.center().x + 0.5) * cell).round() as i32,
            (room.y0 - (extent.y0 + 0.5) * cell).round() as i32,
        );
        inset
    }

    pub fn grid(&self) -> Grid {
        self.map.grid()
    }

    /// A cell's width on the page.
    pub fn cell(&self) -> f64 {
        self.cell.into()
    }

    /// From cell units to the page.
    pub fn transform(&self) -> Affine {
        let half = self.cell() / 2.0;
        let (x, y) = self.origin;
        put((f64::from(x) + half, f64::from(y) + half), self.cell())
    }

    pub fn point(&self, at: impl Into<At>) -> Point {
        self.transform() * cells::centre(self.grid(), at)
    }

    /// A length in cells that a scene gives, on the page.
    pub fn length(&self, cells: f32) -> f64 {
        let longest = self.grid().width.max(self.grid().height);
        bounded(cells, 0.05, f64::from(longest) * 1.5) * self.cell()
    }

    pub fn is_cropped(&self) -> bool {
        self.window != framing::whole(self.grid())
    }

    /// Whether a place is in the part of the board that shows.
    pub fn shows(&self, at: At) -> bool {
        framing::contains(self.window, framing::cell_at(self.grid(), at))
    }

    /// The size of signs that go with a cell, which stay readable however small or large it is.
    pub fn unit(&self) -> f64 {
        self.cell().clamp(44.0, 90.0)
    }

    /// The box on the page around the cells that show.
    pub fn frame(&self) -> Rect {
        self.transform().transform_rect_bbox(self.extent())
    }

    /// The frame and the coordinates around it.
    pub fn bounds(&self) -> Rect {
        self.frame().inset(self.gutter())
    }

    /// The outline of the cells that show, in cell units.
    pub fn edge(&self) -> BezPath {
        let [first, last] = self.window;
        match self.grid().shape {
            Tiling::Squares => self.extent().to_path(1.0),
            _ => cells::outline(self.grid(), &first.rectangle(last).collect()),
        }
    }

    /// The box around the cells that show, in cell units.
    pub fn extent(&self) -> Rect {
        self.extent_of(self.window)
    }

    pub fn extent_of(&self, [first, last]: Window) -> Rect {
        let grid = self.grid();
        let rim = [first, last]
            .into_iter()
            .flat_map(|cell| [first.y, (first.y + 1).min(last.y), last.y].map(|y| (cell.x, y)));
        let start = cells::centre(grid, first);
        rim.flat_map(|cell| (0..6).map(move |edge| cells::corner(grid, cell.into(), edge)))
            .fold(Rect::from_points(start, start), |all, corner| {
                all.union_pt(corner)
            })
    }

    pub fn has_coordinates(&self) -> bool {
        matches!(self.map.ruling, Lines::Cells | Lines::Lattice)
    }

    fn gutter(&self) -> f64 {
        if self.has_coordinates() || self.is_cropped() {
            GUTTER
        } else {
            BARE_GUTTER
        }
    }

    /// Columns of hexes zigzag and are hard to follow from the edge, so each cell carries its name.
    pub fn name_shifted_cells(&self, canvas: &mut Canvas) {
        if !self.has_coordinates() || self.grid().shape == Tiling::Squares || self.cell() < 70.0 {
            return;
        }
        for cell in self.window[0].rectangle(self.window[1]) {
            let name = Caption::new(
                &SANS,
                &cell.to_string(),
                (self.cell() * 0.18).clamp(18.0, 28.0),
            );
            let at = self.point(cell) - Vec2::new(0.0, self.cell() * 0.34);
            name.rimmed(canvas, at, [SEPIA.alpha(0.7), CREAM.alpha(0.45)]);
        }
    }

    /// Names the columns and rows, but for those whose names would lie under these places.
    pub fn draw_coordinates(&self, canvas: &mut Canvas, covered: &[Rect]) {
        if !self.has_coordinates() {
            return;
        }
        let ([first, last], frame) = (self.window, self.frame().inset(GUTTER / 2.0 + 2.0));
        let mut write = |name: &Caption, at: (f64, f64)| {
            let place = Rect::from_center_size(at, (name.width() + 6.0, name.size * 0.9));
            if !covered.iter().any(|&other| overlap(other, place)) {
                name.centred(canvas, at, SEPIA);
            }
        };

        // On a fine lattice only some lines are named, so that the names stay large.
        let every = |room: f64| (room / self.cell()).ceil() as usize;
        let size = (self.cell() * 0.72).clamp(LEGIBLE, 38.0);
        let columns = every(if last.x < 26 { 28.0 } else { 44.0 });
        for x in (first.x..=last.x).step_by(columns) {
            let room = self.cell() * columns as f64 - if x < 26 { 5.0 } else { 12.0 };
            let name = Caption::fitted(&SANS, &column_name(x), size, room);
            for (row, y) in [(first.y, frame.y0), (last.y, frame.y1)] {
                write(&name, (self.point(Cell::new(x, row)).x, y));
            }
        }
        for y in (first.y..=last.y).step_by(every(30.0)) {
            let name = Caption::new(&SANS, &(y + 1).to_string(), size.min(34.0));
            for x in [frame.x0, frame.x1] {
                write(&name, (x, self.point(Cell::new(0, y)).y));
            }
        }
    }
}
