//! Starting and stopping: settings, the log, the gateway and signals.

mod checkup;
mod membership;
mod privacy;
pub mod tools;

use std::time::Duration;

use crate::stand_in::{Calls, Discord, TOKEN, Trouble};

/// What the bot says when it cannot start with this setting.
fn complaint(name: &str, value: &str) -> String {
    let discord = Discord::without_bot();
    discord.bot.start(&[(name, value), ("RUST_LOG", "info")]);
    assert_eq!(discord.bot.wait_for_exit().code(), Some(2));

    let said = discord.bot.log();
    assert_eq!(said.trim().lines().count(), 1, "{said}");
    said
}

#[test]
fn a_missing_token_gets_its_cause_and_cure() {
    let said = complaint("DISCORD_TOKEN", " ");
    assert!(
        said.contains("DISCORD_TOKEN is not set") && said.contains("Reset Token"),
        "{said}"
    );
}

#[test]
fn a_wrong_token_gets_its_cause_and_cure_and_is_not_repeated() {
    for token in ["mistyped.by.host", "mistyped\nby host"] {
        let said = complaint("DISCORD_TOKEN", token);
        assert!(
            said.contains("DISCORD_TOKEN") && said.contains("Reset Token") && !said.contains(token),
            "{said}"
        );
    }
}

#[test]
fn an_unwritable_database_gets_its_cause_and_cure() {
    // Not even root can make a file inside a file.
    let said = complaint("DATABASE_URL", "sqlite://log/games.db");
    assert!(
        said.contains("Cannot open the database") && said.contains("Set DATABASE_URL"),
        "{said}"
    );
}

#[test]
fn the_log_has_the_invite_link_and_no_tokens() {
    let discord = Discord::start();
    discord.world().spoil(
        Calls::Answers,
        [Trouble::ServerError, Trouble::Refused(200000)],
    );
    let answer = discord.user("alice").run("/order orders:hide at dawn");
    assert!(answer.says("Discord would not show my answer"));

    let log = discord.bot.log();
    assert!(log.contains("client_id=1&scope=bot+applications.commands&permissions=309237763072"));
    assert!(log.contains("500") && log.contains("200000"));
    assert!(
        [TOKEN, "secret-", "dawn"]
            .iter()
            .all(|secret| !log.contains(secret))
    );
}

#[test]
fn it_waits_out_an_outage_at_the_start() {
    let discord = Discord::without_bot();
    discord.world().spoil(
        Calls::All,
        [
            Trouble::ServerError,
            Trouble::Limited(Duration::from_millis(60)),
        ],
    );
    discord.start_bot();

    assert!(discord.user("alice").run("/help").says("/game new"));
    assert!(discord.bot.log().contains("Cannot reach Discord"));
}

#[test]
fn it_does_not_spend_its_last_connections_of_the_day() {
    let discord = Discord::without_bot();
    discord.world().sessions_left = 3;
    discord.bot.start(&[]);

    assert_eq!(discord.bot.wait_for_exit().code(), Some(2));
    assert!(discord.bot.log().contains("start it again in 60 minutes"));
    assert!(discord.world().gateway.is_none());
}

#[test]
fn it_comes_back_when_the_gateway_is_cut() {
    let discord = Discord::start();
    discord.wait_for_log("Connected");
    discord.world().gateway = None;
    assert!(discord.user("alice").run("/help").says("/game new"));
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_answer_in_hand_finish() {
    for signal in ["TERM", "INT"] {
        let discord = Discord::start();
        let alice = discord.user("alice");
        discord.world().spoil(
            Calls::Answers,
            [Trouble::Limited(Duration::from_millis(1200))],
        );
        let asked = alice.send_command("/help");
        discord.wait("the first attempt", |world| {
            !world.made(Calls::Answers).is_empty()
        });

        discord.bot.signal(signal);
        assert!(discord.bot.wait_for_exit().success());
        assert!(alice.answer(asked).says("/game new"));
    }
}
