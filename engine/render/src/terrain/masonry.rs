//! Houses, ruins and castles, seen from above.

use sandtable_core::scene::{Ground, Theme};

use super::{
    cast_shadow,
    earth::{STONE, boulder},
    survey::Survey,
    ways::TIMBER,
};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Cap, Circle, Join, Line, Point, Rect, Shape, Stroke, Vec2},
        polygon, polyline,
    },
    cells,
    style::{SHADOW, put},
};

const MORTAR: Colour = Colour::rgb(0x4c473f);
const TILE: Colour = Colour::rgb(0xb9684a);
const SLATE: Colour = Colour::rgb(0x76828f);
const GATES: [Ground; 2] = [Ground::Gate, Ground::OpenGate];

const WORKS: [Ground; 5] = [
    Ground::Wall,
    Ground::PlainWall,
    Ground::Tower,
    GATES[0],
    GATES[1],
];

/// The paving that buildings stand on.
pub fn yards(canvas: &mut Canvas, land: &Survey) {
    let (paving, grain) = (Colour::rgb(0xd9d0b9), land.grain);
    let street = Colour::rgb(0xdcca9f);
    canvas.edged(
        &land.area(&[Ground::Town]),
        street,
        street.darker(0.25),
        0.04 * grain,
    );

    let paved = [
        Ground::Courtyard,
        Ground::Ruin,
        Ground::Keep,
        Ground::OpenGate,
    ];
    let mut yard = land.block(&paved);
    // Paving runs on under the walls around it, as far as their middle.
    for cell in land.all(&[Ground::Courtyard]) {
        let around = cell.offset(-1, -1).rectangle(cell.offset(1, 1));
        for wall in around.filter(|&next| land.is(next, &WORKS)) {
            let span = Rect::from_points(land.centre(cell), land.centre(wall));
            let (across, down) = (span.width() < 0.1, span.height() < 0.1);
            let spread = |thin: bool| if thin { 0.5 } else { 0.0 };
            yard.extend(span.inflate(spread(across), spread(down)).to_path(0.01));
        }
    }
    canvas.fill(&yard, paving);
    for spot in land.spots(&paved, 0.6, 12) {
        if spot.roll(3) < 0.45 {
            let flag = Rect::from_center_size(spot.at, (0.34 * grain, 0.2 * grain));
            canvas.fill(&flag.to_rounded_rect(0.04 * grain), paving.darker(0.08));
        }
    }
}

pub fn buildings(canvas: &mut Canvas, land: &Survey) {
    let grain = land.grain;
    for spot in land.spots(&[Ground::Town], 1.1, 13) {
        let size = (spot.between(3, 0.58, 0.78) * grain, 0.46 * grain);
        let angle = (spot.roll(4) * 2.0).floor() * 90.0 + spot.between(5, -12.0, 12.0);
        let place = put(spot.at, 1.0) * Affine::rotate(angle.to_radians());
        let house = Rect::from_center_size(Point::ZERO, size);
        let colour = if spot.roll(6) < 0.75 { TILE } else { SLATE };
        cast_shadow(canvas, &(place * house.to_path(0.01)), 0.1 * grain);
        canvas.transformed(place, |canvas| roof(canvas, house, colour, grain * 0.8));
    }

    for group in land.groups(Ground::Building) {
        let walls = cells::outline(land.grid, &group);
        cast_shadow(canvas, &walls, 0.2 * grain);
        if land.map.theme == Theme::Wasteland {
            flat_roof(canvas, land, &walls);
            continue;
        }
        canvas.clipped(&walls, |canvas| {
            roof(canvas, walls.bounding_box(), TILE, grain)
        });
        canvas.stroke(&walls, TILE.darker(0.6), 0.07 * grain);
    }

    for spot in land.spots(&[Ground::Ruin], 0.7, 14) {
        if spot.roll(4) < 0.5 {
            boulder(canvas, spot, 4, spot.between(3, 0.1, 0.2) * grain);
        }
    }
    for group in land.groups(Ground::Ruin) {
        let outline = cells::outline(land.grid, &group);
        let bounds = outline.bounding_box();
        let shrink = 1.0 - 0.4 * grain / bounds.width().min(bounds.height()).max(1.0);
        let walls = Affine::scale_about(shrink, bounds.center()) * outline;
        let broken = |width: f64| {
            let gaps = [1.5, 0.55, 0.7, 0.6, 2.1, 0.7].map(|length| length * grain);
            let pen = Stroke::new(width * grain).with_caps(Cap::Square);
            pen.with_join(Join::Miter).with_dashes(0.5 * grain, gaps)
        };
        let shadow = Affine::translate((0.08 * grain, 0.1 * grain)) * &walls;
        canvas.stroke_with(&shadow, SHADOW, broken(0.28));
        canvas.stroke_with(&walls, MORTAR, broken(0.28));
        canvas.stroke_with(&walls, STONE, broken(0.18));
    }
}

/// A concrete roof with a parapet and vents.
fn flat_roof(canvas: &mut Canvas, land: &Survey, walls: &BezPath) {
    let (concrete, grain) = (Colour::rgb(0x9a9c9a), land.grain);
    canvas.fill(walls, concrete);
    canvas.clipped(walls, |canvas| {
        for spot in land.spots(&[Ground::Building], 1.6, 15) {
            let vent =
                Rect::from_center_size(spot.at, (spot.between(3, 0.35, 0.7) * grain, 0.35 * grain));
            cast_shadow(canvas, &vent.to_path(0.01), 0.07 * grain);
            canvas.edged(&vent, SLATE, MORTAR, 0.04 * grain);
        }
        canvas.stroke(walls, concrete.darker(0.25), 0.5 * grain);
        canvas.stroke(walls, concrete.lighter(0.45), 0.36 * grain);
    });
    canvas.stroke(walls, MORTAR, 0.07 * grain);
}

/// A hipped roof, lit from the north-west.
fn roof(canvas: &mut Canvas, eaves: Rect, colour: Colour, grain: f64) {
    let hip = eaves.width().min(eaves.height()) / 2.0;
    let ridge = eaves.inset(-hip);
    let corners = |r: Rect| [(r.x0, r.y0), (r.x1, r.y0), (r.x1, r.y1), (r.x0, r.y1)];
    let (low, high) = (corners(eaves), corners(ridge));
    let shades = [
        colour.lighter(0.2),
        colour.darker(0.12),
        colour.darker(0.24),
        colour.lighter(0.08),
    ];
    for (i, shade) in shades.into_iter().enumerate() {
        let next = (i + 1) % 4;
        let slope = polygon([low[i], low[next], high[next], high[i]]);
        canvas.edged(&slope, shade, colour.darker(0.5), 0.04 * grain);
    }
    for course in 1..(hip / (0.2 * grain)) as u16 {
        let tiles = eaves.inset(-0.2 * grain * f64::from(course));
        canvas.stroke(&tiles, SHADOW.alpha(0.15), 0.03 * grain);
    }
}

pub fn castle(canvas: &mut Canvas, land: &Survey) {
    let grain = land.grain.min(1.0);
    for (kind, width) in [
        (Ground::PlainWall, 0.3 + 0.3 * grain),
        (Ground::Wall, 0.35 + 0.55 * grain),
    ] {
        let wall = land.course(&[kind], &WORKS, width, false);
        let pen = |width: f64| {
            Stroke::new(width)
                .with_caps(Cap::Butt)
                .with_join(Join::Miter)
        };
        let shadow = Affine::translate((0.16 * grain, 0.2 * grain));
        canvas.stroke_with(&(shadow * &wall.line), SHADOW, pen(width));
        canvas.stroke_with(&wall.line, MORTAR, pen(width + 0.1 * grain));
        canvas.stroke_with(&wall.line, STONE, pen(width));
        if kind == Ground::Wall {
            canvas.dash(&wall.line, MORTAR.lighter(0.15), width, [0.13, 0.2033]);
            canvas.stroke_with(&wall.line, MORTAR, pen(width * 0.58));
            canvas.stroke_with(&wall.line, STONE.lighter(0.3), pen(width * 0.5));
            battlements(canvas, &wall.area, grain, 0.2);
        } else {
            canvas.dash(&wall.line, STONE.darker(0.25), width, [0.03, 0.47]);
            cast_shadow(canvas, &wall.area, 0.2 * grain);
            canvas.edged(&wall.area, STONE, MORTAR, 0.06 * grain);
        }
    }

    for kind in GATES {
        for group in land.groups(kind) {
            let centres = group.iter().flat_map(|&cell| [land.centre(cell); 2]);
            let span = polyline(centres).bounding_box().inflate(0.5, 0.5);
            let walled = |same_row: bool| {
                let beside = group.iter().flat_map(|&cell| {
                    let around = land.grid.neighbours(cell);
                    around.filter(move |next| (next.y == cell.y) == same_row)
                });
                beside.filter(|&cell| land.is(cell, &WORKS[..3])).count()
            };
            let upright = walled(false) > walled(true);
            let (angle, length) = if upright {
                (90.0, span.height())
            } else {
                (0.0, span.width())
            };
            let place = put(span.center(), 1.0) * Affine::rotate(f64::to_radians(angle));
            canvas.transformed(place, |canvas| {
                gate(canvas, length / 2.0, kind == Ground::OpenGate)
            });
        }
    }

    for kind in [Ground::Tower, Ground::Keep] {
        for group in land.groups(kind) {
            let outline = cells::outline(land.grid, &group);
            let bounds = outline.bounding_box();
            let radius = bounds.width().min(bounds.height()) / 2.0;
            let is_round = kind == Ground::Tower && (bounds.width() - bounds.height()).abs() < 0.5;
            let walls = if is_round {
                Circle::new(bounds.center(), radius * (0.92 + 0.18 * grain)).to_path(0.002)
            } else {
                Affine::scale_about(1.0 - 0.06 / radius, bounds.center()) * outline
            };
            battlements(canvas, &walls, grain, 0.34);
            let top = Rect::from_center_size(bounds.center(), Vec2::splat(radius).to_size());
            if kind == Ground::Keep {
                canvas.clipped(&walls, |canvas| roof(canvas, top, SLATE, grain));
            } else if is_round {
                let hatch = Affine::scale_about(0.4, top.center()) * top.to_path(0.01);
                canvas.edged(&hatch, TIMBER, MORTAR, 0.04 * grain);
            }
        }
    }
}

/// A fighting platform with a crenellated parapet.
fn battlements(canvas: &mut Canvas, walls: &BezPath, grain: f64, height: f64) {
    cast_shadow(canvas, walls, height * grain);
    canvas.fill(walls, STONE.lighter(0.3));
    canvas.clipped(walls, |canvas| {
        canvas.stroke(walls, MORTAR, 0.56 * grain);
        canvas.stroke(walls, STONE, 0.48 * grain);
        canvas.dash(
            walls,
            MORTAR.lighter(0.15),
            0.48 * grain,
            [0.17 * grain, 0.33 * grain],
        );
    });
    canvas.stroke(walls, MORTAR, 0.07 * grain);
}

/// Two doors between piers, in a wall that runs along the x axis.
fn gate(canvas: &mut Canvas, half: f64, open: bool) {
    for side in [-1.0, 1.0] {
        let hinge = Point::new(side * (half - 0.1), 0.0);
        let swing = if open {
            Vec2::new(0.3, 0.95)
        } else {
            Vec2::new(1.0, 0.0)
        };
        let door = Line::new(
            hinge,
            hinge + Vec2::new(-side * swing.x, swing.y) * (half - 0.11),
        );
        let thickness = if open { 0.16 } else { 0.4 };
        canvas.dash(&door, TIMBER.darker(0.6), thickness + 0.08, [half, 0.0]);
        canvas.dash(&door, TIMBER, thickness, [0.11, 0.025]);
        let pier = Rect::from_center_size((side * half, 0.0), (0.3, 0.9));
        canvas.edged(&pier, STONE, MORTAR, 0.045);
    }
}
