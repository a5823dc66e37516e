//! A scenario file as it is written.

mod cells;
pub mod load;

use sandtable_core::{
    Icon, Shape,
    file::{
        Field,
        image::{ImageGrid, ImageSize},
    },
    scene::Theme,
    seat::MAX_SIDES,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_MOVE: u8 = 24;

/// A double-blind table for any rules.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many turns the game lasts.
    #[schemars(range(min = 1, max = 200))]
    pub turns: u16,
    /// How the cells are laid out. They are squares if it is left out.
    #[serde(default)]
    pub grid: Shape,
    /// The look of open ground.
    #[serde(default)]
    pub theme: Theme,
    /// The board, with the sign of a terrain for each cell. It can be left out if there is an image.
    pub map: Option<Field<String>>,
    /// Your own picture of the map: a PNG, JPEG or WebP beside this file, or uploaded with it.
    pub image: Option<Field<String>>,
    /// How the grid lies on the image.
    pub image_grid: Option<Field<ImageGrid>>,
    /// The image's size when `image_grid` was measured. An upload fills it in.
    pub image_size: Option<Field<ImageSize>>,
    /// What each sign of the map stands for. If it is left out, "." is open ground.
    #[serde(default = "cells::open_ground")]
    #[schemars(length(min = 1, max = 16))]
    pub terrain: Vec<Terrain>,
    /// Named cells, which may be worth points.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub places: Vec<Place>,
    /// From two to eight sides.
    #[schemars(length(min = 2, max = MAX_SIDES))]
    pub sides: Vec<Army>,
}

/// A kind of ground.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// The one character that marks it on the map. It is not a digit or a space.
    pub sign: Field<char>,
    /// What players are told that it is.
    pub name: Field<String>,
    /// How it is drawn, such as "open", "road", "woods", "hill", "river" or "town".
    pub look: Field<String>,
    /// What entering a cell costs. It is 1 if left out.
    #[schemars(range(min = 1, max = MAX_MOVE))]
    pub cost: Option<u8>,
    /// No piece can enter it.
    #[serde(default)]
    pub impassable: bool,
    /// Nothing can be seen through it.
    #[serde(default)]
    pub blocks_sight: bool,
    /// A piece in it is seen only on contact.
    #[serde(default)]
    pub conceals: bool,
}

/// A cell with a name that orders can use.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// What is written on the map.
    pub name: Field<String>,
    /// Its cell, such as "H7".
    pub at: Field<String>,
    /// What holding it at the end is worth. It is 0 if left out.
    #[schemars(range(min = 0, max = 100))]
    pub points: Option<u8>,
}

/// A side.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Army {
    /// What the side is called.
    pub name: Field<String>,
    /// What this side alone is told at the start.
    pub briefing: Option<Field<String>>,
    /// Its pieces.
    pub pieces: Field<Vec<Piece>>,
}

/// A piece, or several that are alike.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// What orders call it. Several are numbered from 1.
    pub name: Field<String>,
    /// How many there are. It is 1 if left out.
    #[schemars(range(min = 1, max = 20))]
    pub count: Option<u8>,
    /// The picture on its counter. It is a flag if left out.
    pub icon: Option<Icon>,
    /// Its cell, such as "C7", or an area in which it starts at random, such as "A3-C9".
    pub at: Field<String>,
    /// How much it can spend on moving in a turn.
    #[serde(rename = "move")]
    #[schemars(range(min = 0, max = MAX_MOVE))]
    pub pace: u8,
    /// How many cells away it can see.
    #[schemars(range(min = 0, max = 30))]
    pub sight: u8,
    /// What the umpire's wounds are taken from. It is 1 if left out.
    #[schemars(range(min = 1, max = 99))]
    pub strength: Option<u8>,
    /// Anything that your rules need, in words. Only its side and the umpire see it.
    pub stats: Option<Field<String>>,
}
