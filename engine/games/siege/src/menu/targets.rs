//! The standing orders for missiles, which can be given at any time.

use sandtable_core::scene::{Mark, ReachKind};

use super::{Choice, Choices, Menu, Page, Panel};
use crate::rules::{fortress::distance, order::Order, unit::Unit};

impl Panel<'_> {
    pub fn shooters(self) -> Menu {
        let mut units: Vec<&Unit> = self.position.board.army(self.side).collect();
        if let [unit] = units[..] {
            return self.targets(unit);
        }
        units.sort_by_key(|unit| !self.siege.troop(unit).bows);
        let choices: Choices = units
            .iter()
            .map(|unit| self.unit_button("", unit, Page::Targets(unit.id)))
            .collect();
        Menu::new(
            "If you wish, pick a unit to give its missiles a secret preferred target.",
            choices,
        )
        .teaching(
            "Missiles fly by themselves in both sides' turns: a unit on a wall bombards whoever is \
             beneath it, and bows shoot at the nearest enemy.",
        )
    }

    pub fn targets(self, unit: &Unit) -> Menu {
        let (position, preferred) = (self.position, self.known.target_of(unit.id));
        let prefer = |target| Order::Target {
            unit: unit.id,
            target,
        };

        let mut enemies: Vec<&Unit> = position.board.army(self.side.enemy()).collect();
        enemies.sort_by_key(|enemy| {
            let out_of_reach = position.missile(unit, enemy).is_none();
            (out_of_reach, distance(unit.at, enemy.at))
        });
        let mut choices: Choices = Vec::new();
        for enemy in enemies {
            let now = if preferred == Some(enemy.id) {
                "(as now)"
            } else {
                ""
            };
            let choice = Choice::order("Prefer", prefer(Some(enemy.id)));
            choices.push(self.on(choice, enemy).detail(now));
        }
        choices.extend(preferred.map(|_| Choice::order("No preferred target", prefer(None))));

        let aim = match position.aim(unit, preferred) {
            Some((target, ..)) => format!("would attack {}", self.siege.name(&target)),
            None => "have no target".to_owned(),
        };
        let prompt = format!(
            "As things stand, {} {aim}. Whom should they prefer, whenever they can?",
            self.siege.name(unit)
        );
        let mut menu = self.about(unit, Menu::new(prompt, choices));
        menu.marks.push(Mark::Reach {
            cells: position.field_of_fire(unit),
            kind: ReachKind::Strike,
        });
        menu
    }
}
