//! A scenario file as it is written.

pub(crate) mod cells;
mod combat;
mod forces;
pub(crate) mod ground;
pub mod load;

use sandtable_core::{
    Icon, Shape,
    file::{
        Field,
        image::{ImageGrid, ImageSize},
    },
    scene::{MAX_HEIGHT, Theme},
    seat::{MAX_SEATS, MAX_SIDES},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::army::{MAX_MOVE, MAX_SIGHT, MAX_STRENGTH};

/// A double-blind table for any rules.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// How many turns the game lasts.
    #[schemars(range(min = 1, max = 200))]
    pub turns: u16,
    /// The time of day that each turn stands for.
    pub clock: Option<Clock>,
    /// A courier's move in a turn. With it, dispatches take game turns to arrive.
    #[schemars(range(min = 1, max = 100))]
    pub courier: Option<u8>,
    /// How many cells away a sighting is exact. Farther ones are vague. All are exact if left out.
    #[schemars(range(min = 1, max = MAX_SIGHT))]
    pub exact_within: Option<u8>,
    /// What pieces look like from afar.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub kinds: Vec<Kind>,
    /// A table that proposes each fight's result, and settles it if there is no umpire.
    pub combat: Option<combat::Combat>,
    /// The computer marches on the scored places, unless the lobby says not.
    #[serde(default)]
    pub march: bool,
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
    /// Roads, which run across the terrain.
    #[serde(default)]
    #[schemars(length(max = 24))]
    pub roads: Vec<ground::Road>,
    /// Rivers, which run across the terrain.
    #[serde(default)]
    #[schemars(length(max = 12))]
    pub rivers: Vec<ground::River>,
    /// Raised ground, whatever its terrain.
    #[serde(default)]
    #[schemars(length(max = 40))]
    pub heights: Vec<ground::Height>,
    /// Named cells, which may be worth points.
    #[serde(default)]
    #[schemars(length(max = 20))]
    pub places: Vec<Place>,
    /// From two to eight sides.
    #[schemars(length(min = 2, max = MAX_SIDES))]
    pub sides: Vec<Army>,
}

/// When a game begins, and how long its turns are.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    /// The date and time of the first turn, in quotes, such as "1863-07-01 07:30".
    pub start: Field<String>,
    /// The length of a turn. A day is 1440.
    #[schemars(range(min = 1, max = 525_600))]
    pub minutes: u32,
}

/// What a vague sighting is called.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// Such as "infantry".
    pub name: Field<String>,
    /// The picture on a vague sighting's counter, and on its pieces' unless they have their own.
    pub icon: Option<Icon>,
    /// What is said of its strength. Nothing is if it is left out.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub sizes: Vec<Size>,
}

/// Rough words for a strength.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Size {
    /// Such as "about a brigade".
    pub name: Field<String>,
    /// The greatest strength that is called so. The largest size needs none.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub up_to: Option<u32>,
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
    /// How high it is, unless `heights` says. It is 0 if left out.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_HEIGHT))]
    pub height: u8,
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
    /// Its pieces, if it has no commanders.
    #[serde(default)]
    pub pieces: Vec<Piece>,
    /// Its commanders, each of whom is a seat with pieces and a view of its own.
    #[serde(default)]
    #[schemars(length(max = MAX_SEATS))]
    pub commanders: Vec<Commander>,
    /// All its commanders know at once what any of them sees.
    #[serde(default)]
    pub shares_sight: bool,
}

/// One seat of a side.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    /// What dispatches and rulings call them.
    pub name: Field<String>,
    /// What this commander alone is told at the start.
    pub briefing: Option<Field<String>>,
    /// The turn in which their pieces come on, unless a piece has its own. It is 1 if left out.
    pub arrives: Option<Field<u16>>,
    /// Their pieces.
    #[serde(default)]
    pub pieces: Vec<Piece>,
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
    /// Which of the `kinds` it looks like from afar.
    pub kind: Option<Field<String>>,
    /// The picture on its counter. It is its kind's, or a flag, if left out.
    pub icon: Option<Icon>,
    /// Its cell, such as "C7", or an area in which it starts at random, such as "A3-C9".
    pub at: Field<String>,
    /// The turn in which it comes on there. It is its commander's, or 1, if left out.
    pub arrives: Option<Field<u16>>,
    /// How much it can spend on moving in a turn.
    #[serde(rename = "move")]
    #[schemars(range(min = 0, max = MAX_MOVE))]
    pub pace: u8,
    /// How many cells away it can see.
    #[schemars(range(min = 0, max = MAX_SIGHT))]
    pub sight: u8,
    /// What the umpire's wounds are taken from. It is 1 if left out.
    #[schemars(range(min = 1, max = MAX_STRENGTH))]
    pub strength: Option<u32>,
    /// Anything that your rules need, in words. Only its side and the umpire see it.
    pub stats: Option<Field<String>>,
}
