//! The shipped scenarios' numbers, and files that are wrong or extreme.

use sandtable_core::Side;
use sandtable_suite::Contract;

use super::{contract::invariant, *};

#[test]
fn points_are_computed_from_the_kit() {
    for (rules, each, totals) in [
        (&*FORD, &[12, 9, 7, 6, 4, 13, 10, 7, 5][..], [56, 74]),
        (&*FOLD, &[6, 5, 4, 5, 7, 4, 4, 6], [20, 21]),
        (&*MULE, &[12, 8, 7, 9, 10, 6, 4, 5, 5], [51, 44]),
    ] {
        let costs = rules
            .roster
            .entries()
            .iter()
            .map(|kind| kind.points(rules.army(kind.side).motivation));
        assert_eq!(costs.collect::<Vec<_>>(), each);
        let board = rules.listed_board();
        let total = |side| {
            board
                .of(side)
                .map(|(_, figure)| rules.points(figure.who))
                .sum::<u16>()
        };
        assert_eq!(Side::BOTH.map(total), totals);
    }
}

#[test]
fn the_ford_roster_has_its_printed_numbers() {
    let board = FORD.listed_board();
    let numbers = board
        .figures
        .iter()
        .filter(|figure| figure.who.number == 1)
        .map(|figure| {
            let kind = FORD.kind(figure.who);
            [
                kind.armour.pace,
                FORD.blade(figure).modifier,
                kind.melee_defence(),
                kind.armour.defence,
            ]
        });
    let (axe, spear, bow) = ([5, 3, 2, 3], [6, 2, 2, 2], [8, 0, 1, 1]);
    assert_eq!(
        numbers.collect::<Vec<_>>(),
        [
            [5, 2, 3, 3],
            axe,
            [8, 2, 1, 1],
            spear,
            bow,
            axe,
            axe,
            spear,
            bow
        ]
    );
}

fn keeps_the_contract(id: &str, text: &str, seeds: std::ops::Range<u64>) {
    Contract {
        id,
        rules: &load(text),
        invariant: &invariant,
    }
    .run(seeds);
}

#[test]
fn the_manuals_example_can_be_played() {
    let page = suite::project_file("docs/scenarios/skirmish.md");
    let example = page
        .split("```toml\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next());
    keeps_the_contract("example", example.expect("the page has an example"), 0..5);
}

#[test]
fn a_crowded_table_of_long_names_can_be_played() {
    let name = "Wwwwwwwwwwwwwwwwwwwwwwwwwwww";
    let text = format!(
        r#"ruleset = "skirmish"
        title = "Crush"
        briefing = "There is no room."
        turns = 2
        map = '''
            *~.~
            R#~=
            t~:~'''
        armours = [{{ name = "wings", cost = 0, defence = 6, move = 16, cavalry = true }}]
        [[sides]]
        name = "{name}"
        motivation = 0
        hides_in = "A1-D3"
        figures = [{{ name = "{name}", count = 2, bruiser = 5, at = ["A2", "A3"] }}, {{ name = "X", armour = "wings", at = ["A1"] }}]
        [[sides]]
        name = "Y"
        motivation = 6
        enters_at = "D1"
        figures = [{{ name = "{name}", count = 24, missile = "longbow", armour = "wings", tough = 5 }}]"#
    );
    keeps_the_contract("crush", &text, 0..10);
}

#[test]
fn faults_are_named_with_a_cure() {
    let ford = suite::scenario("ford");
    for (right, wrong, message) in [
        ("turns = 20", "turns = 0", "from 1 to 60"),
        (
            "\"long spear\"",
            "\"long spaer\"",
            "Did you mean \"long spear\"?",
        ),
        ("count = 3", "count = 24", "A side has from 1 to 24 figures"),
        ("bruiser = 2", "bruiser = 9", "from 0 to 5"),
        ("bruiser = 2", "points = 12", "is not a key"),
        ("name = \"Huscarl\"", "name = \"fyrd\"", "has Fyrd already"),
        ("name = \"Huscarl\"", "name = \"Huscarl 1\"", "Use no digit"),
        ("name = \"Vikings\"", "name = \"Saxons\"", "different names"),
        ("[\"K11\"]", "[\"J9\"]", "J9 holds another figure"),
        ("[\"K11\"]", "[\"K12\"]", "K12 is not cover"),
        ("[\"K11\"]", "[\"Z1\"]", "off the map"),
        ("[\"K11\"]", "[]", "a point for each figure"),
        ("\"X12-X13\"", "\"W12-X13\"", "on one edge"),
        ("enters_at = ", "hides_in = ", "Only one side may hide"),
        ("march = [", "march = [\"Thrall\", ", "only 2 of these"),
        ("first = \"Vikings\"", "first = \"Danes\"", "is not a side"),
        ("\"mail and shield\"", "\"heavy cavalry\"", "may not enter"),
        ("============HH", "======?=====HH", "not a map sign"),
    ] {
        assert!(ford.contains(right), "{right}");
        let problems = suite::problems::<Skirmish>(&ford.replacen(right, wrong, 1));
        assert!(problems.contains(message), "{wrong}: {problems}");
    }
}

#[test]
fn all_faults_are_reported_at_once() {
    let text = suite::scenario("ford")
        .replace("\"Huscarl\"", "\"Fyrd\"")
        .replace("\"sword\"", "\"spoon\"")
        .replace("HH", "H?");
    let problems = suite::problems::<Skirmish>(&text);
    assert!(
        ["Fyrd already", "spoon", "map sign"]
            .iter()
            .all(|fault| problems.contains(fault)),
        "{problems}"
    );
}
