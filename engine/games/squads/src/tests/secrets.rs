//! A watcher's standing order, which is the game's one secret.

use sandtable_suite::Twins;

use super::*;
use crate::rules::event::Event;

#[test]
fn twins_that_differ_in_a_trigger_look_alike_until_the_watcher_fires() {
    let rules = shipped("pump");
    let mut alike = 0;
    for (seed, triggers) in (0..12).zip(
        [["within 2", "within 5"], ["vehicle", "infantry"]]
            .iter()
            .cycle(),
    ) {
        let games = triggers.map(|trigger| {
            let mut game = Table::seeded(&rules, seed);
            game.play("ready", "")
                .play("ready", "")
                .play(&format!("overwatch 3 {trigger}"), "");
            game
        });
        let mut twins = Twins {
            games,
            blind: vec![Viewer::at(EAST), Viewer::Spectator],
        };
        alike += twins.play(seed, |event| {
            matches!(
                event,
                Event::Fired {
                    trigger: Some(_),
                    ..
                }
            )
        });
    }
    assert!(alike > 300, "only {alike} orders were compared");
}

#[test]
fn the_owner_knows_the_trigger_and_the_end_discloses_those_that_never_fired() {
    let mut game = open(
        &["Militia C8; weapon='Rifle'", "Militia C4; weapon='Rifle'"],
        &["Raider M8"],
    );
    game.play("overwatch 1 infantry within 3", "");
    assert!(game.told(Viewer::at(WEST)).contains("infantry within 3\""));
    assert_eq!(game.told(Viewer::at(EAST)), "Militia 1 goes on overwatch.");
    assert!(
        game.rules
            .watched(&game.state.board, Side(0))
            .contains(&point("T8"))
    );

    game.play("overwatch 2 within 12", "")
        .play("end", "")
        .play("end", "1");
    assert!(
        game.told(Viewer::Spectator)
            .contains("Overwatch for any target within 12\"!")
    );
    assert_eq!(
        game.rules.reveal(&game.state).secrets,
        ["In round 1, Militia 1 watched for infantry within 3\"."]
    );
}

#[test]
fn a_move_cannot_be_taken_back_while_any_enemy_watches() {
    for (order, undoable) in [("hold 1", true), ("overwatch 1 within 0", false)] {
        let mut game = open(&["Militia C8"], &["Raider W8"]);
        game.play(order, "").play("end", "");
        let plan = game.plan(EAST, "advance 11 V8").unwrap();
        assert_eq!(game.rules.undoable(&game.view_of(EAST), &plan), undoable);
    }
}
