//! Which piece an order names, when names run into each other and into the order's own words.

use super::*;

const NAMES: [&str; 9] = [
    "Thegn",
    "Thegn Tostig",
    "Thrall",
    "Drag",
    "Dragon",
    "Men",
    "Men at Arms",
    "All Stars",
    "Cub Athelstan",
];

fn piece(words: &mut Words) -> Result<&'static str, Refusal> {
    words.name("a piece", NAMES.map(|name| (name, name)))
}

/// Reads "PIECE on PIECE", with any joiner or none.
fn pair(text: &str) -> Result<[&'static str; 2], Refusal> {
    read(text, |words| {
        let first = words.word_or(&["all"], piece)?.unwrap_or("all");
        words.take(&["to", "at", "on"]);
        Ok([first, piece(words)?])
    })
}

#[test]
fn a_name_does_not_swallow_the_next_word() {
    for (text, meant) in [
        ("Thegn to Thrall", ["Thegn", "Thrall"]),
        ("thegn tostig to thegn", ["Thegn Tostig", "Thegn"]),
        ("Thegn Tos to Cub Ath", ["Thegn Tostig", "Cub Athelstan"]),
        ("Thegn to Thegn Tos", ["Thegn", "Thegn Tostig"]),
        ("Drag on Dragon", ["Drag", "Dragon"]),
        ("Men at Thrall", ["Men", "Thrall"]),
        ("Men at Arms at Men", ["Men at Arms", "Men"]),
        ("all on Men", ["all", "Men"]),
        ("All Stars on Men", ["All Stars", "Men"]),
        ("Thegn, Tostig", ["Thegn", "Thegn Tostig"]),
        ("“Thegn” \"Tostig\".", ["Thegn", "Thegn Tostig"]),
    ] {
        assert_eq!(pair(text), Ok(meant), "{text}");
    }
}

#[test]
fn a_joiner_settles_no_doubt() {
    let refusal = pair("Th to Men").unwrap_err().reason;
    assert!(refusal.contains("could be Thegn, Thegn Tostig or Thrall"));
}

#[test]
fn an_own_name_beats_a_tag_and_a_spelling_beats_a_likeness() {
    let names = [(1, "Heavy Cavalry"), (1, "HC"), (2, "H.C.")];
    assert_eq!(find("HC", "a piece", names), Ok(2));
    let names = [(1, "Rene"), (2, "René")];
    assert_eq!(find("rené", "a piece", names), Ok(2));
    assert!(find("Rène", "a piece", names).is_err());
}
