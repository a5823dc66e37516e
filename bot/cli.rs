//! The command line.

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::{terminal, tools};

/// A game master for tabletop wargames. With no command, it runs the Discord bot.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    /// Where games are kept
    #[arg(
        long,
        global = true,
        env = "DATABASE_URL",
        default_value = "sqlite://sandtable.db",
        value_name = "URL"
    )]
    database: String,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in this terminal, with no token. An unfinished game is resumed
    Play(terminal::Play),
    /// List the built-in scenarios
    Scenarios(tools::Scenarios),
    /// Validate a scenario, campaign or warband file
    Check(tools::Check),
    /// Print the JSON Schema of a scenario file, for editors
    Schema(tools::Schema),
    /// Draw a scenario's opening position
    Render(tools::Render),
    /// Give the exact odds between two pieces, fresh and in the open
    Odds(tools::Odds),
    /// Play games between computer players
    Simulate(tools::Simulate),
    /// Write a game's battle report as one web page
    Report(tools::Report),
    /// Check a finished game's luck against its commitments
    Verify(tools::Verify),
    /// Copy the database, even while the bot is running
    Backup(tools::Backup),
    /// Check the token, the bot's permissions and the database, and say what to fix
    Doctor(tools::Doctor),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        let runtime = tokio::runtime::Runtime::new;
        let mut verdict = Ok(());
        let output = match self.command {
            None => {
                let runtime = runtime()?;
                let outcome = runtime.block_on(crate::discord::run(self.database));
                // Serenity's task never ends if it was closing a socket that Discord had closed.
                runtime.shutdown_background();
                return outcome;
            }
            Some(Command::Play(play)) => return runtime()?.block_on(play.run(self.database)),
            Some(Command::Scenarios(scenarios)) => scenarios.run()?,
            Some(Command::Check(check)) => check.run()?,
            Some(Command::Schema(schema)) => schema.run()?,
            Some(Command::Render(render)) => render.run()?,
            Some(Command::Odds(odds)) => odds.run()?,
            Some(Command::Simulate(simulate)) => simulate.run()?,
            Some(Command::Report(report)) => runtime()?.block_on(report.run(self.database))?,
            Some(Command::Verify(verify)) => verify.run()?,
            Some(Command::Backup(backup)) => runtime()?.block_on(backup.run(&self.database))?,
            Some(Command::Doctor(doctor)) => {
                let findings;
                (findings, verdict) = runtime()?.block_on(doctor.run(&self.database));
                findings
            }
        };
        anstream::println!(
            "{}",
            if self.json {
                output.json.to_string()
            } else {
                output.text
            }
        );
        verdict
    }
}
