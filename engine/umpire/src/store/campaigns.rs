//! Campaigns.

use super::{Batch, Store, pack, unpack, values};
use crate::{
    Fault, GameId, ServerId,
    campaign::{Campaign, Ledger, Papers},
};

impl Store {
    pub async fn campaign(&self, id: GameId) -> Result<Option<(Ledger, Papers)>, Fault> {
        let query = "SELECT ledger, papers FROM campaigns WHERE id = ?";
        let row: Option<(Vec<u8>, Vec<u8>)> = self.row(query, values![id]).await?;
        row.map(|(ledger, papers)| Ok((unpack(&ledger, "campaign")?, unpack(&papers, "campaign")?)))
            .transpose()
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
