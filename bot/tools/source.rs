//! Finds the scenario that a command names: a built-in one, or a file.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, anyhow};
use sandtable_core::{Options, reader, scenario::MAX_FILE, words};
use sandtable_games::Rules;
use sandtable_umpire::FileKind;

use crate::embedded;

/// A scenario's text, and what to call it in an error.
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// Reads a file that a user wrote.
pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let reading =
        File::open(path).and_then(|file| file.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes));
    reading.with_context(|| format!("Cannot read {}", path.display()))?;
    reader::text(&bytes).map_err(|refusal| anyhow!("{}: {refusal}", path.display()))
}

impl Source {
    pub fn find(name: &str) -> Result<Source> {
        let path = Path::new(name);
        let text = if path.is_file() || path.extension().is_some() || path.components().count() > 1
        {
            read(path)?
        } else {
            embedded::library().scenario(name)?.text.clone()
        };
        Ok(Source {
            name: name.to_owned(),
            text,
        })
    }

    pub fn rules(&self, options: &Options) -> Result<Box<dyn Rules>> {
        sandtable_games::load_new(&self.text, options).map_err(|problems| {
            anyhow!(FileKind::Scenario.explain(&problems, &self.name, &self.text))
        })
    }
}

/// The choices that a lobby would make.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct Setting {
    /// Turn on these of the scenario's options
    #[arg(long, value_delimiter = ',', value_name = "OPTION")]
    with: Vec<String>,
    /// Turn off these of the scenario's options
    #[arg(long, value_delimiter = ',', value_name = "OPTION")]
    without: Vec<String>,
}

impl Setting {
    /// The options for a scenario. `seats` is how many were named, which sizes a co-operative game.
    pub fn options(&self, source: &Source, seats: usize) -> Result<Options> {
        let rules = source.rules(&Options::default())?;
        let lineup = rules.lineup();
        let mut options = Options {
            players: 1,
            ..Options::default()
        };
        if lineup.sides.len() == 1 {
            let most = *lineup.players.end();
            options.players = u8::try_from(seats.max(1))
                .ok()
                .filter(|&players| players <= most)
                .with_context(|| format!("This scenario is for up to {most} players."))?;
        }
        for (names, on) in [(&self.with, true), (&self.without, false)] {
            for name in names {
                let id = words::find(
                    name,
                    "an option of this scenario",
                    lineup.switches.iter().map(|switch| (switch.id, switch.id)),
                )?;
                options.switches.insert(id.to_owned(), on);
            }
        }
        Ok(options)
    }
}
