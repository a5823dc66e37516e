//! The computer's judgement, with no search.

use std::collections::BTreeSet;

use sandtable_core::{Rng, Ruleset, Side, Verdict, weights::Weights};
use sandtable_opponent::instinct::{Course, Schooled};
use sandtable_suite::{Player, Think};

use super::*;
use crate::computer::judgement::Taste;

/// Lets the computer give a seat's orders until it is no longer due, or has given so many.
fn let_it_play(table: &mut Table, seat: Seat, orders: usize, rng: &mut Rng) {
    for _ in 0..orders {
        if table.rules.due(&table.state).contains(seat) {
            let order = table.rules.judge(&table.view_of(seat), &Taste::TUNED, rng);
            table.give(seat, &order).unwrap();
        }
    }
}

#[test]
fn it_beats_greedy_play_in_most_games() {
    let wins = (0..60).filter(|&seed| {
        let (side, mut players) = (Side(seed as u8 % 2), [Player::Greedy; 2]);
        players[side.index()] = Player::Computer(Think::playouts(0));
        suite::play_out(&*FORD, &players, seed).outcome.verdict == Verdict::Won(side)
    });
    let wins = wins.count();
    assert!(wins >= 37, "the computer won {wins} of 60");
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

#[test]
fn a_course_of_training_changes_the_instinct_in_the_same_way_each_time() {
    let course = Course {
        scenarios: std::slice::from_ref(&*FOLD),
        games: 1,
        seed: 1,
        rate: 0.001,
        hindsight: 0.8,
        heat: 1.0,
        partners: &[Some(Player::Greedy), None],
    };
    let [one, two] = [(); 2].map(|()| {
        let mut instinct = Skirmish::instinct().clone();
        course.teach(&mut instinct, |_, _| ());
        instinct.to_bytes()
    });
    assert!(one == two && one != Skirmish::instinct().to_bytes());
}
