//! Lines of text shaped into outlines, and kept for the next picture.

use std::sync::Arc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use quick_cache::sync::Cache;
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};

use super::kurbo::{Affine, BezPath, Point};
use crate::Error;

/// More characters than this cannot be read on one line of a picture.
const MAX_CHARS: usize = 200;
/// A line of ten letters takes some 15 KB.
const KEPT_LINES: usize = 256;

/// A typeface, with others to fall back on for the characters that it lacks.
pub struct Font {
    faces: Vec<Face>,
    lines: Cache<String, Arc<Lettering>>,
}

struct Face {
    glyphs: FontRef<'static>,
    shaper: harfrust::Font,
}

/// A line of text, one unit to the em, starting at the origin.
#[derive(Default)]
pub struct Lettering {
    pub outline: BezPath,
    pub width: f64,
}

impl Lettering {
    /// The transform that puts the middle of the baseline at a point.
    pub fn placed(&self, at: Point, size: f64) -> Affine {
        Affine::translate((at.x - self.width * size / 2.0, at.y)) * Affine::scale(size)
    }
}

impl Font {
    /// Reads TrueType or OpenType files, the preferred one first.
    pub fn new(files: &[&'static [u8]]) -> Result<Font, Error> {
        let face = |&file: &&'static [u8]| {
            Some(Face {
                glyphs: FontRef::new(file).ok()?,
                shaper: harfrust::Font::new(file, 0)?,
            })
        };
        let faces: Option<Vec<Face>> = files.iter().map(face).collect();
        Ok(Font {
            faces: faces.filter(|faces| !faces.is_empty()).ok_or(Error::Font)?,
            lines: Cache::new(KEPT_LINES),
        })
    }

    /// Whether every character has a glyph. Those without are drawn as boxes.
    pub fn covers(&self, text: &str) -> bool {
        text.chars()
            .take(MAX_CHARS)
            .all(|c| self.faces.iter().any(|face| face.has(c)))
    }

    pub fn line(&self, text: &str) -> Arc<Lettering> {
        let text = &text[..text
            .char_indices()
            .nth(MAX_CHARS)
            .map_or(text.len(), |(end, _)| end)];
        self.lines.get(text).unwrap_or_else(|| {
            let line = Arc::new(self.shape(text));
            self.lines.insert(text.to_owned(), line.clone());
            line
        })
    }

    fn shape(&self, text: &str) -> Lettering {
        let mut runs: Vec<(usize, String)> = Vec::new();
        for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
            let face = self.faces.iter().position(|face| face.has(c)).unwrap_or(0);
            match runs.last_mut() {
                // Spaces stay in their run, so that right-to-left words keep their order.
                Some((last, run)) if *last == face || c == ' ' => run.push(c),
                _ => runs.push((face, c.into())),
            }
        }

        let mut line = Lettering::default();
        for (face, run) in runs {
            let words = run.trim_end();
            self.faces[face].append(words, &mut line);
            self.faces[0].append(&run[words.len()..], &mut line);
        }
        line.outline = BezPath::from_vec(line.outline.elements().to_vec());
        line
    }
}

impl Face {
    fn has(&self, c: char) -> bool {
        self.glyphs.charmap().map(c).is_some()
    }

    fn append(&self, text: &str, line: &mut Lettering) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let shaper = ShaperFont::new(&self.shaper);
        if harfrust::shape(&shaper, &mut buffer, ShapeOptions::new()).is_err() {
            return;
        }

        let metrics = self
            .glyphs
            .metrics(Size::unscaled(), LocationRef::default());
        let unit = 1.0 / f64::from(metrics.units_per_em.max(1));
        let outlines = self.glyphs.outline_glyphs();
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let mut pen = Pen(BezPath::new());
            let glyph = outlines.get(GlyphId::new(info.glyph_id));
            if glyph.is_some_and(|glyph| glyph.draw(Size::unscaled(), &mut pen).is_ok()) {
                let x = line.width + f64::from(place.x_offset) * unit;
                let y = -f64::from(place.y_offset) * unit;
                line.outline
                    .extend(Affine::new([unit, 0.0, 0.0, -unit, x, y]) * pen.0);
            }
            line.width += f64::from(place.x_advance) * unit;
        }
    }
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to((ax, ay), (bx, by), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
