//! Transports, the damage table, lurches and drivers.

use super::*;

const LAUNCHER: &str = "Raider W8; weapon='Launcher'";
const CARRIER: &[&str] = &["Carrier M8", "Trooper M8 M8; aboard=1; weapon='Rifle'"];

/// East's turn, after West's vehicle has had this order and held its fire.
fn under_fire(west: &[&str], order: &str) -> Game {
    let mut game = open(west, &[LAUNCHER]);
    game.play(order, "").play("pass 1", "");
    game
}

#[test]
fn passengers_leave_from_the_vehicle_and_only_advance_once_it_has_moved() {
    let game = || open(CARRIER, &["Raider T8"]);
    assert_eq!(
        [game().barred("fire 2"), game().barred("overwatch 2")],
        ["SQ-63"; 2]
    );
    assert_eq!(game().play("run 2 Z1", "").places("2"), "S4 T6");
    assert!(game().play("charge 2 11", "").allows("drive 1 A8"));

    let mut moved = game();
    moved.play("drive 1 N8", "");
    assert_eq!(
        [moved.barred("run 2 N1"), moved.barred("charge 2 11")],
        ["SQ-63", "SQ-64"]
    );
    assert!(moved.play("advance 2 N4", "").allows("fire 2"));

    let boxed = on(
        "#A3 #B1 #B2",
        &["Carrier A1", "Trooper A1 A1; aboard=1"],
        &[],
    );
    assert_eq!(boxed.barred("advance 2 A2"), "SQ-63");
}

#[test]
fn passengers_charge_from_cover_only_if_the_transport_stands_in_it() {
    for (ground, luck, hits) in [(":M8", "4", "0 hits"), (":N7", "4 1", "1 hit")] {
        let mut game = on(ground, CARRIER, &["Raider T8; weapon='Rifle'"]);
        game.play("pass 1", "")
            .play("overwatch 11", "")
            .play("end", "");
        game.play("charge 2 11", luck).expect(hits);
    }
}

#[test]
fn the_damage_table() {
    for (luck, told, drives, fires) in [
        ("1 2", "tracks not penetrated", true, true),
        ("1 3 3", "tracks rattled", true, true),
        ("2 3 4", "tracks destroyed", false, true),
        ("2 3 6", "tracks destroyed", false, true),
        ("3 3 3", "driver killed", true, false),
        ("5 3 4", "Carrier 1 is wrecked", false, false),
        ("6 3 3", "gun jammed", true, false),
        ("6 3 4", "gun destroyed", true, false),
    ] {
        let mut game = under_fire(&["Carrier M8"], "hold 1");
        game.play("fire 11", &format!("4 {luck}")).expect(told);
        assert_eq!(
            [game.allows("drive 1 A8"), game.allows("fire 1")],
            [drives, fires],
            "{luck}"
        );
    }
}

#[test]
fn a_destroyed_location_rolls_nothing_more() {
    for location in [1, 6] {
        let mut game = under_fire(&["Tank M8"], "hold 1");
        game.play("fire 11", &format!("4 {location} 4 5"));
        game.play(if location == 1 { "pass 1" } else { "end" }, "");
        game.play("fire 11", &format!("4 {location}"))
            .expect("already destroyed");
    }
}

#[test]
fn a_6_dooms_every_passenger_and_the_wreck_is_solid() {
    let mut game = under_fire(CARRIER, "hold 1");
    game.play("fire 11", "4  3 3 6  4 4")
        .expect("2 of Trooper 2 out alive (saves 4 4)");
    assert!(!game.rules.sees(&game.state.board, point("K8"), point("O8")));
}

#[test]
fn survivors_without_room_are_removed() {
    let mut game = on("#L7 #M7 #N7 #L8 #L9 #M9 #N9", CARRIER, &[LAUNCHER]);
    game.play("pass 1", "")
        .play("fire 11", "4  3 3 4  1 1  1 1");
    assert_eq!(game.places("2"), "N8");
}

#[test]
fn a_vehicle_under_way_lurches_and_gets_its_driver_after_that_phase() {
    let mut game = under_fire(&["Tank M4"], "drive 1 M3");
    game.play("fire 11", "4  3 4 1  1 6")
        .expect("lurches north out of control (1 6), and stops on M1");
    assert_eq!(
        [game.barred("drive 1 A8"), game.barred("fire 1")],
        ["SQ-71"; 2]
    );
    game.play("shoot", "").expect("Tank 1 has a new driver.");

    // A lurch does not leave it under way.
    game.play("fire 11", "4  1 4 1");
    assert!(game.allows("drive 1 A8") && game.allows("fire 1"));
}

#[test]
fn an_empty_seat_cannot_be_hit_and_the_last_of_the_crew_is_a_wreck() {
    let mut game = open(CARRIER, &[LAUNCHER, "Raider W9; weapon='Launcher'"]);
    game.play("pass 1", "").play("fire 11", "4  3 3 1");
    game.play("fire 12", "4  3 3 1")
        .expect("empty driver's seat")
        .expect("new driver");
    assert_eq!(game.barred("fire 1"), "SQ-73");
    game.play("end", "")
        .play("fire 11", "4  3 3 1")
        .expect("2 of Trooper 2 out alive.");
}

#[test]
fn losing_control_stops_a_drive() {
    let mut game = under_fire(&["Carrier C8"], "hold 1");
    game.play("overwatch 11 within 16", "").play("end", "");
    assert_eq!(game.play("drive 1 M8", "4  1 3 1").places("1"), "F8");
}
