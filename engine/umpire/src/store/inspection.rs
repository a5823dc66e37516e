//! A first look at a file, which changes nothing: whether it is ours, and whether it has lost its games.

use std::{io, path::Path};

use sandtable_core::prose;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::{
    Database,
    file::{format_of, parts_of},
};
use crate::{
    Fault,
    model::fault::{SQLITE_CORRUPT, SQLITE_NOTADB, sqlite_code},
};

/// Every format has these tables.
const OUR_TABLES: [&str; 4] = ["_sqlx_migrations", "games", "history", "scenarios"];
/// The bytes in SQLite's smallest page. It takes some shorter files for empty ones.
const SMALLEST_PAGE: u64 = 512;

/// The default is a file that is missing or has nothing in it.
#[derive(Default)]
pub(super) struct Inspection {
    pub format: Option<i64>,
    games: i64,
    /// The bot itself deleted the last of them.
    emptied: bool,
}

impl Inspection {
    /// Whether it has never had a game, as far as it knows.
    pub fn is_unused(&self) -> bool {
        self.games == 0 && !self.emptied
    }
}

impl Database {
    /// Refuses a file that is not ours.
    pub(super) async fn inspect(&self) -> Result<Inspection, Fault> {
        let foreign = || Fault::Foreign(self.url.clone());
        match self.path().metadata().map(|file| file.len()) {
            Ok(0) => return Ok(Inspection::default()),
            Ok(1..SMALLEST_PAGE) => return Err(foreign()),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Inspection::default());
            }
            Err(error) => return Err(self.failed(error)),
        }

        // Even a reader makes a WAL where there is none, unless it is told that nobody is writing.
        let [_, wal, _] = parts_of(self.path());
        let options = self.options.clone().read_only(true);
        let look = async {
            let mut connection = options.immutable(!wal.exists()).connect().await?;
            let inspection = look_into(&mut connection).await;
            connection.close().await?;
            inspection
        };
        match look.await {
            Ok(inspection) => inspection.ok_or_else(foreign),
            Err(error) => Err(match sqlite_code(&error) {
                Some(SQLITE_NOTADB) => foreign(),
                Some(SQLITE_CORRUPT) => self.corrupt(error),
                _ => self.failed(error),
            }),
        }
    }

    /// Also refuses a database that is missing or empty while its copies hold games.
    pub(super) async fn inspect_against_copies(&self) -> Result<Inspection, Fault> {
        let inspection = self.inspect().await?;
        if !inspection.is_unused() {
            return Ok(inspection);
        }
        for (_, copy) in self.copies() {
            if let Some(Inspection {
                games: games @ 1.., ..
            }) = self.inspect_copy(&copy).await
            {
                return Err(Fault::Lost {
                    url: self.url.clone(),
                    copy,
                    games: prose::count(games, "game", "games"),
                    folder: self.copies_folder(),
                });
            }
        }
        Ok(inspection)
    }

    /// `None` if it is of no use as a copy.
    pub(super) async fn inspect_copy(&self, path: &Path) -> Option<Inspection> {
        let copy = Database {
            url: self.url.clone(),
            options: self.options.clone().filename(path),
        };
        let inspection = copy.inspect().await.ok();
        inspection.filter(|inspection| inspection.format.is_some())
    }
}

/// `None` if it is another program's.
async fn look_into(connection: &mut SqliteConnection) -> sqlx::Result<Option<Inspection>> {
    let tables = "SELECT DISTINCT tbl_name FROM sqlite_schema";
    let tables: Vec<String> = sqlx::query_scalar(tables)
        .fetch_all(&mut *connection)
        .await?;
    let has = |table: &str| tables.iter().any(|name| name == table);

    if !OUR_TABLES.into_iter().all(has) {
        // A first start that was cut short leaves an empty list of migrations.
        let is_bare = tables.iter().all(|name| name == "_sqlx_migrations")
            && format_of(connection).await?.is_none();
        let marked =
            "SELECT application_id OR user_version FROM pragma_application_id, pragma_user_version";
        let is_marked: bool = sqlx::query_scalar(marked).fetch_one(connection).await?;
        return Ok((is_bare && !is_marked).then(Inspection::default));
    }

    let counts = match has("custody") {
        true => "SELECT count(*), EXISTS (SELECT 1 FROM custody WHERE emptied) FROM games",
        false => "SELECT count(*), 0 FROM games",
    };
    let (games, emptied) = sqlx::query_as(counts).fetch_one(&mut *connection).await?;
    Ok(Some(Inspection {
        format: format_of(connection).await?,
        games,
        emptied,
    }))
}
