//! A bot that is stopped, stays down for long, is turned away or has no room to write.

use std::time::Duration;

use crate::{
    game::{Game, pass},
    stand_in::{Calls, Discord, Trouble},
};

/// Slows the game, and waits until Discord has taken the notice and is withholding its reply.
fn notice_in_hand(game: &Game, delay: Duration) -> String {
    let discord = game.discord;
    discord.wait_for_every_post();
    discord
        .world()
        .spoil(Calls::Posts(game.thread()), [Trouble::Slow(delay)]);
    let words = game.slow_down(2);
    game.players[1].wait_for_words("now played");
    words
}

#[test]
fn an_outage_that_outlasts_the_nonce_doubles_only_the_post_in_hand() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let in_hand = notice_in_hand(&game, Duration::from_secs(600));
    let behind = game.slow_down(3);

    discord.bot.kill();
    discord.world().forget_nonces();
    discord.start_bot();
    discord.wait_for_every_post();
    assert_eq!([in_hand, behind].map(|words| game.notices(&words)), [2, 1]);
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_post_in_hand_finish() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let words = notice_in_hand(&game, Duration::from_millis(1200));

    discord.bot.signal("TERM");
    assert!(discord.bot.wait_for_exit().success());
    discord.world().forget_nonces();
    discord.start_bot();
    discord.wait_for_every_post();
    assert_eq!(game.notices(&words), 1);
    game.table_saying(&words);
}

#[test]
fn a_token_that_is_reset_stops_the_bot_with_the_cure() {
    let discord = Discord::start();
    discord.world().close_gateway(4004);
    assert_eq!(discord.bot.wait_for_exit().code(), Some(2));
    assert!(discord.bot.log().contains("Reset Token"));
}

#[test]
fn a_bot_that_has_outgrown_its_shards_takes_more() {
    let discord = Discord::start();
    discord.wait_for_log("Connected to Discord");
    discord.world().shards = 2;
    discord.world().close_gateway(4009);
    discord.wait_for_log("need 2 shards");
    assert!(discord.user("alice").run("/game list").says("/game new"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_explained_loses_nothing_and_needs_no_restart() {
    let discord = Discord::without_bot();
    discord.start_bot_by(|bot| bot.start_on_small_disk());
    let game = Game::start(&discord);
    let (player, panel) = game.turn().unwrap();
    discord.wait_for_every_post();

    // The notice is refused until the disk is full, so that it goes out and cannot be recorded.
    let posts = Calls::Posts(game.thread());
    let not_yet = Trouble::Limited(Duration::from_millis(60));
    discord.world().spoil(posts, std::iter::repeat(not_yet));
    let words = game.slow_down(2);
    // This is room for a fresh log, and not for one page of the database.
    discord.bot.limit_files("4096");
    std::fs::write(discord.bot.file("log"), "").unwrap();
    discord.world().calm();
    discord.wait_for_log("Posts are held up: the database's disk is full");
    let attempts = discord.world().made(posts).len();
    discord.world().forget_nonces();

    let refusal = player.press(&panel, &pass(&panel));
    assert!(refusal.says("my disk is full") && refusal.says("as it was"));
    assert_eq!(player.run("/game play").buttons(), panel.buttons());

    // Nor does it matter if the log cannot be written either.
    discord.bot.limit_files("0");
    assert!(player.press(&panel, &pass(&panel)).says("my disk is full"));

    discord.bot.limit_files("unlimited");
    discord.wait_for_every_post();
    assert_eq!(discord.world().made(posts).len(), attempts);
    assert_eq!(game.notices(&words), 1);
    assert_eq!(discord.bot.log().matches("Posts are held up").count(), 1);
    assert!(!player.press(&panel, &pass(&panel)).says("out of date"));
    game.pass_until("Turn ");
    game.table_saying("Turn ");
}
