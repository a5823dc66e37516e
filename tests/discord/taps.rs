//! Where answers go, and taps that should do no harm.

use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use crate::{
    game::{Game, SCENARIO, choices, pass},
    stand_in::{Calls, Discord, Message, Trouble, User},
};

#[test]
fn a_public_message_is_answered_anew_and_a_private_one_in_place() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (player, _) = game.turn().unwrap();

    let table = game.table();
    let panel = player.tap(&table, "Play");
    assert!(panel.ephemeral && panel.id != table.id && panel.picture().is_some());

    for private in [panel, player.wait_for_dm()] {
        let more = player.tap(&private, "More");
        assert_eq!((more.id, more.picture()), (private.id, None));
        assert!(player.tap(&more, "Back").picture().is_some());
    }
}

#[test]
fn a_strangers_tap_shows_no_secret_and_changes_nothing() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (player, panel) = game.turn().unwrap();
    let stranger = discord.user("carol");

    let board = stranger.tap(&game.table(), "Play");
    assert!(board.says("You have no seat") && board.buttons().is_empty());
    for button in choices(&panel) {
        let refusal = stranger.press(&panel, &button);
        assert!(refusal.id != panel.id && refusal.picture().is_none());
    }
    assert_eq!(player.run("/game play").buttons(), panel.buttons());
}

#[test]
fn a_double_tap_counts_once_and_a_stale_button_brings_a_fresh_panel() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (player, panel) = game.turn().unwrap();
    let order = choices(&panel)
        .into_iter()
        .find(|button| button.id.contains("\"Do\""))
        .unwrap();

    let taps = [
        player.send_tap(&panel, &order),
        player.send_tap(&panel, &order),
    ];
    let stale = taps.map(|tap| player.answer(tap).says("out of date"));
    assert!(stale[0] != stale[1]);

    let (now, late) = (player.run("/game play"), player.press(&panel, &order));
    assert!(late.says("out of date"));
    assert_eq!(late.buttons(), now.buttons());
}

#[test]
fn an_answer_is_tried_again_after_an_error_a_limit_or_a_lost_reply() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    let wait = Duration::from_millis(300);
    discord.world().spoil(
        Calls::Answers,
        [
            Trouble::ServerError,
            Trouble::Limited(wait),
            Trouble::LostReply,
        ],
    );
    assert!(alice.run("/help").says("/game new"));

    discord.wait("the last attempt", |world| {
        world.made(Calls::Answers).len() == 4
    });
    alice.run("/me show");
    let attempts = discord.world().made(Calls::Answers);
    assert!(attempts[2].at - attempts[1].at >= wait);
    assert_eq!((attempts.len(), alice.sees().len()), (5, 2));
}

#[test]
fn a_dead_token_is_not_used_again() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    for code in [10015, 10062, 50027] {
        discord
            .world()
            .spoil(Calls::Answers, [Trouble::Refused(code)]);
        let asked = alice.send_command("/help");
        discord.wait_for_log(&format!("code {code}"));

        alice.run("/help");
        assert_eq!(discord.world().interactions[&asked].response, None);
    }
}

/// Keeps the database busy until what `send` starts has been deferred, and gives the type of that
/// deferral and the answer.
fn held_up(user: User, send: impl FnOnce() -> u64) -> (u64, Message) {
    let discord = user.discord;
    let mut other = discord
        .runtime
        .block_on(SqliteConnection::connect(&discord.bot.database_url()))
        .unwrap();
    discord
        .runtime
        .block_on(sqlx::query("BEGIN IMMEDIATE").execute(&mut other))
        .unwrap();

    let interaction = send();
    let response = discord.wait_for("a deferral", |world| {
        world.interactions[&interaction].response
    });
    discord.runtime.block_on(other.close()).unwrap();
    (response, user.answer(interaction))
}

#[test]
fn a_slow_answer_is_deferred_privately() {
    let discord = Discord::start();
    let game = Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]);
    let [alice, _] = game.players;

    let (response, panel) = held_up(alice, || {
        alice.send_tap(&game.lobby, &game.lobby.button("Start").unwrap())
    });
    assert!(response == 5 && panel.ephemeral && panel.picture().is_some());

    let more = alice.tap(&panel, "More");
    let (response, changed) = held_up(alice, || {
        alice.send_tap(&more, &more.button("Turn DMs off").unwrap())
    });
    assert_eq!((response, changed.id), (6, panel.id));

    // A refusal is slow only behind another's tap. It must leave the tapped panel as it was.
    let (bob, carol) = (game.players[1], discord.user("carol"));
    let (bobs, before) = (
        bob.run("/game play"),
        discord.world().message(panel.id).cloned(),
    );
    let (response, refusal) = held_up(carol, || {
        let first = bob.send_tap(&bobs, &pass(&bobs));
        discord.wait("Bob's deferral", |world| {
            world.interactions[&first].response.is_some()
        });
        carol.send_tap(&panel, &panel.button("More").unwrap())
    });
    assert!(response == 6 && refusal.ephemeral);
    assert_eq!(discord.world().message(panel.id).cloned(), before);
}

#[test]
fn options_are_picked_from_the_lobbys_list() {
    let discord = Discord::start();
    let game = Game::open("barrow", [discord.user("alice"), discord.user("bob")]);
    let picked = |lobby: &Message| -> Vec<String> {
        let options = lobby
            .controls()
            .filter_map(|control| control["options"].as_array())
            .flatten();
        let on = options.filter(|option| option["default"] == true);
        on.map(|option| option["value"].as_str().unwrap().to_owned())
            .collect()
    };

    let mut wanted = picked(&game.lobby);
    wanted.pop();
    assert!(
        game.players[0]
            .pick(&game.lobby, &wanted)
            .says("The options are set")
    );
    game.players[1].wait_for("the new options", |lobby| picked(lobby) == wanted);
}
