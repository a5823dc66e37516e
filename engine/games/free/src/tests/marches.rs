//! FR-39: marches of many turns.

use sandtable_core::{Missions, Ruleset, missions::Deed};

use super::*;

const COLUMN: [&[&str]; 3] = [
    &["Foot A1 3 1", "Horse A2 5 1", "Fort A3 0 1"],
    &["Train A5 1 1"],
    &["Guns L5 8 1"],
];

#[test]
fn one_order_marches_a_command_until_it_arrives() {
    let rules = command("", COLUMN);
    let mut game = Table::seeded(&rules, 0);
    turn(&mut game, &["march all to J1", "", ""]);
    has(&words(&game, Viewer::at(ASH)), "Foot at D1 bound for J1");
    (0..2).for_each(|_| turn(&mut game, &["", "", ""]));
    let cells = ["Foot", "Horse", "Fort", "Train"].map(|name| cell(&game, name));
    assert_eq!(cells, ["J1", "J1", "A3", "A5"]);
    assert!(!words(&game, Viewer::at(ASH)).contains("bound for"));
}

#[test]
fn a_march_ends_on_contact_or_with_another_order_or_a_ruling() {
    let rules = command("", COLUMN);
    let mut begun = Table::seeded(&rules, 0);
    turn(&mut begun, &["march Foot to L1", "", "move Guns G2"]);

    let mut game = begun.clone();
    turn(&mut game, &["", "", ""]);
    has(
        &game.told(Viewer::at(ASH)),
        "has ended the march of Blue Foot.",
    );
    assert!(!game.told(Viewer::at(CEDAR)).contains("march"));
    turn(&mut game, &["", "", ""]);
    assert_eq!(cell(&game, "Foot"), "G1");

    for (order, end) in [("hold all", "D1"), ("move Foot D2", "D2"), ("", "C3")] {
        let mut game = begun.clone();
        if order.is_empty() {
            rule(&mut game, "move Foot to C3");
        }
        turn(&mut game, &[order, "", ""]);
        turn(&mut game, &["", "", ""]);
        assert_eq!(cell(&game, "Foot"), end);
    }
}

#[test]
fn carry_on_leaves_a_march_alone() {
    let rules = command("", COLUMN);
    let view = Table::seeded(&rules, 0).view_of(ASH);
    let deeds = rules.deeds(&view, &rules.parse(&view, "march Foot L1").unwrap());
    assert!(matches!(deeds[..], [(_, Deed::Moved { from, to })] if from == to));
}
