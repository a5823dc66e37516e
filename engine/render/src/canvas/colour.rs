//! Colours, and mixing them.

use vello_cpu::color::{AlphaColor, Srgb};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::rgb(0xffffff);
    pub const BLACK: Colour = Colour::rgb(0);

    /// The opaque colour `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Colour {
        Colour((hex << 8 | 0xff).to_be_bytes())
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn alpha(mut self, opacity: f64) -> Colour {
        self.0[3] = (opacity * 255.0) as u8;
        self
    }

    /// The colour that lies this share of the way to another.
    pub fn mix(self, other: Colour, share: f64) -> Colour {
        Colour(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        }))
    }

    pub fn darker(self, share: f64) -> Colour {
        self.mix(Colour::BLACK, share)
    }

    pub fn lighter(self, share: f64) -> Colour {
        self.mix(Colour::WHITE, share)
    }

    pub(super) fn paint(self) -> AlphaColor<Srgb> {
        let [r, g, b, a] = self.0;
        AlphaColor::from_rgba8(r, g, b, a)
    }
}
