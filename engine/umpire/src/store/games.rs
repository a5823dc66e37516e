//! Games and their histories.

use std::ops::RangeInclusive;

use sqlx::{query, query_as, query_scalar, query_with};

use super::{Batch, Store, compress, expand, pack, unpack};
use crate::{
    Fault, GameId, Realm, ServerId, UserId,
    model::{clock::Moment, game::Game, record::Record, story::Story},
};

/// A step's number is the low bits of its row's id.
const STEP_BITS: u32 = 24;

const ADD_STEP: &str = "INSERT INTO history VALUES (?, ?, ?)";

/// Makes an order's two writes one statement, since each costs a trip to the connection's thread.
/// It lasts as long as the connection, and is no part of the stored format.
pub(super) const SAVED_STEPS: &str = "
    CREATE TEMP VIEW saved_steps (id, state, story, version, record, wake, game)
        AS VALUES (0, 0, 0, 0, 0, 0, 0);
    CREATE TEMP TRIGGER save_step INSTEAD OF INSERT ON saved_steps BEGIN
        INSERT INTO history VALUES (new.id, new.state, new.story);
        UPDATE games SET version = new.version, record = new.record, wake = new.wake
            WHERE id = new.game;
    END";

pub(super) fn row_id(game: GameId, step: u32) -> i64 {
    i64::from(game.0) << STEP_BITS | i64::from(step.min((1 << STEP_BITS) - 1))
}

impl Store {
    /// A game's version, record and scenario.
    pub async fn game(&self, id: GameId) -> Result<Option<(i64, Record, String)>, Fault> {
        let sql = "SELECT version, record, text FROM games JOIN scenarios ON hash = scenario WHERE id = ? AND realm = ?";
        let read = query_as(sql).bind(id).bind(self.realm);
        let row: Option<(i64, Vec<u8>, String)> = read.fetch_optional(&self.readers).await?;
        row.map(|(version, record, text)| Ok((version, unpack(&record, "game")?, text)))
            .transpose()
    }

    /// A game's version and record, which can be read whatever state its scenario is in.
    pub async fn record(&self, id: GameId) -> Result<Option<(i64, Record)>, Fault> {
        let sql = "SELECT version, record FROM games WHERE id = ? AND realm = ?";
        let read = query_as(sql).bind(id).bind(self.realm);
        let row: Option<(i64, Vec<u8>)> = read.fetch_optional(&self.readers).await?;
        row.map(|(version, record)| Ok((version, unpack(&record, "game")?)))
            .transpose()
    }

    pub async fn is_taken(&self, id: GameId) -> Result<bool, Fault> {
        let sql = "SELECT 1 FROM games WHERE id = ?1 UNION SELECT 1 FROM campaigns WHERE id = ?1";
        let read = query(sql).bind(id);
        Ok(read.fetch_optional(&self.readers).await?.is_some())
    }

    pub async fn state(&self, game: GameId, step: u32) -> Result<Vec<u8>, Fault> {
        let sql = "SELECT state FROM history WHERE id = ?";
        let read = query_scalar(sql).bind(row_id(game, step));
        let state: Option<Vec<u8>> = read.fetch_optional(&self.readers).await?;
        expand(&state.ok_or(Fault::Unreadable("position"))?, "position")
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
        let sql = "SELECT id, story FROM history WHERE id BETWEEN ? AND ? ORDER BY id";
        let read = query_as(sql)
            .bind(row_id(game, *steps.start()))
            .bind(row_id(game, *steps.end()));
        let rows: Vec<(i64, Vec<u8>)> = read.fetch_all(&self.readers).await?;
        Ok(rows
            .iter()
            .map(|(id, story)| Ok(((id - row_id(game, 0)) as u32, unpack(story, "step")?)))
            .collect())
    }

    /// The open games in which a user has a part, newest first.
    pub async fn games_of(&self, user: UserId) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id FROM members JOIN games ON id = game WHERE user = ? AND realm = ? ORDER BY opened DESC, id";
        let read = query_scalar(sql).bind(user).bind(self.realm);
        Ok(read.fetch_all(&self.readers).await?)
    }

    /// Some of a server's games, newest first.
    pub async fn games_in(
        &self,
        server: ServerId,
        skip: u32,
        take: u32,
    ) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id FROM games WHERE server = ? ORDER BY opened DESC, id LIMIT ? OFFSET ?";
        let read = query_scalar(sql).bind(server).bind(take).bind(skip);
        Ok(read.fetch_all(&self.readers).await?)
    }

    pub async fn open_games_in(&self, server: ServerId) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id FROM games WHERE server = ? AND ended IS NULL ORDER BY opened DESC";
        let read = query_scalar(sql).bind(server);
        Ok(read.fetch_all(&self.readers).await?)
    }

    /// The records of a server's open map campaigns and its latest others, newest first. One that cannot
    /// be read hides no other.
    pub async fn maps_in(&self, server: ServerId) -> Result<Vec<(GameId, Record)>, Fault> {
        let sql = "SELECT id, record FROM games WHERE server = ? AND is_map ORDER BY ended IS NOT NULL, opened DESC, id LIMIT 600";
        let rows: Vec<(GameId, Vec<u8>)> =
            query_as(sql).bind(server).fetch_all(&self.readers).await?;
        let read = |(id, record): (GameId, Vec<u8>)| Some((id, unpack(&record, "game").ok()?));
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// The games that need attention by now.
    pub async fn woken(&self, now: Moment) -> Result<Vec<GameId>, Fault> {
        let sql = "SELECT id FROM games WHERE realm = ? AND wake <= ? ORDER BY wake";
        let read = query_scalar(sql).bind(self.realm).bind(now);
        Ok(read.fetch_all(&self.readers).await?)
    }

    pub async fn let_sleep(&self, game: GameId, until: Moment) -> Result<(), Fault> {
        let sql = "UPDATE games SET wake = ? WHERE id = ?";
        self.write_one(query(sql).bind(until).bind(game)).await
    }
}

impl Batch {
    pub fn new_game(&mut self, game: &Game, realm: Realm, now: i64) {
        let sql = "INSERT OR IGNORE INTO scenarios VALUES (?, ?)";
        self.add(query(sql).bind(game.source.hash).bind(&game.source.text));
        let sql = "INSERT INTO games (id, realm, server, scenario, opened, is_map, version, record) VALUES (?, ?, ?, ?, ?, ?, 0, x'')";
        self.add(
            query(sql)
                .bind(game.id)
                .bind(realm)
                .bind(game.record.server)
                .bind(game.source.hash)
                .bind(now)
                .bind(game.record.is_map()),
        );
        self.add(query("INSERT INTO places (game) VALUES (?)").bind(game.id));
    }

    /// `wake` is when it next needs attention.
    pub fn save_game(&mut self, game: &Game, wake: Option<Moment>) {
        let statement = match self.take_last(ADD_STEP) {
            Some(step) => query_with("INSERT INTO saved_steps VALUES (?, ?, ?, ?, ?, ?, ?)", step),
            None => query("UPDATE games SET version = ?, record = ?, wake = ? WHERE id = ?"),
        };
        self.add(
            statement
                .bind(game.version)
                .bind(pack(&game.record))
                .bind(wake)
                .bind(game.id),
        );
    }

    pub fn end_game(&mut self, game: GameId, now: i64) {
        let sql = "UPDATE games SET ended = ? WHERE id = ?";
        self.add(query(sql).bind(now).bind(game));
    }

    pub fn set_members(&mut self, game: GameId, users: &[UserId]) {
        self.add(query("DELETE FROM members WHERE game = ?").bind(game));
        for &user in users {
            let sql = "INSERT INTO members VALUES (?, ?)";
            self.add(query(sql).bind(user).bind(game));
        }
    }

    pub fn add_step(&mut self, game: GameId, step: u32, state: &[u8], story: &Story) {
        self.add(
            query(ADD_STEP)
                .bind(row_id(game, step))
                .bind(compress(state))
                .bind(pack(story)),
        );
    }

    pub fn reword_step(&mut self, game: GameId, step: u32, story: &Story) {
        let sql = "UPDATE history SET story = ? WHERE id = ?";
        self.add(query(sql).bind(pack(story)).bind(row_id(game, step)));
    }

    pub fn drop_steps_after(&mut self, game: GameId, step: u32) {
        let sql = "DELETE FROM history WHERE id > ? AND id <= ?";
        self.add(
            query(sql)
                .bind(row_id(game, step))
                .bind(row_id(game, u32::MAX)),
        );
    }
}
