//! How many can play a file, and how long it takes.

use std::{collections::BTreeMap, fs, time::Duration};

use sandtable_games::{Estimate, Forces};

use crate::{TOP, scenarios};

const CURE: &str = "Run: cargo run -- scenarios --estimate bot/estimates.json";

fn text(path: &str) -> String {
    fs::read_to_string(format!("{TOP}/{path}")).unwrap()
}

fn stored() -> BTreeMap<String, Estimate> {
    serde_json::from_str(&text("bot/estimates.json")).unwrap()
}

fn players(text: &str, forces: Forces) -> [u8; 2] {
    Estimate::of(text, forces, Some(Duration::ZERO))
        .unwrap()
        .players
}

#[test]
fn every_built_in_scenario_has_its_estimate() {
    let mut stored = stored();
    for (id, text) in scenarios() {
        let estimate = stored
            .remove(&id)
            .unwrap_or_else(|| panic!("{id} has none. {CURE}"));
        assert_eq!(
            estimate.players,
            players(&text, Forces::Open),
            "{id}. {CURE}"
        );
        assert!(!estimate.at_least);
    }
    assert!(stored.is_empty(), "{stored:?}. {CURE}");
}

#[test]
fn teams_count_where_there_are_pieces_to_share() {
    let stored = stored();
    for (id, players) in [("castle", 6), ("ford", 4), ("relay", 4), ("stockade", 4)] {
        assert!(stored[id].suits(players), "{id}");
    }
    assert_eq!(stored["salient"].players, [1, 2]);
    assert_eq!(stored["fellowship"].players, [1, 6]);
    assert_eq!(stored["lindenau"].players[0], 2);
}

#[test]
fn a_longer_file_takes_longer_and_players_who_decide_at_once_share_their_time() {
    let geese = text("scenarios/geese.toml");
    let of = |text: &str| Estimate::of(text, Forces::Open, None).unwrap();
    let (short, usual) = (of(&geese.replacen("turns = 8", "turns = 2", 1)), of(&geese));
    // Two parties have a go in each of two turns, at half a day a turn.
    assert_eq!(short.days, 1);
    assert!(
        usual.days >= 3 && usual.minutes >= 2 * short.minutes,
        "{short} and {usual}"
    );
}

#[test]
fn the_largest_files_are_estimated_within_their_budget() {
    for ruleset in ["hammer", "skirmish", "squads"] {
        let text = text(&format!("benches/largest/{ruleset}.toml"));
        let estimate = Estimate::of(&text, Forces::Open, Some(Duration::from_millis(200))).unwrap();
        assert!(estimate.players[1] <= 12, "{ruleset}: {estimate}");
    }
    let cut_short = Estimate::of(
        &text("scenarios/ford.toml"),
        Forces::Open,
        Some(Duration::ZERO),
    );
    assert!(cut_short.unwrap().length().starts_with("over "));
}

#[test]
fn a_secret_files_estimate_does_not_count_its_hidden_pieces() {
    let few = text("scenarios/lindenau.toml");
    let many = few.replace("\"Musketeers\", count = 2", "\"Musketeers\", count = 9");
    assert_ne!(players(&few, Forces::Open), players(&many, Forces::Open));
    let of = |text| Estimate::of(text, Forces::Secret, None).unwrap();
    assert_eq!(of(&few), of(&many));
}
