//! The Combat Phase: who fights whom, and what the loser suffers.

use crate::{
    Squads,
    rules::{
        board::{Board, Stance},
        duel::Fighter,
        event::{Event, Tally},
        play::Play,
        troops::{FigureId, Kind},
    },
};

impl Kind {
    /// SQ-53: a blow's Pierce is the winner's Might less 3.
    pub fn pierce(&self) -> u8 {
        self.might.saturating_sub(3)
    }
}

impl Squads {
    /// A figure as it would fight now, with no support.
    pub(crate) fn fighter(&self, board: &Board, figure: FigureId) -> Fighter {
        Fighter {
            charged: board[self[figure].unit].turn.stance == Some(Stance::Charge),
            in_cover: self.terrain.cover.has(board[figure].at),
            ..Fighter::plain(figure)
        }
    }
}

impl Play<'_, '_> {
    /// SQ-44: all figures that touch an enemy fight. SQ-45: each active one starts a duel, and then
    /// each inactive one that has not fought, against the enemy that has fought fewest.
    pub fn close_combat(&mut self) {
        let (rules, active) = (self.rules, self.state.board.active);
        let mut fought = vec![0; rules.figures.len()];
        let place = |figure: FigureId| usize::from(figure.0);

        for side in [active, active.enemy()] {
            for figure in rules[side]
                .units
                .iter()
                .flat_map(|&unit| rules[unit].figures())
            {
                let board = &self.state.board;
                if board[figure].wounds > 0
                    && (side == active || fought[place(figure)] == 0)
                    && let Some(enemy) = rules
                        .touching(board, figure)
                        .min_by_key(|&enemy| fought[place(enemy)])
                {
                    let starter = Fighter {
                        support: fought[place(enemy)],
                        ..rules.fighter(board, figure)
                    };
                    self.fight([starter, rules.fighter(board, enemy)]);
                    fought[place(figure)] += 1;
                    fought[place(enemy)] += 1;
                }
            }
        }
    }

    /// SQ-53: the hits fall on the loser alone, and spare ones are not rolled.
    pub fn fight(&mut self, fighters: [Fighter; 2]) {
        let (rules, board, dice) = (self.rules, &mut self.state.board, self.step.public());
        let duel = rules.duel(rules.method, fighters, dice);
        let mut tally = Tally::default();
        if let Some((winner, hits)) = duel.blow {
            let (victor, loser) = (
                rules.kind(fighters[winner].figure),
                fighters[1 - winner].figure,
            );
            tally.hits = hits;
            for _ in 0..hits {
                if board[loser].wounds > 0 {
                    rules.hit_infantry(
                        board,
                        loser,
                        victor.might,
                        victor.pierce(),
                        dice,
                        &mut tally,
                    );
                }
            }
        }
        let places = fighters.map(|fighter| board[fighter.figure].at);
        self.step.announce(Event::Fought {
            duel,
            places,
            tally,
        });
    }
}
