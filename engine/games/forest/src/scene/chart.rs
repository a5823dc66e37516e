//! The maps: the table, a player's notes and own tile, and the true wood.

use sandtable_core::{
    Cells, Dir, Grid, Point,
    scene::{At, Board, Ground, Ink, Lines, Map, Mark, Theme},
};

use crate::{
    Forest,
    rules::{
        notes::{Fragment, Notes},
        wood::{Edge, Spot, Tile, Wood, nth_cell},
    },
};

/// The most tiles across or down that a picture of notes may have.
const MAX_SPAN: i16 = 26;
const MIN_SPAN: i16 = 3;

/// Tiles laid out for drawing, each on a cell.
pub struct Chart {
    pub board: Board,
    places: Fragment,
}

/// A map of tiles on blank paper. An edge that is not known is drawn as a path.
fn tile_map(extent: Grid, places: &Fragment, edge: impl Fn(Tile, Dir) -> Option<Edge>) -> Map {
    let mut ground = Cells::filled(
        Grid::squares(extent.width * 3, extent.height * 3),
        Ground::Blank,
    );
    for &(tile, cell) in places {
        let centre = tile.centre().within(cell);
        ground[centre] = Ground::Path;
        for dir in Dir::ALL {
            ground[centre.step(dir)] = match (!dir.is_diagonal()).then(|| edge(tile, dir)) {
                None | Some(Some(Edge::Rim)) => Ground::Woods,
                Some(Some(Edge::Thicket)) => Ground::Thicket,
                Some(_) => Ground::Path,
            };
        }
    }
    Map {
        ground,
        ruling: Lines::Tiles(3),
        theme: Theme::Meadow,
    }
}

fn in_number_order(grid: Grid) -> Fragment {
    (0..).map(Tile).zip(grid.points()).collect()
}

/// FO-48: the table shows no link, thicket or rim.
pub fn table_map(grid: Grid) -> Map {
    tile_map(grid, &in_number_order(grid), |_, _| None)
}

impl Chart {
    fn new(caption: &str, mut board: Board, places: Fragment) -> Chart {
        board.caption = caption.to_owned();
        board
            .marks
            .extend(places.iter().map(|&(tile, cell)| Mark::Label {
                at: Point::new(cell.x * 3, cell.y * 3).into(),
                text: tile.to_string(),
                ink: Ink::Plain,
                size: 0.75,
                of: None,
            }));
        Chart { board, places }
    }

    /// Where a spot is drawn, if its tile is on this chart.
    pub fn point(&self, spot: Spot) -> Option<Point> {
        let (_, cell) = self.places.iter().find(|(tile, _)| *tile == spot.tile)?;
        Some(spot.within(*cell))
    }

    /// The nine points of a tile.
    pub fn square(&self, tile: Tile) -> impl Iterator<Item = Point> + use<> {
        (self.point(tile.centre()).into_iter())
            .flat_map(|centre| centre.offset(-1, -1).rectangle(centre.offset(1, 1)))
    }
}

impl Forest {
    pub(crate) fn on_table(&self, spot: Spot) -> At {
        spot.within(nth_cell(self.grid, spot.tile.index())).into()
    }

    pub(crate) fn table_chart(&self) -> Chart {
        Chart::new(
            "The table: tiles in number order",
            Board::new(self.table.clone()),
            in_number_order(self.grid),
        )
    }

    pub(crate) fn true_chart(&self, wood: &Wood) -> Chart {
        let places: Fragment = self.tiles().map(|tile| (tile, wood.cell(tile))).collect();
        // The rim is plain to see, and a figure may stand beside it.
        let map = tile_map(self.grid, &places, |tile, dir| {
            Some(wood.edge(tile, dir)).filter(|&edge| edge != Edge::Rim)
        });
        Chart::new("The true wood", Board::new(map), places)
    }

    /// One tile by itself, with the edges that the notes have.
    pub(crate) fn tile_chart(&self, tile: Tile, notes: &Notes) -> Chart {
        let places = vec![(tile, Point::new(0, 0))];
        let map = tile_map(Grid::squares(1, 1), &places, |tile, dir| {
            notes.edge(tile, dir)
        });
        Chart::new("Your tile", Board::new(map), places)
    }

    /// FO-51: the fragments in rows, with a blank tile between them.
    pub(crate) fn notes_chart(&self, notes: &Notes, also: &[Tile]) -> Chart {
        let fragments = notes.fragments(also);
        let extent = |fragment: &Fragment| {
            (fragment.iter()).fold((1, 1), |(x, y), (_, cell)| {
                (x.max(cell.x + 1), y.max(cell.y + 1))
            })
        };
        let area: i16 = fragments
            .iter()
            .map(extent)
            .map(|(x, y)| (x + 1) * (y + 1))
            .sum();
        let width = area.isqrt().max(self.grid.width);

        let (mut places, mut corner, mut bottom) = (Fragment::new(), Point::new(0, 0), 0);
        for fragment in &fragments {
            let (across, down) = extent(fragment);
            if corner.x + across > width {
                corner = Point::new(0, bottom + 1);
            }
            if corner.y + down <= MAX_SPAN {
                places.extend(
                    fragment
                        .iter()
                        .map(|&(tile, cell)| (tile, cell.offset(corner.x, corner.y))),
                );
                (corner.x, bottom) = (corner.x + across + 1, bottom.max(corner.y + down));
            }
        }

        // The paper is square and never tiny, so that a few tiles are not drawn huge.
        let (across, down) = extent(&places);
        let side = across.max(down).max(MIN_SPAN);
        let paper = Grid::squares(side, side);
        let map = tile_map(paper, &places, |tile, dir| notes.edge(tile, dir));
        let mut chart = Chart::new(
            "Your notes: tiles as they truly join",
            Board::new(map),
            places.clone(),
        );
        for (tile, cell) in places {
            let centre = tile.centre().within(cell);
            let marks = Dir::SQUARE
                .into_iter()
                .filter_map(|dir| edge_mark(centre, dir, notes.edge(tile, dir)));
            chart.board.marks.extend(marks);
        }
        chart
    }
}

/// A question mark on an untried edge, or a line along the rim.
fn edge_mark(centre: Point, dir: Dir, edge: Option<Edge>) -> Option<Mark> {
    let corner = |eighths: i8| {
        let (dx, dy) = dir.turned(eighths).vector();
        At(
            f32::from(centre.x) + f32::from(dx) * 1.4,
            f32::from(centre.y) + f32::from(dy) * 1.4,
        )
    };
    match edge {
        None => Some(Mark::Label {
            at: centre.step(dir).into(),
            text: "?".to_owned(),
            ink: Ink::Choice,
            size: 0.6,
            of: None,
        }),
        Some(Edge::Rim) => Some(Mark::Trail {
            path: vec![corner(-1), corner(1)],
            ink: Ink::Harm,
        }),
        Some(_) => None,
    }
}
