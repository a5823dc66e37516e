//! The ground that runs from cell to cell: roads, paths, water, bridges, trenches and wire.

use std::collections::BTreeSet;

use sandtable_core::{
    Point as Cell,
    scene::{Ground, Theme},
};

use super::{
    cast_shadow,
    earth::{STONE, boulder, soil},
    noise::Spot,
    survey::Survey,
};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Ellipse, Line, ParamCurve, Rect, Shape, Vec2},
        polyline,
    },
    style::{SHADOW, put},
};

const DUST: Colour = Colour::rgb(0xe2cb98);
pub const TIMBER: Colour = Colour::rgb(0xa97c4a);
pub const SHORE: Colour = Colour::rgb(0x4a85a6);
pub const SHALLOW: Colour = Colour::rgb(0x8cc3dc);
pub const DEEP: Colour = Colour::rgb(0x4f93c4);
const WATERS: [Ground; 4] = [Ground::Creek, Ground::River, Ground::Ford, Ground::Bridge];

/// The colour of a road.
pub fn surface(theme: Theme) -> Colour {
    match theme {
        Theme::Meadow => DUST,
        Theme::Mud => DUST.darker(0.12),
        Theme::Wasteland => Colour::rgb(0xaaa69d),
    }
}

pub fn tracks(canvas: &mut Canvas, land: &Survey) {
    let (grain, surface) = (land.grain, surface(land.map.theme));
    let crossings = [Ground::Bridge, Ground::Ford];
    let ends = [Ground::Gate, Ground::OpenGate, Ground::Town];
    let road = land.course(
        &[Ground::Road, crossings[0], crossings[1]],
        &ends,
        (0.8 * grain).min(0.85),
        true,
    );
    let path = land.course(&[Ground::Path, Ground::Thicket], &[], 0.72, true);

    let has_roads = !land.all(&[Ground::Road]).is_empty();
    for way in [has_roads.then_some(road), Some(path)]
        .into_iter()
        .flatten()
    {
        way.paint(canvas, surface.darker(0.3), 0.04 * grain);
        way.shelve(
            canvas,
            &[(surface.darker(0.07), 0.0), (surface, 0.16 * grain)],
        );
    }
    for spot in land.spots(&[Ground::Road, Ground::Path], 1.0, 8) {
        if grain > 0.7 && spot.roll(4) < 0.6 {
            canvas.fill(&spot.blob(spot.between(3, 0.04, 0.08)), surface.darker(0.2));
        }
    }
}

pub fn water(canvas: &mut Canvas, land: &Survey) {
    let grain = land.grain;
    let stream = land.course(&WATERS, &[], 0.62, true);
    stream.paint(canvas, soil(land.map.theme).mix(DUST, 0.7), 0.15 * grain);
    stream.paint(canvas, SHORE, 0.045 * grain);
    let bands = [
        (SHALLOW.lighter(0.45), 0.0),
        (SHALLOW.lighter(0.2), 0.12 * grain),
        (SHALLOW, 0.32 * grain),
    ];
    stream.shelve(canvas, &bands);

    if !land.all(&[Ground::River]).is_empty() {
        let river = land.course(
            &[Ground::River, Ground::Bridge, Ground::Ford],
            &[],
            0.62,
            true,
        );
        let bands = [
            (SHALLOW, 0.0),
            (DEEP.lighter(0.18), 0.12 * grain),
            (DEEP, 0.32 * grain),
        ];
        river.shelve(canvas, &bands);
    }

    let mut ripples = BezPath::new();
    for cell in land.all(&[Ground::Creek, Ground::River]) {
        let spot = Spot::new(land.centre(cell), 9);
        if spot.roll(0) * grain < 0.45 {
            let at = spot.at
                + Vec2::new(spot.between(1, -0.15, 0.15), spot.between(2, -0.3, 0.3)) * grain;
            let point = |x: f64, y: f64| at + Vec2::new(x, y) * grain;
            ripples.move_to(point(-0.22, 0.0));
            ripples.quad_to(point(-0.11, 0.11), at);
            ripples.quad_to(point(0.11, 0.11), point(0.22, 0.0));
        }
    }
    canvas.stroke(&ripples, SHALLOW.lighter(0.7), 0.045 * grain);

    for group in land.groups(Ground::Ford) {
        let (place, deck) = crossing(land, &group);
        canvas.transformed(place, |canvas| {
            let bar = deck.inflate(-0.1, 0.0).to_rounded_rect(0.3);
            canvas.edged(
                &bar,
                SHALLOW.mix(DUST, 0.5).lighter(0.2),
                SHALLOW.lighter(0.5).alpha(0.6),
                0.12 * grain,
            );
            let steps = (deck.width() / (0.36 * grain)).round() as u16;
            for (step, side) in (1..steps).flat_map(|step| [(step, -0.28), (step, 0.28)]) {
                let x = deck.x0 + deck.width() * f64::from(step) / f64::from(steps);
                let spot = Spot::new((x, deck.center().y + deck.height() * side).into(), 10);
                let spot = spot.moved(0.0, spot.between(1, -0.06, 0.06) * grain);
                boulder(canvas, spot, 7, spot.between(3, 0.13, 0.18) * grain);
            }
        });
    }
}

/// A crossing's deck, lying along the x axis, and the transform that puts it over its water.
fn crossing(land: &Survey, group: &BTreeSet<Cell>) -> (Affine, Rect) {
    // Doubling angles makes opposite directions agree. Roads vote for theirs and water against.
    let mut vote = Vec2::new(0.01, 0.0);
    for &cell in group {
        for next in land
            .grid
            .neighbours(cell)
            .filter(|next| !group.contains(next))
        {
            let way = Vec2::from_angle((land.centre(next) - land.centre(cell)).angle() * 2.0);
            if land.is(next, &[Ground::Road]) {
                vote += way * 3.0;
            } else if land.is(next, &WATERS) {
                vote -= way;
            }
        }
    }

    let turn = Affine::rotate(vote.angle() / 2.0);
    let centres = group.iter().map(|&cell| turn.inverse() * land.centre(cell));
    let span = polyline(centres.flat_map(|centre| [centre, centre])).bounding_box();
    let grain = land.grain.min(1.0);
    (turn, span.inflate(0.35 + 0.45 * grain, 0.1 + 0.32 * grain))
}

pub fn bridges(canvas: &mut Canvas, land: &Survey) {
    let grain = land.grain.min(1.0);
    for group in land.groups(Ground::Bridge) {
        let (place, deck) = crossing(land, &group);
        cast_shadow(canvas, &(place * deck.to_path(0.01)), 0.2 * grain);
        canvas.transformed(place, |canvas| {
            let middle = Line::new((deck.x0, deck.center().y), (deck.x1, deck.center().y));
            canvas.fill(&deck, TIMBER.darker(0.35));
            let planks = |on: f64, off: f64| [on * grain, off * grain];
            canvas.dash(
                &middle,
                TIMBER.lighter(0.18),
                deck.height(),
                planks(0.2, 0.04),
            );
            canvas.dash(
                &middle,
                TIMBER.lighter(0.3),
                deck.height(),
                planks(0.2, 0.52),
            );

            for y in [deck.y0, deck.y1] {
                let rail = Line::new((deck.x0, y), (deck.x1, y));
                canvas.stroke(&rail, TIMBER.darker(0.6), 0.19 * grain);
                canvas.stroke(&rail, TIMBER.darker(0.1), 0.1 * grain);
                for i in 0..4 {
                    let post = Rect::from_center_size(
                        rail.eval(f64::from(i) / 3.0),
                        (0.24 * grain, 0.24 * grain),
                    );
                    canvas.edged(&post, TIMBER, TIMBER.darker(0.6), 0.05 * grain);
                }
            }
        });
    }
}

pub fn fieldworks(canvas: &mut Canvas, land: &Survey) {
    let (base, grain) = (soil(land.map.theme), land.grain.min(1.0));
    let trench = land.course(&[Ground::Trench], &[], 0.55 * grain, false);
    let sandbag = Colour::rgb(0xd3c49a);
    trench.paint(canvas, base.darker(0.14), 0.34 * grain);
    trench.paint(canvas, base.darker(0.45), 0.22 * grain);
    let bags = [0.26 * grain, 0.05 * grain];
    canvas.dash(&trench.line, sandbag, trench.width + 0.36 * grain, bags);
    canvas.dash(&trench.area, sandbag, 0.36 * grain, bags);
    trench.paint(canvas, TIMBER.darker(0.68), 0.0);
    canvas.dash(
        &trench.line,
        TIMBER.darker(0.15),
        0.28 * grain,
        [0.09 * grain, 0.06 * grain],
    );
    for spot in land.spots(&[Ground::Trench], 1.0, 11) {
        if trench.area.contains(spot.at) {
            let board = Line::new(
                spot.moved(-0.3 * grain, 0.0).at,
                spot.moved(0.3 * grain, 0.0).at,
            );
            canvas.dash(
                &board,
                TIMBER.darker(0.15),
                0.28 * grain,
                [0.09 * grain, 0.06 * grain],
            );
        }
    }

    let steel = STONE.darker(0.72);
    for cell in land.all(&[Ground::Wire]) {
        let beside = |dx, dy| land.is(cell.offset(dx, dy), &[Ground::Wire]);
        let upright = (beside(0, 1) || beside(0, -1)) && !beside(1, 0) && !beside(-1, 0);
        let turn = Affine::rotate(if upright { 90f64.to_radians() } else { 0.0 });
        canvas.transformed(put(land.centre(cell), 1.0) * turn, |canvas| {
            let coils = (4.0 / grain).round();
            canvas.fill(&Rect::new(-0.5, 0.0, 0.5, 0.34 * grain), SHADOW.alpha(0.12));
            for i in 0..coils as u8 {
                let x = (f64::from(i) + 0.5) / coils - 0.5;
                let coil = Ellipse::new((x, 0.0), Vec2::new(0.2, 0.3) * grain, 0.3);
                canvas.stroke(&coil, steel, 0.04 * grain);
                canvas.dash(&coil, steel, 0.13 * grain, [0.03 * grain, 0.24 * grain]);
            }
            for lean in [-0.2, 0.2] {
                let tip = Vec2::new(lean, 0.42) * grain;
                let stake = Line::new(tip.to_point(), (-tip).to_point());
                canvas.stroke(&stake, TIMBER.darker(0.45), 0.08 * grain);
            }
        });
    }
}
