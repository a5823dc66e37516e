//! Many pictures of one game, each stored as what differs from the one before.

use std::borrow::Cow;

use sandtable_core::Scene;

use crate::{
    Error, Renderer,
    canvas::{Patch, Projection},
    limits,
    page::Page,
};

/// The most patches that must be laid to show one picture of an [`Album`].
const DEEPEST: usize = 40;

/// How long a GIF's frames show, in hundredths of a second.
const FIRST_DELAY: u16 = 150;
const DELAY: u16 = 70;
const LAST_DELAY: u16 = 400;

/// One picture: a PNG, laid with its corner at `left` and `top` over an earlier picture if any.
pub struct Plate {
    pub over: Option<usize>,
    pub left: u16,
    pub top: u16,
    /// Of the whole picture.
    pub height: u16,
    pub png: Vec<u8>,
}

/// Pictures of one width, any of which can be shown without going through all the others.
pub struct Album<'a> {
    renderer: &'a Renderer,
    width: u16,
    scenes: Vec<&'a Scene>,
    plates: Vec<Plate>,
    shown: Projection,
}

impl<'a> Album<'a> {
    /// Adds a scene, unless it is there already, and gives the number of its plate.
    pub fn add(&mut self, scene: &'a Scene) -> Result<usize, Error> {
        if let Some(known) = self.scenes.iter().position(|&known| known == scene) {
            return Ok(known);
        }
        let (number, frame) = (
            self.plates.len(),
            self.renderer.frame(scene, Some(self.width))?,
        );
        let over = (!number.is_multiple_of(DEEPEST)).then(|| number - 1);
        if over.is_none() {
            self.shown = Projection::default();
        }
        let patch = self.shown.show(&frame);
        self.scenes.push(scene);
        self.plates.push(Plate {
            over,
            left: patch.left,
            top: patch.top,
            height: frame.height,
            png: patch.png()?,
        });
        Ok(number)
    }

    pub fn plates(&self) -> &[Plate] {
        &self.plates
    }
}

impl Renderer {
    pub fn album(&self, width: u16) -> Album<'_> {
        Album {
            renderer: self,
            width,
            scenes: Vec::new(),
            plates: Vec::new(),
            shown: Projection::default(),
        }
    }

    /// The scenes as a GIF that loops, as tall as the tallest of them.
    pub fn gif(&self, scenes: &[Scene], width: u16) -> Result<Vec<u8>, Error> {
        let mut height = 1;
        for scene in scenes {
            limits::check(scene)?;
            height = height.max(crate::rows(Page::new(scene).height, width));
        }
        limits::at_most("rows", height, u16::MAX.into())?;

        let mut encoder = gif::Encoder::new(Vec::new(), width, height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut shown = Projection::default();
        for (number, scene) in scenes.iter().enumerate() {
            let frame = self.frame(scene, Some(width))?;
            let delay = match number {
                _ if number + 1 == scenes.len() => LAST_DELAY,
                0 => FIRST_DELAY,
                _ => DELAY,
            };
            let patch = shown.show(&frame.resized((width, height as u16)));
            encoder.write_frame(&gif_frame(&patch, delay))?;
        }
        Ok(encoder.into_inner()?)
    }
}

fn gif_frame(patch: &Patch, delay: u16) -> gif::Frame<'_> {
    gif::Frame {
        delay,
        dispose: gif::DisposalMethod::Keep,
        transparent: patch.clear,
        left: patch.left,
        top: patch.top,
        width: patch.frame.width,
        height: patch.frame.height,
        palette: Some(patch.frame.palette.as_flattened().to_vec()),
        buffer: Cow::Borrowed(&patch.frame.pixels),
        ..gif::Frame::default()
    }
}
