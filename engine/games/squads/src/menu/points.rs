//! The buttons that name any point, by its column and then its row.

use sandtable_core::{
    Choice, Menu, Point, Side,
    grid::column_name,
    scene::{Ink, Mark},
};

use super::{Panel, questions::MEASURE};
use crate::{
    area::Area,
    battle::Phase,
    order::{Action, Manoeuvre, Order, Pace, Spot},
    placement::Allowance,
    roster::UnitId,
};

/// An order that can be given for any of many points.
#[derive(Clone, Copy)]
pub enum Pointed {
    Deploy,
    Go(Pace),
    Lob,
    Smoke,
    Measure,
}

impl Pointed {
    pub fn verb(self) -> &'static str {
        match self {
            Pointed::Deploy => "Deploy",
            Pointed::Go(pace) => pace.name(),
            Pointed::Lob => "Lob",
            Pointed::Smoke => "Smoke",
            Pointed::Measure => "Measure",
        }
    }

    /// "Run to", "Lob at".
    fn phrase(self) -> String {
        let link = if matches!(self, Pointed::Go(_) | Pointed::Measure) {
            "to"
        } else {
            "at"
        };
        format!("{} {link}", self.verb())
    }

    fn order(self, unit: UnitId, point: Point) -> Order {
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
    pub(super) fn pointed(&self, unit: UnitId) -> Vec<(Pointed, Area)> {
        let (rules, battle) = (self.rules, self.battle);
        let legal = |action: fn(Point) -> Action| {
            let points = rules.terrain.grid.points();
            points
                .filter(|&point| rules.may_aim(battle, unit, action(point)).is_ok())
                .collect()
        };
        let go = |pace| {
            (
                Pointed::Go(pace),
                rules.destinations(battle, unit, rules.allowance(unit, pace)),
            )
        };
        let mut pointed: Vec<(Pointed, Area)> = Vec::new();
        match battle.phase {
            Phase::Deployment => pointed.push((
                Pointed::Deploy,
                rules.destinations(battle, unit, Allowance::Zone),
            )),
            Phase::Movement => pointed.extend(rules.paces(battle, unit).map(go)),
            _ => {
                pointed.extend(
                    rules
                        .lobber(battle, unit)
                        .map(|_| (Pointed::Lob, legal(Action::Lob))),
                );
                pointed.extend(
                    battle[unit]
                        .smoke
                        .then(|| (Pointed::Smoke, legal(Action::Smoke))),
                );
            }
        }
        pointed.retain(|(_, area)| *area != Area::EMPTY);
        pointed
    }

    /// The button that leads to [`Panel::points`].
    pub(super) fn any_point(&self, unit: UnitId, pointed: Pointed) -> Choice<Order> {
        Choice::draft(
            format!("{} any point…", pointed.phrase()),
            format!("{} {}", self.rules[unit].number, pointed.verb()),
        )
    }

    /// The columns of an area, or the points of the one that the draft's last word names.
    pub(super) fn points(
        &self,
        unit: UnitId,
        pointed: Pointed,
        area: Area,
        column: &[&str],
    ) -> Option<Menu<Order>> {
        let verb = pointed.verb();
        let (number, name) = (self.rules[unit].number, &self.rules[unit].name);
        let mut columns: Vec<i16> = area.points().map(|point| point.x).collect();
        columns.sort_unstable();
        columns.dedup();
        // The columns nearest the enemy are the likeliest.
        if self.side == Side(0) {
            columns.reverse();
        }

        let in_column = |x: i16| area.points().filter(move |point| point.x == x);
        let order = |point: Point| {
            let cover = if self.rules.terrain.cover.has(point) {
                ", in cover"
            } else {
                ""
            };
            Choice::order(format!("{point}{cover}"), pointed.order(unit, point)).at(point)
        };
        let column_choice = |x: i16| match in_column(x).collect::<Vec<_>>()[..] {
            [only] => order(only),
            _ => Choice::draft(
                format!("Column {}", column_name(x)),
                format!("{number} {verb} {}", column_name(x)),
            ),
        };
        let (what, choices, back) = match *column {
            [] => (
                "column",
                columns.into_iter().map(column_choice).collect(),
                match pointed {
                    Pointed::Measure => format!("{MEASURE} {number}"),
                    _ => number.to_string(),
                },
            ),
            [column] => {
                let x = columns.into_iter().find(|&x| column_name(x) == column)?;
                (
                    "point",
                    in_column(x).map(order).collect(),
                    format!("{number} {verb}"),
                )
            }
            _ => return None,
        };
        // A tape reaches everywhere, so there is no area to show.
        let zone = (!matches!(pointed, Pointed::Measure)).then(|| Mark::Zone {
            cells: area.points().collect(),
            ink: Ink::Choice,
        });
        Some(Menu {
            back,
            marks: zone.into_iter().collect(),
            focus: area.points().map(Into::into).collect(),
            ..Menu::new(
                format!("{name}: {} which {what}?", pointed.phrase().to_lowercase()),
                choices,
            )
        })
    }
}
