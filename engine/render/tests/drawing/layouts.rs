//! What a picture frames, and where it puts what would collide.

use sandtable_core::{
    Icon, Point, Shape, Side,
    scene::{At, Board, Counter, Ground, Ink, Look, Mark},
};
use sandtable_render::layout::{BoardLayout, Kind, Thing};

use crate::{SHAPES, board, fyrd, meadow, place, scene};

fn measured(board: &Board) -> BoardLayout {
    let layout = sandtable_render::layout(&scene(board.clone()));
    let layout = layout.unwrap().boards.remove(0);
    assert!(layout.overlaps().is_empty(), "{:?}", layout.overlaps());
    layout
}

fn texts(layout: &BoardLayout, kind: Kind) -> Vec<&str> {
    let things = layout.things.iter().filter(|thing| thing.kind == kind);
    things.map(|thing| thing.text.as_str()).collect()
}

fn piece(at: Point, side: u8, tag: &str) -> Counter {
    Counter::new(at, Side(side), Icon::Pikeman, "Foot", tag)
}

fn letter(at: &str, letter: char) -> Mark {
    let (at, label) = (place(at).into(), String::new());
    Mark::Letter { at, letter, label }
}

#[test]
fn overlaps_are_found() {
    let mut layout = measured(&Board {
        counters: vec![fyrd("B2", 0)],
        ..meadow(3)
    });
    layout.things.push(Thing {
        kind: Kind::Letter,
        counter: None,
        ..layout.things[0].clone()
    });
    assert_eq!(
        layout.overlaps()[0].map(|it| it.kind),
        [Kind::Counter, Kind::Letter]
    );
}

#[test]
fn each_of_eighty_pieces_in_a_crowd_on_the_largest_map_has_a_close_up() {
    for shape in SHAPES {
        let mut board = board(shape, 78, 78, |_| Ground::Open);
        let cells = Point::new(68, 70).rectangle(Point::new(77, 77));
        let numbered = |(at, number): (Point, u8)| Counter {
            strength: Some((30, 40)),
            ..piece(at, number / 40, &format!("W{number}"))
        };
        board.counters = cells.zip(0..).map(numbered).collect();
        assert_eq!(texts(&measured(&board), Kind::Counter).len(), 80);

        for index in 0..80 {
            board.subject = Some(board.counters[index].at);
            let shown = measured(&board).counters[index];
            assert!(
                shown.width >= Some(28.0) && shown.tag >= Some(9.0),
                "{shown:?}"
            );
        }
    }
}

#[test]
fn a_close_up_takes_letters_before_the_focus_and_marks_the_rest_at_the_edge() {
    let board = Board {
        counters: vec![
            piece(place("T20"), 0, "Me"),
            piece(place("M20"), 1, "Foe"),
            piece(place("T1"), 0, "Pal"),
        ],
        marks: vec![letter("AA20", 'A'), letter("T39", 'B')],
        focus: vec![place("M20").into()],
        subject: Some(place("T20").into()),
        viewer: Some(Side(0)),
        ..meadow(40)
    };
    let layout = measured(&board);
    let letters = layout.things.iter().filter(|it| it.kind == Kind::Letter);
    let inside = letters.map(|it| (it.text.as_str(), layout.frame.contains(it.place.center())));
    assert_eq!(Vec::from_iter(inside), [("A", true), ("B", false)]);
    assert_eq!(texts(&layout, Kind::Signpost), ["Foe"]);

    let wide = measured(&Board {
        subject: None,
        ..board
    });
    assert!(wide.is_cropped && wide.counters[1].width.is_some());
}

#[test]
fn a_squad_has_one_tag_even_when_its_leader_is_out_of_the_frame() {
    let figure = |at, states| Counter {
        group: Some("7".into()),
        states,
        ..piece(place(at), 0, "")
    };
    let mut board = Board {
        counters: vec![
            figure("B2", vec![Look::Unlabelled]),
            figure("C2", vec![Look::Unlabelled]),
            figure("T2", vec![]),
        ],
        ..meadow(24)
    };
    assert_eq!(texts(&measured(&board), Kind::Tag), ["7"]);
    board.subject = Some(place("A2").into());
    let layout = measured(&board);
    assert_eq!(layout.counters[2].width, None);
    assert_eq!(texts(&layout, Kind::Tag), ["7"]);
}

#[test]
fn a_stack_is_one_pile_for_each_side_and_its_close_up_lists_it() {
    let mut board = board(Shape::Hexes, 26, 26, |_| Ground::Open);
    let at = place("M13");
    board.counters = (0..7).map(|n| piece(at, n / 5, &format!("P{n}"))).collect();
    board.counters[1].states.push(Look::Selected);
    board.subject = Some(at.into());

    let layout = measured(&board);
    assert_eq!(texts(&layout, Kind::Tag), ["P1", "P6"]);
    let is_read =
        |it: &sandtable_render::layout::Showing| it.width >= Some(28.0) && it.tag.is_some();
    assert!(layout.counters.iter().all(is_read), "{:?}", layout.counters);
}

#[test]
fn a_place_keeps_its_name_under_a_crowd() {
    let cells = place("K11").rectangle(place("O15"));
    let board = Board {
        counters: cells.map(|at| piece(at, 0, "Fo")).collect(),
        marks: vec![
            letter("M13", 'A'),
            Mark::Label {
                at: At(12.0, 12.75),
                text: "Cemetery Hill".into(),
                ink: Ink::Plain,
                size: 0.42,
                of: Some(place("M13")),
            },
        ],
        ..meadow(26)
    };
    let layout = measured(&board);
    assert_eq!(texts(&layout, Kind::PlaceName), ["Cemetery Hill"]);
    assert_eq!(texts(&layout, Kind::Letter), ["A"]);
    assert!(layout.counters.iter().all(|shown| shown.tag >= Some(8.0)));
}
