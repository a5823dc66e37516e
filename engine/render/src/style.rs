//! The house style: paper, inks, and the outline that tells each side's counters apart.

use std::f64::consts::TAU;

use sandtable_core::{scene::Ink, seat::MAX_SIDES};

use crate::canvas::{
    Colour,
    kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2},
    polygon,
};

pub const PAPER: Colour = Colour::rgb(0xf1e8d2);
pub const CREAM: Colour = Colour::rgb(0xfffbf0);
pub const SEPIA: Colour = Colour::rgb(0x2e261e);
pub const FADED: Colour = Colour::rgb(0x6d5f4b);
pub const RULE: Colour = Colour::rgb(0xc9b992);
pub const GOLD: Colour = Colour::rgb(0xf5c038);
pub const SHADOW: Colour = Colour::rgb(0x1c1a10).alpha(0.3);

/// Units of the page to each pixel of a phone, which shows it 400 wide.
pub const PIXEL: f64 = 3.2;
/// The least width of a counter in a close-up: 28 of those pixels.
pub const CLOSE_UP: f64 = 90.0;
/// The smallest type that can be read there.
pub const LEGIBLE: f64 = 28.0;

/// In the order of [`sandtable_core::Colour`].
const SIDES: [u32; 12] = [
    0x1f5aad, 0xb92d25, 0x23793c, 0x74409f, 0xd06a10, 0x0f7d84, 0x77502c, 0xc8448b, 0xe8c21a,
    0x66707a, 0x1b1b1f, 0xe4e4e0,
];

/// Whether an ink is too light to carry cream, or to show on paper.
pub fn is_light(ink: Ink) -> bool {
    use sandtable_core::Colour::{White, Yellow};
    matches!(ink, Ink::Choice | Ink::Painted(_, Yellow | White))
}

pub fn colour(ink: Ink) -> Colour {
    Colour::rgb(match ink {
        Ink::Side(side) => SIDES[side.index() % MAX_SIDES],
        Ink::Painted(_, colour) => SIDES[colour as usize],
        Ink::Plain => 0x5b5144,
        Ink::Foe => 0x2f2a33,
        Ink::Gold => 0xc48f0e,
        Ink::Harm => 0xdc3d1a,
        Ink::Magic => 0x8e44d6,
        Ink::Choice => 0xffd426,
    })
}

/// An ink as it is used for words on paper, where the light ones would not show.
pub fn writing(ink: Ink) -> Colour {
    colour(ink).darker(match ink {
        _ if is_light(ink) => 0.6,
        Ink::Gold => 0.35,
        _ => 0.18,
    })
}

/// The colour that shows on an ink.
pub fn upon(ink: Ink) -> Colour {
    if is_light(ink) { SEPIA } else { CREAM }
}

/// The outline of an ink's counters, of about unit radius.
pub fn outline(ink: Ink) -> BezPath {
    let circle = || Circle::new(Point::ZERO, 1.0).to_path(0.001);
    let Some(side) = ink.side() else {
        return match ink {
            Ink::Foe => star(12, 1.12, 0.92),
            _ => circle(),
        };
    };

    match side.index() % MAX_SIDES {
        0 => circle(),
        1 => Rect::new(-0.92, -0.92, 0.92, 0.92)
            .to_rounded_rect(0.2)
            .to_path(0.001),
        2 => star(3, 1.1, 1.1),
        3 => {
            let mut shield = BezPath::new();
            shield.move_to((-0.92, -0.9));
            shield.line_to((0.92, -0.9));
            shield.curve_to((1.0, 0.3), (0.8, 0.8), (0.0, 1.12));
            shield.curve_to((-0.8, 0.8), (-1.0, 0.3), (-0.92, -0.9));
            shield.close_path();
            shield
        }
        4 => Affine::rotate(TAU / 16.0) * star(4, 1.05, 1.05),
        5 => star(4, 1.2, 0.92),
        6 => polygon((0..5).map(|i| (heading(f64::from(i) * 72.0) * 1.14).to_point())),
        _ => star(8, 1.1, 0.9),
    }
}

/// A star about the origin with a point to the north.
pub fn star(points: u8, outer: f64, inner: f64) -> BezPath {
    polygon((0..points * 2).map(|i| {
        let radius = if i % 2 == 0 { outer } else { inner };
        (heading(f64::from(i) * 180.0 / f64::from(points)) * radius).to_point()
    }))
}

/// The unit vector so many degrees clockwise from north.
pub fn heading(degrees: f64) -> Vec2 {
    Vec2::from_angle((degrees - 90.0).to_radians())
}

/// The transform that enlarges a drawing about the origin and moves it to a point.
pub fn put(at: impl Into<Point>, scale: f64) -> Affine {
    Affine::translate(at.into().to_vec2()) * Affine::scale(scale)
}
