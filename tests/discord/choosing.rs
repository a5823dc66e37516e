//! A group that knows no scenario's name finds a game.

use crate::stand_in::{Discord, Message, items, text};

/// How many different pictures a message shows.
fn pictures(message: &Message) -> usize {
    let urls = items(&message.body["embeds"])
        .iter()
        .map(|embed| text(&embed["image"]["url"]));
    let mut files: Vec<_> = urls
        .filter_map(|url| message.files.get(url.strip_prefix("attachment://")?))
        .collect();
    files.dedup();
    files
        .iter()
        .filter(|png| png.starts_with(b"\x89PNG"))
        .count()
}

#[test]
fn four_new_users_start_a_live_game_in_under_ten_taps() {
    let discord = Discord::start();
    let [host, friends @ ..] = ["alice", "bob", "carol", "dave"].map(|name| discord.user(name));

    let how_long = host.tap(&host.run("/game new"), "4");
    let offers = host.tap(&how_long, "An hour");
    assert_eq!(pictures(&offers), 3, "{offers}");
    host.tap(&offers, "Open ");

    let lobby = host.wait_for("the lobby", |message| message.button("Start").is_some());
    assert!(lobby.says("live, 5 minutes a move"), "{lobby}");
    let words = lobby.text();
    let facts = words.split("For**: ").nth(1).unwrap().split(' ');
    let figures: Vec<u32> = facts.filter_map(|word| word.parse().ok()).collect();
    let [least, most, minutes, ..] = figures[..] else {
        panic!("{lobby}")
    };
    assert!(
        least <= 4 && most >= 4 && (30..=75).contains(&minutes),
        "{lobby}"
    );

    let joins = lobby
        .buttons()
        .into_iter()
        .filter(|it| it.label.starts_with("Join"));
    for (friend, join) in friends.iter().zip(joins.cycle().skip(1)) {
        assert!(friend.press(&lobby, &join).says("You have joined"));
    }
    host.tap(&lobby, "Start");
    let table = host.wait_for("the table", |message| message.button("Play").is_some());

    // The command is counted as a tap, as is everything else that anyone did.
    assert_eq!(discord.world().interactions.len(), 8);
    for player in friends.iter().chain([&host]) {
        let panel = player.tap(&table, "Play");
        assert!(
            panel.says(": your move") || panel.says(": waiting"),
            "{panel}"
        );
    }
}

#[test]
fn the_channel_votes_on_three_pictures() {
    let discord = Discord::start();
    let [host, friend] = ["alice", "bob"].map(|name| discord.user(name));
    let how_long = host.tap(&host.run("/game new"), "2");
    host.tap(&host.tap(&how_long, "Half"), "Let the channel vote");

    let vote = friend.wait_for_words("What shall we play?");
    assert_eq!(pictures(&vote), 3, "{vote}");
    let ballot = &vote.buttons()[1];
    friend.press(&vote, ballot);
    let counted = host.wait_for_words(": 1 vote");
    assert_eq!((counted.id, pictures(&counted)), (vote.id, 3));

    host.press(&vote, ballot);
    let lobby = friend.wait_for("the lobby", |message| message.button("Start").is_some());
    assert!(
        lobby.says(ballot.label.trim_start_matches("Vote for ")),
        "{lobby}"
    );
    let closed = friend.wait_for_words("The channel chose");
    assert!(closed.id == vote.id && closed.buttons().is_empty() && closed.files.is_empty());
}
