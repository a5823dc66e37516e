//! Commands that can be clicked.

use crate::{
    game::{Game, SCENARIO},
    stand_in::{Discord, Message, text},
};

fn linked(message: &Message) -> Vec<String> {
    message.links().into_iter().map(|(name, _)| name).collect()
}

#[test]
fn commands_are_links_in_our_words_and_never_in_a_users() {
    let discord = Discord::start();
    discord.wait_for_log("commands are registered");
    let [alice, bob] = ["/me forget", "bob"].map(|name| discord.user(name));

    let id = text(&discord.world().commands[0]["id"]).to_owned();
    assert_eq!(alice.run("/game play").links(), [("/game new".into(), id)]);
    let help = linked(&alice.run("/help"));
    assert!(
        ["/game list", "/order", "/me forget"]
            .map(String::from)
            .iter()
            .all(|it| help.contains(it))
    );
    assert!(!help.contains(&"/game".into()), "a group cannot be run");
    let privacy = alice.run("/privacy");
    assert!(linked(&privacy).contains(&"/me set".into()) && privacy.files.is_empty());

    let game = Game::open(SCENARIO, [alice, bob]).begin();
    alice.run("/game dispatch to:Vikings text:You are in no game just now. /game new opens one.");
    for message in [
        game.table_saying("/me forget"),
        bob.wait_for_words("A dispatch"),
        bob.run("/game new scenario:/game concede"),
        bob.run("/order orders:/game concede"),
    ] {
        let theirs = ["/me forget", "/game new", "/game concede"];
        assert!(
            !linked(&message)
                .iter()
                .any(|it| theirs.contains(&it.as_str())),
            "{message}"
        );
    }
}
