//! Tells Discord which commands there are.

use std::sync::atomic::{AtomicBool, Ordering};

use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::ApplicationId;
use tracing::{error, info, warn};

use super::all;
use crate::discord::{
    api::{Api, Call},
    links, permissions,
};

/// The type of the command that Discord gives an application whose Activities are turned on.
const ENTRY_POINT: u8 = 4;

pub fn definitions() -> Vec<Value> {
    let commands = poise::builtins::create_application_commands(&all());
    commands.iter().map(|command| json!(command)).collect()
}

pub fn path(application: ApplicationId) -> String {
    format!("/applications/{application}/commands")
}

/// Every session begins with the application's id, and only the first is acted on.
pub async fn register_once(api: &Api, application: &Value) {
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    let Ok(application) = serde_json::from_value(application["id"].clone()) else {
        return error!("Discord did not name the application, so no commands are registered.");
    };
    if !IS_DONE.swap(true, Ordering::Relaxed) {
        register(api, application).await;
    }
}

async fn register(api: &Api, application: ApplicationId) {
    let (invite, path) = (permissions::invite_link(application), path(application));
    info!("Invite the bot to a server with {invite}");

    let listing = Call::get(format!("{path}?with_localizations=true"));
    let before = api.insist(&listing, None).await.unwrap_or_else(|failure| {
        warn!("Discord would not list the slash commands ({failure}).");
        Value::Null
    });
    // Discord refuses a list that leaves the entry point out.
    let known = before.as_array().into_iter().flatten();
    let kept = known.filter(|command| command["type"] == ENTRY_POINT);
    let commands = definitions().into_iter().chain(kept.cloned()).collect();

    let overwrite = Call::new(Method::PUT, path, commands);
    match api.insist(&overwrite, None).await {
        Ok(registered) => {
            links::remember(&registered);
            info!("The slash commands are registered.");
        }
        Err(failure) => {
            links::remember(&before);
            error!(
                "Discord refused the slash commands ({failure}). Any that it had before still work."
            );
        }
    }
}
