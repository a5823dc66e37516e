//! Delivery when Discord or a server's moderators get in the way.

use std::time::Duration;

use crate::{
    game::{Game, SCENARIO, is_due, pass},
    stand_in::{
        CREATE_PUBLIC_THREADS, Calls, Discord, GENERAL, Kind, Message, Trouble, VIEW_CHANNEL,
        eventually,
    },
};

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
fn a_game_moves_from_a_locked_thread_to_its_channel() {
    for is_archived in [false, true] {
        let discord = Discord::start();
        let game = Game::start(&discord);
        discord.wait_for_every_post();
        discord.world().locked_threads.push(game.thread());

        // With a notice first it is a post that is refused, and with a recap an edit.
        if is_archived {
            discord.world().archive(game.thread());
            game.pass_until("Turn ");
        } else {
            game.slow_down(2);
        }
        discord.wait_for_every_post();
        assert_eq!(game.table().channel, GENERAL);
        assert!(game.posts()[0].says("The game has started."));
    }
}

#[test]
fn posts_wait_for_a_lost_permission_and_then_go_to_the_same_thread() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let opener = game.players[0];
    discord.wait_for_every_post();

    discord.world().permissions &= !VIEW_CHANNEL;
    let notices = [2, 3].map(|days| game.slow_down(days));
    assert!(
        opener
            .wait_for_words("I lack a permission")
            .says("Edit Channel")
    );
    game.pass_until("Turn ");

    discord.world().permissions |= VIEW_CHANNEL;
    discord.wait_for_every_post();
    assert_eq!(game.table_saying("Turn ").channel, game.thread());
    assert_eq!(notices.map(|words| game.notices(&words)), [1, 1]);
    let warnings = opener
        .sees()
        .into_iter()
        .filter(|dm| dm.says("could not post"));
    assert_eq!(warnings.count(), 1);
}

#[test]
fn a_game_ends_though_a_player_has_left_the_server() {
    let discord = Discord::start();
    let game = Game::open("sheepfold", [discord.user("alice"), discord.user("bob")]);
    let [alice, bob] = game.players;
    discord.world().departed.push(bob.id);
    alice.tap(&alice.tap(&game.lobby, "Computer"), "Easy");
    let game = game.begin();

    let is_offer = |post: &Message| post.button("Give it to the computer").is_some();
    let end = eventually("the end", || {
        let panel = alice.at(game.thread()).run("/game play");
        if panel.says("Game over") {
            return Some(panel);
        } else if is_due(&panel) {
            alice.press(&panel, &pass(&panel));
        } else if panel.says("the computer") {
            discord.wait_for_every_post();
        } else {
            discord.wait_for_every_post();
            match game.posts().into_iter().find(is_offer) {
                Some(offer) => drop(alice.tap(&offer, "Give it")),
                None => let_two_days_pass(&discord),
            }
        }
        None
    });

    discord.wait_for_every_post();
    let posts = game.posts();
    assert!(posts.last().unwrap().says("Game over"), "{end}");
    assert!(posts.iter().any(|post| post.pinged == [bob.id]));
    assert!(
        posts
            .iter()
            .any(|post| post.says("Time ran out for Rustlers"))
    );
    // One DM finds him gone, and the result is the only other that may be tried.
    let refusals = discord.bot.log().matches("code 50278").count();
    assert!((1..=2).contains(&refusals), "{refusals} DMs were refused");
}

/// The games' time is the real time less the bot's downtime, so less downtime is a later hour.
fn let_two_days_pass(discord: &Discord) {
    let steps = || discord.sql("SELECT count(*) FROM history");
    let before = steps();
    discord.bot.kill();
    discord.sql("UPDATE uptime SET down = down - 2 * 86400 RETURNING down");
    discord.start_bot();
    eventually("time to run out", || (steps() > before).then_some(()));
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
        Trouble::Intercepted,
        Trouble::LostReply,
        Trouble::Slow(Duration::from_secs(60)),
    ];
    discord.world().spoil(posts, troubles);

    let words = game.slow_down(2);
    discord.wait("five attempts", |world| {
        world.made(posts).len() == earlier + 5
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
    assert_eq!((attempts.len(), game.notices(&words)), (7, 1));
}

#[test]
fn a_post_that_is_refused_for_good_is_explained_and_blocks_nothing() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    discord
        .world()
        .spoil(Calls::Posts(game.thread()), [Trouble::Refused(200000)]);

    let lost = game.slow_down(2);
    assert!(
        game.players[0]
            .wait_for_words("AutoMod")
            .says("exempt my role")
    );
    game.table_saying(&game.slow_down(3));
    assert_eq!(game.notices(&lost), 0);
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
    umpire.take_desk(&game.lobby, game.players[0]);
    let game = game.begin();
    game.pass_until("Turn ");
    let table = game.table_saying("Turn ");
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
