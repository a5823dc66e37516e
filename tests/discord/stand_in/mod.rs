//! A stand-in Discord on loopback, with the real program connected to it.
//!
//! ```text
//! let discord = Discord::start();
//! let alice = discord.user("alice");
//! alice.run("/game new scenario:ford");
//! let answer = alice.tap(&alice.wait_for_words("presses Start"), "Join");
//! ```
//!
//! Every call blocks until it is answered. A test fails at its end if the bot sent anything that
//! Discord would reject or logged a token, and a failing test prints every message and the log.

mod answers;
mod application;
mod attachment;
mod gateway;
mod limits;
mod message;
mod payloads;
mod program;
mod rest;
mod routes;
mod trouble;
mod uplink;
mod user;
mod world;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use axum::{Router, extract::DefaultBodyLimit, routing::any, serve::ListenerExt};
use sqlx::{Connection, SqliteConnection};
use tokio::{net::TcpListener, runtime::Runtime};

pub use self::{
    gateway::Hang,
    message::{Button, Message, items, text},
    program::Program,
    trouble::{Calls, Trouble},
    user::User,
    world::{
        APPLICATION, CREATE_PUBLIC_THREADS, GENERAL, Kind, MANAGE_THREADS,
        SEND_MESSAGES_IN_THREADS, TOKEN, VIEW_CHANNEL, World,
    },
};

/// Far longer than anything takes, so that a busy machine fails no test.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
struct Shared(Arc<Mutex<World>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One server, with the text channel [`GENERAL`].
pub struct Discord {
    pub bot: Program,
    pub runtime: Runtime,
    shared: Shared,
}

impl Discord {
    /// Starts the stand-in and the bot, and waits until its commands can be used.
    pub fn start() -> Discord {
        let discord = Discord::without_bot();
        discord.start_bot();
        discord
    }

    pub fn without_bot() -> Discord {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let shared = Shared(Arc::new(Mutex::new(World::new(address))));

        let routes = Router::new()
            .route("/", any(gateway::connect))
            .route("/resume", any(gateway::connect))
            .route("/attachments/{name}", any(attachment::serve))
            .merge(application::routes())
            .fallback(rest::serve);
        let app = routes
            .layer(DefaultBodyLimit::max(25 << 20))
            .with_state(shared.clone());
        // Otherwise an event that closely follows another waits 40 ms for an acknowledgement.
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        runtime.spawn(async { axum::serve(listener, app).await });
        Discord {
            bot: Program::new(format!("http://{address}")),
            runtime,
            shared,
        }
    }

    pub fn start_bot(&self) {
        self.start_bot_by(|bot| bot.start(&[]));
    }

    pub fn start_bot_by(&self, start: impl FnOnce(&Program)) {
        self.world().commands.clear();
        start(&self.bot);
        self.wait("the bot's commands", |world| !world.commands.is_empty());
    }

    /// Kills the bot as `kill -9` does, and starts it again on the same database.
    pub fn crash_bot(&self) {
        self.bot.kill();
        self.start_bot();
    }

    /// Runs a statement that gives one number on the bot's database.
    pub fn sql(&self, statement: &'static str) -> i64 {
        self.runtime
            .block_on(async {
                let mut database = SqliteConnection::connect(&self.bot.database_url()).await?;
                let number = sqlx::query_scalar(statement)
                    .fetch_one(&mut database)
                    .await?;
                database.close().await.map(|()| number)
            })
            .unwrap()
    }

    /// Waits until the bot has nothing left to post.
    pub fn wait_for_every_post(&self) {
        let mut left = i64::MAX;
        while left > 0 {
            left = eventually("the outbox to shrink", || {
                thread::sleep(Duration::from_millis(20));
                Some(self.sql("SELECT count(*) FROM outbox")).filter(|&now| now < left)
            });
        }
    }

    pub fn wait_for_log(&self, words: &str) {
        eventually(words, || self.bot.log().contains(words).then_some(()));
    }

    /// A member of the server, who is in [`GENERAL`]. Only "admin" may manage the server, and only
    /// "robot" is a bot.
    pub fn user(&self, name: &str) -> User<'_> {
        User {
            discord: self,
            id: self.world().user(name),
            channel: GENERAL,
        }
    }

    /// All that Discord holds, to read or to change. The bot's calls wait while it is held.
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.shared.lock()
    }

    pub fn wait(&self, what: &str, mut done: impl FnMut(&World) -> bool) {
        self.wait_for(what, |world| done(world).then_some(()));
    }

    pub fn wait_for<T>(&self, what: &str, mut find: impl FnMut(&World) -> Option<T>) -> T {
        eventually(what, || {
            let world = self.world();
            assert_eq!(world.violations, [""; 0], "the bot broke Discord's rules");
            find(&world)
        })
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.bot.kill();
        let world = self.world();
        if thread::panicking() {
            world
                .messages
                .iter()
                .for_each(|message| eprintln!("{message}\n"));
            eprintln!("{}", self.bot.log());
        } else {
            assert_eq!(world.violations, [""; 0], "the bot broke Discord's rules");
            let log = self.bot.log();
            assert!(
                !log.contains(TOKEN) && !log.contains("secret-"),
                "a token was logged: {log}"
            );
        }
    }
}

pub fn eventually<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(2));
    }
}
