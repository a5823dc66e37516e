//! Takes one post to Discord, however long that takes, and says how it ended.

use reqwest::Method;
use sandtable_core::prose;
use sandtable_umpire::{ChannelId, Delivery, MessageId, Post, Route, UserId};
use serde_json::{Value, json};
use serenity::all::MessageFlags;
use tracing::{info, warn};

use super::{
    Bot,
    api::{Api, Call, id_of},
    failure::{Failure, code},
    message::Message,
    permissions,
};

const THREAD_NAME: usize = 100;
/// A week, the longest that Discord keeps an idle thread listed.
const THREAD_MINUTES: u16 = 10080;
/// As many mentions as surely fit in a message's 2,000 characters.
const MOST_PINGS: usize = 80;

/// The bot lacks a permission, which it may be given again. The sentence says how.
pub struct Barred(pub String);

pub async fn deliver(bot: &Bot, post: &Post) -> Result<Delivery, Barred> {
    let api = &bot.api;
    let paint = || bot.posts.paint(post.screen.clone());
    let outcome = match post.route {
        Route::Send { channel, ref ping } => {
            send(bot, channel, &pinging(paint().await, ping), &post.nonce).await
        }
        Route::Edit {
            channel, message, ..
        } => edit(bot, channel, message, &paint().await).await,
        Route::Thread {
            channel,
            message,
            ref name,
        } => open_thread(api, channel, message, name).await,
        Route::Enrol { thread, user } => enrol(api, thread, user).await,
        Route::Dm {
            user,
            channel,
            silent,
        } => {
            let mut message = paint().await;
            if silent {
                message.body["flags"] = json!(MessageFlags::SUPPRESS_NOTIFICATIONS);
            }
            send_dm(bot, user, channel, &message, &post.nonce).await
        }
    };
    outcome.or_else(|failure| {
        match (&post.route, failure.code()) {
            (Route::Dm { .. }, _) => info!("Discord refused a DM ({failure})."),
            (Route::Enrol { .. }, _) => warn!("A player was not added to a thread ({failure})."),
            (_, Some(code::NO_ACCESS | code::NO_PERMISSION)) => {
                let cure = permissions::cure(permissions::used());
                return Err(Barred(format!(
                    "I lack a permission in the channel. {cure}"
                )));
            }
            _ => warn!("Discord refused a post ({failure})."),
        }
        Ok(ending(&failure))
    })
}

/// Mentions go in the content, because those in an embed notify nobody.
fn pinging(mut message: Message, users: &[UserId]) -> Message {
    let mut ids: Vec<String> = users.iter().map(|user| user.0.to_string()).collect();
    ids.sort();
    ids.dedup();
    ids.truncate(MOST_PINGS);
    message.body["content"] = json!(prose::join(ids.iter().map(|id| format!("<@{id}>")), " "));
    message.body["allowed_mentions"]["users"] = json!(ids);
    message
}

pub fn sending<'a>(channel: ChannelId, message: &'a Message, nonce: &str) -> Call<'a> {
    let mut body = message.body.clone();
    body["nonce"] = json!(nonce);
    body["enforce_nonce"] = json!(true);
    let path = format!("/channels/{}/messages", channel.0);
    message.call(Method::POST, path, body)
}

async fn send(
    bot: &Bot,
    channel: ChannelId,
    message: &Message,
    nonce: &str,
) -> Result<Delivery, Failure> {
    let sent = bot
        .api
        .insist(&sending(channel, message, nonce), None)
        .await?;
    let message = MessageId(id_of(&sent)?);
    bot.pictures.note(message, &sent);
    Ok(Delivery::Done { channel, message })
}

pub fn editing(channel: ChannelId, id: MessageId, message: &Message) -> Call<'_> {
    let path = format!("/channels/{}/messages/{}", channel.0, id.0);
    message.call(Method::PATCH, path, message.body.clone())
}

async fn edit(
    bot: &Bot,
    channel: ChannelId,
    id: MessageId,
    message: &Message,
) -> Result<Delivery, Failure> {
    let put =
        async |message: &Message| awake(&bot.api, channel, &editing(channel, id, message)).await;
    let edited = match bot
        .pictures
        .take(id)
        .and_then(|shown| message.keeping(&shown))
    {
        Some(keeping) => match put(&keeping).await {
            Err(failure) if failure.is_bad_request() => put(message).await,
            outcome => outcome,
        },
        None => put(message).await,
    };
    bot.pictures.note(id, &edited?);
    Ok(Delivery::Done {
        channel,
        message: id,
    })
}

pub fn threading(channel: ChannelId, message: MessageId, name: &str) -> Call<'static> {
    let path = format!("/channels/{}/messages/{}/threads", channel.0, message.0);
    let body =
        json!({ "name": prose::clip(name, THREAD_NAME), "auto_archive_duration": THREAD_MINUTES });
    Call::new(Method::POST, path, body)
}

/// A thread takes the id of the message that it is opened from, so a second attempt is safe.
async fn open_thread(
    api: &Api,
    channel: ChannelId,
    message: MessageId,
    name: &str,
) -> Result<Delivery, Failure> {
    match api.insist(&threading(channel, message, name), None).await {
        Err(failure) if failure.code() != Some(code::THREAD_EXISTS) => Err(failure),
        _ => Ok(Delivery::Done {
            channel: ChannelId(message.0),
            message,
        }),
    }
}

async fn enrol(api: &Api, thread: ChannelId, user: UserId) -> Result<Delivery, Failure> {
    let path = format!("/channels/{}/thread-members/{}", thread.0, user.0);
    awake(api, thread, &Call::new(Method::PUT, path, Value::Null)).await?;
    Ok(Delivery::Done {
        channel: thread,
        message: MessageId(thread.0),
    })
}

/// Makes a call that an archived thread refuses, reopening the thread if need be.
async fn awake(api: &Api, channel: ChannelId, call: &Call<'_>) -> Result<Value, Failure> {
    match api.insist(call, None).await {
        Err(failure) if failure.code() == Some(code::THREAD_ARCHIVED) => {
            let path = format!("/channels/{}", channel.0);
            let revival = Call::new(Method::PATCH, path, json!({ "archived": false }));
            api.insist(&revival, None).await.map_err(|_| failure)?;
            api.insist(call, None).await
        }
        outcome => outcome,
    }
}

async fn send_dm(
    bot: &Bot,
    user: UserId,
    known: Option<ChannelId>,
    message: &Message,
    nonce: &str,
) -> Result<Delivery, Failure> {
    let opening = Call::new(
        Method::POST,
        "/users/@me/channels",
        json!({ "recipient_id": user.0.to_string() }),
    );
    let channel = match known {
        Some(channel) => channel,
        None => ChannelId(id_of(&bot.api.insist(&opening, None).await?)?),
    };
    send(bot, channel, message, nonce).await
}

fn ending(failure: &Failure) -> Delivery {
    let sentence = match failure.code() {
        Some(code::UNKNOWN_MESSAGE) => return Delivery::MessageGone,
        Some(
            code::UNKNOWN_CHANNEL
            | code::UNKNOWN_SERVER
            | code::NO_ACCESS
            | code::THREAD_ARCHIVED
            | code::THREAD_LOCKED
            | code::TOO_MANY_THREADS,
        ) => return Delivery::ChannelGone,
        Some(code::DMS_CLOSED | code::NO_SHARED_SERVER) => return Delivery::DmsClosed,
        Some(code::AUTOMOD_MESSAGE | code::AUTOMOD_TITLE | code::HARMFUL_LINK) => {
            "The server's AutoMod or link filter blocked a post. Ask someone who manages the server to exempt my role.".into()
        }
        _ => format!("Discord refused a post ({failure}). If it happens again, tell whoever hosts me."),
    };
    Delivery::Refused(sentence)
}
