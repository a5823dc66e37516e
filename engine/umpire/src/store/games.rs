//! Games and their histories.

use std::ops::RangeInclusive;

use super::{Batch, Store, Value, compress, expand, pack, unpack, values};
use crate::{
    Fault, GameId, Realm, ServerId, UserId, clock::Moment, game::Game, record::Record, story::Story,
};

/// A step's number is the low bits of its row's id.
const STEP_BITS: u32 = 24;

pub(super) fn row_id(game: GameId, step: u32) -> i64 {
    i64::from(game.0) << STEP_BITS | i64::from(step.min((1 << STEP_BITS) - 1))
}

impl Store {
    /// A game's version, record and scenario.
    pub async fn game(&self, id: GameId) -> Result<Option<(i64, Record, String)>, Fault> {
        let query = "SELECT version, record, text FROM games JOIN scenarios ON hash = scenario WHERE id = ? AND realm = ?";
        let row: Option<(i64, Vec<u8>, String)> = self.row(query, values![id, self.realm]).await?;
        row.map(|(version, record, text)| Ok((version, unpack(&record, "game")?, text)))
            .transpose()
    }

    /// A game's version and record, which can be read whatever state its scenario is in.
    pub async fn record(&self, id: GameId) -> Result<Option<(i64, Record)>, Fault> {
        let query = "SELECT version, record FROM games WHERE id = ? AND realm = ?";
        let row: Option<(i64, Vec<u8>)> = self.row(query, values![id, self.realm]).await?;
        row.map(|(version, record)| Ok((version, unpack(&record, "game")?)))
            .transpose()
    }

    pub async fn is_taken(&self, id: GameId) -> Result<bool, Fault> {
        Ok(self
            .row::<(i64,)>(
                "SELECT 1 FROM games WHERE id = ? UNION SELECT 1 FROM campaigns WHERE id = ?",
                values![id, id],
            )
            .await?
            .is_some())
    }

    pub async fn state(&self, game: GameId, step: u32) -> Result<Vec<u8>, Fault> {
        let row: Option<(Vec<u8>,)> = self
            .row(
                "SELECT state FROM history WHERE id = ?",
                values![row_id(game, step)],
            )
            .await?;
        expand(&row.ok_or(Fault::Unreadable("position"))?.0, "position")
    }

    pub async fn stories(
        &self,
        game: GameId,
        steps: RangeInclusive<u32>,
    ) -> Result<Vec<(u32, Story)>, Fault> {
        self.each_story(game, steps).await?.into_iter().collect()
    }

    /// The same, where one that is damaged does not hide the others.
    pub async fn each_story(
        &self,
        game: GameId,
        steps: RangeInclusive<u32>,
    ) -> Result<Vec<Result<(u32, Story), Fault>>, Fault> {
        let query = "SELECT id, story FROM history WHERE id BETWEEN ? AND ? ORDER BY id";
        let rows: Vec<(i64, Vec<u8>)> = self
            .rows(
                query,
                values![row_id(game, *steps.start()), row_id(game, *steps.end())],
            )
            .await?;
        Ok(rows
            .iter()
            .map(|(id, story)| Ok(((id - row_id(game, 0)) as u32, unpack(story, "step")?)))
            .collect())
    }

    /// The open games in which a user has a part, newest first.
    pub async fn games_of(&self, user: UserId) -> Result<Vec<GameId>, Fault> {
        let query = "SELECT id FROM members JOIN games ON id = game WHERE user = ? AND realm = ? ORDER BY opened DESC, id";
        self.ids(query, values![user, self.realm]).await
    }

    /// Some of a server's games, newest first.
    pub async fn games_in(
        &self,
        server: ServerId,
        skip: u32,
        take: u32,
    ) -> Result<Vec<GameId>, Fault> {
        let query =
            "SELECT id FROM games WHERE server = ? ORDER BY opened DESC, id LIMIT ? OFFSET ?";
        self.ids(query, values![server, i64::from(take), i64::from(skip)])
            .await
    }

    pub async fn open_games_in(&self, server: ServerId) -> Result<Vec<GameId>, Fault> {
        self.ids(
            "SELECT id FROM games WHERE server = ? AND ended IS NULL ORDER BY opened DESC",
            values![server],
        )
        .await
    }

    /// The games that need attention by now.
    pub async fn woken(&self, now: Moment) -> Result<Vec<GameId>, Fault> {
        self.ids(
            "SELECT id FROM games WHERE realm = ? AND wake <= ? ORDER BY wake",
            values![self.realm, now.0],
        )
        .await
    }

    pub async fn let_sleep(&self, game: GameId, until: Moment) -> Result<(), Fault> {
        self.write_one(
            "UPDATE games SET wake = ? WHERE id = ?",
            values![until.0, game],
        )
        .await
    }

    pub(super) async fn ids(
        &self,
        query: &'static str,
        values: Vec<Value>,
    ) -> Result<Vec<GameId>, Fault> {
        Ok(self
            .rows::<(u32,)>(query, values)
            .await?
            .into_iter()
            .map(|(id,)| GameId(id))
            .collect())
    }
}

impl Batch {
    pub fn new_game(&mut self, game: &Game, realm: Realm, now: i64) {
        let hash = game.source.hash.to_vec();
        self.add(
            "INSERT OR IGNORE INTO scenarios VALUES (?, ?)",
            values![hash.clone(), game.source.text.clone()],
        );
        let insert = "INSERT INTO games (id, realm, server, scenario, opened, version, record) VALUES (?, ?, ?, ?, ?, 0, x'')";
        self.add(
            insert,
            values![game.id, realm, game.record.server, hash, now],
        );
        self.add("INSERT INTO places (game) VALUES (?)", values![game.id]);
    }

    /// `wake` is when it next needs attention.
    pub fn save_game(&mut self, game: &Game, wake: Option<Moment>) {
        let wake = wake.map(|moment| moment.0);
        self.add(
            "UPDATE games SET version = ?, record = ?, wake = ? WHERE id = ?",
            values![game.version, pack(&game.record), wake, game.id],
        );
    }

    pub fn end_game(&mut self, game: GameId, now: i64) {
        self.add(
            "UPDATE games SET ended = ? WHERE id = ?",
            values![now, game],
        );
    }

    pub fn set_members(&mut self, game: GameId, users: &[UserId]) {
        self.add("DELETE FROM members WHERE game = ?", values![game]);
        for &user in users {
            self.add("INSERT INTO members VALUES (?, ?)", values![user, game]);
        }
    }

    pub fn add_step(&mut self, game: GameId, step: u32, state: &[u8], story: &Story) {
        self.add(
            "INSERT INTO history VALUES (?, ?, ?)",
            values![row_id(game, step), compress(state), pack(story)],
        );
    }

    pub fn reword_step(&mut self, game: GameId, step: u32, story: &Story) {
        self.add(
            "UPDATE history SET story = ? WHERE id = ?",
            values![pack(story), row_id(game, step)],
        );
    }

    pub fn drop_steps_after(&mut self, game: GameId, step: u32) {
        self.add(
            "DELETE FROM history WHERE id > ? AND id <= ?",
            values![row_id(game, step), row_id(game, u32::MAX)],
        );
    }
}
