//! The Border Marches with four players, from "/campaign new" to its end, across crashes.

use sandtable_core::Rng;

use crate::{
    game::{Game, is_due},
    stand_in::{Discord, Message, User, eventually},
};

/// Waits until a player has a decision on the map that says this, and gives their panel.
fn called(player: User, words: &str) -> Message {
    eventually(words, || {
        player.discord.wait_for_every_post();
        Some(player.run("/game play")).filter(|panel| is_due(panel) && panel.says(words))
    })
}

/// Each piece that the campaign starts with is on one roster or in one list of the lost, never both.
fn assert_every_piece_is_counted_once(players: [User; 4]) {
    let rosters = players.map(|it| it.run("/campaign roster").text()).concat();
    let chronicle = players[0].run("/campaign chronicle").text();
    let lost: String = (chronicle
        .lines()
        .filter_map(|line| line.split_once("Lost: "))
        .map(|it| it.1))
    .collect();

    let file = std::fs::read_to_string("campaigns/marches.toml").unwrap();
    let pieces = file
        .split("\", troop")
        .filter_map(|before| before.rsplit_once('"'));
    let names: Vec<&str> = pieces.map(|(_, name)| name).take(20).collect();
    assert_eq!((names[0], names[19]), ("Steel Bonnets", "Cessford Lances"));
    for name in names {
        let counts = [&rosters, &lost].map(|text| text.matches(name).count());
        assert_eq!(counts[0] + counts[1], 1, "{name} in:\n{rosters}\n{lost}");
    }
}

#[test]
fn one_round_has_a_battle_played_one_typed_in_and_one_left_to_the_computer() {
    let discord = Discord::start();
    let users = ["carol", "dave", "alice", "bob"].map(|name| discord.user(name));
    // Drawing their panels would take most of this test's time.
    users
        .iter()
        .for_each(|it| _ = it.run("/me set text_only:true"));
    users[0].run("/campaign new campaign:marches");
    let lobby = users[0].wait_for("the lobby", |post| post.button("Start").is_some());
    for (user, faction) in users
        .iter()
        .zip(["Armstrongs", "Charltons", "Elliots", "Kerrs"])
    {
        user.tap(&lobby, &format!("Join {faction}"));
    }
    users[0].tap(&lobby, "Start");
    users[0].wait_for("the table", |post| {
        post.channel == lobby.id && post.button("Play").is_some()
    });
    let players @ [carol, dave, alice, bob] = users.map(|user| user.at(lobby.id));

    // Each band takes two rounds to its ford.
    let fords = ["Kershope", "Kershope", "Hawick", "Hawick"];
    let bands = ["Kinmont", "Hector", "Jock", "Dand"];
    for (player, (band, ford)) in players.iter().zip(bands.into_iter().zip(fords)) {
        let army = player.tap(&called(*player, "Round 1"), band);
        let march = army
            .buttons()
            .into_iter()
            .find(|it| it.label.contains(ford));
        player.tap(&player.press(&army, &march.unwrap()), "Ready");
    }
    discord.crash_bot();
    alice.run("/order orders:march Teviot Riders to Hermitage");
    carol.run("/order orders:march Tarras Riders to Hermitage");
    for player in players {
        player.tap(&called(player, "Round 2"), "Ready");
    }
    bob.wait_for("three battles", |post| {
        let mut places = ["Hawick Ford", "Hermitage", "Kershope Ford"].iter();
        post.only_for.is_none() && places.all(|place| post.says(&format!("The Battle of {place}")))
    });

    alice.tap(&called(alice, "(battle 1)"), "Fight on a real table");
    bob.tap(&called(bob, "(battle 1)"), "Fight on a real table");
    alice.tap(&called(alice, "(battle 2)"), "Leave it to the computer");
    carol.tap(&called(carol, "(battle 2)"), "Leave it to the computer");
    carol.tap(&called(carol, "(battle 3)"), "Fight it here");
    dave.tap(&called(dave, "(battle 3)"), "Fight it here");
    discord.crash_bot();

    let is_battle = |post: &Message| {
        post.body["embeds"][0]["title"] == "The Battle of Kershope Ford"
            && post.says("has started in")
    };
    let field = carol.wait_for("the battle", is_battle);
    let battle = Game {
        discord: &discord,
        players: [carol, dave].map(|player| player.at(field.id)),
        lobby: field,
    };
    battle.table();
    battle.play(10, &mut Rng::new(1));

    bob.run("/campaign record winner:Kerrs lost:Park Men, Oxnam Bows, Left Hands 1");
    discord.crash_bot();
    alice.tap(&called(alice, "Park Men (Elliots) fell"), "Agree");
    let roster = bob.run("/campaign roster");
    assert!(roster.says("Oxnam Bows (Bows, wounded)") && roster.says("Left Hands (Spears, 75%)"));

    battle.finish();
    discord.crash_bot();
    called(dave, "Round 3");
    let chronicle = dave.run("/campaign chronicle").text();
    for place in ["Hawick Ford", "Hermitage", "Kershope Ford"] {
        let results =
            ["goes to", "is drawn"].map(|how| chronicle.matches(&format!("{place} {how}")).count());
        assert_eq!(results[0] + results[1], 1, "{chronicle}");
    }
    assert!(chronicle.contains("Hawick Ford to Kerrs"));
    assert_every_piece_is_counted_once(players);
    assert_eq!(discord.sql("SELECT count(*) FROM games"), 2);

    // The others leave their factions to the computer, and Bob sits in his tower.
    for player in [carol, dave, alice] {
        player.confirm("/campaign leave");
    }
    let end = eventually("the end", || {
        let panel = bob.run("/game play");
        if let Some(button) = panel
            .button("Ready")
            .or(panel.button("Leave it to"))
            .filter(|_| is_due(&panel))
        {
            bob.press(&panel, &button);
        }
        discord.wait_for_every_post();
        panel.says("Game over").then_some(panel)
    });
    assert!(end.says("Points after"));
    bob.wait_for("the replay", |post| {
        post.channel == lobby.id && post.files.keys().any(|name| name.ends_with(".gif"))
    });
}
