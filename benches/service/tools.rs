//! The command line's tools, each timed as a whole process.

use std::{
    fs::File,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, anyhow, ensure};
use sandtable_core::{Options, Rng, Side};
use sandtable_umpire::GameId;

use crate::{
    stand_in::{Discord, TOKEN},
    times::{Times, since},
};

/// Runs a tool in the bot's folder, on the bot's database. Gives whether it succeeded.
fn attempt(discord: &Discord, arguments: &[&str], times: &mut Times) -> Result<bool> {
    let (api, start) = (
        format!("http://{}", discord.world().address),
        Instant::now(),
    );
    let status = Command::new(env!("CARGO_BIN_EXE_sandtable"))
        .args(arguments)
        .current_dir(discord.bot.file(""))
        .env("DATABASE_URL", discord.bot.database_url())
        .env("DISCORD_TOKEN", TOKEN)
        .env("DISCORD_API_URL", api)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(discord.bot.file("errors"))?)
        .status()?;
    if status.success() {
        times.add(&format!("sandtable {}", arguments[0]), since(start));
    }
    Ok(status.success())
}

pub fn run(discord: &Discord, line: &str, times: &mut Times) -> Result<()> {
    let done = attempt(discord, &Vec::from_iter(line.split(' ')), times)?;
    ensure!(
        done,
        "{line}: {}",
        std::fs::read_to_string(discord.bot.file("errors"))?
    );
    Ok(())
}

/// Every tool, on a scenario and on a finished game of it.
pub fn time(discord: &Discord, scenario: &str, game: GameId, times: &mut Times) -> Result<()> {
    std::fs::write(discord.bot.file("scenario.toml"), scenario)?;
    for line in [
        "scenarios",
        "schema",
        "check scenario.toml",
        "render scenario.toml -o board.png",
        "play scenario.toml --new",
        "simulate scenario.toml --games 2 --seats random --heatmap heat.png",
        &format!("report {game} -o report.html --record luck.json --replay replay.gif"),
        "verify luck.json",
        "backup copy.db",
        "doctor",
    ] {
        run(discord, line, times)?;
    }

    // Not every ruleset has odds between two sides' pieces.
    let rules = sandtable_games::load(scenario, &Options::default());
    let rules = rules.map_err(|problems| anyhow!(problems.summary()))?;
    let muster = rules.start(&mut Rng::new(0)).position.muster();
    let pieces = Side::BOTH.map(|side| muster.iter().find(|piece| piece.side == side));
    if let [Some(one), Some(two)] = pieces {
        attempt(
            discord,
            &["odds", "scenario.toml", &one.kind, &two.kind],
            times,
        )?;
    }
    Ok(())
}
