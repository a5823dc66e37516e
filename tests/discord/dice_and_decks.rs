//! `/roll` and `/deck`.

use crate::{
    game::Game,
    stand_in::{Discord, GENERAL},
};

#[test]
fn dice_are_public_or_for_the_umpire_and_words_stay_text() {
    let discord = Discord::start();
    let name = "@everyone **<@1>**";
    let [roller, bob, umpire] = [name, "bob", "uma"].map(|name| discord.user(name));
    assert!(roller.run("/roll dice:1000000d6").says("500 dice"));

    let answer = roller.run("/roll dice:3d6+2 reason:@here ||morale||");
    let post = bob.wait_for_words("3d6+2");
    assert_eq!((post.channel, post.text()), (GENERAL, answer.text()));
    assert!(post.says(r"\@here \|\|morale\|\|") && !post.says(name) && post.pinged.is_empty());

    let game = Game::open("lindenau", [roller, bob]);
    umpire.take_desk(&game.lobby, game.players[0]);
    let game = game.begin();
    let answer = roller.at(game.thread()).run("/roll dice:7d20 secret:true");
    let working = answer.text().lines().nth(1).unwrap().to_owned();
    assert!(umpire.wait_for_words("7d20").says(&working));
    assert!(bob.sees().iter().all(|message| !message.says("7d20")));
}

#[test]
fn a_deck_is_dealt_by_dm_and_outlasts_a_crash() {
    let discord = Discord::start();
    let [alice, bob, carol] = ["alice", "bob", "carol"].map(|name| discord.user(name));
    discord.world().closed_dms.push(carol.id);
    for player in [bob, carol] {
        player.run("/me set dms:true");
    }
    alice.run("/deck new");
    alice.run("/deck deal count:2 user:bob");
    alice.run("/deck deal count:20 user:carol");
    let dm = bob.wait_for_dm();
    assert!(dm.picture().is_some());

    discord.crash_bot();
    assert!(carol.run("/deck hand").picture().is_some());
    let hand = bob.run("/deck hand");
    assert_eq!(hand.picture(), dm.picture());
    let text = hand.text();
    let cards = text
        .split(['.', '\n'])
        .find_map(|line| line.strip_prefix("You hold "));
    let (played, discarded) = cards.unwrap().split_once(" and ").unwrap();

    bob.run(&format!("/deck play cards:{played}"));
    bob.run(&format!("/deck discard cards:{discarded}"));
    assert!(
        alice
            .wait_for_words(&format!("plays {played}"))
            .picture()
            .is_some()
    );
    alice.wait_for_words("discards 1 card face down");
    assert!(
        alice
            .sees()
            .iter()
            .all(|message| !message.body.to_string().contains(discarded))
    );

    assert!(alice.run("/deck shuffle").says("32 in the deck"));
    alice.run("/deck deal face_up:true");
    assert!(bob.wait_for_words("turns up").picture().is_some());

    alice.run("/deck new cards:||@everyone|| x3");
    assert!(
        bob.wait_for_words(r"\|\|\@everyone\|\| ×3")
            .pinged
            .is_empty()
    );
    alice.run("/deck deal count:3");
    for (command, news) in [
        ("/deck return random:1 to:top", "back on top of the deck"),
        ("/deck peek", "peeks at the top 1 card"),
        ("/deck show random:1 user:bob", "shows 1 card at random to"),
        ("/deck pass user:bob cards:all", "passes 2 cards to"),
    ] {
        alice.run(command);
        carol.wait_for_words(news);
    }
    assert!(bob.run("/deck hand").picture().is_some());
    assert!(bob.run("/deck discards").says("Nothing has been discarded"));
}
