//! Scenario files and typed orders, good and bad.

use sandtable_core::Ruleset;

use super::*;

pub fn documented_example() -> String {
    let page = sandtable_suite::project_file("docs/scenarios/hammer.md");
    page.split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml")
        .to_owned()
}

#[test]
fn faults_are_explained() {
    for (from, to, expected) in [
        ("turns = 6", "turns = 0", "from 1 to 60"),
        (
            "turns = 6",
            "turns = 6\ngrid = 'hexes'",
            "A home edge is east or west",
        ),
        ("turns = 6", "turns = 6\nweather = 1", "is not a key"),
        ("3 . . h", "3 . . x", "not a map sign"),
        ("3 . . h", "3 . . ~", "is a river"),
        ("areas = \"C3\"", "attacker = 'Orcs'", "needs areas"),
        (
            "areas = \"C3\"",
            "areas = 'C3'\nattacker = 'Ogres'",
            "not a side",
        ),
        ("areas = \"C3\"", "areas = 'A1-E5'", "at most 12"),
        ("\"Orcs\"", "'Elves'", "different names"),
        ("\"north\"", "'south'", "different home edges"),
        ("A1-E1", "A1-E5", "Keep their zones apart"),
        ("A1-E1", "A1-C1", "no room here for Troll"),
        ("count = 3", "count = 24", "from 1 to 24 units"),
        ("sp = 5", "sp = 13", "from 1 to 12"),
        ("sp = 5", "move = 9", "from 1 to 8"),
        ("sp = 5", "quality = 'elite'", "never elite"),
        ("sp = 5", "spells = ['mist']", "Only a Mage"),
        ("sp = 5", "traits = ['greek_fire']", "Only a Siege Engine"),
        (
            "\"Troll\"",
            "'Heavy Infantry 2'",
            "has Heavy Infantry 2 already",
        ),
        (
            "rides = \"Griffin\"",
            "rides = 'Archers 1'",
            "not a riderless",
        ),
        (
            "\"light_infantry\"",
            "'hero'",
            "neither a character nor a flier",
        ),
    ] {
        let problems = sandtable_suite::problems::<Hammer>(&documented_example().replace(from, to));
        assert!(problems.contains(expected), "{to}: {problems}");
    }
    let two = sandtable_suite::problems::<Hammer>(
        &documented_example()
            .replace("sp = 5", "sp = 0")
            .replace("turns = 6", "turns = 61"),
    );
    assert_eq!(two.matches("error").count(), 2);
}

#[test]
fn typed_orders_are_forgiving() {
    let game = arrange(
        SQUARES,
        "",
        &[
            "heavy_infantry C5 N",
            "mage C5 N, spells = ['mist']",
            "dragon",
        ],
        &["heavy_infantry C3 S"],
    );
    let view = game.view_of(BLUE);
    for (typed, meant) in [
        ("MOV heavy c 4 w", "move Heavy Infantry to C4 facing W"),
        ("charge HI He.", "attack Heavy Infantry on Heavy Infantry"),
        ("cast mage shroud in mist on c3", "cast Mage mist at C3"),
        ("enter dra C12", "fly Dragon to C12"),
        ("end turn", "end"),
    ] {
        assert_eq!(
            game.rules
                .print(&view, &game.rules.parse(&view, typed).unwrap()),
            meant
        );
    }
    for (typed, advice) in [
        ("", "Name an order"),
        ("dance", "not an order"),
        ("move hevy C4", "not one of your units"),
        ("move heavy Z99", "off the board"),
        ("move heavy C4 quickly", "makes sense up to"),
        ("face heavy NE", "N, E, S or W"),
        ("ahead dragon 999", "not a number of areas"),
        ("ahead dragon 255", "must be in the air"),
        ("move heavy C3 via A1", "share an edge"),
        ("swoop heavy on heavy", "only a flier"),
        ("cast mage fireball at heavy", "does not know"),
        ("place heavy C4", "deployment is over"),
    ] {
        let refusal = game.refusal(BLUE, typed);
        assert!(refusal.reason.contains(advice), "{typed}: {refusal}");
    }
    assert!(game.refusal(RED, "end").reason.contains("not your move"));
}

#[test]
fn deployment_can_be_adjusted() {
    let mut game = Table::start(shipped("fords"), "");
    game.blue("deploy standard", "")
        .is("Commander", "A7 N 6")
        .is("Rabble", "F7 N 2");
    game.blue("place rabble B7 facing W", "")
        .is("Rabble", "B7 W 2")
        .is("Blue Heavy Infantry 1", "F7 N 4");
    game.blue("move commander B7", "")
        .is("Rabble", "B7 W 2")
        .bars("place rabble B6", "HA-128")
        .bars("attack cavalry hero", "HA-128");
}
