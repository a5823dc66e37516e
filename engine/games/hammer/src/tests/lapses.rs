//! Orders that come to nothing: refused if that is known, and otherwise explained to their owner.

use super::*;

const MAGE: &str = "mage C7 N, spells = ['fireball', 'petrify']";

#[track_caller]
fn only_blue_hears(game: &Game, words: &str) {
    let told = game.told(Viewer::at(BLUE));
    assert!(told.contains(words), "expected \"{words}\" in:\n{told}");
    assert!(!game.told(Viewer::at(RED)).contains("lapsed"));
}

#[test]
fn a_spell_that_lapses_is_explained() {
    let mut game = arrange(SQUARES, "", &[MAGE], &["heavy_infantry C4 S"]);
    game.blue("cast mage fireball at heavy", "")
        .blue("end", "6")
        .order(RED, "move heavy C6", "")
        .order(RED, "end", "6 1 6");
    only_blue_hears(
        &game,
        "Mage's order (Fireball at Heavy Infantry) lapsed: he cannot throw Fireballs with an enemy beside him.",
    );

    let mut game = arrange(SQUARES, "", &[MAGE], &[]);
    game.blue("cast mage petrify at C4", "").next_turn("", "");
    only_blue_hears(&game, "lapsed: no enemy was to be seen there.");
}

#[test]
fn a_shot_that_lapses_is_explained() {
    let mut game = arrange(SQUARES, "", &["bombard C8 N"], &["heavy_infantry C3 S"]);
    game.blue("aim bombard at heavy", "")
        .blue("end", "6")
        .order(RED, "move heavy C1", "")
        .order(RED, "end", "6 1 6");
    only_blue_hears(&game, "lapsed: that is out of its range.");
}

#[test]
fn a_charge_that_is_stopped_short_is_explained() {
    let red = ["rabble D5 S", "hero C3 S"];
    let mut game = arrange(FOG, "D5w", &["heavy_cavalry C7 N"], &red);
    game.blue("attack heavy hero", "");
    only_blue_hears(&game, "lapsed: it was stopped on the way.");
}

#[test]
fn a_fixed_gun_cannot_be_aimed_where_the_ground_hides() {
    let blue = ["bombard C8 N", "rabble D7 N"];
    arrange(SQUARES, "C6h", &blue, &[])
        .bars("aim bombard C4", "HA-55")
        // The Rabble may yet move out of the way.
        .blue("aim bombard E6", "");
}

#[test]
fn the_last_turn_takes_no_orders_for_a_barrage() {
    let mut game = arrange(SQUARES, "", &[MAGE], &["heavy_infantry C4 S"]);
    game.state.field.turn = game.rules.turns;
    game.bars("cast mage fireball at heavy", "HA-129");
}

#[test]
fn a_character_acts_though_his_unit_is_petrified_by_a_spell() {
    let red = ["heavy_infantry C4 S", "hero C4 S"];
    let mut game = arrange(SQUARES, "", &[MAGE], &red);
    game.blue("cast mage petrify at heavy", "")
        .next_turn("1 1", "")
        .is("Heavy", "C4 S 4 petrified")
        .blue("end", "6")
        .order(RED, "move hero C2", "");
    assert_eq!(game.refusal(RED, "recover heavy").clause, Some("HA-20"));
}

#[test]
fn a_side_whose_units_can_do_nothing_is_not_waited_for() {
    let mut game = arrange(SQUARES, "", &["rabble B12 W"], &[]);
    game.unit("Red Camp").flags.add(Flag::Petrified);
    game.blue("end", "6 6 1 6").expect("Turn 2 begins.");
}
