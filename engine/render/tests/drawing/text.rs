//! Boards and strips as text.

use sandtable_core::{
    Shape, Side,
    scene::{Board, Face, Ground, Ink, Item, Lines, Look, Mark, ReachKind, Row, Strip},
};
use sandtable_render::text;

use crate::{board, fyrd, meadow, place};

fn crossing(shape: Shape) -> Board {
    let mut board = board(shape, 3, 2, |cell| {
        if cell.x == 1 {
            Ground::Creek
        } else {
            Ground::Open
        }
    });
    board.counters = vec![fyrd("A1", 0), fyrd("C2", 1)];
    board.counters[1].states.push(Look::Hidden);
    board.counters[1].strength = Some((2, 3));
    board.marks.push(Mark::Letter {
        at: place("B2").into(),
        letter: 'A',
        label: String::new(),
    });
    board
}

#[test]
fn a_plain_board_has_coordinates_tags_letters_and_a_legend() {
    let expected = [
        "   A   B   C",
        " 1 F1  ~   .",
        " 2 .   >A  f1",
        ". open  ~ creek",
        "F1 Fyrd 1 A1",
        "f1 Fyrd 1 C2 (2/3, hidden)",
        ">A B2",
    ];
    assert_eq!(
        text::board(&crossing(Shape::Squares), false),
        expected.join("\n")
    );
}

#[test]
fn even_rows_of_hexes_are_shifted() {
    assert!(text::board(&crossing(Shape::Hexes), false).contains("\n 2   .   >A  f1\n"));
}

#[test]
fn colour_is_for_terminals_only() {
    assert!(text::board(&crossing(Shape::Squares), true).contains("\x1b[48;5;26m"));
}

#[test]
fn a_skirmish_fits_in_one_discord_message() {
    let counters = (1..=18)
        .map(|row| fyrd(&format!("K{row}"), row % 2))
        .collect();
    let board = Board {
        counters,
        ..meadow(24)
    };
    assert!(text::board(&board, false).chars().count() < 1900);
}

#[test]
fn names_cannot_steer_a_terminal_or_end_a_code_block() {
    let mut board = crossing(Shape::Squares);
    board.counters[0].name = "```\x1b[2J\n@everyone".into();
    board.counters[0].tag = "```".into();
    let shown = text::board(&board, false);
    assert!(!shown.contains(['`', '\x1b']));
    assert_eq!(shown.lines().count(), 7);
}

#[test]
fn a_strip_shows_what_counted() {
    let item = |face, counts| Item { face, counts };
    let row = Row {
        label: "Bondi 1".into(),
        items: vec![
            item(Face::Card("9H".parse().unwrap()), true),
            item(Face::Die(2), false),
        ],
        note: "9 + 3 = 12".into(),
        ..Row::default()
    };
    let strip = Strip {
        title: "Melee".into(),
        rows: vec![row],
        footer: "A hit".into(),
    };
    assert_eq!(
        text::strip(&strip, false),
        "Melee\nBondi 1: [9♥] (2) 9 + 3 = 12\nA hit"
    );
}

#[test]
fn a_board_without_coordinates_shows_its_labels_and_who_shares_a_place() {
    let mut board = meadow(3);
    std::sync::Arc::make_mut(&mut board.map).ruling = Lines::Tiles(3);
    board.counters = vec![fyrd("B2", 0), fyrd("B2", 1)];
    board.marks.push(Mark::Label {
        at: place("A1").into(),
        text: "17".into(),
        ink: Ink::Plain,
        size: 0.5,
        of: None,
    });

    let shown = text::board(&board, false);
    assert!(shown.starts_with("17  .   .\n.   f1  .\n"), "{shown}");
    assert!(shown.contains("F1 Fyrd 1 with f1"), "{shown}");
}

#[test]
fn the_legend_gives_a_label_its_own_cell_and_a_letter_its_own_button() {
    let mut board = crossing(Shape::Squares);
    board.marks.push(Mark::Label {
        at: sandtable_core::scene::At(1.0, 0.75),
        text: "2 doors".into(),
        ink: Ink::Plain,
        size: 0.3,
        of: Some(place("B1")),
    });
    for (letter, at, label) in [('B', "A1", "Hero"), ('C', "C1", "C1, open")] {
        board.marks.push(Mark::Letter {
            at: place(at).into(),
            letter,
            label: label.into(),
        });
    }

    let shown = text::board(&board, false);
    assert!(
        shown.ends_with("2 doors B1\n>A B2  >B Hero A1  >C C1, open"),
        "{shown}"
    );
}

#[test]
fn a_close_up_names_its_overlays_and_the_enemies_beyond_its_edge() {
    let reach = |at, kind| Mark::Reach {
        cells: vec![place(at)],
        kind,
    };
    let board = Board {
        counters: vec![fyrd("A1", 0), fyrd("X20", 1)],
        marks: vec![
            reach("B1", ReachKind::Move),
            reach("B1", ReachKind::Danger),
            reach("C1", ReachKind::Strike),
            reach("C1", ReachKind::Sight),
        ],
        subject: Some(place("A1").into()),
        viewer: Some(Side(0)),
        ..meadow(24)
    };
    let shown = text::board(&board, false);
    for part in [
        " 1 F1 .¡».×'.",
        "¡ enemy can attack",
        "» can move",
        "× can strike",
        "' can see",
        "Beyond the edge: f1 X20",
    ] {
        assert!(shown.contains(part), "{part} in\n{shown}");
    }
}
