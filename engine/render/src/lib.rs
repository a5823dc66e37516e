//! Draws any game's [`Scene`] as a picture, or its boards and strips as [`text`].
//!
//! ```
//! use sandtable_core::Scene;
//! use sandtable_render::Renderer;
//!
//! let scene = Scene { title: "Defend the Ford".into(), ..Scene::default() };
//! assert_eq!(&Renderer::new().png(&scene)?[1..4], b"PNG");
//! # Ok::<(), sandtable_render::Error>(())
//! ```

mod arrows;
mod art;
mod backdrops;
mod badges;
pub mod canvas;
mod caption;
mod cards;
mod cells;
mod counter;
mod framing;
mod history;
mod inset;
mod key;
mod labels;
pub mod layout;
mod limits;
mod locator;
mod marks;
mod page;
mod pieces;
mod places;
mod plan;
mod reach;
mod reel;
mod signposts;
mod site;
mod style;
mod terrain;
pub mod text;
mod tray;
mod underlay;

use sandtable_core::{Scene, grid::MAX_EXTENT};

use backdrops::Backdrops;
use canvas::{Backdrop, Canvas, Frame};
pub use caption::HEADING_FONT;
use inset::Inset;
pub use layout::layout;
use page::Page;
pub use reel::{Album, Plate};
use underlay::Images;

/// Two pixels for each that a phone gives a picture.
const PHONE_WIDTH: u16 = 800;
/// A board whose cells are narrower than this on the page is read by zooming in on the picture.
const FINE_CELL: f64 = 36.0;
const MAX_WIDTH: u32 = 4096;
const MAX_PIXELS: usize = 16_000_000;

/// Why a picture could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the picture would have {count} {what}, and the most is {limit}")]
    TooMany {
        what: &'static str,
        count: usize,
        limit: usize,
    },
    #[error("a map needs 1 to {MAX_EXTENT} columns and rows, and ground in every cell")]
    Map,
    #[error("a picture must be 16 to {MAX_WIDTH} pixels wide, not {0}")]
    Width(u32),
    #[error("the font is not a TrueType or OpenType file")]
    Font,
    #[error("the PNG could not be written: {0}")]
    Png(#[from] png::EncodingError),
    #[error("the GIF could not be written: {0}")]
    Gif(#[from] gif::EncodingError),
}

/// The rows of pixels in so much of a page that is drawn at this width.
fn rows(height: f64, width: u16) -> usize {
    (height * (f64::from(width) / f64::from(page::WIDTH))).ceil() as usize
}

/// Draws scenes, and keeps the terrain of recent ones. Share one between threads.
#[derive(Default)]
pub struct Renderer {
    backdrops: Backdrops,
    images: Images,
}

impl Renderer {
    pub fn new() -> Renderer {
        Renderer::default()
    }

    /// One that asks for the file of a map's image by its name. A map whose image is not to be had is
    /// drawn as if it had none.
    pub fn with_images(
        source: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Renderer {
        Renderer {
            backdrops: Backdrops::default(),
            images: Images::new(Box::new(source)),
        }
    }

    /// The scene as a PNG file: 800 pixels wide, or 1280 if a board has fine detail.
    pub fn png(&self, scene: &Scene) -> Result<Vec<u8>, Error> {
        self.frame(scene, None)?.png()
    }

    /// The same picture at any width.
    pub fn sized_png(&self, scene: &Scene, width: u32) -> Result<Vec<u8>, Error> {
        if !(16..=MAX_WIDTH).contains(&width) {
            return Err(Error::Width(width));
        }
        self.frame(scene, Some(width as u16))?.png()
    }

    fn frame(&self, scene: &Scene, width: Option<u16>) -> Result<Frame, Error> {
        limits::check(scene)?;
        let scene = scene.painted();
        let page = Page::new(&scene);
        let insets = page.plans.iter().map(|plan| &plan.inset);
        let is_fine = |inset: &Inset| {
            inset.cell() < FINE_CELL || inset.map.underlay.is_some() && !inset.is_cropped()
        };
        let width = width.unwrap_or(match insets.clone().next().is_some_and(is_fine) {
            true => page::WIDTH,
            false => PHONE_WIDTH,
        });
        let scale = f64::from(width) / f64::from(page::WIDTH);
        let rows = |height: f64| rows(height, width);
        limits::at_most("pixels", rows(page.height) * usize::from(width), MAX_PIXELS)?;
        let sheet = |height: f64| Canvas::new(width, rows(height) as u16, scale);

        // A crop, or a lesser board, is seldom wanted twice, and so is drawn with the pieces.
        let kept = insets.clone().next().filter(|inset| !inset.is_cropped());
        let backdrop = kept.map(|inset| {
            self.backdrops.get((width, inset.clone()), || {
                let mut canvas = sheet(inset.bounds().y1.ceil() + 4.0);
                let is_whole = terrain::draw(&mut canvas, inset, &self.images);
                (Backdrop::new(canvas, style::PAPER), is_whole)
            })
        });

        let mut canvas = sheet(page.height);
        for inset in insets.skip(kept.is_some().into()) {
            terrain::draw(&mut canvas, inset, &self.images);
        }
        page.draw(&mut canvas, &self.images);
        Ok(match backdrop {
            Some(backdrop) => backdrop.frame(canvas),
            None => Frame::new(canvas, style::PAPER),
        })
    }
}
