//! Reading, refusing and reducing images.

use std::io::Cursor;

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use sandtable_core::{Grid, Shape, file::image::MAX_IMAGE, scene::Underlay};
use sandtable_image::{Pixels, Reduced, check, review};

fn file(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Red on the left and blue on the right.
fn flag(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| {
        Rgb(if x < width / 2 {
            [255, 0, 0]
        } else {
            [0, 0, 255]
        })
    })
}

fn refusal(bytes: &[u8]) -> String {
    Reduced::of(bytes).err().expect("it is refused").reason
}

#[test]
fn each_format_is_read_and_a_large_image_is_kept_small() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let kept = Reduced::of(&file(flag(6000, 12), format)).unwrap();
        let pixels = Pixels::decode(&kept.bytes).unwrap();
        assert_eq!((kept.original, pixels.size()), ([6000, 12], [2048, 4]));
        let [red, blue] = [pixels.rgb()[1000], pixels.rgb()[1050]];
        assert!(red[0] > 245 && red[2] < 10 && blue[0] < 10 && blue[2] > 245);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_from_its_header_alone() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let mut tall = file(flag(2, 6001), format);
        tall.truncate(tall.len() - 14);
        assert!(check(&tall).unwrap_err().reason.contains("2 by 6001"));
    }
    let mut padded = file(flag(2, 2), ImageFormat::Png);
    padded.resize(MAX_IMAGE, 0);
    assert_eq!(check(&padded), Ok(()));
    padded.push(0);
    assert!(check(&padded).unwrap_err().reason.contains("10 MiB"));
}

#[test]
fn other_files_and_damaged_ones_are_refused() {
    for bytes in [&b""[..], b"GIF89a\x01\0\x01\0", b"<svg/>"] {
        assert!(refusal(bytes).contains("not a PNG, JPEG or WebP"));
    }
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let whole = file(flag(64, 64), format);
        assert!(refusal(&whole[..whole.len() / 2]).contains("damaged"));
    }
}

#[test]
fn a_photograph_is_turned_upright_and_loses_its_metadata() {
    // One entry: orientation 6, a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0my home";
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&flag(32, 16)).unwrap();

    let kept = Reduced::of(&bytes).unwrap();
    let pixels = Pixels::decode(&kept.bytes).unwrap();
    assert_eq!((kept.original, pixels.size()), ([16, 32], [16, 32]));
    assert!(pixels.rgb()[15][0] > 200, "red is at the top");
    assert!(!kept.bytes.windows(7).any(|some| some == b"my home"));
}

#[test]
fn what_is_transparent_lies_on_white_and_thin_lines_are_averaged() {
    let ink = |x, _| Rgba([0, 0, 0, if x == 0 { 255 } else { 0 }]);
    let pixels = Pixels::decode(&file(RgbaImage::from_fn(4, 1, ink), ImageFormat::Png)).unwrap();
    assert_eq!(pixels.rgb()[..2], [[0; 3], [255; 3]]);
    assert_eq!(pixels.divided(2).rgb(), [[128; 3], [255; 3]]);
}

#[test]
fn an_author_is_told_of_a_grid_that_stretches_or_misses_the_image() {
    let told = |edges, grid| {
        let underlay = Underlay {
            name: String::new(),
            edges,
            size: None,
            has_lines: true,
        };
        review(&underlay, grid, [2000, 1000]).unwrap_or_else(|refusal| refusal.reason)
    };
    let hexes = Grid {
        shape: Shape::Hexes,
        ..Grid::squares(20, 20)
    };
    assert_eq!(
        told([None; 4], Grid::squares(20, 10)),
        "The image is 2000 by 1000 pixels."
    );
    assert!(told([None; 4], Grid::squares(20, 15)).contains("50%: with 20 columns, 10 rows"));
    assert!(told([None; 4], hexes).contains("12 rows"));
    assert!(!told([Some(1000), None, None, None], Grid::squares(9, 9)).contains("stretches"));
    assert!(told([Some(2000), None, None, None], hexes).contains("starts beyond it"));
}
