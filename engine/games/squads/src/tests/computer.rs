//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::Rng;
use sandtable_suite::{Opponent, Player, beats};

use super::*;

/// Gives the active side's judged orders to the end of its turn or set-up, and lists them.
fn judged(game: &mut Table<Squads>, seed: u64) -> Vec<String> {
    let (rules, seat) = (game.rules, game.state.board.active.seat());
    let (mut rng, mut orders) = (Rng::new(seed), Vec::new());
    while rules.due(&game.state).contains(seat) {
        let view = game.view_of(seat);
        let order = rules.best_candidate(&view, &mut rng).order;
        orders.push(rules.print(&view, &order));
        game.give(seat, &order).unwrap();
    }
    orders
}

#[test]
fn it_beats_greedy() {
    beats(&shipped("relay"), [Player::Computer, Player::Greedy], 60);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(&shipped("relay"), [Player::Computer, Player::Novice], 20);
    beats(&shipped("relay"), [Player::Regular, Player::Novice], 40);
}

#[test]
fn it_deploys_with_variety() {
    let rules = shipped("relay");
    let set_up = |seed| judged(&mut Table::seeded(&rules, 0), seed);
    let set_ups: BTreeSet<_> = (0..10).map(set_up).collect();
    assert!(set_ups.len() >= 8, "{set_ups:?}");
}

#[test]
fn it_lobs_at_what_it_cannot_see() {
    let mortar = "Militia C8 B9; weapon='Rifle'; specialist='Mortar'";
    let wall = prose::join((1..=16).map(|row| format!("#M{row}")), " ");
    let mut game = on(&wall, &[mortar], &["Raider T8 S7 U7 S9 U9"]);
    let orders = judged(&mut game, 1);
    assert!(
        orders.contains(&"lob Militia 1 at T8".to_owned()),
        "{orders:?}"
    );
}

#[test]
fn it_jumps_a_wall_to_an_objective_in_its_last_turn() {
    let wall = prose::join((1..=16).map(|row| format!("#F{row}")), " ");
    let mut game = on(
        &format!("{wall} *M8"),
        &["Lancer C8; packs='sound'"],
        &["Militia Z1"],
    );
    game.state.board.round = game.rules.rounds;
    judged(&mut game, 1);
    assert_eq!(game.rules.scores(&game.state.board), [3, 0]);
}
