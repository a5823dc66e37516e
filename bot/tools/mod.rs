//! The tools of the command line.

mod backup;
mod catalogue;
mod doctor;
mod odds;
mod render;
mod report;
mod schema;
mod simulate;
mod source;
mod verify;

use std::path::Path;

use anyhow::{Context, Result, ensure};
pub(crate) use backup::Backup;
pub(crate) use catalogue::{Check, Scenarios};
pub(crate) use doctor::Doctor;
pub(crate) use odds::Odds;
pub(crate) use render::Render;
pub(crate) use report::Report;
use sandtable_umpire::Database;
pub(crate) use schema::Schema;
pub(crate) use simulate::Simulate;
pub(crate) use source::{Setting, Source};
pub(crate) use verify::Verify;

/// A tool's answer, in both of the forms that can be asked for.
pub(crate) struct Output {
    pub text: String,
    pub json: serde_json::Value,
}

/// Refuses a name that belies the file's kind, so that a slip cannot overwrite a database.
fn require_extension(path: &Path, wanted: &str) -> Result<()> {
    ensure!(
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted)),
        "That file will be {}, so name it like game.{wanted}, not {}.",
        wanted.to_uppercase(),
        path.display()
    );
    Ok(())
}

/// Refuses a database that is not there, since opening it would create it.
fn existing(url: &str) -> Result<Database> {
    let database = Database::at(url)?;
    ensure!(
        database.path().exists(),
        "There is no database {url}. Run this where the games were played, or name their database with --database sqlite://PATH."
    );
    Ok(database)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("Cannot write {}", path.display()))
}
