//! What a benchmark does behind the bot's back: starts it, weighs it and fills its database.

use std::time::Instant;

use anyhow::{Context, Result};
use sandtable::embedded;
use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_umpire::{Caller, GameId, Realm, Umpire, Waiting};
use sqlx::{Connection, SqliteConnection};

use crate::{stand_in::Discord, times};

/// A stand-in with the bot running.
pub fn open() -> Discord {
    let discord = Discord::without_bot();
    start(&discord);
    discord
}

/// Starts the bot with its default log. Gives the milliseconds until it has registered its commands.
pub fn start(discord: &Discord) -> f64 {
    discord.world().commands.clear();
    let start = Instant::now();
    discord.bot.start(&[("RUST_LOG", "info")]);
    discord.wait("the bot's commands", |world| !world.commands.is_empty());
    times::since(start)
}

pub fn stop(discord: &Discord) {
    discord.bot.signal("TERM");
    discord.bot.wait_for_exit();
}

/// The median of five starts, which leave the bot running.
pub fn start_up(discord: &Discord) -> f64 {
    let restart = |_| {
        stop(discord);
        start(discord)
    };
    times::median(&Vec::from_iter((0..5).map(restart)))
}

/// The most memory that the bot has held, in MB, as Linux counts it.
pub fn peak_memory(discord: &Discord) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", discord.bot.id()))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next());
    Ok(kibibytes.context("no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6)
}

pub fn database_size(discord: &Discord) -> Result<f64> {
    Ok(discord.bot.file("games.db").metadata()?.len() as f64 / 1e6)
}

/// Stops the bot, has greedy players give up to so many orders in each game, and starts it again as
/// if their posts had all been made.
pub fn play_ahead(discord: &Discord, games: &[(GameId, u32)]) -> Result<()> {
    stop(discord);
    let url = discord.bot.database_url();
    discord.runtime.block_on(async {
        let umpire = Umpire::open(embedded::config(url.clone(), Realm::Chat)).await?;
        let mut rng = Rng::new(1);
        for &(game, orders) in games {
            for number in 0..orders {
                let Waiting::Players(mut due) = umpire.waiting(game).await? else {
                    break;
                };
                let (person, view) = due.swap_remove(0);
                let order = view.decide(Player::Greedy, &mut rng);
                let caller = Caller::local(person, number.into());
                umpire.order(&caller, game, &order).await?;
            }
        }
        umpire.close().await;
        let mut database = SqliteConnection::connect(&url).await?;
        sqlx::query("DELETE FROM outbox")
            .execute(&mut database)
            .await?;
        anyhow::Ok(database.close().await?)
    })?;
    start(discord);
    Ok(())
}

/// Copies the finished games under new ids, until the database has so many games in all.
pub fn stock(discord: &Discord, total: u32) -> Result<()> {
    const COPY: &str = "
        CREATE TEMP TABLE copies AS
        WITH RECURSIVE
            spare(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM spare LIMIT ? - (SELECT count(*) FROM games)),
            finished AS (SELECT id, row_number() OVER () - 1 AS n FROM games WHERE ended IS NOT NULL)
        SELECT DISTINCT abs(random()) % (1 << 30) AS new, id AS old
        FROM spare JOIN finished ON finished.n = spare.n % (SELECT count(*) FROM finished);
        DELETE FROM copies WHERE new IN (SELECT id FROM games) OR rowid NOT IN (SELECT min(rowid) FROM copies GROUP BY new);
        INSERT INTO games (id, realm, server, scenario, opened, ended, version, record)
        SELECT new, realm, server, scenario, opened, ended, version, record FROM copies JOIN games ON id = old;
        INSERT INTO places (game) SELECT new FROM copies;
        INSERT INTO history SELECT id + ((new - old) << 24), state, story
        FROM (SELECT * FROM copies ORDER BY new) JOIN history ON id >= old << 24 AND id < (old + 1) << 24;";
    stop(discord);
    discord.runtime.block_on(async {
        let mut database = SqliteConnection::connect(&discord.bot.database_url()).await?;
        sqlx::query(COPY).bind(total).execute(&mut database).await?;
        database.close().await
    })?;
    start(discord);
    Ok(())
}
