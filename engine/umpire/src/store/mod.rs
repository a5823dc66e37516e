//! The SQLite database. All SQL is in this module's files.

mod annals;
mod campaigns;
mod copies;
mod damage;
mod departures;
mod erasure;
mod file;
mod games;
mod health;
mod open;
mod posts;
mod restored;
mod settings;
mod survey;
mod uploads;
mod writer;

pub(crate) use annals::Page;
pub use copies::NoCopy;
pub(crate) use damage::Damaged;
pub use file::Database;
pub use health::Finding;
pub(crate) use posts::{Place, Queued};
use sandtable_core::snapshot;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    Arguments, FromRow, SqlitePool,
    sqlite::{SqliteArguments, SqliteRow},
};
use writer::Writer;

use crate::{Fault, GameId, Realm};

pub(crate) struct Store {
    realm: Realm,
    database: Database,
    readers: SqlitePool,
    writer: Writer,
    /// Held by a bot for as long as it runs.
    lock: Option<std::fs::File>,
}

/// What a statement's `?` can stand for.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Integer(i64),
    Text(String),
    Blob(Vec<u8>),
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Integer(number)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text)
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Value {
        Value::Blob(bytes)
    }
}

impl From<GameId> for Value {
    fn from(game: GameId) -> Value {
        Value::Integer(game.0.into())
    }
}

impl From<Realm> for Value {
    fn from(realm: Realm) -> Value {
        Value::Integer(realm as i64)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

macro_rules! values {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::store::Value::from($value)),*]
    };
}
pub(crate) use values;

fn arguments<'a>(
    values: impl IntoIterator<Item = &'a Value>,
) -> Result<SqliteArguments, sqlx::Error> {
    let mut arguments = SqliteArguments::default();
    for value in values {
        let added = match value {
            Value::Null => arguments.add(None::<i64>),
            Value::Integer(number) => arguments.add(number),
            Value::Text(text) => arguments.add(text),
            Value::Blob(bytes) => arguments.add(bytes),
        };
        added.map_err(sqlx::Error::Encode)?;
    }
    Ok(arguments)
}

/// Statements that are written together or not at all.
#[derive(Default)]
pub(crate) struct Batch {
    sql: String,
    values: Vec<Value>,
}

impl Batch {
    fn add(&mut self, statement: &'static str, values: Vec<Value>) -> &mut Batch {
        self.sql.extend([statement, ";"]);
        self.values.extend(values);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.sql.is_empty()
    }
}

impl Store {
    /// Returns once the batch is on disk.
    pub async fn write(&self, batch: Batch) -> Result<(), Fault> {
        self.writer.write(batch).await
    }

    async fn write_one(&self, statement: &'static str, values: Vec<Value>) -> Result<(), Fault> {
        let mut batch = Batch::default();
        batch.add(statement, values);
        self.write(batch).await
    }

    async fn rows<T>(&self, query: &'static str, values: Vec<Value>) -> Result<Vec<T>, Fault>
    where
        T: for<'r> FromRow<'r, SqliteRow> + Send + Unpin,
    {
        Ok(sqlx::query_as_with(query, arguments(&values)?)
            .fetch_all(&self.readers)
            .await?)
    }

    async fn row<T>(&self, query: &'static str, values: Vec<Value>) -> Result<Option<T>, Fault>
    where
        T: for<'r> FromRow<'r, SqliteRow> + Send + Unpin,
    {
        Ok(self.rows(query, values).await?.pop())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        if let Some(lock) = &self.lock {
            // If this fails, the lock ends with the process.
            let _ = lock.unlock();
        }
    }
}

fn pack<T: Serialize>(value: &T) -> Vec<u8> {
    compress(&snapshot::write(value))
}

fn unpack<T: DeserializeOwned>(bytes: &[u8], what: &'static str) -> Result<T, Fault> {
    snapshot::read(&expand(bytes, what)?).map_err(|_| Fault::Unreadable(what))
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    lz4_flex::block::compress_prepend_size(bytes)
}

fn expand(bytes: &[u8], what: &'static str) -> Result<Vec<u8>, Fault> {
    // LZ4 shrinks nothing more than 255 times. A damaged size could ask for gigabytes.
    let sized = lz4_flex::block::uncompressed_size(bytes).ok();
    let sized = sized.filter(|&(size, block)| size / 255 <= block.len());
    let expanded = sized.and_then(|(size, block)| lz4_flex::block::decompress(block, size).ok());
    expanded.ok_or(Fault::Unreadable(what))
}
