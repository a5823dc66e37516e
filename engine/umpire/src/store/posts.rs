//! The outbox, where each game's messages are, and the ids of long buttons.

use sha2::{Digest, Sha256};
use sqlx::{FromRow, Row, query, query_as, query_scalar, sqlite::SqliteRow};

use super::{Batch, Store, pack, unpack};
use crate::{ChannelId, Fault, GameId, MessageId, Queue, model::outbox::OutboxRow};

/// Opens the id of a button whose real id is in the database.
const STORED: char = '#';

/// A row of the outbox as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Queued {
    pub id: i64,
    pub game: Option<GameId>,
    pub nonce: String,
    /// `None` if it cannot be read.
    pub content: Option<OutboxRow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub lobby: Option<MessageId>,
    pub thread: Option<ChannelId>,
    pub table: Option<MessageId>,
    /// The opener has been told that posts are being refused.
    pub warned: bool,
}

impl FromRow<'_, SqliteRow> for Queued {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Queued> {
        Ok(Queued {
            id: row.try_get("id")?,
            game: row.try_get("game")?,
            nonce: row.try_get("nonce")?,
            content: unpack(row.try_get("errand")?, "post").ok(),
        })
    }
}

impl FromRow<'_, SqliteRow> for Place {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Place> {
        Ok(Place {
            lobby: row.try_get("lobby")?,
            thread: row.try_get("thread")?,
            table: row.try_get("table_message")?,
            warned: row.try_get("warned")?,
        })
    }
}

impl Store {
    pub async fn queues(&self) -> Result<Vec<Queue>, Fault> {
        let sql = "SELECT DISTINCT lane FROM outbox";
        Ok(query_scalar(sql).fetch_all(&self.readers).await?)
    }

    /// The first rows of a queue, in order.
    pub async fn queued(&self, queue: Queue, most: u32) -> Result<Vec<Queued>, Fault> {
        let sql = "SELECT id, game, nonce, errand FROM outbox WHERE lane = ? ORDER BY id LIMIT ?";
        let read = query_as(sql).bind(queue).bind(most);
        Ok(read.fetch_all(&self.readers).await?)
    }

    pub async fn place(&self, game: GameId) -> Result<Place, Fault> {
        let sql = "SELECT lobby, thread, table_message, warned FROM places WHERE game = ?";
        let read = query_as(sql).bind(game);
        let place: Option<Place> = read.fetch_optional(&self.readers).await?;
        Ok(place.unwrap_or_default())
    }

    pub async fn game_in_thread(&self, thread: ChannelId) -> Result<Option<GameId>, Fault> {
        let sql = "SELECT game FROM places WHERE thread = ?";
        let read = query_scalar(sql).bind(thread);
        Ok(read.fetch_optional(&self.readers).await?)
    }

    /// The real id of a button, if it was too long and has been kept here.
    pub async fn control(&self, hash: &str) -> Result<Option<String>, Fault> {
        if !hash.starts_with(STORED) {
            return Ok(None);
        }
        let read = query_scalar("SELECT id FROM controls WHERE hash = ?").bind(hash);
        Ok(read.fetch_optional(&self.readers).await?)
    }
}

impl Batch {
    pub fn enqueue(&mut self, queue: Queue, game: Option<GameId>, content: &OutboxRow) {
        let sql = "INSERT INTO outbox (lane, game, errand) VALUES (?, ?, ?)";
        self.add(query(sql).bind(queue).bind(game).bind(pack(content)));
    }

    /// Removes a queue's rows up to and including this one.
    pub fn dequeue(&mut self, queue: Queue, id: i64) {
        let sql = "DELETE FROM outbox WHERE lane = ? AND id <= ?";
        self.add(query(sql).bind(queue).bind(id));
    }

    pub fn set_place(&mut self, game: GameId, place: Place) {
        let sql =
            "UPDATE places SET lobby = ?, thread = ?, table_message = ?, warned = ? WHERE game = ?";
        self.add(
            query(sql)
                .bind(place.lobby)
                .bind(place.thread)
                .bind(place.table)
                .bind(place.warned)
                .bind(game),
        );
    }

    /// Stores a button's long id, and gives a short one. A game's all sort together.
    pub fn keep_control(&mut self, game: Option<GameId>, id: &str) -> String {
        let code = game.map(|game| game.to_string()).unwrap_or_default();
        let hash = format!("{STORED}{code}:{}", hex::encode(Sha256::digest(id)));
        let sql = "INSERT OR IGNORE INTO controls VALUES (?, ?)";
        self.add(query(sql).bind(&hash).bind(id));
        hash
    }

    pub fn forget_controls(&mut self, game: GameId) {
        // A semicolon is the character after a colon.
        let (after, before) = (format!("{STORED}{game}:"), format!("{STORED}{game};"));
        let sql = "DELETE FROM controls WHERE hash > ? AND hash < ?";
        self.add(query(sql).bind(after).bind(before));
    }
}
