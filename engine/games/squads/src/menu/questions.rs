//! The buttons that only ask: the tape measure (SQ-4) and a duel's chances (SQ-56).

use sandtable_core::{PieceId, Point};

use super::{Choice, Menu, Page, Panel, points::Pointed};
use crate::rules::{
    area::inches,
    order::{Order, Question, Spot},
};

impl Panel<'_> {
    /// The buttons that lead here from the first menu.
    pub(super) fn questions(&self) -> Vec<Choice> {
        let duel = self
            .duellists()
            .map(|_| Choice::page("Duel odds…", Page::Duellists));
        [Some(Choice::page("Measure…", Page::Measurers)), duel]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The units that are left, the player's own first.
    pub(super) fn units(&self) -> impl Iterator<Item = PieceId> + Clone {
        let sides = [self.side, self.side.enemy()].into_iter();
        let units = sides.flat_map(|side| self.rules[side].units.iter().copied());
        units.filter(|&unit| self.rules.is_alive(self.board, unit))
    }

    fn infantry(&self, is_own: bool) -> impl Iterator<Item = PieceId> + Clone {
        self.units().filter(move |&unit| {
            !self.rules[unit].is_vehicle() && (self.rules[unit].side == self.side) == is_own
        })
    }

    pub(super) fn pick(&self, unit: PieceId, page: Page) -> Choice {
        Choice::page("", page).on(&self.piece(unit))
    }

    pub(super) fn measurers(&self) -> Menu {
        let pick = |unit: PieceId| {
            let is_own = self.rules[unit].side == self.side;
            let whose = if is_own { "" } else { "(enemy)" };
            self.pick(unit, Page::Measure(unit)).detail(whose)
        };
        Menu::new("Measure from which unit?", self.units().map(pick).collect())
    }

    /// Each button shows its answer, so that one look compares them all.
    pub(super) fn measurements(&self, unit: PieceId) -> Menu {
        let (rules, board, from) = (self.rules, self.board, Spot::Unit(unit));
        let answer = |to: Spot| {
            let ([start, end], seen) = rules.measure(board, [from, to]);
            let sight = if seen { "in sight" } else { "out of sight" };
            format!(": {:.2}\", {sight}", inches(start, end))
        };
        let to_unit = |other: PieceId| {
            let to = Spot::Unit(other);
            let choice = Choice::order("", Order::Measure(from, to));
            choice.on(&self.piece(other)).detail(answer(to))
        };
        let to_flag = |&at: &Point| {
            let to = Spot::Point(at);
            let choice = Choice::order(format!("{at} flag"), Order::Measure(from, to));
            choice.detail(answer(to)).at(at)
        };
        let (friends, enemies): (Vec<_>, Vec<_>) = (self.units().filter(|&other| other != unit))
            .partition(|&other| rules[other].side == rules[unit].side);

        let mut choices: Vec<_> = enemies.into_iter().map(to_unit).collect();
        choices.extend(rules.terrain.objectives.iter().map(to_flag));
        choices.push(Pointed::Measure.button(unit));
        choices.extend(friends.into_iter().map(to_unit));
        let prompt = format!("From {}, along the shortest line.", rules[unit].name);
        Menu::new(prompt, choices).teaching("Measuring is free, and only you see it.")
    }

    pub(super) fn duellists(&self) -> Option<Menu> {
        self.infantry(true)
            .next()
            .and(self.infantry(false).next())?;
        let pick = |unit| self.pick(unit, Page::Duel(unit));
        let choices = self.infantry(true).map(pick).collect();
        Some(Menu::new("Whose chances in a duel?", choices))
    }

    pub(super) fn duels(&self, unit: PieceId) -> Option<Menu> {
        let (rules, board) = (self.rules, self.board);
        self.infantry(true).find(|&own| own == unit)?;
        let choice = |enemy: PieceId, link: &str, charged: [bool; 2]| {
            let defender = if charged[0] { enemy } else { unit };
            let cover =
                charged.contains(&true) && rules.terrain.cover.has(rules.lead(board, defender));
            let question = Question {
                starter: rules[unit].first(),
                opponent: rules[enemy].first(),
                charged,
                cover,
                support: 0,
            };
            let choice = Choice::order(link, Order::Ask(question)).on(&self.piece(enemy));
            choice.detail(if cover { "(cover)" } else { "" })
        };
        let ways = |enemy| {
            [
                choice(enemy, "Charging", [true, false]),
                choice(enemy, "Charged by", [false, true]),
                choice(enemy, "Fighting", [false, false]),
            ]
        };
        let choices = self.infantry(false).flat_map(ways).collect();
        let prompt = format!(
            "The chances of one figure of {} in a duel.",
            rules[unit].name
        );
        let lesson =
            "Tap one for both methods' exact odds. Nothing is rolled, and only you see it.";
        Some(Menu::new(prompt, choices).teaching(lesson))
    }
}
