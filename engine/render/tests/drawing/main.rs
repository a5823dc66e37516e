//! The renderer as its callers use it.

mod colours;
mod country;
mod layouts;
mod odd_scenes;
mod pictures;
mod reels;
mod text;
mod underlays;

use image::RgbImage;
use sandtable_core::{
    Cells, Grid, Icon, Point, Scene, Shape, Side,
    scene::{Board, Counter, Ground, Lines, Map, Theme},
};
use sandtable_render::{Error, Renderer};

trait Pixels {
    fn image(&self, scene: &Scene, width: u32) -> Result<RgbImage, Error>;
}

impl Pixels for Renderer {
    fn image(&self, scene: &Scene, width: u32) -> Result<RgbImage, Error> {
        let png = self.sized_png(scene, width)?;
        Ok(image::load_from_memory(&png).unwrap().to_rgb8())
    }
}

const SHAPES: [Shape; 3] = [Shape::Squares, Shape::Hexes, Shape::OffsetSquares];

const GROUNDS: [Ground; 30] = {
    use Ground::*;
    [
        Open, Road, Bridge, Stony, Rough, Creek, River, Ford, Marsh, Brush, LightWoods, Woods,
        Path, Thicket, Hill, Ruin, Rubble, Building, Town, Courtyard, Wall, PlainWall, Tower, Gate,
        OpenGate, Keep, Trench, Wire, Craters, Blank,
    ]
};

fn board(shape: Shape, width: i16, height: i16, ground: impl FnMut(Point) -> Ground) -> Board {
    Board::new(Map::new(
        Cells::from_fn(
            Grid {
                shape,
                width,
                height,
            },
            ground,
        ),
        Lines::Cells,
        Theme::Meadow,
    ))
}

fn meadow(side: i16) -> Board {
    board(Shape::Squares, side, side, |_| Ground::Open)
}

fn place(name: &str) -> Point {
    name.parse().unwrap()
}

fn fyrd(at: &str, side: u8) -> Counter {
    Counter::new(place(at), Side(side), Icon::Pikeman, "Fyrd 1", "F1")
}

fn scene(board: Board) -> Scene {
    Scene {
        boards: vec![board],
        ..Scene::default()
    }
}
