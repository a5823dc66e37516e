//! Holds what Discord was sent in a storm against each finished game's own history.

use sandtable_umpire::{Chronicle, Realm, Umpire};

use super::party::Party;
use crate::stand_in::{Discord, Message, World};

pub fn is_table(post: &Message) -> bool {
    post.button("Play").is_some() && post.picture().is_some()
}

/// Checks every game, and says how many draws of luck were verified.
pub fn check(discord: &Discord, parties: &[Party]) -> usize {
    let config = sandtable::embedded::config(discord.bot.database_url(), Realm::Terminal);
    let umpire = discord.runtime.block_on(Umpire::open(config)).unwrap();
    let check = |party: &Party| {
        let chronicle = umpire.chronicle(party.code.parse().unwrap());
        let chronicle = discord.runtime.block_on(chronicle).unwrap();
        check_thread(&discord.world(), party, &chronicle);
        check_remarks(&discord.world(), party);

        let luck = chronicle.epilogue.expect("the game has ended").luck;
        assert!(party.lobby.says(&luck.seeds[0].commitment));
        luck.verify()
            .expect("each draw follows from the seed, once")
    };
    let draws = parties.iter().map(check).sum();
    discord.runtime.block_on(umpire.close());
    draws
}

/// The lobby, every public line once and in order, the replay and the result, and no more.
fn check_thread(world: &World, party: &Party, chronicle: &Chronicle) {
    let (channel, thread) = (party.lobby.channel, party.lobby.id);
    // A table cannot be cleared away from a thread that has been locked or deleted.
    let is_shut = world.locked_threads.contains(&thread) || !world.channels.contains_key(&thread);
    let is_stranded = |post: &Message| {
        is_shut && post.channel == thread && (is_table(post) || post.says("recap of this phase"))
    };
    let posts = world.public().filter(|post| {
        [channel, thread].contains(&post.channel) && !post.says("remark") && !is_stranded(post)
    });
    let mut posts: Vec<&Message> = posts.collect();
    // If the thread was shut while a recap's reply was lost, the channel gets that recap too.
    posts.dedup_by(|next, last| next.channel != last.channel && next.text() == last.text());

    let [lobby, recaps @ .., replay, end] = posts.as_slice() else {
        panic!("game {} has too few posts", party.code);
    };
    assert!(lobby.says("The game has started"), "{lobby}");
    assert!(replay.says("How it went"), "{replay}");
    assert!(is_shut || replay.picture().is_some(), "{replay}");
    assert!(end.says("Game over") && end.says("Seed"), "{end}");

    let [mut story, others] = [1, 2].map(|side| {
        let frames = chronicle.accounts[side].frames.iter();
        Vec::from_iter(
            frames
                .flat_map(|frame| &frame.reports)
                .map(|report| plain(&report.text)),
        )
    });
    story.retain(|line| others.contains(line));
    let told = recaps.iter().flat_map(|recap| lines(recap));
    assert_eq!(Vec::from_iter(told), story, "game {}", party.code);
}

/// The reports of a recap, whose title is the first unless it has been made up.
fn lines(recap: &Message) -> Vec<String> {
    let text = recap.text();
    let mut lines: Vec<String> = text.lines().map(plain).collect();
    let _footer = lines.pop();
    lines.retain(|line| line != "Setting the scene");
    lines
}

/// A line without its markup or its citation.
fn plain(line: &str) -> String {
    let line = line.split(" (SK-").next().unwrap();
    line.replace(['\\', '*'], "").replace("▸ ", "")
}

fn check_remarks(world: &World, party: &Party) {
    for remark in &party.remarks {
        // Panels, which have more buttons, quote a dispatch as news.
        let copies = world.messages.iter().filter(|message| {
            !message.ephemeral
                && message.only_for == remark.reader
                && message.buttons().len() <= 1
                && message.says(&remark.words)
        });
        let copies = copies.count();
        assert!(
            (usize::from(remark.acknowledged)..=1).contains(&copies),
            "{} arrived {copies} times",
            remark.words
        );
    }
}
