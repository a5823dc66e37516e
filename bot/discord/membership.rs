//! Follows which servers the bot is in.

use std::{collections::HashSet, time::Duration};

use sandtable_umpire::{Fault, ServerId};
use serde_json::Value;
use tokio::time::Instant;
use tracing::error;

use super::{
    Bot,
    api::{Call, id_of},
};

/// How long Discord has to deny a removal that it has announced.
const SECOND_OPINION: Duration = Duration::from_secs(30);

/// Acts on an event, if it tells of the bot's servers.
pub async fn follow(bot: &Bot, name: &str, data: &Value) {
    let outcome = match (name, id_of(data).map(ServerId)) {
        ("READY", _) => call_roll(bot, data).await,
        ("GUILD_CREATE", Ok(server)) => bot.umpire.added_to(server).await,
        // A server that is unavailable is in an outage, and still has the bot.
        ("GUILD_DELETE", Ok(server)) if data["unavailable"] != true => {
            removed_from(bot, server).await
        }
        _ => Ok(()),
    };
    if let Err(fault) = outcome {
        error!("A change in the bot's servers will be dealt with at the next start: {fault}");
    }
}

/// Ready lists every server of its own shard, even those in an outage.
async fn call_roll(bot: &Bot, ready: &Value) -> Result<(), Fault> {
    let ids = |servers: &Vec<Value>| servers.iter().map(|it| id_of(it).ok()).collect();
    let Some::<HashSet<u64>>(listed) = ready["guilds"].as_array().and_then(ids) else {
        error!("Discord's list of the bot's servers could not be read, so none is taken as lost.");
        return Ok(());
    };
    let shard = ready["shard"][0].as_u64().unwrap_or(0);
    let shards = ready["shard"][1].as_u64().unwrap_or(1).max(1);
    let is_in = |ServerId(id)| ((id >> 22) % shards == shard).then(|| listed.contains(&id));
    bot.umpire.call_roll(is_in).await
}

/// Events are handled in no set order, so the bot may already be back. Discord is asked.
async fn removed_from(bot: &Bot, server: ServerId) -> Result<(), Fault> {
    let call = Call::get(format!("/guilds/{}", server.0));
    let until = Instant::now() + SECOND_OPINION;
    match bot.api.insist(&call, Some(until)).await {
        Ok(_) => Ok(()),
        Err(_) => bot.umpire.removed_from(server).await,
    }
}
