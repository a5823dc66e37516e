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
    let early = Table::seeded(&*SALIENT, 0).rule(&ruling("add", "German 7", "A"));
    assert_eq!(early.unwrap_err().clause, Some("TR-16"));
}
