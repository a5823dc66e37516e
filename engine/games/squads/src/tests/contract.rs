//! The suite that every ruleset passes.

use std::collections::BTreeSet;

use sandtable_core::Verdict;
use sandtable_suite::{Player, play_out};

use super::*;
use crate::rules::{event::Event, view::State};

/// No figure is gained or overhealed, each stands alone on open ground, passengers are with their
/// vehicle, and each lost vehicle has left a wreck.
pub fn invariant(rules: &Squads, state: &State) {
    let board = &state.board;
    assert_eq!(board.figures.len(), rules.figures.len());
    assert!(
        rules
            .all_figures()
            .all(|figure| board[figure].wounds <= rules.kind(figure).wounds)
    );

    let mut taken = BTreeSet::new();
    for at in rules
        .standing(board)
        .map(|figure| board[figure].at)
        .chain(board.wrecks.clone())
    {
        assert!(
            rules.terrain.open.has(at) && taken.insert(at),
            "{at} is solid or shared"
        );
    }
    for unit in rules.all_units() {
        let is_alive = rules.is_alive(board, unit);
        assert_eq!(state.watch(unit).is_some(), board[unit].watching);
        assert!(
            !board[unit].watching
                || is_alive && !board[unit].broken && !rules.is_engaged(board, unit)
        );
        if rules[unit].is_vehicle() {
            assert_eq!(board.wrecks.contains(&rules.lead(board, unit)), !is_alive);
        }
        if let Some(riders) = rules.passengers(board, unit) {
            assert!(is_alive && rules.lead(board, riders) == rules.lead(board, unit));
        }
    }
}

#[test]
fn relay_keeps_the_contract() {
    suite::contract("relay", &Options::default(), invariant);
}

#[test]
fn hatchery_keeps_the_contract() {
    suite::contract("hatchery", &Options::default(), invariant);
}

#[test]
fn pump_keeps_the_contract() {
    suite::contract("pump", &Options::default(), invariant);
}

#[test]
fn rulings_in_set_up_keep_the_contract() {
    suite::set_up_rulings("pump", &Options::default(), invariant);
}

#[test]
fn the_classic_method_keeps_the_contract() {
    let rules: Squads = suite::load(&suite::scenario("relay"), &switched(true));
    assert!(rules.lineup().switches[0].on);
    suite::Contract {
        id: "relay-classic",
        rules: &rules,
        invariant: &invariant,
    }
    .run(6..8);
}

#[test]
fn every_clause_is_cited() {
    suite::clauses::<Squads>("SQ");
}

/// Answers to questions and an umpire's rulings come from no order of a random player.
#[test]
fn random_games_reach_every_kind_of_event() {
    let rules = shipped("pump");
    let kinds = suite::event_kinds(&rules, 400, |event| match event {
        Event::Forestalled(_, why) => {
            assert!(rules.narrate(event).text.ends_with(why.1));
            suite::variant(event)
        }
        Event::Moved(movement) => suite::variant(&movement.stance),
        Event::Fired {
            trigger: Some(_), ..
        } => "Overwatch".to_owned(),
        Event::Fought { duel, .. } if duel.fighters[1].leaving => "FreeStrike".to_owned(),
        _ => suite::variant(event),
    });
    assert_eq!(
        prose::join(kinds, " "),
        "Advance Appointed Charge Deployed Deploying Drive Fired Fled Forestalled Fought FreeStrike \
         Held Jump Lobbed Lurched Objective Overwatch Packs Passed Press Rallying Relieved Retreated Run Scored \
         Shifting SmokeCleared Smoked Tested Turn WatchEnded Watching Withdrew"
    );
}

#[test]
fn greedy_beats_random_with_sides_swapped() {
    for rules in ["relay", "pump"].map(shipped) {
        let mut wins = 0;
        for side in Side::BOTH {
            let mut players = [Player::Random; 2];
            players[side.index()] = Player::Greedy;
            let won = |&seed: &u64| {
                play_out(&rules, &players, seed).outcome.verdict == Verdict::Won(side)
            };
            wins += (0..25).filter(won).count();
        }
        assert!(wins >= 37, "it won {wins} of 50");
    }
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Squads>();
}
