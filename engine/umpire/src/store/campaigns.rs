//! Campaigns.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{Batch, Store, pack, unpack};
use crate::{
    Fault, GameId, ServerId,
    campaign::Campaign,
    model::ledger::{Ledger, Papers},
};

pub(super) async fn campaign(
    connection: &mut SqliteConnection,
    id: GameId,
) -> Result<Option<(Ledger, Papers)>, Fault> {
    let read = query_as("SELECT ledger, papers FROM campaigns WHERE id = ?").bind(id);
    let row: Option<(Vec<u8>, Vec<u8>)> = read.fetch_optional(connection).await?;
    row.map(|(ledger, papers)| Ok((unpack(&ledger, "campaign")?, unpack(&papers, "campaign")?)))
        .transpose()
}

impl Store {
    pub async fn campaign(&self, id: GameId) -> Result<Option<(Ledger, Papers)>, Fault> {
        campaign(&mut *self.readers.acquire().await?, id).await
    }

    pub async fn ledger(&self, id: GameId) -> Result<Option<Ledger>, Fault> {
        let sql = "SELECT ledger FROM campaigns WHERE id = ?";
        let read = query_scalar(sql).bind(id);
        let ledger: Option<Vec<u8>> = read.fetch_optional(&self.readers).await?;
        ledger.map(|ledger| unpack(&ledger, "campaign")).transpose()
    }

    pub async fn unfinished_campaigns_in(&self, server: ServerId) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id FROM campaigns WHERE server = ? AND finished = 0 ORDER BY opened DESC LIMIT 25";
        let read = query_scalar(sql).bind(server);
        Ok(read.fetch_all(&self.readers).await?)
    }

    pub async fn battle_of(&self, campaign: GameId) -> Result<Option<GameId>, Fault> {
        let sql = "SELECT battle FROM campaigns WHERE id = ? AND battle IS NOT NULL";
        let read = query_scalar(sql).bind(campaign);
        Ok(read.fetch_optional(&self.readers).await?)
    }

    pub async fn campaign_awaiting(&self, battle: GameId) -> Result<Option<GameId>, Fault> {
        let sql = "SELECT id FROM campaigns WHERE battle = ?";
        let read = query_scalar(sql).bind(battle);
        Ok(read.fetch_optional(&self.readers).await?)
    }

    pub async fn delete_campaign(&self, id: GameId) -> Result<(), Fault> {
        let mut batch = Batch::default();
        batch.forget_controls(id);
        batch.add(query("DELETE FROM campaigns WHERE id = ?").bind(id));
        self.write(batch).await
    }

    /// A server's unfinished campaigns and its latest others, newest first. One that cannot be
    /// read hides no other.
    pub async fn campaigns_in(&self, server: ServerId) -> Result<Vec<Ledger>, Fault> {
        let sql = "SELECT ledger FROM campaigns WHERE server = ? ORDER BY finished, opened DESC, id LIMIT 100";
        let read = query_scalar(sql).bind(server);
        let ledgers: Vec<Vec<u8>> = read.fetch_all(&self.readers).await?;
        Ok(ledgers
            .iter()
            .filter_map(|ledger| unpack(ledger, "campaign").ok())
            .collect())
    }

    /// The campaigns whose battle has ended and has not been taken in.
    pub async fn campaigns_with_news(&self) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT campaigns.id FROM campaigns CROSS JOIN games ON games.id = battle WHERE battle IS NOT NULL AND realm = ? AND ended IS NOT NULL";
        let read = query_scalar(sql).bind(self.realm);
        Ok(read.fetch_all(&self.readers).await?)
    }
}

impl Batch {
    pub fn new_campaign(&mut self, campaign: &Campaign, now: i64) {
        let sql = "INSERT INTO campaigns (id, server, opened, finished, ledger, papers) VALUES (?, ?, ?, 0, x'', ?)";
        self.add(
            query(sql)
                .bind(campaign.ledger.id)
                .bind(campaign.ledger.server)
                .bind(now)
                .bind(pack(&campaign.papers)),
        );
    }

    pub fn save_campaign(&mut self, ledger: &Ledger) {
        let battle = ledger.battle.as_ref().map(|&(game, _)| game);
        let sql = "UPDATE campaigns SET finished = ?, battle = ?, ledger = ? WHERE id = ?";
        self.add(
            query(sql)
                .bind(ledger.over)
                .bind(battle)
                .bind(pack(ledger))
                .bind(ledger.id),
        );
    }
}
