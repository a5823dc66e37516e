//! One session on the gateway, which serenity speaks and resumes, and its watchdog.
//!
//! Serenity's client connects and resumes with no timeout, and reports neither a failure nor a
//! resume that hangs. So we start its shard ourselves, and ask for signs of life.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::json;
use serenity::all::{
    ConnectionStage, Context, Event, GatewayError, GatewayIntents, Http, RawEventHandler, Shard,
    ShardId, ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner,
    ShardRunnerInfo, ShardRunnerOptions,
};
use tokio::{
    runtime,
    sync::{Mutex, oneshot},
    task::{JoinHandle, spawn_blocking},
    time::timeout,
};
use tracing::warn;

use crate::discord::{Bot, commands::Serenity, events, failure::Outage};

/// Commands and taps need no intent. This one tells of the bot's removal from a server.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS;

/// Silence is counted in these, so that a stall of our own does not count as Discord's.
const TICK: Duration = Duration::from_millis(250);
/// After this much silence a heartbeat is sent: 20 a minute at most, of the 120 events allowed.
const PROBE: Duration = Duration::from_secs(3);
/// After this much the shard is taken to be deaf.
const DEAF: Duration = Duration::from_secs(6);
/// After this much the session is given up.
const DEAD: Duration = Duration::from_secs(10);

pub enum Ending {
    Closed,
    Unreachable(Outage),
    WrongToken,
    TurnedAway(String),
}

/// Dropping it drops the socket.
pub struct Session {
    listener: Arc<Listener>,
    messenger: ShardMessenger,
    runner: JoinHandle<serenity::Result<()>>,
    _stop: oneshot::Sender<()>,
}

struct Listener {
    bot: Arc<Bot>,
    manager: Arc<ShardManager>,
    /// Where serenity will connect to resume.
    url: Arc<Mutex<String>>,
    /// Discord numbers a session's events from 1, so this is also the latest one's number.
    events: AtomicU64,
    is_ready: AtomicBool,
}

impl Session {
    pub async fn open(
        bot: &Arc<Bot>,
        http: &Arc<Http>,
        url: &str,
        [id, total]: [u32; 2],
    ) -> Result<Session, Ending> {
        let (url, id) = (Arc::new(Mutex::new(url.to_owned())), ShardId(id));
        let info = ShardInfo { id, total };
        let connecting = Shard::new(url.clone(), http.token(), info, INTENTS, None);
        let shard = match timeout(DEAD, Box::pin(connecting)).await {
            Ok(Ok(shard)) => shard,
            Ok(Err(error)) => return Err(Ending::Unreachable(Outage::of(&error))),
            Err(_) => return Err(Ending::Unreachable(Outage::Timeout)),
        };

        let listener = Arc::new(Listener {
            bot: bot.clone(),
            manager: idle_manager(http, id).map_err(|it| Ending::Unreachable(Outage::of(&it)))?,
            url,
            events: AtomicU64::new(0),
            is_ready: AtomicBool::new(false),
        });
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![listener.clone()],
            framework: None,
            manager: listener.manager.clone(),
            shard,
            http: http.clone(),
        });
        let messenger = ShardMessenger::new(&runner);
        let status = ShardRunnerInfo {
            latency: None,
            runner_tx: messenger.clone(),
            stage: ConnectionStage::Handshake,
        };
        listener.manager.runners.lock().await.insert(id, status);

        // After some closes the runner spins until it is given something to send, and on one of
        // the runtime's workers that would stop every timer.
        let (stop, stopped) = oneshot::channel();
        let run = Box::pin(async move {
            tokio::select! {
                outcome = runner.run() => outcome,
                _ = stopped => Ok(()),
            }
        });
        Ok(Session {
            listener,
            messenger,
            runner: spawn_blocking(|| runtime::Handle::current().block_on(run)),
            _stop: stop,
        })
    }

    pub fn was_ready(&self) -> bool {
        self.listener.is_ready.load(Relaxed)
    }

    /// Keeps saying whether taps can be heard, until the session is over.
    pub async fn watch(&mut self, set_hearing: impl Fn(bool)) -> Ending {
        let (mut silence, mut events) = (Duration::ZERO, 0);
        while silence < DEAD {
            if let Ok(outcome) = timeout(TICK, &mut self.runner).await {
                return match outcome {
                    Ok(Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication))) => {
                        Ending::WrongToken
                    }
                    Ok(Err(error)) => Ending::TurnedAway(error.to_string()),
                    Ok(Ok(())) | Err(_) => Ending::Closed,
                };
            }

            let earlier = std::mem::replace(&mut events, self.listener.events.load(Relaxed));
            if self.take_acknowledgement().await || events > earlier {
                silence = Duration::ZERO;
            } else {
                silence += TICK;
            }
            set_hearing(self.was_ready() && silence < DEAF);
            if self.was_ready() && [PROBE, DEAF].contains(&silence) {
                let heartbeat = json!({ "op": 1, "d": events }).to_string();
                self.messenger.websocket_message(heartbeat.into());
            }
        }
        Ending::Unreachable(Outage::Timeout)
    }

    /// Whether a heartbeat has been acknowledged since this was last asked. Serenity notes the
    /// latency at each. One that comes before Ready or Resumed does not show that events will.
    async fn take_acknowledgement(&self) -> bool {
        let mut runners = self.listener.manager.runners.lock().await;
        let is_alive = |status: &mut ShardRunnerInfo| {
            status.latency.take().is_some() && status.stage != ConnectionStage::Resuming
        };
        runners.values_mut().any(is_alive) && self.was_ready()
    }

    pub async fn close(self) {
        self.messenger.shutdown_clean();
        let _ = self.runner.await;
    }
}

/// A runner must have a manager. This one starts no shard of its own when the runner ends, because
/// the task that would do so is left on a runtime that never runs.
fn idle_manager(http: &Arc<Http>, id: ShardId) -> std::io::Result<Arc<ShardManager>> {
    let idle = runtime::Builder::new_current_thread().build()?;
    let entered = idle.enter();
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: Arc::default(),
        http: http.clone(),
        intents: INTENTS,
        presence: None,
    });
    drop(entered);
    idle.shutdown_background();
    // A runner that gives up would otherwise wait five seconds for word of its own end.
    manager.shutdown_finished(id);
    Ok(manager)
}

#[serenity::async_trait]
impl RawEventHandler for Listener {
    async fn raw_event(&self, context: Context, event: Event) {
        self.events.fetch_add(1, Relaxed);
        if matches!(&event, Event::Unknown(event) if event.kind == "READY") {
            warn!("Serenity could not read Discord's Ready, so this session cannot be resumed.");
        }
        let Some((name, data)) = events::raw(event) else {
            return;
        };
        if name == "READY" {
            if let Some(url) = data["resume_gateway_url"].as_str() {
                url.clone_into(&mut *self.url.lock().await);
            }
            self.is_ready.store(true, Relaxed);
        }

        let serenity = Serenity {
            context: &context,
            manager: &self.manager,
        };
        events::handle(&self.bot, serenity, &name, data).await;
    }
}
