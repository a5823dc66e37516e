//! Answers a command or a tap, privately and within Discord's three seconds.

use std::{pin::pin, time::Duration};

use reqwest::Method;
use sandtable_umpire::Screen;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, CommandInteraction, InteractionId, MessageFlags};
use tokio::time::{Instant, timeout};
use tracing::warn;

use super::{
    Bot,
    api::{Call, Failure, code},
    message::Message,
};

/// How long an answer may take before it is deferred. The rest of the three seconds is for the
/// journey each way, the picture's upload and a retry.
const PATIENCE: Duration = Duration::from_millis(1000);
const FIRST_RESPONSE: Duration = Duration::from_millis(2800);
/// A deferred answer is given up after this, by when its reader will have asked again.
const LATER_RESPONSE: Duration = Duration::from_secs(60);

const UNSHOWN: &str = "Discord would not show my answer, though anything you ordered has been \
    dealt with. /game play shows where you stand, and /me set can turn pictures into text.";

/// The kinds of first response, by Discord's numbers.
#[derive(Clone, Copy)]
enum Response {
    New = 4,
    DeferNew = 5,
    DeferUpdate = 6,
    Update = 7,
}

/// The way back to one user.
pub struct Answer<'a> {
    pub application: ApplicationId,
    pub interaction: InteractionId,
    pub token: &'a str,
    /// The tapped message is private, so the answer may take its place.
    pub in_place: bool,
}

impl Answer<'_> {
    pub fn to(command: &CommandInteraction) -> Answer<'_> {
        Answer {
            application: command.application_id,
            interaction: command.id,
            token: &command.token,
            in_place: false,
        }
    }

    /// Shows the screen in one round trip if it is ready in time, and otherwise defers first.
    pub async fn give(&self, bot: &Bot, screen: impl Future<Output = Screen>) {
        let _in_hand = bot.in_hand.read().await;
        let until = Instant::now() + FIRST_RESPONSE;
        let mut work = pin!(async {
            let screen = screen.await;
            (
                self.in_place && !screen.refused,
                bot.answers.paint(screen).await,
            )
        });

        let (deferred, (replaces, message)) = match timeout(PATIENCE, &mut work).await {
            Ok(ready) => (false, ready),
            Err(_) => match tokio::join!(self.defer(bot, until), work) {
                (Ok(()), ready) => (true, ready),
                (Err(failure), _) => return warn!("An answer could not be deferred ({failure})."),
            },
        };
        let show = async |replaces: bool, message: &Message| match deferred {
            true => self.follow(bot, replaces, message).await,
            false => self.respond(bot, replaces, message, until).await,
        };

        if let Err(failure) = show(replaces, &message).await {
            warn!("An answer was not delivered ({failure}).");
            // Discord bans those who go on using a dead token.
            let is_dead = matches!(
                failure.code(),
                Some(code::UNKNOWN_INTERACTION | code::UNKNOWN_WEBHOOK | code::TOKEN_EXPIRED)
            );
            let can_be_told = !failure.may_pass() && !is_dead;
            if can_be_told
                && let Err(failure) =
                    show(false, &Message::new(Screen::refusing(UNSHOWN), None)).await
            {
                warn!("Nor was the apology for it ({failure}).");
            }
        }
    }

    async fn defer(&self, bot: &Bot, until: Instant) -> Result<(), Failure> {
        let body = match self.in_place {
            true => json!({ "type": Response::DeferUpdate as u8 }),
            false => {
                json!({ "type": Response::DeferNew as u8, "data": { "flags": MessageFlags::EPHEMERAL } })
            }
        };
        acknowledge(bot, &Call::new(Method::POST, self.callback(), body), until).await
    }

    async fn respond(
        &self,
        bot: &Bot,
        replaces: bool,
        message: &Message,
        until: Instant,
    ) -> Result<(), Failure> {
        let body = match replaces {
            true => json!({ "type": Response::Update as u8, "data": message.body }),
            false => json!({ "type": Response::New as u8, "data": ephemeral(message) }),
        };
        acknowledge(
            bot,
            &message.call(Method::POST, self.callback(), body),
            until,
        )
        .await
    }

    /// Fills in a deferred answer. After a deferred update the "original" is the tapped panel,
    /// which a refusal must leave alone.
    async fn follow(&self, bot: &Bot, replaces: bool, message: &Message) -> Result<(), Failure> {
        let webhook = format!("/webhooks/{}/{}", self.application, self.token);
        let call = match self.in_place && !replaces {
            true => message.call(Method::POST, webhook, ephemeral(message)),
            false => message.call(
                Method::PATCH,
                format!("{webhook}/messages/@original"),
                message.body.clone(),
            ),
        };
        bot.api
            .insist(&call, Some(Instant::now() + LATER_RESPONSE))
            .await
            .map(drop)
    }

    fn callback(&self) -> String {
        format!("/interactions/{}/{}/callback", self.interaction, self.token)
    }
}

async fn acknowledge(bot: &Bot, call: &Call<'_>, until: Instant) -> Result<(), Failure> {
    match bot.api.insist(call, Some(until)).await {
        // An earlier attempt arrived, and only its reply was lost.
        Err(failure) if failure.code() == Some(code::ALREADY_ANSWERED) => Ok(()),
        outcome => outcome.map(drop),
    }
}

fn ephemeral(message: &Message) -> Value {
    let mut body = message.body.clone();
    body["flags"] = json!(MessageFlags::EPHEMERAL);
    body
}
