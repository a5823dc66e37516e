//! The barrage: artillery, walls, fires and magic.

use super::*;
use crate::rules::{state::Cloud, terrain::Terrain};

fn terrain(game: &Game, name: &str) -> Terrain {
    game.rules.on(&game.state.field).terrain(area(name))
}

#[test]
fn walls_take_three_shots_and_gates_two() {
    for (sign, shots) in [("C3#", 3), ("C3G", 2)] {
        let mut game = arrange(SQUARES, sign, &["bombard C6 N"], &[]);
        game.blue("aim bombard C3", "")
            .next_turn("4", "")
            .expect("4 + 2 in sight − 1 cover = 5");
        for _ in 1..shots {
            assert!(terrain(&game, "C3").is_fortification());
            game.next_turn("3", "").expect("+ 1 same target");
        }
        assert_eq!(terrain(&game, "C3"), Terrain::Rubble);
        game.next_turn("", "");
    }
    let mut game = arrange(SQUARES, "C3G", &["war_machine C6 N"], &[]);
    game.blue("aim machine C3", "").next_turn("6", "");
    assert!(game.state.field.damage.is_empty());
}

#[test]
fn the_barrage_is_simultaneous() {
    arrange(SQUARES, "", &["war_machine C6 N"], &["war_machine C3 S"])
        .next_turn("3 3 1 1", "")
        .is("Blue War", "lost")
        .is("Red War", "lost");
    arrange(
        SQUARES,
        "",
        &["war_machine C6 N", "bombard D6 N"],
        &["heavy_infantry C3 S"],
    )
    .next_turn("3 3 6 1", "")
    .is("Heavy", "C2 S 3 petrified");
}

#[test]
fn guns_need_a_clear_shot() {
    for (terrain, gun, shoots) in [
        ("C4#", "bombard", false),
        ("C4#", "siege_engine", true),
        ("C5#", "siege_engine", false),
        ("C6w", "bombard", true),
        ("C6w C5w", "war_machine", false),
    ] {
        let mut game = arrange(
            SQUARES,
            terrain,
            &[&format!("{gun} C6 N")],
            &["rabble C3 S"],
        );
        game.next_turn(if shoots { "2" } else { "" }, "");
    }
    arrange(SQUARES, "C5w C6w", &["bombard C6 N"], &["rabble C5 S"]).next_turn("", "");
    arrange(SQUARES, "", &["bombard C6 N", "rabble C4 N"], &[])
        .blue("aim bombard C4", "")
        .next_turn("", "");
    arrange(SQUARES, "", &["bombard C6 N"], &["rabble C3 S"])
        .blue("aim bombard hold", "")
        .next_turn("", "")
        .next_turn("1", "");
}

#[test]
fn greek_fire_burns_for_two_end_phases() {
    let mut game = arrange(
        SQUARES,
        "C3b C4#",
        &["siege_engine C7 N, traits = ['greek_fire']"],
        &["heavy_infantry C3 S", "rabble D3 S"],
    );
    game.unit("Heavy").flags.add(Flag::Petrified);
    game.bars("aim siege D3 with fire", "HA-65")
        .blue("standing all await orders", "")
        .blue("aim siege C3 with fire", "");
    game.next_turn("6", "")
        .is("Heavy", "C3 S 2 petrified")
        .blue("end", "6");
    assert_eq!(game.refusal(RED, "move rabble C3").clause, Some("HA-27"));
    game.order(RED, "end", "6 1 6")
        .is("Heavy", "C3 S 1 petrified");
    assert_eq!(terrain(&game, "C3"), Terrain::BuiltUp);
    game.next_turn("", "").is("Heavy", "lost");
    assert_eq!(terrain(&game, "C3"), Terrain::Rubble);
}

const MAGE: &str = "mage C7 N, spells = ['fireball', 'petrify', 'mist']";

#[test]
fn a_fireball_treats_each_target_in_its_own_way() {
    for (target, luck, after) in [
        ("heavy_cavalry C5 S", "1", "C2 S 1 petrified"),
        ("heavy_infantry C1 S", "", ""),
        (
            "monster C5 S, traits = ['tree']",
            "",
            "C5 S 3 petrified burning",
        ),
        ("monster C5 S", "", "C2 N 3 routed"),
        ("siege_engine C5 S", "", "lost"),
        ("dragon C5 S", "", "lost"),
        ("spies C5 S", "", "lost"),
    ] {
        let mut game = arrange(
            SQUARES,
            "",
            &[MAGE],
            &[&format!("{target}, name = 'Target'")],
        );
        match after {
            "" => game.bars("fireball mage target", "HA-9"),
            _ => game
                .blue("fireball mage target", &format!("5 3 {luck}"))
                .is("Target", after),
        };
    }
    arrange(SQUARES, "C4~ B5~ D5~", &[MAGE], &["heavy_infantry C5 S"])
        .blue("fireball mage heavy", "5 3 6")
        .is("Heavy", "C5 S 2 petrified");
    arrange(
        SQUARES,
        "",
        &[MAGE, "rabble D5 N"],
        &["bombard C5 S", "heavy_infantry C4 S"],
    )
    .blue("fireball mage bombard", "5 3 1 1")
    .is("Bombard", "lost")
    .is("Blue Rabble", "D5 N 1 petrified")
    .is("Heavy", "C4 S 3 petrified");
    arrange(SQUARES, "", &[MAGE], &["rabble C6 S"]).bars("fireball mage rabble", "HA-79");
}

#[test]
fn fireballs_grow_harder_and_end_an_activation() {
    let mut game = arrange(
        SQUARES,
        "",
        &[MAGE, "heavy_infantry C7 N"],
        &["rabble C3 S"],
    );
    game.blue("move heavy C6", "")
        .blue("fireball mage rabble", "5 1")
        .bars("face heavy E", "HA-19")
        .blue("fireball mage rabble", "4 1");
    assert_eq!(game.state.sequence.used, 1);
    game.next_turn("", "")
        .blue("fireball mage rabble", "5 1")
        .expect("+ 1 same target");
}

#[test]
fn a_burning_tree_withers_and_a_routed_beast_can_be_halted() {
    let mut game = arrange(SQUARES, "", &[MAGE], &["monster C5 S, traits = ['tree']"]);
    game.blue("fireball mage monster", "1 6")
        .next_turn("", "")
        .is("Monster", "C5 S 2 petrified burning");

    let blue = ["mage C11 N, spells = ['fireball']"];
    let mut game = arrange(
        SQUARES,
        "",
        &blue,
        &["war_beast C9 S, sp = 4", "rabble C6 S"],
    );
    game.blue("fireball mage beast", "1 6")
        .is("Beast", "C5 N 3 routed")
        .is("Red Rabble", "C6 S 2 petrified");
    game.next_turn("", "")
        .next_turn("3", "")
        .is("Beast", "C2 N 3 routed");
    game.clone().next_turn("2", "").is("Beast", "lost");
    game.next_turn("1", "").is("Beast", "C2 N 3");
}

#[test]
fn petrify_needs_energy_and_a_failed_nerve_test() {
    let game = || {
        let mut game = arrange(
            SQUARES,
            "",
            &[MAGE],
            &[
                "heavy_infantry C3 S",
                "hero D5 S",
                "rabble E5 S, traits = ['fearless']",
            ],
        );
        game.bars("cast mage petrify hero", "HA-68")
            .bars("cast mage petrify rabble", "HA-68")
            .blue("cast mage petrify heavy", "");
        game
    };
    game()
        .next_turn("6", "")
        .is("Heavy", "C3 S 4")
        .blue("cast mage petrify heavy", "");
    game().next_turn("5 4", "").is("Heavy", "C3 S 4");
    game()
        .next_turn("5 3", "")
        .is("Heavy", "C3 S 4 petrified")
        .bars("fireball mage heavy", "HA-67");
}

#[test]
fn wanderers_on_squares_follow_the_die() {
    let game = |red: &[&str]| {
        let mut game = arrange(SQUARES, "", &["heavy_infantry E5 N"], red);
        game.state.field.clouds.push(Cloud {
            at: area("E5"),
            clings: None,
            cast: 1,
        });
        game
    };
    for (die, after) in [
        ("1", "E5 N 4 petrified"),
        ("2", "F5 E 4"),
        ("3", "F6 E 4"),
        ("4", "E6 S 4"),
        ("5", "D6 W 4"),
        ("6", "D5 W 4"),
    ] {
        game(&[]).next_turn("2", die).is("Heavy", after);
    }
    game(&["rabble F6 N"])
        .next_turn("2", "3 1 1")
        .expect("+ 1 flank")
        .is("Heavy", "E5 E 4 petrified")
        .is("Rabble", "F6 N 2 petrified");
    game(&["rabble G5 W"])
        .next_turn("2", "2 1 1")
        .is("Heavy", "F5 E 4")
        .is("Rabble", "G5 W 2");
    assert!(game(&[]).next_turn("1", "").state.field.clouds.is_empty());
}

#[test]
fn mist_stops_marches_and_shots() {
    let mut game = arrange(
        SQUARES,
        "",
        &["light_infantry C6 N", "heavy_infantry C5 N"],
        &["rabble C3 S"],
    );
    game.state.field.clouds.push(Cloud {
        at: area("C4"),
        clings: None,
        cast: 1,
    });
    game.blue("move heavy C4", "2")
        .is("Heavy", "D4 E 4")
        .bars("face heavy N", "HA-20")
        .bars("shoot light rabble", "HA-7");
}
