//! What `sandtable doctor` finds out by trying: the gateway, the commands and a channel.

use super::tools::{flaws, tool};
use crate::stand_in::{Calls, Discord, GENERAL, Hang, Kind, MANAGE_THREADS, TOKEN, Trouble};

/// Whether the trial of a channel passed, and its report.
fn trial(discord: &Discord, channel: u64) -> (bool, String) {
    let output = tool(discord, &["doctor", "--channel", &channel.to_string()], &[]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(!said.contains(TOKEN) && !said.contains("Club"), "{said}");
    (output.status.success(), said)
}

#[test]
fn a_gateway_that_never_says_hello_is_a_flaw() {
    let discord = Discord::without_bot();
    discord.world().hangs.push(Hang::BeforeHello);
    let flaws = flaws(&discord, &[]);
    assert!(flaws.len() == 1 && flaws[0].contains("gateway (timeout)"));
    assert!(discord.world().connections.is_empty());
}

#[test]
fn refused_commands_are_logged_by_their_paths_and_are_a_flaw() {
    let discord = Discord::without_bot();
    discord
        .world()
        .spoil(Calls::Registrations, [Trouble::Invalid]);
    discord.bot.start(&[]);
    discord.wait_for_log("Discord refused the slash commands");
    assert!(flaws(&discord, &[])[0].contains("such as /game new"));

    let log = discord.bot.log();
    assert!(log.contains("code 50035, at body.0.options.2.name: BASE_TYPE_BAD_LENGTH"));
    assert!(!log.contains("Open a lobby"), "what was sent is quoted");
}

#[test]
fn a_trial_makes_a_games_calls_and_removes_what_it_may() {
    let discord = Discord::start();
    let (passed, said) = trial(&discord, GENERAL);
    assert!(passed, "{said}");
    for words in [
        "says Hello",
        "commands are registered",
        "Posting a board with buttons works",
        "Repeating a nonce works",
        "Editing the board works",
        "Mbit/s",
        "Posting in the thread works",
        "thread is left archived",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let mut world = discord.world();
    assert_eq!((world.messages.len(), world.repeats), (0, 1));
    let is_archived = |kind: &Kind| matches!(kind, Kind::Thread { archived: true, .. });
    assert!(world.channels.values().any(is_archived));

    world.permissions |= MANAGE_THREADS;
    drop(world);
    assert!(trial(&discord, GENERAL).1.contains("the thread works"));
    assert_eq!(discord.world().channels.len(), 2);
}

#[test]
fn a_trial_names_the_step_that_fails_and_still_clears_up() {
    let discord = Discord::without_bot();
    let (passed, said) = trial(&discord, 404);
    assert!(!passed && said.contains("Copy Channel ID"), "{said}");

    discord.world().spoil(Calls::NewThreads, [Trouble::Invalid]);
    let (passed, said) = trial(&discord, GENERAL);
    let flaw = "Opening a thread failed (400 Bad Request, code 50035, at body.0.options.2.name";
    assert!(!passed && said.contains(flaw), "{said}");
    assert!(discord.world().messages.is_empty());
}
