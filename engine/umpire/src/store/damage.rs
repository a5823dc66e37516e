//! Finds the rows that are whole to SQLite but cannot be read.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sandtable_core::prose;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;

use super::{Store, campaigns::campaign, history::history, unpack};
use crate::{
    CampaignPlan, Fault, FileKind, GameId, ServerId, UploadKind,
    deck::channel::ChannelState,
    model::{
        outbox::OutboxRow, profile::Profile, record::Stage, settings::Settings, warband::Reviewed,
    },
};

/// A game or campaign that cannot be read.
#[derive(Clone, Copy)]
pub(crate) enum Damaged {
    Game,
    Campaign,
}

impl Store {
    /// What this code stands for, if that is in this server and is damaged.
    pub async fn damaged(&self, server: ServerId, id: GameId) -> Result<Option<Damaged>, Fault> {
        let sql = "SELECT 1 FROM games WHERE id = ?1 AND server = ?2 UNION SELECT 0 FROM campaigns WHERE id = ?1 AND server = ?2";
        let read = sqlx::query_scalar(sql).bind(id).bind(server);
        let is_game: Option<bool> = read.fetch_optional(&self.readers).await?;
        let mut reading = self.readers.begin().await?;
        let (kind, read) = match is_game {
            Some(true) => (Damaged::Game, read_game(&mut reading, id).await),
            Some(false) => (Damaged::Campaign, read_campaign(&mut reading, id).await),
            None => return Ok(None),
        };
        Ok(unreadable_part(read)?.map(|_| kind))
    }
}

/// Each damaged row, with its cure. The connection is in a transaction.
pub(super) async fn all_damage(connection: &mut SqliteConnection) -> Result<Vec<String>, Fault> {
    let mut found = Vec::new();
    let codes = "SELECT id, server, 1 FROM games UNION ALL SELECT id, server, 0 FROM campaigns";
    let codes: Vec<(GameId, Option<i64>, bool)> =
        sqlx::query_as(codes).fetch_all(&mut *connection).await?;
    for (id, server, is_game) in codes {
        let (kind, read) = match is_game {
            true => ("Game", read_game(connection, id).await),
            false => ("Campaign", read_campaign(connection, id).await),
        };
        let Some(part) = unreadable_part(read)? else {
            continue;
        };
        let cure = match server {
            Some(server) => {
                format!("someone who manages server {server} can delete it with /server end")
            }
            None => "start another with sandtable play --new".to_owned(),
        };
        found.push(format!(
            "{kind} {id} is damaged: a stored {part} cannot be read. Restore a copy, or {cure}."
        ));
    }

    let query = "SELECT id, settings FROM users WHERE settings IS NOT NULL";
    for user in unreadable::<Profile>(connection, query).await? {
        found.push(format!(
            "The settings of user {user} are damaged. The usual ones apply until they run /me set."
        ));
    }
    let query = "SELECT id, settings FROM servers";
    for server in unreadable::<Settings>(connection, query).await? {
        found.push(format!("The settings of server {server} are damaged. The usual ones apply until someone who manages it changes one with /server."));
    }
    for channel in unreadable::<ChannelState>(connection, "SELECT id, kit FROM channels").await? {
        found.push(format!(
            "The deck of channel {channel} is damaged. /deck new there replaces it."
        ));
    }
    let posts = unreadable::<OutboxRow>(connection, "SELECT id, errand FROM outbox").await?;
    if !posts.is_empty() {
        let posts = prose::count(posts.len(), "post", "posts");
        found.push(format!("{posts} in the outbox cannot be read. The bot skips such posts as it runs, and sends their games' tables and pings again."));
    }
    found.extend(damaged_files(connection).await?);
    Ok(found)
}

/// Tells damage from a failure of the database.
fn unreadable_part(read: Result<(), Fault>) -> Result<Option<&'static str>, Fault> {
    match read {
        Ok(()) => Ok(None),
        Err(Fault::Unreadable(part)) => Ok(Some(part)),
        Err(fault) => Err(fault),
    }
}

async fn read_game(connection: &mut SqliteConnection, id: GameId) -> Result<(), Fault> {
    let history = history(connection, id).await?;
    let (record, text, pages) = history.ok_or(Fault::Unreadable("scenario"))?;
    let read = move || {
        let rules = sandtable_games::load(&text, &record.options);
        let rules = rules.map_err(|_| Fault::Unreadable("scenario"))?;
        record.require_format_of(&*rules)?;
        let has_started = matches!(record.stage, Stage::Running | Stage::Over(_));
        if has_started && pages.len() != record.step as usize + 1 {
            return Err(Fault::Unreadable("step"));
        }
        (pages.iter()).try_for_each(|page| page.position(&*rules).and(page.story()).map(drop))
    };
    let unwound = move || catch_unwind(AssertUnwindSafe(read));
    let read = tokio::task::spawn_blocking(unwound).await?;
    read.unwrap_or(Err(Fault::Unreadable("position")))
}

async fn read_campaign(connection: &mut SqliteConnection, id: GameId) -> Result<(), Fault> {
    if let Some((_, papers)) = campaign(connection, id).await? {
        CampaignPlan::read(&papers.text).map_err(|_| Fault::Unreadable("campaign"))?;
    }
    Ok(())
}

/// The ids of the rows whose blobs do not hold a `T`.
async fn unreadable<T: DeserializeOwned>(
    connection: &mut SqliteConnection,
    query: &'static str,
) -> Result<Vec<i64>, Fault> {
    let rows: Vec<(i64, Vec<u8>)> = sqlx::query_as(query).fetch_all(connection).await?;
    let bad = rows
        .iter()
        .filter(|(_, blob)| unpack::<T>(blob, "row").is_err());
    Ok(bad.map(|&(id, _)| id).collect())
}

async fn damaged_files(connection: &mut SqliteConnection) -> Result<Vec<String>, Fault> {
    let mut found = Vec::new();
    let query = "SELECT user, id, CAST(text AS BLOB) FROM warbands";
    let warbands: Vec<(i64, String, Vec<u8>)> =
        sqlx::query_as(query).fetch_all(&mut *connection).await?;
    for (user, id, bytes) in warbands {
        if !str::from_utf8(&bytes).is_ok_and(|text| Reviewed::of(text).is_ok()) {
            found.push(format!("The warband {id} of user {user} is damaged. They can upload it again, or use /warband delete."));
        }
    }

    for kind in [UploadKind::Scenario, UploadKind::Campaign] {
        let query = "SELECT server, id, CAST(text AS BLOB) FROM uploads WHERE genre = ?";
        let uploads = sqlx::query_as(query).bind(kind);
        let uploads: Vec<(i64, String, Vec<u8>)> = uploads.fetch_all(&mut *connection).await?;
        let reads = |text: &str| match kind {
            UploadKind::Campaign if !FileKind::is_map(text) => CampaignPlan::read(text).is_ok(),
            _ => sandtable_games::load(text, &Default::default()).is_ok(),
        };
        for (server, id, bytes) in uploads {
            if !str::from_utf8(&bytes).is_ok_and(reads) {
                found.push(format!("The {kind} {id} of server {server} is damaged. Its author can upload it again, or a moderator use /{kind} delete."));
            }
        }
    }
    Ok(found)
}
