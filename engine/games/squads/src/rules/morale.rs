//! Break tests, retreats and rallies.

use sandtable_core::{Chance, PieceId, Point};

use crate::{
    Squads,
    rules::{
        area::within,
        board::Board,
        duel::Fighter,
        event::{Event, Test},
        placement::{Aim, Allowance},
        play::Play,
    },
};

/// SQ-7: how far a commander's Nerve reaches.
pub const COMMAND_RANGE: u8 = 8;

impl Squads {
    /// SQ-7: near its own unbroken commander, a unit uses the higher of the two Nerve values.
    pub(crate) fn nerve(&self, board: &Board, unit: PieceId) -> u8 {
        let own = self[unit].kind.nerve;
        let inspires = |&commander: &PieceId| {
            let post = self.lead(board, commander);
            let mut figures = self.living(board, unit);
            self.is_alive(board, commander)
                && !board[commander].broken
                && figures.any(|figure| within(board[figure].at, post, COMMAND_RANGE))
        };
        let commander = board.commanders[self[unit].side].filter(inspires);
        commander.map_or(own, |commander| own.max(self[commander].kind.nerve))
    }
}

impl Play<'_, '_> {
    fn test(&mut self, unit: PieceId) -> Test {
        let mut dice = self.step.public().low_for(self.rules[unit].side);
        Test {
            unit,
            dice: [dice.d6(), dice.d6()],
            nerve: self.rules.nerve(&self.state.board, unit),
        }
    }

    /// SQ-57: at the end of each phase, a unit tests if it lost a quarter of the figures that it
    /// began with. A vehicle (SQ-62) has none left if it lost any.
    pub fn break_tests(&mut self) {
        for unit in self.rules.all_units() {
            let board = &self.state.board;
            let (lost, left) = (
                usize::from(board[unit].lost),
                self.rules.living(board, unit).count(),
            );
            if left > 0 && 4 * lost >= lost + left && !board[unit].broken {
                let test = self.test(unit);
                self.step.announce(Event::Tested(test));
                if !test.is_passed() {
                    self.rout(unit);
                }
            }
            self.state.board[unit].lost = 0;
        }
    }

    /// Breaks a unit, which (SQ-43) ends its overwatch, and makes it retreat at once.
    pub fn rout(&mut self, unit: PieceId) {
        let state = &mut self.state.board[unit];
        (state.broken, state.watching) = (true, false);
        self.retreat(unit);
    }

    /// SQ-60: free strikes, and then 2d6 inches on foot toward the home edge.
    fn retreat(&mut self, unit: PieceId) {
        let rules = self.rules;
        for figure in rules[unit].figures() {
            // SQ-58: only the figures that touch an enemy are struck.
            for enemy in rules
                .touching(&self.state.board, figure)
                .collect::<Vec<_>>()
            {
                let leaver = Fighter {
                    leaving: true,
                    ..Fighter::plain(figure)
                };
                if self.state.board[figure].wounds > 0 {
                    self.fight([Fighter::plain(enemy), leaver]);
                }
            }
        }
        let board = &self.state.board;
        if !rules.is_alive(board, unit) {
            return;
        }

        // A long retreat is safer, and a short one is sooner made good.
        let dice = [(); 2].map(|()| self.step.public().for_nobody().d6());
        let allowance = Allowance::Path(dice[0] + dice[1]);
        let home = Point::new(rules[rules[unit].side].edge, rules.lead(board, unit).y);
        let strides = rules.place(board, unit, allowance, Aim::Point(home), &[]);
        let path = self.trace(unit, &strides, allowance);
        rules.finish(&mut self.state.board, &strides);
        self.step.announce(Event::Retreated { unit, dice, path });
    }

    /// SQ-61: a broken unit rallies, or else is removed at its home edge, or else retreats again.
    pub fn rally(&mut self) {
        let rules = self.rules;
        let force = &rules[self.state.board.active];
        for &unit in &force.units {
            if !self.state.board[unit].broken || !rules.is_alive(&self.state.board, unit) {
                continue;
            }
            let test = self.test(unit);
            self.step.announce(Event::Rallying(test));

            let board = &mut self.state.board;
            let figures: Vec<_> = rules.living(board, unit).collect();
            if test.is_passed() {
                board[unit].broken = false;
                board[unit].turn.rallied = true;
            } else if figures
                .iter()
                .any(|&figure| board[figure].at.x == force.edge)
            {
                let gone = figures
                    .into_iter()
                    .map(|figure| rules.remove(board, figure));
                self.step.announce(Event::Fled(unit, gone.collect()));
            } else {
                self.retreat(unit);
            }
        }
    }
}
