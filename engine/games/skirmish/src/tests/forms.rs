//! What the table of forms gives without being asked: common words, tags and completions.

use sandtable_core::{Ruleset, forms};

use super::*;

#[test]
fn common_words_tags_and_the_figure_first_are_understood() {
    let setting_up = Table::seeded(&*FORD, 0);
    let fighting = arrange(&FORD, SAXONS, 5, "Huscarl: K11, Thrall 1: O12");
    for (table, typed, meant) in [
        (&setting_up, "done", "ready"),
        (&setting_up, "deploy random", "shuffle"),
        (&fighting, "done", "pass"),
        (
            &fighting,
            "Huscarl strike 1Th",
            "strike Huscarl at Thrall 1",
        ),
        (
            &fighting,
            "strike Hu at the Viking Thrall 1",
            "strike Huscarl at Thrall 1",
        ),
    ] {
        let view = table.view_of(SAXONS);
        assert_eq!(FORD.print(&view, &FORD.parse(&view, typed).unwrap()), meant);
    }
}

#[test]
fn a_half_typed_order_is_completed() {
    let view = Table::seeded(&*FORD, 0).view_of(SAXONS);
    let complete = |typed| forms::complete(&*FORD, &view, typed);
    assert_eq!(complete("shu"), ["shuffle"]);
    assert_eq!(
        complete("strike hus")[..2],
        ["strike Huscarl", "strike hus at Warlord"]
    );
    assert_eq!(complete("strike hus at war"), ["strike hus at Warlord"]);
}
