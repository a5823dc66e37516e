//! Scenes that no game should make give a picture or an error, and never a panic.

use sandtable_core::{
    Icon, Point, Scene, Shape, Side,
    scene::{
        At, Banner, Board, Counter, Face, Ink, Item, Lines, Look, Mark, ReachKind, Row, Strip,
    },
};
use sandtable_render::{Error, Renderer, text};

use crate::{GROUNDS, Pixels, SHAPES, board, fyrd, meadow, scene};

fn assert_drawn(scene: &Scene) {
    assert_eq!(Renderer::new().image(scene, 200).unwrap().width(), 200);
    for board in &scene.boards {
        assert!(!text::board(board, false).contains("cannot be shown"));
    }
}

#[test]
fn an_empty_scene_is_drawn() {
    assert_drawn(&Scene::default());
}

#[test]
fn jumbled_maps_of_extreme_sizes_are_drawn() {
    let jumble = |cell: Point| GROUNDS[(cell.x * 7 + cell.y * 11 + cell.x * cell.y) as usize % 30];
    assert_drawn(&scene(board(Shape::Squares, 78, 78, jumble)));
    for shape in SHAPES {
        for (width, height) in [(1, 1), (1, 78), (78, 1), (9, 9)] {
            let mut board = board(shape, width, height, jumble);
            std::sync::Arc::make_mut(&mut board.map).ruling = Lines::Tiles(0);
            assert_drawn(&scene(board.clone()));
            board.subject = Some(At(0.0, 0.0));
            assert_drawn(&scene(board));
        }
    }
}

#[test]
fn absurd_numbers_are_drawn() {
    for n in [f32::NAN, f32::INFINITY, f32::MIN, -3.0, 0.0, 1e-30, 500.0] {
        let (at, to, ink) = (At(n, n), At(1.0, n), Ink::Foe);
        let counter = Counter {
            at,
            size: n,
            facing: Some(n),
            strength: Some((255, 0)),
            states: vec![Look::Hidden],
            ..fyrd("A1", 255)
        };
        let cells = vec![Point::new(i16::MAX, i16::MIN)];
        let marks = vec![
            Mark::Move { path: vec![], ink },
            Mark::Move {
                path: vec![at, at, to, to],
                ink,
            },
            Mark::Trail {
                path: vec![at, at, at],
                ink,
            },
            Mark::Shot {
                from: at,
                to: at,
                ink,
                hit: true,
            },
            Mark::Zone {
                cells: cells.clone(),
                ink,
            },
            Mark::Reach {
                cells: cells.clone(),
                kind: ReachKind::Danger,
            },
            Mark::Loss { at, ink },
            Mark::Clash { from: at, to },
            Mark::Fog { cells },
            Mark::Cloud { at, radius: n },
            Mark::Ring { at, radius: n, ink },
            Mark::Label {
                of: None,
                at,
                text: "Ford".into(),
                ink,
                size: n,
            },
            Mark::Card {
                at,
                face: Face::Back(ink),
                size: n,
            },
            Mark::Letter {
                at,
                letter: '\0',
                label: String::new(),
            },
        ];
        for (focus, subject) in [(vec![], None), (vec![at, to], None), (vec![to], Some(at))] {
            let (counters, marks) = (vec![counter.clone(); 2], marks.clone());
            assert_drawn(&scene(Board {
                counters,
                marks,
                focus,
                subject,
                viewer: Some(Side(0)),
                ..meadow(20)
            }));
        }
    }
}

#[test]
fn any_words_are_drawn() {
    let long = "Hearthguard ".repeat(5000);
    for words in [
        "",
        " ",
        "Дружина Ἀχιλλεύς",
        "שלום עולם",
        "武士 🐉",
        "a\u{301}\n\u{202e}<b>",
        &long,
    ] {
        let words = || words.to_owned();
        let (ink, icon) = (Ink::Gold, Icon::Tank);
        let face = Face::Special {
            ink,
            rank: words(),
            icon,
            name: words(),
            note: words(),
            concealed: true,
        };
        let row = Row {
            ink,
            icon: None,
            label: words(),
            items: vec![Item { face, counts: true }],
            note: words(),
        };
        let counters = vec![Counter::new(At(0.0, 0.0), ink, icon, words(), words())];
        assert_drawn(&Scene {
            title: words(),
            subtitle: words(),
            banners: vec![Banner {
                ink,
                name: words(),
                note: words(),
                active: true,
            }],
            boards: vec![
                Board {
                    caption: words(),
                    counters,
                    ..meadow(3)
                };
                3
            ],
            strips: vec![Strip {
                title: words(),
                rows: vec![row],
                footer: words(),
            }],
            words: vec![words()],
            ..Scene::default()
        });
    }
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let renderer = Renderer::new();
    for width in [0, 15, 4097, u32::MAX] {
        assert!(matches!(
            renderer.image(&Scene::default(), width),
            Err(Error::Width(_))
        ));
    }
    for side in [0, 79] {
        assert!(matches!(
            renderer.png(&scene(meadow(side))),
            Err(Error::Map)
        ));
    }

    let horde = Board {
        counters: vec![fyrd("A1", 0); 1001],
        ..meadow(3)
    };
    let error = renderer.png(&scene(horde)).unwrap_err().to_string();
    assert_eq!(
        error,
        "the picture would have 1001 counters, and the most is 1000"
    );
}
