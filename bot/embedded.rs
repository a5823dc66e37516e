//! The files that are built into the program: scenarios, campaigns, pages of rules and migrations.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use sandtable_umpire::{Clock, Config, Library, Overrides, Quotas, Realm};
use sqlx::{
    AssertSqlSafe, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static CAMPAIGNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaigns");
static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/rules");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// `sandtable scenarios --estimate bot/estimates.json` writes it.
const ESTIMATES: &str = include_str!("estimates.json");

/// `sqlx::migrate!` would give the same, at the price of building sqlx and SQLite a second time.
pub static MIGRATIONS: LazyLock<Migrator> = LazyLock::new(|| {
    let migration = |(name, sql): (String, String)| {
        let (version, about) = name.split_once('_').expect("it is named as sqlx names one");
        Migration::new(
            version.parse().expect("it begins with its number"),
            about.replace('_', " ").into(),
            MigrationType::Simple,
            AssertSqlSafe(sql).into_sql_str(),
            false,
        )
    };
    Migrator::with_migrations(texts(&SCRIPTS).map(migration).collect())
});

/// Each text file of a folder, by its name without the extension.
fn texts(folder: &'static Dir) -> impl Iterator<Item = (String, String)> {
    folder.files().filter_map(|file| {
        Some((
            file.path().file_stem()?.to_str()?.to_owned(),
            file.contents_utf8()?.to_owned(),
        ))
    })
}

pub fn library() -> Library {
    Library::new(texts(&SCENARIOS), texts(&RULES))
        .with_campaigns(texts(&CAMPAIGNS))
        .with_estimates(ESTIMATES)
}

/// An umpire's settings, with the system's clock and real luck.
pub fn config(url: String, realm: Realm) -> Config {
    Config {
        url,
        realm,
        migrations: &MIGRATIONS,
        library: library(),
        clock: Clock::default(),
        overrides: Overrides::default(),
        quotas: Quotas::default(),
    }
}
