//! Games from lobby to "Game over", in fair weather and foul.

use std::time::Duration;

use sandtable_core::Rng;

use crate::{
    game::{Game, choices, pass},
    stand_in::{Calls, Discord, GENERAL, Message, Trouble},
};

/// It lasts six rounds, however little the players do.
const SHORT: &str = "stockade";

fn start<'a>(discord: &'a Discord, scenario: &str) -> Game<'a> {
    Game::open(scenario, [discord.user("alice"), discord.user("bob")]).begin()
}

/// Checks that a finished game's thread has each post once, and ends with the result.
fn assert_tidy(game: &Game, end: &Message) {
    let posts = game.posts();
    assert_eq!(posts.last(), Some(end));
    for (post, next) in posts.iter().zip(&posts[1..]) {
        assert_ne!(post.text(), next.text(), "it was posted twice");
        assert!(
            post.picture().is_none() || post.button("Play").is_none(),
            "a table was left behind: {post}"
        );
    }
}

#[test]
fn two_people_play_to_the_end() {
    let discord = Discord::start();
    let game = start(&discord, "sheepfold");
    assert_eq!(
        (game.lobby.channel, game.table().channel),
        (GENERAL, game.thread())
    );

    let (player, _) = game.turn().unwrap();
    let dm = player.wait_for_dm();
    assert!(dm.picture().is_some() && dm.says("your move"));

    game.play(400, &mut Rng::new(1));
    let end = game.finish();
    assert!(end.picture().is_some() && end.says("Game over") && end.says("Seed"));
    assert_tidy(&game, &end);
    assert!(game.posts().iter().all(|post| post.pinged.is_empty()));
}

#[test]
fn a_game_survives_crashes_errors_limits_and_lost_replies() {
    let discord = Discord::start();
    let weather = [
        Some(Trouble::ServerError),
        None,
        None,
        Some(Trouble::LostReply),
        None,
        None,
        None,
    ];
    let limits = [
        Some(Trouble::Limited(Duration::from_millis(60))),
        None,
        None,
        None,
    ];
    discord.world().spoil(
        Calls::All,
        weather.into_iter().chain(limits).cycle().take(120),
    );

    let game = start(&discord, SHORT);
    let rng = &mut Rng::new(2);
    for _ in 0..3 {
        game.play(5, rng);
        let Some((player, before)) = game.turn() else {
            break;
        };
        discord.crash_bot();

        let after = player.run("/game play");
        assert_eq!(
            (after.buttons(), after.picture()),
            (before.buttons(), before.picture())
        );
        assert!(
            !player
                .press(&before, &choices(&before)[0])
                .says("out of date")
        );
    }
    discord.world().calm();
    assert_tidy(&game, &game.finish());
}

#[test]
fn players_with_closed_dms_are_pinged_in_the_thread_and_told_no_secret_there() {
    let discord = Discord::start();
    let players = [discord.user("alice"), discord.user("bob")];
    discord.world().closed_dms = players.map(|player| player.id).into();
    let game = Game::open(SHORT, players).begin();

    // A player who looks at their panel first is not pinged.
    discord.wait_for_every_post();
    let (player, _) = game.turn().unwrap();
    let ping = player.wait_for("a ping", |message| message.pinged == [player.id]);
    assert_eq!(
        (ping.channel, ping.picture(), ping.buttons().len()),
        (game.thread(), None, 1)
    );
    assert!(player.tap(&ping, "Play").says("your move"));

    game.finish();
    assert!(
        player
            .sees()
            .iter()
            .all(|message| message.ephemeral || message.only_for.is_none())
    );
}

#[test]
fn a_move_takes_two_taps_and_a_phase_makes_one_post() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    game.pass_until("Turn ");
    let (table, (player, panel)) = (game.table_saying("Turn "), game.turn().unwrap());
    let posts = game.posts().len();

    let destinations = player.press(&panel, &choices(&panel)[0]);
    let moved = player.tap(&destinations, "A · ");
    discord.wait("the move to show", |world| {
        world.message(table.id).unwrap().picture() != table.picture()
    });

    // The move may have spent the phase's last action point.
    if moved.says("your move") && moved.button("End").is_some() && game.posts().len() == posts {
        player.press(&moved, &pass(&moved));
    }
    discord.wait("the next table", |world| world.public().count() > posts);
    let recap = discord.world().message(table.id).unwrap().clone();
    assert!(recap.picture().is_some() && recap.buttons().len() == 1);
    assert!(player.tap(&recap, "Full ledger").says("The ledger"));
    assert_eq!(game.posts()[posts..], [game.table()]);
}
