//! Where a piece can move, strike and see, and where it is in danger. Each has a texture of its own,
//! so that all can show at once: a wash, a stipple, shade on all the rest, and hatching.

use std::collections::BTreeSet;

use sandtable_core::{
    Point as Cell,
    scene::{Board, Ink, Lines, Mark, ReachKind},
};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{BezPath, Circle, Line, Point, Rect, Shape},
    },
    cells, framing,
    inset::Inset,
    style::{self, CREAM, SEPIA},
};

const DUSK: Colour = Colour::rgb(0x232c48).alpha(0.33);
const STRIKE: Colour = Colour::rgb(0x8a1060);

/// From the ground up.
const KINDS: [ReachKind; 4] = [
    ReachKind::Move,
    ReachKind::Sight,
    ReachKind::Danger,
    ReachKind::Strike,
];

/// What a key calls it.
pub fn meaning(kind: ReachKind) -> &'static str {
    match kind {
        ReachKind::Move => "Can move",
        ReachKind::Strike => "Can strike",
        ReachKind::Sight => "Can see",
        ReachKind::Danger => "Enemy can attack",
    }
}

/// The cells of each kind of reach that a board shows.
pub fn areas(board: &Board) -> Vec<(ReachKind, BTreeSet<Cell>)> {
    let grid = board.map.grid();
    let area = |wanted: ReachKind| {
        let marked = board.marks.iter().filter_map(|mark| match mark {
            Mark::Reach { cells, kind } if *kind == wanted => Some(cells),
            _ => None,
        });
        let cells = marked.flatten().copied();
        let cells: BTreeSet<Cell> = cells.filter(|&cell| grid.contains(cell)).collect();
        (!cells.is_empty()).then_some((wanted, cells))
    };
    KINDS.into_iter().filter_map(area).collect()
}

/// An area of a lattice without the holes that counters make in it, whose outlines are only clutter.
pub fn filled(board: &Board, mut cells: BTreeSet<Cell>) -> BTreeSet<Cell> {
    let grid = board.map.grid();
    let counters = board
        .counters
        .iter()
        .filter(|_| board.map.ruling == Lines::Lattice);
    let held: BTreeSet<Cell> = counters.map(|it| framing::cell_at(grid, it.at)).collect();
    let is_hole = |&cell: &Cell| {
        let around = || grid.neighbours(cell);
        around().any(|next| cells.contains(&next))
            && around().all(|next| cells.contains(&next) || held.contains(&next))
    };
    let holes: Vec<Cell> = held.iter().copied().filter(is_hole).collect();
    cells.extend(holes);
    cells
}

pub fn draw(canvas: &mut Canvas, board: &Board, inset: &Inset) {
    let [first, last] = inset.window;
    let near = || first.offset(-1, -1).rectangle(last.offset(1, 1));
    let (grid, edge) = (inset.grid(), inset.transform() * inset.edge());
    let outline = |cells| inset.transform() * cells::outline(inset.grid(), &cells);
    for (kind, cells) in areas(board) {
        let cells = if kind == ReachKind::Move {
            filled(board, cells)
        } else {
            cells
        };
        // An area runs on past the board's edge, so that its outline leaves the border alone.
        let is_in = |cell: &Cell| cells.contains(&framing::cell_at(grid, (*cell).into()));
        let (inside, outside): (BTreeSet<Cell>, _) = near().partition(is_in);
        // Where cells are small only some have a dot, so that they do not run together.
        let every = (36.0 / inset.cell()).ceil() as i16;
        let dotted = |cell: &&Cell| cell.x % every == 0 && cell.y % every == 0;
        let dots: Vec<Point> = (inside.iter().filter(dotted))
            .map(|&cell| inset.point(cell))
            .collect();

        let dot = (inset.cell() * 0.1).clamp(5.0, 10.0);
        canvas.clipped(&edge, |canvas| {
            if kind == ReachKind::Sight {
                canvas.fill(&outline(outside), DUSK);
            }
            paint(canvas, kind, &outline(inside), &dots, dot);
        });
    }
}

/// A sample for the key.
pub fn swatch(canvas: &mut Canvas, kind: ReachKind, place: Rect) {
    canvas.fill(&place, Colour::rgb(0xc5d291));
    let mut area = place.inset(-2.0);
    if kind == ReachKind::Sight {
        canvas.fill(&place, DUSK);
        area = place.inset(-8.0);
        canvas.fill(&area, Colour::rgb(0xc5d291));
    }
    paint(canvas, kind, &area.to_path(0.1), &[place.center()], 7.0);
}

/// An area that a piece can go to, or that a player can choose from.
pub fn open_to(canvas: &mut Canvas, area: &BezPath) {
    canvas.fill(area, style::colour(Ink::Choice).lighter(0.7).alpha(0.34));
    canvas.stroke(area, SEPIA.alpha(0.7), 9.0);
    canvas.stroke(area, style::colour(Ink::Choice), 5.5);
}

fn paint(canvas: &mut Canvas, kind: ReachKind, area: &BezPath, dots: &[Point], dot: f64) {
    match kind {
        ReachKind::Sight => canvas.dash(area, CREAM, 4.0, [5.0, 7.0]),
        ReachKind::Move => open_to(canvas, area),
        ReachKind::Strike => {
            for (colour, rim) in [(CREAM.alpha(0.9), 2.0), (STRIKE, 0.0)] {
                let stipple = |&at| Circle::new(at, dot + rim).path_elements(0.2);
                canvas.fill(&dots.iter().flat_map(stipple).collect::<BezPath>(), colour);
            }
            canvas.dash(area, STRIKE, 5.0, [20.0, 10.0]);
        }
        ReachKind::Danger => {
            let (red, bounds) = (style::colour(Ink::Harm), area.bounding_box());
            let lines = ((bounds.width() + bounds.height()) / 24.0) as u16;
            let hatch = (0..=lines).flat_map(|line| {
                let x = bounds.x0 + f64::from(line) * 24.0;
                Line::new((x, bounds.y0), (x - bounds.height(), bounds.y1)).path_elements(0.1)
            });
            let hatch: BezPath = hatch.collect();
            canvas.clipped(area, |canvas| canvas.stroke(&hatch, red.alpha(0.6), 5.0));
            canvas.stroke(area, red, 3.0);
        }
    }
}
