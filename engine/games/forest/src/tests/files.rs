//! Scenario files, good and bad.

use sandtable_suite::{Player, play_out, problems, project_file};

use super::*;

fn example() -> String {
    let page = project_file("docs/scenarios/forest.md");
    page.split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml")
        .to_owned()
}

#[test]
fn the_manuals_example_plays_at_the_limits_of_size() {
    let small = example()
        .replace("size = 3", "size = 2")
        .replace("C3\"", "B2\"");
    let small = small
        .replace("\"C1", "\"B1")
        .replace("A3\"", "A2\"")
        .replace("B3\"", "B2\"");
    let tangled = example()
        .replace("size = 3", "size = 6")
        .replace("thickets = 1", "thickets = 25");
    for text in [example(), small, tangled] {
        let rules: Forest = load(&text, &options(6, &[]));
        for (seed, player) in (0..6).zip([Player::Greedy, Player::Random].into_iter().cycle()) {
            assert_eq!(
                play_out(&rules, &[player], seed).state.wood.thickets(),
                rules.thickets
            );
        }
    }
}

#[test]
fn a_lineup_may_start_its_parties_elsewhere() {
    let zone = |text: &str| load::<Forest>(text, &options(1, &[])).party_zone;
    assert_eq!(zone(&example()).len(), 6);
    let together = example().replace("save = 1", "save = 1, zone = \"A2\"");
    assert_eq!(zone(&together), ["A2".parse().unwrap()]);
}

#[test]
fn each_fault_is_explained() {
    for (from, to, advice) in [
        ("size = 3", "size = 200", "from 2 to 6"),
        ("thickets = 1", "thickets = 5", "from 0 to 4"),
        (
            "haven = \"Fold\"",
            "haven = \"Fould\"",
            "Did you mean \"Fold\"?",
        ),
        ("B1-C3", "B1-D3", "off the map"),
        ("players = 1", "players = 2", "start at 1 player"),
        (
            "[[\"Shepherd\"]]",
            "[[\"Shepherd\"], [\"Shepherd\"]]",
            "already in a party",
        ),
        ("[[\"Shepherd\"]]", "[[]]", "one or two heroes"),
        ("[[\"Shepherd\"]]", "[]", "must list from 1 to 6"),
        ("save = 1", "save = 2", "from 1 to 1"),
        ("save = 1", "save = 1, zone = \"D4\"", "off the map"),
        ("turns = 6", "turns = 99", "from 1 to 40"),
        (
            "name = \"Lamb\"",
            "name = \"Wolves\"",
            "already means something else",
        ),
        ("name = \"Wolves\"", "name = \"Wolf 1\"", "leave digits out"),
        ("fight = 2", "fight = 2\nwill = 1", "Only a ward"),
        ("wounds = 3", "wounds = 0", "from 1 to 9"),
        (
            "\"tracker\"",
            "\"flier\"",
            "can have tracker, keen, cleave and horn",
        ),
        (", uses = 2", "", "needs `uses`"),
        (
            "effect = \"heal\"",
            "effect = \"arrive\"",
            "needs an `enemy`",
        ),
        (
            "  { text = \"A high rock.\", effect = \"view\" },\n",
            "",
            "must list exactly 6",
        ),
        (
            "prey = \"everyone\"",
            "prey = \"Goat\"",
            "not a hero, a ward or a group",
        ),
    ] {
        let told = problems::<Forest>(&example().replace(from, to));
        assert!(told.contains(advice), "{to}: {told}");
    }

    let told = problems::<Forest>(
        &example()
            .replace("save = 1", "save = 2")
            .replace("exit = \"Den\"", "exit = \"Sea\""),
    );
    assert!(told.contains("from 1 to 1") && told.contains("not a landmark"));
}
