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

    fn pick(&self, unit: PieceId, page: Page) -> Choice {
        Choice::page(&self.rules[unit].name, page).at(self.rules.lead(self.board, unit))
    }

    pub(super) fn measurers(&self) -> Menu {
        let pick = |unit| self.pick(unit, Page::Measure(unit));
        Menu::new("Measure from which unit?", self.units().map(pick).collect())
    }

    /// Each button shows its answer, so that one look compares them all.
    pub(super) fn measurements(&self, unit: PieceId) -> Menu {
        let (rules, board, from) = (self.rules, self.board, Spot::Unit(unit));
        let choice = |name: &str, to: Spot| {
            let ([start, end], seen) = rules.measure(board, [from, to]);
            let sight = if seen { "in sight" } else { "out of sight" };
            let label = format!("{name}: {:.2}\", {sight}", inches(start, end));
            Choice::order(label, Order::Measure(from, to)).at(end)
        };
        let to_unit = |other: PieceId| choice(&rules[other].name, Spot::Unit(other));
        let to_flag = |&at: &Point| choice(&format!("The {at} flag"), Spot::Point(at));
        let (friends, enemies): (Vec<_>, Vec<_>) = (self.units().filter(|&other| other != unit))
            .partition(|&other| rules[other].side == rules[unit].side);

        let mut choices: Vec<_> = enemies.into_iter().map(to_unit).collect();
        choices.extend(rules.terrain.objectives.iter().map(to_flag));
        choices.push(Pointed::Measure.button(unit));
        choices.extend(friends.into_iter().map(to_unit));
        let prompt = format!(
            "From {}, along the shortest line. Measuring is free, and only you see it.",
            rules[unit].name
        );
        Menu::new(prompt, choices)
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
            let cover = if cover { " in cover" } else { "" };
            let label = format!("{link} {}{cover}", rules[enemy].name);
            Choice::order(label, Order::Ask(question))
        };
        let ways = |enemy| {
            [
                choice(enemy, "Charging", [true, false]),
                choice(enemy, "Charged by", [false, true]),
                choice(enemy, "Fighting on with", [false, false]),
            ]
        };
        let choices = self.infantry(false).flat_map(ways).collect();
        let prompt = format!(
            "The chance that one figure of {} wins a duel. Tap one for both methods' exact odds. \
             Nothing is rolled, and only you see the answer.",
            rules[unit].name
        );
        Some(Menu::new(prompt, choices))
    }
}
