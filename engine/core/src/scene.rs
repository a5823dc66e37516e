//! What to draw, in terms that every game shares. A scene is built from one viewer's view, and the
//! renderer sees nothing else.

mod map;
mod news;
mod painting;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Card, Colour, Colours, Dir, Icon, Point, Shape, Side};
pub use map::{Ground, Lines, MAX_HEIGHT, Map, Theme, Underlay, Way, WayKind};

/// One picture: a title, any boards, and strips of cards or dice beneath them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub title: String,
    /// Where the game stands: "Turn 3 · Vikings' phase".
    pub subtitle: String,
    /// A key to the sides, each with a few words on how it stands.
    pub banners: Vec<Banner>,
    /// The first is the main one, which takes the marks of reports and menus. Others go beside it.
    pub boards: Vec<Board>,
    pub strips: Vec<Strip>,
    /// The position in words, for alt text and for players without pictures. With the orders'
    /// grammar it must be enough to play from.
    pub words: Vec<String>,
    /// A ruleset leaves these as they are, for the scenario's.
    #[serde(default, skip_serializing_if = "Colours::is_usual")]
    pub colours: Colours,
}

/// A colour by its meaning. Sides also differ in the outline of their counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ink {
    /// A side's, in whichever colour its scene gives that side.
    Side(Side),
    /// Belongs to nobody: a landmark, a note.
    #[default]
    Plain,
    /// An enemy that the umpire runs.
    Foe,
    /// An objective, a ward, something to win.
    Gold,
    /// Harm: a hit, a fire, a danger zone.
    Harm,
    Magic,
    /// What the player is choosing among.
    Choice,
    /// A side's, once [`Colours::paint`] has given it its colour.
    Painted(Side, Colour),
}

impl Ink {
    /// The side whose ink it is.
    pub fn side(self) -> Option<Side> {
        match self {
            Ink::Side(side) | Ink::Painted(side, _) => Some(side),
            _ => None,
        }
    }
}

impl From<Side> for Ink {
    fn from(side: Side) -> Ink {
        Ink::Side(side)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    pub ink: Ink,
    pub name: String,
    /// "2 lost · 31 cards".
    pub note: String,
    /// Whether this side is to act.
    pub active: bool,
}

/// A place on a board, in columns and rows: the centre of A1 is (0, 0). Fractions lie between
/// centres. The shift of alternate rows of hexes is the renderer's business.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct At(pub f32, pub f32);

impl From<Point> for At {
    fn from(point: Point) -> At {
        At(point.x.into(), point.y.into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// Shown when a scene has several boards.
    pub caption: String,
    pub map: Arc<Map>,
    /// Counters at one place lie side by side if there is room, and otherwise in a pile for each
    /// side, with a selected one or else the last on top.
    pub counters: Vec<Counter>,
    /// The oldest first, since old arrows fade. Those in [`Ink::Choice`] or [`Ink::Harm`] never do.
    pub marks: Vec<Mark>,
    /// If not empty, the picture is cropped to show these places with some room around them.
    pub focus: Vec<At>,
    /// Makes the picture a close-up of this place, with as much of the focus as then fits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<At>,
    /// Whose picture it is. Others' counters that a crop leaves out are marked at its edge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub viewer: Option<Side>,
    /// For a board of [`Lines::Tiles`] that shows only some, or lays them out in its own way: each
    /// tile's place in the marks of reports, and its place here. Both are counted in tiles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<(Point, Point)>,
}

impl Board {
    pub fn new(map: impl Into<Arc<Map>>) -> Board {
        Board {
            caption: String::new(),
            map: map.into(),
            counters: Vec::new(),
            marks: Vec::new(),
            focus: Vec::new(),
            subject: None,
            viewer: None,
            tiles: Vec::new(),
        }
    }
}

/// A playing piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub at: At,
    pub ink: Ink,
    pub icon: Icon,
    /// The name that orders use: "Hearthguard 2".
    pub name: String,
    /// Up to three characters, which the counter carries and buttons call it by: "2He".
    pub tag: String,
    /// Its width in cells.
    pub size: f32,
    /// What it has left, and out of how much.
    pub strength: Option<(u8, u8)>,
    /// Degrees clockwise from north. See [`bearing`].
    pub facing: Option<f32>,
    pub states: Vec<Look>,
    /// A small second icon: a character with the unit, a ladder, a captive.
    pub badges: Vec<Icon>,
    /// The tag of the piece that it is part of, as a figure is of a squad.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

impl Counter {
    pub fn new(
        at: impl Into<At>,
        ink: impl Into<Ink>,
        icon: Icon,
        name: impl Into<String>,
        tag: impl Into<String>,
    ) -> Counter {
        Counter {
            at: at.into(),
            ink: ink.into(),
            icon,
            name: name.into(),
            tag: tag.into(),
            size: 1.0,
            strength: None,
            facing: None,
            states: Vec::new(),
            badges: Vec::new(),
            group: None,
        }
    }
}

/// The angle at which a facing is drawn on a board of this shape.
pub fn bearing(shape: Shape, dir: Dir) -> f32 {
    match (shape, dir) {
        (Shape::Squares, _) | (_, Dir::N | Dir::E | Dir::S | Dir::W) => f32::from(dir as u8) * 45.0,
        (_, Dir::NE) => 30.0,
        (_, Dir::SE) => 150.0,
        (_, Dir::SW) => 210.0,
        (_, Dir::NW) => 330.0,
    }
}

/// A state of a counter. Each shows by shape as well as by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    /// A leader or hero.
    Leader,
    /// The enemy cannot see it.
    Hidden,
    /// Knocked down or fallen.
    Down,
    /// It has acted.
    Spent,
    /// It is acting, or is the one being given an order.
    Selected,
    Petrified,
    /// Routed, broken or stampeding.
    Fleeing,
    /// In the air, above its shadow.
    Airborne,
    Burning,
    /// Not the piece, but where it was seen in this turn.
    LastSeen(u16),
    /// Shown without a name or tag, as the rank and file of a squad are.
    Unlabelled,
    /// In a team, it is commanded by the player with this initial, who may be the viewer.
    Commanded {
        by: char,
        is_viewer: bool,
    },
}

/// Something drawn over the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    /// A move through these places, with an arrowhead at the last.
    Move {
        path: Vec<At>,
        ink: Ink,
    },
    /// A thin line through these places, for a long history of wandering or a boundary.
    Trail {
        path: Vec<At>,
        ink: Ink,
    },
    /// A missile's or spell's flight.
    Shot {
        from: At,
        to: At,
        ink: Ink,
        hit: bool,
    },
    /// Hand-to-hand fighting between two places.
    Clash {
        from: At,
        to: At,
    },
    /// Where a piece was lost.
    Loss {
        at: At,
        ink: Ink,
    },
    /// Cells tinted and outlined: a deployment zone, an objective, where a piece can go.
    Zone {
        cells: Vec<Point>,
        ink: Ink,
    },
    /// Cells that a piece can do something to, or in which it would be in danger.
    Reach {
        cells: Vec<Point>,
        kind: ReachKind,
    },
    /// Cells shaded by how much happened in them, from 0 to 1.
    Heat {
        cells: Vec<(Point, f32)>,
    },
    /// Cells that the viewer cannot see into.
    Fog {
        cells: Vec<Point>,
    },
    /// Mist or smoke, with a radius in cells.
    Cloud {
        at: At,
        radius: f32,
    },
    Fire {
        at: At,
    },
    /// A circle with a radius in cells: a blast, a range.
    Ring {
        at: At,
        radius: f32,
        ink: Ink,
    },
    /// An icon lying on the map, `size` cells wide: a landmark, a flag.
    Sign {
        at: At,
        icon: Icon,
        ink: Ink,
        size: f32,
    },
    /// Words on the map, `size` cells high.
    Label {
        at: At,
        text: String,
        ink: Ink,
        size: f32,
        /// The cell that they are about, if they are written beside it.
        #[serde(default)]
        of: Option<Point>,
    },
    /// A card lying on the map, `size` cells wide and 1.4 times as high.
    Card {
        at: At,
        face: Face,
        size: f32,
    },
    /// The letter of a menu's choice of a place.
    Letter {
        at: At,
        letter: char,
        /// What its button says.
        #[serde(default)]
        label: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReachKind {
    Move,
    Strike,
    Sight,
    /// A known enemy can attack there next turn.
    Danger,
}

/// A titled tray of cards or dice: a hand, or both sides of a combat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    pub title: String,
    pub rows: Vec<Row>,
    /// The result: "Thrall 1 is a casualty".
    pub footer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub ink: Ink,
    pub icon: Option<Icon>,
    pub label: String,
    pub items: Vec<Item>,
    /// The sum: "9 + 3 − 1 = 11".
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub face: Face,
    /// False for a card that was not kept or a die that missed, which is drawn dimmed.
    pub counts: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Face {
    Card(Card),
    Die(u8),
    /// The back of a side's card.
    Back(Ink),
    /// A card of a game's own deck.
    Special {
        ink: Ink,
        /// What is in its corner: "7", "K".
        rank: String,
        icon: Icon,
        name: String,
        /// A few characters at its foot: "9 / 7".
        note: String,
        /// It lies face down, and only this viewer sees its face.
        concealed: bool,
    },
    /// An empty place for a card.
    Slot,
}
