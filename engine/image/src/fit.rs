//! How a map's grid lies on its image.

use sandtable_core::{Grid, Refusal, Shape, scene::Underlay};

/// A grid that distorts its image by more than this is worth a warning.
const MOST_STRETCH: f64 = 1.08;

/// The grid's left, top, right and bottom, as shares of the width and height of an image that was
/// of this size before it was reduced. They are `None` if the grid and the image do not meet.
pub fn edges(underlay: &Underlay, original: [u16; 2]) -> Option<[f64; 4]> {
    let size = underlay.size.unwrap_or(original);
    let edges @ [left, top, right, bottom] = std::array::from_fn(|side| {
        let share = |pixels| f64::from(pixels) / f64::from(size[side % 2].max(1));
        underlay.edges[side].map_or(f64::from(side >= 2), share)
    });
    (left.max(0.0) < right.min(1.0) && top.max(0.0) < bottom.min(1.0)).then_some(edges)
}

/// What an author should know of the fit, in a sentence or two.
pub fn review(underlay: &Underlay, grid: Grid, original: [u16; 2]) -> Result<String, Refusal> {
    let [width, height] = original;
    let finding = format!("The image is {width} by {height} pixels.");
    let Some([left, top, right, bottom]) = edges(underlay, original) else {
        return Err(Refusal::new(format!(
            "{finding} The grid starts beyond it, so make left and top smaller in image_grid."
        )));
    };

    // In cells' widths: what shifted rows add across, and the tips of hexes down.
    let (shift, pitch, tips) = match grid.shape {
        Shape::Squares => (0.0, 1.0, 0.0),
        Shape::OffsetSquares => (0.5, 1.0, 0.0),
        Shape::Hexes => (0.5, 0.866, 0.289),
    };
    let aspect = (bottom - top) * f64::from(height) / ((right - left) * f64::from(width));
    let wanted = (f64::from(grid.width) + shift) * aspect;
    let stretch = (f64::from(grid.height) * pitch + tips) / wanted;
    let (stretch, rows) = (
        stretch.max(1.0 / stretch),
        ((wanted - tips) / pitch).round(),
    );
    if stretch <= MOST_STRETCH || rows == f64::from(grid.height) {
        return Ok(finding);
    }
    Ok(format!(
        "{finding} The grid stretches it by {:.0}%: with {} columns, {} rows would keep its shape.",
        (stretch - 1.0) * 100.0,
        grid.width,
        rows.max(2.0),
    ))
}
