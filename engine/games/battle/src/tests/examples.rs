//! Nine worked examples, each of which plays several clauses together.

use sandtable_core::{Ruleset, Side, Verdict};

use super::{BLUE, Inspect, RED, game};

#[test]
fn a_charge() {
    let before = game("Blue Dark Ages Warband: R26 N; Red Medieval Men-at-Arms: R12 S");
    let mut game = before.clone();
    game.order(BLUE, "roll Warband", "5").expect("up to 10½″");
    game.order(BLUE, "charge Warband at Men-at-Arms", "");
    assert_eq!(game.stands("Blue Warband"), "R16 N");
    game.order(BLUE, "end", "3 2")
        .expect("3 damage, leaving 12/15 (rolled 3 + 2, halved by armour)");

    let mut short = before;
    short.order(BLUE, "roll Warband", "4");
    assert_eq!(short.barred("charge Warband at Men-at-Arms"), "BA-28");
}

const FLANKED: &str =
    "Blue Dark Ages Warband: R16 N; Blue Medieval Knights: AB12 W; Red Medieval Levy: R12 S";

#[test]
fn a_flank() {
    let mut game = game(FLANKED);
    game.order(BLUE, "charge Knights at Levy", "3")
        .expect("in the left flank");
    assert_eq!(game.stands("Blue Knights"), "V12 W");
    game.order(BLUE, "strike Knights at Levy", "4 1 1");
    game.expect("12 damage, leaving 3/15 (rolled 4 + 2, doubled in the left flank)");
}

#[test]
fn the_flanked_unit_cannot_turn_and_strikes_back_at_a_disadvantage() {
    let mut game = game(
        "Blue Medieval Levy: R12 S 12; Red Dark Ages Warband: R16 N; Red Medieval Knights: V12 W",
    );
    assert_eq!(game.barred("turn Levy to Knights"), "BA-38");
    assert_eq!(game.barred("strike Levy at Knights"), "BA-9");
    game.order(BLUE, "end", "5 2 2")
        .expect("struck Red Warband: 2 damage");
}

#[test]
fn support() {
    for rank in ["", " hero"] {
        let mut game = game(&format!(
            "Blue Medieval Levy: R12 S{rank}; Blue Medieval Archers: R8 S; \
             Red Dark Ages Warband: R16 N; Red Medieval Knights: V12 W"
        ));
        game.order(BLUE, "end", "5 2").expect("5 damage");
    }
}

#[test]
fn halving() {
    for (attacker, facing, die, damage) in [
        ("Cavalry", "S", 5, 2),
        ("Cavalry", "N", 5, 3),
        ("Skirmishers", "S", 2, 0),
        ("Skirmishers", "N", 2, 0),
        ("Skirmishers", "E", 1, 0),
    ] {
        let mut game = game(&format!(
            "^ P10-T13; Blue Dark Ages {attacker}: R16 N; Red Dark Ages Infantry: R12 {facing}"
        ));
        game.order(BLUE, "end", &format!("{die} 2"));
        assert_eq!(game.unit("Red Infantry").damage, damage);
    }
}

#[test]
fn spells() {
    let game = game(
        "Blue Caster: J30 N hero; Blue Medieval Archers: P30 N 2; Blue Ancient Archers: N20 NW =Bows; \
         Red Dark Ages Warband: J14 S",
    );
    game.clone()
        .order(BLUE, "cast Caster at Warband", "4 2 6")
        .expect("8 damage");
    game.clone()
        .order(BLUE, "cast Caster at Warband", "3")
        .expect("fizzled");
    game.clone()
        .order(BLUE, "heal Caster on Archers", "6 5")
        .expect("2 damage gone, back to 15/15");
}

#[test]
fn rout_and_pursuit() {
    let mut game = game("Blue Dark Ages Warband: R16 N 8; Red Medieval Levy: R12 S 9");
    game.order(BLUE, "end", "1 4 6 2");
    game.expect("broke: 4 + 12 damage = 16")
        .expect("routed to R6")
        .expect("pursued and caught");
    assert_eq!(game.stands("Blue Warband"), "R10 N");
    assert_eq!(game.stands("Red Levy"), "R6 S");
    game.expect("Red Levy turned to face Blue Warband");
}

#[test]
fn heavy_going() {
    let mut game = game("W M10-T17; Blue Medieval Men-at-Arms: P22 N; Red Medieval Levy: AF3 S");
    game.order(BLUE, "roll Men", "3");
    assert_eq!(game.barred("move Men to P16"), "BA-83");
    game.order(BLUE, "move Men toward P16", "");
    assert_eq!(game.stands("Blue Men-at-Arms"), "P18 N");

    for (goal, die, end) in [
        ("P12", "4", "P12 N"),
        ("P6", "6", "P10 N"),
        ("P6", "3", "P6 N"),
    ] {
        game.order(BLUE, "end", "2").order(RED, "end", "2");
        game.order(BLUE, &format!("move Men to {goal}"), die);
        assert_eq!(game.stands("Blue Men-at-Arms"), end);
    }
}

#[test]
fn command() {
    let mut game = game(
        "Blue Medieval Knights: R28 N general =General; Blue Medieval Archers: L28 N; \
         Blue Medieval Levy: X28 N 11; Blue Dark Ages Warband: J12 N; Blue Ancient Cavalry: Z12 N; \
         Red Ancient Infantry: J8 S; Red Medieval Men-at-Arms: Z8 S",
    );
    game.order(BLUE, "end", "1 1 2")
        .order(RED, "end", "1 1 1")
        .expect("for 3 activations");
    game.order(BLUE, "order General", "3").expect("2 units");
    game.order(BLUE, "pick Archers and Levy", "6")
        .expect("Archers heard the order");
    game.order(BLUE, "move Archers to L22", "3 5")
        .expect("Levy ignored the order");
    assert_eq!(game.stands("Blue Levy"), "X28 N");
    game.order(BLUE, "move General to R20", "3");
    assert_eq!(game.state.board.activations, Some(2));
}

#[test]
fn monster_and_army() {
    let mut game = game(
        "Blue Medieval Knights: J16 N; Blue Dark Ages Warband: Z16 N; Red Tyrant: J12 S 10; \
         Red Medieval Levy: Z12 S 14; Red Ancient Archers: R3 S; Red Ancient Cavalry: V3 S; Red Caster: Z3 S",
    );
    game.unit("Red Cavalry").place = crate::rules::board::Place::Lost;
    game.unit("Red Caster").place = crate::rules::board::Place::Lost;
    game.order(BLUE, "end", "2 1 6 3");
    game.expect("Tyrant stood firm: 6 + 12 damage = 18")
        .expect("3 units left, rolled 3 and conceded");
    assert_eq!(
        game.rules.outcome(&game.state).unwrap().verdict,
        Verdict::Won(Side(0))
    );
}

#[test]
fn blows_want_high_dice_and_morale_low() {
    game(FLANKED)
        .order(BLUE, "charge Knights at Levy", "3")
        .favoured("3 high for side 0")
        .order(BLUE, "strike Knights at Levy", "4 1 1")
        .favoured("4 high for side 0, 1 high for side 0, 1 low for side 1");
}
