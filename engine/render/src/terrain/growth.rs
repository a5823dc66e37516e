//! Woods, brush, marsh and thickets.

use sandtable_core::scene::{Ground, Theme};

use super::{
    cast_shadow,
    earth::{soil, tuft},
    noise::Spot,
    survey::Survey,
};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Line, Vec2},
        polygon,
    },
    cells::rounded,
};

/// The ground that plants stand on.
pub fn floors(canvas: &mut Canvas, land: &Survey) {
    let floors: [(&[Ground], u32); 4] = [
        (&[Ground::Marsh], 0x9dbb9c),
        (&[Ground::Brush], 0xb0b866),
        (&[Ground::LightWoods], 0x9fbd72),
        (&[Ground::Woods, Ground::Path, Ground::Thicket], 0x628a4b),
    ];
    for (kinds, tint) in floors {
        let floor = withered(land, tint);
        canvas.edged(
            &land.area(kinds),
            floor,
            floor.darker(0.2),
            0.045 * land.grain,
        );
    }
}

pub fn plants(canvas: &mut Canvas, land: &Survey) {
    let grain = land.grain;
    for spot in land.spots(&[Ground::Marsh], 0.6, 3) {
        if spot.roll(3) < 0.45 {
            let half = Vec2::new(spot.between(4, 0.12, 0.26) * grain, 0.0);
            let pool = Line::new(spot.at - half, spot.at + half);
            canvas.stroke(&pool, Colour::rgb(0x6fa7bd), 0.13 * grain);
        } else {
            tuft(canvas, spot, 0.24 * grain, Colour::rgb(0x41694a));
        }
    }

    for spot in land.spots(&[Ground::Brush], 0.55, 4) {
        if spot.roll(5) < 0.8 {
            let radius = spot.between(3, 0.17, 0.28) * grain;
            tree(canvas, spot, 6, radius, withered(land, 0x7f9440));
        } else {
            tuft(canvas, spot, 0.17 * grain, withered(land, 0x66772f));
        }
    }

    for spot in land.spots(&[Ground::LightWoods], 1.0, 5) {
        let radius = spot.between(3, 0.32, 0.46) * grain;
        tree(canvas, spot, 8, radius, withered(land, 0x74a552));
    }

    // Where a wood has one tree to a cell, saplings fill the gaps between them.
    if grain > 0.7 {
        for spot in land.spots(&[Ground::Woods], 0.55, 8) {
            if spot.roll(5) < 0.45 {
                tree(canvas, spot, 7, 0.27 * grain, withered(land, 0x47773d));
            }
        }
    }
    for spot in land.spots(&[Ground::Woods], 0.85, 6) {
        let leaf = [0x4c8343, 0x5a9048, 0x41773f][(spot.roll(4) * 3.0) as usize];
        let radius = spot.between(3, 0.4, 0.55) * grain;
        tree(canvas, spot, 9, radius, withered(land, leaf));
    }

    for spot in land.spots(&[Ground::Thicket], 0.5, 7) {
        bramble(canvas, spot, 0.46 * grain);
    }
}

/// A leaf green as it grows in this map's soil.
fn withered(land: &Survey, green: u32) -> Colour {
    let share = match land.map.theme {
        Theme::Meadow => 0.0,
        Theme::Mud | Theme::Wasteland => 0.35,
    };
    Colour::rgb(green).mix(soil(land.map.theme).darker(0.25), share)
}

fn tree(canvas: &mut Canvas, spot: Spot, lobes: u8, radius: f64, leaf: Colour) {
    let crown = spot.crown(lobes, radius);
    cast_shadow(canvas, &crown, radius * 0.24);
    canvas.edged(&crown, leaf.darker(0.1), leaf.darker(0.42), radius * 0.08);

    let sunlight = Colour::rgb(0xd9e58a);
    for (size, shift, light) in [(0.68, 0.14, 0.13), (0.34, 0.28, 0.32)] {
        let top = spot.moved(-radius * shift, -radius * shift);
        canvas.fill(
            &top.crown(lobes - 2, radius * size),
            leaf.mix(sunlight, light),
        );
    }
}

fn bramble(canvas: &mut Canvas, spot: Spot, radius: f64) {
    let mut thorns = spot.ring(18, radius, 0.25);
    for thorn in thorns.iter_mut().step_by(2) {
        *thorn = spot.at.lerp(*thorn, 0.55);
    }
    let (thorns, wood) = (polygon(thorns), Colour::rgb(0x5d3f33));
    canvas.edged(&thorns, wood, wood.darker(0.5), radius * 0.08);
    let stem = rounded(&spot.ring(5, radius * 0.55, 0.7));
    canvas.stroke(&stem, wood.lighter(0.3), radius * 0.08);
}
