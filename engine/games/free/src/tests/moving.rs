//! Orders, and how pieces move together.

use sandtable_core::{Rng, Ruleset};

use super::*;

#[test]
fn pieces_move_together_and_stop_on_contact() {
    for (foot, horse, orders, ends) in [
        // The faster piece covers more of the gap.
        (
            "A2 2 1",
            "H2 6 1",
            ["move Foot C2", "move Horse B2"],
            ["B2", "C2"],
        ),
        (
            "A2 4 1",
            "F2 4 1",
            ["move Foot E2", "move Horse B2"],
            ["C2", "D2"],
        ),
        // They reach one cell at the same moment, and share it.
        (
            "A2 4 1",
            "E2 4 1",
            ["move Foot E2", "move Horse A2"],
            ["C2", "C2"],
        ),
        // Neighbours cannot swap, or walk round each other in one turn.
        (
            "A2 4 1",
            "B2 4 1",
            ["move Foot C2", "move Horse A2"],
            ["A2", "B2"],
        ),
        ("A2 4 1", "B2 4 1", ["move Foot A1 C1", ""], ["B1", "B2"]),
        // A piece can leave a contact, and one that is caught up with stops.
        ("A2 4 1", "B2 4 1", ["", "move Horse F2"], ["A2", "F2"]),
        (
            "A2 8 1",
            "D2 1 1",
            ["move Foot I2", "move Horse E2"],
            ["C2", "D2"],
        ),
        // Two rows apart, they pass.
        (
            "A1 8 1",
            "I3 8 1",
            ["move Foot I1", "move Horse A3"],
            ["I1", "A3"],
        ),
    ] {
        let (foot, horse) = (format!("Foot {foot}"), format!("Horse {horse}"));
        let rules = table(FIELD, &[("Blue", &[&foot]), ("Red", &[&horse])]);
        let mut game = Table::seeded(&rules, 0);
        turn(&mut game, &orders);
        assert_eq!(
            [cell(&game, "Foot"), cell(&game, "Horse")],
            ends,
            "{orders:?}"
        );
    }
}

#[test]
fn the_order_of_the_sides_changes_nothing() {
    let sides: [(&str, &[&str]); 3] = [
        ("Blue", &["Ant A1 4 2", "Bee A3 6 2"]),
        ("Red", &["Cat I1 4 2", "Dog I3 3 2"]),
        ("Green", &["Eel E1 2 2", "Fox E3 6 2"]),
    ];
    let map = "..m......\n....#..m.\n.........";
    let mut halts = 0;
    for grid in ["squares", "hexes"] {
        let rules = [sides, [sides[2], sides[1], sides[0]]]
            .map(|sides| load::<Free>(&text(grid, map, &sides), &Options::default()));
        for seed in 0..60 {
            let (mut games, mut rng) = (
                rules.each_ref().map(|r| Table::seeded(r, 0)),
                Rng::new(seed),
            );
            while let Some(seat) = games[0].any_due(&mut rng) {
                let view = games[0].view_of(seat);
                let order = rules[0].print(&view, &rules[0].random(&view, &mut rng));
                games[0].order(seat, &order, "");
                games[1].order(Seat(2 - seat.0), &order, "");
                halts += games[0].told(Viewer::Umpire).matches("halted").count();
                for name in ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox"] {
                    assert_eq!(cell(&games[0], name), cell(&games[1], name), "seed {seed}");
                }
            }
        }
    }
    assert!(halts > 100, "only {halts} pieces were halted");
}

#[test]
fn terrain_has_its_cost_and_one_cell_is_always_in_reach() {
    let rules = table(
        ".m...\n###..",
        &[
            ("Blue", &["Foot A1 4 1", "Guns A1 1 1"]),
            ("Red", &["Horse E2 1 1"]),
        ],
    );
    let mut game = Table::seeded(&rules, 0);
    assert!(
        game.refusal(BLUE, "move Foot D1")
            .reason
            .contains("cannot reach D1")
    );
    assert!(
        game.refusal(BLUE, "move Foot B1 A1 B1")
            .reason
            .contains("cannot reach B1")
    );
    assert!(game.refusal(BLUE, "move Foot A2").reason.contains("Lake"));
    assert!(
        game.refusal(BLUE, "move Guns C1")
            .reason
            .contains("cannot reach")
    );
    turn(&mut game, &["move Foot C1;mo guns to old mill", ""]);
    assert_eq!([cell(&game, "Foot"), cell(&game, "Guns")], ["C1", "B1"]);
}

#[test]
fn orders_can_be_changed_until_the_last_side_is_ready() {
    let rules = table(
        FIELD,
        &[
            ("Blue", &["Foot A1 3 1", "Guns A3 3 1"]),
            ("Red", &["Horse I2 1 1"]),
        ],
    );
    let mut game = Table::seeded(&rules, 0);
    turn(
        &mut game,
        &["move Foot D1;move Guns D3;note Burn the mill;erase"],
    );
    assert_eq!(game.refusal(BLUE, "ready").clause, Some("FR-7"));
    for order in [
        "move Foot A2",
        "hold Guns",
        "Note: **Spare** the mill, @everyone!",
    ] {
        game.order(BLUE, order, "");
    }
    game.order(RED, "ready", "")
        .expect("Blue wrote: “**Spare** the mill, @everyone!”");
    assert!(!game.told(Viewer::Umpire).contains("Burn"));
    assert_eq!([cell(&game, "Foot"), cell(&game, "Guns")], ["A2", "A3"]);
    assert_eq!(game.state.staffs[0].notes, [""; 0]);
}

#[test]
fn bad_orders_say_what_to_do() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot A1 3 1"]), ("Red", &["Horse I2 1 1"])],
    );
    let mut game = Table::seeded(&rules, 0);
    for (order, reason) in [
        ("", "Name an order"),
        ("charge", "is not an order"),
        ("move Horse to H2", "is not one of your pieces. Try Foot."),
        ("move Foot", "Add a place"),
        ("move Foot to Z9", "off the board"),
        ("move Foot to A1", "there already"),
        (&format!("move Foot {}", "A1 ".repeat(25)), "at most 24"),
        ("note", "from 1 to 400"),
        (&format!("note {}", "x".repeat(401)), "from 1 to 400"),
        ("erase", "no notes"),
    ] {
        let refusal = game.refusal(BLUE, order).reason;
        assert!(refusal.contains(reason), "{order}: {refusal}");
    }
    for _ in 0..6 {
        game.order(BLUE, "note again", "");
    }
    assert!(
        game.refusal(BLUE, "note again")
            .reason
            .contains("at most 6")
    );
}

#[test]
fn a_move_by_way_of_a_cell_ends_at_its_goal() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot A1 9 1"]), ("Red", &["Horse I2 1 1"])],
    );
    let view = Table::seeded(&rules, 0).view_of(BLUE);
    for (typed, stops) in [
        ("to C1 via A3", "A3 C1"),
        ("to C1 via A3 and B3", "A3 B3 C1"),
        ("via A3 to C1", "A3 C1"),
        ("to A3 via B3 to C1", "A3 B3 C1"),
    ] {
        let order = rules.parse(&view, &format!("move Foot {typed}")).unwrap();
        assert_eq!(rules.print(&view, &order), format!("move Foot to {stops}"));
    }
}

#[test]
fn common_words_and_tags_are_understood_and_a_note_keeps_its_signs() {
    let rules = table(
        FIELD,
        &[("Blue", &["Foot A1 9 1"]), ("Red", &["Horse I2 1 1"])],
    );
    let view = Table::seeded(&rules, 0).view_of(BLUE);
    for (typed, meant) in [
        ("end turn", "ready"),
        ("done", "ready"),
        ("Foot hold", "hold Foot"),
        ("Fo move to Old Mill", "move Foot to B1"),
        ("note -> hold the \"mill\"", "note -> hold the \"mill\""),
    ] {
        let order = rules.parse(&view, typed).unwrap();
        assert_eq!(rules.print(&view, &order), meant);
    }
}

#[test]
fn a_button_toward_a_place_leaves_the_least_way_to_go() {
    let toward = |map, foot| {
        let rules = table(map, &[("Blue", &[foot]), ("Red", &["Horse A2 0 0"])]);
        let menu = rules.menu(&Table::seeded(&rules, 0).view_of(BLUE), "/{'Piece':'Fo'}");
        let mut labels = menu.unwrap().choices.into_iter().map(|choice| choice.label);
        labels.find(|label| label.starts_with("Toward Old Mill"))
    };
    // From the marsh at D1 the mill is 2 away, and from D2 it is 3.
    let label = toward("...m..\n..m..#", "Foot F1 4 0");
    assert_eq!(label.as_deref(), Some("Toward Old Mill, D1"));
}
