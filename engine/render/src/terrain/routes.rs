//! A map's [`Way`]s: the roads and rivers that run across its ground, and their bridges.

use std::collections::BTreeSet;

use sandtable_core::{
    Point as Cell, Shape as Tiling,
    scene::{Ground, Way, WayKind},
};

use super::{
    earth::STONE,
    survey::Survey,
    ways::{DEEP, SHALLOW, SHORE, surface},
};
use crate::canvas::{
    Canvas,
    kurbo::{BezPath, Line, ParamCurve, ParamCurveDeriv, ParamCurveNearest, PathSeg, Point},
};

pub fn draw(canvas: &mut Canvas, land: &Survey) {
    let ways = land.map.ways.iter();
    let lines: Vec<(&Way, BezPath)> = ways.map(|way| (way, line(land, way))).collect();
    let (grain, dust) = (land.grain.clamp(0.7, 1.1), surface(land.map.theme));
    let iron = STONE.darker(0.68);
    let of = |kind: WayKind| -> BezPath {
        let alike = lines.iter().filter(|(way, _)| way.kind == kind);
        alike.flat_map(|(_, line)| line).collect()
    };
    let [creeks, rivers, tracks, roads, rails] = WayKind::ALL.map(of);

    // Every edge goes down before any middle, so that forks are open.
    let water = [
        (&creeks, SHORE, 0.22),
        (&rivers, SHORE, 0.46),
        (&rivers, SHALLOW, 0.38),
        (&creeks, SHALLOW, 0.14),
        (&rivers, DEEP, 0.22),
    ];
    for (line, colour, width) in water {
        canvas.stroke(line, colour, width * grain);
    }
    for deck in bridges(land, &lines) {
        let deck = Line::new(deck.eval(0.5 - 0.4 * grain), deck.eval(0.5 + 0.4 * grain));
        canvas.dash(&deck, iron, 0.46 * grain, [2.0, 1.0]);
        canvas.dash(&deck, STONE.lighter(0.3), 0.34 * grain, [2.0, 1.0]);
    }

    canvas.stroke(&tracks, dust, 0.16 * grain);
    canvas.dash(
        &tracks,
        dust.darker(0.55),
        0.07 * grain,
        [0.22 * grain, 0.14 * grain],
    );
    canvas.stroke(&roads, dust.darker(0.5), 0.26 * grain);
    canvas.stroke(&roads, dust.lighter(0.45), 0.17 * grain);
    canvas.stroke(&rails, iron, 0.16 * grain);
    canvas.dash(&rails, STONE.lighter(0.8), 0.08 * grain, [0.3 * grain; 2]);
}

/// A smooth line through a way's cells, which meets others where it shares a cell with them.
fn line(land: &Survey, way: &Way) -> BezPath {
    let mut cells = way.cells.clone();
    cells.retain(|&cell| land.grid.contains(cell));
    cells.dedup();
    let others = land.map.ways.iter().filter(|&other| other != way);
    let ends: Vec<&Cell> = others
        .flat_map(|other| [other.cells.first(), other.cells.last()])
        .flatten()
        .collect();

    // Squares in steps would make a wavy line, so it is steered from edge to edge.
    let mut points: Vec<Point> = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let (here, next) = (land.centre(*cell), cells.get(index + 1));
        if index == 0 || next.is_none() {
            points.push(here);
        } else if ends.contains(&cell) {
            points.extend([here, here]);
        } else if land.grid.shape != Tiling::Squares {
            points.push(here);
        }
        points.extend(next.map(|&next| here.midpoint(land.centre(next))));
    }
    if let ([first, second, ..], [.., before, last]) = (&cells[..], &cells[..]) {
        points.splice(..0, land.exit(*first, &[*second]));
        points.extend(land.exit(*last, &[*before]));
    }
    let points: Vec<Point> = match way.kind {
        WayKind::Railway => points,
        _ => points.into_iter().map(|point| land.warp(point)).collect(),
    };

    let mut line = BezPath::new();
    if let [first, .., last] = points[..] {
        line.move_to(first);
        for pair in points[1..].windows(2) {
            line.quad_to(pair[0], pair[0].midpoint(pair[1]));
        }
        line.line_to(last);
    }
    line
}

/// A line one cell long for each place where a way goes over water, with the bridge at its middle.
fn bridges(land: &Survey, lines: &[(&Way, BezPath)]) -> Vec<Line> {
    let waters: Vec<_> = lines
        .iter()
        .filter(|(way, _)| way.kind.is_water())
        .collect();
    let wet: BTreeSet<&Cell> = waters.iter().flat_map(|(way, _)| &way.cells).collect();
    let is_wet =
        |cell: &Cell| wet.contains(cell) || land.is(*cell, &[Ground::Creek, Ground::River]);
    let mut decks = Vec::new();
    for (way, line) in lines.iter().filter(|(way, _)| !way.kind.is_water()) {
        for &cell in way.cells.iter().filter(|cell| is_wet(cell)) {
            let here = land.centre(cell);
            if !land.is_near(here, 1.0) {
                continue;
            }
            let is_here = |piece: &PathSeg| piece.eval(0.5).distance(here) < 1.0;
            let streams = waters.iter().flat_map(|(_, line)| line.segments());
            let streams: Vec<PathSeg> = streams.filter(is_here).collect();
            // How far a point is from the middle of the water.
            let gap = |point: Point| {
                let gaps = streams.iter().map(|it| it.nearest(point, 0.01).distance_sq);
                gaps.reduce(f64::min)
                    .unwrap_or(point.distance_squared(here))
            };
            let places = (line.segments().filter(is_here))
                .flat_map(|piece| [0.1, 0.3, 0.5, 0.7, 0.9].map(|t| (piece.to_cubic(), t)))
                .map(|(curve, t)| (curve.eval(t), curve.deriv().eval(t).to_vec2()))
                .filter(|(_, heading)| heading.length() > 1e-3);
            let nearest = places.min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
            if let Some((at, heading)) = nearest
                && gap(at) < 0.1
                && decks
                    .iter()
                    .all(|deck: &Line| deck.midpoint().distance(at) > 0.8)
            {
                let half = heading.normalize() / 2.0;
                decks.push(Line::new(at - half, at + half));
            }
        }
    }
    decks
}
