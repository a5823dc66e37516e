//! Turns screens into messages, drawing their pictures off the async threads.

use std::{
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder, prelude::*};
use sandtable_core::Scene;
use sandtable_render::{Renderer, text};
use sandtable_umpire::{Poster, Screen, Span, Text, own};
use tokio::sync::oneshot;
use tracing::error;

use super::message::{FILE_BYTES, Message};

/// A bounded pool of drawing threads.
pub struct Painter {
    renderer: Arc<Renderer>,
    threads: ThreadPool,
}

impl Painter {
    /// A pool for answers and a smaller one for posts, which gives way to it. They share one cache of terrain.
    pub fn pools(renderer: Renderer) -> Result<(Painter, Painter), ThreadPoolBuildError> {
        let renderer = Arc::new(renderer);
        let cores = std::thread::available_parallelism()
            .map_or(1, NonZero::get)
            .min(8);
        let pool = |size, is_awaited: bool| {
            // With no handler, a panic would end the process.
            let threads = ThreadPoolBuilder::new()
                .num_threads(size)
                .panic_handler(drop)
                .start_handler(move |_| {
                    if !is_awaited {
                        sandtable_umpire::give_way()
                    }
                })
                .build()?;
            Ok(Painter {
                renderer: renderer.clone(),
                threads,
            })
        };
        Ok((pool(cores, true)?, pool(cores.div_ceil(2), false)?))
    }

    pub async fn paint(&self, mut screen: Screen) -> Message {
        if let Some(exhibit) = screen.exhibit.take() {
            return super::exhibit::paint(self.renderer.clone(), screen, exhibit).await;
        }
        if screen.picture.is_none() && screen.posters.is_empty() {
            return Message::new(screen, None);
        }
        let (renderer, (done, painted)) = (self.renderer.clone(), oneshot::channel());
        self.threads.spawn(move || {
            let posters = draw_posters(&renderer, &mut screen);
            let message = illustrate(screen, |scene| renderer.png(scene).ok());
            let _ = done.send(message.with_posters(posters));
        });
        painted.await.unwrap_or_else(|_| {
            Message::new(
                Screen::refusing(own(
                    "I could not show this. /game play shows where you stand.",
                )),
                None,
            )
        })
    }
}

/// Takes a screen's posters and draws them side by side.
fn draw_posters(renderer: &Renderer, screen: &mut Screen) -> Vec<(Poster, Option<Vec<u8>>)> {
    let text_only = screen.text_only;
    let draw = |poster: Poster| {
        let scene = poster.picture.as_ref().filter(|_| !text_only);
        let png = scene.and_then(|scene| unless_it_panics(|| renderer.png(scene).ok())?);
        (poster, png)
    };
    std::mem::take(&mut screen.posters)
        .into_par_iter()
        .map(draw)
        .collect()
}

/// The screen with its picture, or with the same in text if that is wanted or drawing fails.
fn illustrate(mut screen: Screen, draw: impl FnOnce(&Scene) -> Option<Vec<u8>>) -> Message {
    let mut png = None;
    if let Some(scene) = &screen.picture {
        if !screen.text_only {
            png = unless_it_panics(|| draw(scene))
                .flatten()
                .filter(|png| png.len() <= FILE_BYTES);
            if png.is_none() {
                error!("A picture could not be drawn, and goes as text.");
            }
        }
        if png.is_none() {
            screen.text.paragraph(in_text(scene));
        }
    }
    Message::new(screen, png)
}

fn in_text(scene: &Scene) -> Text {
    let mut all = Text::default();
    for board in &scene.boards {
        if !board.caption.is_empty() {
            all.line(Span::Bold(board.caption.clone()));
        }
        if let Some(grid) = unless_it_panics(|| text::board(board, false)) {
            all.line(Span::Block(grid));
        }
    }
    for strip in &scene.strips {
        all.paragraph(text::strip(strip, false));
    }
    all.paragraph(scene.words.join("\n"));
    all
}

fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(text_only: bool) -> Screen {
        let scene = Scene {
            words: vec!["Huscarl at C7.".into()],
            ..Scene::default()
        };
        Screen {
            picture: Some(scene),
            text_only,
            ..Screen::saying("Your move.")
        }
    }

    #[test]
    fn a_picture_has_its_words_as_alt_text() {
        let message = illustrate(screen(false), |_| Some(vec![1]));
        assert_eq!(
            message.body["attachments"][0]["description"],
            "Huscarl at C7."
        );
        assert_eq!(message.body["embeds"][0]["description"], "Your move.");
    }

    #[test]
    fn a_picture_that_is_unwanted_or_cannot_be_drawn_goes_as_text() {
        for message in [
            illustrate(screen(true), |_| Some(vec![1])),
            illustrate(screen(false), |_| None),
            illustrate(screen(false), |_| panic!("the brush broke")),
            illustrate(screen(false), |_| Some(vec![0; FILE_BYTES + 1])),
        ] {
            assert_eq!(
                message.body["embeds"][0]["description"],
                "Your move.\n\nHuscarl at C7."
            );
            assert_eq!(message.body["attachments"], serde_json::json!([]));
        }
    }
}
