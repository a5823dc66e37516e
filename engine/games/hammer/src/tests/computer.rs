//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::{Rng, Ruleset};
use sandtable_suite::{Opponent, Player, beats, variant};

use super::*;
use crate::rules::order::{Barrage, Order};

/// Gives the computer's order for the first seat that is due.
fn play(game: &mut Game, rng: &mut Rng) -> Option<Order> {
    let seat = game.rules.due(&game.state).first()?;
    let order = game.rules.best_candidate(&game.view_of(seat), rng).order;
    game.give(seat, &order).unwrap();
    Some(order)
}

#[test]
fn it_beats_greedy() {
    beats(shipped("troll"), [Player::Computer, Player::Greedy], 60);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(shipped("troll"), [Player::Computer, Player::Novice], 20);
    beats(shipped("troll"), [Player::Regular, Player::Novice], 40);
}

#[test]
fn it_deploys_with_variety() {
    let rules = shipped("fords");
    let deployment = |seed| {
        let (mut game, mut rng) = (Table::seeded(rules, seed), Rng::new(seed));
        while rules.due(&game.state).contains(BLUE) {
            play(&mut game, &mut rng);
        }
        let units = rules.on(&game.state.field).grounded(Side(0));
        units.collect::<Vec<_>>()
    };
    let deployments: BTreeSet<_> = (0..20).map(deployment).collect();
    assert!(deployments.len() >= 10, "{deployments:?}");
}

#[test]
fn it_uses_spells_guns_and_fliers() {
    let (rules, mut used) = (shipped("greymoor"), BTreeSet::new());
    for seed in 0..16 {
        let (mut game, mut rng) = (Table::seeded(rules, seed), Rng::new(seed));
        while let Some(order) = play(&mut game, &mut rng) {
            used.insert(match order {
                Order::Act(_, act) => variant(&act),
                Order::Lodge(_, Barrage::Cast(spell, _)) => variant(&spell),
                Order::Lodge(_, barrage) => variant(&barrage),
                _ => continue,
            });
        }
    }
    for kind in "Fireball Petrify Mist Shot Breathe Terrify Swoop Search Report".split(' ') {
        assert!(used.contains(kind), "no {kind} in {used:?}");
    }
}

#[test]
fn it_takes_an_objective_in_the_last_turn_rather_than_a_good_fight() {
    let blue = ["heavy_cavalry C7 N"];
    let mut game = arrange("victory.areas = 'F7'", "", &blue, &["rabble C5 N"]);
    (game.state.field.turn, game.state.sequence.allowance.0) = (20, [1, 1]);
    play(&mut game, &mut Rng::new(1));
    assert_eq!(game.unit("Heavy").at(), Some(area("F7")));
}
