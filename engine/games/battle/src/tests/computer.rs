//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::{Options, Rng};
use sandtable_suite::{Opponent, Player, Table, beats, load, scenario, variant};

use super::RED;
use crate::{Battle, rules::order::Order};

fn barrow() -> Battle {
    load(&scenario("barrow"), &Options::default())
}

#[test]
fn it_beats_greedy() {
    beats(&barrow(), [Player::Computer, Player::Greedy], 60);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(&barrow(), [Player::Computer, Player::Novice], 20);
    beats(&barrow(), [Player::Regular, Player::Novice], 40);
}

#[test]
fn the_computer_deploys_with_variety() {
    let rules: Battle = load(&scenario("millbridge"), &Options::default());
    let layout = |seed| {
        let (mut game, mut rng) = (Table::seeded(&rules, 0), Rng::new(seed));
        while !game.view_of(RED).layout().ready {
            let order = rules.best_candidate(&game.view_of(RED), &mut rng).order;
            game.give(RED, &order).unwrap();
        }
        format!("{:?}", game.view_of(RED).layout())
    };
    assert!((0..20).map(layout).collect::<BTreeSet<_>>().len() >= 18);
}

#[test]
fn the_computer_uses_spells_and_generals() {
    let rules: Battle = load(&scenario("millbridge"), &Options::default());
    let mut used = BTreeSet::new();
    for seed in 0..6 {
        let (mut game, mut rng) = (Table::seeded(&rules, seed), Rng::new(seed));
        while let Some(seat) = game.any_due(&mut rng) {
            let order = rules.best_candidate(&game.view_of(seat), &mut rng).order;
            game.give(seat, &order).unwrap();
            if let Order::Act(action) = order {
                used.insert(variant(&action));
            }
        }
    }
    for action in ["Shoot", "Heal", "Rally", "Command"] {
        assert!(used.contains(action), "{action} is not in {used:?}");
    }
}
