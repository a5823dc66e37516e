//! Everything that a scene can say shows in its picture, and kept terrain changes nothing.

use std::{collections::HashMap, fmt::Debug};

use sandtable_core::{
    Deck, Icon, Scene, Shape, Side,
    scene::{At, Board, Counter, Face, Ground, Ink, Item, Look, Mark, ReachKind, Row, Strip},
};
use sandtable_render::Renderer;

use crate::{GROUNDS, Pixels, SHAPES, board, fyrd, meadow, place, scene};

/// Checks that no two cases give the same small picture.
pub fn assert_distinct<T: Debug>(cases: impl IntoIterator<Item = T>, scene: impl Fn(&T) -> Scene) {
    let (renderer, mut seen) = (Renderer::new(), HashMap::new());
    for case in cases {
        let pixels = renderer.image(&scene(&case), 200).unwrap().into_raw();
        let name = format!("{case:?}");
        assert_eq!(seen.insert(pixels, name.clone()), None, "looks like {name}");
    }
}

fn changed(change: impl FnOnce(&mut Board)) -> Scene {
    let mut board = meadow(3);
    board.counters.push(fyrd("B2", 0));
    change(&mut board);
    scene(board)
}

#[test]
fn every_icon_has_art_of_its_own_and_a_credit() {
    let schema = serde_json::to_value(schemars::schema_for!(Icon)).unwrap();
    let icons: Vec<Icon> = serde_json::from_value(schema["enum"].clone()).unwrap();
    assert!(icons.len() > 100);
    for name in schema["enum"].as_array().unwrap() {
        let entry = format!("`{}`", name.as_str().unwrap());
        assert!(
            include_str!("../../assets/CREDITS.md").contains(&entry),
            "{name} has no credit"
        );
    }

    // An icon with no art would look like the bare board.
    assert_distinct(icons.into_iter().map(Some).chain([None]), |icon| {
        let sign = |icon| Mark::Sign {
            at: At(0.0, 0.0),
            icon,
            ink: Ink::Plain,
            size: 1.0,
        };
        scene(Board {
            marks: icon.map(sign).into_iter().collect(),
            ..meadow(1)
        })
    });
}

#[test]
fn every_ground_looks_different_on_every_grid() {
    for shape in SHAPES {
        assert_distinct(GROUNDS, |&ground| {
            scene(board(shape, 4, 3, |cell| {
                if cell.y == 1 { ground } else { Ground::Open }
            }))
        });
    }
}

#[test]
fn every_state_shows() {
    use Look::*;
    let looks = [
        Leader,
        Hidden,
        Down,
        Spent,
        Selected,
        Petrified,
        Fleeing,
        Airborne,
        Burning,
        LastSeen(2),
        LastSeen(3),
        Unlabelled,
    ];
    assert_distinct(looks.map(Some).into_iter().chain([None]), |look| {
        changed(|board| board.counters[0].states.extend(look))
    });
}

#[test]
fn strength_and_facing_show() {
    let strengths = [None, Some((4, 4)), Some((3, 4)), Some((3, 3))];
    assert_distinct(strengths, |&strength| {
        changed(|board| board.counters[0].strength = strength)
    });
    let facings = (0..8u8).map(|eighth| Some(f32::from(eighth) * 45.0));
    assert_distinct(facings.chain([None]), |&facing| {
        changed(|board| board.counters[0].facing = facing)
    });
}

#[test]
fn a_counter_shows_under_another_at_the_same_place() {
    assert_distinct([Icon::Sheep, Icon::Goose], |&icon| {
        changed(|board| {
            board.counters[0].icon = icon;
            board.counters.push(fyrd("B2", 1));
        })
    });
}

#[test]
fn every_mark_shows() {
    let (at, to, ink) = (At(0.0, 0.0), At(2.0, 0.0), Ink::Harm);
    let reach = |kind| Mark::Reach {
        cells: vec![place("A1")],
        kind,
    };
    let marks = [
        Mark::Move {
            path: vec![at, to],
            ink,
        },
        Mark::Trail {
            path: vec![at, to],
            ink,
        },
        Mark::Shot {
            from: at,
            to,
            ink,
            hit: true,
        },
        Mark::Shot {
            from: at,
            to,
            ink,
            hit: false,
        },
        Mark::Clash { from: at, to },
        Mark::Loss { at, ink },
        Mark::Zone {
            cells: vec![place("A1")],
            ink,
        },
        Mark::Fog {
            cells: vec![place("A1")],
        },
        reach(ReachKind::Move),
        reach(ReachKind::Strike),
        reach(ReachKind::Sight),
        reach(ReachKind::Danger),
        Mark::Cloud { at, radius: 0.5 },
        Mark::Fire { at },
        Mark::Ring {
            at,
            radius: 0.5,
            ink,
        },
        Mark::Label {
            of: None,
            at,
            text: "Ford".into(),
            ink,
            size: 0.3,
        },
        Mark::Card {
            at,
            face: Face::Slot,
            size: 0.5,
        },
        Mark::Letter {
            at,
            letter: 'A',
            label: String::new(),
        },
    ];
    assert_distinct(marks.map(Some).into_iter().chain([None]), |mark| {
        changed(|board| board.marks.extend(mark.clone()))
    });
}

fn strip(face: &Face, counts: bool) -> Strip {
    let items = vec![Item {
        face: face.clone(),
        counts,
    }];
    Strip {
        title: "Cards".into(),
        rows: vec![Row {
            items,
            ..Row::default()
        }],
        footer: "A hit".into(),
    }
}

#[test]
fn every_card_and_die_has_its_own_face() {
    let cards = Deck::WITH_JOKERS.iter().take(53).map(Face::Card);
    let backs = Side::BOTH.map(|side| Face::Back(side.into()));
    let faces = cards.chain((1..=8).map(Face::Die)).chain(backs);
    assert_distinct(
        faces.flat_map(|face| [(face.clone(), true), (face, false)]),
        |(face, counts)| Scene {
            strips: vec![strip(face, *counts)],
            ..Scene::default()
        },
    );
}

#[test]
fn many_fights_under_a_board_are_summed_up_but_a_hand_stays() {
    let crowded = |face: &Face| {
        let mut scene = scene(meadow(3));
        scene.strips = vec![strip(&Face::Die(3), true); 8];
        scene.strips[0] = strip(face, true);
        scene
    };
    assert_distinct(Deck::PLAIN.iter().take(2).map(Face::Card), crowded);

    let height = |scene: &Scene| Renderer::new().image(scene, 320).unwrap().height();
    assert!(height(&crowded(&Face::Die(3))) - height(&scene(meadow(3))) < 200);
}

#[test]
fn a_picture_owes_nothing_to_those_drawn_before_it() {
    let public = scene(meadow(8));
    let fresh = Renderer::new().png(&public).unwrap();

    let (renderer, mut secret) = (Renderer::new(), public.clone());
    secret.boards[0].counters.push(fyrd("C3", 1));
    assert_ne!(renderer.png(&secret).unwrap(), fresh);
    assert_eq!(renderer.png(&public).unwrap(), fresh);
}

#[test]
fn a_focus_enlarges_what_is_near_and_leaves_out_the_rest() {
    let red_pixels = |at: &str, focus: &[At]| {
        let board = Board {
            counters: vec![fyrd(at, 1)],
            focus: focus.to_vec(),
            ..meadow(24)
        };
        let image = Renderer::new().image(&scene(board), 400).unwrap();
        image
            .pixels()
            .filter(|pixel| pixel[0] > 150 && pixel[1] < 80)
            .count()
    };
    let focus = [place("C3").into()];
    assert!(red_pixels("C3", &focus) > 2 * red_pixels("C3", &[]));
    // All that is left of a distant counter is its dot on the locator.
    assert!((1..20).contains(&red_pixels("X24", &focus)));
}

/// The pixels of a small picture that differ between two boards.
fn differences(one: &Board, other: &Board) -> Vec<(u32, u32)> {
    let [one, other] =
        [one, other].map(|board| Renderer::new().image(&scene(board.clone()), 400).unwrap());
    let pixels = one.enumerate_pixels();
    let changed = pixels.filter(|&(x, y, pixel)| pixel != other.get_pixel(x, y));
    changed.map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn names_and_badges_leave_every_pointer_in_sight() {
    for facing in [0.0, 30.0, 45.0, 90.0, 150.0, 180.0, 210.0, 270.0, 330.0] {
        let picture = |name: &str, tag: &str, strength| {
            let mut board = meadow(8);
            board.counters.push(Counter {
                facing: Some(facing),
                strength,
                ..Counter::new(place("D4"), Side(0), Icon::Pikeman, name, tag)
            });
            Renderer::new().image(&scene(board), 800).unwrap()
        };
        // The pointer is its side's blue, darkened by a fifth, as nearly as the palette has it.
        let is_pointer = |pixel: [u8; 3]| {
            let mut channels = pixel.into_iter().zip([25, 72, 138]);
            channels.all(|(found, wanted)| found.abs_diff(wanted) <= 8)
        };
        let (bare, dressed) = (
            picture("", "", None),
            picture("Heavy Infantry 1", "1HI", Some((3, 4))),
        );
        let kept: Vec<bool> = (bare.pixels().zip(dressed.pixels()))
            .filter(|(before, _)| is_pointer(before.0))
            .map(|(_, after)| is_pointer(after.0))
            .collect();
        let (all, shown) = (kept.len(), kept.iter().filter(|&&kept| kept).count());
        assert!(
            all > 50 && shown * 10 >= all * 8,
            "{facing}: {shown} of {all}"
        );
    }
}

#[test]
fn a_name_keeps_off_an_empty_gate() {
    for side in [8, 24] {
        let ground = |gate| {
            board(Shape::Squares, side, side, |cell| {
                if cell == place("D5") {
                    gate
                } else {
                    Ground::Open
                }
            })
        };
        let gate = differences(&ground(Ground::Gate), &ground(Ground::Open));
        let middle = gate[gate.len() / 2].1;

        let mut named = ground(Ground::Gate);
        named.counters.push(fyrd("D4", 0));
        let mut unnamed = named.clone();
        unnamed.counters[0].states.push(Look::Unlabelled);
        let label = differences(&named, &unnamed);
        assert!(!label.is_empty());
        assert!(label.iter().all(|&(_, y)| y + 2 < middle), "{side}");
    }
}

#[test]
fn a_cloud_shows_on_the_counter_that_stands_in_it() {
    let mut clear = meadow(3);
    clear.counters.push(fyrd("B2", 0));
    let mut misted = clear.clone();
    misted.marks.push(Mark::Cloud {
        at: At(1.0, 1.0),
        radius: 0.15,
    });
    assert!(differences(&clear, &misted).len() > 1000);
}

#[test]
fn a_letter_shows_beside_another_at_the_same_place() {
    for at in [At(0.0, 0.0), At(1.0, 1.0)] {
        assert_distinct(['A', 'B'], |&first| {
            let letters = [first, 'C'].map(|letter| Mark::Letter {
                label: String::new(),
                at,
                letter,
            });
            changed(|board| board.marks.extend(letters))
        });
    }
}

fn step(from: &str, to: &str) -> Mark {
    Mark::Move {
        path: vec![place(from).into(), place(to).into()],
        ink: Side(0).into(),
    }
}

fn marked(marks: impl IntoIterator<Item = Mark>) -> Board {
    Board {
        marks: marks.into_iter().collect(),
        ..meadow(8)
    }
}

#[test]
fn a_move_that_is_carried_on_is_dropped_and_old_ones_fade() {
    let carried_on = marked([step("A1", "D1"), step("D1", "D4")]);
    assert_eq!(differences(&carried_on, &marked([step("D1", "D4")])), []);

    let moves = (1..=7).map(|row| step(&format!("A{row}"), &format!("F{row}")));
    let changed = differences(&marked(moves), &meadow(8));
    let middle = (changed[0].1 + changed[changed.len() - 1].1) / 2;
    let older = changed.iter().filter(|pixel| pixel.1 + 20 < middle).count();
    let newer = changed.iter().filter(|pixel| pixel.1 > middle + 20).count();
    assert!(older > 0 && older * 3 < newer * 2, "{older} and {newer}");
}

#[test]
fn no_mark_touches_the_face_of_a_counter() {
    let (from, at, to) = (place("A4").into(), place("D4").into(), place("G4").into());
    let (ink, text, label) = (Ink::Harm, "Cemetery Hill".to_owned(), String::new());
    let marks = [
        step("A4", "G4"),
        Mark::Shot {
            from,
            to,
            ink,
            hit: true,
        },
        Mark::Clash { from, to },
        Mark::Loss { at, ink },
        Mark::Ring {
            at,
            radius: 0.1,
            ink,
        },
        Mark::Label {
            at,
            text,
            ink,
            size: 0.4,
            of: None,
        },
        Mark::Letter {
            at,
            letter: 'A',
            label,
        },
    ];
    let picture = |marks: &[Mark]| {
        let mut board = marked(marks.iter().cloned());
        board.counters.push(fyrd("D4", 1));
        scene(board)
    };
    let face = sandtable_render::layout(&picture(&[])).unwrap().boards[0].things[0]
        .place
        .inset(-5.0);
    let [bare, covered] =
        [&[][..], &marks].map(|marks| Renderer::new().image(&picture(marks), 400).unwrap());
    for x in face.x0 as u32..face.x1 as u32 {
        for y in face.y0 as u32..face.y1 as u32 {
            let mut channels = bare[(x, y)].0.into_iter().zip(covered[(x, y)].0);
            assert!(channels.all(|(a, b)| a.abs_diff(b) < 60), "{x}, {y}");
        }
    }
}
