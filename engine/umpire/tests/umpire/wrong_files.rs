//! A file that is not Sandtable's database is refused, and left exactly as it was.

use std::{fs, path::Path};

use sandtable_umpire::{Clock, Database, Finding, Realm, Umpire};
use sqlx::SqlitePool;

use crate::{club::*, copies::names_in};

const OTHER_PROGRAMS: [&str; 5] = [
    "CREATE TABLE recipes (name TEXT)",
    "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name TEXT)",
    "CREATE TABLE games (name TEXT); CREATE TABLE history (name TEXT)",
    "CREATE TABLE _sqlx_migrations (version, description);
    INSERT INTO _sqlx_migrations VALUES (1, 'games'); CREATE TABLE games (name TEXT)",
    "PRAGMA application_id = 7",
];

/// The name, mode and bytes of every file.
fn all_in(folder: &Path) -> Vec<(String, fs::Permissions, Vec<u8>)> {
    let file = |name: String| {
        let path = folder.join(&name);
        let mode = path.metadata().unwrap().permissions();
        (name, mode, fs::read(path).unwrap())
    };
    names_in(folder).into_iter().map(file).collect()
}

async fn is_refused_untouched(folder: &Path) {
    let (before, words) = (all_in(folder), "is not a Sandtable database");
    for realm in [Realm::Chat, Realm::Terminal] {
        let config = config(folder, realm, &Clock::default()).await;
        let database = Database::at(&config.url).unwrap();
        let findings = database.examine(config.migrations).await;
        assert!(
            matches!(&findings[..], [Finding::Flaw(flaw)] if flaw.contains(words)),
            "{findings:?}"
        );
        let copied = database.copy_to(&folder.join("copy.db")).await;
        assert!(copied.unwrap_err().to_string().contains(words));
        let refusal = Umpire::open(config).await.err().unwrap();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
    assert!(all_in(folder) == before, "{:?}", names_in(folder));
}

#[tokio::test]
async fn another_programs_database_is_refused_untouched() {
    for sql in OTHER_PROGRAMS {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.db"), "").unwrap();
        fs::write(folder.path().join("games.db.lock"), "theirs").unwrap();
        let pool = SqlitePool::connect(&url(folder.path())).await.unwrap();
        sqlx::raw_sql(sql).execute(&pool).await.unwrap();
        pool.close().await;
        is_refused_untouched(folder.path()).await;
    }
}

#[tokio::test]
async fn a_file_that_is_no_database_is_refused_untouched() {
    for text in ["\n", "DISCORD_TOKEN=", &"a long letter ".repeat(500)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.db"), text).unwrap();
        is_refused_untouched(folder.path()).await;
    }
}
