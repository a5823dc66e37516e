//! Draws a scenario's opening position.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sandtable_core::{Options, Rng, Viewer, words};
use sandtable_render::Renderer;
use serde_json::json;

use super::{Output, Source};

#[derive(clap::Args)]
pub(crate) struct Render {
    /// A built-in scenario's id, or a file
    scenario: String,
    /// Draw what this seat sees, instead of the public board
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

impl Render {
    pub fn run(self) -> Result<Output> {
        let path = self.output.display();
        ensure!(
            self.output
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
            "The picture is a PNG, so name it like board.png, not {path}."
        );
        let rules = Source::find(&self.scenario)?.rules(&Options::default())?;
        let lineup = rules.lineup();
        let seats = lineup
            .all_seats()
            .iter()
            .map(|seat| (seat, lineup.seat_name(seat)));
        let seat = self
            .seat
            .map(|name| words::find(&name, "a seat in this scenario", seats))
            .transpose()?;

        let scene = rules
            .start(&mut Rng::new(0))
            .position
            .seen_by(seat.map_or(Viewer::Spectator, Viewer::at))
            .scene();
        let png = Renderer::new().png(&scene)?;
        std::fs::write(&self.output, &png).with_context(|| format!("Cannot write {path}"))?;
        Ok(Output {
            text: format!("Wrote {path}"),
            json: json!({ "file": path.to_string(), "bytes": png.len() }),
        })
    }
}
