//! Both shipped campaigns, from "/campaign new" to their ends, across crashes.

use sandtable_core::Rng;

use crate::{
    game::{Game, choices},
    stand_in::{Button, Discord, GENERAL, Message, User},
};

/// Waits for a post in the campaign's channel.
fn bulletin(reader: User, words: &str) -> Message {
    reader.wait_for(words, |post| {
        post.only_for.is_none() && post.channel == GENERAL && post.says(words)
    })
}

fn open<'a>(keeper: User<'a>, command: &str) -> [User<'a>; 2] {
    keeper.run(command);
    let opening = bulletin(keeper, "Battle 1");
    assert!(opening.picture().is_some());
    let players = ["alice", "bob"].map(|name| keeper.discord.user(name));
    for (player, join) in players.iter().zip(opening.buttons()) {
        assert!(player.press(&opening, &join).says("You play for"));
    }
    players
}

/// Opens the next battle from the latest map and starts it. Gives its order of battle too.
fn fight<'a>(opener: User<'a>, players: [User<'a>; 2], caption: &str) -> (Game<'a>, Message) {
    let map = opener.wait_for(caption, |post| {
        post.says(caption) && post.button("Next battle").is_some()
    });
    opener.tap(&map, "Next battle");
    let order = opener.wait_for("the order of battle", |post| {
        post.id > map.id && post.body["embeds"][0]["title"] == caption
    });
    let lobby = opener.wait_for("the lobby", |post| {
        post.id > map.id && post.button("Start").is_some()
    });
    opener.tap(&lobby, "Start");
    let game = Game {
        discord: opener.discord,
        players,
        lobby,
    };
    game.table();
    (game, order)
}

/// Makes up to so many taps: an attack if there is one, and otherwise a move toward the fold.
fn belligerent(taps: usize) -> impl FnMut(&Message) -> Option<Button> {
    let (mut left, mut rng) = (0..taps, Rng::new(1));
    move |panel| {
        left.next()?;
        let choices = choices(panel);
        let wanted = ["Finish off", "Charge", "Strike", "Shoot", "the fold"].into_iter();
        let mut best =
            wanted.filter_map(|words| choices.iter().find(|button| button.label.contains(words)));
        best.next().or(rng.pick(&choices)).cloned()
    }
}

fn concede(player: User) {
    let question = player.run("/game concede");
    player.tap(&question, "Concede");
}

#[test]
fn the_raid_is_played_to_its_end() {
    let discord = Discord::start();
    let players @ [alice, bob] = open(discord.user("alice"), "/campaign new campaign:raid");

    let (_, order) = fight(alice, players, "Battle 1 · The Ford");
    assert_eq!(order.pinged, [bob.id]);
    concede(bob);
    discord.crash_bot();
    bulletin(bob, "The Ford: victory for Saxons");

    // This one is fought in earnest, and again if the cards spare everyone.
    let result = loop {
        let (game, _) = fight(bob, players, "Battle 2 · The Sheepfold");
        game.play_by(belligerent(3));
        discord.crash_bot();
        game.play_by(belligerent(400));
        game.finish();
        let result = bob.wait_for("the result", |post| {
            post.id > game.lobby.id && post.says("The Sheepfold: ")
        });
        if result.says(" lost") || result.says(" wounded") {
            break result;
        }
        alice.confirm("/campaign refight");
        bob.wait_for("the map", |post| {
            post.id > result.id && post.button("Next battle").is_some()
        });
    };

    let (_, order) = fight(alice, players, "Battle 3 · The Strand");
    assert!(
        order.says("They fight without") || result.says("joined by"),
        "{order}"
    );
    concede(bob);
    let end = bulletin(alice, "The campaign is over. Victory for Saxons.");
    assert!(end.picture().is_some() && end.button("Next battle").is_none());

    let chronicle = bob.tap(&end, "Chronicle");
    for words in [
        "The Ford: ",
        "The Sheepfold: ",
        "The Strand: ",
        "carved prow",
    ] {
        assert!(chronicle.says(words), "{chronicle}");
    }
    let told = |post: &&Message| post.says("The Ford: victory");
    assert_eq!(discord.world().public().filter(told).count(), 1);
}

#[test]
fn a_campaign_is_checked_uploaded_and_outlives_its_file() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    let typed = crate::uploads::example("docs/campaigns.md")
        .replace("points =", "Points =")
        .replace('\n', "\r\n");
    discord
        .world()
        .attach("drove.txt", format!("\u{feff}{typed}"));
    discord
        .world()
        .attach("slip.txt", typed.replace("\"mule\"", "\"mole\""));

    let file = discord.bot.file("drove.toml");
    std::fs::write(&file, &typed).unwrap();
    let checked = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"))
        .arg("check")
        .arg(file)
        .current_dir(discord.bot.file(""))
        .output();
    assert!(
        checked
            .unwrap()
            .stdout
            .starts_with(b"valid: campaign The Long Drove")
    );

    assert!(
        alice
            .run("/campaign upload file:slip.txt")
            .says("scenario = \"mole\"")
    );
    let accepted = alice.run("/campaign upload file:drove.txt");
    assert!(accepted.says("Accepted") && accepted.picture().is_some());
    let players = open(alice, "/campaign new campaign:the-long-drove");
    assert!(
        alice
            .run("/campaign delete campaign:the-long-drove")
            .says("is deleted")
    );

    let (game, order) = fight(alice, players, "Battle 1 · The Fold");
    assert!(order.says("Black Donal") && game.lobby.button("Warband").is_none());
    concede(alice);
    bulletin(alice, "The campaign is over. Victory for Reivers.");
}

#[test]
fn the_war_is_umpired_to_its_end() {
    let discord = Discord::start();
    let uma = discord.user("uma");
    let [alice, bob] = open(uma, "/campaign new campaign:war umpire:true");

    assert_eq!(
        uma.suggestions("/campaign record winner:"),
        ["Marchers", "Ashen Host", "draw"]
    );
    assert!(
        bob.run("/campaign record winner:Ashen Host")
            .says("Only uma")
    );
    uma.run("/campaign record winner:Marchers lost:Greencloaks, Cinder Legion story:Fought at the club.");
    bulletin(bob, "Battle 2 · Greymoor");
    uma.run("/campaign correct winner:Ashen Host");
    discord.crash_bot();

    let (_, order) = fight(uma, [alice, bob], "Battle 2 · Millbridge");
    assert!(
        order.says("Poachers") && order.says("They fight without Cinder Legion"),
        "{order}"
    );
    let carol = discord.user("carol");
    uma.run("/campaign replace player:bob with:carol");
    carol.wait_and_tap("Accept");
    carol.wait_for_dm();
    discord.crash_bot();
    uma.confirm("/umpire end winner:Red");

    let (_, order) = fight(uma, [carol, alice], "Battle 3 · Harrowmere");
    assert!(
        order.says("who are Besiegers") && order.says("Unflinching"),
        "{order}"
    );
    concede(alice);
    discord.crash_bot();
    bulletin(bob, "The campaign is over. Victory for Ashen Host.");
    assert!(bob.run("/campaign roster").says("Lost: Greencloaks"));
    assert!(bob.run("/campaign status").picture().is_some());
}
