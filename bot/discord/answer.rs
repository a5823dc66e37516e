//! Answers a command, a tap or a form, privately and within Discord's three seconds.

use std::{pin::pin, time::Duration};

use reqwest::Method;
use sandtable_umpire::{Screen, own};
use serde_json::{Value, json};
use serenity::all::MessageFlags;
use tokio::time::{Instant, timeout_at};
use tracing::warn;

use super::{
    Bot,
    api::Call,
    failure::{Failure, code},
    form,
    interaction::{Interaction, Kind},
    message::Message,
};

// Each of these is counted from the interaction's arrival.
/// An answer that is not ready by now is deferred.
const PATIENCE: Duration = Duration::from_millis(1000);
/// So is one whose files are not expected to have arrived by now.
const UPLOAD_EXPECTED: Duration = Duration::from_millis(1100);
/// And one whose files have not arrived after all, while there is still time to say so.
const UPLOAD_ABANDONED: Duration = Duration::from_millis(1500);
const FIRST_RESPONSE: Duration = Duration::from_millis(2800);

/// A deferred answer is given up after this, by when its reader will have asked again.
const LATER_RESPONSE: Duration = Duration::from_secs(60);

const UNSHOWN: &str = "Discord would not show my answer, though anything you ordered has been \
    dealt with. /game play shows where you stand, and /me set can turn pictures into text.";
const UNREAD: &str = "I could not read what Discord sent me, so I have done nothing. Tell whoever \
    hosts me: my log says more.";

/// The kinds of first response, by Discord's numbers.
#[derive(Clone, Copy)]
enum Response {
    New = 4,
    DeferNew = 5,
    DeferUpdate = 6,
    Update = 7,
    Suggestions = 8,
    Modal = 9,
}

/// The way back to one user.
pub struct Answer<'a> {
    bot: &'a Bot,
    to: &'a Interaction,
}

/// A screen that is ready to be sent.
struct Reply {
    message: Message,
    /// The same without its upload, if the tapped message has that picture. It is tried first.
    keeping: Option<Message>,
    /// It takes the place of the tapped message.
    replaces: bool,
    /// What opens instead of the message, if this can be the first response.
    modal: Option<Value>,
}

impl<'a> Answer<'a> {
    pub fn to(bot: &'a Bot, to: &'a Interaction) -> Answer<'a> {
        Answer { bot, to }
    }

    /// Shows the screen in one round trip if it can arrive in time, and otherwise defers first.
    pub async fn give(&self, screen: impl Future<Output = Screen>) {
        let _in_hand = self.bot.in_hand.read().await;
        let mut work = pin!(async { self.prepare(screen.await).await });

        let (deferral, reply) = match timeout_at(self.to.arrived + PATIENCE, &mut work).await {
            Ok(reply) => match self.respond_in_time(&reply).await {
                Some(outcome) => return self.conclude(outcome, false).await,
                None => (self.defer().await, reply),
            },
            Err(_) => tokio::join!(self.defer(), work),
        };
        match deferral {
            Ok(()) => self.conclude(self.follow(&reply).await, true).await,
            Err(failure) => warn!("An answer could not be deferred ({failure})."),
        }
    }

    pub async fn suggest(&self, choices: Value) {
        let body = response(Response::Suggestions, json!({ "choices": choices }));
        let call = Call::new(Method::POST, self.callback(), body);
        if let Err(failure) = self.acknowledge(&call).await {
            warn!("Suggestions were not delivered ({failure}).");
        }
    }

    async fn prepare(&self, screen: Screen) -> Reply {
        let replaces = self.to.is_on_private_message() && !screen.refused;
        // One form cannot lead straight to another.
        let modal = form::modal(&screen).filter(|_| self.to.kind != Kind::Form);
        let message = self.bot.answers.paint(screen).await;

        let (pictures, mut keeping) = (&self.bot.pictures, None);
        if let Some(shown) = self.to.shown().filter(|_| replaces && modal.is_none()) {
            keeping = message
                .keeping(&shown)
                .filter(|_| !pictures.is_replaced(&shown));
            if keeping.is_none() {
                pictures.replace(&shown);
            }
        }
        Reply {
            message,
            keeping,
            replaces,
            modal,
        }
    }

    /// `None` if the uplink is too slow or too busy for the reply's files.
    async fn respond_in_time(&self, reply: &Reply) -> Option<Result<(), Failure>> {
        if let Some(keeping) = &reply.keeping {
            let body = response(Response::Update, keeping.body.clone());
            match self
                .acknowledge(&Call::new(Method::POST, self.callback(), body))
                .await
            {
                Err(failure) if failure.is_bad_request() => {}
                outcome => return Some(outcome),
            }
        }
        let (call, arrived) = (self.first_response(reply), self.to.arrived);
        if call.files.is_empty() {
            return Some(self.acknowledge(&call).await);
        }
        if !(self.bot.api.uplink).reserve(call.file_bytes(), arrived + UPLOAD_EXPECTED) {
            return None;
        }
        let sent = timeout_at(arrived + UPLOAD_ABANDONED, self.acknowledge(&call)).await;
        sent.inspect_err(|_| {
            warn!("An answer's upload was slow, so it is deferred and sent again.")
        })
        .ok()
    }

    fn first_response<'r>(&self, reply: &'r Reply) -> Call<'r> {
        let (message, path) = (&reply.message, self.callback());
        let body = match (&reply.modal, reply.replaces) {
            (Some(modal), _) => {
                return Call::new(Method::POST, path, response(Response::Modal, modal.clone()));
            }
            (None, true) => response(Response::Update, message.body.clone()),
            (None, false) => response(Response::New, ephemeral(message)),
        };
        message.call(Method::POST, path, body)
    }

    /// Whether an answer is private is settled here, and cannot be changed when it is filled in.
    async fn defer(&self) -> Result<(), Failure> {
        let body = match self.to.is_on_private_message() {
            true => json!({ "type": Response::DeferUpdate as u8 }),
            false => response(
                Response::DeferNew,
                json!({ "flags": MessageFlags::EPHEMERAL }),
            ),
        };
        let call = Call::new(Method::POST, self.callback(), body);
        self.acknowledge(&call).await
    }

    /// Fills in a deferred answer. After a deferred update the "original" is the tapped panel,
    /// which a refusal must leave alone.
    async fn follow(&self, reply: &Reply) -> Result<(), Failure> {
        let webhook = format!("/webhooks/{}/{}", self.to.application_id, self.to.token);
        let message = &reply.message;
        let call = match self.to.is_on_private_message() && !reply.replaces {
            true => message.call(Method::POST, webhook, ephemeral(message)),
            false => message.call(
                Method::PATCH,
                format!("{webhook}/messages/@original"),
                message.body.clone(),
            ),
        };
        let until = Instant::now() + LATER_RESPONSE;
        self.bot.api.insist(&call, Some(until)).await.map(drop)
    }

    /// Logs an answer that was not delivered, and tells its reader if they can be told.
    async fn conclude(&self, outcome: Result<(), Failure>, deferred: bool) {
        let Err(failure) = outcome else { return };
        warn!("An answer was not delivered ({failure}).");
        // Discord bans those who go on using a dead token.
        let is_dead = matches!(
            failure.code(),
            Some(code::UNKNOWN_INTERACTION | code::UNKNOWN_WEBHOOK | code::TOKEN_EXPIRED)
        );
        if failure.may_pass() || is_dead {
            return;
        }

        let apology = self.prepare(Screen::refusing(own(UNSHOWN))).await;
        let outcome = match deferred {
            true => self.follow(&apology).await,
            false => self.acknowledge(&self.first_response(&apology)).await,
        };
        if let Err(failure) = outcome {
            warn!("Nor was the apology for it ({failure}).");
        }
    }

    async fn acknowledge(&self, call: &Call<'_>) -> Result<(), Failure> {
        let until = self.to.arrived + FIRST_RESPONSE;
        match self.bot.api.insist(call, Some(until)).await {
            // An earlier attempt arrived, and only its reply was lost.
            Err(failure) if failure.code() == Some(code::ALREADY_ANSWERED) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    fn callback(&self) -> String {
        callback(&self.to.id.to_string(), &self.to.token)
    }
}

/// Answers an interaction of which nothing else could be read.
pub async fn apologise(bot: &Bot, id: &str, token: &str) {
    let message = Message::new(Screen::refusing(UNREAD), None);
    let body = response(Response::New, ephemeral(&message));
    let call = Call::new(Method::POST, callback(id, token), body);
    if let Err(failure) = bot.api.attempt(&call).await {
        warn!("Nor could its sender be told ({failure}).");
    }
}

fn callback(id: &str, token: &str) -> String {
    format!("/interactions/{id}/{token}/callback")
}

fn response(kind: Response, data: Value) -> Value {
    json!({ "type": kind as u8, "data": data })
}

fn ephemeral(message: &Message) -> Value {
    let mut body = message.body.clone();
    body["flags"] = json!(MessageFlags::EPHEMERAL);
    body
}
