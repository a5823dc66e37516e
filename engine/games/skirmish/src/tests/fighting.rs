//! Melee, shooting, and what follows them.

use super::*;

#[test]
fn the_difference_decides_a_melee() {
    // Two spearmen have the same modifier and defence, so the cards alone decide.
    for (luck, attacker, defender) in [
        ("7S AS 7H", "Q12", "T12"),
        ("8S AS 7H", "R12", "V12"),
        ("10S AS 7H", "R12", "V12"),
        ("JS AS 7H", "R12", "down V12"),
        ("QS AS 7H", "R12", "down V12"),
        ("KS AS 7H", "R12", "lost"),
        ("3S AS 7H", "down Q12", "T12"),
        ("2S AS 8H", "lost", "T12"),
    ] {
        let mut table = arrange(&FORD, SAXONS, 5, "Fyrd 1: R12, Bondi 1: T12");
        table.order(SAXONS, "strike Fyrd 1 at Bondi 1", luck);
        let diagonal = |place: &str| place.replace("V12", "U11").replace("Q12", "Q11");
        table
            .has("Fyrd 1", &diagonal(attacker))
            .has("Bondi 1", &diagonal(defender));
    }
}

#[test]
fn friends_add_one_card_at_most_unless_hidden_or_downed() {
    for (friends, luck) in [
        ("Fyrd 2: T10, Huscarl: T14", "KS AS 2S 3H"),
        ("Fyrd 2: hidden R10, Huscarl: down T14", "KS AS 3H"),
        ("Bondi 2: R14", "KS AS 3H 2H"),
    ] {
        let mut table = arrange(
            &FORD,
            SAXONS,
            5,
            &format!("Fyrd 1: R12, Bondi 1: T12, {friends}"),
        );
        table
            .order(SAXONS, "strike Fyrd 1 at Bondi 1", luck)
            .has("Bondi 1", "lost");
    }
}

#[test]
fn a_cornered_loser_stays() {
    let mut table = arrange(&FORD, SAXONS, 5, "Fyrd 1: W2, Bondi 1: X1");
    table
        .order(SAXONS, "strike Fyrd 1 at Bondi 1", "8S AS 7H")
        .expect("nowhere to retreat")
        .has("Bondi 1", "X1");
}

#[test]
fn a_retreat_tests_the_creek_unless_the_loser_falls_anyway() {
    let start = arrange(&FORD, SAXONS, 5, "Fyrd 1: S3, Bondi 1: P3");
    let order = "strike Fyrd 1 at Bondi 1";
    start
        .clone()
        .order(SAXONS, order, "8S AS 7H 2H 3H")
        .has("Bondi 1", "down O3");
    start
        .clone()
        .order(SAXONS, order, "JS AS 7H")
        .has("Bondi 1", "down O3");
    start
        .clone()
        .order(SAXONS, order, "8S AS 7H joker 9C 8C 7C")
        .has("Bondi 1", "P3")
        .expect("ends turn 1");
}

#[test]
fn a_retreat_reveals_friends_in_its_way_and_enemies_beside_it() {
    let mut table = arrange(
        &FORD,
        VIKINGS,
        5,
        "Bondi 1: L18, Fyrd 1: I18, Archer 1: hidden H18",
    );
    table
        .order(VIKINGS, "strike Bondi 1 at Fyrd 1", "8S AS 7H")
        .has("Archer 1", "H18")
        .has("Fyrd 1", "I17");

    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        "Fyrd 1: F12, Bondi 1: I12, Archer 1: hidden K11",
    );
    table
        .order(SAXONS, "strike Fyrd 1 at Bondi 1", "8S AS 7H")
        .has("Bondi 1", "J12")
        .has("Archer 1", "K11");
}

#[test]
fn the_margin_decides_a_shot() {
    for (card, place) in [
        ("8S", "T12"),
        ("9S", "S11"),
        ("JS", "S11"),
        ("QS", "down T12"),
    ] {
        let mut table = arrange(&FORD, SAXONS, 5, "Archer 1: X12, Bondi 1: T12");
        table
            .order(SAXONS, "shoot Archer 1 at Bondi 1", &format!("{card} 7H"))
            .has("Bondi 1", place);
    }
}

#[test]
fn nobody_flinches_from_cover_or_a_zone_or_against_orders() {
    for (places, luck, order) in [
        ("Bondi 1: S15", "9S 7H 2H", "cover all"),
        ("Bondi 1: T12, Fyrd 1: T9", "9S 7H", "cover all"),
        ("Bondi 1: T12", "9S 7H", "stand Bondi"),
    ] {
        let mut table = arrange(&FORD, SAXONS, 5, &format!("Archer 1: X12, {places}"));
        table
            .order(VIKINGS, order, "")
            .order(SAXONS, "shoot Archer 1 at Bondi 1", luck)
            .expect("Bondi 1 stays put");
    }
}

#[test]
fn dead_shot_tough_and_cover_add_cards() {
    let mut table = arrange(&MULE, HILLMEN, 5, "Marksman: T12, Muleteer: T9");
    table.order(
        HILLMEN,
        "shoot Marksman at Muleteer",
        "AS 2S KS AH 2H 3H 4H 8H",
    );
    table
        .expect("(13 + 1 − 2 = 12) against A♥ 2♥ 3♥ 4♥ 8♥")
        .has("Muleteer", "down T9");
    table.bars(HILLMEN, "shoot Slinger 1 at Muleteer", "SK-63");
}

#[test]
fn shots_need_range_sight_and_a_clear_line() {
    for (places, order, clause) in [
        (
            "Saxon Warlord: A12, Bondi 1: O12",
            "shoot Warlord at Bondi 1",
            "SK-62",
        ),
        (
            "Archer 1: C18, Bondi 1: O18",
            "shoot Archer 1 at Bondi 1",
            "SK-8",
        ),
        (
            "Archer 1: A12, Fyrd 1: E12, Bondi 1: O12",
            "shoot Archer 1 at Bondi 1",
            "SK-9",
        ),
    ] {
        let table = arrange(&FORD, SAXONS, 5, places);
        let mut unmoving = table.clone();
        let shooter = unmoving.id(if order.contains("Archer") {
            "Archer 1"
        } else {
            "Saxon Warlord"
        });
        unmoving.state.board.purse.spend(shooter, 0).moves = 3;
        unmoving.bars(SAXONS, order, clause);
    }
    let places = "Saxon Warlord: B12, Fyrd 1: down E12, Fyrd 2: hidden F12, Bondi 1: O12";
    arrange(&FORD, SAXONS, 5, places)
        .order(SAXONS, "shoot Warlord at Bondi 1", "2S KH")
        .has("Saxon Warlord", "B12");
}

#[test]
fn a_thrown_weapon_is_spent_unless_a_joker_voids_the_shot() {
    let start = arrange(&FORD, SAXONS, 5, "Saxon Warlord: K12, Bondi 1: P12");
    for (luck, modifier) in [("2S KH", 1), ("joker 9C 8C 7C", 2)] {
        let mut table = start.clone();
        table.order(SAXONS, "shoot Warlord at Bondi 1", luck);
        assert_eq!(FORD.blade(table.figure("Saxon Warlord")).modifier, modifier);
    }

    let mut table = arrange(&FOLD, RUSTLERS, 5, "Rider: A9, Lad: A4");
    for luck in [
        ["2S KH", "9C", "9D"],
        ["3S KS", "8C", "8D"],
        ["4S KD", "7C", "7D"],
    ] {
        assert_eq!(FOLD.blade(table.figure("Rider")).reach, 4);
        table
            .order(RUSTLERS, "shoot Rider at Lad", luck[0])
            .order(RUSTLERS, "pass", luck[1])
            .order(HERDERS, "pass", luck[2]);
    }
    table.bars(RUSTLERS, "shoot Rider at Lad", "SK-24");
    assert_eq!(
        FOLD.blade(table.figure("Rider")),
        crate::rules::armoury::UNARMED
    );
}

#[test]
fn infantry_hold_one_rock() {
    let mut table = arrange(&FOLD, RUSTLERS, 9, "Thug: D9, Rider: H9, Lad: D4");
    table
        .bars(RUSTLERS, "rock Rider", "SK-39")
        .bars(RUSTLERS, "rock Brute", "SK-38");
    table.bars(RUSTLERS, "shoot Thug at Lad with rock", "SK-39");
    table
        .order(RUSTLERS, "rock Thug", "")
        .has_ap(8)
        .bars(RUSTLERS, "rock Thug", "SK-39");
    table
        .order(RUSTLERS, "throw Thug at Lad", "9S 4H")
        .expect("throws a rock at Lad: 9♠ (9 − 1 = 8)")
        .has("Lad", "down D4");
    assert!(!table.figure("Thug").rock);
}
