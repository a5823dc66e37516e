//! A campaign's file, and its faults.

use super::*;

#[test]
fn the_manual_s_example_loads() {
    let page = suite::project_file("docs/map-campaigns.md");
    let example = page.split("```toml").nth(1).unwrap().split("```").next();
    assert_eq!(hosted(example.unwrap()).houses.len(), 2);
}

#[test]
fn each_fault_is_named_with_its_cure() {
    for (good, bad, fault) in [
        (
            "owner = \"Red\"",
            "owner = \"Reds\"",
            "Did you mean \"Red\"",
        ),
        (
            "at = \"E3\", points",
            "at = \"A5\", points",
            "No army can enter A5",
        ),
        (
            "at = \"E3\", points",
            "at = \"A3\", points",
            "Westby is at A3 already",
        ),
        (
            "at = \"Eastby\"",
            "at = \"Eastbury\"",
            "a cell or one of the places",
        ),
        ("\"Bills\"", "\"Pikes\"", "The name Pikes is taken"),
        ("\"Bills\"", "\"2nd Foot\"", "no digits"),
        (
            "troop = \"Horse\"",
            "troop = \"Mule\"",
            "not one of the troops",
        ),
        (
            "\"heavy_cavalry\"",
            "\"heavy_cavalier\"",
            "Meadow refuses this troop",
        ),
        (
            "weapon = \"sword\"",
            "weapon = \"sword\", count = 2",
            "Leave out count",
        ),
        (
            "hammer = { type = \"commander\" }",
            "",
            "can fight on no field",
        ),
        ("siege = {}", "", "No troop can fight here"),
        ("most = 4", "most = 6", "does not load with 6 pieces a side"),
        (
            "name = \"Meadow\"",
            "name = \"Meadow\"\nground = [\"Town\"]",
            "No field is for Fields",
        ),
        (
            "ruleset = \"squads\"",
            "ruleset = \"forest\"",
            "not a ruleset for a field",
        ),
        (
            "key = \"tough\"",
            "key = \"tuff\"",
            "The rules refuse this effect",
        ),
        ("{ motivation = 2 }, ", "", "needs two sides"),
    ] {
        assert!(VALE.contains(good), "{good}");
        let problems = suite::problems::<Campaign>(&VALE.replacen(good, bad, 1));
        assert!(problems.contains(fault), "{bad}: {problems}");
    }
}
