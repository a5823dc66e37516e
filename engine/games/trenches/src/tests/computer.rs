//! The computer's judgement, with no search.

use std::collections::BTreeSet;

use sandtable_core::{Rng, weights::Weights};
use sandtable_suite::{Player, Think, play_out};

use super::*;
use crate::{computer::judgement::Taste, rules::order::Order};

#[test]
fn it_beats_greedy_play_in_most_games() {
    for rules in [&*SALIENT, &*PUSH] {
        let wins = (0..200).filter(|&seed| {
            let (side, mut players) = (Side(seed as u8 % 2), [Player::Greedy; 2]);
            players[side.index()] = Player::Computer(Think::playouts(0));
            play_out(rules, &players, seed).outcome.verdict == Verdict::Won(side)
        });
        let wins = wins.count();
        assert!(wins >= 125, "the computer won {wins} of 200");
    }
}

#[test]
fn one_muster_is_set_up_in_many_ways() {
    let set_up = |seed| {
        let (mut game, mut rng) = (Table::seeded(&*SALIENT, 0), Rng::new(seed));
        while SALIENT.due(&game.state).contains(BRITISH) {
            let order = SALIENT.judge(&game.view_of(BRITISH), &Taste::TUNED, &mut rng);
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
    let order = SALIENT.judge(&game.view_of(BRITISH), &Taste::TUNED, &mut Rng::new(0));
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
