//! The sequence of a turn (SK-28): initiative, alternating phases until a joker, morale, recovery.

use sandtable_core::{Card, Side, favour::Want};

use crate::rules::{
    board::{Place, Purse, Stage},
    event::Event,
    play::Play,
};

/// SK-69: whether a side's best card keeps it in the fight.
pub fn holds(card: Card, motivation: u8, casualties: u8) -> bool {
    card.value() + motivation > casualties
}

impl Play<'_, '_> {
    /// Opens turn 1. A scenario may give a side the first phase without a draw (SK-90).
    pub fn begin_battle(&mut self) {
        self.board.turn = 1;
        self.check_victory();
        if !self.is_over() {
            let first = self.rules.first.unwrap_or_else(|| self.initiative());
            self.run_phases_from(first);
        }
    }

    /// Runs on after an action, until someone must decide.
    pub fn carry_on(&mut self) {
        match self.board.phasing() {
            Some(side) if self.joker || self.is_spent(side) => self.run_phases_from(side.enemy()),
            _ => {}
        }
    }

    /// SK-32: the player passes, and unspent AP are lost.
    pub fn pass(&mut self, side: Side) {
        self.step.announce(Event::Passed(side));
        self.run_phases_from(side.enemy());
    }

    /// SK-33: a phase ends by itself only when no order but a pass is legal, and never while its
    /// side has hidden figures (SK-83).
    fn is_spent(&self, side: Side) -> bool {
        !self.board.has_hidden(side)
            && !self
                .board
                .actors(side)
                .any(|id| self.rules.has_options(self.board, id))
    }

    /// Opens phases, and turns when a joker calls for one, until a side has something to decide.
    fn run_phases_from(&mut self, mut side: Side) {
        self.step.surprise();
        loop {
            if std::mem::take(&mut self.joker) {
                self.end_turn();
                if self.is_over() {
                    return;
                }
                self.board.turn += 1;
                side = self.initiative();
            }

            // SK-31: the card's value is the phase's AP.
            let card = self.draw(side, Want::High);
            self.board.stage = Stage::Phase {
                side,
                dealt_ap: card.value(),
            };
            self.board.purse = Purse {
                ap: card.value(),
                ..Purse::default()
            };
            if !self.joker && !self.is_spent(side) {
                return self.step.announce(Event::Phase {
                    turn: self.board.turn,
                    side,
                    card,
                });
            }
            self.step.announce(Event::PhaseLost { side, card });
            side = side.enemy();
        }
    }

    /// SK-29: the higher card takes the first phase. Suits break ties, and identical cards are
    /// drawn again (SK-30).
    fn initiative(&mut self) -> Side {
        loop {
            let cards = Side::BOTH.map(|side| self.draw_plain(side, Want::High));
            let first = (cards[0] != cards[1]).then(|| Side(u8::from(cards[1] > cards[0])));
            self.step.announce(Event::Initiative {
                turn: self.board.turn,
                cards,
                first,
            });
            if let Some(side) = first {
                return side;
            }
        }
    }

    /// SK-72: recovery is skipped if morale has ended the game, and victory is checked once both
    /// sides have recovered. A turn limit applies after that (SK-74).
    fn end_turn(&mut self) {
        self.step.announce(Event::TurnEnded(self.board.turn));
        let failed = Side::BOTH.map(|side| !self.passes_morale(side));
        self.check_morale(failed);
        if self.is_over() {
            return;
        }

        Side::BOTH.into_iter().for_each(|side| self.recover(side));
        self.check_victory();
        if !self.is_over() && self.board.turn >= self.rules.turns {
            self.call_time();
        }
    }

    /// SK-69. A Leader counts unless it is Downed or a casualty (SK-70).
    fn passes_morale(&mut self, side: Side) -> bool {
        let (casualties, motivation) = (
            self.board.casualties(side),
            self.rules.army(side).motivation,
        );
        if casualties <= motivation {
            return true;
        }
        let fit = self.board.of(side).filter(|(_, figure)| figure.is_fit());
        let leader = fit
            .map(|(_, figure)| self.rules.kind(figure.who).leader)
            .max()
            .unwrap_or(0);
        let cards: Vec<Card> = (0..=leader)
            .map(|_| self.draw_plain(side, Want::High))
            .collect();

        let passed = cards
            .iter()
            .any(|&card| holds(card, motivation, casualties));
        self.step.announce(Event::Morale {
            side,
            cards,
            casualties,
        });
        passed
    }

    /// SK-71: red makes a Downed figure a casualty, and black stands it up.
    fn recover(&mut self, side: Side) {
        for id in self.board.ids(side) {
            if let Place::Downed(at) = self.board[id].place {
                let card = self.draw_plain(side, Want::Black);
                self.board[id].place = if card.is_red() {
                    Place::Casualty
                } else {
                    Place::Standing(at)
                };
                self.step.announce(Event::Recovery {
                    who: self.board[id].who,
                    at,
                    card,
                });
            }
        }
    }
}
