//! How the computer plays.

use std::collections::BTreeSet;

use sandtable_core::{Rng, Ruleset, Verdict};
use sandtable_suite::{Opponent, Player, beats};

use super::*;

/// Lets the computer give a seat's orders until it is no longer due, or has given so many.
fn let_it_play(table: &mut Table, seat: Seat, orders: usize, rng: &mut Rng) {
    for _ in 0..orders {
        if table.rules.due(&table.state).contains(seat) {
            let order = table.rules.best_candidate(&table.view_of(seat), rng).order;
            table.give(seat, &order).unwrap();
        }
    }
}

#[test]
fn it_beats_greedy() {
    beats(&*FORD, [Player::Computer, Player::Greedy], 60);
}

#[test]
fn the_easy_level_loses_to_both_others() {
    beats(&*FORD, [Player::Computer, Player::Novice], 20);
    beats(&*FORD, [Player::Regular, Player::Novice], 40);
}

#[test]
fn it_hides_its_warlord_in_many_places() {
    let lair = |seed| {
        let mut table = Table::seeded(&*FORD, seed);
        let_it_play(&mut table, SAXONS, 40, &mut Rng::new(seed));
        assert!(!FORD.due(&table.state).contains(SAXONS));
        table.figure("Saxon Warlord").at()
    };
    let lairs: BTreeSet<_> = (0..20).map(lair).collect();
    assert!(lairs.len() >= 10, "{lairs:?}");
}

#[test]
fn it_spends_two_moves_to_finish_off_a_warlord() {
    let mut table = arrange(&FORD, SAXONS, 5, "Huscarl: A12, Viking Warlord: down M12");
    let_it_play(&mut table, SAXONS, 3, &mut Rng::new(0));
    table.has("Viking Warlord", "lost");
}

#[test]
fn it_takes_a_goal_that_is_open() {
    let mut table = arrange(&MULE, ESCORT, 1, "Muleteer: S12");
    let_it_play(&mut table, ESCORT, 1, &mut Rng::new(0));
    let verdict = MULE.outcome(&table.state).map(|it| it.verdict);
    assert_eq!(verdict, Some(Verdict::Won(ESCORT.side())));
}
