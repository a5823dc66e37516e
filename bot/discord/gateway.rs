//! The connection on which commands and taps arrive.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow, bail, ensure};
use reqwest::{Method, StatusCode};
use serde_json::Value;
use serenity::all::{
    Client, ClientBuilder, ConnectionStage, GatewayError, GatewayIntents, HttpBuilder,
    ShardManager, ShardRunnerInfo,
};
use tokio::{
    task::spawn_blocking,
    time::{Instant, sleep, timeout},
};
use tracing::{info, warn};

use super::{
    Bot,
    api::{Api, Call, Failure},
    commands, limits,
    membership::Membership,
    settings::{Settings, TOKEN_CURE},
};

/// Discord resets the token of a bot that uses up its connections for the day, so some are kept.
const SPARE_SESSIONS: u64 = 50;
/// How soon Discord is asked for directions again when the gateway stays closed, and how often.
const RECOUNT: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(60)];

pub struct Gateway {
    client: Client,
    shards: u32,
}

impl Gateway {
    /// Checks the token and asks where the gateway is, waiting for Discord if it is down.
    pub async fn find(bot: &Arc<Bot>, settings: &Settings) -> anyhow::Result<Gateway> {
        let directions = directions(&bot.api).await?;
        let url = directions["url"].as_str().context(NOT_DISCORD)?;

        // Serenity itself sends only suggestions, which have no rate limit. With its limiter on it
        // would ignore the proxy.
        let mut http = HttpBuilder::new(&settings.token)
            .client(bot.api.client.clone())
            .ratelimiter_disabled(true);
        if let Some(proxy) = &settings.api_url {
            http = http.proxy(proxy);
        }
        // Commands and taps need no intent. This one tells of the bot's removal from a server.
        let builder = ClientBuilder::new_with_http(http.build(), GatewayIntents::GUILDS)
            .raw_event_handler(Membership(bot.clone()));
        let client = builder.framework(commands::framework(bot.clone())).await?;

        // If its own request for the address failed, serenity has chosen Discord's real gateway.
        *client.ws_url.lock().await = url.to_owned();
        Ok(Gateway {
            client,
            shards: shards(&directions),
        })
    }

    /// Handles events, reconnecting as needed, until Discord turns the bot away.
    pub async fn listen(&mut self, bot: &Bot) -> anyhow::Result<()> {
        let manager = self.client.shard_manager.clone();
        tokio::select! {
            outcome = self.client.start_shards(self.shards) => outcome.map_err(turned_away),
            outcome = follow(&manager, self.shards, bot) => outcome,
        }
    }

    pub async fn close(&self) {
        if timeout(
            Duration::from_secs(2),
            self.client.shard_manager.shutdown_all(),
        )
        .await
        .is_err()
        {
            warn!("Discord did not acknowledge the closing of the gateway.");
        }
    }
}

const NOT_DISCORD: &str = "The server that was asked for Discord's gateway did not name one. If \
    DISCORD_API_URL is set, check it: it must not end in /api/v10.";

pub fn wrong_token() -> anyhow::Error {
    anyhow!("Discord does not accept DISCORD_TOKEN: it is mistyped or has been reset. {TOKEN_CURE}")
}

fn turned_away(error: serenity::Error) -> anyhow::Error {
    match error {
        serenity::Error::Gateway(GatewayError::InvalidAuthentication) => wrong_token(),
        error => anyhow!("Discord closed the gateway for good: {error}."),
    }
}

fn shards(directions: &Value) -> u32 {
    let shards = directions["shards"].as_u64();
    (shards.and_then(|shards| u32::try_from(shards).ok())).map_or(1, |shards| shards.max(1))
}

fn ask_directions() -> Call<'static> {
    Call::new(Method::GET, "/gateway/bot", Value::Null)
}

async fn directions(api: &Api) -> anyhow::Result<Value> {
    let mut waits = limits::back_off();
    loop {
        match api.attempt(&ask_directions()).await {
            Ok(directions) => return require_sessions(&directions).map(|()| directions),
            Err(Failure::Status {
                status: StatusCode::UNAUTHORIZED,
                ..
            }) => return Err(wrong_token()),
            Err(failure) if failure.may_pass() => {
                let wait = failure.wait(&mut waits);
                warn!(
                    "Cannot reach Discord ({failure}). Check the network, and DISCORD_API_URL if it is set. Trying again in {wait:.1?}."
                );
                sleep(wait).await;
            }
            Err(failure) => bail!("{NOT_DISCORD} It answered {failure}."),
        }
    }
}

pub fn require_sessions(directions: &Value) -> anyhow::Result<()> {
    let limit = &directions["session_start_limit"];
    let minutes = limit["reset_after"].as_u64().unwrap_or(0).div_ceil(60_000);
    ensure!(
        limit["remaining"]
            .as_u64()
            .is_none_or(|left| left > SPARE_SESSIONS),
        "The bot has connected nearly as often as Discord allows in a day, and more would reset its \
         token. Find out from the log why it keeps reconnecting, and start it again in {minutes} minutes."
    );
    Ok(())
}

/// Waits half a second without the runtime's timers, and then wakes a worker.
///
/// After some closes, serenity spins until its next heartbeat without yielding. No timer or socket is
/// then served until another worker wakes.
async fn rouse_the_runtime() {
    let _ = spawn_blocking(|| std::thread::sleep(Duration::from_millis(500))).await;
    tokio::spawn(async {});
}

/// Stops the umpire's clocks whenever a tap could not reach us. It looks at the shards, because
/// serenity sends no event when it drops one to start it afresh. It ends only if serenity, which
/// reconnects without back-off, must be stopped.
async fn follow(manager: &ShardManager, started: u32, bot: &Bot) -> anyhow::Result<()> {
    let (mut was_online, mut recount) = (false, Instant::now() + RECOUNT[1]);
    loop {
        rouse_the_runtime().await;
        let is_connected = |runner: &&ShardRunnerInfo| runner.stage == ConnectionStage::Connected;
        let connected = manager
            .runners
            .lock()
            .await
            .values()
            .filter(is_connected)
            .count();
        let online = connected == started as usize;

        if online != was_online {
            bot.umpire.set_online(online);
            if online {
                info!("Connected to Discord.");
            } else {
                warn!("Lost the connection to Discord. No game's clock runs until it is back.");
                recount = Instant::now() + RECOUNT[0];
            }
        }
        was_online = online;

        if !online && Instant::now() > recount {
            recount = Instant::now() + RECOUNT[1];
            if let Ok(directions) = bot.api.attempt(&ask_directions()).await {
                require_sessions(&directions)?;
                // Serenity cannot stop a shard that has been refused, so only a new process will do.
                ensure!(
                    shards(&directions) <= started,
                    "The bot is in too many servers for its shards. Start it again, and it will take more."
                );
            }
        }
    }
}
