//! The image under an uploaded map, and how a file comes to name it.
//!
//! A kept file names its image by a name that is never used for another. So every copy of its text,
//! in a game, a rematch or a campaign, has the image that it began with.

use sandtable_core::file::{Problems, image::ImageKeys};
use sandtable_image::Reduced;
use sha2::{Digest, Sha256};

use crate::{File, ServerId, UserId};

/// Stands for the image of a file that came with one and does not name it.
const UNNAMED: &str = "image = \"map\"\n";

/// Whose an image is. One from a terminal has no owner.
pub(crate) type Owner = Option<(ServerId, UserId)>;

/// A reduced copy.
#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub file: File,
    /// The original's width and height.
    pub size: [u16; 2],
}

impl Image {
    pub fn new(reduced: Reduced, owner: Owner) -> Image {
        let (server, author) = owner.map_or((0, 0), |(server, author)| (server.0, author.0));
        let [width, height] = reduced.original.map(u64::from);
        let hash = Sha256::new()
            .chain_update(
                [server, author, width, height]
                    .map(u64::to_le_bytes)
                    .as_flattened(),
            )
            .chain_update(&reduced.bytes)
            .finalize();
        Image {
            file: File {
                name: format!("map-{}.{}", hex::encode(&hash[..12]), reduced.extension),
                bytes: reduced.bytes,
            },
            size: reduced.original,
        }
    }

    /// A sound file's text, changed to name this image. Edges were measured on the original, so its
    /// size is written beside them.
    pub fn named_in(&self, text: &str) -> String {
        let (keys, mut text) = (ImageKeys::of(text), text.to_owned());
        let Some(span) = keys.image.map(|name| name.span()) else {
            return text;
        };
        let has_edges = keys
            .image_grid
            .is_some_and(|grid| [grid.left, grid.top, grid.right, grid.bottom] != [None; 4]);
        if has_edges && keys.image_size.is_none() {
            let [width, height] = self.size;
            let end = text[span.end..]
                .find('\n')
                .map_or(text.len(), |end| span.end + end);
            let line = format!("\nimage_size = {{ width = {width}, height = {height} }}");
            text.insert_str(end, &line);
        }
        text.replace_range(span, &format!("\"{}\"", self.file.name));
        text
    }
}

/// The image that a file names.
pub(crate) fn name_in(text: &str) -> Option<String> {
    ImageKeys::of(text).image.map(|name| name.trim().to_owned())
}

/// A file that came with an image, with a line that says so.
pub(crate) fn with_image(text: &str) -> String {
    match sandtable_core::reader::has_key(text, "image") {
        true => text.to_owned(),
        false => [UNNAMED, text].concat(),
    }
}

/// The faults of a file that was checked with so many bytes put before it, as its author wrote it.
pub(crate) fn as_written(problems: Problems, added: usize) -> Problems {
    if added == 0 {
        return problems;
    }
    let mut shifted = Problems::default();
    for problem in problems.list() {
        let [start, end] =
            [problem.span.start, problem.span.end].map(|at| at.saturating_sub(added));
        match !problem.span.is_empty() && problem.span.end <= added {
            true => shifted.add(
                0..0,
                "This file cannot have an image. Upload it without one.",
            ),
            false => shifted.add(start..end, &problem.message),
        }
    }
    shifted
}
