//! Shots, spells and strikes, and their odds.

use sandtable_core::{Ruleset, odds::decimal};
use sandtable_suite::Table;

use super::{BLUE, Inspect, game, shipped};
use crate::rules::event::Event;

#[test]
fn every_standard_type_has_its_values() {
    for (troop, values, pursuer) in [
        (
            "Ancient Infantry",
            "move 6″, melee +2, armoured, Heavy",
            false,
        ),
        ("Ancient Archers", "move 6″, melee +0, shooting +0", false),
        (
            "Ancient Skirmishers",
            "move 9″, melee -2, shooting -2",
            false,
        ),
        ("Ancient Cavalry", "move 12″, melee +0", true),
        (
            "Dark Ages Infantry",
            "move 6″, melee +0, armoured, Heavy",
            false,
        ),
        ("Dark Ages Warband", "move 9″, melee +2", true),
        (
            "Dark Ages Skirmishers",
            "move 9″, melee -2, shooting -2",
            false,
        ),
        ("Dark Ages Cavalry", "move 12″, melee +0", true),
        ("Medieval Knights", "move 12″, melee +2, Heavy", false),
        ("Medieval Archers", "move 6″, melee -2, shooting +2", false),
        (
            "Medieval Men-at-Arms",
            "move 6″, melee +0, armoured, Heavy",
            false,
        ),
        ("Medieval Levy", "move 6″, melee +0", false),
        ("Caster", "move 6″, melee -2, spell +2", false),
    ] {
        let game = game(&format!("Blue {troop}: R20 N =It"));
        let (position, id) = (game.rules.read(&game.state.board), game.id("Blue It"));
        assert_eq!(position.values(id), values);
        assert_eq!(
            (position.troop(id).pursuer, position.strength_left(id)),
            (pursuer, 15)
        );
    }
}

#[test]
fn what_a_strike_does() {
    let (levy, foe) = ("Blue Medieval Levy: R16 N", "Red Medieval Levy: R12 S");
    for (setup, dice, damage) in [
        (format!("{levy}; {foe}"), "5", 5),
        (format!("W P10-T13; {levy}; {foe}"), "5", 3),
        (format!("# P10-T17; {levy}; {foe}"), "5", 3),
        (format!("^ P10-T17; {levy}; {foe}"), "5", 5),
        (format!("= P15-T18; {levy}; {foe}"), "5", 3),
        (format!("f P10-T18; {levy}; {foe}"), "5", 5),
        (format!("f P15-T18; # P10-T13; {levy}; {foe}"), "5", 3),
        (format!("{levy} hero; {foe}"), "2 5", 5),
        (format!("{levy}; {foe} hero"), "4 6", 2),
        (format!("{levy} hero; {foe} hero"), "6", 3),
        (format!("-heroes; {levy} hero; {foe}"), "2", 2),
        (format!("-advantage; {levy} hero; {foe}"), "2", 2),
        (format!("-hero_armour; {levy}; {foe} hero"), "4 6", 4),
        (format!("{levy}; {foe} general"), "6", 3),
        (format!("-general_armour; {levy}; {foe} general"), "6", 6),
        (
            format!("{levy}; Red Ancient Infantry: R12 S general =Levy"),
            "6",
            3,
        ),
        (format!("{levy}; Blue Caster: R20 S; {foe}"), "2 5", 5),
        (
            format!("-support; {levy}; Blue Caster: R20 S; {foe}"),
            "2",
            2,
        ),
        (format!("{levy}; {foe}; Red Caster: V16 W"), "2 5", 2),
        (
            format!("-outnumbered; {levy}; {foe}; Red Caster: V16 W"),
            "5",
            5,
        ),
        (format!("Blue Caster: R16 N; {foe}"), "5", 3),
    ] {
        let mut game = game(&setup);
        game.order(BLUE, "end", &format!("{dice} 2"));
        assert_eq!(game.unit("Red Levy").damage, damage, "{setup}");
    }
}

#[test]
fn an_engaged_friend_gives_no_support() {
    let mut game = game(
        "Blue Medieval Levy: R16 N; Blue Caster: R20 S; Red Medieval Levy: R12 S; Red Caster: R24 N",
    );
    game.order(BLUE, "end", "2 1 2")
        .expect("Red Levy: 2 damage");
}

#[test]
fn a_unit_at_its_strength_stays_and_the_default_strike_passes_it_over() {
    let mut game = game(
        "-army_morale; Blue Medieval Knights: L14 E; Blue Medieval Levy: R18 N; \
         Red Medieval Levy: P14 S 14; Red Ancient Archers: T14 S",
    );
    game.order(BLUE, "strike Knights at Levy", "1");
    game.order(BLUE, "end", "6 4 2")
        .expect("struck Red Archers: 4 damage")
        .expect("Red Levy took 20 damage in all, and fell");
}

#[test]
fn what_a_shot_does_and_what_stops_it() {
    let foe = "Red Medieval Levy: R12 E";
    for (setup, result) in [
        (foe.to_owned(), Ok(7)),
        (format!("W P10-T14; {foe}"), Ok(4)),
        (format!("# P10-T14; {foe} general"), Ok(2)),
        (format!("^ P10-T14; {foe}"), Ok(7)),
        (format!("W P20-T29; {foe}"), Ok(7)),
        (format!("{foe}; Blue Medieval Levy: T20 N"), Ok(7)),
        (format!("{foe}; Blue Medieval Levy: S20 N"), Err("BA-14")),
        (format!("W P10-T14; W P18-T19; {foe}"), Err("BA-14")),
        (format!("# P18-T19; {foe}"), Err("BA-14")),
        ("Red Medieval Levy: R11 S".to_owned(), Err("BA-7")),
        ("Red Medieval Levy: AA20 S".to_owned(), Err("BA-9")),
    ] {
        let mut game = game(&format!("Blue Medieval Archers: R28 N; {setup}"));
        let order = "shoot Archers at Levy";
        match result {
            Ok(damage) => assert_eq!(
                game.order(BLUE, order, "5 2").unit("Red Levy").damage,
                damage,
                "{setup}"
            ),
            Err(clause) => assert_eq!(game.barred(order), clause, "{setup}"),
        }
    }
    for (row, is_in_range) in [(8, true), (7, false)] {
        let game = game(&format!(
            "+small_table; Blue Medieval Archers: R20 N; Red Medieval Levy: R{row} S"
        ));
        assert_eq!(
            game.plan(BLUE, "shoot Archers at Levy").is_ok(),
            is_in_range
        );
    }
}

#[test]
fn a_shot_closes_the_moves() {
    let mut game =
        game("Blue Medieval Archers: R24 N; Blue Caster: X24 N; Red Medieval Levy: R12 S");
    game.order(BLUE, "shoot Archers at Levy", "1");
    assert_eq!(game.barred("move Camp to C30"), "BA-23");
    assert_eq!(game.barred("shoot Archers at Levy"), "BA-23");
}

#[test]
fn healing_needs_another_damaged_friend_in_sight() {
    let setup = "Blue Caster: R20 N 3; Blue Medieval Levy: R26 S 5; Blue Ancient Archers: X20 N; \
                 Blue Ancient Cavalry: R32 N 5";
    let mut game = game(setup);
    for (target, clause) in [
        ("Caster", "BA-61"),
        ("Archers", "BA-61"),
        ("Cavalry", "BA-14"),
    ] {
        assert_eq!(game.barred(&format!("heal Caster {target}")), clause);
    }
    assert_eq!(
        game.clone()
            .order(BLUE, "heal Caster Levy", "3 2")
            .unit("Blue Levy")
            .damage,
        5
    );
    assert_eq!(
        game.order(BLUE, "heal Caster Levy", "4 3 2")
            .unit("Blue Levy")
            .damage,
        3
    );
    assert_eq!(
        super::game(&format!("-healing; {setup}")).barred("heal Caster Levy"),
        "BA-60"
    );
}

#[test]
fn odds_are_exact_and_match_sampled_attacks() {
    let game = game(
        "-unit_morale; Blue Caster: J30 N hero; Blue Dark Ages Warband: R26 N; Blue Medieval Levy: AB16 N; \
         Red Medieval Levy: J14 S 7; Red Medieval Men-at-Arms: R12 S; Red Medieval Knights: AB12 S hero",
    );
    let view = game.view_of(BLUE);
    for (text, target, least, exact, brief) in [
        (
            "cast Caster at Levy",
            "Red Levy",
            15,
            "11/72",
            "15% to destroy",
        ),
        (
            "charge Warband at Men",
            "Red Men-at-Arms",
            1,
            "1/3",
            "33% to reach",
        ),
        (
            "strike Levy at Knights",
            "Red Knights",
            3,
            "1/9",
            "11% to deal 3+",
        ),
    ] {
        let order = game.rules.parse(&view, text).unwrap();
        let odds = game.rules.odds(&view, &order).unwrap();
        assert_eq!(
            (odds.success.to_string().as_str(), odds.brief().as_str()),
            (exact, brief)
        );

        let succeeds = |&seed: &u64| {
            let mut trial = Table::seeded(game.rules, seed);
            trial.state = game.state.clone();
            trial.give(BLUE, &order).unwrap();
            if trial.state.board.active == BLUE.side() {
                trial.attempt(BLUE, "end").unwrap();
            }
            trial.unit(target).damage >= least
        };
        let share = (0..1500).filter(succeeds).count() as f64 / 1500.0;
        assert!(
            (share - decimal(&odds.success)).abs() < 0.035,
            "{text}: {share}"
        );
    }
}

#[test]
fn a_matchup_names_units_loosely() {
    let rules = shipped("millbridge").rules;
    let odds = rules.matchup("rangers", "red infantry 2", true).unwrap();
    let table: Vec<String> = odds
        .outcomes
        .iter()
        .map(|(label, chance)| format!("{label} {chance}"))
        .collect();
    assert_eq!(table, ["2 damage 1/3", "3 damage 1/3", "4 damage 1/3"]);
    assert_eq!(
        rules.matchup("caster", "tyrant", true),
        rules.matchup("blue caster", "tyrant", true)
    );
    assert!(
        rules
            .matchup("caster", "general", false)
            .unwrap_err()
            .reason
            .contains("Say which")
    );
    assert_eq!(
        rules.matchup("tyrant", "levy", true).unwrap_err().clause,
        Some("BA-16")
    );
}

#[test]
fn a_volley_has_the_odds_of_all_the_shots_that_activations_allow() {
    let mut game = game(
        "Blue Ancient Archers: N24 N; Blue Medieval Archers: V24 N =Bows; Red Medieval Levy: R14 S 1",
    );
    for (activations, success, brief) in
        [(4, "1/36", "3% to destroy"), (1, "2/3", "67% to deal 3+")]
    {
        game.state.board.activations = Some(activations);
        let view = game.view_of(BLUE);
        let order = game.rules.parse(&view, "shoot all at Levy").unwrap();
        let odds = game.rules.odds(&view, &order).unwrap();
        assert_eq!(odds.success.to_string(), success);
        assert_eq!(odds.brief(), brief);
    }
}

#[test]
fn the_odds_of_a_group_charge_match_sampled_charges() {
    let pair =
        "Blue Dark Ages Warband: R26 N; Blue Medieval Knights: W28 N; Red Medieval Levy: R12 S";
    let host = format!(
        "-activation; Blue Ancient Archers: L22 N; Blue Medieval Levy: X22 N; Blue Caster: G20 N; {pair}"
    );
    for (setup, exact) in [(pair, true), (&host, false)] {
        let game = game(setup);
        let view = game.view_of(BLUE);
        let order = game.rules.parse(&view, "charge all at Levy").unwrap();
        let odds = game.rules.odds(&view, &order).unwrap();
        assert_eq!(odds.exact, exact);

        let reaches = |&seed: &u64| {
            let mut trial = Table::seeded(game.rules, seed);
            trial.state = game.state.clone();
            trial.give(BLUE, &order).unwrap();
            let charged = |(_, event): &(_, Event)| matches!(event, Event::Charged { .. });
            trial.events.iter().any(charged)
        };
        let share = (0..400).filter(reaches).count() as f64 / 400.0;
        assert!((0.2..0.9).contains(&share), "{share}");
        assert!(
            (share - decimal(&odds.success)).abs() < 0.08,
            "{share} {odds:?}"
        );

        assert_eq!(game.barred("charge Warband and Knights at Camp"), "BA-28");
    }
}
