//! Checks a finished game's luck against its commitments.

use std::{fs::File, io::Read, path::PathBuf};

use anyhow::{Context, Result, ensure};
use sandtable_core::prose;
use sandtable_umpire::LuckRecord;
use serde_json::json;

use super::Output;

const MOST_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub(crate) struct Verify {
    /// The luck record, from `/game report` or `sandtable report --record`
    file: PathBuf,
    /// The SHA-256 that the lobby showed. Repeat it for each rewind's or restore's, in order
    #[arg(long, value_name = "HEX")]
    commitment: Vec<String>,
}

impl Verify {
    pub fn run(self) -> Result<Output> {
        let (path, mut bytes) = (self.file.display(), Vec::new());
        File::open(&self.file)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .with_context(|| format!("Cannot read {path}"))?;
        ensure!(
            (bytes.len() as u64) < MOST_BYTES,
            "{path} is too large to be a luck record. The most is 64 MiB."
        );
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let record: LuckRecord = serde_json::from_slice(json).with_context(|| {
            format!("{path} is not a luck record, which is the .json file from /game report")
        })?;

        let draws = record.verify().context("Not verified")?;
        let sealed: Vec<&str> = record.seeds.iter().map(|one| &*one.commitment).collect();
        let shown = self.commitment.iter().map(|hex| hex.trim().to_lowercase());
        ensure!(
            self.commitment.is_empty() || shown.eq(sealed.iter().copied()),
            "Not verified: those are not this record's commitments. Give the lobby's and then each rewind's or restore's. The record has:\n{}",
            sealed.join("\n")
        );

        let closing = match self.commitment.is_empty() {
            true => "Check that the lobby, and then any rewinds or restores, showed exactly:",
            false => "The commitments are those that you gave:",
        };
        Ok(Output {
            text: format!(
                "Verified: {} from {}.\n{closing}\n{}",
                prose::count(draws, "draw follows", "draws follow"),
                prose::count(sealed.len(), "seed", "seeds"),
                sealed.join("\n")
            ),
            json: json!({ "game": record.game, "draws": draws, "commitments": sealed }),
        })
    }
}
