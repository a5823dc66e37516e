//! The truth of a game, and the part of it that stands on the table.

use std::ops::{Index, IndexMut};

use sandtable_core::{Card, Deck, PieceId, Seat, Seats};
use serde::{Deserialize, Serialize};

use crate::rules::{
    duel::Contest,
    figures::{Group, Kind},
    notes::Notes,
    wood::{Spot, Tile, Wood},
};

/// FO-8, FO-38.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// A standing hero or a led ward.
    With(Seat),
    /// It stands again as this turn begins.
    Fallen(u8),
    Stray,
    Captive,
    Aboard,
    Lost,
    /// In a view only: a ward that is somewhere in the dark.
    Unseen,
}

/// A hero or ward.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub standing: Standing,
    /// `None` if it has left the wood or is out of the viewer's sight.
    pub at: Option<Spot>,
    /// The wounds that it has left, or 0 if it is out of sight.
    pub life: u8,
    /// How often it has blown its horn.
    pub blasts: u8,
}

/// What a band is called: its type, and a number if it needs one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub kind: Kind,
    pub number: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub label: Label,
    pub at: Spot,
    pub size: u8,
    /// The wounds left to the figure that is taking them.
    pub life: u8,
    pub captives: Group,
    /// It makes no attack this turn.
    pub quiet: bool,
    /// Whom it has attacked this turn.
    pub struck: Vec<PieceId>,
    /// The parties that have yet to answer a card of this band's.
    pub facing: Seats,
}

/// The figures on the table. A view holds those that its viewer can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub figures: Vec<Figure>,
    /// FO-9: in order of placement.
    pub bands: Vec<Band>,
}

impl Index<PieceId> for Layout {
    type Output = Figure;

    fn index(&self, who: PieceId) -> &Figure {
        &self.figures[who.index()]
    }
}

impl IndexMut<PieceId> for Layout {
    fn index_mut(&mut self, who: PieceId) -> &mut Figure {
        &mut self.figures[who.index()]
    }
}

impl Layout {
    pub fn those(&self, test: impl Fn(&Figure) -> bool) -> Group {
        let figures = (0..).map(PieceId).zip(&self.figures);
        figures
            .filter(|(_, figure)| test(figure))
            .map(|(who, _)| who)
            .collect()
    }

    pub fn all(&self, standing: Standing) -> Group {
        self.those(|figure| figure.standing == standing)
    }

    /// A party's standing heroes and led wards.
    pub fn members(&self, seat: Seat) -> Group {
        self.all(Standing::With(seat))
    }

    /// FO-22: the standing heroes and free wards whose spots pass the test.
    pub fn afoot(&self, test: impl Fn(Spot) -> bool) -> Group {
        self.those(|figure| {
            matches!(figure.standing, Standing::With(_) | Standing::Stray)
                && figure.at.is_some_and(&test)
        })
    }

    pub fn strays_at(&self, spot: Spot) -> Group {
        self.those(|figure| figure.standing == Standing::Stray && figure.at == Some(spot))
    }

    /// How many enemy figures are on a spot.
    pub fn enemies_at(&self, spot: Spot) -> usize {
        let there = self.bands.iter().filter(|band| band.at == spot);
        there.map(|band| usize::from(band.size)).sum()
    }

    pub fn bands_on(&self, tile: Tile) -> impl Iterator<Item = &Band> + Clone {
        self.bands.iter().filter(move |band| band.at.tile == tile)
    }

    /// The spot of a figure that is known to be on the table.
    pub fn spot(&self, who: PieceId) -> Spot {
        self[who].at.expect("the figure is on the table")
    }
}

/// FO-16: a fate card that a party has yet to answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub contest: Contest,
    pub card: Card,
}

/// FO-15: what a party has done this turn in sight of all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Go {
    /// The steps that it has left. A deed ends them.
    pub steps: u8,
    pub has_acted: bool,
    pub called: bool,
    pub blown: bool,
    /// The strays that it has tried to convince.
    pub tried: Group,
    pub attacked: Group,
    pub shown: Option<Shown>,
}

/// FO-53: the standing order for defence cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Defence {
    Thrifty,
    Ask,
}

/// FO-49: what only a party's own player knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub hand: Deck,
    /// FO-11: the cards that are neither in the hand nor discarded.
    pub deck: Deck,
    /// The fate cards that it has seen this turn.
    pub seen: Deck,
    pub tracked: bool,
    pub defence: Defence,
    pub notes: Notes,
}

impl Secrets {
    pub fn new(tiles: usize) -> Secrets {
        Secrets {
            hand: Deck::EMPTY,
            deck: Deck::WITH_JOKERS,
            seen: Deck::EMPTY,
            tracked: false,
            defence: Defence::Thrifty,
            notes: Notes::blank(tiles),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub at: Spot,
    pub done: bool,
    pub go: Go,
    pub secrets: Secrets,
    /// It has found, led or fought for a ward. No rule depends on it.
    #[serde(default)]
    pub has_had_a_part: bool,
}

/// Something that moves as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mover {
    Party(Seat),
    Ward(PieceId),
    Band(Label),
}

/// FO-47: a mover's secret story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub mover: Mover,
    pub mark: Option<Tile>,
    /// The tiles that it has been on, in order.
    pub tiles: Vec<Tile>,
}

impl Trail {
    pub fn new(mover: Mover, tile: Tile) -> Trail {
        Trail {
            mover,
            mark: None,
            tiles: vec![tile],
        }
    }
}

/// FO-46.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Saved,
    TooManyLost,
    OutOfTime,
}

/// Where a turn can wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Stages 4 and 5.
    Window,
    /// Stage 6.
    Assault,
    Over(Ending),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) wood: Wood,
    pub(crate) turn: u8,
    pub(crate) stage: Stage,
    pub(crate) fate: Deck,
    pub(crate) landmarks: Vec<Tile>,
    pub(crate) layout: Layout,
    pub(crate) parties: Vec<Party>,
    pub(crate) trails: Vec<Trail>,
}

impl Index<Seat> for State {
    type Output = Party;

    fn index(&self, seat: Seat) -> &Party {
        &self.parties[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Party {
        &mut self.parties[seat.index()]
    }
}

impl State {
    pub(crate) fn seats_where(&self, test: impl Fn(&Party) -> bool) -> Seats {
        let parties = (0..).map(Seat).zip(&self.parties);
        parties
            .filter(|(_, party)| test(party))
            .map(|(seat, _)| seat)
            .collect()
    }

    pub(crate) fn parties_on(&self, tile: Tile) -> Seats {
        self.seats_where(|party| party.at.tile == tile)
    }

    pub(crate) fn due(&self) -> Seats {
        match self.stage {
            Stage::Window => self.seats_where(|party| !party.done),
            Stage::Assault => self.seats_where(|party| party.go.shown.is_some()),
            Stage::Over(_) => Seats::NONE,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    /// A unique enemy that comes back has a new trail, so the latest is the one in use.
    pub(crate) fn trail(&mut self, mover: Mover) -> &mut Trail {
        let latest = self.trails.iter_mut().rfind(|trail| trail.mover == mover);
        latest.expect("every mover has a trail")
    }

    /// The place in the list of the band whose card a party has yet to answer.
    pub(crate) fn faced_by(&self, seat: Seat) -> Option<usize> {
        self.layout
            .bands
            .iter()
            .position(|band| band.facing.contains(seat))
    }
}
