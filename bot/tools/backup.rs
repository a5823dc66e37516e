//! Copies the database, beside a running bot or without one.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::json;

use super::{Output, existing};

#[derive(clap::Args)]
pub(crate) struct Backup {
    /// The copy to write, which must not exist
    file: PathBuf,
}

impl Backup {
    pub async fn run(self, database: &str) -> Result<Output> {
        let copied = existing(database)?.copy_to(&self.file).await;
        copied.map_err(|error| anyhow!("The database is as it was, but {error}."))?;

        let (file, bytes) = (self.file.display(), self.file.metadata()?.len());
        Ok(Output {
            text: format!("Wrote {file}. It holds every game's secrets, so keep it safe."),
            json: json!({ "file": file.to_string(), "bytes": bytes }),
        })
    }
}
