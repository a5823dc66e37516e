//! The buttons that name any point.

use sandtable_core::{PieceId, Point};
use serde::{Deserialize, Serialize};

use super::{Choice, Menu, Page, Panel};
use crate::rules::{
    area::Area,
    board::Phase,
    order::{Action, Manoeuvre, Order, Pace, Spot},
    placement::Allowance,
};

/// An order that can be given for any of many points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pointed {
    Deploy,
    Go(Pace),
    Lob,
    Smoke,
    Measure,
}

impl Pointed {
    /// "Run to", "Lob at".
    fn phrase(self) -> String {
        match self {
            Pointed::Deploy => "Deploy at".to_owned(),
            Pointed::Go(pace) => format!("{} to", pace.name()),
            Pointed::Lob => "Lob at".to_owned(),
            Pointed::Smoke => "Smoke at".to_owned(),
            Pointed::Measure => "Measure to".to_owned(),
        }
    }

    /// The button that leads to its points.
    pub(super) fn button(self, unit: PieceId) -> Choice {
        let label = format!("{} any point…", self.phrase());
        Choice::page(label, Page::Points(unit, self))
    }

    fn order(self, unit: PieceId, point: Point) -> Order {
        match self {
            Pointed::Deploy => Order::Deploy(unit, point),
            Pointed::Go(pace) => Order::Move(unit, Manoeuvre::Go(pace, point)),
            Pointed::Lob => Order::Act(unit, Action::Lob(point)),
            Pointed::Smoke => Order::Act(unit, Action::Smoke(point)),
            Pointed::Measure => Order::Measure(Spot::Unit(unit), Spot::Point(point)),
        }
    }
}

impl Panel<'_> {
    /// Each order for which an awaited unit could name a point, with the points worth naming.
    pub(super) fn pointed(&self, unit: PieceId) -> Vec<(Pointed, Area)> {
        let (rules, board) = (self.rules, self.board);
        let legal = |action: fn(Point) -> Action| {
            let points = rules.terrain.grid.points();
            points
                .filter(|&point| rules.may_aim(board, unit, action(point)).is_ok())
                .collect()
        };
        let go = |pace| {
            (
                Pointed::Go(pace),
                rules.destinations(board, unit, rules.allowance(unit, pace)),
            )
        };
        let mut pointed: Vec<(Pointed, Area)> = Vec::new();
        match board.phase {
            Phase::Deployment => pointed.push((
                Pointed::Deploy,
                rules.destinations(board, unit, Allowance::Zone),
            )),
            Phase::Movement => pointed.extend(rules.paces(board, unit).map(go)),
            _ => {
                pointed.extend(
                    rules
                        .lobber(board, unit)
                        .map(|_| (Pointed::Lob, legal(Action::Lob))),
                );
                pointed.extend(
                    board[unit]
                        .smoke
                        .then(|| (Pointed::Smoke, legal(Action::Smoke))),
                );
            }
        }
        pointed.retain(|(_, area)| *area != Area::EMPTY);
        pointed
    }

    pub(super) fn points(&self, unit: PieceId, pointed: Pointed, area: &Area) -> Menu {
        let (name, phrase) = (&self.rules[unit].name, pointed.phrase().to_lowercase());
        let choice = |point: Point| {
            let label = match self.rules.terrain.cover.has(point) {
                true => format!("{point}, in cover"),
                false => point.to_string(),
            };
            let choice = Choice::order(label, pointed.order(unit, point));
            match pointed {
                Pointed::Deploy => choice.detail(self.outlook(point)).to(point),
                Pointed::Go(_) => choice.to(point),
                Pointed::Lob | Pointed::Smoke | Pointed::Measure => choice,
            }
        };
        let menu = Menu::points(
            format!("{name}: {phrase} which point?"),
            area.points(),
            choice,
        );
        match pointed {
            Pointed::Measure => menu,
            _ => menu.about(&self.rules[unit].tag),
        }
    }

    /// A tape reaches everywhere, so there is no area to show.
    pub(super) fn tape(&self, unit: PieceId) -> Menu {
        let everywhere = self.rules.terrain.grid.points().collect();
        Menu {
            marks: Vec::new(),
            ..self.points(unit, Pointed::Measure, &everywhere)
        }
    }
}
