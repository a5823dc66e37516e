//! The table's geometry, moves, charges and reinforcements.

use sandtable_core::{Dir, Point};

use super::{BLUE, Inspect, RED, game, point, shipped};
use crate::rules::geometry::{Arc, Stance, overlaps, touches, track, within};

#[test]
fn contact_and_range_are_by_squared_distance() {
    let origin = Point::new(0, 0);
    for (x, y, overlap, contact) in [
        (3, 2, true, false),
        (4, 0, false, true),
        (3, 3, false, true),
        (4, 2, false, true),
        (4, 3, false, false),
    ] {
        let other = Point::new(x, y);
        assert_eq!(
            (overlaps(origin, other), touches(origin, other)),
            (overlap, contact)
        );
    }
    assert!(within(12, origin, Point::new(16, 0)));
    assert!(!within(12, origin, Point::new(16, 1)));
}

#[test]
fn arcs_facings_and_tracks() {
    let north = Stance {
        at: point("R12"),
        facing: Dir::N,
    };
    for (at, arc) in [
        ("V8", Arc::Front),
        ("V9", Arc::Right),
        ("N15", Arc::Left),
        ("N16", Arc::Rear),
    ] {
        assert_eq!(north.arc_of(point(at)), arc, "{at}");
    }
    for (dx, dy, facing) in [
        (5, 2, Dir::E),
        (7, 3, Dir::SE),
        (-2, -5, Dir::N),
        (-4, 2, Dir::SW),
        (0, 0, Dir::N),
    ] {
        assert_eq!(north.facing_toward(north.at.offset(dx, dy)).facing, facing);
    }
    let steps = |from, to| track(point(from), point(to)).collect::<Vec<_>>();
    assert_eq!(steps("C3", "G5"), ["D4", "E4", "F5", "G5"].map(point));
    assert_eq!(steps("G5", "C3"), ["F4", "E4", "D3", "C3"].map(point));
}

#[test]
fn the_movement_die_scales_the_move() {
    for (troop, rows) in [
        ("Infantry", [4, 5, 6, 6, 7, 8]),
        ("Warband", [6, 7, 9, 9, 10, 12]),
        ("Cavalry", [8, 10, 12, 12, 14, 16]),
    ] {
        let before = game(&format!("Blue Dark Ages {troop}: R30 N"));
        for (die, rows) in (1..).zip(rows) {
            let mut game = before.clone();
            game.order(BLUE, &format!("move {troop} to R3"), &format!("{die}"));
            assert_eq!(
                game.stands(&format!("Blue {troop}")),
                format!("R{} N", 30 - rows)
            );
        }
    }
}

#[test]
fn moves_end_as_near_their_goal_as_the_table_allows() {
    for (setup, end) in [
        ("Blue Medieval Levy: R20 N", "R14"),
        ("+ R1-R36; Blue Medieval Levy: R20 N", "R11"),
        ("+ R1-R19; Blue Medieval Levy: R20 N", "R14"),
        ("+ R1-R36; f R16-R16; Blue Medieval Levy: R20 N", "R14"),
        ("+small_table; Blue Medieval Levy: R20 N", "R16"),
        ("+small_table; Blue Ancient Cavalry: R20 N =Levy", "R12"),
        ("+small_table; + R1-R24; Blue Medieval Levy: R20 N", "R14"),
        ("~ A13-AJ16; Blue Medieval Levy: R20 N", "R17"),
        ("m A16-AJ16; Blue Medieval Levy: R20 N", "R17"),
        ("W A13-AJ16; Blue Medieval Levy: R20 N", "R14"),
        ("-open_woods; W A13-AJ16; Blue Medieval Levy: R20 N", "R17"),
        (
            "-open_woods; W A13-AJ16; Blue Ancient Skirmishers: R20 N =Levy",
            "R11",
        ),
        (": A13-AJ16; Blue Ancient Infantry: R20 N =Levy", "R17"),
        (
            "-heavy_going; : A13-AJ16; Blue Ancient Infantry: R20 N =Levy",
            "R14",
        ),
    ] {
        let mut game = game(&format!("-variable_move; {setup}"));
        game.order(BLUE, "move Levy to R3", "");
        assert_eq!(game.stands("Blue Levy"), format!("{end} N"), "{setup}");
    }
}

#[test]
fn only_skirmishers_and_their_friends_pass_through() {
    for (mover, blocker, passes) in [
        ("Cavalry", "Blue Ancient Archers", false),
        ("Cavalry", "Blue Ancient Skirmishers", true),
        ("Skirmishers", "Blue Ancient Archers", true),
        ("Skirmishers", "Red Ancient Skirmishers", false),
    ] {
        let mut game = game(&format!(
            "Blue Ancient {mover}: R25 N =Mover; {blocker}: R20 N"
        ));
        game.order(BLUE, "roll Mover", "6");
        assert_eq!(
            game.plan(BLUE, "move Mover to R14").is_ok(),
            passes,
            "{mover}, {blocker}"
        );
        assert_eq!(game.barred("move Mover to R18"), "BA-29");
    }
}

#[test]
fn a_committed_unit_finishes_its_move_first_and_keeps_its_die() {
    let mut game = game(
        "Blue Ancient Archers: R25 N; Blue Medieval Archers: X25 N =Bows; Red Medieval Levy: R12 S",
    );
    game.order(BLUE, "roll Archers", "1");
    assert_eq!(game.barred("move Archers to R20"), "BA-28");
    assert_eq!(game.barred("roll Archers"), "BA-79");
    assert_eq!(game.barred("move Camp to C30"), "BA-79");
    assert_eq!(game.barred("shoot Bows at Levy"), "BA-79");
    game.order(BLUE, "stay", "");
    assert_eq!(game.barred("shoot Archers at Levy"), "BA-23");
    assert_eq!(game.barred("wheel Archers E"), "BA-23");

    game.order(BLUE, "roll Camp", "1");
    assert_eq!(game.barred("move Camp to B34"), "BA-5");
    game.order(BLUE, "move Camp to F34", "");
    assert_eq!(game.stands("Blue Camp"), "F34 E");
}

#[test]
fn what_stops_a_charge() {
    for (setup, order, clause) in [
        ("Blue Ancient Cavalry: R22 E", "", "BA-35"),
        ("^ A17-AJ18; Blue Ancient Cavalry: R22 N", "", "BA-14"),
        (
            "Blue Ancient Cavalry: V22 N; Blue Ancient Archers: P16 N",
            "",
            "BA-36",
        ),
        ("Blue Ancient Cavalry: T22 N", "to V13", "BA-36"),
        ("Blue Ancient Cavalry: R22 N", "to R17", "BA-6"),
        (
            "Blue Ancient Cavalry: R22 N; Red Ancient Archers: V18 S",
            "to R16",
            "BA-29",
        ),
        ("+ R1-R36; Blue Ancient Cavalry: R29 N", "", "BA-28"),
        (
            "W A10-AJ18; Blue Medieval Knights: R22 N =Cavalry",
            "",
            "BA-83",
        ),
    ] {
        let mut game = game(&format!("{setup}; Red Medieval Levy: R12 S"));
        game.order(BLUE, "roll Cavalry", "3");
        assert_eq!(
            game.barred(&format!("charge Cavalry at Levy {order}")),
            clause,
            "{setup}"
        );
    }
}

#[test]
fn a_charge_that_falls_short_closes_up_and_faces_the_enemy() {
    let mut game = game("Blue Medieval Levy: R24 NE; Red Medieval Levy: R12 S");
    game.order(BLUE, "charge Levy at Levy", "5")
        .expect("could not reach");
    assert_eq!(game.stands("Blue Levy"), "R17 N");
}

#[test]
fn an_engaged_unit_does_nothing_but_fight() {
    let game = game("Blue Caster: R16 N general; Red Medieval Levy: R12 S");
    for order in [
        "move Caster to R20",
        "cast Caster at Levy",
        "order Caster",
        "rally Caster",
    ] {
        assert_eq!(game.barred(order), "BA-37");
    }
}

#[test]
fn a_surrounded_unit_chooses_whom_to_face_or_takes_the_most_damaged() {
    let before = game(
        "Blue Caster: R30 N; Blue Medieval Levy: R12 N; \
         Red Ancient Archers: N12 E; Red Ancient Cavalry: V12 W 1",
    );
    let mut chosen = before.clone();
    chosen.order(BLUE, "turn Levy to Archers", "");
    assert_eq!(chosen.stands("Blue Levy"), "R12 W");

    let mut left = before;
    left.order(BLUE, "wheel Camp E", "3");
    assert_eq!(left.stands("Blue Levy"), "R12 E");
    assert_eq!(left.barred("turn Levy to Archers"), "BA-38");
}

#[test]
fn reinforcements_wait_for_their_turn_and_a_free_entry() {
    let mut game = shipped("millbridge");
    game.unit("Blue Levy").stance.at = point("P28");
    game.unit("Blue Rangers").stance.at = point("T28");
    game.order(RED, "end", "2");
    assert_eq!(game.barred("enter General"), "BA-39");

    game.state.board.turn = 3;
    assert_eq!(game.barred("enter General at M34"), "BA-39");
    assert_eq!(game.barred("enter Hero"), "BA-39");
    assert_eq!(game.barred("order General"), "BA-39");
    game.order(BLUE, "enter General at J34", "3");
    assert_eq!(game.state.board.activations, Some(3));
    assert_eq!(game.barred("charge General at Tyrant"), "BA-39");

    let mut blocked = game.clone();
    blocked.order(BLUE, "stay", "");
    assert!(
        blocked
            .refusal(BLUE, "enter Men")
            .reason
            .contains("must wait")
    );

    game.order(BLUE, "move General to J19", "")
        .order(BLUE, "move Men to I25", "3");
    game.expect("arrived at I34").expect("road at I25");
}
