//! Tags, orders and rulings under awkward names.

use sandtable_core::{Point, Ruleset, Ruling, Viewer};
use sandtable_suite::awkward_names;

use super::*;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Frodo", "Sam", "Merry", "Pippin", "Aragorn", "Gimli", "Uruks", "Goblins", "Gollum",
        "Legolas", "Boromir", "Boats",
    ];
    awkward_names::<Forest>(&scenario("fellowship"), &names);
}

/// The Fellowship with names that begin alike, and that begin like places.
fn namesakes() -> Forest {
    let mut text = scenario("fellowship");
    for (old, new) in [
        ("Frodo", "Pettigrew"),
        ("Sam", "Pegram"),
        ("Merry", "C3"),
        ("Pippin", "7N"),
        ("Aragorn", "Peter"),
        ("Uruks", "Wolves"),
        ("Goblins", "Wights"),
    ] {
        text = text.replace(&format!("\"{old}\""), &format!("\"{new}\""));
    }
    load(&text, &options(3, &[]))
}

/// The tags on the table, with enough bands for numbers of two digits.
fn crowded_tags(rules: &Forest) -> Vec<String> {
    let mut game = Table::seeded(rules, 0);
    for _ in 0..10 {
        game.band("Wolves", 1, "7C").band("Wights", 1, "8C");
    }
    let table = rules.scene(&game.view(Viewer::Umpire)).boards.remove(0);
    for name in ["Pettigrew", "Pegram", "Peter", "C3", "7N", "Wolves 10"] {
        assert!(table.counters.iter().any(|it| it.name == name), "{name}");
    }
    table.counters.into_iter().map(|it| it.tag).collect()
}

#[test]
fn no_two_counters_share_a_tag() {
    let tags = crowded_tags(&namesakes());
    for (place, tag) in tags.iter().enumerate() {
        let is_twin = |other: &String| words::same(other, tag);
        assert!(!tags[..place].iter().any(is_twin), "{tag} is used twice");
    }
}

#[test]
fn no_tag_reads_as_a_place() {
    let rules = namesakes();
    for tag in crowded_tags(&rules) {
        let is_place = tag.parse::<Point>().is_ok() || rules.read_spot(&tag).is_ok();
        assert!(!is_place, "{tag} is a place");
    }
}

#[test]
fn orders_and_rulings_find_a_piece_by_its_tag() {
    let rules = namesakes();
    let mut game = empty(&rules);
    game.party(LEGOLAS, "7C", FULL).band("Wolves", 1, "7C");
    let view = game.view_of(LEGOLAS);
    for (typed, meant) in [
        ("convince Pg", "convince Pegram"),
        ("track Pt", "track Pettigrew"),
        ("attack 1Wo with Le", "attack Wolves 1 with Legolas"),
    ] {
        assert_eq!(
            rules.print(&view, &rules.parse(&view, typed).unwrap()),
            meant
        );
    }

    let piece = "1Wo".to_owned();
    game.rule(&Ruling::Remove { piece }).unwrap();
    assert_eq!(game.state.layout.bands, []);
}
