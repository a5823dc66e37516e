//! The terrain of recent pictures, kept within a bound of memory.

use std::sync::Arc;

use quick_cache::{OptionsBuilder, Weighter, sync::Cache};

use crate::{
    canvas::{Backdrop, Rolled},
    inset::Inset,
};

/// Two or three full-size maps are ready to draw on, and some forty more take a millisecond to be.
const READY_BYTES: u64 = 4 << 20;
const ROLLED_BYTES: u64 = 12 << 20;

/// A picture's width in pixels and its main board's place, which together decide its backdrop.
type Layout = (u16, Inset);

/// Each thing is kept with its size in bytes.
type Kept<T> = Cache<Layout, (Arc<T>, usize), ByMemory>;

#[derive(Clone)]
struct ByMemory;

impl<T> Weighter<Layout, (T, usize)> for ByMemory {
    fn weight(&self, (_, inset): &Layout, (_, bytes): &(T, usize)) -> u64 {
        (bytes + inset.grid().area() + 1024) as u64
    }
}

pub struct Backdrops {
    ready: Kept<Backdrop>,
    rolled: Kept<Rolled>,
}

impl Default for Backdrops {
    fn default() -> Backdrops {
        Backdrops {
            ready: kept(READY_BYTES),
            rolled: kept(ROLLED_BYTES),
        }
    }
}

fn kept<T>(bytes: u64) -> Kept<T> {
    // Each shard gets an equal part of the memory, and a part must hold whole maps.
    let options = OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(128)
        .weight_capacity(bytes)
        .build()
        .expect("both capacities are set");
    Cache::with_options(options, ByMemory, Default::default(), Default::default())
}

impl Backdrops {
    /// Two threads may draw the same one, so that an answer never waits for a thread of low priority.
    /// `draw` also says whether its backdrop is fit to keep.
    pub fn get(&self, layout: Layout, draw: impl FnOnce() -> (Backdrop, bool)) -> Arc<Backdrop> {
        if let Some((backdrop, _)) = self.ready.get(&layout) {
            return backdrop;
        }
        let backdrop = Arc::new(match self.rolled.get(&layout) {
            Some((rolled, _)) => rolled.unrolled(),
            None => {
                let (backdrop, is_fit) = draw();
                if !is_fit {
                    return Arc::new(backdrop);
                }
                let rolled = Arc::new(backdrop.rolled());
                self.rolled
                    .insert(layout.clone(), (rolled.clone(), rolled.bytes()));
                backdrop
            }
        });
        self.ready
            .insert(layout, (backdrop.clone(), backdrop.bytes()));
        backdrop
    }
}
