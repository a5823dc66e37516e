//! Paths, placement, jumps, charges, overwatch and set-up.

use sandtable_core::{Chance, Dir, Rng, paths::Reach};

use super::*;
use crate::rules::area::{Area, Footing};

#[test]
fn each_order_has_its_allowance() {
    for (unit, order, end) in [
        ("Trooper C8", "advance 1 Z8", "G8"),
        ("Trooper C8", "run 1 Z8", "K8"),
        ("Raider C8", "run 1 Z8", "M8"),
        ("Trooper C8", "advance 1 K16", "F10"),
        ("Lancer C8; packs='sound'", "jump 1 Z8", "M8"),
        ("Lancer C8; packs='sound'", "jump 1 K14", "K14"),
        ("Carrier C8", "drive 1 Z8", "M8"),
        ("Tank C8", "move 1 Z8", "I8"),
    ] {
        assert_eq!(
            open(&[unit], &[]).play(order, "").places("1"),
            end,
            "{order}"
        );
    }
}

#[test]
fn the_flood_and_its_paths_agree_with_a_search_step_by_step() {
    let (mut rng, grid) = (Rng::new(1), sandtable_core::Grid::squares(64, 9));
    for _ in 0..40 {
        let start = Point::new(rng.below(64) as i16, rng.below(9) as i16);
        let mut thin = |points: Vec<Point>| -> Area {
            points
                .into_iter()
                .filter(|&at| at == start || rng.below(6) > 0)
                .collect()
        };
        let open = thin(grid.points().collect());
        let footing = Footing {
            rows: 9,
            passable: thin(open.points().collect()),
            open,
        };
        let price = |from: Point, to: Point| {
            let dir = Dir::of(to.x - from.x, to.y - from.y).unwrap();
            footing
                .allows(from, dir)
                .then_some(2 + u16::from(dir.is_diagonal()))
        };

        let (reach, flood) = (
            Reach::explore(grid, [start], &Dir::ALL, 16, price),
            footing.flood(&[start], 8),
        );
        for at in grid.points() {
            assert_eq!(flood.cost(at), reach.cost(at).map(usize::from));
        }
        let end = *reach.points().last().unwrap();
        let path = [vec![start], footing.path(start, end, 8)].concat();
        let cost: Option<u16> = path.windows(2).map(|step| price(step[0], step[1])).sum();
        assert_eq!((path.last(), cost), (Some(&end), reach.cost(end)));
    }
}

#[test]
fn equal_paths_go_by_the_lowest_direction() {
    let game = open(&["Trooper C8"], &[]);
    let footing = game
        .rules
        .surroundings(&game.state.board, game.unit("1"))
        .footing;
    let path = |to| prose::join(footing.path(point("C8"), point(to), 4), " ");
    assert_eq!([path("F7"), path("F9")], ["D7 E7 F7", "D8 E8 F9"]);
}

#[test]
fn only_infantry_pass_and_only_through_friendly_infantry() {
    let lane = "#B1 #B2 #C2 #D2 #E2 #F2 #G2";
    let end = |mover, blocker| {
        on(lane, &[mover, blocker], &[])
            .play("move 1 G1", "")
            .places("1")
    };
    assert_eq!(end("Trooper C1", "Militia E1"), "G1");
    assert_eq!(end("Trooper C1", "Carrier E1"), "D1");
    assert_eq!(end("Carrier C1", "Militia E1"), "D1");
    let mut game = on(lane, &["Trooper C1"], &["Militia F1"]);
    assert_eq!(game.play("run 1 J1", "").places("1"), "D1");
}

#[test]
fn crude_packs_fail_on_a_1_and_then_kill_on_1_or_2() {
    let mut game = open(&["Raider C4 C6 C8; packs='crude'"], &[]);
    game.play("jump 1 K8", "1 1 2  2 3")
        .expect("2 malfunction (2 3). Raider 1 lose 1.");
    assert_eq!(game.places("1"), "C6 K8");
}

#[test]
fn a_charge_needs_an_empty_point_in_reach_but_no_sight() {
    assert!(open(&["Trooper C8"], &["Raider L8"]).allows("charge 1 11"));
    assert_eq!(
        open(&["Trooper C8"], &["Raider M8"]).barred("charge 1 11"),
        "SQ-17"
    );
    assert!(on("#E8", &["Trooper C8"], &["Raider G8"]).allows("charge 1 11"));
    assert_eq!(
        open(&["Trooper C8"], &["Carrier E8"]).barred("charge 1 11"),
        "SQ-9"
    );

    let game = open(&["Lancer C8; packs='sound'"], &["Raider N8"]);
    assert!(game.allows("charge 1 11"));
    assert_eq!(game.barred("charge 1 11 on foot"), "SQ-17");
}

#[test]
fn chargers_spread_over_the_target_and_stragglers_press_in() {
    let mut game = open(&["Trooper F8 F9 A8"], &["Raider L8 L11"]);
    assert_eq!(game.play("charge 1 11", "").places("1"), "K8 K11 I8");

    let mut game = open(&["Trooper K8 I8"], &["Raider L8"]);
    assert_eq!(game.barred("advance 1 A8"), "SQ-9");
    assert_eq!(game.play("press 1", "").places("1"), "K8 L7");
}

fn watching(order: &str, ground: &str, east: &[&str]) -> Game {
    let mut game = on(ground, &["Militia C8; weapon='Rifle'"], east);
    game.play(order, "").play("end", "");
    game
}

#[test]
fn a_watcher_keeps_to_its_standing_order() {
    watching("overwatch 1 within 12", "", &["Stalker W8"])
        .play("run 11 M8", "1")
        .expect("on P8");

    let mut game = watching("overwatch 1 vehicle", "", &["Stalker W8"]);
    game.play("run 11 M8", "")
        .play("end", "")
        .expect("without firing");
    assert!(game.state.board.units.iter().all(|unit| !unit.watching));
}

#[test]
fn a_watcher_fires_at_the_end_of_the_phase_at_a_target_that_stood_still() {
    watching("overwatch 1", "", &["Stalker M8"])
        .play("end", "1")
        .expect("fires at Stalker 11 on M8");
}

#[test]
fn a_charge_is_fired_on_until_it_is_over_and_then_ends_overwatch() {
    watching("overwatch 1 within 0", "", &["Stalker H8"])
        .play("charge 11 1", "1")
        .expect("on D8");
    watching("overwatch 1 vehicle", "", &["Stalker H8"])
        .play("charge 11 1", "")
        .expect("without firing");
}

#[test]
fn charging_from_cover_is_minus_1_and_running_from_it_is_not() {
    let game = || watching("overwatch 1", ":H8", &["Stalker H8"]);
    game().play("charge 11 1", "4").expect("0 hits (4)");
    game().play("run 11 E8", "4 1").expect("1 hit (4)");
}

#[test]
fn the_movement_phase_stays_closed_when_overwatch_forestalls_a_shot() {
    let mut game = watching(
        "overwatch 1",
        "",
        &["Raider M8; weapon='Rifle'", "Raider N2; weapon='Rifle'"],
    );
    game.play("fire 11", "4 4")
        .expect("Raider 11 cannot shoot as ordered");
    assert_eq!(game.barred("advance 12 M2"), "SQ-8");
}

#[test]
fn west_and_then_east_deploys_within_four_columns() {
    let rules = shipped("relay");
    let mut game = Table::start(&rules, "");
    assert_eq!(game.places("3"), "C4 B3 D3 B5 D5");
    assert_eq!(game.refusal(EAST, "deploy 12 W5").clause, Some("SQ-8"));
    assert_eq!(
        [
            game.barred("deploy 3 E4"),
            game.barred("deploy 4 C4"),
            game.barred("hold 3")
        ],
        ["SQ-79"; 3]
    );
    assert_eq!(game.play("deploy 5 D1", "").places("4"), "D1 D1 D1 D1 D1");
    assert_eq!(game.barred("commander 3"), "SQ-6");
    game.play("commander 2", "")
        .play("ready", "")
        .expect("Champion 2 commands West.");

    assert_eq!(game.barred("deploy 12 V5"), "SQ-79");
    game.play("deploy 12 W5", "")
        .play("ready", "")
        .expect("Round 1 of 5 · West's turn");
}
