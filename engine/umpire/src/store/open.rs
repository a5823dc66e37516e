//! Opens the database: creates it, migrates it, and keeps a second bot out.

use std::{
    fmt::Display,
    fs::File,
    time::{Duration, Instant},
};

use sqlx::{
    ConnectOptions, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Store, writer::Writer};
use crate::{Fault, Realm};

/// How long a bot waits for the lock, which a terminal holds while it migrates.
const LOCK_WAIT: Duration = Duration::from_secs(2);
const READERS: u32 = 4;

impl Store {
    pub async fn open(url: &str, realm: Realm, migrations: &Migrator) -> Result<Store, Fault> {
        let failed = |cause: &dyn Display| Fault::Open {
            url: url.to_owned(),
            cause: cause.to_string(),
        };
        if !url.starts_with("sqlite:") || url.contains(":memory:") || url.contains("mode=memory") {
            return Err(failed(&"it does not name an SQLite file"));
        }
        let options: SqliteConnectOptions = url.parse().map_err(|error| failed(&error))?;
        let options = options.disable_statement_logging();

        let lock = File::create(options.get_filename().with_added_extension("lock"))
            .map_err(|error| failed(&error))?;
        let alone = take(
            &lock,
            if realm == Realm::Chat {
                LOCK_WAIT
            } else {
                Duration::ZERO
            },
        )
        .await;
        if !alone && realm == Realm::Chat {
            return Err(Fault::InUse(url.to_owned()));
        }

        let writing = options
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let mut connection = writing.connect().await.map_err(|error| failed(&error))?;
        let stored = schema_version(&mut connection)
            .await
            .map_err(|error| failed(&error))?;
        let ours = migrations.iter().map(|migration| migration.version).max();
        match stored.cmp(&ours) {
            std::cmp::Ordering::Greater => return Err(Fault::Newer(url.to_owned())),
            std::cmp::Ordering::Less if !alone => return Err(Fault::OlderBot(url.to_owned())),
            _ if alone => migrations
                .run_direct(None, &mut connection, false)
                .await
                .map_err(|error| failed(&error))?,
            _ => {}
        }
        // A read-only file opens without complaint, and would fail at the first order.
        let trial = sqlx::raw_sql("BEGIN IMMEDIATE; UPDATE uptime SET id = id; ROLLBACK");
        sqlx::Executor::execute(&mut connection, trial)
            .await
            .map_err(|error| failed(&error))?;

        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .connect_lazy_with(options.read_only(true));
        Ok(Store {
            realm,
            readers,
            writer: Writer::spawn(connection),
            lock: (realm == Realm::Chat).then_some(lock),
        })
    }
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

async fn schema_version(connection: &mut SqliteConnection) -> Result<Option<i64>, sqlx::Error> {
    let migrated = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    if migrated.fetch_optional(&mut *connection).await?.is_none() {
        return Ok(None);
    }
    sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
        .fetch_one(connection)
        .await
}
