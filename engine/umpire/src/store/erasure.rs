//! Finds the rows that hold a user, and gets what has been deleted out of the files.

use std::time::Duration;

use sandtable_core::snapshot;
use sqlx::{ConnectOptions, Connection, query, query_as, query_scalar};

use super::{Batch, Store, expand, pack, unpack};
use crate::{
    ChannelId, Fault, GameId, Queue, UserId,
    model::{outbox::OutboxRow, record::Record},
};

/// How long emptying the WAL may wait for readers. No order can be written meanwhile.
const SWEEP_WAIT: Duration = Duration::from_millis(40);

/// A row of the outbox, in any queue.
pub(crate) struct Pending {
    id: i64,
    nonce: String,
    pub game: Option<GameId>,
    pub content: OutboxRow,
}

impl Store {
    pub async fn games_holding(&self, user: UserId) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id, record FROM games WHERE id > ? ORDER BY id LIMIT 128";
        self.holding(sql, user, |id| GameId(id as u32)).await
    }

    pub async fn campaigns_holding(&self, user: UserId) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id, ledger FROM campaigns WHERE id > ? ORDER BY id LIMIT 128";
        self.holding(sql, user, |id| GameId(id as u32)).await
    }

    pub async fn channels_holding(&self, user: UserId) -> Result<Vec<ChannelId>, Fault> {
        let sql = "SELECT id, kit FROM channels WHERE id > ? ORDER BY id LIMIT 128";
        self.holding(sql, user, |id| ChannelId(id.cast_unsigned()))
            .await
    }

    /// The rows whose blobs have the bytes of a user's id, which may be by chance. They are read a
    /// page at a time. An index would be quicker, but every order would pay for it.
    async fn holding<T>(
        &self,
        page_after: &'static str,
        user: UserId,
        key: fn(i64) -> T,
    ) -> Result<Vec<T>, Fault> {
        let wanted = snapshot::write(&user);
        let holds = |bytes: Vec<u8>| bytes.windows(wanted.len()).any(|some| some == wanted);
        let (mut found, mut after) = (Vec::new(), i64::MIN);
        loop {
            let read = query_as(page_after).bind(after);
            let page: Vec<(i64, Vec<u8>)> = read.fetch_all(&self.readers).await?;
            if page.is_empty() {
                return Ok(found);
            }
            for (id, blob) in page {
                after = id;
                if expand(&blob, "row").is_ok_and(holds) {
                    found.push(key(id));
                }
            }
        }
    }

    /// Every post that waits and can be read.
    pub async fn pending(&self) -> Result<Vec<Pending>, Fault> {
        let sql = "SELECT id, nonce, game, errand FROM outbox";
        let rows: Vec<(i64, String, Option<GameId>, Vec<u8>)> =
            query_as(sql).fetch_all(&self.readers).await?;
        let pending = rows.into_iter().filter_map(|(id, nonce, game, content)| {
            Some(Pending {
                id,
                nonce,
                game,
                content: unpack(&content, "post").ok()?,
            })
        });
        Ok(pending.collect())
    }

    /// Every long button's hash and id.
    pub async fn controls(&self) -> Result<Vec<(String, String)>, Fault> {
        let sql = "SELECT hash, id FROM controls";
        Ok(query_as(sql).fetch_all(&self.readers).await?)
    }

    /// Folds the WAL into the file and empties it, since it holds pages as they were before a
    /// deletion. It says whether it could, which a long read such as a copy prevents.
    pub async fn sweep(&self) -> Result<bool, Fault> {
        let options = self.database.options.clone().busy_timeout(SWEEP_WAIT);
        let mut connection = options.connect().await?;
        // The first does most of the work, and holds up no writer.
        query("PRAGMA wal_checkpoint(PASSIVE)")
            .execute(&mut connection)
            .await?;
        let is_blocked: bool = query_scalar("PRAGMA wal_checkpoint(TRUNCATE)")
            .fetch_one(&mut connection)
            .await?;
        connection.close().await?;
        Ok(!is_blocked)
    }
}

impl Batch {
    /// Replaces the record that was read at `version`.
    pub fn rewrite_record(&mut self, game: GameId, version: i64, record: &Record) {
        let sql = "UPDATE games SET version = ?, record = ? WHERE id = ?";
        self.add(query(sql).bind(version + 1).bind(pack(record)).bind(game));
    }

    /// If the post has gone meanwhile, another may have its id, but none has its nonce.
    pub fn rewrite_post(&mut self, post: Pending) {
        let sql = "UPDATE outbox SET errand = ? WHERE id = ? AND nonce = ?";
        self.add(
            query(sql)
                .bind(pack(&post.content))
                .bind(post.id)
                .bind(post.nonce),
        );
    }

    pub fn delete_control(&mut self, hash: String) {
        self.add(query("DELETE FROM controls WHERE hash = ?").bind(hash));
    }

    /// Deletes the rows that are a user's alone.
    pub fn delete_user(&mut self, user: UserId) {
        self.add(query("DELETE FROM outbox WHERE lane = ?").bind(Queue::User(user)));
        for delete in [
            "DELETE FROM members WHERE user = ?",
            "DELETE FROM uploads WHERE author = ?",
            "UPDATE images SET author = NULL, due = 0 WHERE author = ?",
            "DELETE FROM warbands WHERE user = ?",
            "DELETE FROM channels WHERE user = ?",
            "DELETE FROM users WHERE id = ?",
        ] {
            self.add(query(delete).bind(user));
        }
    }
}
