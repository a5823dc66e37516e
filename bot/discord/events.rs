//! Takes each event from the gateway to the code that deals with it.

use std::sync::Arc;

use sandtable_umpire::{FORGET_ME, Request, Screen};
use serde_json::{Value, json};
use serenity::all::Event;
use tracing::error;

use super::{
    Bot,
    answer::{self, Answer},
    commands::{Invocation, Serenity, registration},
    interaction::{Interaction, Kind},
    membership,
};

/// The name and data of an event that we act on. Serenity passes on as it came only what it cannot
/// read, so the rest is turned back, and both are then read alike.
pub fn raw(event: Event) -> Option<(String, Value)> {
    let (name, data) = match event {
        Event::Unknown(event) => return Some((event.kind, event.value)),
        Event::Ready(event) => ("READY", json!(event.ready)),
        Event::GuildCreate(event) => ("GUILD_CREATE", json!({ "id": event.guild.id })),
        Event::GuildDelete(event) => ("GUILD_DELETE", json!(event.guild)),
        Event::InteractionCreate(event) => {
            let mut data = json!(event.interaction);
            data["type"] = json!(event.interaction.kind());
            ("INTERACTION_CREATE", data)
        }
        _ => return None,
    };
    Some((name.to_owned(), data))
}

pub async fn handle(bot: &Arc<Bot>, serenity: Serenity<'_>, name: &str, data: Value) {
    match name {
        "INTERACTION_CREATE" => interact(bot, serenity, data).await,
        "READY" => {
            let registering = registration::register_once(&bot.api, &data["application"]);
            tokio::join!(membership::follow(bot, name, &data), registering);
        }
        _ => membership::follow(bot, name, &data).await,
    }
}

async fn interact(bot: &Arc<Bot>, serenity: Serenity<'_>, data: Value) {
    let way_back = ["id", "token"].map(|field| data[field].as_str().map(str::to_owned));
    let interaction = match Interaction::read(data) {
        Ok(interaction) => interaction,
        Err(cause) => {
            error!("An interaction could not be read ({cause}). Look for a newer Sandtable.");
            if let [Some(id), Some(token)] = way_back {
                answer::apologise(bot, &id, &token).await;
            }
            return;
        }
    };
    match interaction.kind {
        Kind::Command | Kind::Typing => {
            let bot = bot.clone();
            Invocation { bot, interaction }.run(serenity).await;
        }
        Kind::Tap | Kind::Form => {
            let screen = tap(bot, &interaction);
            Answer::to(bot, &interaction).give(screen).await;
        }
    }
}

/// A control's id says all that is needed, so it works after any restart.
async fn tap(bot: &Bot, tap: &Interaction) -> Screen {
    let (id, picked) = (tap.data.custom_id.clone(), tap.data.entries());
    if tap.kind == Kind::Form && picked.is_empty() {
        error!("A form came without its text. Look for a newer Sandtable.");
        return Screen::refusing(
            "Discord did not pass on what you wrote. Type it into the command itself instead.",
        );
    }
    if id == FORGET_ME {
        return bot.umpire.forget(tap.person()).await;
    }
    let request = Request::Control { id, picked };
    bot.umpire.handle(&tap.caller(), request).await
}
