//! Scenario files: the documented example, random armies, and what is wrong with bad ones.

use sandtable_core::{Options, Ruleset, Scenario, file::Age};
use sandtable_suite::{Player, Table, clauses, load, play_out, problems, project_file, scenario};

use crate::{Battle, rules::troops::random_armies};

fn with(switch: &str, on: bool) -> Options {
    Options {
        switches: [(switch.to_owned(), on)].into(),
        ..Options::default()
    }
}

#[test]
fn the_rules_page_and_the_code_cite_the_same_clauses() {
    clauses::<Battle>("BA");
}

#[test]
fn the_documented_example_plays() {
    let page = project_file("docs/scenarios/battle.md");
    let text = page.split("```").nth(1).unwrap().trim_start_matches("toml");
    let rules: Battle = load(text, &Options::default());
    let played = play_out(&rules, &[Player::Greedy; 2], 0);
    assert_eq!(rules.muster(&played.state).len(), 7);
}

#[test]
fn random_armies_follow_the_table() {
    assert_eq!(
        random_armies(6),
        [
            [3, 2, 0, 1],
            [3, 1, 2, 0],
            [3, 0, 1, 2],
            [4, 1, 0, 1],
            [4, 1, 1, 0],
            [4, 0, 1, 1]
        ]
    );
    assert_eq!(
        random_armies(3),
        [
            [1, 2, 0, 0],
            [1, 1, 1, 0],
            [1, 0, 1, 1],
            [2, 1, 0, 0],
            [2, 1, 0, 0],
            [2, 0, 1, 0]
        ]
    );

    let rules: Battle = load(&scenario("witch"), &Options::default());
    Table::start(&rules, "2 3")
        .expect("Blue rolled 2 for an army: Knights, Archers, Levy 1 and Levy 2.")
        .expect("Red rolled 3 for an army: Infantry, Skirmishers, Cavalry 1 and Cavalry 2.");
}

#[test]
fn a_random_army_counts_for_its_size() {
    let text = |count| {
        let blue = format!("{{ type = 'Random Ancient' }}, {{ type = 'Caster', count = {count} }}");
        super::scenario("", &super::map(36, &[]), [&blue, "{ type = 'Caster' }"])
            .replace("C16-V22", "C16-AH34")
    };
    let rules: Battle = load(&text(6), &Options::default());
    assert_eq!(rules.muster(&Table::seeded(&rules, 0).state).len(), 13);
    assert!(problems::<Battle>(&text(7)).contains("this one has 13"));
}

#[test]
fn the_lobby_overrides_the_scenario_unless_the_armies_cannot_do_without_the_switch() {
    let switches = |options: &Options| {
        load::<Battle>(&scenario("barrow"), options)
            .lineup()
            .switches
    };
    let off = |options: &Options| -> Vec<_> {
        switches(options)
            .iter()
            .filter(|switch| !switch.on)
            .map(|switch| switch.id)
            .collect()
    };
    assert_eq!(
        off(&Options::default()),
        ["activation", "small_table", "army_morale"]
    );
    assert_eq!(
        off(&with("activation", true)),
        ["small_table", "army_morale"]
    );
    assert!(
        switches(&Options::default())
            .iter()
            .all(|switch| switch.about.len() < 100)
    );

    let text = scenario("millbridge");
    for (switch, on, advice) in [
        ("casters", false, "Turn casters on"),
        ("custom_units", false, "Turn custom_units on"),
        ("mixed_periods", false, "Turn mixed_periods on"),
        ("small_table", true, "Turn small_table off"),
    ] {
        let problems = Scenario::<Battle>::load(&text, &with(switch, on), Age::New).unwrap_err();
        assert!(
            problems
                .list()
                .iter()
                .all(|problem| problem.message.contains(advice)),
            "{problems:?}"
        );
    }
    for (on, strength) in [(true, 18), (false, 15)] {
        let rules: Battle = load(&text, &with("custom_strength", on));
        assert_eq!(
            rules.roster.entries().last().unwrap().troop.strength,
            strength
        );
    }
}

#[test]
fn faults_are_explained() {
    let text = scenario("millbridge");
    for (good, bad, fault) in [
        (
            "\"Medieval Levy\"",
            "\"Medieval Levi\"",
            "Did you mean \"Medieval Levy\"?",
        ),
        ("move = 9", "move = 10", "A Move is 6, 9 or 12"),
        ("melee = 2", "melee = 1", "A modifier is -2, 0 or 2"),
        ("strength = 18", "strength = 0", "from 1 to 40"),
        ("count = 3", "count = 12", "from 1 to 12 units"),
        ("name = \"Hero\"", "name = \"levy\"", "has levy already"),
        (
            "name = \"Tyrant\"",
            "name = \"Caster\"",
            "already a type called",
        ),
        ("zone = \"C3-AH6\"", "zone = \"C3-H6\"", "does not fit"),
        (
            "zone = \"C3-AH6\"",
            "zone = \"C3-AH17\"",
            "at least 5 points apart",
        ),
        (
            "zone = \"C3-AH6\"",
            "zone = \"A1-AJ2\"",
            "No unit can stand here",
        ),
        (
            "edge = \"north\"",
            "edge = \"south\"",
            "the other's is south",
        ),
        ("name = \"Red\"", "name = \"blue\"", "different names"),
        ("first = \"Red\"", "first = \"Green\"", "is not a side"),
        ("first = \"Red\"", "turns = 0", "from 1 to 50"),
        ("AH28-AH34", "AH22-AH24", "cannot stand on any"),
        ("turn = 12", "turn = 16", "from 1 to 15"),
        ("\n17 ~", "\n17 .", "too narrow at A18"),
        (
            "kind = \"occupy\"",
            "kind = \"escape\"",
            "escape needs a side and a unit",
        ),
        (
            "\"Medieval Levy\"",
            "\"Random Medieval\", count = 5",
            "3, 4 or 6",
        ),
        (
            "[objective]",
            "[switches]\nflying = true\n[objective]",
            "\"flying\" is not a key",
        ),
    ] {
        assert!(text.contains(good), "{good}");
        let told = problems::<Battle>(&text.replace(good, bad));
        assert!(told.contains(fault), "{bad}: {told}");
    }
}
