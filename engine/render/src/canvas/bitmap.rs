//! Pixels that can be drawn on a canvas at any size.

use std::sync::Arc;

use vello_cpu::{
    Image, ImageSource, PixelMetadata, Pixmap,
    peniko::{ImageAlphaType, ImageSampler},
};

use super::{
    Canvas,
    kurbo::{Affine, Rect},
};

pub(crate) struct Bitmap(Arc<Pixmap>);

impl Bitmap {
    pub fn new([width, height]: [u16; 2], rgb: &[[u8; 3]]) -> Bitmap {
        let rgba: Vec<[u8; 4]> = rgb.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
        let opaque = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, false);
        Bitmap(Arc::new(Pixmap::from_parts(
            rgba.into_flattened(),
            width,
            height,
            opaque,
        )))
    }

    pub fn bytes(&self) -> usize {
        self.0.data_as_u8_slice().len()
    }
}

impl Canvas {
    /// Stretches a bitmap over a box.
    pub(crate) fn bitmap(&mut self, Bitmap(pixmap): &Bitmap, place: Rect) {
        let stretch = Affine::scale_non_uniform(
            place.width() / f64::from(pixmap.width()),
            place.height() / f64::from(pixmap.height()),
        );
        self.context.set_paint(Image {
            image: ImageSource::Pixmap(pixmap.clone()),
            sampler: ImageSampler::default(),
        });
        self.context
            .set_paint_transform(stretch.then_translate(place.origin().to_vec2()));
        self.context.fill_rect(&place);
        self.context.reset_paint_transform();
    }
}
