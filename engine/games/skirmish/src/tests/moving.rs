//! Sight, moves, zones of control, the creek and entry.

use std::collections::BTreeMap;

use sandtable_core::Dir;

use super::*;
use crate::rules::{movement::Mover, route::Route, terrain::within};

#[test]
fn distances_are_edge_to_edge() {
    assert_eq!([1, 2, 8, 12, 24].map(within), [4, 9, 81, 169, 625]);
}

#[test]
fn woods_and_buildings_limit_sight() {
    let cases = [
        ("M17", "S17", true),  // Five points of light woods.
        ("M17", "T17", false), // A wood that holds neither figure.
        ("N17", "S22", true),
        ("M18", "S22", false), // More than six points of light woods.
        ("M5", "I5", true),
        ("M5", "H5", false),
        ("E17", "I17", false), // A building.
        ("S8", "W8", true),    // A ruin.
    ];
    for (a, b, seen) in cases {
        assert_eq!(MULE.field.has_sight(point(a), point(b)), seen, "{a} to {b}");
        assert_eq!(MULE.field.has_sight(point(b), point(a)), seen, "{b} to {a}");
    }
}

#[test]
fn moves_cost_one_three_and_five() {
    let mut table = arrange(&FORD, VIKINGS, 13, "Thrall 1: X12");
    for (to, left) in [("W12", 12), ("V12", 9), ("U12", 4)] {
        table
            .order(VIKINGS, &format!("move Thrall 1 to {to}"), "")
            .has_ap(left);
    }
    table.bars(VIKINGS, "move Thrall 1 to T12", "SK-35");
    table
        .order(VIKINGS, "move Bondi 1 to S22", "")
        .bars(VIKINGS, "move Thrall 1 to T12", "SK-33");
    table
        .order(VIKINGS, "move Bondi 2 to R22", "")
        .bars(VIKINGS, "move Bondi 2 to R21", "SK-34");
}

#[test]
fn armour_sets_the_length_of_a_move() {
    for (name, farthest, too_far) in [
        ("Captain", "K12", "L12"),
        ("Outrider 1", "M12", "N12"),
        ("Guard 1", "G12", "H12"),
        ("Guard 1", "E8", "F8"),
    ] {
        let mut table = arrange(&MULE, ESCORT, 5, &format!("{name}: A12"));
        table.bars(ESCORT, &format!("move {name} to {too_far}"), "SK-40");
        table
            .order(ESCORT, &format!("move {name} to {farthest}"), "")
            .has(name, farthest);
    }
}

#[test]
fn figures_and_terrain_block() {
    let mut table = arrange(
        &MULE,
        ESCORT,
        5,
        "Captain: G8, Guard 1: C12, Guard 2: down D12, Muleteer: C13",
    );
    table
        .bars(ESCORT, "move Captain to H8", "SK-41")
        .bars(ESCORT, "move Guard 1 to D12", "SK-41");
    table.bars(ESCORT, "move Guard 1 via D13", "SK-41").bars(
        ESCORT,
        "move Guard 1 to F16",
        "SK-41",
    );
    table
        .bars(ESCORT, "move Guard 1 via C11 C12", "SK-40")
        .bars(ESCORT, "move Guard 1 via C10", "SK-40");
    table
        .order(ESCORT, "move Guard 1 to D13", "")
        .went("D11 E12 D13");
}

#[test]
fn a_destination_takes_the_fewest_tests_then_the_cheapest_then_the_earliest_direction() {
    let mut table = arrange(&FORD, VIKINGS, 5, "Thrall 1: O11, Thrall 2: T12");
    table
        .order(VIKINGS, "move Thrall 1 to L11", "")
        .went("N12 M12 L11");
    table
        .order(VIKINGS, "move Thrall 2 to V11", "")
        .went("U11 V11");
}

/// The best path to each point, found by trying every path.
fn every_path(mover: &Mover, route: Route, withdrawing: bool, best: &mut BTreeMap<Point, Route>) {
    if !route.is_empty() && mover.is_withdrawal(route.end) == withdrawing {
        let known = best.entry(route.end).or_insert(route);
        *known = route.min(*known);
    }
    for longer in Dir::ALL
        .into_iter()
        .filter_map(|dir| mover.extend(route, dir, withdrawing).ok())
    {
        every_path(mover, longer, withdrawing, best);
    }
}

#[test]
fn the_search_agrees_with_trying_every_path() {
    for (name, places) in [
        (
            "Huscarl",
            "Huscarl: hidden K14, Thrall 1: P13, Fyrd 1: hidden J14",
        ),
        ("Huscarl", "Huscarl: hidden I17, Thrall 1: Q20"),
        ("Huscarl", "Huscarl: L10, Bondi 1: N12, Thrall 1: K13"),
        ("Huscarl", "Huscarl: O6"),
        ("Hearthguard 1", "Hearthguard 1: waiting, Fyrd 1: U14"),
    ] {
        let seat = if name == "Huscarl" { SAXONS } else { VIKINGS };
        let table = arrange(&FORD, seat, 5, places);
        let (id, board) = (table.id(name), &table.state.board);
        let (mover, mut best) = (FORD.mover(board, id).unwrap(), BTreeMap::new());
        for start in mover.starts() {
            every_path(&mover, start, false, &mut best);
            every_path(&mover, start, true, &mut best);
        }
        best.retain(|&end, _| Some(end) != board[id].at());

        assert!(best.len() > 10, "{places}");
        for end in FORD.field.grid().points() {
            assert_eq!(
                mover.to(end).ok(),
                best.get(&end).copied(),
                "{places}, to {end}"
            );
        }
    }
}

#[test]
fn a_withdrawal_leaves_directly_and_keeps_clear() {
    let mut table = arrange(&FORD, VIKINGS, 9, "Thrall 1: S12, Fyrd 1: Q12, Fyrd 2: V17");
    table
        .bars(VIKINGS, "move Thrall 1 via R11 R10 R9", "SK-48")
        .bars(VIKINGS, "move Thrall 1 via S13", "SK-46");
    table.bars(VIKINGS, "move Thrall 1 via T13 U14 U15 T14", "SK-47");
    table
        .order(VIKINGS, "move Thrall 1 to V12", "")
        .expect("withdraws");
    table.bars(VIKINGS, "move Thrall 1 via V13 V14", "SK-47");
    table
        .order(VIKINGS, "shoot Thrall 1 at Fyrd 1", "2C KS")
        .has_ap(7);
}

#[test]
fn infantry_cannot_withdraw_from_cavalry() {
    let mut table = arrange(&FOLD, HERDERS, 5, "Lad: E4, Rider: E5");
    table.bars(HERDERS, "move Lad to E2", "SK-49");
    table
        .order(HERDERS, "pass", "5S")
        .order(RUSTLERS, "move Rider to E9", "")
        .expect("withdraws");
}

#[test]
fn the_creek_stops_on_red_and_downs_on_two() {
    let start = arrange(&FORD, VIKINGS, 9, "Thrall 1: P3, Fyrd 1: K9");
    let order = "move Thrall 1 to L3";
    start
        .clone()
        .order(VIKINGS, order, "2S")
        .has("Thrall 1", "L3");
    start
        .clone()
        .order(VIKINGS, order, "2H 3D")
        .has("Thrall 1", "down O3");
    start
        .clone()
        .order(VIKINGS, order, "joker 9S 8S 7S")
        .has("Thrall 1", "P3");
    start
        .clone()
        .order(VIKINGS, order, "2H joker 9S 8S 7S")
        .has("Thrall 1", "O3")
        .expect("ends turn 1");

    let mut table = start;
    table
        .order(VIKINGS, order, "2H 3S")
        .has("Thrall 1", "O3")
        .has_ap(8)
        .bars(VIKINGS, order, "SK-51");
    table
        .order(VIKINGS, "shoot Thrall 1 at Fyrd 1", "2C KS 3C")
        .has_ap(7);
}

#[test]
fn figures_enter_in_order_and_beside_a_blocked_entry() {
    let places = "Thrall 1: waiting, Bondi 1: waiting, Bondi 2: X12, Bondi 3: down X13";
    let mut table = arrange(&FORD, VIKINGS, 9, places);
    table.bars(VIKINGS, "move Bondi 1 to W12", "SK-88").bars(
        VIKINGS,
        "move Thrall 1 via X10",
        "SK-52",
    );
    table.order(VIKINGS, "move next to W12", "").went("X11 W12");
    table
        .order(VIKINGS, "move next to W15", "")
        .went("X14 W15")
        .has("Bondi 1", "W15");
}

#[test]
fn a_group_moves_until_the_ap_run_out() {
    let places = "Bondi 1: waiting, Bondi 2: waiting, Bondi 3: waiting";
    let mut table = arrange(&FORD, VIKINGS, 2, places);
    table.order(VIKINGS, "group Bondi to M12", "5S");
    table
        .has("Bondi 1", "S12")
        .has("Bondi 2", "S13")
        .has("Bondi 3", "waiting");
}

#[test]
fn a_discovery_drops_an_attack_and_the_rest_of_a_group() {
    let places = "Bondi 1: T12, Bondi 2: T13, Huscarl: O12, Fyrd 1: hidden R9";
    let mut table = arrange(&FORD, VIKINGS, 9, places);
    table
        .order(VIKINGS, "group Bondi 1, Bondi 2 at Huscarl", "5S")
        .expect("not paid for: an enemy was revealed");
    table
        .has("Bondi 1", "R12")
        .has("Bondi 2", "T13")
        .has("Fyrd 1", "R9")
        .has_ap(8);
}
