//! Cards, the sequence of a turn, and the end of a game.

use sandtable_core::{Deck, Ruleset, Side, Verdict};

use super::*;

fn verdict(table: &Table) -> Option<Verdict> {
    table
        .rules
        .outcome(&table.state)
        .map(|outcome| outcome.verdict)
}

#[test]
fn initiative_goes_by_value_then_suit_and_replaces_jokers() {
    for (luck, first) in [
        ("KC QS 5D", HERDERS),
        ("AS 2C 5D", RUSTLERS),
        ("9H 9S 5D", RUSTLERS),
        ("9D 9C 5D", HERDERS),
        ("9H 9H joker 3C 2C 5D", HERDERS),
    ] {
        let mut table = Table::start(&FOLD, luck);
        assert_eq!(
            table.has_ap(5).state.board.phasing(),
            Some(first.side()),
            "{luck}"
        );
    }
}

#[test]
fn a_deck_is_reshuffled_only_when_a_card_is_needed_from_an_empty_one() {
    let mut table = arrange(&FORD, SAXONS, 5, "Fyrd 1: R12, Bondi 1: T12");
    table.state.board.decks.0 =
        ["KS", "7H"].map(|card| [card.parse().unwrap()].into_iter().collect::<Deck>());
    table.order(SAXONS, "strike Fyrd 1 at Bondi 1", "KS KS 7H");
    assert_eq!(table.state.board.decks.0.map(Deck::len), [53, 0]);
}

#[test]
fn a_phase_ends_by_itself_unless_its_side_has_hidden_figures() {
    let mut table = arrange(&FORD, SAXONS, 1, "Fyrd 1: C12");
    table
        .clone()
        .order(SAXONS, "move Fyrd 1 to D12", "QS")
        .expect("Vikings' phase")
        .has_ap(12);

    table.figure("Fyrd 2").place = read_place("hidden J9");
    table
        .order(SAXONS, "move Fyrd 1 to D12", "")
        .has_ap(0)
        .bars(SAXONS, "move Fyrd 2 to J10", "SK-34");
    table.order(SAXONS, "pass", "QS").has_ap(12);
}

#[test]
fn a_side_with_nobody_to_act_loses_its_phase() {
    let places = "Rider: down A9, Thug: down B9, Knifeman: down C9, Brute: down D9";
    arrange(&FOLD, HERDERS, 5, places)
        .order(HERDERS, "pass", "9S 4H")
        .expect("nobody can act")
        .has_ap(4);
}

#[test]
fn a_downed_leader_draws_no_card_and_two_routs_draw_the_game() {
    let saxons = "Archer 1: lost, Archer 2: lost, Saxon Warlord: down C12";
    let mut table = arrange(&FORD, SAXONS, 5, saxons);
    table
        .order(SAXONS, "pass", "joker AC")
        .has("Saxon Warlord", "down C12");
    assert_eq!(verdict(&table), Some(Verdict::Won(Side(1))));

    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        &format!("{saxons}, Bondi 1: lost, Bondi 2: lost, Bondi 3: lost"),
    );
    table.order(SAXONS, "pass", "joker AC AS AH");
    assert_eq!(verdict(&table), Some(Verdict::Drawn));
}

#[test]
fn both_warlords_dying_in_recovery_is_a_draw() {
    let mut table = arrange(
        &FORD,
        SAXONS,
        5,
        "Saxon Warlord: down C12, Viking Warlord: down T12",
    );
    table.order(SAXONS, "pass", "joker 2H 2D");
    assert_eq!(verdict(&table), Some(Verdict::Drawn));
}

#[test]
fn the_last_turn_decides_an_open_game() {
    for (rules, turn, places, expected) in [
        (&*FORD, 20, "", Verdict::Won(Side(0))),
        (&*MULE, 12, "", Verdict::Won(Side(1))),
        (&*FOLD, 4, "Lad: F6, Thug: G7", Verdict::Drawn),
        (
            &*FOLD,
            4,
            "Lad: F6, Thug: G7, Brute: F7",
            Verdict::Won(Side(1)),
        ),
    ] {
        let mut table = arrange(rules, Seat(0), 5, places);
        table.state.board.turn = turn - 1;
        assert_eq!(
            verdict(table.order(Seat(0), "pass", "joker 9S 8S 7S")),
            None
        );
        assert_eq!(
            verdict(table.order(Seat(0), "pass", "joker")),
            Some(expected)
        );
    }
}

#[test]
fn a_third_casualty_loses_the_sheepfold() {
    let mut table = arrange(
        &FOLD,
        HERDERS,
        5,
        "Rider: lost, Thug: lost, Brute: down E5, Lad: E4",
    );
    assert_eq!(
        verdict(table.order(HERDERS, "strike Lad at Brute", "")),
        Some(Verdict::Won(Side(0)))
    );
}

#[test]
fn the_muleteer_moves_once_and_must_arrive_unengaged() {
    let mut table = arrange(&MULE, ESCORT, 9, "Muleteer: T12, Spearman 1: X9");
    assert_eq!(
        verdict(table.clone().order(ESCORT, "move Muleteer to X13", "")),
        Some(Verdict::Won(Side(0)))
    );
    assert_eq!(
        verdict(table.order(ESCORT, "move Muleteer to X12", "")),
        None
    );
    table.bars(ESCORT, "move Muleteer to X11", "SK-99");
}
