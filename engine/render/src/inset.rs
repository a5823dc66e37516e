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
    style::{CREAM, SEPIA, put},
};

/// The room kept for coordinates on each side of a board.
const GUTTER: f64 = 46.0;
const BARE_GUTTER: f64 = 14.0;
const LARGEST_CELL: f64 = 240.0;

/// Everything that decides how a board's terrain is drawn, in whole units so that it can be a key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Inset {
    pub map: Arc<Map>,
    /// The north-west and south-east cells that show.
    pub window: [Cell; 2],
    cell: u16,
    /// Where the map's north-west corner would be on the page.
    origin: (i32, i32),
}

/// The corner cells of the part of a board that shows: all of it, or its focus and some room.
pub fn window(board: &Board) -> [Cell; 2] {
    let grid = board.map.grid();
    if board.focus.is_empty() {
        return [Cell::new(0, 0), grid.last()];
    }

    let (room, least) = match grid.width.max(grid.height) {
        ..=14 => (1, 6),
        15..=29 => (2, 10),
        _ => (4, 16),
    };
    let span = |along: fn(&At) -> f32, extent: i16| {
        let place = |at| bounded(along(at), 0.0, f64::from(extent - 1)).round() as i16;
        let places = board.focus.iter().map(place);
        let (low, high) = places.fold((extent, 0), |(low, high), n| (n.min(low), n.max(high)));
        (low - room, high - low + 1 + 2 * room)
    };
    let widen = |(start, length): (i16, i16), wanted: i16, extent: i16| {
        let wanted = wanted.max(length).min(extent);
        let start = (start - (wanted - length) / 2).clamp(0, extent - wanted);
        (start, start + wanted - 1)
    };
    let (across, down) = (span(|at| at.0, grid.width), span(|at| at.1, grid.height));
    let (west, east) = widen(across, least.max(down.1), grid.width);
    let (north, south) = widen(down, (east - west + 1) * 3 / 4, grid.height);
    // A crop that hardly enlarges anything is not worth the loss of the board's edges.
    let share = |low: i16, high: i16, extent: i16| f32::from(high - low + 1) / f32::from(extent);
    if share(west, east, grid.width) > 0.85 && share(north, south, grid.height) > 0.7 {
        return [Cell::new(0, 0), grid.last()];
    }
    [Cell::new(west, north), Cell::new(east, south)]
}

impl Inset {
    /// Fits a board, with its coordinates, at the top of some room.
    pub fn new(board: &Board, room: Rect) -> Inset {
        let mut inset = Inset {
            map: board.map.clone(),
            window: window(board),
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
        self.window != [Cell::new(0, 0), self.grid().last()]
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

    pub fn extent(&self) -> Rect {
        let ([first, last], grid) = (self.window, self.grid());
        let rim = [first, last]
            .into_iter()
            .flat_map(|cell| [first.y, (first.y + 1).min(last.y), last.y].map(|y| (cell.x, y)));
        let start = cells::centre(grid, first);
        rim.flat_map(|cell| (0..6).map(move |edge| cells::corner(grid, cell.into(), edge)))
            .fold(Rect::from_points(start, start), |all, corner| {
                all.union_pt(corner)
            })
    }

    fn has_coordinates(&self) -> bool {
        matches!(self.map.ruling, Lines::Cells | Lines::Lattice)
    }

    fn gutter(&self) -> f64 {
        if self.has_coordinates() {
            GUTTER
        } else {
            BARE_GUTTER
        }
    }

    /// Columns of hexes zigzag and are hard to follow from the edge, so each cell carries its name.
    fn name_shifted_cells(&self, canvas: &mut Canvas) {
        if self.grid().shape == Tiling::Squares || self.cell() < 70.0 {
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

    pub fn draw_coordinates(&self, canvas: &mut Canvas) {
        if !self.has_coordinates() {
            return;
        }
        let ([first, last], frame) = (self.window, self.frame().inset(GUTTER / 2.0 + 2.0));
        self.name_shifted_cells(canvas);

        // On a fine lattice only some lines are named, so that the names stay large.
        let every = (27.0 / self.cell()).ceil() as usize;
        let room = self.cell() * every as f64;
        let size = (room * 0.72).clamp(24.0, 38.0);

        for x in (first.x..=last.x).step_by(every) {
            let name = Caption::fitted(&SANS, &column_name(x), size, (room - 7.0).max(24.0));
            for (row, y) in [(first.y, frame.y0), (last.y, frame.y1)] {
                name.centred(canvas, (self.point(Cell::new(x, row)).x, y), SEPIA);
            }
        }
        for y in (first.y..=last.y).step_by(every) {
            let name = Caption::new(&SANS, &(y + 1).to_string(), size.min(34.0));
            for x in [frame.x0, frame.x1] {
                name.centred(canvas, (x, self.point(Cell::new(0, y)).y), SEPIA);
            }
        }
    }
}
