//! A whole umpired game of the free table between two teams, and who is told what.

use crate::{
    game::Game,
    stand_in::{Discord, Message, User, items, text},
};

const RED_BUTTON: u64 = 4;

/// Alice and Bob are Blue, Carol and Dave are Red, and Uma is the umpire.
fn start(discord: &Discord) -> Game<'_> {
    let game = Game::open("lindenau", [discord.user("alice"), discord.user("carol")]);
    for (name, button) in [("bob", "Join Blue"), ("dave", "Join Red")] {
        discord.user(name).tap(&game.lobby, button);
    }
    discord.user("uma").take_desk(&game.lobby, game.players[0]);
    game.begin()
}

#[track_caller]
fn expect(user: User, command: &str, words: &str) -> Message {
    let answer = user.run(command);
    assert!(
        answer.says(words),
        "{command} should have said {words:?}: {answer}"
    );
    answer
}

/// Words, each with the only users who may ever read them.
struct Secrets<'a> {
    discord: &'a Discord,
    list: Vec<(String, Vec<u64>)>,
}

impl Secrets<'_> {
    /// Sets who may read some words from now on. The umpire always may.
    fn keep(&mut self, words: &str, readers: &[User]) {
        let umpire = self.discord.user("uma");
        let readers = readers.iter().chain([&umpire]).map(|user| user.id);
        self.list.retain(|(known, _)| known != words);
        self.list.push((words.to_owned(), readers.collect()));
    }

    /// Searches all of every message, with its buttons and its pictures' descriptions.
    fn audit(&self) {
        for message in &self.discord.world().messages {
            let body = message.body.to_string();
            for (words, readers) in self.list.iter().filter(|(words, _)| body.contains(words)) {
                let is_allowed = message.only_for.is_some_and(|user| readers.contains(&user));
                assert!(is_allowed, "{words:?} leaked in {message}");
            }
        }
    }

    /// Each side's first user writes a note, moves its horse and is ready. The turn is then held.
    fn play(&mut self, teams: [&[User]; 2], note: &str, cells: [&str; 2]) {
        for ((team, horse), cell) in teams.into_iter().zip(["Hussars", "Lancers"]).zip(cells) {
            let note = format!("{horse} plan {note} ends");
            self.keep(&note, team);
            let orders = format!("/order orders:note {note}; move {horse} to {cell}; ready");
            team[0].run(&orders);
        }
        expect(
            self.discord.user("uma"),
            "/umpire preview",
            &format!("Hussars plan {note} ends"),
        );
        self.audit();
    }
}

/// Gives a player's only team-mate every piece, so that nobody waits for them.
fn hand_all_over(user: User) {
    let team = user.run("/game team");
    if team.button("Hand pieces").is_some() {
        let offer = user.tap(&team, "Hand pieces");
        let list = offer.controls().find(|it| it["type"] == 3).unwrap();
        let tags = items(&list["options"]).iter();
        let tags = Vec::from_iter(tags.map(|it| text(&it["value"]).to_owned()));
        assert!(user.pick(&offer, &tags).says("handed over"));
    }
}

fn step(umpire: User) -> String {
    let inbox = umpire.run("/umpire inbox").text();
    let (_, rest) = inbox.split_once(", step ").unwrap();
    rest.chars().take_while(char::is_ascii_digit).collect()
}

#[test]
fn twelve_turns_reach_only_those_who_should_know() {
    let discord = Discord::start();
    // Boards in text can be searched for secrets. Bob's stay pictures.
    for name in ["alice", "carol", "dave", "sam", "eve", "uma"] {
        discord.user(name).run("/me set text_only:true");
    }
    let game = start(&discord);
    let [alice, bob, carol, dave, sam, eve, uma] =
        ["alice", "bob", "carol", "dave", "sam", "eve", "uma"]
            .map(|name| discord.user(name).at(game.thread()));
    let (blue, mut red) = ([alice, bob], [carol, dave]);
    [bob, dave].into_iter().for_each(hand_all_over);

    let mut secrets = Secrets {
        discord: &discord,
        list: Vec::new(),
    };
    for words in ["Fusiliers", "Jaegers", "Hussars", "Battery", "main army"] {
        secrets.keep(words, &blue);
    }
    for words in [
        "Musketeers",
        "Dragoons",
        "Lancers",
        "Howitzers",
        "better horse",
        "from strength",
    ] {
        secrets.keep(words, &[carol, dave, sam]);
    }
    secrets.keep("To rule on", &[]);
    expect(uma, "/umpire move piece:Hussars to:A7", "A7");
    expect(uma, "/umpire move piece:Lancers to:O7", "O7");
    uma.run("/umpire publish");

    for turn in 1..=12 {
        // Each side's second player only reads, so these DMs are never overtaken by an order.
        for reader in [bob, dave] {
            let heading = format!("Turn {turn} of 12");
            reader.wait_for(&heading, |message| {
                message.only_for.is_some() && !message.ephemeral && message.says(&heading)
            });
        }
        if turn == 4 {
            substitute(uma, carol, sam);
            expect(alice, "/game invite user:carol", "has seen secrets");
            hand_all_over(dave);
            red[0] = sam;
        }
        if turn == 7 {
            let before = step(uma);
            secrets.play([&blue, &red], "mistaken", ["D7", "L7"]);
            expect(uma, "/umpire publish", "published");
            let rewound = uma.confirm(&format!("/umpire rewind step:{before}"));
            assert!(rewound.says("Turn 7 of 12"), "{rewound}");
            eve.wait_for_words("rewound the game to Turn 7");
            assert!(!alice.run("/game history").says("mistaken"));
        }

        let cells = match turn {
            9 => ["E7", "K7"],
            10 => ["I7", "G7"],
            11 => ["G7", "I7"],
            12 => ["H7", "K7"],
            _ if turn % 2 == 1 => ["C7", "M7"],
            _ => ["A7", "O7"],
        };
        secrets.play([&blue, &red], &turn.to_string(), cells);

        if turn == 5 {
            discord.crash_bot();
            expect(alice, "/order orders:ready", "preparing the reports");
        }
        if turn == 10 {
            // The horse have met on the bridge, and until it is published no route tells of it.
            let line = "Contact: Blue Hussars at H7 with Red Lancers at H7";
            amend(uma, line, "Horsemen loom in the mist");
            secrets.keep(line, &[]);
            secrets.keep("Horsemen loom", &[]);
            expect(
                uma,
                "/umpire wound piece:Lancers amount:2",
                "from strength 3 to 1",
            );
            for user in [bob, dave, carol, eve] {
                for command in ["/game play", "/game board", "/game history"] {
                    user.run(command);
                }
            }
            secrets.audit();
            secrets.keep("Horsemen loom", &blue);
            for horse in ["Hussars", "Lancers"] {
                secrets.keep(horse, &[alice, bob, carol, dave, sam]);
            }
        }
        if turn < 12 {
            expect(uma, "/umpire publish", "published");
        }
    }

    // The audits had something to find: each of these did reach a reader.
    for (reader, words) in [
        (bob, "main army"),
        (bob, "Horsemen loom"),
        (bob, "Red Lancers took losses"),
        (dave, "from strength 3 to 1"),
        (uma, "To rule on"),
    ] {
        reader.wait_for_words(words);
    }
    secrets.audit();

    expect(uma, "/umpire publish", "Game over");
    eve.wait_for_words("Points for places held");
    eve.wait_for_words("rewound from step");
}

/// One player leaves, and the umpire brings in another.
fn substitute(umpire: User, old: User, new: User) {
    let panel = old.run("/game play");
    let question = old.run("/game leave");
    let yes = question
        .buttons()
        .into_iter()
        .find(|button| button.style == RED_BUTTON);
    assert!(old.press(&question, &yes.unwrap()).says("You have left"));
    assert!(old.tap(&panel, "Ready").says("no seat"));

    umpire.run("/game invite user:sam side:Red");
    let briefing = new.tap(&new.wait_for_words("invites"), "Join Red");
    assert!(briefing.button("Lancers").is_some(), "{briefing}");
}

/// Rewords the held line that starts with `old`.
fn amend(umpire: User, old: &str, new: &str) {
    let preview = umpire.run("/umpire preview").text();
    let line = preview.lines().find(|line| line.contains(old));
    let number = line.and_then(|line| line.split('`').nth(1));
    let number = number.unwrap_or_else(|| panic!("no {old:?} in {preview}"));
    expect(
        umpire,
        &format!("/umpire amend line:{number} text:{new}"),
        new,
    );
}

#[test]
fn every_umpire_command_is_refused_to_everyone_else() {
    let discord = Discord::start();
    let game = start(&discord);
    let umpire = discord.user("uma");
    let before = [umpire.run("/umpire log").text(), step(umpire)];

    // The list is the bot's own, so a new command cannot be left out.
    let commands = discord.world().commands.clone();
    let desk = commands.iter().find(|command| command["name"] == "umpire");
    let subcommands = desk.unwrap()["options"].as_array().unwrap();
    assert!(subcommands.len() >= 24);
    for subcommand in subcommands {
        let mut line = format!("/umpire {}", subcommand["name"].as_str().unwrap());
        let options = subcommand["options"].as_array().unwrap();
        for option in options.iter().filter(|option| option["required"] == true) {
            let value = match option["type"].as_u64() {
                Some(4) => "1",
                Some(5) => "false",
                Some(6) => "zoe",
                _ => "Blue",
            };
            line += &format!(" {}:{value}", option["name"].as_str().unwrap());
        }
        for name in ["alice", "dave", "stranger", "admin"] {
            expect(
                discord.user(name).at(game.thread()),
                &line,
                "Only this game's umpire",
            );
        }
    }

    let inbox = umpire.run("/umpire inbox");
    assert!(
        discord
            .user("admin")
            .tap(&game.table(), "Play")
            .button("See the truth")
            .is_none()
    );
    assert!(inbox.button("Stop holding").is_some());
    assert_eq!([umpire.run("/umpire log").text(), step(umpire)], before);
}
