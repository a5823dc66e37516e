//! Draws a scenario's opening position.

use std::path::PathBuf;

use anyhow::Result;
use sandtable_core::{Options, Rng, Viewer, words};
use serde_json::json;

use super::{Output, Source, require_extension, write_file};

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
        require_extension(&self.output, "png")?;
        let source = Source::find(&self.scenario)?;
        let rules = source.rules(&Options::default())?;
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
        source.review_image(&scene)?;
        let png = source.renderer().png(&scene)?;
        write_file(&self.output, &png)?;
        Ok(Output {
            text: format!("Wrote {path}"),
            json: json!({ "file": path.to_string(), "bytes": png.len() }),
        })
    }
}
