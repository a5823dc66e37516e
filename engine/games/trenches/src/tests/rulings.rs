//! Each kind of ruling.

use sandtable_core::Ruling;

use super::*;

fn ruling(verb: &str, first: &str, second: &str) -> Ruling {
    let (piece, other) = (first.to_owned(), second.to_owned());
    match verb {
        "move" => Ruling::Move { piece, to: other },
        "add" => Ruling::Add { piece, at: other },
        "remove" => Ruling::Remove { piece },
        "hide" => Ruling::Hide { piece },
        "reveal" => Ruling::Reveal { piece },
        "give" => Ruling::Give {
            seat: piece,
            card: other,
        },
        "take" => Ruling::Take {
            seat: piece,
            card: other,
        },
        _ => Ruling::Wound { piece, amount: 1 },
    }
}

#[test]
fn rulings_change_the_front_and_keep_secrets() {
    let mut game = position("", "9 | 5");
    for (verb, first, second, told, trench) in [
        (
            "add",
            "German 7",
            "A",
            "A card is added to the German trench at A2.",
            "A1: face down; A2: face down",
        ),
        (
            "reveal",
            "German A2",
            "",
            "German A2 is face up: Battalion 7.",
            "A1: face down; A2: 7",
        ),
        (
            "move",
            "German A2",
            "A4",
            "German A2 moves to A4.",
            "A1: face down; A4: 7",
        ),
        (
            "remove",
            "German A1",
            "",
            "German A1, Battalion 9, is destroyed.",
            "A4: 7",
        ),
        (
            "hide",
            "German A4",
            "",
            "German A4 is face down.",
            "A4: face down",
        ),
        (
            "give",
            "German",
            "KH",
            "A card is added to the German hand.",
            "A4: face down",
        ),
        (
            "take",
            "German",
            "king",
            "German command discards K.",
            "A4: face down",
        ),
    ] {
        game.rule(&ruling(verb, first, second)).unwrap();
        assert_eq!(
            [game.told(Viewer::at(BRITISH)), seen(&game, GERMAN, 0)],
            [told, trench]
        );
        contract::invariant(&SALIENT, &game.state);
    }
    assert_eq!(losses(&game), [0, 9]);
}

#[test]
fn impossible_rulings_are_refused() {
    let mut game = position("", "9 9 9 9 | 5");
    for (verb, first, second, advice) in [
        ("wound", "German A1", "", "whole or destroyed"),
        ("move", "German B1", "A", "no room"),
        ("remove", "British A1", "", "is empty"),
        ("add", "German K", "C", "cannot go in a trench"),
        ("give", "German", "9", "no such card"),
        ("take", "German", "9", "not in that hand"),
    ] {
        assert!(
            game.rule(&ruling(verb, first, second))
                .unwrap_err()
                .reason
                .contains(advice),
            "{verb}"
        );
    }
}

#[test]
fn a_set_up_is_ruled_on_and_stays_secret() {
    let luck = draws("2 4 4 7 9 10 J Q K A  2 2 3 3 5 5 6 6 8 8");
    let mut game = Table::start(&*SALIENT, &luck);
    for (verb, first, second, told, trench) in [
        ("move", "German 8", "A", "", "A1: 8, face down"),
        ("move", "German A1", "A3", "", "A3: 8, face down"),
        (
            "add",
            "German 7",
            "A",
            "A card is added to the German set-up.",
            "A1: 7, face down; A3: 8, face down",
        ),
        (
            "remove",
            "German A3",
            "",
            "German Battalion 8 is destroyed.",
            "A1: 7, face down",
        ),
        (
            "remove",
            "German 2",
            "",
            "German Battalion 2 is destroyed.",
            "A1: 7, face down",
        ),
    ] {
        let before = game.view_of(BRITISH);
        game.rule(&ruling(verb, first, second)).unwrap();
        let own = SALIENT.trench_in_words(&game.view_of(GERMAN), GERMAN.side(), Sector(0));
        assert_eq!([game.told(Viewer::at(BRITISH)), own], [told, trench]);
        assert_eq!(game.view_of(BRITISH) == before, told.is_empty());
        contract::invariant(&SALIENT, &game.state);
    }
    for (verb, piece) in [
        ("reveal", "German A1"),
        ("remove", "German 9"),
        ("move", "British K"),
    ] {
        assert!(game.rule(&ruling(verb, piece, "B")).is_err(), "{verb}");
    }

    for seat in [BRITISH, GERMAN] {
        game.give(seat, &game.view_of(seat).finishing_order())
            .unwrap();
    }
    assert_eq!(seen(&game, GERMAN, 0), "A1: face down");
    assert_eq!(losses(&game), [0, 10]);
}

#[test]
fn the_contract_holds_after_rulings_in_set_up() {
    sandtable_suite::set_up_rulings::<Trenches>(
        "salient",
        &Options::default(),
        contract::invariant,
    );
}
