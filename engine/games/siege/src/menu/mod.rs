//! The buttons by which an order is built.

mod cell;
mod orders;
mod setup;
mod targets;

use sandtable_core::{Point, Side, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Siege,
    rules::{
        ATTACKER,
        board::{Position, Stage},
        order::Order,
        unit::{Unit, UnitId},
        view::{Secrets, View},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Page {
    #[default]
    First,
    /// Which unit to give a preferred target.
    Shooters,
    Targets(UnitId),
    Rally,
    /// Any courtyard cell as the rally point.
    Courtyard,
    /// The next wall for a pick to breach, after these.
    Breach(u8, Vec<Point>),
    /// A unit's cell, stance and gear while deploying.
    Arrange(UnitId),
    Unit(UnitId, Topic),
    /// The same for a unit that first discards its gear.
    Lightened(UnitId, Topic),
}

/// A page about one unit's order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Act,
    Go,
    /// What it does in one cell.
    At(Point),
    /// Whom it attacks from one cell, after changing its stance.
    Restanced(Point),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;
type Choices = Vec<Choice>;

/// What one player's menus are built from.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    position: Position<'a>,
    siege: &'a Siege,
    side: Side,
    known: &'a Secrets,
}

impl<'a> Panel<'a> {
    pub fn new(siege: &'a Siege, view: &'a View) -> Option<Panel<'a>> {
        let side = view.side().ok()?;
        Some(Panel {
            position: siege.position(&view.board),
            siege,
            side,
            known: view.secrets(side)?,
        })
    }

    pub fn page(self, page: Page) -> Option<Menu> {
        let board = self.position.board;
        let is_due = board.due().contains(self.side.seat());
        match (board.stage, page) {
            (Stage::Over(_), _) => None,
            (_, Page::Shooters) => Some(self.shooters()),
            (_, Page::Targets(id)) => Some(self.targets(self.unit(id)?)),
            (_, Page::First) if !is_due => Some(self.shooters()),
            _ if !is_due => None,
            (Stage::Turn(_), Page::First) => Some(self.units()),
            (Stage::Turn(_), Page::Unit(id, topic)) => self.topic(id, false, topic),
            (Stage::Turn(_), Page::Lightened(id, topic)) => self.topic(id, true, topic),
            (Stage::Turn(_), _) => None,
            (Stage::Planning { .. }, Page::First) => Some(self.picks(self.siege.picks.as_ref()?)),
            (Stage::Planning { .. }, Page::Breach(option, listed)) => {
                self.breaches(option, &listed)
            }
            (Stage::Deploying(_), Page::First) => Some(self.army()),
            (Stage::Deploying(_), Page::Arrange(id)) => Some(self.arrangements(self.unit(id)?)),
            (_, Page::Rally) if self.may_choose_rally() => Some(self.rally()),
            (_, Page::Courtyard) if self.may_choose_rally() => Some(self.courtyard()),
            _ => None,
        }
    }

    /// The player's unit that a page is about, if it is still on the board.
    fn unit(self, id: UnitId) -> Option<&'a Unit> {
        self.position.unit_of(self.side, id).ok()
    }

    /// How this side wins.
    fn aim(self) -> String {
        let (objectives, rounds) = (self.siege.objective_names(), self.siege.rounds);
        if self.side == ATTACKER {
            format!("You win by holding {objectives} at the end of a round, by round {rounds}.")
        } else {
            format!("You win by keeping the enemy out of {objectives} until round {rounds} ends.")
        }
    }

    /// A button that picks or attacks a unit.
    fn on(self, choice: Choice, unit: &Unit) -> Choice {
        choice.on(&self.siege.sighting(unit))
    }

    /// A button that opens a page for one unit.
    fn unit_button(self, verb: &str, unit: &Unit, page: Page) -> Choice {
        let gear = unit.gear.map(|gear| format!("({})", gear.name()));
        (self.on(Choice::page(verb, page), unit)).detail(gear.unwrap_or_default())
    }

    fn about(self, unit: &Unit, menu: Menu) -> Menu {
        menu.about(self.siege.tag(unit))
    }

    /// "Wall, D5".
    fn cell_label(self, at: Point) -> String {
        format!(
            "{}, {at}",
            prose::capitalised(self.position.kind(at).name())
        )
    }
}
