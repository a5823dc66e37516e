//! The kinds of cell, and the fortress as rams and breaches have left it.

use sandtable_core::{Cells, Grid, Point, sight};

use crate::rules::{
    ATTACKER,
    board::Position,
    unit::{Gear, Unit},
};

/// SI-2: what a cell is. A gate may be a mere gap or a building with doors (SI-6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Field,
    Courtyard,
    Breach,
    OpenGate,
    Wall,
    PlainWall,
    Tower,
    Gate,
    Keep,
}

pub const SIGNS: [(char, Kind); 9] = [
    ('.', Kind::Field),
    (',', Kind::Courtyard),
    ('x', Kind::Breach),
    ('g', Kind::OpenGate),
    ('W', Kind::Wall),
    ('w', Kind::PlainWall),
    ('T', Kind::Tower),
    ('G', Kind::Gate),
    ('K', Kind::Keep),
];

impl Kind {
    pub fn height(self) -> u8 {
        match self {
            Kind::Field | Kind::Courtyard | Kind::Breach | Kind::OpenGate => 0,
            Kind::Wall | Kind::PlainWall => 1,
            Kind::Tower | Kind::Gate | Kind::Keep => 2,
        }
    }

    pub fn is_high(self) -> bool {
        self.height() > 0
    }

    pub fn is_within(self) -> bool {
        self != Kind::Field
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Kind::Wall | Kind::PlainWall)
    }

    pub fn is_battlemented(self) -> bool {
        self.is_high() && self != Kind::PlainWall
    }

    /// SI-16: whether it can be the rally point.
    pub fn can_rally(self) -> bool {
        matches!(self, Kind::Tower | Kind::Keep | Kind::Courtyard)
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Field => "field",
            Kind::Courtyard => "courtyard",
            Kind::Breach => "breach",
            Kind::OpenGate => "open gate",
            Kind::Wall => "wall",
            Kind::PlainWall => "plain wall",
            Kind::Tower => "tower",
            Kind::Gate => "gate",
            Kind::Keep => "keep",
        }
    }
}

/// The fortress before the battle.
#[derive(Debug)]
pub struct Fortress {
    pub kinds: Cells<Kind>,
    /// Strength against a ram, or 0 for a cell that cannot be battered, such as the keep (SI-5).
    pub strengths: Cells<u8>,
    pub keep: Option<Point>,
}

impl Fortress {
    pub fn grid(&self) -> Grid {
        self.kinds.grid()
    }

    /// The cells of the kinds that pass a test, in reading order.
    pub fn cells(&self, test: impl Fn(Kind) -> bool) -> Vec<Point> {
        let fitting = self.kinds.iter().filter(|&(_, &kind)| test(kind));
        fitting.map(|(at, _)| at).collect()
    }
}

/// SI-1: the larger of the column and row differences.
pub fn distance(a: Point, b: Point) -> i16 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

/// SI-1: whether two cells share a side.
pub fn adjacent(a: Point, b: Point) -> bool {
    a.d2(b) == 1
}

impl Position<'_> {
    pub fn grid(self) -> Grid {
        self.siege.fortress.grid()
    }

    /// The Strength that a cell has left.
    pub fn strength(self, at: Point) -> u8 {
        let damaged = self.board.damaged.iter().find(|(cell, _)| *cell == at);
        damaged.map_or(self.siege.fortress.strengths[at], |&(_, left)| left)
    }

    /// What a cell is now: at Strength 0 a gate is open (SI-7) and masonry is a breach (SI-57).
    pub fn kind(self, at: Point) -> Kind {
        match self.siege.fortress.kinds[at] {
            Kind::Gate if self.strength(at) == 0 => Kind::OpenGate,
            Kind::Wall | Kind::PlainWall | Kind::Tower if self.strength(at) == 0 => Kind::Breach,
            kind => kind,
        }
    }

    /// What a unit's cell is once it has come to rest there: an attacker opens a gate (SI-7).
    pub fn footing(self, unit: &Unit) -> Kind {
        match self.kind(unit.at) {
            Kind::Gate if unit.side == ATTACKER => Kind::OpenGate,
            kind => kind,
        }
    }

    /// SI-30: only a cell higher than both ends blocks sight.
    pub fn sees(self, from: &Unit, to: &Unit) -> bool {
        let eye = self.footing(from).height().max(self.footing(to).height());
        sight::crossed(from.at, to.at).all(|cell| self.kind(cell).height() <= eye)
    }

    /// SI-46: whether a unit carries a siege tower or stands on a placed one.
    pub fn has_siege_tower(self, unit: &Unit) -> bool {
        [unit.gear, self.board.placed_at(unit.at)].contains(&Some(Gear::SiegeTower))
    }

    /// "the wall at D5".
    pub fn place_name(self, at: Point) -> String {
        format!("the {} at {at}", self.kind(at).name())
    }
}
