//! Break tests, retreats and rallies.

use sandtable_core::{Chance, Point};

use crate::{
    area::within,
    battle::Battle,
    duel::Fighter,
    event::{Event, Test},
    placement::{Aim, Allowance},
    roster::{Squads, UnitId},
    turn::Play,
};

/// SQ-7: how far a commander's Nerve reaches.
pub const COMMAND_RANGE: u8 = 8;

impl Squads {
    /// SQ-7: near its own unbroken commander, a unit uses the higher of the two Nerve values.
    pub(crate) fn nerve(&self, battle: &Battle, unit: UnitId) -> u8 {
        let own = self[unit].profile.nerve;
        let inspires = |&commander: &UnitId| {
            let post = self.lead(battle, commander);
            let mut figures = self.living(battle, unit);
            self.is_alive(battle, commander)
                && !battle[commander].broken
                && figures.any(|figure| within(battle[figure].at, post, COMMAND_RANGE))
        };
        let commander = battle.commanders[self[unit].side.index()].filter(inspires);
        commander.map_or(own, |commander| own.max(self[commander].profile.nerve))
    }
}

impl Play<'_, '_> {
    fn test(&mut self, unit: UnitId) -> Test {
        let mut dice = self.step.public().low_for(self.rules[unit].side);
        Test {
            unit,
            dice: [dice.d6(), dice.d6()],
            nerve: self.rules.nerve(&self.state.battle, unit),
        }
    }

    /// SQ-57: at the end of each phase, a unit tests if it lost a quarter of the figures that it
    /// began with. A vehicle (SQ-62) has none left if it lost any.
    pub fn break_tests(&mut self) {
        for unit in self.rules.all_units() {
            let battle = &self.state.battle;
            let (lost, left) = (
                usize::from(battle[unit].lost),
                self.rules.living(battle, unit).count(),
            );
            if left > 0 && 4 * lost >= lost + left && !battle[unit].broken {
                let test = self.test(unit);
                self.step.announce(Event::Tested(test));
                if !test.is_passed() {
                    self.rout(unit);
                }
            }
            self.state.battle[unit].lost = 0;
        }
    }

    /// Breaks a unit, which (SQ-43) ends its overwatch, and makes it retreat at once.
    pub fn rout(&mut self, unit: UnitId) {
        let state = &mut self.state.battle[unit];
        (state.broken, state.watching) = (true, false);
        self.retreat(unit);
    }

    /// SQ-60: free strikes, and then 2d6 inches on foot toward the home edge.
    fn retreat(&mut self, unit: UnitId) {
        let rules = self.rules;
        for figure in rules[unit].figures() {
            // SQ-58: only the figures that touch an enemy are struck.
            for enemy in rules
                .touching(&self.state.battle, figure)
                .collect::<Vec<_>>()
            {
                let leaver = Fighter {
                    leaving: true,
                    ..Fighter::plain(figure)
                };
                if self.state.battle[figure].wounds > 0 {
                    self.fight([Fighter::plain(enemy), leaver]);
                }
            }
        }
        let battle = &self.state.battle;
        if !rules.is_alive(battle, unit) {
            return;
        }

        // A long retreat is safer, and a short one is sooner made good.
        let dice = [(); 2].map(|()| self.step.public().for_nobody().d6());
        let allowance = Allowance::Path(dice[0] + dice[1]);
        let home = Point::new(rules[rules[unit].side].edge, rules.lead(battle, unit).y);
        let strides = rules.place(battle, unit, allowance, Aim::Point(home), &[]);
        let path = self.trace(unit, &strides, allowance);
        rules.finish(&mut self.state.battle, &strides);
        self.step.announce(Event::Retreated { unit, dice, path });
    }

    /// SQ-61: a broken unit rallies, or else is removed at its home edge, or else retreats again.
    pub fn rally(&mut self) {
        let rules = self.rules;
        let force = &rules[self.state.battle.active];
        for &unit in &force.units {
            if !self.state.battle[unit].broken || !rules.is_alive(&self.state.battle, unit) {
                continue;
            }
            let test = self.test(unit);
            self.step.announce(Event::Rallying(test));

            let battle = &mut self.state.battle;
            let figures: Vec<_> = rules.living(battle, unit).collect();
            if test.is_passed() {
                battle[unit].broken = false;
                battle[unit].turn.rallied = true;
            } else if figures
                .iter()
                .any(|&figure| battle[figure].at.x == force.edge)
            {
                let gone = figures
                    .into_iter()
                    .map(|figure| rules.remove(battle, figure));
                self.step.announce(Event::Fled(unit, gone.collect()));
            } else {
                self.retreat(unit);
            }
        }
    }
}
