//! Files that users attach: a scenario and a warband, uploaded and played.

use std::{io::ErrorKind, net::TcpListener};

use sandtable_core::{Rng, scenario::MAX_FILE};

use crate::{game::Game, stand_in::Discord};

/// The example of a page of the manual.
pub fn example(page: &str) -> String {
    let page = std::fs::read_to_string(page).unwrap();
    let example = page.split("```toml\n").nth(1).unwrap();
    example.split("```").next().unwrap().to_owned()
}

#[test]
fn a_scenario_typed_on_a_phone_is_uploaded_and_played_with_a_warband() {
    let discord = Discord::start();
    let (alice, bob) = (discord.user("alice"), discord.user("bob"));
    let typed = example("docs/scenarios/skirmish.md")
        .replace(
            "wins_on_time = true",
            "Wins on time = True\nWarband points = 40",
        )
        .replace("\"Wardens\"", "“Wardens”")
        .replace('\n', "\r\n");
    discord
        .world()
        .attach("toll.txt", format!("\u{feff}{typed}"));
    discord
        .world()
        .attach("slip.txt", typed.replace("turns =", "truns ="));
    discord
        .world()
        .attach("wolves.toml", example("docs/warbands.md"));

    assert!(
        alice
            .run("/scenario upload file:slip.txt")
            .says("Did you mean \"turns\"?")
    );
    let accepted = alice.run("/scenario upload file:toll.txt");
    assert!(accepted.says("Accepted") && accepted.picture().is_some());
    assert!(
        alice
            .run("/warband upload file:wolves.toml")
            .says("38 of 40 points")
    );

    discord.crash_bot();
    assert_eq!(
        bob.suggestions("/game new scenario:toll bri"),
        ["the-toll-bridge"]
    );
    assert!(
        bob.run("/scenario export scenario:the-toll-bridge")
            .files
            .is_empty()
    );
    assert!(
        bob.run("/scenario export scenario:ford")
            .files
            .contains_key("ford.toml")
    );

    let game = Game::open("the-toll-bridge", [alice, bob]);
    alice.tap(&alice.tap(&game.lobby, "Warband"), "Ulf");
    bob.wait_for_words("fielding");
    let game = game.begin();
    let deleted = alice.run("/scenario delete scenario:the-toll-bridge");
    assert!(deleted.files.contains_key("the-toll-bridge.toml"));

    discord.crash_bot();
    game.play(60, &mut Rng::new(1));
    let end = game.finish();
    assert!(end.says("Game over"));
    assert!(alice.sees().iter().any(|message| message.says("Cub 2")));
}

#[test]
fn a_download_keeps_to_the_proxy_and_to_the_limit() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    elsewhere.set_nonblocking(true).unwrap();
    {
        let mut world = discord.world();
        world
            .attach("far.toml", example("docs/scenarios/skirmish.md"))
            .host = elsewhere.local_addr().unwrap();
        world.attach("big.toml", " ".repeat(MAX_FILE + 1));
        world.attach("liar.toml", " ".repeat(4 * MAX_FILE)).size = 10;
    }

    assert!(alice.run("/scenario upload file:far.toml").says("Accepted"));
    assert_eq!(
        elsewhere.accept().unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
    for (file, fetches) in [("big.toml", 0), ("liar.toml", 1)] {
        assert!(
            alice
                .run(&format!("/scenario upload file:{file}"))
                .says("256 KiB")
        );
        assert_eq!(discord.world().attachments[file].fetches, fetches);
    }
}
