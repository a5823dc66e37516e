//! An umpire's rulings while the armies deploy.

use sandtable_core::{Ruling, Viewer};
use sandtable_suite::Twins;

use super::*;

fn millbridge() -> Game {
    start(
        &sandtable_suite::scenario("millbridge"),
        &Options::default(),
    )
}

fn add(piece: &str, at: &str) -> Ruling {
    let (piece, at) = (piece.to_owned(), at.to_owned());
    Ruling::Add { piece, at }
}

#[test]
fn rulings_last_into_the_battle() {
    let mut game = millbridge();
    game.attempt(BLUE, "deploy line").unwrap();
    let (piece, to) = ("Levy".into(), "J22 E".into());
    game.rule(&Ruling::Move { piece, to }).unwrap();
    game.rule(&add("Levy", "P22")).unwrap();
    let piece = "Rangers".into();
    game.rule(&Ruling::Remove { piece }).unwrap();
    let (piece, amount) = ("Tyrant".into(), 4);
    game.rule(&Ruling::Wound { piece, amount }).unwrap();
    assert_eq!(game.barred("place Rangers at J28"), "BA-15");
    for (at, clause) in [("J4", "BA-99"), ("K22", "BA-29")] {
        let refusal = game.clone().rule(&add("Levy 2", at)).unwrap_err();
        assert_eq!(refusal.clause, Some(clause));
    }

    for seat in [BLUE, RED] {
        game.attempt(seat, "ready").unwrap();
    }
    assert_eq!(game.stands("Blue Levy"), "J22 E");
    assert_eq!(game.stands("Blue Levy 2"), "P22 N");
    assert_eq!(game.unit("Blue Rangers").place, Place::Lost);
    assert_eq!(game.unit("Red Tyrant").damage, 4);
}

#[test]
fn the_enemy_learns_of_an_added_unit_but_not_of_its_place() {
    let games = ["J22", "P30"].map(|at| {
        let mut game = millbridge();
        game.rule(&add("Levy", at)).unwrap();
        assert!(game.told(Viewer::at(BLUE)).contains(at));
        assert_eq!(game.told(Viewer::at(RED)), "The umpire added Blue Levy 2.");
        game
    });
    let blind = vec![Viewer::Spectator, Viewer::at(RED)];
    Twins { games, blind }.assert_alike();
}
