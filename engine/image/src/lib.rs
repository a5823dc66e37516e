//! The images that users give as maps: PNG, JPEG or WebP files, which are not trusted.

mod fit;

use std::{
    io::Cursor,
    sync::{Mutex, PoisonError},
};

use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, codecs::jpeg::JpegEncoder,
    metadata::Orientation,
};
use sandtable_core::{
    Refusal,
    file::image::{MAX_IMAGE_SIDE, check_image_size},
};

pub use fit::{edges, review};

/// A reduced copy's longest side and its area, in pixels.
const KEPT_SIDE: f64 = 2048.0;
const KEPT_AREA: f64 = 2048.0 * 1536.0;
/// A drawing is kept as a PNG if it is no larger than this. A scan seldom is.
const KEPT_PNG: usize = 1 << 20;
const JPEG_QUALITY: u8 = 85;
/// The largest image, at four bytes to a pixel.
const MOST_DECODED: u64 = (MAX_IMAGE_SIDE as u64).pow(2) * 4;

/// Images are decoded one at a time. Reduced copies take their turns apart from the rest, so that
/// no board waits for an upload.
static LARGE: Mutex<()> = Mutex::new(());
static REDUCED: Mutex<()> = Mutex::new(());

/// An image, upright, opaque and reduced.
pub struct Pixels {
    image: RgbImage,
    /// The width and height of the file's own.
    pub original: [u16; 2],
}

/// The file that is kept of an image. It has none of the original's metadata.
pub struct Reduced {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
    pub original: [u16; 2],
}

fn damaged<E>(_: E) -> Refusal {
    Refusal::new("The image is damaged or cut short. Save it again as a PNG, JPEG or WebP.")
}

/// Reads no more than the header, and refuses what is past the limits.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, Refusal> {
    check_image_size(bytes.len())?;
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) =
        image::guess_format(bytes)
    else {
        return Err(Refusal::new(
            "The image is not a PNG, JPEG or WebP. Save it again as one of those.",
        ));
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // This bounds what a header may unpack, such as a colour profile.
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MOST_DECODED);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;

    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_IMAGE_SIDE.into() {
        return Err(Refusal::new(format!(
            "The image is {width} by {height} pixels, and the most is {MAX_IMAGE_SIDE} a side. Save it smaller."
        )));
    }
    if decoder.total_bytes() > MOST_DECODED {
        return Err(Refusal::new(
            "The image has 16 bits to a channel, which at this size takes too much memory. Save it with 8.",
        ));
    }
    Ok(decoder)
}

/// Refuses a file that is not an image within the limits, without decoding it.
pub fn check(bytes: &[u8]) -> Result<(), Refusal> {
    open(bytes).map(drop)
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Pixels, Refusal> {
        let mut decoder = open(bytes)?;
        let (width, height) = decoder.dimensions();
        let (across, down) = (f64::from(width), f64::from(height));
        let scale = (KEPT_SIDE / across.max(down)).min((KEPT_AREA / across / down).sqrt());
        let turn = if scale < 1.0 { &LARGE } else { &REDUCED };
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);

        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = on_white(DynamicImage::from_decoder(decoder).map_err(damaged)?);
        if scale < 1.0 {
            let side = |pixels: f64| ((pixels * scale) as u32).max(1);
            image = shrunk(&image, side(across), side(down));
        }
        let mut image = DynamicImage::from(image);
        image.apply_orientation(orientation);

        let mut original = [width as u16, height as u16];
        if (image.width() > image.height()) != (width > height) {
            original.reverse();
        }
        Ok(Pixels {
            image: image.into_rgb8(),
            original,
        })
    }

    pub fn size(&self) -> [u16; 2] {
        [self.image.width() as u16, self.image.height() as u16]
    }

    /// The same with each side divided by this.
    pub fn divided(&self, by: u32) -> Pixels {
        let [width, height] = self.size().map(|side| u32::from(side).div_ceil(by));
        Pixels {
            image: shrunk(&self.image, width, height),
            ..*self
        }
    }

    /// Red, green and blue, row by row.
    pub fn rgb(&self) -> &[[u8; 3]] {
        self.image.as_raw().as_chunks().0
    }
}

impl Reduced {
    pub fn of(bytes: &[u8]) -> Result<Reduced, Refusal> {
        let Pixels { image, original } = Pixels::decode(bytes)?;
        let (mut file, mut extension) = (Vec::new(), "png");
        let png = image.write_to(&mut Cursor::new(&mut file), ImageFormat::Png);
        if png.is_err() || file.len() > KEPT_PNG {
            (file, extension) = (Vec::new(), "jpg");
            let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
            encoder.encode_image(&image).map_err(damaged)?;
        }
        Ok(Reduced {
            bytes: file,
            extension,
            original,
        })
    }
}

/// What is transparent is taken to lie on white. It is done in place, since the image may be large.
fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let (width, height) = (image.width(), image.height());
    let mut bytes = image.into_rgba8().into_raw();
    let area = bytes.len() / 4;
    for pixel in 0..area {
        let alpha = u16::from(bytes[pixel * 4 + 3]);
        for channel in 0..3 {
            let ink = u16::from(u8::MAX - bytes[pixel * 4 + channel]);
            bytes[pixel * 3 + channel] = u8::MAX - (ink * alpha / 255) as u8;
        }
    }
    bytes.truncate(area * 3);
    RgbImage::from_raw(width, height, bytes).expect("three bytes for each pixel")
}

/// Each new pixel is the mean of the area that it covers, so that thin lines stay even. The
/// library's filters that do as well need sixteen bytes for each pixel of a half-way image.
fn shrunk(image: &RgbImage, width: u32, height: u32) -> RgbImage {
    /// For each new pixel along a side, the old ones under it with their shares.
    fn shares(old: u32, new: u32) -> Vec<Vec<(usize, f32)>> {
        let step = f64::from(old) / f64::from(new);
        let under = |n: u32| {
            let (from, to) = (f64::from(n) * step, f64::from(n + 1) * step);
            let share = |at: f64| ((to.min(at + 1.0) - from.max(at)) / step) as f32;
            let places = from as u32..(to.ceil() as u32).min(old);
            places.map(|at| (at as usize, share(at.into()))).collect()
        };
        (0..new).map(under).collect()
    }

    let stride = image.width() as usize * 3;
    let (columns, mut line) = (shares(image.width(), width), vec![0.0; stride]);
    let mut bytes = Vec::with_capacity(width as usize * height as usize * 3);
    for rows in shares(image.height(), height) {
        line.fill(0.0);
        for (y, share) in rows {
            for (sum, &value) in line.iter_mut().zip(&image.as_raw()[y * stride..]) {
                *sum += f32::from(value) * share;
            }
        }
        for column in &columns {
            let mut sums = [0.5; 3];
            for &(x, share) in column {
                (0..3).for_each(|channel| sums[channel] += line[x * 3 + channel] * share);
            }
            bytes.extend(sums.map(|sum| sum as u8));
        }
    }
    RgbImage::from_raw(width, height, bytes).expect("three bytes for each pixel")
}
