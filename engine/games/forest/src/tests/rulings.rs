//! Each kind of umpire's ruling.

use sandtable_core::{Ruleset, Ruling, Verdict, Viewer};

use super::*;

fn wound(piece: &str, amount: i32) -> Ruling {
    Ruling::Wound {
        piece: piece.into(),
        amount,
    }
}

fn remove(piece: &str) -> Ruling {
    Ruling::Remove {
        piece: piece.into(),
    }
}

fn position(rules: &Forest) -> Game<'_> {
    let mut game = empty(rules);
    game.party(ARAGORN, "7C", FULL)
        .lead(ARAGORN, "Sam")
        .party(BOROMIR, "4C", FULL)
        .band("Uruks", 4, "7C");
    game.stray("Frodo", "6C")
        .stray("Merry", "6C")
        .stray("Pippin", "6C");
    game
}

#[test]
fn moving_withdraws_a_shown_card_and_can_bring_wards_home() {
    let rules = fellowship(&[]);
    let mut game = position(&rules);
    let shift = |piece: &str, to: &str| Ruling::Move {
        piece: piece.into(),
        to: to.into(),
    };
    game.order(ARAGORN, "attack uruks", "5S")
        .rule(&shift("uruks", "9N"))
        .unwrap();
    assert_eq!(
        (game.place("Uruks 1").as_str(), game.state[ARAGORN].go.shown),
        ("9N", None)
    );
    game.rule(&shift("aragorn", "12")).unwrap();
    assert_eq!(game.figure("Sam").standing, Standing::Aboard);
    assert!(game.rule(&shift("sam", "7C")).is_err() && game.rule(&shift("frodo", "26C")).is_err());
}

#[test]
fn removing_and_adding() {
    let rules = fellowship(&[]);
    let mut game = position(&rules);
    let add = |piece: &str| Ruling::Add {
        piece: piece.into(),
        at: "2E".into(),
    };
    for ruling in [remove("uruks"), remove("merry"), add("merry"), add("troll")] {
        game.rule(&ruling).unwrap();
    }
    assert_eq!([game.place("Merry"), game.place("Troll")], ["2E", "2E"]);
    assert_eq!(game.state.layout.bands.len(), 1);
    assert!(game.rule(&add("troll")).is_err() && game.rule(&add("frodo")).is_err());

    game.rule(&remove("merry")).unwrap();
    game.rule(&remove("pippin")).unwrap();
    assert_eq!(rules.outcome(&game.state).unwrap().verdict, Verdict::Lost);
}

#[test]
fn wounding_and_healing() {
    let rules = fellowship(&[]);
    let mut game = position(&rules);
    for ruling in [wound("uruks", 3), wound("uruks", -1), wound("aragorn", 100)] {
        game.rule(&ruling).unwrap();
    }
    assert_eq!(game.the_band("Uruks 1").size, 2);
    assert_eq!(
        (rules.due(&game.state), game.figure("Sam").standing),
        (BOROMIR.into(), Standing::Stray)
    );
    game.rule(&wound("aragorn", i32::MIN)).unwrap();
    assert_eq!(
        (game.figure("Aragorn").standing, game.figure("Aragorn").life),
        (Standing::With(ARAGORN), 4)
    );
}

#[test]
fn cards_are_given_and_taken_in_private_and_nothing_hides() {
    let rules = fellowship(&[]);
    let mut game = position(&rules);
    let give = |card: &str| Ruling::Give {
        seat: "boromir".into(),
        card: card.into(),
    };
    let take = |card: &str| Ruling::Take {
        seat: "boromir".into(),
        card: card.into(),
    };
    for ruling in [give("AS"), take("KH")] {
        game.rule(&ruling).unwrap();
        assert!(
            game.told(Viewer::at(ARAGORN)).is_empty() && !game.told(Viewer::at(BOROMIR)).is_empty()
        );
    }
    assert_eq!(game.state[BOROMIR].secrets.hand, cards("AS 2D 4S 8C 9D QS"));
    for ruling in [
        give("joker"),
        take("KH"),
        Ruling::Hide {
            piece: "sam".into(),
        },
        Ruling::Reveal {
            piece: "sam".into(),
        },
    ] {
        assert!(game.rule(&ruling).is_err());
    }
}
