//! The servers that the bot has been removed from, and the deletion of all that was theirs.

use super::{Batch, Store, Value, games::row_id, values};
use crate::{Fault, GameId, ServerId, clock::Moment};

impl Store {
    /// Every server of which anything is stored.
    pub async fn servers(&self) -> Result<Vec<ServerId>, Fault> {
        let query = "SELECT server FROM games WHERE server IS NOT NULL
            UNION SELECT server FROM channels WHERE server IS NOT NULL
            UNION SELECT server FROM campaigns UNION SELECT server FROM uploads
            UNION SELECT id FROM servers UNION SELECT server FROM departures";
        self.server_ids(query, values![]).await
    }

    pub async fn has_left(&self, server: ServerId) -> Result<bool, Fault> {
        let query = "SELECT server FROM departures WHERE server = ?";
        Ok(!self.server_ids(query, values![server]).await?.is_empty())
    }

    /// The servers that the bot was removed from at this moment or before.
    pub async fn left_by(&self, moment: Moment) -> Result<Vec<ServerId>, Fault> {
        let query = "SELECT server FROM departures WHERE since <= ?";
        self.server_ids(query, values![moment.0]).await
    }

    async fn server_ids(
        &self,
        query: &'static str,
        values: Vec<Value>,
    ) -> Result<Vec<ServerId>, Fault> {
        let rows: Vec<(i64,)> = self.rows(query, values).await?;
        let ids = rows.into_iter().map(|(id,)| ServerId(id.cast_unsigned()));
        Ok(ids.collect())
    }

    /// An earlier departure keeps its date.
    pub async fn note_departure(&self, server: ServerId, now: Moment) -> Result<(), Fault> {
        let insert = "INSERT OR IGNORE INTO departures VALUES (?, ?)";
        self.write_one(insert, values![server, now.0]).await
    }

    pub async fn cancel_departure(&self, server: ServerId) -> Result<(), Fault> {
        let delete = "DELETE FROM departures WHERE server = ?";
        self.write_one(delete, values![server]).await
    }

    /// How many of a server's open games have anyone in them. The deserted take no one's room.
    pub async fn attended_games_in(&self, server: ServerId) -> Result<usize, Fault> {
        let query = "SELECT id FROM games WHERE server = ? AND ended IS NULL AND EXISTS (SELECT 1 FROM members WHERE game = id)";
        Ok(self.ids(query, values![server]).await?.len())
    }

    /// Deletes all of a server's but its games, to which its campaigns refer.
    pub async fn delete_belongings(&self, server: ServerId) -> Result<(), Fault> {
        let mut batch = Batch::default();
        let campaigns = "SELECT id FROM campaigns WHERE server = ?";
        for campaign in self.ids(campaigns, values![server]).await? {
            batch.forget_controls(campaign);
        }
        for delete in [
            "DELETE FROM campaigns WHERE server = ?",
            "DELETE FROM uploads WHERE server = ?",
            "DELETE FROM channels WHERE server = ?",
            "DELETE FROM servers WHERE id = ?",
        ] {
            batch.add(delete, values![server]);
        }
        self.write(batch).await
    }

    /// Its scenario goes too, unless another game has the same.
    pub async fn delete_game(&self, game: GameId) -> Result<(), Fault> {
        let scenario = "SELECT scenario FROM games WHERE id = ?";
        let scenario: Option<(Vec<u8>,)> = self.row(scenario, values![game]).await?;

        let mut batch = Batch::default();
        batch.forget_controls(game);
        batch.add("DELETE FROM outbox WHERE game = ?", values![game]);
        batch.add(
            "DELETE FROM history WHERE id BETWEEN ? AND ?",
            values![row_id(game, 0), row_id(game, u32::MAX)],
        );
        batch.add(
            "UPDATE campaigns SET battle = NULL WHERE battle = ?",
            values![game],
        );
        batch.add("DELETE FROM games WHERE id = ?", values![game]);
        batch.add(
            "UPDATE custody SET emptied = NOT EXISTS (SELECT 1 FROM games)",
            values![],
        );
        batch.add(
            "DELETE FROM scenarios WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = hash)",
            values![scenario.map(|(hash,)| hash)],
        );
        self.write(batch).await
    }
}
