//! Indexed pictures: a backdrop that is converted once, and frames that convert only what covers it.

use super::{Canvas, Colour, lifting, palette::Rgb};
use crate::Error;

/// The backdrop leaves the rest of a PNG's 256 colours for what is drawn over it.
const BACKDROP_COLOURS: usize = 112;
const FRAME_COLOURS: usize = 256;

/// The part of a picture that stays the same from frame to frame.
pub struct Backdrop(Frame);

/// A backdrop whose pixels are compressed, to a sixth or so.
pub(crate) struct Rolled(Frame);

/// A finished picture of at most 256 colours.
pub struct Frame {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) palette: Vec<Rgb>,
    pub(crate) pixels: Vec<u8>,
}

impl Backdrop {
    /// A canvas laid on plain paper.
    pub fn new(canvas: Canvas, paper: Colour) -> Backdrop {
        Backdrop(Frame::blank(paper).covered(canvas, BACKDROP_COLOURS))
    }

    /// A canvas laid on the backdrop's top left corner. Where the canvas is larger, it lies on paper.
    pub fn frame(&self, canvas: Canvas) -> Frame {
        self.0.covered(canvas, FRAME_COLOURS)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.0.pixels.len()
    }

    pub(crate) fn rolled(&self) -> Rolled {
        let mut pixels = lz4_flex::block::compress_prepend_size(&self.0.pixels);
        pixels.shrink_to_fit();
        Rolled(self.0.with(pixels))
    }
}

impl Rolled {
    pub fn bytes(&self) -> usize {
        self.0.pixels.len()
    }

    pub fn unrolled(&self) -> Backdrop {
        let pixels = lz4_flex::block::decompress_size_prepended(&self.0.pixels);
        Backdrop(self.0.with(pixels.expect("they were compressed here")))
    }
}

impl Frame {
    /// A canvas laid on plain paper, for a picture with nothing worth keeping.
    pub(crate) fn new(canvas: Canvas, paper: Colour) -> Frame {
        Frame::blank(paper).covered(canvas, FRAME_COLOURS)
    }

    fn blank(Colour([r, g, b, _]): Colour) -> Frame {
        Frame {
            width: 1,
            height: 0,
            palette: vec![[r, g, b]],
            pixels: Vec::new(),
        }
    }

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
            ..self.with(pixels)
        }
    }

    fn with(&self, pixels: Vec<u8>) -> Frame {
        Frame {
            palette: self.palette.clone(),
            pixels,
            ..*self
        }
    }

    fn covered(&self, canvas: Canvas, colours: usize) -> Frame {
        let mut frame = self.resized(canvas.size());
        lifting::transfer(canvas, &mut frame, colours);
        frame
    }
}
