//! Holds what Discord was sent in a storm against each finished game's own history.

use sandtable_core::{Report, report::Weight};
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

/// The lobby, a recap of every phase once and in order, the replay and the result, and no more.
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
        Vec::from_iter(frames.flat_map(|frame| &frame.reports))
    });
    story.retain(|line| others.iter().any(|other| other.text == line.text));
    let phases = phases(&story);
    assert_eq!(recaps.len(), phases.len(), "game {}", party.code);
    for (recap, phase) in recaps.iter().zip(phases) {
        let names_it = |line: &str| line == phase || line.starts_with(&format!("{phase} · "));
        assert!(recap.text().lines().any(names_it), "{phase}: {recap}");
    }
}

/// The name of each phase. One in which nothing public happened shares the next one's recap.
fn phases<'a>(story: &[&'a Report]) -> Vec<&'a str> {
    let is_heading = |report: &Report| report.weight == Weight::Heading;
    let phases = story.chunk_by(|last, next| is_heading(last) || !is_heading(next));
    let name = |phase: &[&'a Report]| match phase[0] {
        first if is_heading(first) => first.gist.as_ref().unwrap_or(&first.text),
        _ => "Setting the scene",
    };
    phases.map(name).collect()
}

fn check_remarks(world: &World, party: &Party) {
    for remark in &party.remarks {
        // Panels, which have more buttons, quote a dispatch as news.
        let copies = world.messages.iter().filter(|message| {
            !message.ephemeral
                && message.only_for == remark.reader
                && message.buttons().len() <= 2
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
