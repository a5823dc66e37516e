//! The largest scene that is drawn. Every limit is far above what a game shows.

use sandtable_core::{
    Scene,
    grid::MAX_EXTENT,
    scene::{Board, Mark},
};

use crate::Error;

pub fn at_most(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count > limit {
        return Err(Error::TooMany { what, count, limit });
    }
    Ok(())
}

pub fn check(scene: &Scene) -> Result<(), Error> {
    at_most("boards", scene.boards.len(), 12)?;
    at_most("banners", scene.banners.len(), 24)?;
    at_most("strips", scene.strips.len(), 24)?;
    let rows = || scene.strips.iter().flat_map(|strip| &strip.rows);
    at_most("rows of cards and dice", rows().count(), 64)?;
    at_most(
        "cards and dice",
        rows().map(|row| row.items.len()).sum(),
        600,
    )?;
    scene.boards.iter().try_for_each(check_board)
}

pub fn check_board(board: &Board) -> Result<(), Error> {
    let grid = board.map.grid();
    let fits = |extent| (1..=MAX_EXTENT).contains(&extent);
    if !fits(grid.width) || !fits(grid.height) || board.map.ground.iter().count() != grid.area() {
        return Err(Error::Map);
    }

    if (board.map.heights.as_ref())
        .is_some_and(|it| it.grid() != grid || it.iter().count() != grid.area())
    {
        return Err(Error::Map);
    }

    let ways = &board.map.ways;
    at_most("roads and rivers", ways.len(), 500)?;
    let length = ways.iter().map(|way| way.cells.len()).sum();
    at_most("cells of road and river", length, 20_000)?;
    at_most("counters", board.counters.len(), 1000)?;
    at_most("marks", board.marks.len(), 4000)?;
    let places = |mark: &Mark| match mark {
        Mark::Move { path, .. } | Mark::Trail { path, .. } => path.len(),
        Mark::Zone { cells, .. } => cells.len(),
        Mark::Heat { cells } => cells.len(),
        Mark::Reach { cells, .. } => cells.len(),
        Mark::Fog { .. } => grid.area(),
        _ => 1,
    };
    at_most(
        "marked places",
        board.marks.iter().map(places).sum(),
        50_000,
    )
}
