//! A flier's errands, and its flight step by step.

use sandtable_core::{PieceId, Point, prose};

use super::{Choice, Choices, Menu, Page, Topic};
use crate::rules::{
    flight::Height,
    options::Staff,
    order::{Act, Order},
    troops::Kind,
};

impl Staff<'_> {
    /// A flier's flights other than attacks and plain moves.
    pub(super) fn errands(self, id: PieceId) -> Choices {
        let errand = |label: String, act| self.offer(label, Order::Act(id, act));
        let mut choices: Choices = errand("Deliver the record".to_owned(), Act::Report)
            .map(Choice::main)
            .into_iter()
            .collect();
        let search =
            |area: Point| Some(errand(format!("Search {area}"), Act::Search(area))?.at(area));
        choices.extend(self.unknowns().filter_map(search).take(4));
        let characters = self
            .board
            .grounded(self.side)
            .filter(|_| self.rules[id].kind == Kind::GiantEagles);
        choices.extend(characters.filter_map(|(other, _)| {
            Some(errand("Rescue".to_owned(), Act::Rescue(other))?.on(&self.piece(other)))
        }));
        if self.board.is_laden(id) {
            choices.extend(errand("Land and set him down".to_owned(), Act::Land(None)));
            choices.extend(errand("Carry him off the field".to_owned(), Act::Withdraw));
        }
        choices.extend(self.hold_button(id));
        choices
    }

    fn hold_button(self, id: PieceId) -> Option<Choice> {
        self.offer(
            if self.rules[id].kind.hovers() {
                "Hover here"
            } else {
                "Circle here"
            },
            Order::Act(id, Act::Hold),
        )
    }

    /// HA-90: one manoeuvre at a time.
    pub(super) fn steering(self, id: PieceId) -> Option<Menu> {
        let flight = self.flight(id)?;
        let step = |label: String, act| self.offer(label, Order::Act(id, act));
        let mut choices = Choices::new();
        if flight.height == Height::Reserve {
            let edge = self
                .rules
                .grid
                .points()
                .filter(|&area| self.rules.depth(self.side, area) == 0);
            choices.extend(edge.filter_map(|area| {
                Some(step(format!("Enter at {area}"), Act::go(area))?.to(area))
            }));
        } else {
            let line = std::iter::successors(Some(flight.at), |&area| {
                Some(self.rules.grid.neighbour(area, flight.facing))
            });
            choices.extend((0..=3).zip(line).skip(1).filter_map(|(areas, area)| {
                Some(step(format!("Ahead {areas}, to {area}"), Act::Ahead(areas))?.to(area))
            }));
            choices.extend(self.facings(id).choices.into_iter().map(|choice| Choice {
                spot: None,
                ..choice
            }));
            choices.extend(self.hold_button(id));
            choices.extend(step("Land here".to_owned(), Act::Land(None)));
            choices.extend(step("Take off".to_owned(), Act::TakeOff));
            choices.extend(self.lead("Search from here", Page::Unit(id, Topic::Search)));
            choices.extend(step("Withdraw from the battle".to_owned(), Act::Withdraw));
        }
        let costs = format!(
            "An area, a turn, landing and taking off cost 1 point each, and holding position {}.",
            self.board.hold_cost(id)
        );
        let points = prose::count(flight.points, "point", "points");
        let prompt = format!("{} has {points} left. {costs}", self.rules[id].name);
        Some(Menu::new(prompt, choices))
    }
}
