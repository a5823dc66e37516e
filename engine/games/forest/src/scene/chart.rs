//! The maps: the table, a player's notes and own tile, and the true wood.

use std::sync::Arc;

use sandtable_core::{
    Cells, Dir, Grid, Point,
    scene::{At, Board, Ground, Ink, Lines, Map, Mark, Theme},
};

use crate::{
    Forest,
    rules::{
        notes::{Fragment, Notes},
        view::View,
        wood::{Edge, Spot, Tile, Wood, nth_cell},
    },
};

/// The most tiles across or down that a picture of notes may have.
const MAX_SPAN: i16 = 26;
const MIN_SPAN: i16 = 3;

/// Where some tiles are drawn, each on a cell.
pub struct Places(Fragment);

pub struct Chart {
    pub board: Board,
    pub places: Places,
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
    Map::new(ground, Lines::Tiles(3), Theme::Meadow)
}

fn in_number_order(grid: Grid) -> Fragment {
    (0..).map(Tile).zip(grid.points()).collect()
}

/// FO-48: the table shows no link, thicket or rim.
pub fn table_map(grid: Grid) -> Map {
    tile_map(grid, &in_number_order(grid), |_, _| None)
}

/// How many tiles across and down.
fn extent(fragment: &Fragment) -> (i16, i16) {
    (fragment.iter()).fold((1, 1), |(x, y), (_, cell)| {
        (x.max(cell.x + 1), y.max(cell.y + 1))
    })
}

impl Places {
    /// Where a spot is drawn, if its tile is.
    pub fn point(&self, spot: Spot) -> Option<Point> {
        let (_, cell) = self.0.iter().find(|(tile, _)| *tile == spot.tile)?;
        Some(spot.within(*cell))
    }

    /// The spot that is drawn on a point.
    pub fn spot(&self, point: Point) -> Option<Spot> {
        let mut spots = self.0.iter().flat_map(|(tile, _)| tile.spots());
        spots.find(|&spot| self.point(spot) == Some(point))
    }

    /// The nine points of a tile.
    pub fn square(&self, tile: Tile) -> impl Iterator<Item = Point> + use<> {
        (self.point(tile.centre()).into_iter())
            .flat_map(|centre| centre.offset(-1, -1).rectangle(centre.offset(1, 1)))
    }
}

impl Forest {
    /// Where reports mark a spot. Each board moves their marks to its own place for the tile.
    pub(crate) fn on_table(&self, spot: Spot) -> At {
        spot.within(nth_cell(self.grid, spot.tile.index())).into()
    }

    /// Whether a viewer's main picture is their notes, and not the table.
    pub(crate) fn steers_by_notes(&self, view: &View) -> bool {
        self.notes && view.own().is_some()
    }

    /// Where the tiles lie on a viewer's main picture.
    pub(crate) fn places(&self, view: &View) -> Places {
        Places(match self.steers_by_notes(view) {
            true => self.arrange(view, &self.knowledge(view)),
            false => in_number_order(self.grid),
        })
    }

    fn chart(&self, caption: &str, map: impl Into<Arc<Map>>, places: Fragment) -> Chart {
        let number = |&(tile, cell): &(Tile, Point)| Mark::Label {
            at: Point::new(cell.x * 3, cell.y * 3).into(),
            text: tile.to_string(),
            ink: Ink::Plain,
            size: 0.75,
            of: None,
        };
        let shift = |&(tile, cell): &(Tile, Point)| (nth_cell(self.grid, tile.index()), cell);
        let board = Board {
            caption: caption.to_owned(),
            marks: places.iter().map(number).collect(),
            tiles: places.iter().map(shift).collect(),
            ..Board::new(map)
        };
        let places = Places(places);
        Chart { board, places }
    }

    pub(crate) fn table_chart(&self) -> Chart {
        let (map, places) = (self.table.clone(), in_number_order(self.grid));
        self.chart("The table: tiles in number order", map, places)
    }

    pub(crate) fn true_chart(&self, wood: &Wood) -> Chart {
        let places: Fragment = self.tiles().map(|tile| (tile, wood.cell(tile))).collect();
        // The rim is plain to see, and a figure may stand beside it.
        let map = tile_map(self.grid, &places, |tile, dir| {
            Some(wood.edge(tile, dir)).filter(|&edge| edge != Edge::Rim)
        });
        self.chart("The true wood", map, places)
    }

    /// One tile by itself, with the edges that the notes have.
    pub(crate) fn tile_chart(&self, tile: Tile, notes: &Notes) -> Chart {
        let places = vec![(tile, Point::new(0, 0))];
        let map = tile_map(Grid::squares(1, 1), &places, |tile, dir| {
            notes.edge(tile, dir)
        });
        self.chart("Your tile", map, places)
    }

    /// FO-51: the fragments in rows, with a blank tile between them.
    fn arrange(&self, view: &View, notes: &Notes) -> Fragment {
        let underfoot: Vec<Tile> = view.held().map(|party| party.at.tile).collect();
        let fragments = notes.fragments(&underfoot);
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
        places
    }

    pub(crate) fn notes_chart(&self, view: &View, notes: &Notes) -> Chart {
        let places = self.arrange(view, notes);
        // The paper is square and never tiny, so that a few tiles are not drawn huge.
        let (across, down) = extent(&places);
        let side = across.max(down).max(MIN_SPAN);
        let paper = Grid::squares(side, side);
        let map = tile_map(paper, &places, |tile, dir| notes.edge(tile, dir));
        let mut chart = self.chart("Your notes: tiles as they truly join", map, places.clone());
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
