//! Checks the token, the application, the bot's permissions and the database, and says what to fix.

use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use sandtable_core::{Options, Rng, Viewer, prose};
use sandtable_umpire::{ChannelId, Database, Finding};
use serde_json::json;

use super::{Output, Source};
use crate::{discord, embedded};

#[derive(clap::Args)]
pub(crate) struct Doctor {
    /// Also post a board and open a thread in the channel with this id, and then remove them
    #[arg(long, value_name = "ID")]
    channel: Option<u64>,
}

impl Doctor {
    /// The findings, and an error if any is a flaw.
    pub async fn run(self, database: &str) -> (Output, Result<()>) {
        let has_run = Database::at(database).is_ok_and(|database| database.path().exists());
        let of_discord = match self.channel.map(trial).transpose() {
            Ok(trial) => discord::examine(has_run, trial).await,
            Err(fault) => vec![Finding::Flaw(fault.to_string())],
        };
        report(of_discord, database).await
    }
}

/// The board that is posted is the opening of a built-in scenario.
fn trial(channel: u64) -> Result<discord::Trial> {
    let source = Source::find(&embedded::library().scenarios()[0].id)?;
    let start = source.rules(&Options::default())?.start(&mut Rng::new(0));
    Ok(discord::Trial {
        channel: ChannelId(channel),
        board: start.position.seen_by(Viewer::Spectator).scene(),
    })
}

async fn report(of_discord: Vec<Finding>, database: &str) -> (Output, Result<()>) {
    let of_database = match Database::at(database) {
        Ok(database) => database.examine(&embedded::MIGRATIONS).await,
        Err(fault) => vec![Finding::Flaw(fault.to_string())],
    };
    let subjects = [("Discord", of_discord), ("Database", of_database)];

    let (mut lines, mut rows, mut flaws) = (Vec::new(), Vec::new(), 0_usize);
    for (subject, findings) in subjects {
        lines.push(subject.to_owned());
        for finding in findings {
            flaws += usize::from(matches!(finding, Finding::Flaw(_)));
            let (status, colour, text) = match finding {
                Finding::Sound(text) => ("ok", AnsiColor::Green, text),
                Finding::Note(text) => ("note", AnsiColor::Yellow, text),
                Finding::Flaw(text) => ("fix", AnsiColor::Red, text),
            };
            let style = colour.on_default().bold();
            lines.push(format!("  {style}{status:4}{style:#}  {text}"));
            rows.push(json!({ "subject": subject.to_lowercase(), "status": status, "text": text }));
        }
    }

    let output = Output {
        text: lines.join("\n"),
        json: json!({ "healthy": flaws == 0, "findings": rows }),
    };
    let things = prose::count(flaws, "thing needs", "things need");
    let verdict = match flaws {
        0 => Ok(()),
        _ => Err(anyhow!("{things} fixing.")),
    };
    (output, verdict)
}
