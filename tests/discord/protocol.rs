//! What Discord's documentation asks of a bot, and what it warns one to expect.

use std::time::Duration;

use serde_json::json;

use crate::{
    game::{Game, SCENARIO, is_due, pass},
    stand_in::{APPLICATION, Calls, Discord, GENERAL, Kind, Trouble, VIEW_CHANNEL},
    uploads::example,
};

#[test]
fn users_with_nulls_in_their_profiles_can_type_tap_name_and_upload() {
    let discord = Discord::start();
    let [admin, bob] = ["admin", "bob"].map(|name| discord.user(name));
    discord.world().decorated = vec![admin.id, bob.id];

    assert_eq!(admin.suggestions("/game new scenario:defend"), ["ford"]);
    let game = Game::open(SCENARIO, [admin, bob]).begin();
    let (player, panel) = game.turn().unwrap();
    assert_eq!(player.tap(&panel, "More").id, panel.id);

    admin.run("/game new scenario:ford against:bob");
    bob.wait_for("a lobby", |post| {
        post.button("Start").is_some() && post.says("bob")
    });
    assert!(admin.run("/server uploads who:role role:77").says("<@&77>"));
    assert!(admin.run("/server channel channel:4").says("<#4>"));
    let wolves = example("docs/warbands.md");
    discord.world().attach("wolves.toml", wolves);
    assert!(bob.run("/warband upload file:wolves.toml").says("points"));
}

#[test]
fn an_interaction_that_cannot_be_read_is_logged_and_answered() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    for (kind, data, place) in [
        (
            2,
            json!({ "name": "order", "options": "ambush" }),
            "data.options",
        ),
        (99, json!({}), "type"),
    ] {
        assert!(
            alice
                .answer(alice.send(kind, data, None))
                .says("could not read")
        );
        discord.wait_for_log(&format!("could not be read (unexpected value at {place})"));
    }
    assert!(!discord.bot.log().contains("ambush"));
}

#[test]
fn a_block_that_passes_costs_no_thread_and_no_dm() {
    let discord = Discord::start();
    let blocks = [40333, 40004, 40006].map(Trouble::Refused);
    let game = Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]);
    let user = game.players[0].id;
    let dms = discord.world().add_channel(Kind::Dm { user });
    discord.world().spoil(Calls::NewThreads, blocks);
    discord.world().spoil(Calls::Posts(dms), blocks);

    let game = game.begin();
    assert_eq!(game.table().channel, game.thread());
    assert!(is_due(&game.players[0].wait_for_dm()));
}

#[test]
fn one_refused_dm_is_made_up_for_in_the_thread_and_closes_no_dms() {
    let discord = Discord::start();
    let game = Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]);
    let alice = game.players[0];
    let dms = discord.world().add_channel(Kind::Dm { user: alice.id });
    let refusal = Trouble::Refused(200000);
    discord.world().spoil(Calls::Posts(dms), [refusal]);

    let game = game.begin();
    alice.wait_for("a ping", |post| post.pinged == [alice.id]);
    // She is called again only if she is not looking when Bob's order brings her turn.
    for player in game.players.into_iter().cycle().take(4) {
        let mut panel = player.run("/game play");
        while is_due(&panel) {
            panel = player.press(&panel, &pass(&panel));
        }
    }
    assert!(is_due(&alice.wait_for_dm()));
}

#[test]
fn a_place_where_the_bot_cannot_post_is_refused_before_anything_is_done() {
    let discord = Discord::start();
    let thread = discord.world().add_channel(Kind::Thread {
        parent: GENERAL,
        archived: false,
    });
    discord.world().private_threads.push(thread);
    let alice = discord.user("alice").at(thread);
    let refuses_all = |words: &str| {
        for command in [
            "/game new scenario:ford",
            "/campaign new campaign:raid",
            "/roll dice:2d6",
            "/deck new",
        ] {
            let answer = alice.run(command);
            assert!(answer.says(words), "{answer}");
        }
    };
    refuses_all("Mention me here first");

    discord.world().thread_members.insert((thread, APPLICATION));
    discord.world().permissions &= !VIEW_CHANNEL;
    refuses_all("allow me View Channel");

    discord.world().permissions |= VIEW_CHANNEL;
    assert!(alice.run("/game list").buttons().is_empty());
    let game = Game::open(SCENARIO, [alice, discord.user("bob")]).begin();
    assert_eq!(game.table().channel, thread);
}

#[test]
fn the_entry_point_command_is_kept() {
    let discord = Discord::without_bot();
    discord.world().application.entry_point = Some(json!({
        "id": "9", "type": 4, "handler": 2, "name": "launch", "description": "Launch an activity",
    }));
    discord.start_bot();
    assert!(discord.user("alice").run("/help").says("/game new"));
}

#[test]
fn a_picture_has_its_alt_text_on_the_embed_too() {
    let discord = Discord::start();
    let shown = discord
        .user("alice")
        .run("/scenario show scenario:ford")
        .body;
    let alt_text = &shown["attachments"][0]["description"];
    assert_eq!(shown["embeds"][0]["image"]["description"], *alt_text);
}

#[test]
fn calls_name_a_web_address_and_each_files_media_type() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    game.players[0].run("/game report");

    let world = discord.world();
    assert_eq!(
        Vec::from_iter(&world.media_types),
        ["image/png", "text/html"]
    );
    let names_address = |agent: &String| agent.starts_with("DiscordBot (https://");
    assert!(world.agents.iter().all(names_address), "{:?}", world.agents);
}

#[test]
fn players_are_added_to_their_thread_once() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    discord.wait_for_every_post();
    let members = std::mem::take(&mut discord.world().thread_members);
    let players = game.players.map(|player| (game.thread(), player.id));
    assert_eq!(members, players.into());

    game.slow_down(2);
    discord.wait_for_every_post();
    assert!(discord.world().thread_members.is_empty());
}

#[test]
fn posts_and_edits_that_share_a_bucket_wait_for_each_other() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (wait, table) = (Duration::from_millis(400), game.table().id);
    discord.wait_for_every_post();
    discord.world().message_bucket = Some(wait);
    for days in [2, 3] {
        game.table_saying(&game.slow_down(days));
        discord.wait_for_every_post();
    }

    // By the second round Discord has named the bucket of each.
    let [posts, edits] = [Calls::Posts(game.thread()), Calls::Edits(table)].map(|calls| {
        let made = discord.world().made(calls);
        [2, 1].map(|back| made[made.len() - back].at)
    });
    assert!(posts[1] - edits[0] >= wait && edits[1] - posts[1] >= wait);
}
