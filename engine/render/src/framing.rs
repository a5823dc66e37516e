//! Which cells of a board a picture shows.

use sandtable_core::{
    Grid, Point as Cell, Shape as Tiling,
    scene::{At, Board, Lines, Mark},
};

use crate::{
    canvas::kurbo::Size,
    cells::{self, bounded},
    pieces,
    style::CLOSE_UP,
};

/// A crop stops enlarging when its counters are this wide, unless its cells are still small.
const CLOSEST: f64 = 116.0;
const SMALL_CELL: f64 = 52.0;
/// A crop's height over its width. It is taller than the first only for what it must show.
const ASPECTS: (f64, f64) = (0.7, 1.0);

/// The north-west and south-east cells of a part of a board.
pub type Window = [Cell; 2];

pub fn whole(grid: Grid) -> Window {
    [Cell::new(0, 0), grid.last()]
}

pub fn contains([first, last]: Window, cell: Cell) -> bool {
    (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
}

/// The cell of the board that is nearest to a place.
pub fn cell_at(grid: Grid, At(x, y): At) -> Cell {
    let along = |value, extent: i16| bounded(value, 0.0, f64::from(extent - 1)).round() as i16;
    Cell::new(along(x, grid.width), along(y, grid.height))
}

/// The part of a board to show in so much room: all of it, its focus, or a close-up of its subject
/// with as many letters and then as much of the focus as fit.
pub fn window(board: &Board, room: Size) -> Window {
    let grid = board.map.grid();
    if board.focus.is_empty() && board.subject.is_none() {
        return whole(grid);
    }
    let lens = Lens::new(board, room);
    let counter = pieces::narrowest(board);
    let (all, close) = (lens.size(whole(grid)), lens.holds(CLOSE_UP / counter));
    // Only on a lattice are cells picked one by one, however large its counters are.
    let fine = if board.map.ruling == Lines::Lattice {
        SMALL_CELL
    } else {
        0.0
    };
    let ample = lens.holds((CLOSE_UP / counter).max(fine));
    if all.0 <= ample.0 && all.1 <= ample.1 {
        return whole(grid);
    }

    let letters = board.marks.iter().filter_map(|mark| match mark {
        Mark::Letter { at, .. } => Some(*at),
        _ => None,
    });
    let around = |at: At, room: i16| {
        let cell = cell_at(grid, at);
        let corners = [cell.offset(-room, -room), cell.offset(room, room)];
        corners.map(|corner| cell_at(grid, corner.into()))
    };
    // A counter on a large base spills over the cells around its own.
    let spill = (counter / 2.0) as i16;
    let mut places: Vec<(bool, Window)> = (letters.map(|at| (false, around(at, 0))))
        .chain(board.focus.iter().map(|&at| (true, around(at, spill))))
        .collect();

    let (mut shown, most) = match board.subject {
        Some(subject) => {
            let middle = cell_at(grid, subject);
            places.sort_by_key(|&(later, [a, b])| (later, a.d2(middle).max(b.d2(middle))));
            let tallest = lens.rows(close.0, ASPECTS.1);
            (around(subject, spill + 1), (close.0, close.1.min(tallest)))
        }
        None => (places[0].1, all),
    };
    for &(_, [first, last]) in &places {
        let wider = [
            Cell::new(shown[0].x.min(first.x), shown[0].y.min(first.y)),
            Cell::new(shown[1].x.max(last.x), shown[1].y.max(last.y)),
        ];
        let size = lens.size(wider);
        if size.0 <= most.0 && size.1 <= most.1 {
            shown = wider;
        }
    }

    let margin = if lens.step > 1 { 0 } else { 2 * (spill + 1) };
    let needed = lens.size(shown);
    let least = match places.is_empty() {
        true => lens.holds((CLOSE_UP / counter).max(fine)).0,
        false => lens.holds((CLOSEST / counter).max(fine)).0,
    };
    let down = (needed.1 + margin).min(most.1);
    let across = (needed.0 + margin).max(least).max(lens.columns(down));
    let across = across.min(most.0).min(all.0);
    let down = down.max(lens.rows(across, ASPECTS.0)).min(most.1);
    let down = down.min(all.1);

    // A crop that hardly enlarges anything is not worth the loss of the board's edges.
    if board.subject.is_none() && across * 100 > all.0 * 85 && down * 100 > all.1 * 70 {
        return whole(grid);
    }
    lens.centred(shown, (across, down))
}

/// Measures windows in steps: cells, or whole tiles on a board of tiles.
struct Lens {
    grid: Grid,
    room: Size,
    step: i16,
}

impl Lens {
    fn new(board: &Board, room: Size) -> Lens {
        let step = match board.map.ruling {
            Lines::Tiles(side) => side.max(1).into(),
            _ => 1,
        };
        let grid = board.map.grid();
        Lens { grid, room, step }
    }

    fn size(&self, [first, last]: Window) -> (i16, i16) {
        let span = |low: i16, high: i16| high / self.step - low / self.step + 1;
        (span(first.x, last.x), span(first.y, last.y))
    }

    /// The most that the room holds of cells that are at least so wide.
    fn holds(&self, cell: f64) -> (i16, i16) {
        let (shift, tips) = match self.grid.shape {
            Tiling::Squares => (0.0, 0.0),
            Tiling::OffsetSquares => (0.5, 0.0),
            Tiling::Hexes => (0.5, 0.29),
        };
        let cells = self.room / cell.ceil();
        let steps = |cells: f64| (cells as i16 / self.step).max(1);
        (
            steps(cells.width - shift),
            steps((cells.height - tips) / cells::pitch(self.grid)),
        )
    }

    /// The rows of a window of so many columns and of this height over width.
    fn rows(&self, columns: i16, aspect: f64) -> i16 {
        (f64::from(columns) * aspect / cells::pitch(self.grid)).round() as i16
    }

    /// The columns that keep so many rows from making a tall picture.
    fn columns(&self, rows: i16) -> i16 {
        (f64::from(rows) * cells::pitch(self.grid) / ASPECTS.1).round() as i16
    }

    /// The window of this size that has another in its middle, as nearly as the board allows.
    fn centred(&self, [first, last]: Window, (across, down): (i16, i16)) -> Window {
        let span = |low: i16, high: i16, length: i16, extent: i16| {
            let steps = (extent - 1) / self.step + 1;
            let start = (low / self.step + high / self.step + 2 - length).div_euclid(2);
            let start = start.min(steps - length).max(0) * self.step;
            (start, (start + length * self.step).min(extent) - 1)
        };
        let (west, east) = span(first.x, last.x, across, self.grid.width);
        let (north, south) = span(first.y, last.y, down, self.grid.height);
        [Cell::new(west, north), Cell::new(east, south)]
    }
}
