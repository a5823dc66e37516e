//! Opens the database: creates it, migrates it, and keeps a second bot out.

use std::{
    fs::File,
    time::{Duration, Instant},
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqlitePoolOptions, SqliteSynchronous},
};

use super::{
    Database, Store,
    file::{format_of, latest_format, suffixed},
    games::SAVED_STEPS,
    restored::{adopt, count_start},
    writer::Writer,
};
use crate::{Clock, Fault, Realm};

/// How long a bot waits for the lock, which a terminal holds while it migrates.
const LOCK_WAIT: Duration = Duration::from_secs(2);
const READERS: u32 = 4;

impl Store {
    pub async fn open(
        url: &str,
        realm: Realm,
        migrations: &Migrator,
        clock: &Clock,
    ) -> Result<Store, Fault> {
        let database = Database::at(url)?;
        database.admit(migrations).await?;
        let mut options = File::options();
        let lock = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(database.lock_path());
        let lock = lock.map_err(|error| database.failed(error))?;
        let patience = match realm {
            Realm::Chat => LOCK_WAIT,
            Realm::Terminal => Duration::ZERO,
        };
        let alone = take(&lock, patience).await;
        if !alone && realm == Realm::Chat {
            return Err(Fault::InUse(url.to_owned()));
        }

        let mut connection = database.prepare(migrations, alone, clock).await?;
        if realm == Realm::Chat {
            let counted = count_start(&mut connection, &lock).await;
            counted.map_err(|error| database.failed(error))?;
        }
        // Every commit empties a reader's cache, so a large one would be of little use.
        let reading = (database.options.clone().read_only(true)).pragma("cache_size", "-128");
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .connect_lazy_with(reading);
        Ok(Store {
            realm,
            database,
            readers,
            writer: Writer::spawn(connection),
            lock: (realm == Realm::Chat).then_some(lock),
        })
    }
}

impl Database {
    /// Refuses a file that must not be written to. A writer changes one just by closing it.
    async fn admit(&self, migrations: &Migrator) -> Result<(), Fault> {
        self.require_own_wal()?;
        match self.inspect_against_copies().await {
            Ok(inspection) if inspection.format > latest_format(migrations) => {
                Err(Fault::Newer(self.url.clone()))
            }
            // The first start on this file was cut short, and the writer will roll it back.
            Err(Fault::Corrupt { .. }) if suffixed(self.path(), "-journal").exists() => Ok(()),
            inspection => inspection.map(drop),
        }
    }

    /// The connection that writes, to a database in the latest format.
    async fn prepare(
        &self,
        migrations: &Migrator,
        alone: bool,
        clock: &Clock,
    ) -> Result<SqliteConnection, Fault> {
        let failed = |error: sqlx::Error| self.failed(error);
        let ours = latest_format(migrations);
        self.create().map_err(|error| self.failed(error))?;
        let writing = (self.options.clone())
            .create_if_missing(true)
            // An order changes a row in each of several pages, and every such page is written whole.
            .page_size(2048)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync leaves the data in the drive's cache.
            .pragma("fullfsync", "ON")
            .pragma("secure_delete", "ON")
            .pragma("temp_store", "MEMORY")
            // A page that many orders change is then copied out of the log once for all of them.
            .pragma("wal_autocheckpoint", "8000");
        let mut connection = writing.connect().await.map_err(failed)?;
        let stored = format_of(&mut connection).await.map_err(failed)?;
        if stored > ours {
            return Err(Fault::Newer(self.url.clone()));
        }
        if stored < ours && !alone {
            return Err(Fault::OlderBot(self.url.clone()));
        }

        self.make_private();
        if let Some(format) = stored.filter(|_| stored < ours) {
            let copied = self.copy_before_migration(format, clock).await;
            copied.map_err(|error| {
                self.failed(format!(
                    "it is migrated only once it has been copied, and {error}"
                ))
            })?;
        }
        if alone {
            let migrated = migrations.run_direct(None, &mut connection, false).await;
            migrated.map_err(|error| self.failed(error))?;
        }
        adopt(&mut connection).await.map_err(failed)?;

        // A read-only file opens without complaint, and would fail at the first order.
        try_writing(&mut connection).await.map_err(failed)?;
        let view = sqlx::raw_sql(SAVED_STEPS).execute(&mut connection);
        view.await.map_err(failed)?;
        Ok(connection)
    }
}

async fn try_writing(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let mut trial = connection.begin_with("BEGIN IMMEDIATE").await?;
    let update = sqlx::query("UPDATE uptime SET id = id");
    update.execute(&mut *trial).await?;
    trial.rollback().await
}

async fn take(lock: &File, patience: Duration) -> bool {
    let start = Instant::now();
    while lock.try_lock().is_err() {
        if start.elapsed() >= patience {
            return false;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    true
}
