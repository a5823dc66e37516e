//! What the log must never hold. The stand-in runs the bot at its most talkative level, and fails
//! any test whose log has a token.

use crate::{
    game::Game,
    stand_in::{Calls, Discord, Kind, Trouble},
};

#[test]
fn the_log_tells_nothing_of_a_game_or_of_who_was_told() {
    let discord = Discord::start();
    let trouble = [
        Some(Trouble::ServerError),
        None,
        Some(Trouble::LostReply),
        None,
        None,
        None,
    ];
    discord
        .world()
        .spoil(Calls::NewMessages, trouble.into_iter().cycle().take(60));
    let game = Game::start(&discord);
    let [alice, bob] = game.players;

    alice.run("/order orders:listed; place huscarl at K9");
    alice.run("/order orders:lurk in the reeds");
    alice.suggestions("/order orders:ambush");
    discord.wait_for_every_post();

    discord.world().calm();
    let dms = Calls::Posts(bob.wait_for_dm().channel);
    discord
        .world()
        .spoil(dms, [Trouble::ServerError, Trouble::Refused(200000)]);
    alice.run("/game dispatch to:Vikings text:parley at dawn");
    discord.wait_for_log("refused a DM");

    // A trigger makes the database refuse the order, with the order in hand.
    discord.wait_for_every_post();
    discord.sql(
        "CREATE TRIGGER broken BEFORE INSERT ON history BEGIN SELECT RAISE(ABORT, 'no'); END; SELECT 0",
    );
    assert!(
        alice
            .run("/order orders:place huscarl at K10")
            .says("on my side")
    );
    discord.sql("DROP TRIGGER broken; SELECT 0");

    alice.tap(&alice.run("/game concede"), "Concede");
    let end = bob.wait_for_words("Seed `").text();
    let (_, seed) = end.split_once("Seed `").unwrap();

    let log = discord.bot.log().to_lowercase();
    assert!(
        [
            "500 internal",
            "502 bad",
            "code 200000",
            "a request faulted"
        ]
        .iter()
        .all(|fault| log.contains(fault))
    );
    let world = discord.world();
    let readers = world
        .channels
        .iter()
        .filter_map(|(channel, kind)| match kind {
            Kind::Dm { user } => Some([channel.to_string(), user.to_string()]),
            _ => None,
        });
    let words = [
        "huscarl",
        "reeds",
        "ambush",
        "parley",
        "alice",
        "bob",
        &seed[..16],
    ];
    for secret in readers.flatten().chain(words.map(str::to_owned)) {
        assert!(!log.contains(&secret), "the log has {secret}");
    }
}
