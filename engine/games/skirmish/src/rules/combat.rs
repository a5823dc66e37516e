//! What strikes and shots share: each figure draws cards, and keeps its highest.

use sandtable_core::{Chance, Deck, Point, chance::Draw};

use crate::rules::{board::Who, play::Play};

/// One figure's part in a strike or shot, before any card is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub who: Who,
    pub at: Point,
    pub cards: u8,
    /// Its weapon's modifier.
    pub bonus: u8,
    /// The other figure's defence.
    pub penalty: u8,
}

impl Fighter {
    /// SK-55: its card, plus its modifier, minus the other's defence. It may be negative (SK-56).
    pub fn score(&self, card: u8) -> i8 {
        card as i8 + self.bonus as i8 - self.penalty as i8
    }
}

/// The attacker, then the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest(pub [Fighter; 2]);

/// A contest with its cards drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Showdown {
    pub fighters: [Fighter; 2],
    pub draws: [Draw; 2],
}

impl Contest {
    /// SK-13: the attacker draws all its cards before the defender draws any. No more are drawn
    /// after a joker (SK-15).
    pub fn draw(self, chance: &mut dyn Chance, decks: &mut [Deck; 2]) -> Showdown {
        let mut draw = |fighter: Fighter| {
            let side = fighter.who.side;
            chance.high_for(side).best_of(
                &mut decks[side.index()],
                Deck::WITH_JOKERS,
                fighter.cards,
            )
        };
        let attack = draw(self.0[0]);
        let defence = match attack.best() {
            Some(_) => draw(self.0[1]),
            None => Draw { cards: Vec::new() },
        };
        Showdown {
            fighters: self.0,
            draws: [attack, defence],
        }
    }

    /// The attacker's score less the defender's, when they keep cards of these values.
    pub fn margin(self, attack: u8, defence: u8) -> i8 {
        self.0[0].score(attack) - self.0[1].score(defence)
    }
}

impl Showdown {
    /// The margin, or `None` if a joker has made the attack void (SK-14). Cards are worth 1 for an
    /// ace to 13 for a king (SK-11).
    pub fn margin(&self) -> Option<i8> {
        let (attack, defence) = (self.draws[0].best()?, self.draws[1].best()?);
        Some(Contest(self.fighters).margin(attack.value(), defence.value()))
    }
}

impl Play<'_, '_> {
    pub fn settle_contest(&mut self, contest: Contest) -> Showdown {
        let showdown = contest.draw(self.step.public(), &mut self.board.decks.0);
        self.joker |= showdown.margin().is_none();
        showdown
    }
}
