//! Lines of sight between the centres of cells.

use crate::{Dir, Grid, Point, Shape};

/// The points between `a` and `b` on a square lattice whose squares the line passes through, in
/// order from `a`. A square that the line only touches at a corner is not crossed.
pub fn crossed(a: Point, b: Point) -> impl Iterator<Item = Point> + Clone {
    let (across, down) = (i32::from(b.x - a.x).abs(), i32::from(b.y - a.y).abs());
    let (dx, dy) = ((b.x - a.x).signum(), (b.y - a.y).signum());
    // Positive while the line's next crossing is into a new column, negative for a new row.
    let mut lean = across - down;
    let mut at = a;
    std::iter::from_fn(move || {
        if at == b {
            return None;
        }
        let (column, row) = (lean >= 0, lean <= 0);
        at = at.offset(if column { dx } else { 0 }, if row { dy } else { 0 });
        lean += 2 * (across * i32::from(row) - down * i32::from(column));
        (at != b).then_some(at)
    })
}

/// The side to which a trace is shifted by a hair, so that it never runs along an edge or through
/// a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hair {
    Left,
    Right,
}

impl Hair {
    pub const BOTH: [Hair; 2] = [Hair::Left, Hair::Right];
}

/// From one cell's centre to another's, on a lattice where every corner is a whole number too.
/// Hexes are stretched to fit it, which keeps straight lines straight.
fn span(grid: Grid, from: Point, to: Point) -> (i32, i32) {
    let (dx, dy) = (i32::from(to.x - from.x), i32::from(to.y - from.y));
    match grid.shape {
        Shape::Squares => (2 * dx, 2 * dy),
        Shape::Hexes | Shape::OffsetSquares => {
            (2 * dx + i32::from((to.y & 1) - (from.y & 1)), 3 * dy)
        }
    }
}

/// The cells between `a` and `b` that a line from centre to centre crosses when it is shifted by a
/// hair, in order from `a`. Beside the edge of a board of hexes, some may be off the board.
pub fn trace(grid: Grid, a: Point, b: Point, hair: Hair) -> impl Iterator<Item = Point> + Clone {
    // Each edge of `Grid::edges` runs clockwise from its own corner to the next.
    let corners: &[(i32, i32)] = match grid.shape {
        Shape::Squares => &[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)],
        Shape::Hexes | Shape::OffsetSquares => {
            &[(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)]
        }
    };
    let (dx, dy) = span(grid, a, b);
    let mut at = a;
    std::iter::from_fn(move || {
        if at == b {
            return None;
        }
        let (x, y) = span(grid, a, at);
        let is_right =
            |(cx, cy): (i32, i32)| dx * (y + cy) - dy * (x + cx) >= i32::from(hair == Hair::Right);
        let exit = corners
            .windows(2)
            .position(|edge| !is_right(edge[0]) && is_right(edge[1]))?;
        at = grid.neighbour(at, grid.edges()[exit]);
        (at != b).then_some(at)
    })
}

/// Whether either trace between two cells crosses nothing that `blocks`. The two end cells and the
/// board's edge never block, and `blocks` is asked only about cells on the board.
pub fn is_clear(grid: Grid, a: Point, b: Point, blocks: impl Fn(Point) -> bool) -> bool {
    Hair::BOTH
        .into_iter()
        .any(|hair| !trace(grid, a, b, hair).any(|cell| grid.contains(cell) && blocks(cell)))
}

/// Whether another cell's centre is within 45 degrees of a facing on squares, or 60 on hexes,
/// inclusive.
pub fn in_arc(grid: Grid, from: Point, facing: Dir, to: Point) -> bool {
    // The stretch of the lattice, and one over the square of the half angle's cosine.
    let (stretch, spread) = match grid.shape {
        Shape::Squares => (1, 2),
        Shape::Hexes | Shape::OffsetSquares => (3, 4),
    };
    let dot = |a: (i32, i32), b: (i32, i32)| i64::from(stretch * a.0 * b.0 + a.1 * b.1);
    let ahead = span(grid, from, grid.neighbour(from, facing));
    let line = span(grid, from, to);
    let along = dot(ahead, line);
    along > 0 && spread * along * along >= dot(ahead, ahead) * dot(line, line)
}

#[cfg(test)]
mod geometry {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const SHAPES: [Shape; 3] = [Shape::Squares, Shape::Hexes, Shape::OffsetSquares];

    fn board(shape: Shape) -> Grid {
        Grid {
            shape,
            width: 40,
            height: 40,
        }
    }

    fn at(name: &str) -> Point {
        name.parse().unwrap()
    }

    fn names(points: impl Iterator<Item = Point>) -> String {
        crate::prose::join(points, " ")
    }

    fn grids() -> impl Strategy<Value = Grid> {
        prop::sample::select(&SHAPES[..]).prop_map(board)
    }

    fn points() -> impl Strategy<Value = Point> {
        (10..20i16, 10..20i16).prop_map(Point::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn sight_and_range_are_symmetric(
            grid in grids(),
            a in points(),
            b in points(),
            woods in prop::collection::vec(points(), 0..30),
        ) {
            let mut back: Vec<Point> = trace(grid, b, a, Hair::Right).collect();
            back.reverse();
            prop_assert_eq!(trace(grid, a, b, Hair::Left).collect::<Vec<_>>(), back);

            let blocks = |cell| woods.contains(&cell);
            prop_assert_eq!(is_clear(grid, a, b, blocks), is_clear(grid, b, a, blocks));
            prop_assert_eq!(grid.distance(a, b), grid.distance(b, a));
        }

        #[test]
        fn sight_arc_and_range_survive_shifting_the_board(
            grid in grids(),
            a in points(),
            b in points(),
            woods in prop::collection::vec(points(), 0..30),
            steps in prop::collection::vec(0..12usize, 1..9),
        ) {
            let edge = |step: usize| grid.edges()[step % grid.edges().len()];
            let shift = |cell| steps.iter().fold(cell, |cell, &step| grid.neighbour(cell, edge(step)));
            let shifted: Vec<Point> = woods.iter().copied().map(shift).collect();

            prop_assert_eq!(grid.distance(a, b), grid.distance(shift(a), shift(b)));
            prop_assert_eq!(
                is_clear(grid, a, b, |cell| woods.contains(&cell)),
                is_clear(grid, shift(a), shift(b), |cell| shifted.contains(&cell))
            );
            let facing = edge(steps[0]);
            prop_assert_eq!(in_arc(grid, a, facing, b), in_arc(grid, shift(a), facing, shift(b)));
        }

        #[test]
        fn a_trace_joins_its_ends_edge_to_edge(grid in grids(), a in points(), b in points()) {
            prop_assume!(a != b);
            for hair in Hair::BOTH {
                let cells: Vec<Point> = [a].into_iter().chain(trace(grid, a, b, hair)).chain([b]).collect();
                prop_assert!(cells.windows(2).all(|pair| grid.distance(pair[0], pair[1]) == 1));
            }
        }
    }

    #[test]
    fn even_rows_are_shifted_east() {
        let anticlockwise = [Dir::E, Dir::NE, Dir::NW, Dir::W, Dir::SW, Dir::SE];
        for grid in [Shape::Hexes, Shape::OffsetSquares].map(board) {
            let around = |cell| names(anticlockwise.iter().map(|&dir| grid.neighbour(cell, dir)));
            assert_eq!(around(at("C3")), "D3 C2 B2 B3 B4 C4");
            assert_eq!(around(at("C4")), "D4 D3 C3 B4 C5 D5");
        }
    }

    #[test]
    fn a_line_along_an_edge_is_blocked_only_from_both_sides() {
        for (shape, a, b, left, right) in [
            (Shape::Squares, "B2", "C3", "C2", "B3"),
            (Shape::Hexes, "C3", "C5", "C4", "B4"),
        ] {
            let (grid, a, b) = (board(shape), at(a), at(b));
            assert_eq!(names(trace(grid, a, b, Hair::Left)), left);
            assert_eq!(names(trace(grid, a, b, Hair::Right)), right);
            assert!(is_clear(grid, a, b, |cell| cell == at(left)));
            assert!(!is_clear(grid, a, b, |_| true));
        }
        assert!(is_clear(board(Shape::Hexes), at("A1"), at("A3"), |_| true));
    }

    #[test]
    fn arcs_include_their_edges() {
        for (shape, facing, expected) in [
            (Shape::Squares, Dir::N, "C1 B2 C2 D2"),
            (Shape::Hexes, Dir::E, "D1 C2 D2 D3 E3 C4 D4 D5"),
        ] {
            let (grid, from) = (board(shape), at("C3"));
            let near = grid.points().filter(|&to| grid.distance(from, to) <= 2);
            assert_eq!(
                names(near.filter(|&to| in_arc(grid, from, facing, to))),
                expected
            );
        }
    }
}
