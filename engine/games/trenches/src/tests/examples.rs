//! Worked examples, each alone in The Salient.

use super::*;

#[test]
fn set_up() {
    let mut game = Table::start(
        &*SALIENT,
        &draws("2 4 4 7 9 10 J Q K A  2 2 3 3 5 5 6 6 8 8"),
    );
    game.order(BRITISH, "listed", "")
        .expect("A holds 2, 7; B holds 4, 9; C holds 4.");
    let deck = game.state.secrets[Side(0)].deck;
    assert_eq!(
        (
            hand(&game, BRITISH).len(),
            deck.len(),
            deck.count(card("A"))
        ),
        (5, 50, 5)
    );

    game.order(BRITISH, "ready", "").order(GERMAN, "listed", "");
    game.order(GERMAN, "ready", &draws("A K"));
    assert_eq!(hand(&game, BRITISH), pile("10 J Q K A A"));
    assert_eq!(seen(&game, BRITISH, 0), "A1: face down; A2: face down");
    assert_eq!(game.state.front.orders, 2);
}

#[test]
fn the_hate() {
    for (german, order, left) in [
        ("| 9 5", "hate B2", "B1: face down; B2: face down, <7"),
        ("| 9 5", "hate B1", "B2: face down"),
        ("| 9 5^", "hate B2", "B1: face down"),
    ] {
        assert_eq!(
            seen(
                position("", german).order(BRITISH, order, "1 2 4"),
                GERMAN,
                1
            ),
            left
        );
    }
}

#[test]
fn a_barrage() {
    let mut game = position("||| K", "10 X 6 Q");
    game.order(BRITISH, "barrage A", "4 5 2 2 3 3 6 5");
    assert_eq!(seen(&game, GERMAN, 0), "A2: face down, <4; A4: face down");
    assert_eq!((losses(&game), game.state.front.orders), ([0, 16], 2));
}

#[test]
fn patrol_and_mortar() {
    let mut game = position("|| Q | J", "|| 7 3");
    game.order(BRITISH, "patrol C", "")
        .order(BRITISH, "mortar C1", "4 5");
    assert_eq!(
        [seen(&game, BRITISH, 2), seen(&game, GERMAN, 2)],
        ["C1: Q, fired", "C2: 3"]
    );
    assert_eq!(game.state.front.orders, 3);
}

#[test]
fn a_trench_taken() {
    let mut game = position("| 9 8 3", "| 6 X");
    game.order(BRITISH, "assault B", "")
        .expect("9 + 8 + 3 = 20 against defence 6 + 8 + 2 wire = 16");
    let front = &game.state.front;
    assert_eq!(
        (front.lines, SALIENT.score(front), losses(&game)),
        ([0, 1, 0], 3, [3, 14])
    );
    assert_eq!(
        Side::BOTH.map(|side| SALIENT.wire(front, side, Sector(1))),
        [0, 4]
    );
}

#[test]
fn a_counter_attack() {
    let mut game = position("| 9 8 3", "| 6 X || A");
    game.order(BRITISH, "assault B", "").expect("= 21");
    assert_eq!((game.state.front.lines, losses(&game)), ([0; 3], [20, 6]));
    assert!(hand(&game, GERMAN).is_empty());
}

#[test]
fn defensive_fire() {
    let mut game = position("10 7", "Q 5");
    game.order(BRITISH, "assault A", "6 6");
    assert_eq!(
        (losses(&game), seen(&game, GERMAN, 0).as_str()),
        ([17, 5], "A1: Q")
    );
}

#[test]
fn gas() {
    let mut game = position("10 7 ||| A", "Q 5 ||| A");
    game.order(BRITISH, "assault A gas", "")
        .expect("17 against defence 0 + 5 = 5");
    assert_eq!((game.state.front.lines, losses(&game)), ([1, 0, 0], [0, 5]));
    assert_eq!(
        [hand(&game, BRITISH), hand(&game, GERMAN)],
        [pile(""), pile("A")]
    );
}

#[test]
fn a_raid() {
    let mut game = position("|| 2 10", "|| 9 4");
    game.order(BRITISH, "assault C1", "").expect("= 15");
    assert_eq!(losses(&game), [2, 0]);
    assert_eq!(
        [seen(&game, BRITISH, 2), seen(&game, GERMAN, 2)],
        ["C2: face down", "C1: 9; C2: 4"]
    );
    assert_eq!(game.refusal(BRITISH, "assault C").clause, Some("TR-17"));
}

#[test]
fn the_last_evening() {
    for (lines, last_german_loss, result) in [
        ([1, 0, -1], "2", Verdict::Won(Side(1))),
        ([1, 1, -1], "2", Verdict::Won(Side(0))),
        ([1, 0, -1], "5", Verdict::Drawn),
        ([1, 0, -1], "6", Verdict::Won(Side(0))),
        ([0, 0, -1], "6", Verdict::Won(Side(1))),
    ] {
        let mut game = position("", "");
        let front = &mut game.state.front;
        (front.stage, front.day, front.lines) = (Stage::Turn(Side(1)), 6, lines);
        front.corps[Side(0)].destroyed = pile("10 10 10 10 9 7 5");
        front.corps[Side(1)].destroyed = pile("10 10 10 10 9 7").plus(pile(last_german_loss));
        assert_eq!(verdict(game.order(GERMAN, "end", "")), Some(result));
    }
}

#[test]
fn a_shell_is_the_luck_of_its_gunners_who_want_low_dice() {
    position("", "| 9 5")
        .order(BRITISH, "hate B2", "1 2 4")
        .favoured("1 low for side 0, 2 low for side 0, 4 low for side 0");
}
