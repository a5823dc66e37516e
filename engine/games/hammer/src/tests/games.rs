//! Whole games: the suite for all rulesets, and that random play reaches every rule.

use std::collections::BTreeSet;

use sandtable_suite::{Contract, variant};

use super::*;
use crate::rules::{
    event::{Event, Fight},
    state::State,
};

/// Every unit is somewhere that it may be, with the strength that goes with that.
fn conserved(rules: &Hammer, state: &State) {
    let board = rules.on(&state.field);
    assert_eq!(state.field.units.len(), state.orders.len());
    for id in board.ids() {
        let (unit, profile) = (&state.field[id], &rules[id]);
        assert!(
            unit.sp <= profile.sp && (unit.sp == 0) == (unit.place == Place::Lost),
            "{profile:?} {unit:?}"
        );
        assert!(rules.grid.edges().contains(&unit.facing));
        match unit.place {
            Place::Unknown => panic!("{} is nowhere", profile.name),
            Place::Reserve => assert!(profile.kind.is_flier()),
            Place::Aboard(flier) => {
                assert!(profile.kind.is_character() && !state.field[flier].is_gone())
            }
            Place::At(area) if unit.is(Flag::Airborne) => {
                assert!(profile.kind.is_flier() && board.has_airspace(id, area))
            }
            Place::At(area) => {
                assert!(!board.has_foe(profile.side, area), "enemies share {area}");
                assert!(
                    board
                        .standing(area)
                        .filter(|&other| rules[other].kind.is_troops())
                        .count()
                        <= 1,
                    "troops share {area}"
                );
                assert_ne!(board.terrain(area), crate::rules::terrain::Terrain::River);
            }
            Place::Lost | Place::Left => {}
        }
    }
    assert!(
        state
            .sequence
            .deck
            .iter()
            .zip(crate::rules::state::FULL_DECK)
            .all(|(&left, full)| left <= full)
    );
}

#[test]
fn fords_keeps_the_contract() {
    sandtable_suite::contract("fords", &Options::default(), conserved);
}

#[test]
fn rulings_work_in_set_up() {
    let fog = Options {
        switches: [("fog".to_owned(), true)].into(),
        ..Options::default()
    };
    sandtable_suite::set_up_rulings("fords", &fog, conserved);
    sandtable_suite::set_up_rulings("greymoor", &Options::default(), conserved);
}

#[test]
fn greymoor_keeps_the_contract() {
    sandtable_suite::contract("greymoor", &Options::default(), conserved);
}

#[test]
fn harrowmere_keeps_the_contract() {
    sandtable_suite::contract("harrowmere", &Options::default(), conserved);
}

#[test]
fn troll_keeps_the_contract() {
    sandtable_suite::contract("troll", &Options::default(), conserved);
}

#[test]
fn the_documented_example_keeps_the_contract_in_fog() {
    let rules = leak(&files::documented_example().replace("turns = 6", "turns = 6\nfog = true"));
    Contract {
        id: "example",
        rules,
        invariant: &conserved,
    }
    .run(0..5);
}

#[test]
fn every_clause_is_cited() {
    sandtable_suite::clauses::<Hammer>("HA");
}

/// The variants of an enum in the source of the events.
fn variants(name: &str) -> impl Iterator<Item = String> {
    let body = include_str!("../rules/event.rs")
        .split(&format!("pub enum {name} {{\n"))
        .nth(1)
        .unwrap();
    let lines = body
        .lines()
        .take_while(|&line| line != "}")
        .filter_map(|line| line.strip_prefix("    "));
    let words = lines.map(|line| {
        line.chars()
            .take_while(char::is_ascii_alphabetic)
            .collect::<String>()
    });
    words
        .filter(|word| !word.is_empty())
        .map(move |word| format!("{name}::{word}"))
}

fn kinds(event: &Event) -> Vec<String> {
    let mut kinds = vec![format!("Event::{}", variant(event))];
    match event {
        Event::Moved { gait, .. } => kinds.push(format!("Gait::{gait:?}")),
        Event::Fight(fight) => {
            kinds.push(format!("Fight::{}", variant(fight)));
            kinds.extend(match fight {
                Fight::Shot { missile, .. } => Some(format!("Missile::{missile:?}")),
                Fight::Hit { result, .. } => Some(format!("Reaction::{result:?}")),
                Fight::Wounded { harm, .. } => Some(format!("Harm::{harm:?}")),
                Fight::Removed { fate, .. } => Some(format!("Fate::{fate:?}")),
                Fight::Effort { feat, .. } => Some(format!("Feat::{}", variant(feat))),
                _ => None,
            });
        }
        _ => {}
    }
    kinds
}

#[test]
fn random_games_reach_every_kind_of_event() {
    let mut reached = BTreeSet::new();
    for (id, games) in [("greymoor", 100), ("harrowmere", 200)] {
        reached.extend(
            sandtable_suite::event_kinds(shipped(id), games, kinds)
                .into_iter()
                .flatten(),
        );
    }
    let all = [
        "Event", "Fight", "Gait", "Missile", "Reaction", "Harm", "Fate", "Feat",
    ]
    .into_iter()
    .flat_map(variants);
    let missing: Vec<String> = all.filter(|kind| !reached.contains(kind)).collect();
    assert_eq!(
        missing,
        ["Event::Ruled", "Fate::Overruled"],
        "only an umpire causes these"
    );
}

#[test]
fn the_playthroughs_are_unchanged() {
    sandtable_suite::playthroughs::<Hammer>();
}
