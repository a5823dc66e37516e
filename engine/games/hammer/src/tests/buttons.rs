//! What a player taps, and what the picture shows.

use sandtable_core::{
    Action, Ruleset,
    scene::{Ground, Look, Mark},
};

use super::*;
use crate::rules::state::{Cloud, Fire};

/// The order that Blue gives by tapping the buttons whose labels have these words.
fn tap(game: &Game, labels: &[&str]) -> String {
    let (view, mut action) = (game.view_of(BLUE), Action::Draft(String::new()));
    for label in labels {
        let Action::Draft(draft) = action else {
            panic!("an order was given before \"{label}\"")
        };
        let menu = game.rules.menu(&view, &draft).unwrap();
        let choice = menu
            .choices
            .iter()
            .find(|choice| choice.label.contains(label));
        action = choice
            .unwrap_or_else(|| panic!("no \"{label}\" in {menu:#?}"))
            .action
            .clone();
    }
    let Action::Order(order) = action else {
        panic!("{labels:?} gives no order")
    };
    game.rules.print(&view, &order)
}

#[test]
fn intents_take_two_taps_and_full_control_one_more() {
    let blue = [
        "heavy_cavalry C7 N",
        "mage E7 N, spells = ['fireball', 'mist']",
        "dragon",
        "spies H7 N",
    ];
    let mut game = arrange("victory.areas = 'B6'", "", &blue, &["rabble C4 S"]);
    for (labels, order) in [
        (&["Heavy", "Take B6"][..], "move Heavy Cavalry to B6"),
        (&["Heavy", "Charge"], "attack Heavy Cavalry on Rabble"),
        (
            &["Heavy", "Move elsewhere", "Column D", "D8"],
            "move Heavy Cavalry to D8",
        ),
        (&["Mage", "Fireball"], "fireball Mage at Rabble"),
        (&["Barrage", "Mist on"], "cast Mage mist at Rabble"),
        (&["Dragon", "Breathe"], "breathe Dragon at Rabble"),
        (
            &["Dragon", "Step by step", "Enter at D12"],
            "fly Dragon to D12",
        ),
        (&["Spies", "Step by step", "Ahead 2"], "ahead Spies 2"),
    ] {
        assert_eq!(tap(&game, labels), order);
    }

    game.blue("move heavy B6", "").is("Heavy", "B6 N 3");
    assert_eq!(
        tap(&game, &["New facing for Heavy", "Face west"]),
        "face Heavy Cavalry W"
    );
    game.blue("cast mage fireball at rabble", "");
    assert_eq!(
        tap(&game, &["Barrage", "Add another", "Rabble"]),
        "cast Mage fireball at Rabble and Rabble"
    );
}

#[test]
fn the_picture_shows_magic_and_ruin() {
    let mut game = arrange(
        "skirmish_scale = true",
        "C3G D3b",
        &["heavy_infantry C5 E", "dragon E5 N"],
        &[],
    );
    game.unit("Heavy").flags.add(Flag::Petrified);
    let field = &mut game.state.field;
    field.damage.insert(area("C3"), 2);
    field.fires.push(Fire {
        at: area("D3"),
        fuel: 1,
    });
    field.clouds.push(Cloud {
        at: area("F5"),
        clings: None,
        cast: 1,
    });

    let board = game
        .rules
        .scene(&game.view(Viewer::Spectator))
        .boards
        .remove(0);
    assert_eq!(board.map.ground[area("C3")], Ground::Rubble);
    assert!(matches!(
        board.marks[..],
        [Mark::Fire { .. }, Mark::Cloud { .. }]
    ));
    let named = |name: &str| {
        board
            .counters
            .iter()
            .filter(|counter| counter.name == name)
            .collect::<Vec<_>>()
    };
    let [_, _, _, leader] = named("Heavy Infantry")[..] else {
        panic!("4 SP are four figures")
    };
    assert_eq!(
        (leader.strength, leader.facing, &leader.states[..]),
        (Some((4, 4)), Some(90.0), &[Look::Petrified][..])
    );
    assert_eq!(named("Dragon")[0].states, [Look::Airborne]);
}

#[test]
fn a_counter_hides_neither_the_fire_nor_the_damage_beneath_it() {
    let mut game = arrange(SQUARES, "C3# E3b", &[], &["rabble C3 W", "monster E3 W"]);
    game.state.field.damage.insert(area("C3"), 1);
    game.state.field.fires.push(Fire {
        at: area("E3"),
        fuel: 1,
    });

    let board = game
        .rules
        .scene(&game.view(Viewer::Spectator))
        .boards
        .remove(0);
    let monster = board
        .counters
        .iter()
        .find(|counter| counter.name == "Monster");
    assert_eq!(monster.unwrap().states, [Look::Burning]);
    assert!(matches!(&board.marks[0], Mark::Label { at, text, .. } if at.0 > 2.5 && text == "2/3"));
}

#[test]
fn the_odds_of_a_barrage_order_are_those_of_the_next_turn() {
    let blue = ["mage C7 N, spells = ['fireball', 'mist']"];
    let mut game = arrange(SQUARES, "", &blue, &["heavy_infantry C4 S"]);
    let odds = |game: &Game, text| {
        let view = game.view_of(BLUE);
        game.rules
            .odds(&view, &game.rules.parse(&view, text).unwrap())
    };
    let orders = ["cast mage fireball at heavy", "cast mage mist at heavy"];
    let fresh = orders.map(|order| odds(&game, order).unwrap());

    // This turn's Fireball neither tires him nor bars another spell then.
    let mage = game.unit("Mage");
    (mage.cast, mage.tries) = (Some(crate::rules::troops::Spell::Fireball), 1);
    assert_eq!(orders.map(|order| odds(&game, order).unwrap()), fresh);
}
