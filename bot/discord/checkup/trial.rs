//! Makes in one channel the calls that a game makes, and then clears up.

use std::time::Duration;

use anyhow::Result;
use reqwest::Method;
use sandtable_core::Scene;
use sandtable_render::Renderer;
use sandtable_umpire::{Button, ChannelId, Finding, MessageId, Screen, Style};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::once;
use crate::discord::{
    api::{Api, Call, id_of},
    delivery::{editing, sending, threading},
    failure::{Failure, code},
    message::Message,
    permissions,
};

const NAME: &str = "Sandtable's check-up";
/// An upload that takes longer than this leaves a tap's answer to be deferred.
const QUICK: Duration = Duration::from_secs(1);

pub struct Trial {
    pub channel: ChannelId,
    pub board: Scene,
}

/// The steps so far, and what they have left behind.
struct Steps<'a> {
    api: &'a Api,
    findings: Vec<Finding>,
    posted: Vec<(ChannelId, MessageId)>,
    thread: Option<ChannelId>,
}

impl Trial {
    /// The findings hold no token, no name and nothing that anyone has written.
    pub async fn run(self, api: &Api) -> Result<Vec<Finding>> {
        let png = Renderer::new().png(&self.board)?;
        let board = |words: &str| Message::new(self.screen(words), Some(png.clone()));
        let mut steps = Steps {
            api,
            findings: Vec::new(),
            posted: Vec::new(),
            thread: None,
        };

        let (first, nonce) = (board("This is a test, and will be removed."), nonce());
        let posting = steps.post("Posting a board with buttons", self.channel, &first, &nonce);
        if let Some(id) = posting.await {
            steps.repeat(self.channel, id, &nonce).await;
            let second = board("This is a test. It has been edited, and will be removed.");
            steps.edit(editing(self.channel, id, &second)).await;
            steps.use_thread(self.channel, id).await;
            steps.clear_up().await;
        }
        Ok(steps.findings)
    }

    fn screen(&self, words: &str) -> Screen {
        let button = |(label, style): (&str, Style)| Button {
            label: label.to_owned(),
            id: format!("check-up {label}"),
            style,
        };
        let buttons = [("Test", Style::Main), ("Buttons", Style::Plain)].map(button);
        Screen {
            title: NAME.to_owned(),
            picture: Some(self.board.clone()),
            rows: vec![buttons.into()],
            ..Screen::saying(words)
        }
    }
}

impl Steps<'_> {
    /// Makes a call, and reports it if it fails.
    async fn attempt(&mut self, step: &str, call: &Call<'_>) -> Option<Value> {
        let outcome = once(self.api, call).await;
        let flaw = |failure| Finding::Flaw(format!("{step} failed ({failure}).{}", cure(&failure)));
        outcome.map_err(|it| self.findings.push(flaw(it))).ok()
    }

    fn passed(&mut self, step: &str) {
        self.findings.push(Finding::Sound(format!("{step} works.")));
    }

    async fn post(
        &mut self,
        step: &str,
        channel: ChannelId,
        message: &Message,
        nonce: &str,
    ) -> Option<MessageId> {
        let sent = self
            .attempt(step, &sending(channel, message, nonce))
            .await?;
        let Ok(id) = id_of(&sent).map(MessageId) else {
            let flaw = format!("{step} failed: the answer names no message.");
            self.findings.push(Finding::Flaw(flaw));
            return None;
        };
        self.posted.push((channel, id));
        self.passed(step);
        Some(id)
    }

    async fn repeat(&mut self, channel: ChannelId, first: MessageId, nonce: &str) {
        let (step, message) = ("Repeating a nonce", words("This should not appear."));
        let again = self.attempt(step, &sending(channel, &message, nonce)).await;
        match again.and_then(|again| id_of(&again).ok()).map(MessageId) {
            Some(id) if id == first => self.passed(step),
            Some(id) => {
                self.posted.push((channel, id));
                self.findings.push(Finding::Flaw(format!(
                    "{step} made a second message, so a post that is tried again can appear twice. Check that no proxy drops enforce_nonce."
                )));
            }
            None => {}
        }
    }

    /// The edit is what is timed, since by now the connection is open.
    async fn edit(&mut self, call: Call<'_>) {
        let (step, start) = ("Editing the board", Instant::now());
        if self.attempt(step, &call).await.is_none() {
            return;
        }
        self.passed(step);

        let (time, bytes) = (start.elapsed(), call.file_bytes());
        let measure = format!(
            "Uploading its {} kB took {} ms, which is at least {:.1} Mbit/s.",
            bytes / 1000,
            time.as_millis(),
            bytes as f64 * 8e-6 / time.as_secs_f64()
        );
        self.findings.push(match time <= QUICK {
            true => Finding::Sound(measure),
            false => Finding::Note(format!(
                "{measure} Taps will be acknowledged at once, and their pictures will follow."
            )),
        });
    }

    async fn use_thread(&mut self, channel: ChannelId, board: MessageId) {
        let (step, opening) = ("Opening a thread", threading(channel, board, NAME));
        if self.attempt(step, &opening).await.is_some() {
            let thread = *self.thread.insert(ChannelId(board.0));
            self.passed(step);
            let message = words("A game's table would be here.");
            self.post("Posting in the thread", thread, &message, &nonce())
                .await;
        }
    }

    async fn clear_up(&mut self) {
        let (step, mut are_gone) = ("Removing the messages", true);
        while let Some((channel, id)) = self.posted.pop() {
            let path = format!("/channels/{}/messages/{}", channel.0, id.0);
            let removal = Call::new(Method::DELETE, path, Value::Null);
            are_gone &= self.attempt(step, &removal).await.is_some();
        }
        if are_gone {
            self.passed(step);
        }

        let Some(thread) = self.thread else { return };
        let path = format!("/channels/{}", thread.0);
        match once(self.api, &Call::new(Method::DELETE, &path, Value::Null)).await {
            Ok(_) => self.passed("Removing the thread"),
            Err(failure) => {
                let closing = Call::new(Method::PATCH, path, json!({ "archived": true }));
                let state = match once(self.api, &closing).await {
                    Ok(_) => "archived",
                    Err(_) => "open",
                };
                self.findings.push(Finding::Note(format!(
                    "The empty thread is left {state} ({failure}). Removing it takes Manage Threads, which games do not need."
                )));
            }
        }
    }
}

fn words(words: &str) -> Message {
    Message::new(Screen::saying(words), None)
}

fn nonce() -> String {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    now.as_nanos().to_string()
}

fn cure(failure: &Failure) -> String {
    match failure.code() {
        Some(code::UNKNOWN_CHANNEL) => {
            " Turn on Developer Mode in Discord's settings, and use Copy Channel ID on a text channel.".into()
        }
        Some(code::NO_ACCESS | code::NO_PERMISSION) => format!(
            " The bot must be in the channel's server, and be allowed {} under Edit Channel, Permissions.",
            permissions::names(permissions::used())
        ),
        _ => String::new(),
    }
}
