//! Puts a report's files, or a replay, on a message.

use std::sync::Arc;

use sandtable_render::Renderer;
use sandtable_umpire::{Exhibit, Screen, in_background, own};
use tokio::sync::Semaphore;
use tracing::error;

use super::message::Message;
use crate::report;

const UNDRAWN: &str = "I could not draw this game's report. /game history has its whole story.";

/// These take seconds, so they are drawn one at a time, apart from the boards of taps and posts.
static EASEL: Semaphore = Semaphore::const_new(1);
/// The reports that may wait for it.
static QUEUE: Semaphore = Semaphore::const_new(16);

pub async fn paint(renderer: Arc<Renderer>, screen: Screen, exhibit: Exhibit) -> Message {
    let refusal = |words| Message::new(Screen::refusing(own(words)), None);
    let (_place, fallback) = match exhibit {
        Exhibit::Replay(_) => (None, Message::new(screen.clone(), None)),
        Exhibit::Report(_) => match QUEUE.try_acquire() {
            Ok(place) => (Some(place), refusal(UNDRAWN)),
            Err(_) => return refusal("I am drawing many reports just now. Ask again in a minute."),
        },
    };

    let easel = EASEL.acquire().await;
    let drawn = in_background(move || {
        let _easel = easel;
        message(&renderer, screen, &exhibit)
    });
    drawn.await.unwrap_or(fallback)
}

fn message(renderer: &Renderer, mut screen: Screen, exhibit: &Exhibit) -> Message {
    match exhibit {
        Exhibit::Report(chronicle) => {
            match report::html(renderer, chronicle) {
                Ok(page) => screen.files.push(page),
                Err(fault) => {
                    error!("A report could not be made: {fault}");
                    screen.text = own(UNDRAWN).into();
                }
            }
            screen.files.extend(report::luck_record(chronicle));
            Message::new(screen, None)
        }
        Exhibit::Replay(chronicle) => match report::replay(renderer, chronicle) {
            Ok(gif) => {
                let alt_text = format!("An animated replay of {}.", chronicle.title);
                Message::showing(screen, Some((gif, alt_text)))
            }
            Err(fault) => {
                error!("A replay could not be drawn, and is left out: {fault}");
                Message::new(screen, None)
            }
        },
    }
}
