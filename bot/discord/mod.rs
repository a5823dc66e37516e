//! The bot. Commands and taps become requests to the umpire, its screens become messages, and
//! couriers deliver its outbox. Nothing here knows a ruleset.

mod answer;
mod api;
mod attachment;
mod backups;
mod checkup;
mod commands;
mod courier;
mod delivery;
mod events;
mod exhibit;
mod failure;
mod form;
mod gateway;
mod interaction;
mod limits;
mod links;
mod markup;
mod membership;
mod memory;
mod message;
mod painter;
mod permissions;
mod settings;
mod shown;
mod uplink;

use std::{sync::Arc, time::Duration};

use sandtable_umpire::{Database, Realm, Screen, Umpire};
use tokio::{
    sync::{RwLock, oneshot},
    time::timeout,
};
use tracing::{info, warn};

pub use self::checkup::{Trial, examine};
use self::{api::Api, gateway::Gateway, painter::Painter, settings::Settings, shown::Pictures};

/// How long answers and posts in hand may take once the gateway has closed. Container runtimes
/// allow ten seconds in all.
const GRACE: Duration = Duration::from_secs(6);

/// What commands, taps and couriers share.
struct Bot {
    umpire: Umpire,
    api: Api,
    /// Answers and posts are drawn in separate pools, so that no tap queues behind the outbox.
    answers: Painter,
    posts: Painter,
    pictures: Pictures,
    /// Read for as long as an answer is in hand, and written in order to wait for them all.
    in_hand: RwLock<()>,
    /// The answer to `/privacy`.
    policy: Screen,
}

/// Runs the bot until SIGTERM or Ctrl-C. An error names its cause and its cure.
pub async fn run(database_url: String) -> anyhow::Result<()> {
    memory::return_large_blocks();
    let settings = Settings::from_environment()?;
    settings::start_log();
    let mut stop = std::pin::pin!(stop_signal()?);

    let api = Api::new(&settings)?;
    let database = Database::at(&database_url)?;
    let umpire = Umpire::open(crate::embedded::config(database_url, Realm::Chat)).await?;
    umpire.set_online(false);
    let backups = tokio::spawn(backups::keep(database, settings.backup_days));

    let (answers, posts) = Painter::pools(crate::images::renderer(&umpire))?;
    let bot = Arc::new(Bot {
        umpire,
        api,
        answers,
        posts,
        pictures: Pictures::new(),
        in_hand: RwLock::default(),
        policy: commands::policy(&settings),
    });

    let outcome = tokio::select! {
        () = &mut stop => None,
        gateway = Gateway::find(&bot, &settings) => Some(gateway),
    };
    let outcome = match outcome {
        Some(Ok(gateway)) => serve(&bot, gateway, stop).await,
        Some(Err(error)) => Err(error),
        None => Ok(()),
    };
    backups.abort();
    let _ = backups.await;
    bot.umpire.close().await;
    outcome
}

/// Plays until told to stop or turned away by Discord, and then finishes what is in hand.
async fn serve(
    bot: &Arc<Bot>,
    mut gateway: Gateway,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let (recall, recalled) = oneshot::channel();
    let couriers = tokio::spawn(courier::dispatch(
        bot.clone(),
        bot.umpire.queues().await?,
        recalled,
    ));
    let umpire = bot.umpire.clone();
    let clocks = tokio::spawn(async move { umpire.run().await });

    let outcome = tokio::select! {
        () = stop => Ok(()),
        outcome = gateway.listen() => outcome,
    };

    info!("Stopping.");
    bot.umpire.set_online(false);
    clocks.abort();
    gateway.close().await;
    drop::<oneshot::Sender<()>>(recall);
    if timeout(GRACE, async { tokio::join!(bot.in_hand.write(), couriers) })
        .await
        .is_err()
    {
        warn!("Discord was slow to take the last posts. They will go out after the next start.");
    }
    outcome
}

/// Starts listening at once, so that a signal during start-up is not missed.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
