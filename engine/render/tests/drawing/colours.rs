//! Sides are drawn in the colours that their scene gives them.

use sandtable_core::{Colours, Scene, file::Problems};
use sandtable_render::{Renderer, text};

use crate::{Pixels, fyrd, meadow, scene};

/// A lone counter of the first side, which has this name.
fn lone(name: &str) -> Scene {
    let mut board = meadow(3);
    board.counters.push(fyrd("B2", 0));
    Scene {
        colours: Colours::choose([(name, None)], &mut Problems::default()),
        ..scene(board)
    }
}

#[test]
fn the_first_side_is_red_if_it_is_named_so() {
    let (blue, red) = ([0x1f, 0x5a, 0xad], [0xb9, 0x2d, 0x25]);
    for (name, shown, absent, shade) in [("Saxons", blue, red, 26), ("Red", red, blue, 160)] {
        let image = Renderer::new().image(&lone(name), 400).unwrap();
        let area = |colour: [u8; 3]| {
            let is_near = |rgb: [u8; 3]| (0..3).all(|at| rgb[at].abs_diff(colour[at]) < 16);
            image.pixels().filter(|pixel| is_near(pixel.0)).count()
        };
        assert!(area(shown) > 100 && area(absent) == 0, "{name}");

        let board = text::board(&lone(name).painted().boards[0], true);
        assert!(board.contains(&format!("\x1b[48;5;{shade}m")), "{name}");
    }
}
