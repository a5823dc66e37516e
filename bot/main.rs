//! Reads the settings and the command line, and turns a mistake into one message and status 2.

use std::process::ExitCode;

use clap::Parser;
use sandtable::cli::Cli;

fn main() -> ExitCode {
    let settings = match dotenvy::dotenv() {
        // The error would quote the line, which may hold the token.
        Err(dotenvy::Error::LineParse(..)) => Err(anyhow::anyhow!(
            "The file .env has a line that is not NAME=value. See .env.example."
        )),
        Err(error) if !error.not_found() => Err(anyhow::anyhow!("Cannot read .env: {error}")),
        _ => Ok(()),
    };
    match settings.and_then(|()| Cli::parse().run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            anstream::eprintln!("{error:#}");
            ExitCode::from(2)
        }
    }
}
