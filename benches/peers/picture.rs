//! Times picture frames: kept terrain, every piece drawn afresh, and a PNG in memory.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpu_time::ThreadTime;
use sandtable_core::Scene;
use sandtable_render::{
    Renderer,
    canvas::{
        Backdrop, Canvas, Colour, Font,
        kurbo::{Circle, Point, Shape},
        polygon, polyline,
    },
};

/// The width and height of the reference board.
pub const SIDE: u16 = 1280;
const WARM_UPS: usize = 5;
const SAMPLES: usize = 15;

pub struct Timing {
    /// The median CPU time of a frame.
    pub cpu_ms: f64,
    /// The last frame.
    pub png: Vec<u8>,
}

impl Timing {
    pub fn bytes(&self) -> usize {
        self.png.len()
    }
}

/// Frames of the display list that `peers board` prints, with its text in a TrueType font.
pub fn reference(display_list: &str, font_file: &'static [u8]) -> Result<Timing> {
    let font = Font::new(&[font_file])?;
    let read = |line| Primitive::read(line).with_context(|| format!("in the line {line:?}"));
    let primitives: Vec<Primitive> = display_list.lines().map(read).collect::<Result<_>>()?;
    let layer = |name: &str| {
        let mut canvas = Canvas::new(SIDE, SIDE, 1.0);
        for primitive in primitives.iter().filter(|each| each.layer == name) {
            primitive.draw(&mut canvas, &font);
        }
        canvas
    };

    let backdrop = Backdrop::new(layer("terrain"), Colour::WHITE);
    time(|| Ok(backdrop.frame(layer("pieces")).png()?))
}

/// Frames of a game's scene, as wide as the reference board.
pub fn scene(scene: &Scene) -> Result<Timing> {
    let renderer = Renderer::new();
    time(|| Ok(renderer.sized_png(scene, SIDE.into())?))
}

fn time(mut frame: impl FnMut() -> Result<Vec<u8>>) -> Result<Timing> {
    let (mut times, mut png): (Vec<Duration>, _) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UPS + SAMPLES {
        let start = ThreadTime::now();
        png = frame()?;
        times.push(start.elapsed());
    }

    let samples = &mut times[WARM_UPS..];
    samples.sort();
    let cpu_ms = samples[SAMPLES / 2].as_secs_f64() * 1000.0;
    Ok(Timing { cpu_ms, png })
}

/// One line of the display list.
struct Primitive<'a> {
    layer: &'a str,
    figure: Figure<'a>,
    fill: Option<Colour>,
    stroke: Option<Colour>,
    width: f64,
}

enum Figure<'a> {
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Circle(Circle),
    Text(Point, f64, &'a str),
}

impl<'a> Primitive<'a> {
    fn read(line: &'a str) -> Result<Primitive<'a>> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [layer, op, fill, stroke, width, numbers, text] = fields[..] else {
            bail!("a primitive has seven fields");
        };
        let numbers: Result<Vec<f64>, _> = numbers.split(' ').map(str::parse).collect();
        let points = |numbers: &[f64]| {
            let pairs = numbers.as_chunks().0.iter();
            pairs.map(|&[x, y]| Point::new(x, y)).collect()
        };
        let colour = |field: &str| {
            let hex = field.strip_prefix('#');
            hex.map(|hex| u32::from_str_radix(hex, 16).map(|rgba| Colour(rgba.to_be_bytes())))
                .transpose()
        };

        Ok(Primitive {
            layer,
            figure: match (op, &numbers?[..]) {
                ("poly", numbers) => Figure::Polygon(points(numbers)),
                ("line", numbers) => Figure::Line(points(numbers)),
                ("circle", &[x, y, radius]) => Figure::Circle(Circle::new((x, y), radius)),
                ("text", &[x, y, size]) => Figure::Text(Point::new(x, y), size, text),
                _ => bail!("not a poly, line, circle or text"),
            },
            fill: colour(fill)?,
            stroke: colour(stroke)?,
            width: width.parse()?,
        })
    }

    fn draw(&self, canvas: &mut Canvas, font: &Font) {
        match &self.figure {
            Figure::Polygon(points) => self.paint(canvas, &polygon(points.iter().copied())),
            Figure::Line(points) => self.paint(canvas, &polyline(points.iter().copied())),
            Figure::Circle(circle) => self.paint(canvas, circle),
            Figure::Text(at, size, text) => {
                let colour = self.fill.unwrap_or(Colour::BLACK);
                canvas.write(&font.line(text), *at, *size, colour);
            }
        }
    }

    fn paint(&self, canvas: &mut Canvas, shape: &impl Shape) {
        if let Some(colour) = self.fill {
            canvas.fill(shape, colour);
        }
        if let Some(colour) = self.stroke {
            canvas.stroke(shape, colour, self.width);
        }
    }
}
