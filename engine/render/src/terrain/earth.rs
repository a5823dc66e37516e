//! Open ground, hills, stones and craters.

use sandtable_core::scene::{Ground, Theme};

use super::{cast_shadow, noise::Spot, survey::Survey};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Line, Point, Rect, Vec2},
        polygon, polyline,
    },
    style::SHADOW,
};

pub const STONE: Colour = Colour::rgb(0xb7b1a2);

pub fn soil(theme: Theme) -> Colour {
    Colour::rgb(match theme {
        Theme::Meadow => 0xc5d291,
        Theme::Mud => 0xa8946f,
        Theme::Wasteland => 0xd6c7a3,
    })
}

pub fn open_ground(canvas: &mut Canvas, land: &Survey) {
    let (base, grain) = (soil(land.map.theme), land.grain);
    let (width, height) = (f64::from(land.grid.width), f64::from(land.grid.height));
    canvas.fill(&Rect::new(-2.0, -2.0, width + 2.0, height + 2.0), base);

    let tints = match land.map.theme {
        Theme::Meadow => [0xcdd698, 0xbdcd89],
        Theme::Mud => [0xb09c76, 0x9f8b67],
        Theme::Wasteland => [0xddcfac, 0xcebf9d],
    };
    let stride = 3.0 * grain;
    let steps = |extent: f64| (0..=(extent / stride) as u16 + 1).map(|n| f64::from(n) * stride);
    for place in steps(height).flat_map(|y| steps(width).map(move |x| Point::new(x, y))) {
        let spot = Spot::new(place, 0);
        let spot = spot.moved(-spot.roll(1) * stride, -spot.roll(2) * stride);
        if !land.is_near(spot.at, stride * 1.3) {
            continue;
        }
        let stretch = Affine::scale_non_uniform(1.35, 0.8)
            .pre_translate(-spot.at.to_vec2())
            .then_translate(spot.at.to_vec2());
        let patch = stretch * spot.blob(stride * spot.between(3, 0.3, 0.7));
        canvas.fill(&patch, Colour::rgb(tints[usize::from(spot.roll(4) < 0.5)]));
    }

    for spot in land.spots(&[Ground::Open], 2.0, 1) {
        match land.map.theme {
            Theme::Meadow => tuft(canvas, spot, 0.15 * grain, Colour::rgb(0x93ab62)),
            Theme::Mud if spot.roll(5) < 0.3 => {
                crater(canvas, spot, spot.between(6, 0.15, 0.36) * grain, base);
            }
            Theme::Mud | Theme::Wasteland => {
                let step = |i: u8| Vec2::new(f64::from(i) * 0.13, spot.between(i + 3, -0.06, 0.06));
                let crack = polyline((0..4).map(|i| spot.at + step(i) * grain));
                canvas.stroke(&crack, base.darker(0.16), 0.035 * grain);
            }
        }
    }
}

/// Three blades of grass or reed.
pub fn tuft(canvas: &mut Canvas, spot: Spot, height: f64, colour: Colour) {
    for (lean, tall) in [(-0.75, 0.75), (0.0, 1.1), (0.75, 0.75)] {
        let foot = spot.at + Vec2::new(lean * 0.4, 0.5) * height;
        let blade = Line::new(foot, foot + Vec2::new(lean * 0.6, -tall) * height);
        canvas.stroke(&blade, colour, height * 0.2);
    }
}

pub fn hills(canvas: &mut Canvas, land: &Survey) {
    let (hill, grain) = (land.area(&[Ground::Hill]), land.grain);
    let slope = soil(land.map.theme).mix(Colour::rgb(0xc49f5c), 0.8);
    cast_shadow(canvas, &hill, 0.1 * grain);
    canvas.fill(&hill, slope.lighter(0.42));
    canvas.clipped(&hill, |canvas| {
        for (depth, light) in [(0.78, 0.28), (0.52, 0.14), (0.26, 0.0)] {
            canvas.stroke(&hill, slope.darker(0.2), (depth * 2.0 + 0.06) * grain);
            canvas.stroke(&hill, slope.lighter(light), depth * 2.0 * grain);
        }
        let hachure = [0.04 * grain, 0.15 * grain];
        canvas.dash(&hill, slope.darker(0.25), 0.36 * grain, hachure);
    });
    canvas.stroke(&hill, slope.darker(0.35), 0.05 * grain);
}

pub fn broken_ground(canvas: &mut Canvas, land: &Survey) {
    let (base, grain) = (soil(land.map.theme), land.grain);
    let kinds = [
        (Ground::Stony, 0xcfc8b0),
        (Ground::Rough, 0xb9a673),
        (Ground::Rubble, 0xb5ab9b),
        (Ground::Craters, 0x8d7a5a),
    ];
    for (kind, tint) in kinds {
        let (area, floor) = (land.area(&[kind]), base.mix(Colour::rgb(tint), 0.85));
        canvas.fill(&area, floor);
        let dots = [0.1 * grain, 0.1 * grain];
        canvas.dash(&area, floor.darker(0.28), 0.04 * grain, dots);

        let spacing = if kind == Ground::Craters { 1.0 } else { 0.62 };
        for spot in land.spots(&[kind], spacing, 2) {
            let size = spot.between(3, 0.1, 0.27) * grain;
            match kind {
                Ground::Craters => crater(canvas, spot, size * 2.4, floor),
                Ground::Rough if spot.roll(4) < 0.6 => {
                    tuft(canvas, spot, 0.22 * grain, floor.darker(0.42));
                }
                Ground::Rubble => boulder(canvas, spot, 4, size * 1.25),
                _ if spot.roll(5) < 0.8 => boulder(canvas, spot, 6, size),
                _ => {}
            }
        }
    }
}

pub fn boulder(canvas: &mut Canvas, spot: Spot, corners: u8, radius: f64) {
    let facet = |spot: Spot, radius| -> BezPath { polygon(spot.ring(corners, radius, 0.3)) };
    let stone = facet(spot, radius);
    cast_shadow(canvas, &stone, radius * 0.3);
    canvas.edged(&stone, STONE.darker(0.12), STONE.darker(0.5), radius * 0.16);
    let top = spot.moved(-radius * 0.16, -radius * 0.18);
    canvas.fill(&facet(top, radius * 0.62), STONE.lighter(0.4));
}

fn crater(canvas: &mut Canvas, spot: Spot, radius: f64, ground: Colour) {
    let bowl = spot.crown(9, radius * 0.72);
    canvas.fill(&spot.crown(11, radius), ground.lighter(0.14));
    canvas.fill(&bowl, ground.darker(0.34));
    let floor = spot.moved(radius * 0.12, radius * 0.14);
    canvas.fill(&floor.blob(radius * 0.62), ground.darker(0.14));
    canvas.fill(&floor.blob(radius * 0.3), SHADOW);
}
