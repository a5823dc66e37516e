//! Delivery when Discord or a server's moderators get in the way.

use std::time::Duration;

use crate::{
    game::{Game, SCENARIO},
    stand_in::{Calls, Discord, GENERAL, Kind, Trouble, eventually},
};

const CREATE_PUBLIC_THREADS: u64 = 1 << 35;

fn notices(game: &Game, words: &str) -> usize {
    game.posts()
        .iter()
        .filter(|post| post.says("now played") && post.says(words))
        .count()
}

#[test]
fn a_deleted_table_or_thread_is_replaced_and_an_archived_thread_revived() {
    let discord = Discord::start();
    let game = Game::start(&discord);

    let first = game.table();
    discord
        .world()
        .messages
        .retain(|message| message.id != first.id);
    let second = game.table_saying(&game.slow_down(2));
    assert_eq!(second.channel, game.thread());

    // A post would wake the thread by itself, so the edit that follows it is made to find it asleep.
    let asleep = Kind::Thread {
        parent: GENERAL,
        archived: true,
    };
    discord.world().spoil(
        Calls::Edits(second.id),
        [Trouble::Limited(Duration::from_millis(400))],
    );
    let words = game.slow_down(3);
    discord.wait("the edit", |world| {
        world
            .made(Calls::Edits(second.id))
            .iter()
            .any(|call| call.trouble.is_some())
    });
    discord.world().channels.insert(game.thread(), asleep);
    assert_eq!(game.table_saying(&words).id, second.id);
    assert_ne!(discord.world().channels[&game.thread()], asleep);

    discord.world().delete_channel(game.thread());
    assert_eq!(game.table_saying(&game.slow_down(4)).channel, GENERAL);
}

#[test]
fn a_thread_whose_reply_was_lost_is_still_used() {
    let discord = Discord::start();
    discord
        .world()
        .spoil(Calls::NewThreads, [Trouble::LostReply]);
    let game = Game::start(&discord);
    assert_eq!(game.table().channel, game.thread());
    assert_eq!(discord.world().made(Calls::NewThreads).len(), 2);
}

#[test]
fn where_threads_are_not_allowed_the_game_is_played_in_the_channel() {
    let discord = Discord::start();
    discord.world().permissions &= !CREATE_PUBLIC_THREADS;
    assert_eq!(Game::start(&discord).table().channel, GENERAL);
}

#[test]
fn a_post_is_made_once_whatever_becomes_of_its_reply() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (posts, wait) = (Calls::Posts(game.thread()), Duration::from_millis(300));
    let earlier = discord.world().made(posts).len();
    let troubles = [
        Trouble::Limited(wait),
        Trouble::ServerError,
        Trouble::LostReply,
        Trouble::Slow(Duration::from_secs(60)),
    ];
    discord.world().spoil(posts, troubles);

    let words = game.slow_down(2);
    discord.wait("four attempts", |world| {
        world.made(posts).len() == earlier + 4
    });
    discord.crash_bot();
    game.players[0].wait_for("the next notice", {
        let next = game.slow_down(3);
        move |message| {
            message.only_for.is_none() && message.says("now played") && message.says(&next)
        }
    });

    let attempts = discord.world().made(posts).split_off(earlier);
    assert!(attempts[1].at - attempts[0].at >= wait);
    assert_eq!((attempts.len(), notices(&game, &words)), (6, 1));
}

#[test]
fn a_post_that_is_refused_for_good_is_explained_and_blocks_nothing() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    discord
        .world()
        .spoil(Calls::Posts(game.thread()), [Trouble::Refused(50013)]);

    let lost = game.slow_down(2);
    assert!(
        game.players[0]
            .wait_for_words("I lack a permission")
            .says("Edit Channel")
    );
    game.table_saying(&game.slow_down(3));
    assert_eq!(notices(&game, &lost), 0);
}

#[test]
fn a_stuck_channel_holds_up_no_other() {
    let discord = Discord::start();
    let stuck = discord.world().add_channel(Kind::Text);
    discord.world().spoil(
        Calls::Posts(stuck),
        [Trouble::Limited(Duration::from_secs(3600))],
    );
    discord
        .user("carol")
        .at(stuck)
        .run(&format!("/game new scenario:{SCENARIO}"));
    discord.wait("the first attempt", |world| {
        !world.made(Calls::Posts(stuck)).is_empty()
    });

    let game = Game::start(&discord);
    game.turn().unwrap().0.wait_for_dm();
    assert_eq!(discord.world().made(Calls::Posts(stuck)).len(), 1);
}

#[test]
fn the_table_is_edited_about_once_a_second_however_fast_the_game_goes() {
    let discord = Discord::start();
    let game = Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]);
    let umpire = discord.user("carol");
    umpire.tap(&game.lobby, "Umpire");
    let game = game.begin();
    game.pass_until("Turn 1");
    let table = game.table_saying("Turn 1");
    let edits = || discord.world().made(Calls::Edits(table.id));

    let mut places = ["A1", "A2"].into_iter().cycle();
    let earlier = edits().len();
    eventually("three edits", || {
        let ruling = umpire.run(&format!("/umpire move piece:Bondi 1 to:{}", places.next()?));
        assert!(ruling.picture().is_some(), "{ruling}");
        (edits().len() >= earlier + 3).then_some(())
    });
    assert!(
        edits()[earlier..]
            .windows(2)
            .all(|pair| pair[1].at - pair[0].at >= Duration::from_secs(1))
    );
}
