//! A host whose uplink is slow.

use std::time::Duration;

use crate::{
    game::Game,
    stand_in::{Discord, Message},
};

const THREE_SECONDS: Duration = Duration::from_secs(3);

/// Taps five times while a report is asked for or on its way. Gives how long each of the six waited
/// to be acknowledged.
fn rush(game: &Game, panel: &Message, report_first: bool) -> Vec<Duration> {
    let (discord, [alice, bob], table) = (game.discord, game.players, game.table());
    let waited = |id: &u64| discord.wait_for("a response", |world| world.interactions[id].waited);
    discord.world().uplink.bits_a_second = Some(1e6);
    let report = bob.send_command("/game report");
    if report_first {
        waited(&report);
        std::thread::sleep(Duration::from_millis(500));
    }

    let (play, back) = (table.button("Play").unwrap(), panel.button("Back").unwrap());
    let public = [alice, bob, alice, bob].map(|user| (user, user.send_tap(&table, &play)));
    let private = alice.send_tap(panel, &back);
    let all = public.iter().map(|(_, id)| id).chain([&private, &report]);
    let waits = all.map(waited).collect();

    // The rest would only take time. An answer that is not private fails the test.
    discord.world().uplink.bits_a_second = None;
    for (user, id) in public {
        assert!(user.answer(id).picture().is_some());
    }
    let answer = alice.answer(private);
    assert!(answer.id == panel.id && answer.picture().is_some());
    let bytes =
        [answer, bob.answer(report)].map(|it| it.files.values().map(Vec::len).sum::<usize>());
    println!("A picture and the report have {bytes:?} bytes. Acknowledged after {waits:.2?}");
    waits
}

#[test]
fn five_taps_and_a_report_are_acknowledged_in_time_at_one_megabit() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let [alice, _] = game.players;
    game.pass_until("Turn ");
    discord.wait_for_every_post();

    let panel = alice.run("/game play");
    let more = alice.tap(&panel, "More");
    // The first comes as a surprise, after a quick link. The second follows it.
    for report_first in [false, true] {
        let waits = rush(&game, &more, report_first);
        assert!(waits.iter().all(|&wait| wait < THREE_SECONDS), "{waits:?}");
    }
}

#[test]
fn on_a_quick_link_a_picture_comes_with_the_first_response() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (alice, table) = (game.players[0], game.table());
    discord.wait_for_every_post();

    // A busy machine may be too slow to draw one or two in time.
    let is_direct = |_| {
        let tap = alice.send_tap(&table, &table.button("Play").unwrap());
        assert!(alice.answer(tap).picture().is_some());
        discord.world().interactions[&tap].response == Some(4)
    };
    assert!((0..5).filter(|&tap| is_direct(tap)).count() >= 3);
}
