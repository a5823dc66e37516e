//! The servers that the bot has been removed from, and the deletion of all that was theirs.

use sqlx::{query, query_scalar};

use super::{Batch, Store, games::row_id};
use crate::{Fault, GameId, ServerId, model::clock::Moment};

impl Store {
    /// Every server of which anything is stored.
    pub async fn servers(&self) -> Result<Vec<ServerId>, Fault> {
        let sql = "SELECT server FROM games WHERE server IS NOT NULL
            UNION SELECT server FROM channels WHERE server IS NOT NULL
            UNION SELECT server FROM campaigns UNION SELECT server FROM uploads
            UNION SELECT id FROM servers UNION SELECT server FROM departures";
        Ok(query_scalar(sql).fetch_all(&self.readers).await?)
    }

    pub async fn has_left(&self, server: ServerId) -> Result<bool, Fault> {
        let sql = "SELECT server FROM departures WHERE server = ?";
        let read = query(sql).bind(server);
        Ok(read.fetch_optional(&self.readers).await?.is_some())
    }

    /// The servers that the bot was removed from at this moment or before.
    pub async fn left_by(&self, moment: Moment) -> Result<Vec<ServerId>, Fault> {
        let sql = "SELECT server FROM departures WHERE since <= ?";
        let read = query_scalar(sql).bind(moment);
        Ok(read.fetch_all(&self.readers).await?)
    }

    /// An earlier departure keeps its date.
    pub async fn note_departure(&self, server: ServerId, now: Moment) -> Result<(), Fault> {
        let sql = "INSERT OR IGNORE INTO departures VALUES (?, ?)";
        self.write_one(query(sql).bind(server).bind(now)).await
    }

    pub async fn cancel_departure(&self, server: ServerId) -> Result<(), Fault> {
        let sql = "DELETE FROM departures WHERE server = ?";
        self.write_one(query(sql).bind(server)).await
    }

    /// How many of a server's open games have anyone in them. The deserted take no one's room.
    pub async fn attended_games_in(&self, server: ServerId) -> Result<usize, Fault> {
        let sql = "SELECT id FROM games WHERE server = ? AND ended IS NULL AND EXISTS (SELECT 1 FROM members WHERE game = id)";
        let read = query_scalar(sql).bind(server);
        let games: Vec<GameId> = read.fetch_all(&self.readers).await?;
        Ok(games.len())
    }

    /// Deletes all of a server's but its games, to which its campaigns refer.
    pub async fn delete_belongings(&self, server: ServerId) -> Result<(), Fault> {
        let mut batch = Batch::default();
        let campaigns = query_scalar("SELECT id FROM campaigns WHERE server = ?").bind(server);
        for campaign in campaigns.fetch_all(&self.readers).await? {
            batch.forget_controls(campaign);
        }
        for delete in [
            "DELETE FROM campaigns WHERE server = ?",
            "DELETE FROM uploads WHERE server = ?",
            "DELETE FROM images WHERE server = ?",
            "DELETE FROM channels WHERE server = ?",
            "DELETE FROM servers WHERE id = ?",
        ] {
            batch.add(query(delete).bind(server));
        }
        self.write(batch).await
    }

    /// Its scenario goes too, unless another game has the same.
    pub async fn delete_game(&self, game: GameId) -> Result<(), Fault> {
        let read = query_scalar("SELECT scenario FROM games WHERE id = ?").bind(game);
        let scenario: Option<Vec<u8>> = read.fetch_optional(&self.readers).await?;

        let mut batch = Batch::default();
        batch.forget_controls(game);
        let history = query("DELETE FROM history WHERE id BETWEEN ? AND ?");
        batch.add(history.bind(row_id(game, 0)).bind(row_id(game, u32::MAX)));
        for sql in [
            "DELETE FROM outbox WHERE game = ?",
            "UPDATE campaigns SET battle = NULL WHERE battle = ?",
            "DELETE FROM games WHERE id = ?",
        ] {
            batch.add(query(sql).bind(game));
        }
        let sql = "UPDATE custody SET emptied = NOT EXISTS (SELECT 1 FROM games)";
        batch.add(query(sql));
        let sql = "DELETE FROM scenarios WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = hash)";
        batch.add(query(sql).bind(scenario));
        self.write(batch).await
    }
}
