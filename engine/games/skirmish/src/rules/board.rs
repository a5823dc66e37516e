//! The figures, the decks and the point that the game has reached. The truth and each view hold one.

use std::ops::{Index, IndexMut};

use sandtable_core::{BySide, Deck, PieceId, Point, Seats, Side, roster::Label};
use serde::{Deserialize, Serialize};

use crate::rules::victory::Ending;

/// The most figures in a game, with those that an umpire adds.
pub const MAX_FIGURES: usize = 64;

/// Which figure this is, in terms that can be named without a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub side: Side,
    pub kind: u8,
    /// Figures of one kind are numbered from 1.
    pub number: u8,
}

impl Who {
    pub fn label(self) -> Label {
        Label {
            entry: self.kind,
            number: self.number,
        }
    }
}

/// SK-17: how a figure stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Waiting,
    Standing(Point),
    /// Standing, where the enemy cannot see it.
    Hidden(Point),
    /// Hidden from this viewer. It never occurs in the truth.
    Unseen,
    Downed(Point),
    Casualty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub who: Who,
    pub place: Place,
    /// How many of its missiles it has thrown.
    pub thrown: u8,
    pub rock: bool,
    /// Its standing order is to stand when shot at, and not to seek cover (SK-84).
    pub stands: bool,
    /// Its place in the order of march, from 1, or 0 if it has none.
    pub rank: u8,
    /// Where it deployed in secret.
    pub began: Option<Point>,
}

impl Figure {
    pub fn new(who: Who, place: Place) -> Figure {
        Figure {
            who,
            place,
            thrown: 0,
            rock: false,
            stands: false,
            rank: 0,
            began: None,
        }
    }

    /// The point that it holds.
    pub fn at(&self) -> Option<Point> {
        match self.place {
            Place::Standing(at) | Place::Hidden(at) | Place::Downed(at) => Some(at),
            Place::Waiting | Place::Unseen | Place::Casualty => None,
        }
    }

    /// Its point, if everyone can see it there.
    pub fn seen_at(&self) -> Option<Point> {
        self.at().filter(|_| !self.is_hidden())
    }

    /// Its point, if it is standing and unhidden.
    pub fn standing_at(&self) -> Option<Point> {
        match self.place {
            Place::Standing(at) => Some(at),
            _ => None,
        }
    }

    pub fn is_hidden(&self) -> bool {
        matches!(self.place, Place::Hidden(_) | Place::Unseen)
    }

    /// Whether a set-up can still say where it starts.
    pub fn is_deploying(&self) -> bool {
        matches!(self.place, Place::Waiting | Place::Hidden(_))
    }

    pub fn is_downed(&self) -> bool {
        matches!(self.place, Place::Downed(_))
    }

    pub fn is_casualty(&self) -> bool {
        self.place == Place::Casualty
    }

    /// Whether it is standing, hidden or waiting.
    pub fn is_fit(&self) -> bool {
        !self.is_downed() && !self.is_casualty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// These seats are still making their secret set-up.
    Deploying(Seats),
    /// A side's phase, with the AP that its card gave.
    Phase {
        side: Side,
        #[serde(rename = "allowance")]
        dealt_ap: u8,
    },
    Over(Ending),
}

/// SK-33: what the acting figure has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activation {
    pub figure: PieceId,
    pub moves: u8,
    pub withdrew: bool,
    /// A red card stopped it in the creek.
    pub stopped: bool,
}

/// What is left of a phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    pub ap: u8,
    /// A bit for each figure that has been activated.
    pub activated: u64,
    pub active: Option<Activation>,
}

impl Purse {
    /// Whether a figure's activation has come and gone.
    pub fn is_done(&self, id: PieceId) -> bool {
        self.activated >> id.0 & 1 == 1 && self.active.is_none_or(|active| active.figure != id)
    }

    /// The activation that a figure is in, or would begin.
    pub fn activation(&self, figure: PieceId) -> Activation {
        let fresh = Activation {
            figure,
            moves: 0,
            withdrew: false,
            stopped: false,
        };
        self.active
            .filter(|active| active.figure == figure)
            .unwrap_or(fresh)
    }

    /// Pays for a figure's action, which ends any other figure's activation.
    pub fn spend(&mut self, id: PieceId, ap: u8) -> &mut Activation {
        self.ap -= ap;
        self.activated |= 1 << id.0;
        let activation = self.activation(id);
        self.active.insert(activation)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub figures: Vec<Figure>,
    /// SK-10: what is left of each side's deck.
    pub decks: BySide<Deck>,
    pub turn: u8,
    pub stage: Stage,
    pub purse: Purse,
}

impl Board {
    pub fn all(&self) -> impl Iterator<Item = (PieceId, &Figure)> + Clone {
        (0..).map(PieceId).zip(&self.figures)
    }

    /// A side's figures, in roster order.
    pub fn of(&self, side: Side) -> impl Iterator<Item = (PieceId, &Figure)> + Clone {
        self.all()
            .filter(move |(_, figure)| figure.who.side == side)
    }

    pub fn ids(&self, side: Side) -> Vec<PieceId> {
        self.of(side).map(|(id, _)| id).collect()
    }

    pub fn has_hidden(&self, side: Side) -> bool {
        self.of(side).any(|(_, figure)| figure.is_hidden())
    }

    /// SK-70: Downed figures do not count.
    pub fn casualties(&self, side: Side) -> u8 {
        self.of(side)
            .filter(|(_, figure)| figure.is_casualty())
            .count() as u8
    }

    pub fn holder(&self, point: Point) -> Option<PieceId> {
        self.all()
            .find(|(_, figure)| figure.at() == Some(point))
            .map(|(id, _)| id)
    }

    /// A side's figures in their order of march.
    pub fn march(&self, side: Side) -> Vec<PieceId> {
        let mut march = self.ids(side);
        march.retain(|&id| self[id].rank > 0);
        march.sort_by_key(|&id| self[id].rank);
        march
    }

    /// The waiting figure that must enter next.
    pub fn next_to_enter(&self, side: Side) -> Option<PieceId> {
        let waiting = self
            .of(side)
            .filter(|(_, figure)| figure.place == Place::Waiting);
        waiting
            .min_by_key(|(_, figure)| figure.rank)
            .map(|(id, _)| id)
    }

    /// The side whose phase it is.
    pub fn phasing(&self) -> Option<Side> {
        match self.stage {
            Stage::Phase { side, .. } => Some(side),
            Stage::Deploying(_) | Stage::Over(_) => None,
        }
    }

    pub fn due(&self) -> Seats {
        match self.stage {
            Stage::Deploying(seats) => seats,
            Stage::Phase { side, .. } => side.seat().into(),
            Stage::Over(_) => Seats::NONE,
        }
    }
}

impl Index<PieceId> for Board {
    type Output = Figure;

    fn index(&self, id: PieceId) -> &Figure {
        &self.figures[usize::from(id.0)]
    }
}

impl IndexMut<PieceId> for Board {
    fn index_mut(&mut self, id: PieceId) -> &mut Figure {
        &mut self.figures[usize::from(id.0)]
    }
}
