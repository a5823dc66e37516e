//! Scenario files, good and bad.

use sandtable_suite::{Contract, problems, project_file};

use super::*;

fn plays(text: &str, seeds: std::ops::Range<u64>) {
    let contract = Contract {
        id: "edited",
        rules: &load::<Siege>(text, &Options::default()),
        invariant: &contract::invariant,
    };
    contract.run(seeds);
}

#[test]
fn the_documented_example_plays() {
    let page = project_file("docs/scenarios/siege.md");
    let example = page.split("```").nth(1).unwrap();
    plays(example.strip_prefix("toml").unwrap(), 0..5);
}

#[test]
fn the_grid_and_free_deployment_each_work_alone() {
    let zones = "[deployment]\nattackers = \"A1-K2\"\n";
    let grid = "[grid]\nrams = 9\ndefences = [{ name = \"Wait\" }]\n\
                attacks = [{ name = \"Rush\", results = [{}] }]\n";
    let stockade = scenario("stockade").replace("rounds = 6", "rounds = 1");
    plays(&format!("{stockade}{zones}"), 0..4);
    let gearless = stockade
        .replace(", gear = \"ladder\"", "")
        .replace(", gear = \"ram\"", "");
    plays(&format!("{gearless}{grid}"), 0..4);
}

#[test]
fn long_names_and_names_like_orders_play() {
    let text = scenario("castle")
        .replace("rounds = 12", "rounds = 3")
        .replace("Spearmen", "All Hallows Watch Pikebearer")
        .replace("Archers", "None Shall Pass");
    plays(&text, 0..3);
}

#[test]
fn each_fault_is_explained() {
    let castle = scenario("castle");
    for (good, bad, message) in [
        ("rounds = 12", "rounds = 0", "from 1 to 50"),
        ("rounds = 12", "rounds = 12\nmoat = true", "is not a key"),
        ("rounds = 12", "rounds = 12\nwall_strength = 6", "SI-5"),
        (
            " 1 .............",
            " 1 ......,......",
            "Row 1 must be all field",
        ),
        (
            " 6 .TWWWWGWWWWT.",
            " 6 .TWWWWWWWWWT.",
            "the one at C6 has 9",
        ),
        (" 6 .TWWWWGWWWWT.", " 6 .TTWWWGWWWWT.", "joins another"),
        (",,K,,", ",,KK,", "at most one keep"),
        (
            "at = \"G6\", doors",
            "at = \"G7\", doors",
            "The gate at G6 has no doors",
        ),
        ("doors = 2", "doors = 99", "from 0 to 20"),
        ("\"G6, G8\"", "\"G5\"", "An objective is within the walls"),
        ("\"G6, G8\"", "\"C7-K9\"", "at most 6"),
        ("rally_point = \"G8\"", "rally_point = \"F6\"", "SI-16"),
        ("\"A1-M3\"", "\"A1-M6\"", "is in the field"),
        ("\"A4-M5\"", "\"A3-M5\"", "Keep the two apart"),
        ("sally = \"A4-M5\"", "", "A sally needs cells"),
        (
            "[\"F6\", \"H6\"]",
            "[\"F6\", \"F6\"]",
            "2 different wall cells",
        ),
        ("[\"F6\", \"H6\"]", "[\"F6\", \"G6\"]", "SI-13"),
        ("{ ladders = 4 }, ", "", "one result for each"),
        ("name = \"Engines\"", "name = \"escalade\"", "listed twice"),
        ("name = \"Mob\"\n", "name = \"Mob 2\"\n", "without digits"),
        ("count = 20", "count = 0", "from 1 to 40"),
        (
            "number = 22",
            "number = 2",
            "Guards 2 has this number already",
        ),
        (
            "\"Raiders\", at",
            "\"Riders\", at",
            "Did you mean \"Raiders\"?",
        ),
        ("at = \"E3\"", "at = \"F3\"", "Another unit is in F3"),
        ("at = \"E3\"", "at = \"E4\"", "in the attacker's zone"),
        ("at = \"E6\"", "at = \"E5\"", "must start within the walls"),
        (
            "at = \"E3\"",
            "at = \"E3\", gear = \"ram\"",
            "only when there is no grid",
        ),
        (
            "[[sides]]\n",
            "[[sides]]\nname = \"Crows\"\nunits = [{ number = 99, name = \"Mob\", at = \"A1\" }]\n[[sides]]\n",
            "need two [[sides]]",
        ),
    ] {
        assert!(castle.contains(good), "{good}");
        let told = problems::<Siege>(&castle.replacen(good, bad, 1));
        assert!(told.contains(message), "{bad}: {told}");
    }
}

#[test]
fn faults_are_reported_together() {
    let text = scenario("stockade")
        .replace("rounds = 6", "rounds = 6\nwall_strength = 9")
        .replace("\"H2\"", "\"H5\"");
    let told = problems::<Siege>(&text);
    assert!(
        told.contains("stronger than a wall") && told.contains("must start in the field"),
        "{told}"
    );
}
