//! A small map of a whole board, which shows where its crop and its counters lie.

use sandtable_core::{
    Point as Cell,
    scene::{Board, Ground, Map},
};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, Circle, Point, Rect, Size},
        polyline,
    },
    cells, framing,
    inset::Inset,
    style::{self, CREAM, PAPER, SEPIA},
    terrain,
    underlay::Images,
};

pub const HEIGHT: f64 = 172.0;
const WIDEST: f64 = 300.0;

/// The map's size, which keeps its board's proportions.
pub fn size(inset: &Inset) -> Size {
    let grid = inset.grid();
    let board = Size::new(
        grid.width.into(),
        f64::from(grid.height) * cells::pitch(grid),
    );
    board * (HEIGHT / board.height).min(WIDEST / board.width)
}

fn tint(ground: Ground) -> Option<Colour> {
    use Ground::*;
    Some(Colour::rgb(match ground {
        Open => return None,
        Blank => return Some(PAPER.lighter(0.35)),
        Road | Bridge | Path | Courtyard | OpenGate => 0xe6cf9f,
        Creek | River | Ford => 0x7fb8d6,
        Marsh => 0x9dbb9c,
        Brush | LightWoods => 0x9fb566,
        Woods | Thicket => 0x628a4b,
        Hill => 0xcdb176,
        Stony | Rough | Rubble | Craters | Wire => 0xb9ad90,
        Ruin | Building | Town | Wall | PlainWall | Tower | Gate | Keep | Trench => 0x857c70,
    }))
}

/// Draws the ground as flat runs of cells, one unit to a column and to a row.
fn draw_ground(canvas: &mut Canvas, map: &Map) {
    let grid = map.grid();
    let all = Size::new(grid.width.into(), grid.height.into());
    canvas.fill(&all.to_rect(), terrain::soil(map.theme));
    for y in 0..grid.height {
        let row = (0..grid.width).map(|x| tint(map.ground[Cell::new(x, y)]));
        let mut x = 0.0;
        for run in row.collect::<Vec<_>>().chunk_by(PartialEq::eq) {
            let (end, y) = (x + run.len() as f64, f64::from(y));
            if let Some(colour) = run[0] {
                canvas.fill(&Rect::new(x, y, end, y + 1.1), colour);
            }
            x = end;
        }
    }
    for way in &map.ways {
        let ground = if way.kind.is_water() {
            Ground::River
        } else {
            Ground::Road
        };
        let middle = |cell: &Cell| (f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        if let Some(colour) = tint(ground) {
            canvas.stroke(&polyline(way.cells.iter().map(middle)), colour, 0.5);
        }
    }
}

pub fn draw(canvas: &mut Canvas, board: &Board, inset: &Inset, place: Rect, images: &Images) {
    let grid = inset.grid();
    let across = place.width() / f64::from(grid.width);
    let scale = Affine::scale_non_uniform(across, place.height() / f64::from(grid.height));
    let to_page = scale.then_translate(place.origin().to_vec2());
    let [first, last] = inset.window;
    let corner = |cell: Cell| (f64::from(cell.x), f64::from(cell.y));
    let window = Rect::from_points(corner(first), corner(last.offset(1, 1)));
    let window = to_page.transform_rect_bbox(window);

    canvas.clipped(&place, |canvas| {
        let underlay = inset.map.underlay.as_ref();
        if !underlay.is_some_and(|underlay| images.draw(canvas, underlay, place)) {
            canvas.transformed(to_page, |canvas| draw_ground(canvas, &inset.map));
        }
        let outside = [
            Rect::new(place.x0, place.y0, place.x1, window.y0),
            Rect::new(place.x0, window.y1, place.x1, place.y1),
            Rect::new(place.x0, window.y0, window.x0, window.y1),
            Rect::new(window.x1, window.y0, place.x1, window.y1),
        ];
        (outside.iter()).for_each(|part| canvas.fill(part, SEPIA.alpha(0.22)));

        let radius = (across * 0.55).clamp(4.0, 7.0);
        let dot = |at| {
            let (x, y) = corner(framing::cell_at(grid, at));
            to_page * Point::new(x + 0.5, y + 0.5)
        };
        for counter in &board.counters {
            canvas.fill(&Circle::new(dot(counter.at), radius + 1.5), CREAM);
        }
        for counter in &board.counters {
            let colour = match style::is_light(counter.ink) {
                true => style::writing(counter.ink),
                false => style::colour(counter.ink),
            };
            canvas.fill(&Circle::new(dot(counter.at), radius), colour);
        }
    });
    canvas.stroke(&place, SEPIA, 3.0);
    canvas.stroke(&window, SEPIA, 7.0);
    canvas.stroke(&window, style::GOLD, 3.5);
}
