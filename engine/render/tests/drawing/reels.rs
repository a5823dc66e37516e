//! Patches, laid one over another, give the pictures that would have been drawn whole.

use image::{DynamicImage, Rgba, RgbaImage, imageops};
use sandtable_core::{Scene, scene::Strip};
use sandtable_render::Renderer;

use crate::{Pixels, fyrd, meadow, scene};

const WIDTH: u16 = 320;

/// A counter walks about, and the page is now taller and now shorter.
fn scenes(count: usize) -> Vec<Scene> {
    let frame = |number: usize| {
        let mut board = meadow(8);
        let place = format!("{}{}", char::from(b'A' + number as u8 % 8), number / 8 + 1);
        board.counters.push(fyrd(&place, number as u8 % 2));
        let hand = Strip {
            title: "Hand".into(),
            ..Strip::default()
        };
        Scene {
            strips: Vec::from_iter((number % 3 == 1).then_some(hand)),
            ..scene(board)
        }
    };
    (0..count).map(frame).collect()
}

fn assert_shows(canvas: &RgbaImage, scene: &Scene, renderer: &Renderer) {
    let whole = renderer.image(scene, WIDTH.into()).unwrap();
    let is_off = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        let Rgba(shown) = *canvas.get_pixel(x, y);
        shown[3] != u8::MAX || (0..3).any(|channel| shown[channel].abs_diff(pixel[channel]) > 20)
    };
    assert_eq!(whole.enumerate_pixels().filter(is_off).count(), 0);
}

#[test]
fn any_plate_of_an_album_can_be_shown() {
    let (renderer, scenes) = (Renderer::new(), scenes(44));
    let mut album = renderer.album(WIDTH);
    let numbers: Vec<usize> = scenes.iter().map(|one| album.add(one).unwrap()).collect();
    assert_eq!(album.add(&scenes[7]).unwrap(), numbers[7]);

    let plates = album.plates();
    assert!(plates[3].png.len() * 3 < plates[0].png.len());
    for index in [0, 1, 2, 4, 39, 40, 43] {
        let pile = std::iter::successors(Some(numbers[index]), |&number| plates[number].over);
        let mut canvas = RgbaImage::new(WIDTH.into(), plates[numbers[index]].height.into());
        for number in Vec::from_iter(pile).into_iter().rev() {
            let plate = &plates[number];
            let patch = image::load_from_memory(&plate.png).map(DynamicImage::into_rgba8);
            imageops::overlay(
                &mut canvas,
                &patch.unwrap(),
                plate.left.into(),
                plate.top.into(),
            );
        }
        assert_shows(&canvas, &scenes[index], &renderer);
    }
}

#[test]
fn a_gif_shows_each_scene_in_turn() {
    let (renderer, mut scenes) = (Renderer::new(), scenes(5));
    scenes.push(scenes[4].clone());
    let file = renderer.gif(&scenes, WIDTH).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file.as_slice()).unwrap();
    let mut canvas = RgbaImage::new(decoder.width().into(), decoder.height().into());
    for scene in &scenes {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let pixels = frame.buffer.to_vec();
        let patch = RgbaImage::from_raw(frame.width.into(), frame.height.into(), pixels).unwrap();
        imageops::overlay(&mut canvas, &patch, frame.left.into(), frame.top.into());
        assert_shows(&canvas, scene, &renderer);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}
