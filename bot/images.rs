//! Gives a renderer the images that an umpire keeps.

use sandtable_render::Renderer;
use sandtable_umpire::Umpire;
use tokio::{runtime::Handle, task::block_in_place};

/// It must be made on the runtime, and can then draw on any thread.
pub(crate) fn renderer(umpire: &Umpire) -> Renderer {
    let (umpire, runtime) = (umpire.clone(), Handle::current());
    Renderer::with_images(move |name| {
        let file = block_in_place(|| runtime.block_on(umpire.image(name)));
        file.inspect_err(|fault| tracing::error!("A map's image could not be read: {fault}."))
            .ok()?
    })
}
