//! The map itself, drawn from the ground up in units of one cell's width.

mod earth;
mod growth;
mod masonry;
mod noise;
mod relief;
mod routes;
mod survey;
mod ways;

use sandtable_core::{
    Point as Cell, Shape as Tiling,
    scene::{Ground, Lines},
};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Rect},
        polyline,
    },
    cells, framing,
    inset::Inset,
    style::{CREAM, PAPER, SEPIA, SHADOW},
    underlay::Images,
};
pub use earth::soil;
use relief::Relief;
use survey::Survey;

/// Says whether it drew all that it should, which it cannot while the map's image is missing.
pub fn draw(canvas: &mut Canvas, inset: &Inset, images: &Images) -> bool {
    let (land, edge, pixel) = (Survey::new(inset), inset.edge(), 1.0 / inset.cell());
    let (underlay, mut has_image) = (inset.map.underlay.as_ref(), false);
    canvas.transformed(inset.transform(), |canvas| {
        canvas.clipped(&edge, |canvas| {
            let grid = inset.extent_of(framing::whole(land.grid));
            has_image = underlay.is_some_and(|underlay| images.draw(canvas, underlay, grid));
            if !has_image {
                ground(canvas, &land);
            }
            if !has_image || underlay.is_some_and(|underlay| underlay.has_lines) {
                ruling(canvas, inset, &land);
            }
            canvas.stroke(&edge, SHADOW.alpha(0.12), 14.0 * pixel);
        });
        canvas.stroke(&edge, SEPIA, 4.0 * pixel);
    });
    inset.name_shifted_cells(canvas);
    // Around a crop they give way to signposts, and so are drawn with those.
    if !inset.is_cropped() {
        inset.draw_coordinates(canvas, &[]);
    }
    has_image == underlay.is_some()
}

fn ground(canvas: &mut Canvas, land: &Survey) {
    let relief = Relief::new(land);
    earth::open_ground(canvas, land);
    relief.terraces(canvas, land);
    earth::hills(canvas, land);
    earth::broken_ground(canvas, land);
    growth::floors(canvas, land);
    masonry::yards(canvas, land);
    ways::tracks(canvas, land);
    ways::water(canvas, land);
    ways::bridges(canvas, land);
    ways::fieldworks(canvas, land);
    growth::plants(canvas, land);
    relief.contours(canvas, land);
    routes::draw(canvas, land);
    masonry::buildings(canvas, land);
    masonry::castle(canvas, land);
    canvas.fill(&land.block(&[Ground::Blank]), PAPER.lighter(0.35));
}

fn ruling(canvas: &mut Canvas, inset: &Inset, land: &Survey) {
    let (grid, pixel) = (inset.grid(), 1.0 / inset.cell());
    let mut squares = |every: u8, colour: Colour, width: f64| {
        // Whole pixels keep the lines sharp and the file small.
        let (before, after) = ((width / 2.0).floor() * pixel, (width / 2.0).ceil() * pixel);
        let (extent, step) = (inset.extent(), usize::from(every.max(1)));
        for n in (0..grid.width.max(grid.height)).step_by(step).skip(1) {
            let (low, high) = (f64::from(n) - 0.5 - before, f64::from(n) - 0.5 + after);
            canvas.fill(&Rect::new(low, extent.y0, high, extent.y1), colour);
            canvas.fill(&Rect::new(extent.x0, low, extent.x1, high), colour);
        }
    };

    match (inset.map.ruling, grid.shape) {
        (Lines::Bare, _) => {}
        (Lines::Tiles(side), _) => {
            squares(side, CREAM.alpha(0.75), 6.0);
            squares(side, SEPIA.alpha(0.8), 2.0);
        }
        (Lines::Lattice, Tiling::Squares) => {
            let width = if inset.cell() > 70.0 { 2.0 } else { 1.0 };
            squares(1, SEPIA.alpha(0.18), width);
        }
        (Lines::Cells, Tiling::Squares) => squares(1, SEPIA.alpha(0.36), 2.0),
        (lines, _) => {
            let three_edges = |cell: Cell| polyline((0..4).map(|i| cells::corner(grid, cell, i)));
            let borders: BezPath = land.cells().flat_map(three_edges).collect();
            let width = if lines == Lines::Cells { 2.2 } else { 1.0 };
            canvas.stroke(&borders, SEPIA.alpha(0.4), width * pixel);
        }
    }
}

/// The shadow of a shape that stands so high, with the sun in the north-west.
fn cast_shadow(canvas: &mut Canvas, shape: &BezPath, height: f64) {
    canvas.transformed(Affine::translate((height * 0.8, height)), |canvas| {
        canvas.fill(shape, SHADOW);
    });
}
