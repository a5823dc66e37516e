//! Campaigns.

use sqlx::SqliteConnection;

use super::{Batch, Store, pack, unpack, values};
use crate::{
    Fault, GameId, ServerId,
    campaign::{Campaign, Ledger, Papers},
};

pub(super) async fn campaign(
    connection: &mut SqliteConnection,
    id: GameId,
) -> Result<Option<(Ledger, Papers)>, Fault> {
    let query = sqlx::query_as("SELECT ledger, papers FROM campaigns WHERE id = ?").bind(id.0);
    let row: Option<(Vec<u8>, Vec<u8>)> = query.fetch_optional(connection).await?;
    row.map(|(ledger, papers)| Ok((unpack(&ledger, "campaign")?, unpack(&papers, "campaign")?)))
        .transpose()
}

impl Store {
    pub async fn campaign(&self, id: GameId) -> Result<Option<(Ledger, Papers)>, Fault> {
        campaign(&mut *self.readers.acquire().await?, id).await
    }

    pub async fn ledger(&self, id: GameId) -> Result<Option<Ledger>, Fault> {
        let query = "SELECT ledger FROM campaigns WHERE id = ?";
        let row: Option<(Vec<u8>,)> = self.row(query, values![id]).await?;
        row.map(|(ledger,)| unpack(&ledger, "campaign")).transpose()
    }

    pub async fn unfinished_campaigns_in(&self, server: ServerId) -> Result<Vec<GameId>, Fault> {
        let query = "SELECT id FROM campaigns WHERE server = ? AND finished = 0 ORDER BY opened DESC LIMIT 25";
        self.ids(query, values![server]).await
    }

    pub async fn battle_of(&self, campaign: GameId) -> Result<Option<GameId>, Fault> {
        let query = "SELECT battle FROM campaigns WHERE id = ? AND battle IS NOT NULL";
        Ok(self.ids(query, values![campaign]).await?.pop())
    }

    pub async fn campaign_awaiting(&self, battle: GameId) -> Result<Option<GameId>, Fault> {
        let query = "SELECT id FROM campaigns WHERE battle = ?";
        Ok(self.ids(query, values![battle]).await?.pop())
    }

    pub async fn delete_campaign(&self, id: GameId) -> Result<(), Fault> {
        let mut batch = Batch::default();
        batch.forget_controls(id);
        batch.add("DELETE FROM campaigns WHERE id = ?", values![id]);
        self.write(batch).await
    }

    /// A server's unfinished campaigns and its latest others, newest first. One that cannot be
    /// read hides no other.
    pub async fn campaigns_in(&self, server: ServerId) -> Result<Vec<Ledger>, Fault> {
        let query = "SELECT ledger FROM campaigns WHERE server = ? ORDER BY finished, opened DESC, id LIMIT 100";
        let rows: Vec<(Vec<u8>,)> = self.rows(query, values![server]).await?;
        Ok(rows
            .iter()
            .filter_map(|(ledger,)| unpack(ledger, "campaign").ok())
            .collect())
    }

    /// The campaigns whose battle has ended and has not been taken in.
    pub async fn campaigns_with_news(&self) -> Result<Vec<GameId>, Fault> {
        let query = "SELECT campaigns.id FROM campaigns CROSS JOIN games ON games.id = battle WHERE battle IS NOT NULL AND realm = ? AND ended IS NOT NULL";
        self.ids(query, values![self.realm]).await
    }
}

impl Batch {
    pub fn new_campaign(&mut self, campaign: &Campaign, now: i64) {
        let ledger = &campaign.ledger;
        self.add(
            "INSERT INTO campaigns (id, server, opened, finished, ledger, papers) VALUES (?, ?, ?, 0, x'', ?)",
            values![ledger.id, ledger.server, now, pack(&campaign.papers)],
        );
    }

    pub fn save_campaign(&mut self, ledger: &Ledger) {
        let battle = ledger.battle.as_ref().map(|&(game, _)| game);
        self.add(
            "UPDATE campaigns SET finished = ?, battle = ?, ledger = ? WHERE id = ?",
            values![i64::from(ledger.over), battle, pack(ledger), ledger.id],
        );
    }
}
