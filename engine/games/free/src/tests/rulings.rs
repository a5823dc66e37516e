//! Each ruling, and who hears of it.

use sandtable_core::{Ruleset, Seats};

use super::*;

const GREEN: Seat = Seat(2);

/// Blue sees the Horse, and Green sees nothing.
fn three_sides() -> Free {
    table(
        ".........\n.........\n#........",
        &[
            ("Blue", &["Foot A1 2 3"]),
            ("Red", &["Horse D1 2 0"]),
            ("Green", &["Guns I3 2 1"]),
        ],
    )
}

fn wound(amount: i32) -> Ruling {
    Ruling::Wound {
        piece: "red horse".into(),
        amount,
    }
}

#[test]
fn wounds_take_strength_and_then_the_piece() {
    let rules = three_sides();
    let mut game = Table::seeded(&rules, 0);
    let green = game.view_of(GREEN);
    assert!(game.rule(&wound(-1)).is_err());

    game.rule(&wound(3)).unwrap();
    assert_eq!(
        game.told(Viewer::at(RED)),
        "Red Horse went from strength 4 to 1."
    );
    assert_eq!(game.told(Viewer::at(BLUE)), "Red Horse took losses at D1.");
    game.rule(&wound(-100)).unwrap();
    assert_eq!(piece(&game, "Horse").strength, 4);

    game.order(RED, "move Horse F1", "");
    game.rule(&wound(4)).unwrap();
    assert!(piece(&game, "Horse").lost);
    assert_eq!(
        game.told(Viewer::at(BLUE)),
        "Red Horse left the table at D1."
    );
    assert!(!words(&game, Viewer::at(BLUE)).contains("Horse"));
    assert_eq!(
        (game.view_of(GREEN), game.told(Viewer::at(GREEN))),
        (green, String::new())
    );

    turn(&mut game, &["", "", ""]);
    assert_eq!(cell(&game, "Horse"), "D1");
}

#[test]
fn pieces_are_moved_removed_and_added() {
    let rules = three_sides();
    let mut game = Table::seeded(&rules, 0);
    let horse = || "Horse".to_owned();
    turn(&mut game, &["", "", ""]);
    game.order(RED, "move Horse F1", "");
    assert!(
        game.rule(&Ruling::Move {
            piece: horse(),
            to: "A3".into()
        })
        .is_err()
    );
    game.rule(&Ruling::Move {
        piece: horse(),
        to: "G1".into(),
    })
    .unwrap();
    assert_eq!(
        game.told(Viewer::at(BLUE)),
        "Blue lost sight of Red Horse at D1."
    );
    assert!(game.state.staffs[1].routes.is_empty());

    let blue = game.view_of(BLUE);
    game.rule(&Ruling::Remove { piece: horse() }).unwrap();
    assert_eq!(
        (game.view_of(BLUE), game.told(Viewer::at(BLUE))),
        (blue, String::new())
    );

    for at in ["G2", "Old Mill"] {
        game.rule(&Ruling::Add {
            piece: horse(),
            at: at.into(),
        })
        .unwrap();
    }
    assert_eq!([cell(&game, "Horse"), cell(&game, "Horse 2")], ["G2", "B1"]);
    assert_eq!(
        game.told(Viewer::at(BLUE)),
        "Blue sighted Red Horse 2 at B1 (Old Mill)."
    );

    let add = Ruling::Add {
        piece: horse(),
        at: "G2".into(),
    };
    while game.rule(&add).is_ok() {}
    assert_eq!(game.state.pieces.len(), 80);
    assert!(
        game.rule(&Ruling::Give {
            seat: "Red".into(),
            card: "9S".into()
        })
        .is_err()
    );
}

#[test]
fn a_hidden_piece_is_seen_on_contact_and_a_revealed_one_until_the_next_move() {
    let rules = three_sides();
    let mut game = Table::seeded(&rules, 0);
    game.rule(&Ruling::Hide {
        piece: "Horse".into(),
    })
    .unwrap();
    assert!(words(&game, Viewer::at(BLUE)).contains("Last seen in turn 1: Red Horse"));
    turn(&mut game, &["move Foot C1", "", ""]);
    assert!(words(&game, Viewer::at(BLUE)).contains("In sight: Red Horse"));

    game.rule(&Ruling::Reveal {
        piece: "Horse".into(),
    })
    .unwrap();
    for viewer in [Viewer::at(GREEN), Viewer::Spectator] {
        assert!(words(&game, viewer).contains("In sight: Red Horse at D1."));
    }
    turn(&mut game, &["", "move Horse F1", ""]);
    assert!(words(&game, Viewer::at(GREEN)).contains("Last seen in turn 2: Red Horse at D1."));
    assert!(!words(&game, Viewer::Spectator).contains("Horse"));
}

#[test]
fn a_side_with_no_pieces_is_not_waited_for() {
    let rules = three_sides();
    let mut game = Table::seeded(&rules, 0);
    let remove = |piece: &str| Ruling::Remove {
        piece: piece.into(),
    };

    let before = game.view_of(BLUE);
    game.rule(&remove("Guns")).unwrap();
    assert_eq!(game.view_of(BLUE), before, "nobody saw the Guns go");
    turn(&mut game, &["", ""]);
    assert_eq!(game.state.turn, 2);

    // The turn is played as soon as the last side that it waits for is gone.
    turn(&mut game, &[""]);
    game.rule(&remove("Horse")).unwrap();
    assert_eq!(game.state.turn, 3);

    let (piece, at) = ("Guns".into(), "I3".into());
    game.rule(&Ruling::Add { piece, at }).unwrap();
    assert_eq!(rules.due(&game.state), Seats::from(BLUE).with(GREEN));

    // With an empty table the umpire has time to bring pieces on.
    game.rule(&remove("Guns")).unwrap();
    game.rule(&remove("Foot")).unwrap();
    assert_eq!(rules.due(&game.state).len(), 3);
}

#[test]
fn a_move_that_a_ruling_cancels_is_explained() {
    let rules = three_sides();
    let mut game = Table::seeded(&rules, 0);
    game.order(RED, "move Horse to E1", "");
    let (piece, to) = ("Horse".into(), "D2".into());
    game.rule(&Ruling::Move { piece, to }).unwrap();
    assert!(game.told(Viewer::at(RED)).contains("Horse lapsed"));
    assert!(!game.told(Viewer::at(BLUE)).contains("lapsed"));
}

#[test]
fn the_last_turns_contacts_can_still_be_settled() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot B1 3 3"]), ("Red", &["Horse B1 3 3"])],
    );
    let mut game = Table::seeded(&rules, 0);
    for _ in 0..3 {
        turn(&mut game, &["", ""]);
    }
    game.rule(&wound(4)).unwrap();
    let outcome = rules.outcome(&game.state).unwrap();
    assert!(outcome.reason.ends_with("Blue 2, Red 0."));
}
