//! The keys that lay a grid over a user's own image: `image`, `image_size` and `image_grid`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Field, Problems};
use crate::{Grid, Refusal, Shape, grid::MAX_EXTENT, reader, scene::Underlay};

/// The largest image file, in bytes.
pub const MAX_IMAGE: usize = 10 << 20;
/// The most pixels along a side of an image.
pub const MAX_IMAGE_SIDE: u16 = 6000;
const MAX_IMAGE_NAME: usize = 200;

/// Refuses an image of this many bytes if it is past the limit.
pub fn check_image_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > MAX_IMAGE {
        return Err(Refusal::new(format!(
            "The image is larger than the limit of {} MiB. Save it smaller, or as a JPEG.",
            MAX_IMAGE >> 20
        )));
    }
    Ok(())
}

/// How the grid lies on the image.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImageGrid {
    /// How many cells there are across. It can be left out if there is a `map`.
    #[schemars(range(min = 2, max = MAX_EXTENT))]
    pub columns: Option<u8>,
    /// How many cells there are down. It can be left out if there is a `map`.
    #[schemars(range(min = 2, max = MAX_EXTENT))]
    pub rows: Option<u8>,
    /// Where the grid starts, in pixels from the image's left. It is 0 if left out.
    #[schemars(range(min = -6000, max = 6000))]
    pub left: Option<i16>,
    /// Where the grid starts, in pixels from the image's top. It is 0 if left out.
    #[schemars(range(min = -6000, max = 6000))]
    pub top: Option<i16>,
    /// Where the grid ends, in pixels from the image's left. It is the image's width if left out.
    #[schemars(range(min = 1, max = 12000))]
    pub right: Option<i16>,
    /// Where the grid ends, in pixels from the image's top. It is the image's height if left out.
    #[schemars(range(min = 1, max = 12000))]
    pub bottom: Option<i16>,
    /// Whether the cells' borders are drawn. Make it false if the image has its own.
    pub lines: Option<bool>,
}

/// The size at which an image was measured.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImageSize {
    /// In pixels.
    #[schemars(range(min = 1, max = MAX_IMAGE_SIDE))]
    pub width: u16,
    /// In pixels.
    #[schemars(range(min = 1, max = MAX_IMAGE_SIDE))]
    pub height: u16,
}

/// The three keys, which any kind of file with a map can have at its top.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct ImageKeys {
    pub image: Option<Field<String>>,
    pub image_size: Option<Field<ImageSize>>,
    pub image_grid: Option<Field<ImageGrid>>,
}

impl ImageKeys {
    /// Those of a file. If they cannot be read it has none, and loading it will say why.
    pub fn of(text: &str) -> ImageKeys {
        reader::read(text).unwrap_or_default()
    }

    /// The board of a file that has no `map`, if these keys give its size.
    pub fn grid(&self, shape: Shape) -> Option<Grid> {
        let keys = self.image_grid.as_ref()?;
        Some(Grid {
            shape,
            width: keys.columns?.into(),
            height: keys.rows?.into(),
        })
    }

    /// Checks them against their board, and gives the image if there is one.
    pub fn underlay(&self, grid: Grid, problems: &mut Problems) -> Option<Underlay> {
        let keys = self.image_grid.clone();
        let Some(image) = &self.image else {
            if let Some(keys) = keys {
                let fault = "This lines up an image, and there is none. Add a line such as image = \"map.png\" near the top of the file.";
                problems.add(keys.span(), fault);
            }
            return None;
        };
        let keys = keys.unwrap_or_else(|| image.with(ImageGrid::default()));

        let extents = [
            ("columns", keys.columns, grid.width),
            ("rows", keys.rows, grid.height),
        ];
        for (what, given, drawn) in extents {
            if let Some(given) = given.filter(|&given| i16::from(given) != drawn) {
                problems.add(
                    keys.span(),
                    format!("This gives {given} {what}, and the map has {drawn}. Make them equal, or leave out {what}."),
                );
            }
        }
        let spans = [
            ("right", "left", keys.right, keys.left),
            ("bottom", "top", keys.bottom, keys.top),
        ];
        for (end, start, high, low) in spans {
            if high.zip(low).is_some_and(|(high, low)| high <= low) {
                problems.add(
                    keys.span(),
                    format!(
                        "Make {end} more than {start}. Both count pixels from the image's {start}."
                    ),
                );
            }
        }

        Some(Underlay {
            name: problems.text(image, "image's name", MAX_IMAGE_NAME),
            edges: [keys.left, keys.top, keys.right, keys.bottom],
            size: self
                .image_size
                .as_ref()
                .map(|size| [size.width, size.height]),
            has_lines: keys.lines.unwrap_or(true),
        })
    }
}
