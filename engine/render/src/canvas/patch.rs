//! The part of a frame that differs from what is already showing.

use super::{Frame, palette::Rgb};
use crate::Error;

/// Each frame has a palette of its own, so a pixel that has not changed may still be a little off.
/// One that is within this of what is showing, in every channel, is left alone.
const TOLERANCE: u8 = 7;

/// What a viewer of a series of patches now sees, row by row.
#[derive(Default)]
pub struct Projection(Vec<Rgb>);

/// A rectangle to lay over the picture before.
pub struct Patch {
    pub left: u16,
    pub top: u16,
    pub frame: Frame,
    /// The palette's transparent entry.
    pub clear: Option<u8>,
}

impl Projection {
    /// The patch that turns what is showing into this frame, which is as wide as those before it.
    pub fn show(&mut self, frame: &Frame) -> Patch {
        let (width, known) = (usize::from(frame.width), self.0.len());
        self.0.resize(frame.pixels.len(), [0; 3]);

        let (mut changed, mut uses) = (vec![false; frame.pixels.len()], [0usize; 256]);
        let mut bounds: Option<[usize; 4]> = None;
        for (place, (shown, &entry)) in self.0.iter_mut().zip(&frame.pixels).enumerate() {
            let colour = frame.palette[usize::from(entry)];
            if place >= known || colour != *shown && gap(colour, *shown) > TOLERANCE {
                *shown = colour;
                uses[usize::from(entry)] += 1;
                changed[place] = true;
                let (x, y) = (place % width, place / width);
                let [left, top, right, _] = bounds.unwrap_or([x, y, x, y]);
                bounds = Some([left.min(x), top, right.max(x), y]);
            }
        }

        // The least used entry becomes the transparent one, and its nearest stands in for it.
        let mut palette = frame.palette.clone();
        palette.resize(256, palette[0]);
        let colour = |entry: u8| palette[usize::from(entry)];
        let clear = (0..=u8::MAX).min_by_key(|&entry| uses[usize::from(entry)]);
        let clear = clear.filter(|_| known > 0);
        let stand_in = clear.and_then(|clear| {
            let others = (0..=u8::MAX).filter(|&entry| entry != clear);
            others.min_by_key(|&entry| gap(colour(entry), colour(clear)))
        });

        let [left, top, right, bottom] = bounds.unwrap_or_default();
        let (across, down) = (right - left + 1, bottom - top + 1);
        let pixel = |place: usize| match frame.pixels[place] {
            _ if !changed[place] => clear.unwrap_or(0),
            entry => stand_in.filter(|_| Some(entry) == clear).unwrap_or(entry),
        };
        let mut pixels = Vec::with_capacity(across * down);
        for y in top..=bottom {
            pixels.extend((y * width + left..=y * width + right).map(pixel));
        }

        Patch {
            left: left as u16,
            top: top as u16,
            frame: Frame {
                width: across as u16,
                height: down as u16,
                palette,
                pixels,
            },
            clear,
        }
    }
}

impl Patch {
    /// Hundreds go in one file, so it is packed harder than a board that someone is waiting for.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        self.frame.png_with(self.clear, 6)
    }
}

#[inline]
fn gap([r, g, b]: Rgb, [red, green, blue]: Rgb) -> u8 {
    r.abs_diff(red).max(g.abs_diff(green)).max(b.abs_diff(blue))
}
