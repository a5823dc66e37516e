//! The connection on which commands and taps arrive: one session for each shard, each replaced
//! whenever it ends or goes deaf.

mod session;

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use reqwest::StatusCode;
use serde_json::Value;
use serenity::{
    all::{Http, HttpBuilder},
    futures::future::{join_all, select_all},
};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::{info, warn};

use self::session::{Ending, Session};
use super::{
    Bot,
    api::{Api, Call},
    failure::Failure,
    limits,
    settings::{Settings, TOKEN_CURE},
};

/// Discord resets the token of a bot that uses up its connections for the day, so some are kept.
const SPARE_SESSIONS: u64 = 50;
/// Discord allows one new session in this time.
const SESSION_SPACING: Duration = Duration::from_secs(5);

pub const SOCKET_CURE: &str = "It is a WebSocket, which must be let out directly: it does not use \
    HTTPS_PROXY.";

pub struct Gateway {
    shards: Shards,
    /// By shard. They outlast [`Gateway::listen`], so that they can be closed politely.
    sessions: Vec<Option<Session>>,
}

/// What the shards share.
struct Shards {
    bot: Arc<Bot>,
    /// Serenity needs it, and makes no call with it.
    http: Arc<Http>,
    total: u32,
    hearing: Mutex<HashSet<u32>>,
    next_session: tokio::sync::Mutex<Instant>,
}

impl Gateway {
    /// Waits until Discord answers and accepts the token.
    pub async fn find(bot: &Arc<Bot>, settings: &Settings) -> anyhow::Result<Gateway> {
        let total = shards(&directions(&bot.api).await?);
        // With its limiter on, serenity would ignore the proxy.
        let mut http = HttpBuilder::new(&settings.token)
            .client(bot.api.client.clone())
            .ratelimiter_disabled(true);
        if let Some(proxy) = &settings.api_url {
            http = http.proxy(proxy);
        }
        let shards = Shards {
            bot: bot.clone(),
            http: Arc::new(http.build()),
            total,
            hearing: Mutex::default(),
            next_session: Instant::now().into(),
        };
        let sessions = Vec::new();
        Ok(Gateway { shards, sessions })
    }

    /// Handles events, reconnecting as needed, until Discord turns the bot away.
    pub async fn listen(&mut self) -> anyhow::Result<()> {
        loop {
            let shards = &self.shards;
            self.sessions = (0..shards.total).map(|_| None).collect();
            let slots = (0..).zip(&mut self.sessions);
            let kept = slots.map(|(shard, slot)| Box::pin(shards.keep(shard, slot)));
            let wanted = select_all(kept).await.0?;

            info!("The bot is in enough servers to need {wanted} shards, and is taking them.");
            (0..shards.total).for_each(|shard| shards.set_hearing(shard, false));
            self.shards.total = wanted;
        }
    }

    pub async fn close(self) {
        let closing = join_all(self.sessions.into_iter().flatten().map(Session::close));
        if timeout(Duration::from_secs(2), closing).await.is_err() {
            warn!("Discord did not acknowledge the closing of the gateway.");
        }
    }
}

impl Shards {
    /// Keeps one shard connected until Discord wants more shards, and says how many.
    async fn keep(&self, shard: u32, slot: &mut Option<Session>) -> anyhow::Result<u32> {
        let mut waits = limits::back_off();
        loop {
            let directions = directions(&self.bot.api).await?;
            if shards(&directions) > self.total {
                return Ok(shards(&directions));
            }

            let ending = match self.open(shard, url(&directions)?).await {
                Ok(session) => {
                    let session = slot.insert(session);
                    let ending = session.watch(|hears| self.set_hearing(shard, hears)).await;
                    if session.was_ready() {
                        waits = limits::back_off();
                    }
                    ending
                }
                Err(ending) => ending,
            };
            *slot = None;
            self.set_hearing(shard, false);

            match ending {
                Ending::WrongToken => return Err(wrong_token()),
                Ending::TurnedAway(why) => bail!("Discord closed the gateway for good: {why}."),
                Ending::Closed => warn!("The gateway's session has ended. Opening another."),
                Ending::Unreachable(outage) => warn!(
                    "Cannot reach Discord's gateway ({outage}), so no command or tap is heard. {SOCKET_CURE} Trying again."
                ),
            }
            sleep(waits.next().unwrap_or_default()).await;
        }
    }

    async fn open(&self, shard: u32, url: &str) -> Result<Session, Ending> {
        let mut next = self.next_session.lock().await;
        sleep_until(*next).await;
        let session = Session::open(&self.bot, &self.http, url, [shard, self.total]).await?;
        *next = Instant::now() + SESSION_SPACING;
        Ok(session)
    }

    /// Stops the umpire's clocks whenever a tap could not reach us.
    fn set_hearing(&self, shard: u32, hears: bool) {
        let mut hearing = self.hearing.lock().unwrap_or_else(PoisonError::into_inner);
        let was_online = hearing.len() == self.total as usize;
        match hears {
            true => hearing.insert(shard),
            false => hearing.remove(&shard),
        };

        let online = hearing.len() == self.total as usize;
        if online != was_online {
            self.bot.umpire.set_online(online);
            match online {
                true => info!("Connected to Discord."),
                false => {
                    warn!("Lost the connection to Discord. No game's clock runs until it is back.")
                }
            }
        }
    }
}

const NOT_DISCORD: &str = "The server that was asked for Discord's gateway did not name one. If \
    DISCORD_API_URL is set, check it: it must not end in /api/v10.";

pub fn wrong_token() -> anyhow::Error {
    anyhow!("Discord does not accept DISCORD_TOKEN: it is mistyped or has been reset. {TOKEN_CURE}")
}

fn shards(directions: &Value) -> u32 {
    let shards = directions["shards"].as_u64();
    (shards.and_then(|shards| u32::try_from(shards).ok())).map_or(1, |shards| shards.max(1))
}

pub fn url(directions: &Value) -> anyhow::Result<&str> {
    directions["url"].as_str().context(NOT_DISCORD)
}

/// Checks the token and asks where the gateway is, waiting for Discord if it is down.
async fn directions(api: &Api) -> anyhow::Result<Value> {
    let mut waits = limits::back_off();
    loop {
        match api.attempt(&Call::get("/gateway/bot")).await {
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
