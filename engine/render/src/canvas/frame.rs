//! Indexed pictures: a backdrop that is converted once, and frames that convert only what covers it.

use std::sync::{Mutex, PoisonError};

use image::RgbImage;

use super::{
    Canvas, Colour,
    palette::{Census, Rgb},
};
use crate::Error;

/// The backdrop leaves the rest of a PNG's 256 colours for what is drawn over it.
const BACKDROP_COLOURS: usize = 112;
const FRAME_COLOURS: usize = 256;

/// Transparent pixels for canvases to paint on. Fresh memory costs more than the painting does.
static SPARE_SHEETS: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
const MAX_SPARE_SHEETS: usize = 2;

/// The part of a picture that stays the same from frame to frame.
pub struct Backdrop(Frame);

/// A finished picture of at most 256 colours.
pub struct Frame {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) palette: Vec<Rgb>,
    pub(crate) pixels: Vec<u8>,
}

/// Neighbouring pixels of one shade.
struct Run {
    start: u32,
    length: u32,
    shade: u32,
}

impl Backdrop {
    /// A canvas laid on plain paper.
    pub fn new(canvas: Canvas, paper: Colour) -> Backdrop {
        let [r, g, b, _] = paper.0;
        let blank = Frame {
            width: 1,
            height: 0,
            palette: vec![[r, g, b]],
            pixels: Vec::new(),
        };
        Backdrop(blank.covered(canvas, BACKDROP_COLOURS))
    }

    /// A canvas laid on the backdrop's top left corner. Where the canvas is larger, it lies on paper.
    pub fn frame(&self, canvas: Canvas) -> Frame {
        self.0.covered(canvas, FRAME_COLOURS)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.pixels.len()
    }
}

impl Frame {
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        self.png_with(None, 2)
    }

    /// `clear` is an entry of the palette that is transparent, and `level` is zlib's.
    pub(super) fn png_with(&self, clear: Option<u8>, level: u8) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width.into(), self.height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        if let Some(clear) = clear {
            encoder.set_trns(Vec::from_iter((0..clear).map(|_| u8::MAX).chain([0])));
        }
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(level));

        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }

    pub fn image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.width.into(), self.height.into());
        for (pixel, &entry) in image.pixels_mut().zip(&self.pixels) {
            pixel.0 = self.palette[usize::from(entry)];
        }
        image
    }

    /// Cut, or extended with paper.
    pub(crate) fn resized(&self, (width, height): (u16, u16)) -> Frame {
        let area = usize::from(width) * usize::from(height);
        let mut pixels = Vec::with_capacity(area);
        for row in self.pixels.chunks(self.width.into()).take(height.into()) {
            let end = pixels.len() + usize::from(width);
            pixels.extend_from_slice(row);
            pixels.resize(end, 0);
        }
        pixels.resize(area, 0);
        Frame {
            width,
            height,
            palette: self.palette.clone(),
            pixels,
        }
    }

    fn covered(&self, canvas: Canvas, colours: usize) -> Frame {
        let mut frame = self.resized(canvas.size());
        let spares = || SPARE_SHEETS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sheet = spares().pop().unwrap_or_default();
        let length = frame.pixels.len() * 4;
        sheet.resize(length.next_multiple_of(BLOCK * 4).max(sheet.len()), 0);
        canvas.rasterise(&mut sheet[..length]);

        let mut census = Census::new();
        let runs = frame.lift(&mut sheet, &mut census);
        let entries = census.extend(&mut frame.palette, colours);
        for run in runs {
            frame.pixels[run.start as usize..][..run.length as usize]
                .fill(entries[run.shade as usize]);
        }

        let mut spares = spares();
        if spares.len() < MAX_SPARE_SHEETS {
            spares.push(sheet);
        }
        frame
    }

    /// Takes the paint off a sheet, leaving it transparent, and finds its shades over this frame.
    fn lift(&self, sheet: &mut [u8], census: &mut Census) -> Vec<Run> {
        let mut runs = Vec::new();
        let blocks = sheet.as_chunks_mut::<{ BLOCK * 4 }>().0.iter_mut();
        for (number, (block, below)) in blocks.zip(self.pixels.chunks(BLOCK)).enumerate() {
            if block.iter().fold(0, |any, byte| any | byte) == 0 {
                continue;
            }

            let paints = block.as_chunks::<4>().0;
            let mut x = 0;
            while x < below.len() {
                let (start, paint, entry) = (x, paints[x], below[x]);
                x += 1;
                if paint[3] == 0 {
                    continue;
                }
                while x < below.len()
                    && paints[x] == paint
                    && (below[x] == entry || paint[3] == u8::MAX)
                {
                    x += 1;
                }
                let length = (x - start) as u32;
                runs.push(Run {
                    start: (number * BLOCK + start) as u32,
                    length,
                    shade: census.count(over(paint, self.palette[usize::from(entry)]), length),
                });
            }
            block.fill(0);
        }
        runs
    }
}

/// Untouched pixels are skipped this many at a time.
const BLOCK: usize = 32;

/// Premultiplied paint over an opaque colour.
#[inline]
fn over(paint: [u8; 4], below: Rgb) -> Rgb {
    let clear = u32::from(u8::MAX - paint[3]);
    std::array::from_fn(|i| {
        paint[i].saturating_add(((u32::from(below[i]) * clear + 127) / 255) as u8)
    })
}
