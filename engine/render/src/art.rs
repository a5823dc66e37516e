//! The embedded icons.

use std::{collections::HashMap, sync::LazyLock};

use sandtable_core::Icon;
use serde::{
    Deserialize,
    de::value::{self, StrDeserializer},
};

use crate::{
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, BezPath, Point},
    },
    style::put,
};

/// Each icon's outline, one unit wide about the origin.
static OUTLINES: LazyLock<HashMap<Icon, BezPath>> = LazyLock::new(|| {
    let entry = |line: &str| {
        let (name, path) = line.split_once('\t')?;
        let icon = Icon::deserialize(StrDeserializer::<value::Error>::new(name)).ok()?;
        let centred = Affine::translate((-0.5, -0.5)) * Affine::scale(1.0 / 512.0);
        Some((icon, centred * BezPath::from_svg(path).ok()?))
    };
    let lines = include_str!("../assets/icons.tsv").lines();
    lines.filter_map(entry).collect()
});

pub fn icon(canvas: &mut Canvas, icon: Icon, at: impl Into<Point>, size: f64, colour: Colour) {
    if let Some(outline) = OUTLINES.get(&icon) {
        canvas.transformed(put(at, size), |canvas| canvas.fill(outline, colour));
    }
}

/// An icon with a rim of a second colour, to stand out from any ground.
pub fn rimmed(canvas: &mut Canvas, icon: Icon, at: Point, size: f64, [fill, rim]: [Colour; 2]) {
    if let Some(outline) = OUTLINES.get(&icon) {
        canvas.transformed(put(at, size), |canvas| {
            canvas.stroke(outline, rim, 0.1);
            canvas.fill(outline, fill);
        });
    }
}
