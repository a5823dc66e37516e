//! The bot's removal from its server, as the gateway tells of it or fails to.

use serde_json::json;

use crate::{
    game::Game,
    stand_in::{Calls, Discord, User, eventually},
};

const STOPPED: &str = "I have been removed";

fn wait_until_stopped(player: User, stopped: bool) {
    eventually("the game to stop or go on", || {
        (player.run("/game board").says(STOPPED) == stopped).then_some(())
    });
}

#[test]
fn a_removal_stops_games_and_an_outage_or_stale_news_does_not() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let [alice, _] = game.players;
    let doubts = || {
        let calls = discord.world().made(Calls::All);
        calls.iter().filter(|call| call.path == "/guilds/2").count()
    };

    for data in [json!({ "unavailable": true }), json!({})] {
        discord.world().tell_of_server("GUILD_DELETE", data);
    }
    eventually("the bot to ask", || (doubts() > 0).then_some(()));
    assert!(game.turn().is_some());
    assert_eq!(doubts(), 1);
    assert!(!discord.bot.log().contains("no longer in server"));

    discord.world().remove_bot();
    wait_until_stopped(alice, true);
    discord.world().add_bot();
    alice.wait_for_words("I am back in this server");
    assert!(game.turn().is_some());
}

#[test]
fn a_removal_or_return_while_the_bot_was_down_is_noticed_when_it_connects() {
    let discord = Discord::start();
    let [alice, _] = Game::start(&discord).players;

    discord.bot.kill();
    discord.world().remove_bot();
    discord.start_bot();
    discord.wait_for_log("no longer in server 2");
    wait_until_stopped(alice, true);

    discord.bot.kill();
    discord.world().add_bot();
    discord.start_bot();
    wait_until_stopped(alice, false);
}
