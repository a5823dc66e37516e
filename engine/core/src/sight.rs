//! Lines of sight between the centres of cells.

use crate::Point;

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
