//! Missiles, melee, rams, morale and victory, clause by clause.

use sandtable_core::Verdict;

use super::*;
use crate::rules::{
    fortress::Kind,
    morale::{Cause, Test},
    unit::Activity,
};

/// The dice, the score to hit and the Save of the first unit's missile attack on the second.
fn missile(game: &Game, units: &str) -> Option<(u8, u8, u8)> {
    let [shooter, target] = pair(game, units);
    let (_, attack) = game.position().missile(&shooter, &target)?;
    Some((attack.handful.dice, attack.handful.need, attack.save))
}

fn pair(game: &Game, units: &str) -> [Unit; 2] {
    let mut numbers = units
        .split(", ")
        .map(|unit| unit.split(' ').next().unwrap());
    [(); 2].map(|()| game.unit(numbers.next().unwrap().parse().unwrap()))
}

#[test]
fn missile_dice_and_modifiers() {
    for (units, expected) in [
        // SI-28: range 6, by the larger difference.
        ("1 Archers A1, 21 Spearmen G4", Some((12, 4, 5))),
        ("1 Archers A1, 21 Spearmen H1", None),
        ("1 Spearmen A1, 21 Spearmen A2", None),
        // SI-29.
        ("21 Archers H5, 1 Guards H1", Some((10, 4, 4))),
        ("21 Archers H5 7, 1 Guards H1", Some((7, 4, 4))),
        // SI-30: the wall hides the courtyard, a gate hides a wall, and a tower sees over a wall.
        ("1 Archers D3, 21 Spearmen D6", None),
        ("1 Archers D5, 21 Spearmen H5", None),
        ("1 Archers D5, 21 Spearmen G6", Some((10, 4, 5))),
        ("21 Archers F8, 1 Mob D3", Some((10, 4, 6))),
        // SI-33, SI-34.
        ("1 Archers D2, 21 Spearmen D5", Some((12, 6, 5))),
        ("1 Archers C6, 21 Spearmen H6", Some((12, 4, 5))),
        ("21 Archers H5, 1 Guards H2 tower", Some((10, 6, 4))),
        ("21 Archers H5, 1 Guards H3 tower placed", Some((10, 6, 4))),
        // SI-27, SI-35.
        ("21 Archers H5 cover, 1 Mob H4", None),
        ("1 Archers H2, 21 Archers H5 cover", None),
        ("21 Archers H5 routed, 1 Mob H4", None),
        // SI-41, SI-43.
        ("21 Spearmen D5, 1 Guards D4", Some((5, 5, 6))),
        ("21 Spearmen D5, 1 Guards C4", Some((2, 5, 6))),
        ("21 Spearmen D5 3, 1 Guards D4", Some((3, 5, 6))),
        ("1 Mob D5, 21 Spearmen D6", Some((5, 6, 7))),
        ("21 Spearmen F5, 1 Guards E5", None),
        ("21 Spearmen D5, 1 Guards D3", None),
        // SI-46.
        ("21 Spearmen D5, 1 Guards D4 tower", None),
        ("21 Spearmen F5, 1 Guards F4 tower", Some((5, 5, 6))),
    ] {
        assert_eq!(missile(&attacking(units), units), expected, "{units}");
    }
}

#[test]
fn a_breach_gives_no_cover_but_the_courtyard_behind_it_does() {
    for (units, need) in [
        ("1 Archers D2, 21 Guards D5", 4),
        ("1 Archers D2, 21 Guards D6", 6),
    ] {
        let mut game = attacking(units);
        game.wear("D5", 0);
        assert_eq!(missile(&game, units), Some((12, need, 4)));
    }
}

#[test]
fn moving_hinders_bows_but_not_bombardment() {
    for (units, need) in [
        ("21 Archers H5, 1 Guards H2", 5),
        ("21 Archers H5, 1 Guards H4", 4),
    ] {
        let mut game = attacking(units);
        game.state.board[UnitId(21)].turn = Activity::Moved;
        assert_eq!(missile(&game, units).unwrap().1, need);
        for busy in [Activity::Idle, Activity::Declared] {
            game.state.board[UnitId(21)].turn = busy;
            assert_eq!(missile(&game, units), None);
        }
    }
}

#[test]
fn the_standing_order_chooses_targets() {
    for (enemies, preferred, expected) in [
        ("1 Mob G4, 2 Mob H4, 3 Mob H3", None, 2),
        ("1 Mob H3, 2 Mob I4, 3 Mob G4", None, 2),
        ("1 Mob H1, 3 Mob G2, 2 Mob K3", None, 2),
        ("1 Mob H1, 2 Mob H4", Some(1), 1),
        ("1 Mob A1, 2 Mob H2", Some(1), 2),
    ] {
        let game = attacking(&format!("21 Archers H5, {enemies}"));
        let (target, ..) = game
            .position()
            .aim(&game.unit(21), preferred.map(UnitId))
            .unwrap();
        assert_eq!(target.id.0, expected, "{enemies}");
    }

    let mut game = attacking("1 Mob G4, 2 Mob H4, 21 Spearmen H5");
    game.order(DEF, "target 21 at 1", "");
    game.order(ATT, "end", "1 1").expect("bombard Mob 1");
}

#[test]
fn the_inactive_side_shoots_first_and_losses_count_at_once() {
    let mut game = attacking("1 Archers A1 8, 21 Archers A3 1");
    game.order(ATT, "end", "4  1  1 1 1 1 1 1 1");
    assert_eq!(game.unit(1).models, 7);
}

#[test]
fn a_quarter_lost_to_missiles_calls_for_a_test() {
    attacking("1 Mob D4, 21 Spearmen D5").order(ATT, "end", "5 5 5 5 1");
    attacking("1 Mob D4, 21 Spearmen D5")
        .order(ATT, "end", "5 5 5 5 5  3 4")
        .expect("Mob 1 stand firm");
}

#[test]
fn every_hit_is_saved_against_even_by_a_last_model() {
    let mut game = attacking("1 Guards D4 1 ram, 2 Mob A1, 21 Spearmen D5");
    game.order(ATT, "end", "5 5 5 1 1  6 1 1")
        .expect("1 slain, 0 left")
        .expect("Guards 1 are wiped out")
        .expect("The ram at D4 is destroyed");
}

#[test]
fn melee_dice_by_position() {
    for (units, dice, need, ranks) in [
        ("1 Mob D4 ladder, 21 Guards D5", [3, 5], 6, 0),
        ("1 Mob D4 tower placed, 21 Guards D5", [5, 5], 5, 0),
        ("1 Mob E5, 21 Guards F5", [3, 3], 5, 0),
        ("1 Mob B5, 21 Guards C5", [3, 3], 5, 0),
        ("1 Mob D5, 21 Guards D6", [4, 4], 5, 0),
        ("1 Mob D6, 21 Guards D7", [5, 5], 5, 2),
        ("1 Raiders D6, 21 Guards D7", [5, 5], 3, 1),
        ("1 Mob D6 14, 21 Guards D7", [5, 5], 5, 0),
        ("1 Mob D6 2, 21 Guards D7 4", [2, 4], 5, 0),
    ] {
        let game = attacking(units);
        let [assaulter, target] = pair(&game, units);
        let melee = game.position().melee(&assaulter, &target);
        assert_eq!(
            melee.attacks.map(|attack| attack.handful.dice),
            dice,
            "{units}"
        );
        assert_eq!(
            melee.attacks.map(|attack| attack.handful.need),
            [need, 3],
            "{units}"
        );
        assert_eq!(melee.score([0, 0]).outranking, [ranks, 0], "{units}");
    }
}

#[test]
fn a_wall_that_falls_first_is_fought_over_as_a_breach() {
    let mut game = arrange(
        &ANY_CASTLE,
        ATTACKER,
        "1 Mob C5 ladder, 2 Mob B7, 21 Guards C6 cover",
    );
    game.order(ATT, "assault 1 C6", "");
    game.wear("C6", 0);
    game.order(ATT, "end", "1 1 1 1 1  1 1 1 1 1  6 6")
        .expect("in the open");
}

#[test]
fn nobody_tests_after_a_tie_or_a_wiping_out() {
    let mut game = attacking("1 Guards D6, 21 Guards D7");
    game.order(ATT, "assault 1 D7", "3 1 1 1 1  1  3 1 1 1 1  1")
        .expect("A draw, 1 to 1");

    let mut game = attacking("1 Guards D6, 21 Guards D7 1, 22 Guards J8");
    game.order(ATT, "assault 1 D7", "3 1 1 1 1  1  3  1");
    assert_eq!(game.stands(1), "D7 (9/10)");
}

#[test]
fn empty_cells_and_routed_enemies_take_no_dice() {
    let mut game = attacking("1 Mob D4 ladder, 2 Mob D2 ram, 21 Guards J8");
    game.order(ATT, "assault 1 D5", "")
        .order(ATT, "move 2 D3", "");
    assert_eq!(game.stands(1), "D5 (20/20)");

    // The ladder serves the next unit, whose ram is lost on the wall.
    game.order(DEF, "end", "").order(ATT, "move 1 C5", "");
    game.order(ATT, "assault 2 D5", "")
        .expect("The ram at D5 is destroyed");

    let mut game = attacking("1 Mob D6, 21 Guards D7 routed, 22 Guards J8");
    game.order(ATT, "assault 1 D7 stay", "").expect("cut down");
    assert_eq!((game.unit(21).models, game.unit(1).at), (0, cell("D6")));
}

#[test]
fn an_assault_lapses_when_a_friend_has_taken_the_cell() {
    let mut game = attacking("1 Mob D4 ladder, 2 Mob C5, 21 Guards J8");
    game.order(ATT, "assault 1 D5", "");
    game.order(ATT, "move 2 D5", "")
        .expect("lapses: a friend holds the cell.");
    assert_eq!(game.unit(1).at, cell("D4"));
}

#[test]
fn rams_wear_down_doors_and_walls() {
    let strengths = ["C6", "B6", "G6", "G8", "C7"].map(|at| CASTLE.fortress.strengths[cell(at)]);
    assert_eq!(strengths, [4, 6, 2, 0, 0]);

    let mut game = attacking("2 Spearmen F4 ram 3, 21 Guards F5 cover");
    game.order(ATT, "batter 2 F5", "5 4 4")
        .expect("1 door left");
    game.order(DEF, "end", "")
        .order(ATT, "batter 2 F5", "6 6 6");
    assert_eq!(game.position().kind(cell("F5")), Kind::OpenGate);
    assert_eq!(game.stands(21), "F5 (10/10)");

    let mut game = attacking("2 Spearmen H4 ram, 21 Guards H5 cover 6");
    game.order(ATT, "batter 2 H5", "5 5 5 5  3 4 4 4 5 6  6 6");
    assert_eq!(game.stands(21), "H5 (4/10)");
}

#[test]
fn a_gate_opened_from_within_ends_the_battering_and_the_game() {
    let mut game = attacking("1 Mob E5, 2 Spearmen F4 ram, 21 Guards J8");
    game.order(ATT, "batter 2 F5", "");
    game.order(ATT, "move 1 F5", "")
        .expect("throw open")
        .expect("lapses: it is open already.");
    assert_eq!(game.verdict(), None);
    game.order(DEF, "end", "");
    assert_eq!(game.verdict(), Some(Verdict::Won(ATTACKER)));
}

#[test]
fn morale_modifiers() {
    for (unit, cause, total) in [
        ("1 Guards A1 5", Cause::Missiles, 7),
        ("1 Guards A1 4", Cause::Missiles, 6),
        ("21 Guards A1", Cause::Rally, 8),
        ("21 Spearmen A1 7", Cause::Beaten(3), 4),
    ] {
        let game = attacking(unit);
        let test = Test::new(game.rules, &game.state.board.units[0], cause);
        assert_eq!(test.total([3, 4]), total, "{unit}");
    }
}

#[test]
fn routed_attackers_rally_in_the_field_or_run_on() {
    for (at, dice, expected) in [
        ("A2", "3 3", Some("A2 (15/15, idle)")),
        ("A6", "3 2", Some("A3 (15/15, routed)")),
        // A friend is in K3, where three steps would end.
        ("K6", "1 1", Some("K2 (15/15, routed)")),
        ("A1", "3 2", None),
        ("D6", "", None),
    ] {
        let mut game = defending(&format!("1 Spearmen {at} routed, 2 Mob K3, 21 Guards F8"));
        game.order(DEF, "end", dice);
        assert_eq!(
            game.unit(1).is_alive().then(|| game.stands(1)).as_deref(),
            expected
        );
    }
}

#[test]
fn routed_defenders_make_for_the_refuge_and_rally_there() {
    for (at, dice, expected, shown) in [
        ("G7", "2 2", "G7 (10/10, idle)", true),
        ("G7", "2 1", "G7 (10/10, routed)", true),
        ("C5", "", "E6 (10/10, routed)", false),
        ("F3", "", "F6 (10/10, routed)", false),
    ] {
        let mut game = attacking(&format!("1 Mob A1, 21 Guards {at} routed, 22 Guards J8"));
        game.order(ATT, "end", dice);
        assert_eq!(game.stands(21), expected);
        assert_eq!(game.view_of(ATT).rally().is_some(), shown);
    }
}

#[test]
fn the_keep_is_the_last_refuge() {
    let refuge = |game: &Game| game.position().refuge(Some(cell("B10")));
    let mut game = arrange(&ANY_CASTLE, ATTACKER, "1 Mob A1, 21 Guards L6");
    assert_eq!(refuge(&game), ["B9", "C9", "B10", "C10"].map(cell));

    let around_the_keep: Vec<Point> = cell("F7").rectangle(cell("H9")).collect();
    game.wear("B10", 0);
    assert_eq!(refuge(&game), around_the_keep);
    assert_eq!(
        refuge(&arrange(&ANY_CASTLE, ATTACKER, "1 Mob B10")),
        around_the_keep
    );
    assert_eq!(
        refuge(&arrange(&ANY_CASTLE, ATTACKER, "1 Mob B10, 2 Mob G8")),
        []
    );

    let mut game = attacking("1 Mob F8, 21 Guards C5 routed, 22 Guards J5");
    game.order(ATT, "end", "").expect("nowhere to run");
}

#[test]
fn the_last_round_decides() {
    for (attackers, round, verdict) in [
        ("1 Mob G6, 2 Mob G8", 1, Some(Verdict::Won(ATTACKER))),
        ("1 Mob G6, 2 Mob A1", 11, None),
        ("1 Mob G6, 2 Mob A1", 12, Some(Verdict::Drawn)),
        ("1 Mob G6, 2 Mob G8 routed", 12, Some(Verdict::Drawn)),
        ("1 Mob A2, 2 Mob A1", 12, Some(Verdict::Won(DEFENDER))),
    ] {
        let mut game = arrange(
            &ANY_CASTLE,
            DEFENDER,
            &format!("{attackers}, 21 Guards L10"),
        );
        game.state.board.round = round;
        game.order(DEF, "end", "");
        assert_eq!(game.verdict(), verdict, "{attackers}");
    }
}

#[test]
fn a_side_with_no_units_loses_and_the_defender_wins_a_tie() {
    for (dice, winner) in [
        ("6 1 1", ATTACKER),
        ("1 6 1", DEFENDER),
        ("6 1 6 1", DEFENDER),
    ] {
        let mut game = attacking("1 Mob D6 1, 21 Mob D7 1");
        game.order(ATT, "assault 1 D7", dice);
        assert_eq!(game.verdict(), Some(Verdict::Won(winner)));
    }
}
