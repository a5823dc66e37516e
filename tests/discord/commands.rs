//! The slash commands: their definitions, their suggestions, and that each reaches the umpire.

use serde_json::json;

use crate::{
    game::{Game, SCENARIO},
    stand_in::{Discord, GENERAL, Kind, User},
};

/// Runs each command, whose answer must hold the words beside it.
fn converse(user: User, script: &[(&str, &str)]) {
    for (command, words) in script {
        let answer = user.run(command);
        assert!(
            answer.says(words),
            "{command} should have said {words:?}: {answer}"
        );
    }
}

#[test]
fn definitions_say_where_commands_work_and_which_game_is_meant() {
    // The stand-in has checked them against Discord's limits.
    let discord = Discord::start();
    for command in &discord.world().commands {
        let is_server = command["name"] == "server";
        assert_eq!(command["integration_types"], json!([0]));
        assert_eq!(
            command["contexts"],
            if is_server { json!([0]) } else { json!([0, 1]) }
        );
        assert_eq!(command["default_member_permissions"] == "32", is_server);

        for subcommand in command["options"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|_| command["name"] == "umpire")
        {
            let last = subcommand["options"].as_array().unwrap().last().unwrap();
            assert!(last["name"] == "game" && last["autocomplete"] == true);
        }
    }
}

#[test]
fn a_missing_permission_is_named_with_its_cure() {
    let discord = Discord::start();
    discord.world().permissions &= !(1 << 15 | 1 << 38);
    let alice = discord.user("alice");

    let refusal = alice.run(&format!("/game new scenario:{SCENARIO}"));
    assert!(refusal.says("allow me Attach Files and Send Messages in Threads under Edit Channel"));
    assert!(alice.run("/game list").buttons().is_empty());
}

#[test]
fn hostile_names_and_words_stay_text() {
    let discord = Discord::start();
    let name = "@everyone **<@1>** [x](//y)`";
    let game = Game::open(SCENARIO, [discord.user(name), discord.user("bob")]).begin();
    let [hostile, bob] = game.players;
    assert!(game.table().says(r"\@everyone \*\*\<\@1>\*\* \[x\](//y)\`"));

    let side = &hostile.suggestions("/game dispatch to:")[1];
    hostile.run(&format!(
        "/game dispatch to:{side} text:{}",
        "||*".repeat(333)
    ));
    bob.wait_for_words(&r"\|\|\*".repeat(333));
    converse(
        hostile,
        &[(
            &format!("/game dispatch to:{side} text:{}", "x".repeat(4000)),
            "the most is",
        )],
    );

    assert!(
        bob.sees()
            .iter()
            .all(|message| !message.says(name) && message.pinged.is_empty())
    );
}

#[test]
fn a_players_commands_reach_their_game() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (player, _) = game.turn().unwrap();
    converse(
        player,
        &[
            ("/help", "Orders in"),
            ("/rules", "How to play"),
            ("/game list", "your move"),
            ("/game board", "as known to"),
            ("/game history page:1", "The story so far"),
            ("/game concede", "Conceding gives up"),
            ("/game leave", "The computer will play for you"),
            ("/game pause", "Pausing stops"),
            ("/game resume", "your move"),
            (
                "/game pace pace:live clock:10",
                "once every player has agreed",
            ),
            ("/game ask question:Why?", "no umpire to ask"),
            ("/game invite user:robot", "A bot cannot play"),
            ("/game invite user:dave", "dave"),
            ("/game play game:nonsense", "six letters"),
            ("/order orders:fly to the moon", "fly"),
            ("/odds attack:fly to the moon", "fly"),
            (
                "/me set time_zone:Asia/Tokyo quiet_hours:22:00-08:00 dms:false",
                "Asia/Tokyo",
            ),
            ("/me show", "22:00"),
        ],
    );

    let order = &player.suggestions("/order orders:")[0];
    assert!(
        player
            .run(&format!("/order orders:{order}"))
            .picture()
            .is_some()
    );

    player.run("/me set text_only:true");
    let board = player.run("/game board");
    assert!(board.picture().is_none() && board.says("```"));
}

#[test]
fn the_game_is_the_one_named_or_the_one_of_the_thread() {
    let discord = Discord::start();
    let (alice, elsewhere) = (
        discord.user("alice"),
        discord.world().add_channel(Kind::Text),
    );
    let games = [(alice, "bob"), (alice.at(elsewhere), "carol")]
        .map(|(alice, foe)| Game::open(SCENARIO, [alice, discord.user(foe)]).begin());

    let codes = alice.suggestions("/game board game:");
    assert_eq!(codes.len(), 2);
    for game in &games {
        let code = codes.iter().find(|code| game.lobby.says(code)).unwrap();
        assert!(alice.at(game.thread()).run("/game board").says(code));
        assert!(alice.run(&format!("/game board game:{code}")).says(code));
    }
}

#[test]
fn suggestions_follow_what_is_typed() {
    let discord = Discord::start();
    let alice = discord.user("alice");
    assert!(
        alice
            .suggestions(&format!("/game new scenario:{}", &SCENARIO[..3]))
            .contains(&SCENARIO.into())
    );
    assert_eq!(alice.suggestions("/me set time_zone:tokyo"), ["Asia/Tokyo"]);
    assert_eq!(alice.suggestions("/me set time_zone:a").len(), 25);

    for ruleset in alice.suggestions("/rules ruleset:") {
        for topic in alice.suggestions(&format!("/rules ruleset:{ruleset} topic:")) {
            let page = alice.run(&format!("/rules ruleset:{ruleset} topic:{topic}"));
            assert!(
                !page.says("do not mention") && !page.says("|--") && page.files.is_empty(),
                "{page}"
            );
        }
    }
}

#[test]
fn the_servers_settings_are_for_those_who_manage_it() {
    let discord = Discord::start();
    let (alice, games) = (
        discord.user("alice"),
        discord.world().add_channel(Kind::Text),
    );
    Game::start(&discord);
    let admin = discord.user("admin");
    let code = &admin.suggestions("/server end game:")[0];

    converse(alice, &[("/server pace pace:live", "Manage Server")]);
    converse(
        admin,
        &[
            ("/server pace pace:live clock:7", "7 minutes"),
            (
                &format!("/server channel channel:{games}"),
                &format!("<#{games}>"),
            ),
            ("/server uploads who:role", "name one"),
            ("/server uploads who:managers", "manage"),
            ("/server show", "7 minutes"),
            ("/server games", code),
            (&format!("/server end game:{code}"), "not abandoned"),
            (
                &format!("/server umpire game:{code} user:robot"),
                "A bot cannot",
            ),
            (
                &format!("/server umpire game:{code} user:carol"),
                "no umpire to replace",
            ),
        ],
    );

    let new = format!("/game new scenario:{SCENARIO} against:bob");
    converse(alice.at(GENERAL), &[(&new, "Open yours there")]);
    converse(
        alice.at(games),
        &[
            (&new, "is open"),
            (&new.replace("bob", "robot"), "A bot cannot"),
        ],
    );
    assert!(alice.wait_for_words("kept for bob").says("7 minutes"));
}

#[test]
fn the_desk_is_the_umpires_alone() {
    let discord = Discord::start();
    let game = Game::open(SCENARIO, [discord.user("alice"), discord.user("bob")]);
    let ([alice, bob], umpire) = (game.players, discord.user("carol"));
    umpire.take_desk(&game.lobby, game.players[0]);
    let game = game.begin();

    game.pass_until("Turn ");

    let sides = umpire.suggestions("/umpire whisper side:");
    alice.run("/game ask question:Is it raining?");
    for words in ["Surrender", "Or else"] {
        alice.run(&format!("/game dispatch to:{} text:{words}", sides[1]));
    }
    let side = &sides[0];
    let script = [
        ("/umpire inbox", "Is it raining?"),
        ("/umpire see", "the truth"),
        (&format!("/umpire see seat:{side}"), "as known to"),
        ("/umpire answer number:1 text:Yes", "Question 1 is answered"),
        (
            "/umpire deliver number:2 text:Regards",
            "Dispatch 2 is let through",
        ),
        ("/umpire lose number:3", "gone for good"),
        (
            &format!("/umpire whisper side:{side} text:Psst"),
            "Your whisper",
        ),
        ("/umpire extend minutes:30", "another 30 minutes"),
        ("/umpire log", "Psst"),
        ("/umpire move piece:Gandalf to:C7", "Gandalf"),
        ("/umpire add piece:Gandalf at:C7", "Gandalf"),
        ("/umpire remove piece:Gandalf", "Gandalf"),
        ("/umpire wound piece:Gandalf amount:-1", "Gandalf"),
        ("/umpire hide piece:Gandalf", "Gandalf"),
        ("/umpire reveal piece:Gandalf", "Gandalf"),
        (&format!("/umpire give seat:{side} card:Tarot"), "Tarot"),
        (&format!("/umpire take seat:{side} card:Tarot"), "Tarot"),
        (&format!("/umpire order seat:{side} orders:fly"), "fly"),
        ("/umpire rewind step:1", "Are you sure?"),
        ("/umpire hold on:true", "wait for you"),
        ("/umpire preview", "No reports are held"),
        ("/umpire amend line:1", "No reports are held"),
        ("/umpire publish", "No reports are held"),
        ("/umpire handover user:dave", "until"),
    ];
    let admin = discord.user("admin").at(game.thread());
    script
        .iter()
        .for_each(|(command, _)| converse(admin, &[(command, "Only this game's umpire")]));
    converse(umpire, &script);
    bob.wait_for_words("Regards");

    let dave = discord.user("dave").at(game.thread());
    dave.wait_and_tap("Accept");
    converse(dave, &[("/umpire handover user:robot", "A bot cannot")]);
    assert!(
        dave.confirm("/umpire lose number:3")
            .says("Letter 3 is gone")
    );
    dave.run("/umpire hold on:false");
    assert!(dave.confirm("/umpire rewind step:1").says("back at step 1"));
    assert!(
        dave.confirm(&format!("/umpire end winner:{side}"))
            .says("Game over")
    );
}
