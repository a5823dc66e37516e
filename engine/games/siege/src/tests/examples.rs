//! Whole sequences of play, die by die.

use super::*;
use crate::rules::fortress::Kind;

#[test]
fn shooting() {
    let mut game = attacking("5 Archers H2, 21 Spearmen H5");
    game.clone().order(ATT, "move 5 H3", "");

    game.order(ATT, "end", "6 6 6 5 5 4 4 3 2 2 1 1  5 2").expect(
        "Attackers' Archers 5 shoot at Spearmen 21 in heavy cover: 6 6 6 5 5 4 4 3 2 2 1 1 (6+), \
         3 hits, halved to 2, saves 5 2 (5+), 1 slain, 14 left.",
    );
    assert_eq!(game.stands(21), "H5 (14/15)");
}

#[test]
fn bombardment() {
    let mut game = attacking("1 Spearmen D4 ladder, 23 Spearmen D5");
    game.order(ATT, "assault 1 D5", "5 6 5 6 1  2 3")
        .expect("4 hits, no save, 4 slain, 11 left")
        .expect("The assault on D5 by Spearmen 1 lapses: they are routed.");
    assert_eq!(game.stands(1), "D1 (11/15, routed)");
    assert_eq!(game.state.board.placed, [(cell("D4"), Gear::Ladder)]);
}

#[test]
fn partial_overlap() {
    let mut game = attacking("1 Guards I4 tower, 21 Spearmen I5, 22 Archers J5");
    game.order(ATT, "end", "4 4  6 5");
    assert_eq!(game.stands(1), "I4 (9/10, siege tower)");
}

#[test]
fn ladder() {
    // The Archers are in Full Cover so that the melee has the dice to itself.
    let mut game = attacking("3 Raiders H4 ladder, 22 Archers H5 cover");
    game.order(ATT, "assault 3 H5", "3 4 6  1 5  5 1 2 3 4  6  4 4")
        .expect("Raiders 3 win by 2 to 0.")
        .expect("Archers 22 stand firm: 4 + 4 − 2 beaten + 1 defending = 7, needing 7.");
    assert_eq!(game.stands(3), "H4 (15/15)");
    assert_eq!(game.stands(22), "H5 (10/12, Full Cover)");
}

#[test]
fn horde_in_a_breach() {
    let mut game = arrange(
        &ANY_CASTLE,
        ATTACKER,
        "6 Mob E5, 22 Spearmen E6, 25 Guards B10",
    );
    game.wear("E6", 0);
    // The last two dice are the Spearmen's try at rallying in their own turn.
    game.order(
        ATT,
        "assault 6 E6",
        "5 6 1 2 3  5 1  4 4 1 2 3  1 2  3 2  1 1",
    )
    .expect("Mob 6 win by 3 (2 for ranks) to 2.");
    assert_eq!(game.stands(6), "E6 (18/20)");
    assert_eq!(game.stands(22), "F7 (14/15, routed)");
    assert_eq!(flight(&game), [cell("F6"), cell("F7")]);
}

#[test]
fn a_tower_falls() {
    let mut game = attacking("2 Spearmen B4 ram, 22 Archers B5 cover");
    game.wear("B5", 1);
    game.order(ATT, "batter 2 B5", "5 1 2 3  1 1 2 2 2 3 3 4 4 5 6 6  3 4")
        .expect("3 + 4 + 1 defending − 1 under half = 7");
    assert_eq!(game.stands(22), "B5 (5/12)");
    assert_eq!(game.position().kind(cell("B5")), Kind::Breach);
}

#[test]
fn full_cover() {
    let mut game = attacking("5 Archers H2, 22 Archers H5 cover");
    let (ten, twelve) = ("3 ".repeat(10), "1 ".repeat(12));
    game.order(ATT, "end", "");
    game.order(DEF, "up 22", &format!("{twelve}{ten}"))
        .expect("Archers 22 shoot at Archers 5: 3 3 3 3 3 3 3 3 3 3 (4+)");
    assert_eq!(game.barred(DEF, "cover 22"), "SI-71");
    game.order(ATT, "end", &format!("{ten}{twelve}"))
        .expect("Archers 5 shoot at Archers 22");
}

#[test]
fn start_phase() {
    let mut game = defending("1 Spearmen H5 routed, 3 Raiders A1, 4 Mob K1, 21 Spearmen F8");
    game.state.board.placed.push((cell("H4"), Gear::Ladder));
    game.order(DEF, "end", "1");
    assert_eq!(flight(&game), ["H4", "H3", "H2"].map(cell));
    assert_eq!(game.stands(3), "A1 (14/15, idle)");
    assert_eq!(game.barred(ATT, "move 3 A2"), "SI-20");
}

fn flight(game: &Game) -> Vec<Point> {
    let path = game.events.iter().find_map(|(_, event)| match event {
        crate::rules::event::Event::Fled { path, .. } => Some(path.clone()),
        _ => None,
    });
    path.expect("a unit fled")
}

#[test]
fn hits_favour_the_shooter_and_saves_the_target() {
    attacking("1 Guards I4 tower, 21 Spearmen I5, 22 Archers J5")
        .order(ATT, "end", "4 4  6 5")
        .favoured("4 high for side 1, 4 high for side 1, 6 high for side 0, 5 high for side 0");
}
