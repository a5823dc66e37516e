//! A user's image under the grid.

use std::{
    io::Cursor,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use image::{ImageFormat, Rgb, RgbImage};
use sandtable_core::scene::{Board, Mark, Underlay};
use sandtable_render::Renderer;

use crate::{Pixels, meadow, place, scene};

const COLOURS: [[u8; 3]; 3] = [[255, 0, 0], [0, 0, 255], [255, 0, 255]];

/// Red on the left and blue on the right, in a magenta margin of 20 pixels.
fn file() -> Vec<u8> {
    let is_inside = |at| (20..220).contains(&at);
    let image = RgbImage::from_fn(240, 240, |x, y| match is_inside(x) && is_inside(y) {
        true => Rgb(COLOURS[usize::from(x >= 120)]),
        false => Rgb(COLOURS[2]),
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn board(edges: [Option<i16>; 4], size: Option<[u16; 2]>) -> Board {
    let mut board = meadow(40);
    Arc::make_mut(&mut board.map).underlay = Some(Underlay {
        name: "map.png".into(),
        edges,
        size,
        has_lines: false,
    });
    board
}

/// The percentage of a picture that is of each of the colours.
fn shares(renderer: &Renderer, board: Board) -> [usize; 3] {
    let image = renderer.image(&scene(board), 200).unwrap();
    COLOURS.map(|colour| {
        let is_like = |pixel: &&Rgb<u8>| (0..3).all(|i| pixel[i].abs_diff(colour[i]) < 45);
        (image.pixels().filter(is_like).count() * 100) / image.pixels().len()
    })
}

#[test]
fn the_edges_choose_the_part_of_the_image_whatever_its_size_now() {
    let renderer = Renderer::with_images(|_| Some(file()));
    assert!(shares(&renderer, board([None; 4], None))[2] > 20);
    for (edges, size) in [
        ([20, 20, 220, 220], None),
        ([200, 200, 2200, 2200], Some([2400; 2])),
    ] {
        let [red, blue, margin] = shares(&renderer, board(edges.map(Some), size));
        assert!(red > 35 && red.abs_diff(blue) <= 1 && margin == 0);
    }
}

#[test]
fn a_close_up_shows_its_own_part_with_the_whole_in_its_locator_and_fog_covers_it() {
    let renderer = Renderer::with_images(|_| Some(file()));
    let whole = board([20, 20, 220, 220].map(Some), None);
    let close = Board {
        subject: Some(place("AK20").into()),
        ..whole.clone()
    };
    let [red, blue, _] = shares(&renderer, close.clone());
    assert!(red == 0 && blue > 50);
    let image = renderer.image(&scene(close), 200).unwrap();
    assert!(
        image
            .pixels()
            .any(|&Rgb([r, g, b])| r > 150 && g < 60 && b < 60)
    );

    let cells = place("A1").rectangle(place("T40")).collect();
    let fogged = Board {
        marks: vec![Mark::Fog { cells }],
        ..whole
    };
    let [red, blue, _] = shares(&renderer, fogged);
    assert!(red == 0 && blue > 35);
}

#[test]
fn a_map_is_drawn_plain_for_as_long_as_its_image_is_missing() {
    static IS_THERE: AtomicBool = AtomicBool::new(false);
    let renderer = Renderer::with_images(|_| IS_THERE.load(Ordering::SeqCst).then(file));
    let drawn = |board| renderer.image(&scene(board), 200).unwrap();
    assert!(drawn(board([None; 4], None)) == drawn(meadow(40)));
    IS_THERE.store(true, Ordering::SeqCst);
    assert!(shares(&renderer, board([None; 4], None))[0] > 20);
}
