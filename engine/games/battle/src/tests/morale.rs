//! Routs, pursuits, army morale and the ends of the three scenarios.

use sandtable_core::{Ruleset, Side, Verdict, Viewer};

use super::{BLUE, Game, Inspect, RED, game, point, shipped};
use crate::rules::board::Place;

fn verdict(game: &Game) -> Option<Verdict> {
    game.rules
        .outcome(&game.state)
        .map(|outcome| outcome.verdict)
}

#[test]
fn a_unit_tests_only_when_it_is_hurt_past_ten() {
    for (setup, dice, end) in [
        (
            "Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 9",
            "1",
            "R12 S",
        ),
        (
            "Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 10",
            "1 4",
            "R12 S",
        ),
        (
            "Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 10",
            "1 5",
            "R6 N",
        ),
        (
            "Blue Caster: R16 N; Red Medieval Levy: R12 S 14",
            "2",
            "R12 S",
        ),
        (
            "-unit_morale; Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 13",
            "1",
            "R12 S",
        ),
    ] {
        let mut game = game(setup);
        game.order(BLUE, "end", &format!("{dice} 2"));
        assert_eq!(game.stands("Red Levy"), end, "{setup}");
    }
}

#[test]
fn a_rout_runs_as_far_as_it_can() {
    for (obstacle, end) in [
        ("o A7-AJ8", "R9 N"),
        ("o A7-AJ11", "R12 S"),
        ("Red Caster: R4 S", "R8 N"),
        ("Red Caster: R8 S", "R12 S"),
        ("Blue Caster: R4 S", "R9 N"),
        ("Blue Caster: V7 E", "R10 N"),
    ] {
        let mut game = game(&format!(
            "Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 13; {obstacle}"
        ));
        game.order(BLUE, "end", "1 6 2");
        assert_eq!(game.stands("Red Levy"), end, "{obstacle}");
    }
    for (row, place) in [(9, Place::Table), (8, Place::Lost)] {
        let mut game = game(&format!(
            "-army_morale; Blue Medieval Levy: R{} N; Red Medieval Levy: R{row} S 13",
            row + 4
        ));
        game.order(BLUE, "end", "1 6 2");
        assert_eq!(game.unit("Red Levy").place, place);
    }
}

#[test]
fn who_pursues_and_how_far() {
    for (setup, dice, end) in [
        ("Blue Dark Ages Warband: R24 N 8", "1 6 6", "R15"),
        ("Blue Dark Ages Warband: R24 N 9", "1 6 6", "R24"),
        ("Blue Ancient Cavalry: R24 N =Warband", "3 6 6", "R12"),
        ("-pursuit; Blue Dark Ages Warband: R24 N", "1 6", "R24"),
        ("Blue Medieval Knights: R24 N =Warband", "1 6", "R24"),
        (
            "Blue Dark Ages Warband: R24 N; Red Caster: R28 N",
            "1 1 6",
            "R24",
        ),
        (
            "Blue Dark Ages Warband: R24 N; Red Caster: V15 S",
            "1 6 1",
            "R18",
        ),
    ] {
        let mut game = game(&format!("{setup}; Red Ancient Cavalry: R20 S 10"));
        game.order(BLUE, "end", &format!("{dice} 2"));
        assert_eq!(game.stands("Blue Warband"), format!("{end} N"), "{setup}");
    }
}

#[test]
fn an_army_tests_at_half_and_loses_with_its_last_unit() {
    let melee = "Blue Medieval Levy: R16 N; Red Medieval Levy: R12 S 14";
    let mut game = self::game(&format!("{melee}; Red Caster: X3 S"));
    game.order(BLUE, "end", "1 2");
    assert_eq!(verdict(&game), None);

    for (die, result) in [("1 2", None), ("2", Some(Verdict::Won(Side(0))))] {
        let mut game = self::game(&format!(
            "{melee}; Red Caster: X3 S; Red Ancient Archers: AD3 S"
        ));
        game.unit("Red Caster").place = Place::Lost;
        game.order(BLUE, "end", &format!("1 {die}"));
        assert_eq!(verdict(&game), result);
    }

    let mut last = self::game(&format!("alone; {melee}"));
    assert_eq!(
        verdict(last.order(BLUE, "end", "1")),
        Some(Verdict::Won(Side(0)))
    );
    assert_eq!(last.barred("end"), "BA-26");
}

fn pass_turns(game: &mut Game) -> (u8, Verdict) {
    while let Some(seat) = game.rules.due(&game.state).first() {
        game.attempt(seat, "end").unwrap();
    }
    (game.state.board.turn, verdict(game).unwrap())
}

#[test]
fn the_barrow_is_won_on_points() {
    assert_eq!(pass_turns(&mut shipped("barrow")), (10, Verdict::Drawn));
    for (turn, last) in [(1, 4), (9, 10)] {
        let mut game = shipped("barrow");
        game.state.board.turn = turn;
        game.unit("Blue Hero").stance.at = point("V22");
        assert_eq!(pass_turns(&mut game), (last, Verdict::Won(Side(0))));
    }
}

#[test]
fn millbridge_goes_to_red_only_with_more_units_in_the_town() {
    let mut game = shipped("millbridge");
    game.unit("Red Tyrant").stance.at = point("L23");
    assert_eq!(pass_turns(&mut game.clone()), (15, Verdict::Won(Side(1))));
    game.unit("Blue Levy").stance.at = point("S29");
    assert_eq!(pass_turns(&mut game), (15, Verdict::Won(Side(0))));
}

#[test]
fn the_witch_wins_by_reaching_the_end_of_the_road() {
    let mut game = shipped("witch");
    assert_eq!(pass_turns(&mut game.clone()), (15, Verdict::Won(Side(1))));
    for (row, id) in (3..)
        .step_by(4)
        .zip(game.state.board.on_table(RED.side()).collect::<Vec<_>>())
    {
        game.state.board[id].stance.at = point(&format!("AH{row}"));
    }
    game.unit("Blue Witch").stance.at = point("W12");
    assert_eq!(
        verdict(game.clone().order(BLUE, "move Witch to W3", "2")),
        None
    );
    game.order(BLUE, "move Witch to W3", "3");
    assert_eq!(verdict(&game), Some(Verdict::Won(Side(0))));
    assert!(game.told(Viewer::Spectator).contains("road at W3"));
}
