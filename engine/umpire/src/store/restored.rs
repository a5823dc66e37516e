//! Notices that a copy has taken the database's place, and remembers which games that touches.
//!
//! SQLite writes a copy with a rollback journal, and a database that has been opened is in WAL
//! mode. A stopped bot's own file, put back later, has had fewer starts than the lock file counts.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
};

use sqlx::{Connection, SqliteConnection};

use super::{Batch, Database, Store, file::parts_of};
use crate::{Fault, GameId};

const MARK_OPEN_GAMES: &str = "INSERT OR IGNORE INTO restored SELECT id FROM games WHERE ended IS NULL AND server IS NOT NULL";
/// Where SQLite's header has 1 for a rollback journal, or 2 for a WAL.
const JOURNAL_BYTE: usize = 18;

impl Database {
    /// Refuses a copy that was put beside the old database's WAL, which SQLite would apply to it.
    /// This process must not have it open, since closing the file would drop its locks.
    pub(super) fn require_own_wal(&self) -> Result<(), Fault> {
        let [file, wal, _] = parts_of(self.path());
        let mut header = [0; JOURNAL_BYTE + 1];
        let is_mixed = wal.metadata().is_ok_and(|wal| wal.len() > 0)
            && (File::open(file).and_then(|mut file| file.read_exact(&mut header))).is_ok()
            && header.starts_with(b"SQLite format 3")
            && header[JOURNAL_BYTE] == 1;
        match is_mixed {
            true => Err(Fault::StaleWal(self.url.clone())),
            false => Ok(()),
        }
    }
}

/// Puts a database in WAL mode. If it was a copy, its games are marked first.
pub(super) async fn adopt(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let mode = sqlx::query_scalar("PRAGMA journal_mode");
    let mode: String = mode.fetch_one(&mut *connection).await?;
    if mode != "wal" {
        for statement in [MARK_OPEN_GAMES, "PRAGMA journal_mode = WAL"] {
            sqlx::query(statement).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

/// Counts a bot's start in the database and then in its lock file, which is thus never ahead of
/// the database that it was written with.
pub(super) async fn count_start(
    connection: &mut SqliteConnection,
    mut lock: &File,
) -> sqlx::Result<()> {
    let counted: i64 = io::read_to_string(lock)
        .unwrap_or_default()
        .parse()
        .unwrap_or(0);
    let mut writing = connection.begin_with("BEGIN IMMEDIATE").await?;
    let count = "UPDATE custody SET starts = max(starts, ?) + 1 RETURNING starts";
    let is_behind = sqlx::query_scalar("SELECT starts < ? FROM custody").bind(counted);
    if is_behind.fetch_one(&mut *writing).await? {
        sqlx::query(MARK_OPEN_GAMES).execute(&mut *writing).await?;
    }
    let starts = sqlx::query_scalar(count).bind(counted);
    let starts: i64 = starts.fetch_one(&mut *writing).await?;
    writing.commit().await?;

    lock.set_len(0)?;
    lock.rewind()?;
    Ok(write!(lock, "{starts}")?)
}

impl Store {
    pub async fn restored_games(&self) -> Result<Vec<GameId>, Fault> {
        let read = sqlx::query_scalar("SELECT game FROM restored");
        Ok(read.fetch_all(&self.readers).await?)
    }
}

impl Batch {
    /// Its table may since have become a recap, so the next one is a new message.
    pub fn settle_restored(&mut self, game: GameId) {
        self.add(sqlx::query("DELETE FROM restored WHERE game = ?").bind(game));
        let forget_table = "UPDATE places SET table_message = NULL WHERE game = ?";
        self.add(sqlx::query(forget_table).bind(game));
    }
}
