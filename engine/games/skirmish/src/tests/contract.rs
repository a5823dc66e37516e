//! The suite that every ruleset passes.

use sandtable_core::{Deck, Options, Side, Verdict};
use sandtable_suite::{self as suite, Player};

use super::{FOLD, FORD, MULE};
use crate::{Event, Skirmish, State, rules::board::Place};

/// Every figure is accounted for and has a point of its own, and nothing is spent twice.
pub fn invariant(rules: &Skirmish, State { board, .. }: &State) {
    for (kind, entry) in (0..).zip(rules.roster.entries()) {
        let numbers = board
            .figures
            .iter()
            .filter(|figure| figure.who.kind == kind)
            .map(|figure| figure.who.number);
        assert!(numbers.clone().count() >= entry.count.into());
        assert!(
            numbers
                .zip(1..)
                .all(|(number, expected)| number == expected)
        );
    }
    for (id, figure) in board.all() {
        let kind = rules.kind(figure.who);
        assert_ne!(figure.place, Place::Unseen);
        assert!(
            figure.thrown
                <= kind
                    .missile
                    .as_ref()
                    .and_then(|(_, missile)| missile.shots)
                    .unwrap_or(0)
        );
        if let Some(at) = figure.at() {
            assert_eq!(board.holder(at), Some(id), "two figures hold {at}");
            assert!(rules.field.terrain[at].admits(kind.armour.cavalry));
            assert!(!figure.is_hidden() || !rules.is_underfoot(board, figure.who.side, at));
        }
    }
    assert!(Side::BOTH.iter().any(|&side| !board.has_hidden(side)));
    assert!(
        board
            .decks
            .iter()
            .all(|deck| deck.minus(Deck::WITH_JOKERS).is_empty())
    );
    assert!(board.purse.ap <= 13 && board.turn <= rules.turns);
}

#[test]
fn ford_keeps_the_contract() {
    suite::contract("ford", &Options::default(), invariant);
}

#[test]
fn rulings_work_in_set_up() {
    suite::set_up_rulings("ford", &Options::default(), invariant);
}

#[test]
fn sheepfold_keeps_the_contract() {
    suite::contract("sheepfold", &Options::default(), invariant);
}

#[test]
fn mule_keeps_the_contract() {
    suite::contract("mule", &Options::default(), invariant);
}

#[test]
fn the_raids_other_battles_keep_the_contract() {
    for id in ["minster", "strand"] {
        suite::contract(id, &Options::default(), invariant);
    }
}

#[test]
fn every_clause_is_cited() {
    suite::clauses::<Skirmish>("SK");
}

#[test]
fn a_thousand_random_games_of_each_scenario_end() {
    for rules in [&*FORD, &*FOLD, &*MULE] {
        let mut wins = [0, 0];
        for seed in 0..1000 {
            let played = suite::play_out(rules, &[Player::Random; 2], seed);
            invariant(rules, &played.state);
            if let Verdict::Won(side) = played.outcome.verdict {
                wins[side.index()] += 1;
            }
        }
        assert!(
            wins.iter().all(|&wins| wins > 0),
            "one side never wins: {wins:?}"
        );
    }
}

#[test]
fn greedy_play_beats_random_play_from_either_side() {
    for rules in [&*FORD, &*FOLD, &*MULE] {
        let wins = (0..30).filter(|&seed| {
            let (side, mut players) = (Side(seed as u8 % 2), [Player::Random; 2]);
            players[side.index()] = Player::Greedy;
            suite::play_out(rules, &players, seed).outcome.verdict == Verdict::Won(side)
        });
        let wins = wins.count();
        assert!(wins >= 21, "greedy won {wins} of 30");
    }
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let kind = |event: &Event| match event {
        Event::Moved { gait, .. } => format!("{gait:?}"),
        Event::Revealed { how, .. } => format!("{how:?}"),
        Event::Shot(attack, _) => format!("{attack:?}"),
        other => suite::variant(other),
    };
    let mut reached = suite::event_kinds(&*FORD, 40, kind);
    reached.extend(suite::event_kinds(&*MULE, 60, kind));
    let expected = "Deploying SetUp Ready StandingOrder Initiative JokerReplaced Phase PhaseLost Passed Move \
        Withdrawal Retreat Flinch Stayed CreekTest Looked Spotted Bumped Moving Attacking PickedUpRock \
        AttackDropped Struck Dispatched Shoot ThrowRock TurnEnded Morale Recovery Ended";
    let missed: Vec<_> = expected
        .split(' ')
        .filter(|&kind| !reached.contains(kind))
        .collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Skirmish>();
}
