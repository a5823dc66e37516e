//! The board's cells: drawn in letters, or else counted out over an image.

use sandtable_core::{
    Cells,
    file::{Problems, image::ImageKeys},
};

use super::File;

impl File {
    pub(super) fn image_keys(&self) -> ImageKeys {
        ImageKeys {
            image: self.image.clone(),
            image_size: self.image_size.clone(),
            image_grid: self.image_grid.clone(),
        }
    }

    /// Each cell's terrain. With no letters, all are of the first.
    pub(super) fn cells(
        &self,
        signs: &[(char, usize)],
        problems: &mut Problems,
    ) -> Option<Cells<usize>> {
        let keys = self.image_keys();
        let Some(image) = keys.image.as_ref().filter(|_| self.map.is_none()) else {
            let Some(map) = &self.map else {
                problems.add(0..0, "The key \"map\" is missing. Draw the board in terrain signs, or give an image.");
                return None;
            };
            return problems.map(map, self.grid, signs);
        };
        let grid = keys.grid(self.grid);
        if grid.is_none() {
            problems.add(
                keys.image_grid.as_ref().map_or(image.span(), |it| it.span()),
                "Say how many cells lie on the image, as in: image_grid = { columns = 24, rows = 18 }",
            );
        }
        Some(Cells::filled(grid?, 0))
    }
}

/// The terrain of a file that lists none.
pub fn open_ground() -> Vec<super::Terrain> {
    let open = "sign = '.'\nname = 'Ground'\nlook = 'open'";
    vec![sandtable_core::reader::read(open).expect("it is a sound terrain")]
}
