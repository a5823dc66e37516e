//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod board;
pub mod check;
pub mod combat;
pub mod command;
pub mod deployment;
pub mod dice;
pub mod event;
pub mod fortress;
pub mod melee;
pub mod missiles;
pub mod morale;
pub mod movement;
pub mod odds;
pub mod order;
pub mod planning;
pub mod play;
pub mod turn;
pub mod unit;
pub mod view;

use sandtable_core::{
    Grid, Point, Roster, Side, prose,
    roster::{Known, Label, Pieces},
};

use crate::rules::{
    board::{Board, Position},
    deployment::Zones,
    fortress::Fortress,
    planning::PickGrid,
    unit::{Profile, Troop, Unit, UnitId},
    view::View,
};

pub const ATTACKER: Side = Side(0);
pub const DEFENDER: Side = Side(1);

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Siege {
    pub(crate) fortress: Fortress,
    /// The scenario's, and then one for each unit of a side that is cast.
    pub(crate) troops: Vec<Troop>,
    pub(crate) roster: Roster<Profile>,
    /// The roster's units as the game begins, in number order.
    pub(crate) starters: Vec<Unit>,
    pub(crate) objectives: Vec<Point>,
    pub(crate) rounds: u8,
    pub(crate) listed_rally: Point,
    pub(crate) zones: Zones,
    /// `None` if the gear is fixed.
    pub(crate) picks: Option<PickGrid>,
}

impl Siege {
    pub(crate) fn position<'a>(&'a self, board: &'a Board) -> Position<'a> {
        Position { siege: self, board }
    }

    pub(crate) fn side_name(&self, side: Side) -> &str {
        self.roster.side_name(side)
    }

    pub(crate) fn troop(&self, unit: &Unit) -> &Troop {
        &self.troops[usize::from(unit.troop)]
    }

    /// A unit that an umpire added belongs to the first entry that is like it.
    pub(crate) fn label(&self, unit: &Unit) -> Label {
        let alike = self
            .roster
            .of(unit.side)
            .filter(|(_, it)| it.troop == unit.troop);
        let closest = alike.min_by_key(|(_, it)| it.label.number != unit.id.0);
        let (_, piece) = closest.expect("every unit is like one in the roster");
        Label {
            number: unit.id.0,
            ..piece.label
        }
    }

    /// "Spearmen 21".
    pub(crate) fn name(&self, unit: &Unit) -> String {
        self.roster.name(self.label(unit))
    }

    /// "Defenders' Spearmen 21".
    pub(crate) fn title(&self, unit: &Unit) -> String {
        let side = prose::possessive(self.side_name(unit.side));
        format!("{side} {}", self.name(unit))
    }
}

impl Pieces for Siege {
    const NOUN: &str = "unit";
    type Profile = Profile;
    type Id = UnitId;

    fn roster(&self) -> &Roster<Profile> {
        &self.roster
    }

    fn grid(&self) -> Grid {
        self.fortress.grid()
    }

    fn commander(&self, view: &View) -> Option<Side> {
        view.side().ok()
    }

    fn known(&self, view: &View) -> Vec<Known<UnitId>> {
        let known = |unit: &Unit| Known {
            id: unit.id,
            label: self.label(unit),
            lost: !unit.is_alive(),
        };
        view.board.units.iter().map(known).collect()
    }
}
