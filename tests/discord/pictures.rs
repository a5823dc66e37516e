//! An edit keeps a picture that has not changed.

use crate::{game::Game, stand_in::Discord};

#[test]
fn a_panel_keeps_its_picture_unless_that_has_gone_from_the_message() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let (player, panel) = game.turn().unwrap();
    let more = player.tap(&panel, "More");
    let (back, panel) = (more.button("Back").unwrap(), player.tap(&more, "Back"));
    assert_eq!(player.press(&panel, &back).uploads, panel.uploads);

    // A phone that is behind still shows the old attachment, and the bot has forgotten replacing it.
    for forgets in [false, true] {
        let panel = player.press(&panel, &back);
        assert!(player.tap(&panel, "More").picture().is_none());
        if forgets {
            discord.crash_bot();
        }
        assert_eq!(player.press(&panel, &back).picture(), panel.picture());
    }
}

#[test]
fn a_post_keeps_its_picture_while_its_words_change() {
    let discord = Discord::start();
    let game = Game::start(&discord);
    let before = game.table();
    let after = game.table_saying(&game.slow_down(3));
    assert_eq!(after.id, before.id);
    assert_eq!(
        (after.picture(), after.uploads),
        (before.picture(), before.uploads)
    );
}
