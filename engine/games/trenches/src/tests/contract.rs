//! The suite that every ruleset passes.

use std::collections::BTreeSet;

use sandtable_suite::{Contract, Player, clauses, event_kinds, play_out, variant};

use super::*;
use crate::rules::{
    event::Event,
    front::{Spot, State},
};

/// Every card is in exactly one place, and all that is public about it is true.
pub fn invariant(rules: &Trenches, state: &State) {
    for side in Side::BOTH {
        let (own, corps) = (&state.secrets[side], &state.front.corps[side]);
        let piles = [own.deck, own.hand, corps.played, corps.destroyed];
        assert_eq!(
            piles
                .into_iter()
                .fold(own.cards.contents().collect(), Pile::plus),
            rules.army(side).deck
        );
        assert!(
            own.spied
                .is_none_or(|hand| hand == state.secrets[side.enemy()].hand)
        );

        for spot in Spot::all() {
            assert_eq!(
                corps.posts[spot].is_some(),
                own.cards[spot].is_some() && !state.front.is_setting_up()
            );
            if let Some((post, card)) = corps.posts[spot].zip(own.cards[spot]) {
                assert!(rules.suspects(post, rules.army(side).deck).holds(card));
            }
        }
    }
}

#[test]
fn both_scenarios_keep_the_contract() {
    for (id, rules) in [("salient", &*SALIENT), ("push", &*PUSH)] {
        Contract {
            id,
            rules,
            invariant: &invariant,
        }
        .run(0..10);
    }
}

#[test]
fn every_clause_is_cited() {
    clauses::<Trenches>("TR");
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let kind = |event: &Event| match event {
        Event::Shelled { gun, .. } => variant(gun),
        Event::Fought { clash, .. } => variant(&clash.decision),
        Event::Ended(ending) => variant(ending),
        Event::Charged { gas: Some(_), .. } => "Gas".to_owned(),
        Event::Deployed {
            relieved: Some(_), ..
        } => "Relieved".to_owned(),
        other => variant(other),
    };
    // Only an umpire causes `Ruled`.
    let all = "Opened Drew Arranged Ready Manned Began Deployed Relieved Discarded Hate Mortar Barrage \
               DefensiveFire Patrolled Flew Charged Gas Stopped CounterAttacked Taken Held Retaken \
               Standing Breakthrough Nightfall";
    assert_eq!(
        event_kinds(&*SALIENT, 200, kind),
        all.split(' ').map(str::to_owned).collect::<BTreeSet<_>>()
    );
}

#[test]
fn greedy_beats_random_from_either_side() {
    for rules in [&*SALIENT, &*PUSH] {
        for side in Side::BOTH {
            let mut players = [Player::Random; 2];
            players[side.index()] = Player::Greedy;
            let wins =
                |&seed: &u64| play_out(rules, &players, seed).outcome.verdict == Verdict::Won(side);
            assert!((0..40).filter(wins).count() >= 36, "{side:?}");
        }
    }
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Trenches>();
}
