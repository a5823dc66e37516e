//! The SQLite database. All SQL is in this module's files.

mod batch;
mod campaigns;
mod columns;
mod copies;
mod damage;
mod departures;
mod erasure;
mod file;
mod games;
mod health;
mod history;
mod images;
mod inspection;
mod open;
mod posts;
mod restored;
mod settings;
mod summaries;
mod uploads;
mod writer;

pub(crate) use batch::Batch;
use batch::Statement;
pub use copies::NoCopy;
pub(crate) use damage::Damaged;
pub use file::Database;
pub use health::Finding;
pub(crate) use history::Page;
pub(crate) use posts::{Place, Queued};
use sandtable_core::snapshot;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::SqlitePool;
use writer::Writer;

use crate::{Fault, Realm};

pub(crate) struct Store {
    realm: Realm,
    database: Database,
    readers: SqlitePool,
    writer: Writer,
    /// Held by a bot for as long as it runs.
    lock: Option<std::fs::File>,
}

impl Store {
    /// Returns once the batch is on disk.
    pub async fn write(&self, batch: Batch) -> Result<(), Fault> {
        self.writer.write(batch).await
    }

    async fn write_one(&self, statement: Statement) -> Result<(), Fault> {
        let mut batch = Batch::default();
        batch.add(statement);
        self.write(batch).await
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
