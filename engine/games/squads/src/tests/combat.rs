//! Close combat, morale and victory.

use sandtable_core::Verdict;

use super::*;

#[test]
fn a_charge_adds_1_except_against_cover() {
    for (ground, sum) in [
        ("", "(2 + 4 = 6)"),
        (":H8", "(2 + 3 = 5)"),
        (":G8", "(2 + 4 = 6)"),
    ] {
        let mut game = on(ground, &["Trooper C8"], &["Trooper H8"]);
        let luck = if ground == ":H8" { "2 1 1" } else { "2 1 1 1" };
        game.play("charge 1 11", "").play("end", luck).expect(sum);
        game.play("end", "1 1")
            .expect("Trooper 11 (1 + 3 = 4) and Trooper 1 (1 + 3 = 4) are evenly matched.");
    }
}

#[test]
fn parries_cancel_one_for_one() {
    open(&["Champion G8"], &["Officer H8"])
        .play("end", "1 2 1")
        .expect("(1 + 7 = 8) beats Officer 11 (2 + 5 = 7)");
}

#[test]
fn classic_duels_count_extra_sixes_fumbles_support_and_parries() {
    let game = |west, east| {
        Field {
            west,
            east,
            classic: true,
            ..Field::default()
        }
        .game()
    };
    game(&["Raider G8"], &["Raider H8"])
        .play("end", "6 6  6 2  1")
        .expect("(6 6: 6 + 4 = 10) beats");
    game(&["Raider G8 I8"], &["Raider H8"])
        .play("end", "2 2  2 2   2 2 2  2 2  1")
        .expect("Raider 1.2 (2 2 2: 2 + 4 = 6) beats Raider 11 (2 2: 2 + 3 = 5)");
    // The second Parry leaves alone both the re-rolled 6 and the 3.
    game(&["Champion G8"], &["Raider H8"])
        .play("end", "3 2 2  4 3  6  1")
        .expect("4 3 parried to 6 3");
}

#[test]
fn an_inactive_figure_that_has_not_fought_starts_its_own_duel() {
    open(&["Trooper H8"], &["Trooper G8 I8"])
        .play("end", "1 1  1 1 1 1")
        .expect("Trooper 11.2 (1 + 5 = 6) beats Trooper 1 (1 + 3 = 4)");
}

const RIFLE: &str = "Trooper C8; weapon='Rifle'";

#[test]
fn losing_a_quarter_brings_a_test_and_failing_it_a_retreat() {
    open(&[RIFLE], &["Raider M8 N7 N9 O8 P7"]).play("fire 1", "3 4");
    let mut game = open(&[RIFLE], &["Raider M8 N7 N9 O8"]);
    game.play("fire 1", "3 4  4 4  1 2  3 4")
        .expect("Raider 11 break: 4 + 4 = 8 against Nerve 7.")
        .expect("Raider 11 retreat (1 + 2 = 3\") to Q7.")
        .expect("Raider 11 rally");
    assert_eq!(game.barred("advance 11 A8"), "SQ-61");
    assert!(game.allows("hold 11"));
}

#[test]
fn an_unbroken_commander_lends_its_nerve_within_8_inches() {
    for (post, broken, nerve) in [("L8", false, 10), ("M8", false, 7), ("L8", true, 7)] {
        let mut game = open(&["Militia C8", &format!("Officer {post}")], &[]);
        let officer = game.unit("2");
        game.state.board[officer].broken = broken;
        assert_eq!(game.rules.nerve(&game.state.board, game.unit("1")), nerve);
    }
}

#[test]
fn withdrawing_takes_free_strikes_breaks_the_unit_and_may_lose_it() {
    let mut game = open(&["Lancer G8 E8"], &["Militia H8"]);
    game.play("withdraw 1", "1 6  2 2")
        .expect("Free strike: Militia 11 (1 + 2 = 3) misses Lancer 1.1 (6 + 2 = 8).");
    assert_eq!(game.places("1"), "C8 A8");
    assert_eq!(game.barred("fire 1"), "SQ-61");
    game.play("end", "")
        .play("end", "4 5")
        .expect("Lancer 1 flee the field.");
    assert_eq!(game.places("1"), "");

    let mut game = open(&["Lancer M8"], &["Militia N8"]);
    game.play("withdraw 1", "3 1  1 1   1 1")
        .expect("beats Lancer 1")
        .play("end", "");
    assert_eq!(game.play("end", "4 5  1 2").places("1"), "H8");
}

#[test]
fn the_score_counts_units_commanders_and_uncontested_objectives() {
    let scores = |west, east| {
        let game = on("*M8", west, east);
        game.rules.scores(&game.state.board)
    };
    assert_eq!(scores(&["Trooper J8"], &["Raider P9"]), [3, 0]);
    assert_eq!(scores(&["Trooper J8"], &["Raider P8"]), [0, 0]);
    assert_eq!(
        scores(&["Carrier M8", "Trooper M8; aboard=1"], &["Raider P8"]),
        [0, 3]
    );

    let mut game = on("*M8", &["Trooper J8"], &["Officer X2", "Officer X4"]);
    for unit in ["11", "12"].map(|name| game.unit(name)) {
        game.rules
            .remove(&mut game.state.board, game.rules[unit].first());
    }
    assert_eq!(game.rules.scores(&game.state.board), [6, 0]);
    game.state.board.units[0].broken = true;
    assert_eq!(game.rules.scores(&game.state.board), [3, 0]);
}

#[test]
fn a_flag_that_changes_hands_is_news_and_the_result_says_where_the_points_came_from() {
    let mut game = on("*M8", &["Trooper G8"], &["Raider T8"]);
    game.play("run 1 to K8", "")
        .expect("The M8 flag falls to West.");
    assert_eq!(
        game.rules.result(&game.state.board).reason,
        "West scored 3 points to 0. West had 3 for the M8 flag."
    );
    game.play("end", "")
        .play("run 11 to O8", "")
        .expect("The M8 flag is contested by East.");
}

#[test]
fn the_game_ends_after_the_last_round_or_with_a_sides_last_unit() {
    let verdict = |game: &Game| {
        game.rules
            .outcome(&game.state)
            .map(|outcome| outcome.verdict)
    };
    for (east, result) in [
        ("Raider X2", Verdict::Won(Side(0))),
        ("Raider P8", Verdict::Drawn),
    ] {
        let mut game = on("*M8", &["Trooper J8"], &[east]);
        for _ in 0..10 {
            assert_eq!(verdict(&game), None);
            game.play("end", "");
        }
        assert_eq!(verdict(&game), Some(result));
    }

    let mut game = open(&["Trooper Z8; weapon='Launcher'"], &[]);
    game.play("fire 1", "3  3 4 6");
    assert_eq!(verdict(&game), Some(Verdict::Won(Side(0))));
}
