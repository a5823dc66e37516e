//! Checks the token, the application, the bot's permissions and the database, and says what to fix.

use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use sandtable_core::prose;
use sandtable_umpire::{Database, Finding};
use serde_json::json;

use super::Output;
use crate::{discord, embedded};

/// The findings, and an error if any is a flaw.
pub(crate) async fn doctor(database: &str) -> (Output, Result<()>) {
    let of_database = match Database::at(database) {
        Ok(database) => database.examine(&embedded::MIGRATIONS).await,
        Err(fault) => vec![Finding::Flaw(fault.to_string())],
    };
    let subjects = [
        ("Discord", discord::examine().await),
        ("Database", of_database),
    ];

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
