//! Draws any game's [`Scene`] as a picture, or its boards and strips as [`text`].
//!
//! ```
//! use sandtable_core::Scene;
//! use sandtable_render::Renderer;
//!
//! let scene = Scene { title: "Defend the Ford".into(), ..Scene::default() };
//! assert_eq!(Renderer::new().image(&scene, 400)?.width(), 400);
//! # Ok::<(), sandtable_render::Error>(())
//! ```

mod arrows;
mod art;
pub mod canvas;
mod caption;
mod cards;
mod cells;
mod counter;
mod inset;
mod labels;
mod limits;
mod marks;
mod page;
mod reel;
mod style;
mod terrain;
pub mod text;
mod tray;

use std::sync::Arc;

use image::RgbImage;
use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use sandtable_core::{Scene, grid::MAX_EXTENT};

use canvas::{Backdrop, Canvas, Frame};
pub use caption::HEADING_FONT;
use inset::Inset;
use page::Page;
pub use reel::{Album, Plate};

/// The memory kept for terrain, which is about 40 full-size maps.
const KEPT_BYTES: u64 = 64 << 20;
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

/// A picture's width in pixels and its boards' places, which together decide its terrain.
type Layout = (u16, Vec<Inset>);

#[derive(Clone)]
struct ByMemory;

impl Weighter<Layout, Arc<Backdrop>> for ByMemory {
    fn weight(&self, (_, insets): &Layout, backdrop: &Arc<Backdrop>) -> u64 {
        let maps: usize = insets.iter().map(|inset| inset.grid().area()).sum();
        (backdrop.bytes() + maps + 1024) as u64
    }
}

/// The rows of pixels in so much of a page that is drawn at this width.
fn rows(height: f64, width: u16) -> usize {
    (height * (f64::from(width) / f64::from(page::WIDTH))).ceil() as usize
}

/// Draws scenes, and keeps the terrain of recent ones. Share one between threads.
pub struct Renderer {
    backdrops: Cache<Layout, Arc<Backdrop>, ByMemory>,
}

impl Default for Renderer {
    fn default() -> Renderer {
        Renderer::new()
    }
}

impl Renderer {
    pub fn new() -> Renderer {
        // Each shard gets an equal part of the memory, and a part must hold whole maps.
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(64)
            .weight_capacity(KEPT_BYTES)
            .build()
            .expect("both capacities are set");
        Renderer {
            backdrops: Cache::with_options(
                options,
                ByMemory,
                Default::default(),
                Default::default(),
            ),
        }
    }

    /// The scene as a PNG file, 1280 pixels wide.
    pub fn png(&self, scene: &Scene) -> Result<Vec<u8>, Error> {
        self.frame(scene, page::WIDTH)?.png()
    }

    /// The same picture at any width, as pixels.
    pub fn image(&self, scene: &Scene, width: u32) -> Result<RgbImage, Error> {
        if !(16..=MAX_WIDTH).contains(&width) {
            return Err(Error::Width(width));
        }
        Ok(self.frame(scene, width as u16)?.image())
    }

    fn frame(&self, scene: &Scene, width: u16) -> Result<Frame, Error> {
        limits::check(scene)?;
        let page = Page::new(scene);
        let scale = f64::from(width) / f64::from(page::WIDTH);
        let rows = |height: f64| rows(height, width);
        limits::at_most("pixels", rows(page.height) * usize::from(width), MAX_PIXELS)?;
        let sheet = |height: f64| Canvas::new(width, rows(height) as u16, scale);

        let layout = (width, page.insets.clone());
        let backdrop = self.backdrops.get_or_insert_with(&layout, || {
            let mut canvas = sheet(page.fold);
            for inset in &page.insets {
                terrain::draw(&mut canvas, inset);
            }
            Ok::<_, Error>(Arc::new(Backdrop::new(canvas, style::PAPER)))
        })?;

        let mut canvas = sheet(page.height);
        page.draw(&mut canvas);
        Ok(backdrop.frame(canvas))
    }
}
