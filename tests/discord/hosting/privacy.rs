//! `/privacy` and `/me forget`.

use crate::{game::Game, stand_in::Discord};

const RED: u64 = 4;

#[test]
fn the_policy_is_shown_whole_with_the_hosts_own_details() {
    let discord = Discord::without_bot();
    let contact = "x".repeat(200);
    (discord.bot).start(&[("HOST_CONTACT", &contact), ("BACKUP_DAYS", "3")]);
    discord.wait("the commands", |world| !world.commands.is_empty());
    let alice = discord.user("alice");

    assert!(alice.run("/help").says("/privacy") && alice.run("/me show").says("/privacy"));
    let policy = alice.run("/privacy");
    for words in [
        "Your Discord id",
        "report a bot",
        "kept for 3 days",
        &contact,
    ] {
        assert!(policy.says(words), "{policy}");
    }
    assert!(policy.files.is_empty() && !policy.says("Encrypt it"));
}

#[test]
fn forgetting_asks_again_and_the_game_goes_on_against_the_computer() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let [alice, bob] = game.players;

    let question = bob.run("/me forget");
    assert!(question.says("cannot be undone"));
    assert_eq!(question.button("Forget me").unwrap().style, RED);
    assert_eq!(bob.run("/game list").buttons().len(), 1);

    assert!(bob.tap(&question, "Forget me").says("You are forgotten"));
    assert!(bob.run("/game list").buttons().is_empty());
    alice.wait_for_words("Anonymous has left the game. The computer plays");
    assert!(!game.table_saying("the computer").says("bob"));
    assert!(alice.run("/game play").says("your move"));
}
