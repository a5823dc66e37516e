//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::Rng;
use sandtable_suite::{Opponent, Player, beats};

use super::*;
use crate::rules::order::Order;

#[test]
fn it_beats_greedy() {
    beats(&*SALIENT, [Player::Computer, Player::Greedy], 200);
    beats(&*PUSH, [Player::Computer, Player::Greedy], 200);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(&*SALIENT, [Player::Computer, Player::Novice], 20);
    beats(&*SALIENT, [Player::Regular, Player::Novice], 40);
}

#[test]
fn one_muster_is_set_up_in_many_ways() {
    let set_up = |seed| {
        let (mut game, mut rng) = (Table::seeded(&*SALIENT, 0), Rng::new(seed));
        while SALIENT.due(&game.state).contains(BRITISH) {
            let order = SALIENT
                .best_candidate(&game.view_of(BRITISH), &mut rng)
                .order;
            game.give(BRITISH, &order).unwrap();
        }
        game.state.secrets[Side(0)].cards.0
    };
    let set_ups: BTreeSet<_> = (0..20).map(set_up).collect();
    assert!(set_ups.len() >= 5, "{set_ups:?}");
}

#[test]
fn it_takes_a_breakthrough_that_is_open() {
    let mut game = position("9 | 10 | |", "| | |");
    game.state.front.lines[0] = 2;
    game.state.front.orders = 1;
    let order = SALIENT
        .best_candidate(&game.view_of(BRITISH), &mut Rng::new(0))
        .order;
    assert!(
        matches!(
            order,
            Order::Assault {
                sector: Sector(0),
                ..
            }
        ),
        "{order:?}"
    );
}
