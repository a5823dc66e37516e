//! Words fitted to the room that there is for them, in the embedded fonts.

use std::sync::{Arc, LazyLock};

use crate::{
    canvas::{Canvas, Colour, Font, Lettering, kurbo::Point},
    style::LEGIBLE,
};

/// The TrueType file of the face in which titles are set.
pub static HEADING_FONT: &[u8] = include_bytes!("../assets/Vollkorn-Bold.ttf");

pub static SANS: LazyLock<Font> =
    LazyLock::new(|| embedded(include_bytes!("../assets/FiraSansCondensed-SemiBold.ttf")));
pub static SERIF: LazyLock<Font> = LazyLock::new(|| embedded(HEADING_FONT));

/// How far the baseline lies below the middle of a capital, in ems.
const HALF_CAPITAL: f64 = 0.345;
/// Words shrink to this share of their size before they are cut short.
const LEAST_SHARE: f64 = 0.7;

fn embedded(file: &'static [u8]) -> Font {
    Font::new(&[file, include_bytes!("../assets/DejaVuSans-Bold.ttf")])
        .expect("the embedded fonts are sound")
}

/// A line of words at a size. It is placed by the middle of its capitals' height.
#[derive(Clone)]
pub struct Caption {
    line: Arc<Lettering>,
    pub size: f64,
    is_cut: bool,
}

impl Caption {
    pub fn new(font: &Font, text: &str, size: f64) -> Caption {
        Caption {
            line: font.line(text),
            size,
            is_cut: false,
        }
    }

    /// Words made smaller, and then cut short, until they are no wider than `room`.
    pub fn fitted(font: &Font, text: &str, size: f64, room: f64) -> Caption {
        Caption::shrunk(font, text, size, room, LEAST_SHARE)
    }

    /// The same, but never too small to be read on a phone.
    pub fn legible(font: &Font, text: &str, size: f64, room: f64) -> Caption {
        let least = (LEGIBLE / size).clamp(LEAST_SHARE, 1.0);
        Caption::shrunk(font, text, size, room, least)
    }

    fn shrunk(font: &Font, text: &str, size: f64, room: f64, least: f64) -> Caption {
        let mut caption = Caption::new(font, text, size);
        let mut kept = text.chars().take(200).count();
        while kept > 0 && caption.width() * least > room {
            let share = room / (caption.width() * least);
            kept = ((kept as f64 * share) as usize).min(kept - 1);
            let start: String = text.chars().take(kept).collect();
            caption.line = font.line(&format!("{}…", start.trim_end()));
            caption.is_cut = true;
        }
        if caption.width() > room {
            caption.size *= (room / caption.width()).max(least);
        }
        caption
    }

    /// Words broken at spaces into at most `most` lines.
    pub fn wrapped(font: &Font, text: &str, size: f64, room: f64, most: usize) -> Vec<Caption> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace().take(200) {
            let full = lines.len() >= most;
            let width = |text: &str| Caption::new(font, text, size).width();
            match lines.last_mut() {
                Some(line) if full || width(&format!("{line} {word}")) <= room => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        let fit = |line: &String| Caption::fitted(font, line, size, room);
        lines.iter().map(fit).collect()
    }

    /// Whether none of its words were cut off.
    pub fn is_whole(&self) -> bool {
        !self.is_cut
    }

    pub fn width(&self) -> f64 {
        self.line.width * self.size
    }

    pub fn centred(&self, canvas: &mut Canvas, at: impl Into<Point>, colour: Colour) {
        canvas.write(&self.line, self.baseline(at.into()), self.size, colour);
    }

    pub fn starting(&self, canvas: &mut Canvas, (x, y): (f64, f64), colour: Colour) {
        self.centred(canvas, (x + self.width() / 2.0, y), colour);
    }

    pub fn ending(&self, canvas: &mut Canvas, (x, y): (f64, f64), colour: Colour) {
        self.centred(canvas, (x - self.width() / 2.0, y), colour);
    }

    /// Centred, with a rim of a second colour.
    pub fn rimmed(&self, canvas: &mut Canvas, at: Point, [fill, rim]: [Colour; 2]) {
        canvas.transformed(self.line.placed(self.baseline(at), self.size), |canvas| {
            canvas.stroke(&self.line.outline, rim, 0.2);
        });
        self.centred(canvas, at, fill);
    }

    fn baseline(&self, at: Point) -> Point {
        Point::new(at.x, at.y + self.size * HALF_CAPITAL)
    }
}
