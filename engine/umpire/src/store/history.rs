//! A whole game read at one instant, whatever is being written meanwhile.

use std::sync::Arc;

use sandtable_games::{Position, Rules};
use sqlx::SqliteConnection;

use super::{Store, expand, games::row_id, unpack};
use crate::{
    Fault, GameId,
    model::{record::Record, story::Story},
};

/// One step of history, still compressed.
pub(crate) struct Page {
    state: Vec<u8>,
    story: Vec<u8>,
}

impl Page {
    pub fn position(&self, rules: &dyn Rules) -> Result<Arc<dyn Position>, Fault> {
        crate::model::game::resume(rules, &expand(&self.state, "position")?)
    }

    pub fn story(&self) -> Result<Story, Fault> {
        unpack(&self.story, "step")
    }
}

/// A game's record, its scenario and every step.
type StoredHistory = (Record, String, Vec<Page>);

impl Store {
    /// The game may be of either realm.
    pub async fn history(&self, id: GameId) -> Result<Option<StoredHistory>, Fault> {
        let mut reading = self.readers.begin().await?;
        let history = history(&mut reading, id).await;
        reading.commit().await?;
        history
    }
}

/// Outside one transaction, a rewind could put a held step where a published one had been.
pub(super) async fn history(
    reading: &mut SqliteConnection,
    id: GameId,
) -> Result<Option<StoredHistory>, Fault> {
    let game = "SELECT record, text FROM games JOIN scenarios ON hash = scenario WHERE id = ?";
    let game: Option<(Vec<u8>, String)> = sqlx::query_as(game)
        .bind(id)
        .fetch_optional(&mut *reading)
        .await?;
    let steps = "SELECT state, story FROM history WHERE id BETWEEN ? AND ? ORDER BY id";
    let steps: Vec<(Vec<u8>, Vec<u8>)> = sqlx::query_as(steps)
        .bind(row_id(id, 0))
        .bind(row_id(id, u32::MAX))
        .fetch_all(reading)
        .await?;

    let pages = steps
        .into_iter()
        .map(|(state, story)| Page { state, story });
    game.map(|(record, text)| Ok((unpack(&record, "game")?, text, pages.collect())))
        .transpose()
}
