//! Roads, rivers and heights, across other ground.

use std::sync::Arc;

use sandtable_core::{
    Cells, Icon, Point, Shape,
    scene::{Board, Ground, Mark, Way, WayKind},
};
use sandtable_render::{Renderer, text};

use crate::{Pixels, SHAPES, board, fyrd, pictures::assert_distinct, place, scene};

fn lay(board: &mut Board, kind: WayKind, bends: &str) {
    let bends: Vec<Point> = bends.split(' ').map(place).collect();
    let way = Way::through(kind, board.map.grid(), &bends);
    Arc::make_mut(&mut board.map).ways.push(way);
}

fn raise(board: &mut Board, level: impl FnMut(Point) -> u8) {
    Arc::make_mut(&mut board.map).heights = Some(Cells::from_fn(board.map.grid(), level));
}

#[test]
fn every_way_and_height_shows_over_woods_and_open_ground() {
    for shape in SHAPES {
        for ground in [Ground::Open, Ground::Woods] {
            let kinds = WayKind::ALL.map(|kind| (Some(kind), 0));
            let cases = kinds.into_iter().chain([(None, 0), (None, 1), (None, 3)]);
            assert_distinct(cases, |&(kind, level)| {
                let mut board = board(shape, 4, 3, |_| ground);
                if let Some(kind) = kind {
                    lay(&mut board, kind, "A2 D2");
                }
                raise(&mut board, |cell| if cell.x > 1 { level } else { 0 });
                scene(board)
            });
        }
    }
}

#[test]
fn ways_that_stray_or_go_nowhere_are_drawn() {
    let mut board = board(Shape::Hexes, 4, 3, |_| Ground::River);
    let far = Point::new(i16::MAX, i16::MIN);
    let paths = [
        vec![],
        vec![place("B2"); 3],
        vec![far, place("A1"), far, place("D3")],
    ];
    for (kind, cells) in WayKind::ALL
        .into_iter()
        .flat_map(|kind| paths.clone().map(|it| (kind, it)))
    {
        Arc::make_mut(&mut board.map).ways.push(Way { kind, cells });
    }
    raise(&mut board, |cell| cell.x as u8 * 80);
    assert!(text::board(&board, false).contains("⁹ height 9"));
    Renderer::new().image(&scene(board), 200).unwrap();
}

#[test]
fn a_text_board_shows_ground_then_ways_then_height_and_names_an_arm() {
    let mut board = board(Shape::Squares, 4, 2, |cell| match cell.x {
        2 => Ground::Woods,
        _ => Ground::Open,
    });
    lay(&mut board, WayKind::Road, "A1 D1");
    lay(&mut board, WayKind::River, "B1 B2");
    raise(&mut board, |cell| if cell.x > 1 { 2 } else { 0 });
    board.marks.push(Mark::Fog {
        cells: vec![place("C1")],
    });
    board.counters.push(fyrd("A2", 0));
    board.counters[0].icon = Icon::UnitInfantry;
    let expected = [
        "   A   B   C   D",
        " 1 =   ≈=  ♣=²?=²",
        " 2 F1  ≈   ♣²  .²",
        ". open  = road  ? unseen  ² height 2  ≈ river",
        "♣ woods",
        "F1 Fyrd 1 A2 (infantry)",
    ];
    assert_eq!(text::board(&board, false), expected.join("\n"));
}
