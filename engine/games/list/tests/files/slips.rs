//! The slips that authors really make are each told once, with the line, the cause and the cure.

use std::time::Duration;

use sandtable_core::Options;
use sandtable_games::Trial;

const TABLE: &str = r#"ruleset = "free"
title = "The Weir"
briefing = "Hold the weir."
turns = 3
map = '''
   ABCD
 1 ....
 2 .~~.
 3 ....
'''
[[terrain]]
sign = "."
name = "Field"
look = "open"
[[terrain]]
sign = "~"
name = "River"
look = "river"
impassable = true
[[sides]]
name = "North"
[[sides.pieces]]
name = "Foot"
at = "A1"
move = 2
sight = 2
strength = 12
[[sides]]
name = "South"
pieces = [{ name = "Horse", at = "D1", move = 3, sight = 2 }]
"#;

/// Asserts that a change to the table gives just one fault, on this line and with these words.
#[track_caller]
fn is_told(sound: &str, slip: &str, line: u8, words: &str) {
    let text = TABLE.replacen(sound, slip, 1);
    let Err(problems) = Trial::of(&text, Duration::ZERO) else {
        panic!("{slip} is accepted");
    };
    let told = problems.explain("weir", &text);
    assert_eq!(problems.list().len(), 1, "{told}");
    assert!(told.contains(&format!("weir:{line}:")), "{told}");
    assert!(told.contains(words), "{told}");
}

#[test]
fn row_numbers_that_are_given_are_right() {
    is_told(" 2 .~~.\n", "", 8, "row 2 of the map, and is numbered 3");
    is_told(" 3 .", " 2 .", 9, "row 3 of the map, and is numbered 2");
    is_told(" 1 .", " 0 .", 7, "row 1 of the map, and is numbered 0");
    is_told(" 3 .", " 4\n 3 .", 9, "no cells");
    let bare = TABLE.replace("   ABCD\n 1", "").replace(" 2 .", ".");
    assert!(Trial::of(&bare, Duration::ZERO).is_ok());
}

#[test]
fn column_letters_that_are_given_are_right() {
    for letters in ["ABC", "ABCDE", "ABDE", "BCDE", "a b c"] {
        is_told("ABCD", letters, 6, "4 columns, so its letters are ABCD");
    }
}

#[test]
fn a_stored_map_is_read_as_it_was_whatever_its_labels() {
    let text = TABLE.replace(" 3 .", " 7 .").replace("ABCD", "ABC");
    assert!(sandtable_games::load(&text, &Options::default()).is_ok());
}

#[test]
fn text_over_several_lines_needs_triple_quotes() {
    let cure = "briefing = \"\"\"";
    is_told("the weir.", "the weir.\nThen go home.", 3, cure);
    is_told("the weir.", "the weir.\n\nIt's wet, so\nhurry.", 3, cure);
    is_told("the weir.\"", "the\nweir.\" # Soon.", 3, cure);
    is_told("the weir.\"", "the weir.", 3, "no closing quote");
    is_told("the weir.", "the \"old\" weir.", 3, "quote inside");
    is_told("the weir.", "the N\\W weir.", 3, "backslash");
    is_told("....\n'''", "....", 5, "never closed");
}

#[test]
fn a_bare_word_is_given_its_cure() {
    is_told("true", "yes", 19, "impassable = true");
    is_told("true", "Off", 19, "impassable = false");
    is_told("\"Foot\"", "Old Guard", 23, "name = \"Old Guard\"");
    is_told("\"D1\"", "D1", 30, "at = \"D1\"");
    is_told("turns = 3", "turns: 3", 4, "turns = 3");
    is_told("turns = 3", "turns =", 4, "\"turns\" has no value");
    is_told("turns = 3", "turns = 3\nturns = 4", 5, "given twice");
}

#[test]
fn a_lost_bracket_is_told_once_where_it_belongs() {
    is_told("\"A1\"", "[\"A1\"", 24, "never closed. End it with ]");
    is_told("2 }]", "2 ]", 30, "never closed. End it with }");
    is_told("[[terrain]]", "[[terrain]", 11, "never closed");
    is_told("\"A1\"", "\"A1\", \"B1\"", 24, "at = [\"A1\", \"B1\"]");
    is_told("turns", "// Short.\nturns", 4, "A comment starts with #");
}

#[test]
fn a_number_is_told_its_spelling_and_its_limits() {
    is_told("= 12", "= 1,200", 27, "strength = 1200");
    is_told("= 12", "= 1 200", 27, "strength = 1200");
    is_told("= 12", "= 012", 27, "strength = 12");
    is_told("move = 2", "move = 2\"", 25, "move = 2");
    is_told("move = 2", "move = 2 cells", 25, "move = 2");
    is_told("move = 3", "move = 1,200", 30, "move = 1200");
    for number in ["0", "1000000", "-1", "99999999999999999999", "1.5", "\"a\""] {
        is_told("= 12", &format!("= {number}"), 27, "from 1 to 999");
    }
}
