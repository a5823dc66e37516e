//! Worked examples on the Ford map. The first seven follow Dale Hurtt's battle report.

use sandtable_core::{Ruleset, Verdict};

use super::*;

#[test]
fn entry_and_spotting() {
    let mut table = Table::seeded(&FORD, 0);
    table
        .order(SAXONS, "listed", "")
        .order(VIKINGS, "listed", "")
        .order(SAXONS, "ready", "");
    // Only the Huscarl is near enough to matter.
    table.figure("Fyrd 1").place = read_place("hidden A8");
    table.order(VIKINGS, "ready", "JC").has_ap(11);
    table
        .order(VIKINGS, "move Thrall 1 to Q12", "4S")
        .went("X12 W12 V12 U12 T12 S12 R12 Q12");
    table.has("Huscarl", "hidden K11").has_ap(10);
    table
        .order(VIKINGS, "move Thrall 1 to O12", "4D")
        .has("Huscarl", "K11")
        .has_ap(7);
    table.order(VIKINGS, "shoot Thrall 1 at Huscarl", "9S 2H 7C");
    table
        .expect("9♠ (9 + 1 − 3 = 7) against 2♥ 7♣. A miss.")
        .has_ap(6);
}

#[test]
fn a_kill() {
    let mut table = arrange(&FORD, SAXONS, 5, "Huscarl: K11, Thrall 1: O12");
    table.order(SAXONS, "strike Huscarl at Thrall 1", "4C 9D 6S 7H");
    table.expect("(9 + 3 − 1 = 11) against 7♥ (7 − 2 = 5)");
    table
        .has("Huscarl", "L12")
        .has("Thrall 1", "lost")
        .has_ap(3);
}

#[test]
fn a_flinch_and_a_hit() {
    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        "Archer 1: J17, Archer 2: J18, Bondi 1: N13",
    );
    table
        .order(SAXONS, "shoot Archer 1 at Bondi 1", "10S 7D")
        .went("O13 P13");
    table
        .order(SAXONS, "shoot Archer 2 at Bondi 1", "QH 7S")
        .has("Bondi 1", "down P13");
}

#[test]
fn a_joker() {
    let places =
        "Archer 1: J17, Thrall 1: lost, Thrall 2: N13, Bondi 1: down P13, Bondi 2: down P14";
    let mut table = arrange(&FORD, SAXONS, 5, places);
    table.order(
        SAXONS,
        "shoot Archer 1 at Thrall 2",
        "KS joker 6H 9S 5C 4C 3C",
    );
    table
        .has("Thrall 2", "N13")
        .has("Bondi 1", "lost")
        .has("Bondi 2", "P14");
    // Two casualties do not exceed Motivation 2, so the next cards are for initiative.
    table
        .order(SAXONS, "pass", "joker 8C 7C 2C")
        .expect("Initiative for turn 3: Saxons 8♣, Vikings 7♣");
}

#[test]
fn reach() {
    let mut table = arrange(
        &FORD,
        VIKINGS,
        5,
        "Bondi 1: L18, Archer 1: J17, Archer 2: J18, Archer 3: J19",
    );
    table.order(VIKINGS, "strike Bondi 1 at Archer 2", "KD 3C 10H");
    table
        .expect("= 14) against 10♥ (10 − 2 = 8)")
        .has("Archer 2", "lost");
    table.order(VIKINGS, "pass", "9S");
    for archer in ["Archer 1", "Archer 3"] {
        let (id, target) = (table.id(archer), table.id("Bondi 1"));
        assert!(!FORD.can_attack_now(
            &table.state.board,
            id,
            crate::rules::order::Attack::Shoot,
            target
        ));
    }
    table
        .order(SAXONS, "shoot Archer 1 at Bondi 1", "2C KS")
        .expect("Archer 1 withdraws")
        .has_ap(7);
}

#[test]
fn a_repulse() {
    let mut table = arrange(&FORD, SAXONS, 5, "Blacksmith: K12, Hearthguard 1: N12");
    table.order(
        SAXONS,
        "strike Blacksmith at Hearthguard 1",
        "8C 5D 2S 8H 3D",
    );
    table
        .expect("(8 + 2 − 2 = 8) against 8♥ 3♦ (8 + 3 − 1 = 10)")
        .has("Blacksmith", "J12");
}

#[test]
fn the_creek() {
    let mut table = arrange(
        &FORD,
        VIKINGS,
        8,
        "Viking Warlord: O17, Saxon Warlord: J17, Bondi 1: O15",
    );
    table.order(VIKINGS, "move Warlord via N17 M17 L17", "5C");
    table.order(VIKINGS, "strike Warlord at Warlord", "QS 2D 6H 9C 8D 3S 4H");
    table
        .expect("= 12) against 8♦ 3♠ 4♥ (8 + 2 − 2 = 8)")
        .has("Saxon Warlord", "down I16");
    table
        .order(VIKINGS, "move Bondi 1 via N15 M15 L16", "2S")
        .has_ap(5);
    table.order(VIKINGS, "strike Bondi 1 at Warlord", "");
    assert_eq!(
        FORD.outcome(&table.state).unwrap().verdict,
        Verdict::Won(VIKINGS.side())
    );
}

#[test]
fn morale() {
    let places = "Archer 1: lost, Archer 2: lost, Archer 3: lost, Archer 4: lost, Fyrd 1: lost";
    let mut table = arrange(&FORD, SAXONS, 5, places);
    table
        .clone()
        .order(SAXONS, "pass", "joker joker 3C 5D 9S 8S 7S")
        .expect("They hold.");
    table
        .order(SAXONS, "pass", "joker joker 3C 4D")
        .expect("They break.");
    assert_eq!(
        FORD.outcome(&table.state).unwrap().verdict,
        Verdict::Won(VIKINGS.side())
    );
}

#[test]
fn a_bump() {
    let mut table = arrange(&FORD, VIKINGS, 9, "Fyrd 1: hidden J9, Thrall 1: L8");
    let mut with_another = table.clone();
    with_another.figure("Fyrd 2").place = read_place("hidden A9");
    with_another
        .order(VIKINGS, "move Thrall 1 to I8", "2C")
        .expect("looks about");

    table
        .order(VIKINGS, "move Thrall 1 to I8", "")
        .has("Thrall 1", "K8")
        .has("Fyrd 1", "J9");
    table
        .bars(VIKINGS, "shoot Thrall 1 at Fyrd 1", "SK-62")
        .bars(VIKINGS, "move Thrall 1 to L4", "SK-48");
    assert!(table.plan(VIKINGS, "strike Thrall 1 at Fyrd 1").is_ok());
    assert!(table.plan(VIKINGS, "move Thrall 1 to K9").is_ok());
}

#[test]
fn geometry() {
    let mut table = arrange(&FORD, VIKINGS, 9, "Fyrd 1: J12, Bondi 1: N12");
    assert!(table.plan(VIKINGS, "move Bondi 1 via M12 L13").is_ok());
    table.bars(VIKINGS, "move Bondi 1 via M12 M11", "SK-46");
    assert!(FORD.field.has_sight(point("L18"), point("G18")));
    assert!(!FORD.field.has_sight(point("L18"), point("F18")));
}

#[test]
fn recovery_wants_black_cards_and_all_else_high_ones() {
    arrange(
        &FORD,
        SAXONS,
        5,
        "Archer 1: J17, Thrall 2: N13, Bondi 2: down P14",
    )
    .order(SAXONS, "shoot Archer 1 at Thrall 2", "KS joker 9S 5C 4C 3C")
    .favoured(
        "KS high for side 0, Joker high for side 1, 9S black for side 1, \
             5C high for side 0, 4C high for side 1, 3C high for side 0",
    );
}
