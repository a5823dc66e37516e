//! The height of the land, as tinted terraces and their contours.

use sandtable_core::scene::MAX_HEIGHT;

use super::{earth::soil, survey::Survey};
use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath},
    },
    style::SHADOW,
};

const CONTOUR: Colour = Colour::rgb(0x9c6f36);
const SLOPE: Colour = Colour::rgb(0xdcc98a);
const SUMMIT: Colour = Colour::rgb(0xc9975a);

/// The outline of the land at or above each level, from the lowest up.
pub struct Relief(Vec<BezPath>);

impl Relief {
    pub fn new(land: &Survey) -> Relief {
        // The whole map's, so that a level has one tint in every crop.
        let levels = land.grid.points().map(|cell| land.map.height(cell));
        let (floor, top) = levels.fold((MAX_HEIGHT, 0), |(low, high), level| {
            (low.min(level), high.max(level))
        });
        let terrace = |level| {
            let is_up = |&cell: &_| land.map.height(land.nearest(cell)) >= level;
            land.natural(&land.cells().filter(is_up).collect())
        };
        Relief((floor + 1..=top).map(terrace).collect())
    }

    pub fn terraces(&self, canvas: &mut Canvas, land: &Survey) {
        let foot = soil(land.map.theme).mix(SLOPE, 0.8);
        for (step, terrace) in self.0.iter().enumerate() {
            let share = step as f64 / (self.0.len() - 1).max(2) as f64;
            canvas.fill(terrace, foot.mix(SUMMIT, share));
        }
    }

    /// They go over woods and towns, which hide the terraces.
    pub fn contours(&self, canvas: &mut Canvas, land: &Survey) {
        let grain = land.grain.max(0.6);
        let downhill = Affine::translate((0.03 * grain, 0.04 * grain));
        for terrace in &self.0 {
            canvas.stroke(&(downhill * terrace), SHADOW.alpha(0.16), 0.1 * grain);
            canvas.stroke(terrace, CONTOUR, 0.05 * grain);
        }
    }
}
