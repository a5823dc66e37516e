//! FR-37 and FR-38: making, dividing, joining and changing pieces, and alliances.

use sandtable_core::{Ruleset, snapshot};

use super::*;
use crate::rules::state::State;

fn field() -> Free {
    command("", [&["Foot A1 3 1"], &["Horse A5 3 1"], &["Guns D1 3 1"]])
}

#[test]
fn pieces_are_created_split_renamed_changed_and_merged() {
    let rules = field();
    let mut game = Table::seeded(&rules, 0);
    let enemy = game.view_of(CEDAR);
    for ruling in [
        "create Militia at A2 for Ash: strength 999,999, move 2, stats green, no bayonets",
        "split Foot into Pickets with 200",
        "rename Foot to Old Guard",
        "set Old Guard: move 5, state tired",
    ] {
        rule(&mut game, ruling);
        assert_eq!(game.told(Viewer::at(CEDAR)), "");
    }
    assert_eq!(game.view_of(CEDAR), enemy);
    has(
        &words(&game, Viewer::at(ASH)),
        "Ash: Old Guard at A1 (strength 800 of 800; move 5; sight 1; tired), \
         Militia at A2 (strength 999999 of 999999; move 2; sight 2; green, no bayonets), \
         Pickets at A1 (strength 200 of 200; move 3; sight 1).",
    );
    assert_eq!(
        snapshot::read::<State>(&snapshot::write(&game.state)).unwrap(),
        game.state
    );

    turn(&mut game, &["move Pickets C1;move Old Guard A3", "", ""]);
    has(&game.told(Viewer::at(CEDAR)), "with Blue Pickets at C1");
    rule(&mut game, "merge Pickets into Old Guard");
    assert_eq!(piece(&game, "Old Guard").strength, 1000);
    assert!(rules.fights(&game.state).is_empty());
}

#[test]
fn a_bad_ruling_says_what_is_wrong() {
    let rules = field();
    let mut game = Table::seeded(&rules, 0);
    for (ruling, reason) in [
        ("explode Foot", "is not a ruling"),
        ("create Militia for Ash", "needs \"at\""),
        ("create Horse at A2 for Ash", "has Horse already"),
        (
            "create Militia at A2 for Ash: strength 1000000",
            "from 1 to 999999",
        ),
        ("split Foot into Pickets with 1000", "each part needs 1"),
        ("merge Foot into Guns", "of one side"),
        ("rename Foot to Horse", "has Horse already"),
        ("set Foot", "Name a piece, and then"),
        ("set Foot: icon nonesuch", "nonesuch"),
        ("strike ?9 for Ash", "not a sighting"),
        ("ally Blue with Blue", "change nothing"),
    ] {
        has(
            &game.rule(&Ruling::read(ruling)).unwrap_err().reason,
            reason,
        );
    }
}

#[test]
fn allies_do_not_halt_each_other() {
    let rules = field();
    let mut game = Table::seeded(&rules, 0);
    rule(&mut game, "ally Blue with Red");
    assert_eq!(game.told(Viewer::Spectator), "Blue and Red are now allies.");
    turn(&mut game, &["move Foot D1", "", ""]);
    assert_eq!(cell(&game, "Foot"), "D1");
    rule(&mut game, "unally Red with Blue");
    turn(&mut game, &["", "", ""]);
    assert_eq!(rules.fights(&game.state).len(), 1);
}
