//! Reports, replays and luck records, from Discord and from the command line beside the bot.

use std::fs;

use crate::{
    game::Game,
    hosting,
    stand_in::{Discord, Message},
};

fn attached<'a>(message: &'a Message, extension: &str) -> Option<&'a [u8]> {
    let mut files = message.files.iter();
    let (_, bytes) = files.find(|(name, _)| name.ends_with(extension))?;
    Some(bytes)
}

/// Runs a tool on the running bot's database, and gives what it printed.
fn tool(discord: &Discord, arguments: &[&str]) -> String {
    let output = hosting::tools::tool(discord, arguments, &[]);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_game_is_reported_as_it_is_known_and_ends_with_a_replay_and_its_luck() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    game.pass_until("Turn 2");
    let [alice, carol] = [game.players[0], discord.user("carol")].map(|one| one.at(game.thread()));
    let code = &game.lobby.buttons()[0].id[..6];
    let written = || fs::read(discord.bot.file("report.html")).unwrap();

    let (own, public) = (alice.run("/game report"), carol.run("/game report"));
    assert!(own.says("Saxons") && public.says("Spectators"));
    assert_eq!((own.files.len(), public.files.len()), (1, 1));
    assert_ne!(attached(&own, ".html"), attached(&public, ".html"));
    assert!(tool(&discord, &["report", code, "-o", "report.html"]).contains("only what is public"));
    assert!(attached(&public, ".html") == Some(&written()));

    alice.tap(&alice.run("/game concede"), "Concede");
    let replay = carol.wait_for("the replay", |post| attached(post, ".gif").is_some());
    let posts = game.posts();
    let [.., above, last] = posts.as_slice() else {
        panic!("too few posts");
    };
    assert!(last.says("Game over") && *above == replay && replay.picture().is_some());

    let whole = carol.tap(last, "Report");
    tool(&discord, &["report", code, "-o", "report.html"]);
    assert!(attached(&whole, ".html") == Some(&written()));
    let record = attached(&whole, ".json").unwrap();
    fs::write(discord.bot.file("luck.json"), record).unwrap();
    let verdict = tool(&discord, &["verify", "luck.json"]);
    assert!(game.lobby.says(verdict.lines().last().unwrap()));

    assert!(
        discord
            .user("bob")
            .run("/game report")
            .says("give its code")
    );
}
