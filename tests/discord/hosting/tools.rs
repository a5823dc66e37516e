//! `sandtable backup` and `sandtable doctor` beside a running bot, and the bot's own copies.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;

use crate::{
    game::Game,
    stand_in::{Button, Discord, TOKEN},
};

/// Runs a tool in the bot's folder, with the bot's settings but for these.
pub fn tool(discord: &Discord, arguments: &[&str], settings: &[(&str, &str)]) -> Output {
    let stand_in = format!("http://{}", discord.world().address);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command
        .args(arguments)
        .current_dir(discord.bot.file(""))
        .env("DISCORD_TOKEN", TOKEN)
        .env("DATABASE_URL", "sqlite://games.db")
        .envs(settings.iter().copied())
        .env("DISCORD_API_URL", stand_in);
    command.output().unwrap()
}

/// What the doctor says must be fixed.
pub fn flaws(discord: &Discord, settings: &[(&str, &str)]) -> Vec<String> {
    let output = tool(discord, &["doctor", "--json"], settings);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    let flaws: Vec<String> = findings
        .filter(|finding| finding["status"] == "fix")
        .map(|finding| finding["text"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(report["healthy"], flaws.is_empty());
    assert_eq!(output.status.code(), Some(2 * i32::from(!flaws.is_empty())));
    flaws
}

#[cfg(unix)]
#[test]
fn a_live_copy_is_restored_as_the_manual_says_and_played_to_the_end() {
    let discord = Discord::start();
    let game = Game::open("stockade", [discord.user("alice"), discord.user("bob")]).begin();
    let (player, before) = game.turn().unwrap();
    let backup = || tool(&discord, &["backup", "copy.db"], &[]);
    assert!(backup().status.success());
    let again = backup();
    assert_eq!(again.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&again.stderr).contains("copy.db exists"));

    // The crash leaves this in a WAL that does not belong to the copy.
    let asked = player.run("/game concede");
    assert!(player.tap(&asked, "Concede").says("Game over"));
    discord.bot.kill();
    assert!(discord.bot.file("games.db-wal").metadata().unwrap().len() > 0);

    let manual = include_str!("../../../docs/hosting.md");
    let (_, section) = manual.split_once("### Restoring").unwrap();
    let steps = section
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("sh");
    let steps = (steps.replace("COPY", "copy.db")).replace("sandtable.db", "games.db");
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &steps])
        .current_dir(discord.bot.file(""));
    assert!(shell.status().unwrap().success());
    // The table and the ending of the game that is given up are no longer in the way.
    (discord.world().messages).retain(|post| post.button("Rematch").is_none());

    discord.start_bot();
    discord.wait_for_log("The database is a restored copy");
    let labels = |buttons: Vec<Button>| Vec::from_iter(buttons.into_iter().map(|it| it.label));
    assert_eq!(
        labels(player.run("/game play").buttons()),
        labels(before.buttons())
    );
    discord.wait_for_every_post();
    let messages = discord.world().messages.clone();
    assert!(messages.iter().any(|post| post.button("Void").is_some()));
    let end = game.finish();
    assert!(end.says("Game over") && !end.says("conceded"));
}

#[test]
fn a_missing_database_is_not_made_by_a_tool() {
    let discord = Discord::without_bot();
    let backup = tool(&discord, &["backup", "copy.db"], &[]);
    assert!(String::from_utf8_lossy(&backup.stderr).contains("There is no database"));
    assert_eq!(flaws(&discord, &[]), [""; 0]);
    assert_eq!(fs::read_dir(discord.bot.file("")).unwrap().count(), 1);
}

#[test]
fn the_bot_makes_a_daily_copy_and_plays_on_if_it_cannot() {
    let discord = Discord::without_bot();
    let folder = discord.bot.file("games.db.backups");
    fs::write(&folder, "in the way").unwrap();
    discord.start_bot();
    discord.wait_for_log("Games go on, but no copy could be made");
    Game::start(&discord);

    fs::remove_file(&folder).unwrap();
    discord.crash_bot();
    discord.wait_for_log("Copied the database");
    let copy = fs::read_dir(folder).unwrap().next().unwrap().unwrap();
    let url = format!("sqlite://{}", copy.path().display());
    let said = tool(&discord, &["doctor"], &[("DATABASE_URL", &url)]).stdout;
    assert!(String::from_utf8_lossy(&said).contains("It holds 1 game, with 1 open."));
}

#[test]
fn the_doctor_passes_a_running_bot_and_leaves_it_running() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let output = tool(&discord, &["doctor"], &[]);
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && !said.contains(TOKEN), "{said}");
    for words in ["accepts the token", "is in 1 server", "A bot is running"] {
        assert!(said.contains(words), "{said}");
    }
    assert!(game.turn().is_some());
}

#[test]
fn the_doctor_names_each_flaw_with_its_cure() {
    let discord = Discord::without_bot();
    let expect = |settings: &[(&str, &str)], expected: &[&str]| {
        let flaws = flaws(&discord, settings);
        let is_met = |(flaw, words): (&String, &&str)| flaw.contains(words);
        assert!(
            flaws.len() == expected.len() && flaws.iter().zip(expected).all(is_met),
            "{flaws:#?}"
        );
    };
    expect(
        &[
            ("DISCORD_TOKEN", "mistyped"),
            ("DATABASE_URL", "sqlite://no/games.db"),
        ],
        &["press Reset Token", "Set DATABASE_URL"],
    );
    expect(&[("DISCORD_TOKEN", "")], &["DISCORD_TOKEN is not set"]);
    expect(&[("BACKUP_DAYS", "weekly")], &["Give one like 7"]);

    let (administrator, usual) = (1 << 3, discord.world().permissions);
    let mut world = discord.world();
    world.sessions_left = 3;
    world.application.endpoint_url = Some("https://bot.example/interactions");
    world.application.servers = (1..=450).map(|id| (id, administrator)).collect();
    world.application.servers.insert(444, usual & !(1 << 15));
    drop(world);
    expect(
        &[],
        &[
            "Clear it under General Information",
            "start it again in 60 minutes",
            "In \"Club 444\" (444), the bot lacks Attach Files.",
        ],
    );

    let discord = Discord::without_bot();
    discord.world().application.servers.clear();
    assert!(flaws(&discord, &[])[0].contains("Add it with https://discord.com/oauth2"));
}
