//! Shapes and words turned into pixels. Every picture is a [`Canvas`] laid over a kept [`Backdrop`].
//!
//! ```
//! use sandtable_render::canvas::{Backdrop, Canvas, Colour, kurbo::Circle};
//!
//! let backdrop = Backdrop::new(Canvas::new(64, 64, 1.0), Colour::rgb(0xdde3b9));
//! let mut pieces = Canvas::new(64, 64, 1.0);
//! pieces.fill(&Circle::new((32.0, 32.0), 20.0), Colour::rgb(0x2456a6));
//! assert!(backdrop.frame(pieces).png().unwrap().starts_with(b"\x89PNG"));
//! ```

mod bitmap;
mod colour;
mod font;
mod frame;
mod lifting;
mod palette;
mod patch;

pub(crate) use bitmap::Bitmap;
pub use colour::Colour;
pub use font::{Font, Lettering};
pub(crate) use frame::Rolled;
pub use frame::{Backdrop, Frame};
pub(crate) use patch::{Patch, Projection};
pub use vello_cpu::kurbo;

use kurbo::{Affine, BezPath, Cap, Point, Shape, Stroke};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

/// How far, in pixels, a drawn curve may stray from the true one.
const TOLERANCE: f64 = 0.1;

/// A transparent sheet to draw on, with smoothed edges.
pub struct Canvas {
    context: RenderContext,
}

impl Canvas {
    /// A sheet of so many pixels, with `scale` pixels to each unit that is drawn.
    pub fn new(width: u16, height: u16, scale: f64) -> Canvas {
        let mut context = RenderContext::new(width.max(1), height.max(1));
        context.set_transform(Affine::scale(scale));
        Canvas { context }
    }

    pub fn fill(&mut self, shape: &impl Shape, colour: Colour) {
        self.context.set_paint(colour.paint());
        match (shape.as_rect(), shape.as_path_slice()) {
            (Some(rect), _) => self.context.fill_rect(&rect),
            (_, Some([])) => {}
            _ => self.context.fill_path(&self.path(shape)),
        }
    }

    /// Draws along a shape with round joins and ends.
    pub fn stroke(&mut self, shape: &impl Shape, colour: Colour, width: f64) {
        self.stroke_with(shape, colour, Stroke::new(width));
    }

    /// Draws along a shape in square-ended dashes and gaps of these lengths.
    pub fn dash(&mut self, shape: &impl Shape, colour: Colour, width: f64, pattern: [f64; 2]) {
        let pen = Stroke::new(width).with_caps(Cap::Butt);
        self.stroke_with(shape, colour, pen.with_dashes(0.0, pattern));
    }

    pub fn stroke_with(&mut self, shape: &impl Shape, colour: Colour, pen: Stroke) {
        self.context.set_paint(colour.paint());
        self.context.set_stroke(pen);
        self.context.stroke_path(&self.path(shape));
    }

    /// Fills a shape and draws its edge.
    pub fn edged(&mut self, shape: &impl Shape, fill: Colour, edge: Colour, width: f64) {
        self.fill(shape, fill);
        self.stroke(shape, edge, width);
    }

    /// Writes with the middle of the baseline at a point, `size` units to the em.
    pub fn write(&mut self, words: &Lettering, at: Point, size: f64, colour: Colour) {
        self.transformed(words.placed(at, size), |canvas| {
            canvas.context.set_paint(colour.paint());
            canvas.context.fill_path(&words.outline);
        });
    }

    pub fn transformed(&mut self, transform: Affine, draw: impl FnOnce(&mut Canvas)) {
        let outer = *self.context.transform();
        self.context.set_transform(outer * transform);
        draw(self);
        self.context.set_transform(outer);
    }

    /// Keeps only what is drawn inside a shape.
    pub fn clipped(&mut self, shape: &impl Shape, draw: impl FnOnce(&mut Canvas)) {
        match shape.as_rect() {
            Some(rect) => self.context.push_clip_rect(&rect),
            None => self.context.push_clip_path(&self.path(shape)),
        }
        draw(self);
        self.context.pop_clip();
    }

    /// The pixels to each unit that is now drawn.
    pub(crate) fn scale(&self) -> f64 {
        self.context.transform().determinant().abs().sqrt()
    }

    fn path(&self, shape: &impl Shape) -> BezPath {
        shape.to_path(TOLERANCE / self.scale().max(0.01))
    }

    fn size(&self) -> (u16, u16) {
        (self.context.width(), self.context.height())
    }

    /// Paints the rows from `top` on over premultiplied RGBA pixels, of the canvas's width.
    fn rasterise(&mut self, top: usize, pixels: &mut [u8]) {
        let width = self.context.width();
        let rows = (pixels.len() / 4 / usize::from(width)) as u16;
        let target = PixmapMut::new(width, rows, pixels).expect("four bytes for each pixel");
        let settings = RasterizerSettings {
            target_init: TargetInit::SrcOver,
            offset: (0, -(top as i32)),
            ..RasterizerSettings::default()
        };
        self.context.flush();
        self.context
            .render_with(target, &mut Resources::new(), settings);
    }
}

/// Straight lines through these points.
pub fn polyline<P: Into<Point>>(points: impl IntoIterator<Item = P>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() {
            path.move_to(point);
        } else {
            path.line_to(point);
        }
    }
    path
}

/// The closed shape with these corners.
pub fn polygon<P: Into<Point>>(corners: impl IntoIterator<Item = P>) -> BezPath {
    let mut path = polyline(corners);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}
