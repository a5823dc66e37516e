//! Follows which servers the bot is in.

use std::{collections::HashSet, sync::Arc, time::Duration};

use reqwest::Method;
use sandtable_umpire::{Fault, ServerId};
use serde_json::Value;
use serenity::all::{Context, Event, GuildId, RawEventHandler, Ready};
use tokio::time::Instant;
use tracing::error;

use super::{Bot, api::Call};

/// How long Discord has to deny a removal that it has announced.
const SECOND_OPINION: Duration = Duration::from_secs(30);

/// It takes raw events, since serenity passes on no server that has a field it cannot read.
pub struct Membership(pub Arc<Bot>);

#[serenity::async_trait]
impl RawEventHandler for Membership {
    async fn raw_event(&self, _: Context, event: Event) {
        let umpire = &self.0.umpire;
        let outcome = match event {
            Event::Ready(event) => self.call_roll(&event.ready).await,
            Event::GuildCreate(event) => umpire.added_to(ServerId(event.guild.id.get())).await,
            Event::Unknown(event) if event.kind == "GUILD_CREATE" => {
                match event.value["id"].as_str().and_then(|id| id.parse().ok()) {
                    Some(id) => umpire.added_to(ServerId(id)).await,
                    None => Ok(()),
                }
            }
            // A server that is unavailable is in an outage, and still has the bot.
            Event::GuildDelete(event) if !event.guild.unavailable => {
                self.removed_from(event.guild.id).await
            }
            _ => Ok(()),
        };
        if let Err(fault) = outcome {
            error!("A change in the bot's servers will be dealt with at the next start: {fault}");
        }
    }
}

impl Membership {
    /// Ready lists every server of its own shard, even those in an outage.
    async fn call_roll(&self, ready: &Ready) -> Result<(), Fault> {
        let listed: HashSet<u64> = ready.guilds.iter().map(|guild| guild.id.get()).collect();
        let is_in = |ServerId(id)| {
            let is_ours = (ready.shard).is_none_or(|shard| {
                (id >> 22) % u64::from(shard.total.max(1)) == u64::from(shard.id.0)
            });
            is_ours.then(|| listed.contains(&id))
        };
        self.0.umpire.call_roll(is_in).await
    }

    /// Events are handled in no set order, so the bot may already be back. Discord is asked.
    async fn removed_from(&self, server: GuildId) -> Result<(), Fault> {
        let call = Call::new(Method::GET, format!("/guilds/{server}"), Value::Null);
        let until = Instant::now() + SECOND_OPINION;
        match self.0.api.insist(&call, Some(until)).await {
            Ok(_) => Ok(()),
            Err(_) => self.0.umpire.removed_from(ServerId(server.get())).await,
        }
    }
}
