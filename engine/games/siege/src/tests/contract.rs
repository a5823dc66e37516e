//! The suite that every ruleset passes.

use std::collections::BTreeSet;

use sandtable_core::Verdict;
use sandtable_suite::{Player, clauses, contract, event_kinds, play_out, set_up_rulings, variant};

use super::*;
use crate::rules::{event::Event, fortress::Kind};

/// Units, models, gear and masonry are conserved, and everything is where it can be.
pub fn invariant(rules: &Siege, state: &State) {
    let (board, position) = (&state.board, rules.position(&state.board));
    assert!(board.units.is_sorted_by(|a, b| a.id < b.id));
    for unit in board.living() {
        let kind = position.kind(unit.at);
        assert!(unit.models <= rules.troop(unit).models);
        assert_eq!(board.unit_at(unit.at), Some(unit), "two units share a cell");
        assert!(
            unit.gear.is_none() || unit.side == ATTACKER && !unit.routed && kind == Kind::Field
        );
        assert!(unit.stance == Stance::Up || kind.is_battlemented() && !unit.routed);
        assert!(unit.side == DEFENDER || kind != Kind::Gate);
        assert!(unit.side == ATTACKER || board.placed_at(unit.at).is_none());
    }
    for &(at, left) in &board.damaged {
        assert!(left < rules.fortress.strengths[at]);
    }

    let carried = |units: &[Unit]| {
        units
            .iter()
            .filter_map(|unit| unit.gear)
            .collect::<Vec<_>>()
    };
    let mut stock = match rules.picks.as_ref().zip(board.picks) {
        Some((grid, picks)) => grid.entry(picks).gear.clone(),
        None if rules.picks.is_some() => return,
        None => carried(&rules.starters),
    };
    for gear in carried(&board.units)
        .into_iter()
        .chain(board.placed.iter().map(|&(_, gear)| gear))
    {
        let place = stock.iter().position(|&item| item == gear);
        stock.swap_remove(place.expect("gear comes from the stock"));
    }
}

fn keeps_every_unit(rules: &Siege, state: &State) {
    invariant(rules, state);
    for listed in &rules.starters {
        let unit = state.board[listed.id];
        assert_eq!((unit.side, unit.troop), (listed.side, listed.troop));
    }
}

#[test]
fn stockade() {
    contract("stockade", &Options::default(), keeps_every_unit);
}

#[test]
fn castle() {
    contract("castle", &Options::default(), keeps_every_unit);
}

#[test]
fn rulings_during_set_up_break_nothing() {
    for id in ["stockade", "castle"] {
        set_up_rulings(id, &Options::default(), keeps_every_unit);
    }
}

#[test]
fn every_clause_is_cited() {
    clauses::<Siege>("SI");
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let kind = |event: &Event| match event {
        Event::Volley { missile, .. } => variant(missile),
        Event::Fought { melee, .. } => variant(&melee.frontage),
        Event::Removed { fate, .. } => variant(fate),
        Event::Tested { cause, .. } => variant(cause),
        other => variant(other),
    };
    let mut seen = event_kinds(&*CASTLE, 150, kind);
    seen.extend(event_kinds(&*STOCKADE, 150, kind));

    // Only an umpire causes the two that are left out, `Adjusted` and `Fate::Ruling`.
    let all = "Began Picked Committed PicksShown RallyChosen RallyShown Placed Equipped Stances Deployed \
               Preferred Temper Ordered Bows Bombardment Ladder SiegeTower Doorway Parapet Open Lapsed \
               Advanced Battered Broken Crushed Unbarred GearLost Missiles Beaten Collapse Rally Fled \
               WipedOut Overrun CutOff Deserted Ended";
    assert_eq!(
        seen,
        all.split(' ').map(str::to_owned).collect::<BTreeSet<_>>()
    );
}

#[test]
fn greedy_beats_random_from_either_side() {
    for rules in [&*STOCKADE, &*CASTLE] {
        for side in Side::BOTH {
            let mut players = [Player::Random; 2];
            players[side.index()] = Player::Greedy;
            let wins =
                |&seed: &u64| play_out(rules, &players, seed).outcome.verdict == Verdict::Won(side);
            assert!((0..10).filter(wins).count() >= 8, "{side:?}");
        }
    }
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Siege>();
}
