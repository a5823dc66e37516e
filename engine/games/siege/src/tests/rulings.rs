//! An umpire's rulings.

use sandtable_core::{Ruling, Verdict};

use super::*;

fn add(piece: &str, at: &str) -> Ruling {
    let (piece, at) = (piece.to_owned(), at.to_owned());
    Ruling::Add { piece, at }
}

fn shift(piece: &str, to: &str) -> Ruling {
    let (piece, to) = (piece.to_owned(), to.to_owned());
    Ruling::Move { piece, to }
}

fn wound(piece: &str, amount: i32) -> Ruling {
    let piece = piece.to_owned();
    Ruling::Wound { piece, amount }
}

#[test]
fn a_moved_unit_comes_to_rest_and_takes_back_its_declaration() {
    let mut game = attacking("1 Mob D4 ram, 2 Mob A1, 21 Guards J8");
    game.order(ATT, "batter 1 D5", "");
    assert!(game.rule(&shift("1", "J8")).is_err());
    game.rule(&shift("Mob 1", "F5")).unwrap();
    game.expect("The ram at F5 is destroyed")
        .expect("throw open the gate");
    game.order(ATT, "end", "");
}

#[test]
fn units_are_wounded_healed_added_and_restored() {
    let mut game = attacking("1 Mob A1, 2 Raiders B1, 21 Guards J8");
    for (amount, left) in [(5, 15), (-2, 17), (-128, 20), (127, 0)] {
        game.rule(&wound("mob", amount)).unwrap();
        assert_eq!(game.unit(1).models, left);
    }
    game.rule(&add("mob", "C1")).unwrap();
    game.rule(&add("mob", "D1")).unwrap();
    assert_eq!(
        [game.stands(1), game.stands(3)],
        ["C1 (20/20)", "D1 (20/20)"]
    );

    let cells = cell("A2").rectangle(cell("K3"));
    let added = cells.filter(|at| game.rule(&add("raiders 2", &at.to_string())).is_ok());
    assert_eq!(added.count(), 17);
}

#[test]
fn a_removal_can_end_the_turn_or_the_game() {
    let mut game = attacking("1 Mob A1, 2 Mob B1, 21 Guards J8");
    game.order(ATT, "hold 1", "");
    game.rule(&Ruling::Remove { piece: "2".into() }).unwrap();
    assert_eq!(game.rules.due(&game.state), DEF.into());
    game.rule(&Ruling::Remove { piece: "21".into() }).unwrap();
    assert_eq!(game.verdict(), Some(Verdict::Won(ATTACKER)));
    assert!(game.rule(&add("21", "J8")).is_err());
}

#[test]
fn there_is_nothing_to_hide_or_deal() {
    let mut game = attacking("1 Mob A1, 21 Guards J8");
    let (piece, seat, card) = (
        || "1".to_owned(),
        || "Attackers".to_owned(),
        || "9S".to_owned(),
    );
    for (ruling, reason) in [
        (Ruling::Hide { piece: piece() }, "hidden"),
        (Ruling::Reveal { piece: piece() }, "hidden"),
        (
            Ruling::Give {
                seat: seat(),
                card: card(),
            },
            "no cards",
        ),
        (
            Ruling::Take {
                seat: seat(),
                card: card(),
            },
            "no cards",
        ),
    ] {
        assert!(game.rule(&ruling).unwrap_err().reason.contains(reason));
    }
}

#[test]
fn a_unit_whose_declaration_is_taken_back_may_shoot() {
    let mut game = attacking("1 Archers A1, 2 Mob K1, 21 Guards A2");
    game.order(ATT, "assault 1 A2", "");
    game.rule(&shift("1", "C1")).unwrap();
    game.order(ATT, "end", &"1 ".repeat(12))
        .expect("Archers 1, on the move, shoot at Guards 21");
}

#[test]
fn an_assault_that_a_ruling_undoes_is_explained() {
    let mut game = attacking("1 Mob D6, 2 Mob A1, 21 Guards D7");
    game.order(ATT, "assault 1 D7 stay", "");
    let moving = |piece: &str, to: &str| sandtable_core::Ruling::Move {
        piece: piece.into(),
        to: to.into(),
    };

    let mut emptied = game.clone();
    emptied.rule(&moving("21", "J8")).unwrap();
    emptied
        .order(ATT, "end", "")
        .expect("lapses: no enemy is there.");
    game.rule(&moving("1", "B1")).unwrap();
    game.expect("lapses: the umpire has moved them.");
}
