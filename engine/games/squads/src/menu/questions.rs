//! The buttons that only ask: the tape measure (SQ-4) and a duel's chances (SQ-56).
//!
//! A draft is "measure" or "duel", and then the number of the unit that is asked about.

use sandtable_core::{Choice, Menu, Point};

use super::{Panel, points::Pointed};
use crate::{
    area::inches,
    order::{Order, Question, Spot},
    roster::UnitId,
};

pub const MEASURE: &str = "measure";
pub const DUEL: &str = "duel";

impl Panel<'_> {
    /// The buttons that lead here from the first menu.
    pub(super) fn questions(&self) -> Vec<Choice<Order>> {
        let duel = self.duellists().map(|_| Choice::draft("Duel odds…", DUEL));
        [Some(Choice::draft("Measure…", MEASURE)), duel]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The units that are left, the player's own first.
    fn units(&self) -> impl Iterator<Item = UnitId> + Clone {
        let sides = [self.side, self.side.enemy()].into_iter();
        let units = sides.flat_map(|side| self.rules[side].units.iter().copied());
        units.filter(|&unit| self.rules.is_alive(self.battle, unit))
    }

    fn infantry(&self, is_own: bool) -> impl Iterator<Item = UnitId> + Clone {
        self.units().filter(move |&unit| {
            !self.rules[unit].is_vehicle() && (self.rules[unit].side == self.side) == is_own
        })
    }

    pub(super) fn numbered(&self, number: &str) -> Option<UnitId> {
        self.units()
            .find(|&unit| number.parse() == Ok(self.rules[unit].number))
    }

    fn pick(&self, prompt: &str, verb: &str, units: impl Iterator<Item = UnitId>) -> Menu<Order> {
        let rules = self.rules;
        let choice = |unit: UnitId| {
            Choice::draft(&rules[unit].name, format!("{verb} {}", rules[unit].number))
                .at(rules.lead(self.battle, unit))
        };
        Menu::new(prompt, units.map(choice).collect())
    }

    pub(super) fn measurers(&self) -> Menu<Order> {
        self.pick("Measure from which unit?", MEASURE, self.units())
    }

    /// Each button shows its answer, so that one look compares them all.
    pub(super) fn measurements(&self, unit: UnitId) -> Menu<Order> {
        let (rules, battle, from) = (self.rules, self.battle, Spot::Unit(unit));
        let choice = |name: &str, to: Spot| {
            let ([start, end], seen) = rules.measure(battle, [from, to]);
            let sight = if seen { "in sight" } else { "out of sight" };
            let label = format!("{name}: {:.2}\", {sight}", inches(start, end));
            Choice::order(label, Order::Measure(from, to)).at(end)
        };
        let to_unit = |other: UnitId| choice(&rules[other].name, Spot::Unit(other));
        let to_flag = |&at: &Point| choice(&format!("The {at} flag"), Spot::Point(at));
        let (friends, enemies): (Vec<_>, Vec<_>) = (self.units().filter(|&other| other != unit))
            .partition(|&other| rules[other].side == rules[unit].side);

        let mut choices: Vec<_> = enemies.into_iter().map(to_unit).collect();
        choices.extend(rules.terrain.objectives.iter().map(to_flag));
        choices.push(self.any_point(unit, Pointed::Measure));
        choices.extend(friends.into_iter().map(to_unit));
        let prompt = format!(
            "From {}, along the shortest line. Measuring is free, and only you see it.",
            rules[unit].name
        );
        Menu {
            back: MEASURE.to_owned(),
            ..Menu::new(prompt, choices)
        }
    }

    pub(super) fn duellists(&self) -> Option<Menu<Order>> {
        self.infantry(true)
            .next()
            .and(self.infantry(false).next())?;
        Some(self.pick("Whose chances in a duel?", DUEL, self.infantry(true)))
    }

    pub(super) fn duels(&self, unit: UnitId) -> Option<Menu<Order>> {
        let (rules, battle) = (self.rules, self.battle);
        self.infantry(true).find(|&own| own == unit)?;
        let choice = |enemy: UnitId, link: &str, charged: [bool; 2]| {
            let defender = if charged[0] { enemy } else { unit };
            let cover =
                charged.contains(&true) && rules.terrain.cover.has(rules.lead(battle, defender));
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
        let choices: Vec<_> = self.infantry(false).flat_map(ways).collect();
        let prompt = format!(
            "The chance that one figure of {} wins a duel. Tap one for both methods' exact odds. \
             Nothing is rolled, and only you see the answer.",
            rules[unit].name
        );
        (!choices.is_empty()).then(|| Menu {
            back: DUEL.to_owned(),
            ..Menu::new(prompt, choices)
        })
    }
}
