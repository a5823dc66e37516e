//! Users' images under their maps' grids, of which the latest are kept decoded.

use std::sync::Arc;

use quick_cache::{OptionsBuilder, Weighter, sync::Cache};
use sandtable_core::scene::Underlay;
use sandtable_image::Pixels;

use crate::{
    canvas::{Bitmap, Canvas, Colour, kurbo::Rect},
    style::PAPER,
};

/// One image at its largest, and several at the sizes that whole boards and locators need.
const KEPT_BYTES: u64 = 20 << 20;
/// What an image's sides may be divided by, with the most pixels across that each then serves.
const DIVISORS: [(u32, f64); 2] = [(6, 400.0), (2, 1100.0)];
/// An image is paled a little, so that the counters on it stand out.
const VEIL: Colour = PAPER.alpha(0.12);

/// Gives the file of the image with a name.
type Source = Box<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

struct Decoded {
    bitmap: Bitmap,
    original: [u16; 2],
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<(String, u32), Arc<Decoded>> for ByMemory {
    fn weight(&self, _: &(String, u32), decoded: &Arc<Decoded>) -> u64 {
        decoded.bitmap.bytes() as u64 + 1024
    }
}

pub struct Images {
    source: Source,
    /// By name and divisor.
    kept: Cache<(String, u32), Arc<Decoded>, ByMemory>,
}

impl Default for Images {
    fn default() -> Images {
        Images::new(Box::new(|_| None))
    }
}

impl Images {
    pub fn new(source: Source) -> Images {
        let options = OptionsBuilder::new()
            .shards(1)
            .estimated_items_capacity(32)
            .weight_capacity(KEPT_BYTES)
            .build()
            .expect("both capacities are set");
        let kept = Cache::with_options(options, ByMemory, Default::default(), Default::default());
        Images { source, kept }
    }

    /// Draws an image so that its grid fills a box, and says whether the image was to be had.
    pub fn draw(&self, canvas: &mut Canvas, underlay: &Underlay, grid: Rect) -> bool {
        let across = grid.width().max(grid.height()) * canvas.scale();
        let divisor = DIVISORS.into_iter().find(|&(_, most)| across <= most);
        let Some(decoded) = self.decoded(&underlay.name, divisor.map_or(1, |it| it.0)) else {
            return false;
        };
        let Some([left, top, right, bottom]) = sandtable_image::edges(underlay, decoded.original)
        else {
            return false;
        };
        let (width, height) = (
            grid.width() / (right - left),
            grid.height() / (bottom - top),
        );
        let corner = (grid.x0 - left * width, grid.y0 - top * height);
        let place = Rect::from_origin_size(corner, (width, height));
        if !place.contains_rect(grid.inset(-1e-6)) {
            canvas.fill(&grid, PAPER.lighter(0.35));
        }
        canvas.bitmap(&decoded.bitmap, place);
        canvas.fill(&grid, VEIL);
        true
    }

    fn decoded(&self, name: &str, divisor: u32) -> Option<Arc<Decoded>> {
        let key = (name.to_owned(), divisor);
        let decode = || {
            let file = (self.source)(name).ok_or(())?;
            let mut pixels = Pixels::decode(&file).map_err(drop)?;
            // The divisors suit the largest image, and a small one has no pixels to spare.
            let [width, height] = pixels.size();
            let divisor = (divisor * u32::from(width.max(height)) + 256) / 2048;
            if divisor > 1 {
                pixels = pixels.divided(divisor);
            }
            Ok::<_, ()>(Arc::new(Decoded {
                bitmap: Bitmap::new(pixels.size(), pixels.rgb()),
                original: pixels.original,
            }))
        };
        self.kept.get_or_insert_with(&key, decode).ok()
    }
}
