//! The computer's judgement, with no search.

use std::collections::BTreeSet;

use sandtable_core::{Rng, Verdict, weights::Weights};
use sandtable_suite::{Player, Think, play_out};

use super::*;
use crate::computer::judgement::Doctrine;

/// Gives the active side's judged orders to the end of its turn or set-up, and lists them.
fn judged(game: &mut Table<Squads>, seed: u64) -> Vec<String> {
    let (rules, seat) = (game.rules, game.state.board.active.seat());
    let (mut rng, mut orders) = (Rng::new(seed), Vec::new());
    while rules.due(&game.state).contains(seat) {
        let view = game.view_of(seat);
        let order = rules.judge(&view, &Doctrine::TUNED, &mut rng);
        orders.push(rules.print(&view, &order));
        game.give(seat, &order).unwrap();
    }
    orders
}

#[test]
fn it_beats_greedy_with_sides_swapped() {
    let (rules, mut wins) = (shipped("relay"), 0);
    for side in Side::BOTH {
        let mut players = [Player::Greedy; 2];
        players[side.index()] = Player::Computer(Think::playouts(0));
        let won =
            |&seed: &u64| play_out(&rules, &players, seed).outcome.verdict == Verdict::Won(side);
        wins += (0..30).filter(won).count();
    }
    assert!(wins >= 38, "it won {wins} of 60");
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
