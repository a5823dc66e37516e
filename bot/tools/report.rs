//! Writes a game's battle report, beside a running bot or without one.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sandtable_render::Renderer;
use sandtable_umpire::{Chronicle, GameId, Realm, Umpire};
use serde_json::json;

use super::{Output, existing, require_extension, write_file};
use crate::{embedded, images, report};

#[derive(clap::Args)]
pub(crate) struct Report {
    /// The game's code, as at the foot of its messages
    game: String,
    /// The web page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also write a finished game's luck record, for `verify`
    #[arg(long, value_name = "FILE.json")]
    record: Option<PathBuf>,
    /// Also write the animated replay
    #[arg(long, value_name = "FILE.gif")]
    replay: Option<PathBuf>,
}

impl Report {
    fn paths(&self) -> [Option<&PathBuf>; 3] {
        [
            Some(&self.output),
            self.record.as_ref(),
            self.replay.as_ref(),
        ]
    }

    pub async fn run(self, database: String) -> Result<Output> {
        for (path, extension) in self.paths().iter().zip(["html", "json", "gif"]) {
            path.map_or(Ok(()), |path| require_extension(path, extension))?;
        }
        let game: GameId = self.game.parse()?;
        existing(&database)?;
        let umpire = Umpire::open(embedded::config(database, Realm::Terminal)).await?;
        let written =
            async { self.write(&umpire.chronicle(game).await?, images::renderer(&umpire)) };
        let written = written.await;
        umpire.close().await;
        written
    }

    fn write(&self, chronicle: &Chronicle, renderer: Renderer) -> Result<Output> {
        let finished = chronicle.epilogue.is_some();

        if let Some(path) = &self.record {
            let record = report::luck_record(chronicle).context(
                "This game is not over, so its luck is still a secret. Leave out --record.",
            )?;
            write_file(path, &record.bytes)?;
        }
        let page = report::html(&renderer, chronicle)?;
        write_file(&self.output, &page.bytes)?;
        if let Some(path) = &self.replay {
            write_file(path, &report::replay(&renderer, chronicle)?.bytes)?;
        }

        let written = self
            .paths()
            .into_iter()
            .flatten()
            .map(|path| path.display());
        let mut text = format!("Wrote {}", sandtable_core::prose::list(written, "and"));
        if !finished {
            text.push_str("\nThe game is not over, so this is only what is public.");
        }
        let file = self.output.display().to_string();
        Ok(Output {
            text,
            json: json!({ "file": file, "bytes": page.bytes.len(), "finished": finished }),
        })
    }
}
