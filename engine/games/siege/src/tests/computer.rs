//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::Rng;
use sandtable_suite::{Opponent, Player, Table, beats};

use super::*;
use crate::rules::board::Stage;

#[test]
fn it_beats_greedy() {
    beats(&*STOCKADE, [Player::Computer, Player::Greedy], 100);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(&*STOCKADE, [Player::Computer, Player::Novice], 20);
    beats(&*STOCKADE, [Player::Regular, Player::Novice], 40);
}

#[test]
fn the_computer_picks_and_deploys_with_variety() {
    let (mut picks, mut layouts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..30 {
        let (mut game, mut rng) = (Table::seeded(&*CASTLE, seed), Rng::new(seed));
        while !matches!(game.state.board.stage, Stage::Turn(_)) {
            let seat = game.any_due(&mut rng).unwrap();
            let order = CASTLE.best_candidate(&game.view_of(seat), &mut rng).order;
            game.give(seat, &order).unwrap();
        }
        let board = &game.state.board;
        picks.insert(board.picks.map(|picks| picks.0));
        layouts.insert(board.units.iter().map(|unit| unit.at).collect::<Vec<_>>());
    }
    assert!(picks.len() >= 5, "{picks:?}");
    assert!(layouts.len() >= 20, "{}", layouts.len());
}
