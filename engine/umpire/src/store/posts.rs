//! The outbox, where each game's messages are, and the ids of long buttons.

use sha2::{Digest, Sha256};

use super::{Batch, Store, Value, pack, unpack, values};
use crate::{ChannelId, Fault, GameId, Lane, MessageId, UserId, outbox::Errand};

/// Opens the id of a button whose real id is in the database.
const STORED: char = '#';

/// A row of the outbox.
#[derive(Clone, Debug)]
pub(crate) struct Queued {
    pub id: i64,
    pub game: Option<GameId>,
    pub nonce: String,
    /// `None` if it cannot be read.
    pub errand: Option<Errand>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub lobby: Option<MessageId>,
    pub thread: Option<ChannelId>,
    pub table: Option<MessageId>,
    /// The opener has been told that posts are being refused.
    pub warned: bool,
}

impl From<Lane> for Value {
    fn from(lane: Lane) -> Value {
        match lane {
            Lane::Game(game) => Value::Integer(!i64::from(game.0)),
            Lane::User(user) => user.into(),
            Lane::Channel(channel) => Value::Integer(channel.0.cast_signed() | i64::MIN),
        }
    }
}

impl Store {
    pub async fn lanes(&self) -> Result<Vec<Lane>, Fault> {
        let rows: Vec<(i64,)> = self
            .rows("SELECT DISTINCT lane FROM outbox", values![])
            .await?;
        let lane = |(key,): (i64,)| match (u64::try_from(key), u32::try_from(!key)) {
            (Ok(user), _) => Lane::User(UserId(user)),
            (_, Ok(game)) => Lane::Game(GameId(game)),
            _ => Lane::Channel(ChannelId((key & i64::MAX).cast_unsigned())),
        };
        Ok(rows.into_iter().map(lane).collect())
    }

    /// The first rows of a lane, in order.
    pub async fn queued(&self, lane: Lane, most: u32) -> Result<Vec<Queued>, Fault> {
        let query = "SELECT id, game, nonce, errand FROM outbox WHERE lane = ? ORDER BY id LIMIT ?";
        let rows: Vec<(i64, Option<u32>, String, Vec<u8>)> =
            self.rows(query, values![lane, i64::from(most)]).await?;
        let queued = rows.into_iter().map(|(id, game, nonce, errand)| Queued {
            id,
            game: game.map(GameId),
            nonce,
            errand: unpack(&errand, "post").ok(),
        });
        Ok(queued.collect())
    }

    pub async fn place(&self, game: GameId) -> Result<Place, Fault> {
        let row = self
            .row(
                "SELECT lobby, thread, table_message, warned FROM places WHERE game = ?",
                values![game],
            )
            .await?;
        let (lobby, thread, table, warned): (Option<u64>, Option<u64>, Option<u64>, bool) =
            row.unwrap_or_default();
        Ok(Place {
            lobby: lobby.map(MessageId),
            thread: thread.map(ChannelId),
            table: table.map(MessageId),
            warned,
        })
    }

    pub async fn game_in_thread(&self, thread: ChannelId) -> Result<Option<GameId>, Fault> {
        Ok(self
            .ids("SELECT game FROM places WHERE thread = ?", values![thread])
            .await?
            .pop())
    }

    /// The real id of a button, if it was too long and has been kept here.
    pub async fn control(&self, hash: &str) -> Result<Option<String>, Fault> {
        if !hash.starts_with(STORED) {
            return Ok(None);
        }
        let row: Option<(String,)> = self
            .row(
                "SELECT id FROM controls WHERE hash = ?",
                values![hash.to_owned()],
            )
            .await?;
        Ok(row.map(|(id,)| id))
    }
}

impl Batch {
    pub fn queue(&mut self, lane: Lane, game: Option<GameId>, errand: &Errand) {
        self.add(
            "INSERT INTO outbox (lane, game, errand) VALUES (?, ?, ?)",
            values![lane, game, pack(errand)],
        );
    }

    /// Removes a lane's rows up to and including this one.
    pub fn dequeue(&mut self, lane: Lane, id: i64) {
        self.add(
            "DELETE FROM outbox WHERE lane = ? AND id <= ?",
            values![lane, id],
        );
    }

    pub fn set_place(&mut self, game: GameId, place: Place) {
        let update =
            "UPDATE places SET lobby = ?, thread = ?, table_message = ?, warned = ? WHERE game = ?";
        self.add(
            update,
            values![
                place.lobby,
                place.thread,
                place.table,
                i64::from(place.warned),
                game
            ],
        );
    }

    /// Stores a button's long id, and gives a short one. A game's all sort together.
    pub fn keep_control(&mut self, game: Option<GameId>, id: &str) -> String {
        let code = game.map(|game| game.to_string()).unwrap_or_default();
        let hash = format!("{STORED}{code}:{}", hex::encode(Sha256::digest(id)));
        self.add(
            "INSERT OR IGNORE INTO controls VALUES (?, ?)",
            values![hash.clone(), id.to_owned()],
        );
        hash
    }

    pub fn forget_controls(&mut self, game: GameId) {
        // A semicolon is the character after a colon.
        self.add(
            "DELETE FROM controls WHERE hash > ? AND hash < ?",
            values![format!("{STORED}{game}:"), format!("{STORED}{game};")],
        );
    }
}
