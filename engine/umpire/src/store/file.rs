//! The database as a file: where it is, who may read it, and which format it is in.

use std::{
    fmt::Display,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sqlx::{ConnectOptions, SqliteConnection, migrate::Migrator, sqlite::SqliteConnectOptions};

use crate::Fault;

/// A database that can be copied and examined beside a running bot. Neither changes it.
#[derive(Clone, Debug)]
pub struct Database {
    pub(super) url: String,
    pub(super) options: SqliteConnectOptions,
}

impl Database {
    /// Reads `sqlite://PATH`, and touches nothing.
    pub fn at(url: &str) -> Result<Database, Fault> {
        let failed = |cause: String| Fault::Open {
            url: url.to_owned(),
            cause,
        };
        if !url.starts_with("sqlite:") || url.contains(":memory:") || url.contains("mode=memory") {
            return Err(failed("it does not name an SQLite file".to_owned()));
        }
        let options = url.parse::<SqliteConnectOptions>();
        let options = options.map_err(|error| failed(error.to_string()))?;
        Ok(Database {
            url: url.to_owned(),
            options: options.disable_statement_logging(),
        })
    }

    pub fn path(&self) -> &Path {
        self.options.get_filename()
    }

    pub(super) fn lock_path(&self) -> PathBuf {
        self.path().with_added_extension("lock")
    }

    pub(super) fn failed(&self, cause: impl Display) -> Fault {
        Fault::Open {
            url: self.url.clone(),
            cause: cause.to_string(),
        }
    }

    pub(super) fn corrupt(&self, cause: impl Display) -> Fault {
        Fault::Corrupt {
            url: self.url.clone(),
            cause: cause.to_string(),
        }
    }

    /// A connection that cannot write, not even to fold the WAL into the file as it closes.
    pub(super) async fn read(&self) -> Result<SqliteConnection, sqlx::Error> {
        self.options.clone().read_only(true).connect().await
    }

    /// Makes an empty file for its owner alone, whose mode SQLite then gives to the WAL. An
    /// existing one is not opened, since closing it would drop this process's locks on it.
    pub(super) fn create(&self) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.write(true).create_new(true).open(self.path()) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }

    /// Those of its files and copies that someone besides their owner may use, and the modes that
    /// they should have.
    pub(super) fn exposed(&self) -> Vec<(PathBuf, fs::Permissions)> {
        let copies = self.copies().into_iter().map(|(_, path)| path);
        let paths = parts_of(self.path()).into_iter();
        (paths.chain([self.copies_folder()]).chain(copies))
            .filter_map(|path| tightened(&path).map(|mode| (path, mode)))
            .collect()
    }

    pub(super) fn make_private(&self) {
        for (path, mode) in self.exposed() {
            if let Err(error) = fs::set_permissions(&path, mode) {
                tracing::warn!(%error, "other users of this machine may be able to read {}", path.display());
            }
        }
    }
}

/// A database's file, and the two that SQLite keeps beside it.
pub(super) fn parts_of(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|suffix| suffixed(path, suffix))
}

pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

/// A file's mode without its group's and others' rights, if they have any.
#[cfg(unix)]
fn tightened(path: &Path) -> Option<fs::Permissions> {
    use std::os::unix::fs::PermissionsExt;

    let mode = fs::metadata(path).ok()?.permissions().mode();
    (mode & 0o077 != 0).then(|| fs::Permissions::from_mode(mode & 0o700))
}

/// Elsewhere a file takes the rights of its folder.
#[cfg(not(unix))]
fn tightened(_: &Path) -> Option<fs::Permissions> {
    None
}

/// The number of the last migration that a database has had, if it has had any.
pub(super) async fn format_of(connection: &mut SqliteConnection) -> sqlx::Result<Option<i64>> {
    let migrated = sqlx::query("SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    if migrated.fetch_optional(&mut *connection).await?.is_none() {
        return Ok(None);
    }
    sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
        .fetch_one(connection)
        .await
}

pub(super) fn latest_format(migrations: &Migrator) -> Option<i64> {
    migrations.iter().map(|migration| migration.version).max()
}
