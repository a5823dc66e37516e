//! The computer's judgement, with no look ahead.

use std::collections::BTreeSet;

use sandtable_core::{Rng, Verdict, weights::Weights};
use sandtable_suite::{Player, Table, Think, play_out};

use super::*;
use crate::{computer::weights::Judgement, rules::board::Stage};

#[test]
fn the_computer_beats_greedy() {
    let wins = (0..100).filter(|&seed| {
        let side = Side((seed % 2) as u8);
        let mut players = [Player::Greedy; 2];
        players[side.index()] = Player::Computer(Think::playouts(0));
        play_out(&*STOCKADE, &players, seed).outcome.verdict == Verdict::Won(side)
    });
    let wins = wins.count();
    assert!(wins >= 62, "{wins} of 100");
}

#[test]
fn the_computer_picks_and_deploys_with_variety() {
    let (mut picks, mut layouts) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..30 {
        let (mut game, mut rng) = (Table::seeded(&*CASTLE, seed), Rng::new(seed));
        while !matches!(game.state.board.stage, Stage::Turn(_)) {
            let seat = game.any_due(&mut rng).unwrap();
            let order = CASTLE.judge(&game.view_of(seat), &Judgement::TUNED, &mut rng);
            game.give(seat, &order).unwrap();
        }
        let board = &game.state.board;
        picks.insert(board.picks.map(|picks| picks.0));
        layouts.insert(board.units.iter().map(|unit| unit.at).collect::<Vec<_>>());
    }
    assert!(picks.len() >= 5, "{picks:?}");
    assert!(layouts.len() >= 20, "{}", layouts.len());
}
