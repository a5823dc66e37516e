//! The computer's judgement, with no look ahead.

use std::collections::BTreeSet;

use sandtable_core::{Options, Rng, Ruleset, Side, Verdict, weights::Weights};
use sandtable_suite::{Player, Table, Think, load, play_out, scenario, variant};

use super::RED;
use crate::{Battle, computer::weights::Judgement, rules::order::Order};

#[test]
fn the_computer_beats_greedy() {
    let rules: Battle = load(&scenario("barrow"), &Options::default());
    let wins = (0..60).filter(|&seed| {
        let side = Side((seed % 2) as u8);
        let mut players = [Player::Greedy; 2];
        players[side.index()] = Player::Computer(Think::playouts(0));
        play_out(&rules, &players, seed).outcome.verdict == Verdict::Won(side)
    });
    let wins = wins.count();
    assert!(wins >= 38, "{wins} of 60");
}

#[test]
fn the_computer_deploys_with_variety() {
    let rules: Battle = load(&scenario("millbridge"), &Options::default());
    let layout = |seed| {
        let (mut game, mut rng) = (Table::seeded(&rules, 0), Rng::new(seed));
        while !game.view_of(RED).layout().ready {
            let order = rules.judge(&game.view_of(RED), &Judgement::TUNED, &mut rng);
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
            let order = rules.judge(&game.view_of(seat), &Judgement::TUNED, &mut rng);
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
