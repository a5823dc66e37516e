//! One duel's dice and scores, under either method.

use std::cmp::Ordering;

use sandtable_core::Chance;

use crate::{
    Squads,
    rules::{Method, order::Question, troops::FigureId},
};

/// SQ-45: a figure touches at most four enemies, so at most three have fought it already.
pub const MAX_SUPPORT: u8 = 3;

/// One figure in a duel, and its circumstances.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub figure: FigureId,
    pub support: u8,
    pub charged: bool,
    pub in_cover: bool,
    /// It is taking a free strike as it leaves.
    pub leaving: bool,
}

impl Fighter {
    pub fn plain(figure: FigureId) -> Fighter {
        Fighter {
            figure,
            support: 0,
            charged: false,
            in_cover: false,
            leaving: false,
        }
    }
}

impl Question {
    pub fn fighters(self) -> [Fighter; 2] {
        let fighter = |figure, support, charged| Fighter {
            support,
            charged,
            in_cover: self.cover,
            ..Fighter::plain(figure)
        };
        [
            fighter(self.starter, self.support, self.charged[0]),
            fighter(self.opponent, 0, self.charged[1]),
        ]
    }
}

/// What a figure brings to a duel before any die is rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footwork {
    pub dice: u8,
    /// How many of its dice the opponent may parry.
    pub parried: u8,
    pub modifier: i8,
}

/// A figure's dice, as a count of each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hand {
    first: [u8; 6],
    rerolled: [u8; 6],
}

impl Hand {
    pub fn roll_one(&mut self, dice: &mut dyn Chance) {
        self.first[usize::from(dice.d6()) - 1] += 1;
    }

    /// SQ-55: a Parry re-rolls the highest die not yet re-rolled, if it shows 4 or more.
    pub fn parry(&mut self, dice: &mut dyn Chance) {
        if let Some(count) = self.first[3..].iter_mut().rfind(|count| **count > 0) {
            *count -= 1;
            self.rerolled[usize::from(dice.d6()) - 1] += 1;
        }
    }

    fn count(self, face: u8) -> u8 {
        let index = usize::from(face) - 1;
        self.first[index] + self.rerolled[index]
    }

    /// The final faces, highest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..=6)
            .rev()
            .flat_map(move |face| std::iter::repeat_n(face, self.count(face).into()))
    }

    /// SQ-54: the highest die, and 1 for each 6 after the first.
    pub fn best(self) -> i8 {
        (self.faces().next().unwrap_or(0) + self.count(6).saturating_sub(1)) as i8
    }

    /// SQ-54: each 1 adds 1 to the opponent's score. SQ-46: not under the accelerated method.
    pub fn fumbles(self, method: Method) -> i8 {
        match method {
            Method::Accelerated => 0,
            Method::Classic => self.count(1) as i8,
        }
    }
}

/// A duel that has been rolled. The starter is first in each pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub fighters: [Fighter; 2],
    /// The dice before any Parry, and after.
    pub thrown: [Hand; 2],
    pub hands: [Hand; 2],
    pub scores: [i8; 2],
    /// The winner's place in the pair, and the hits that it inflicts.
    pub blow: Option<(usize, u8)>,
}

impl Squads {
    pub(crate) fn footwork(&self, method: Method, own: Fighter, other: Fighter) -> Footwork {
        let (mine, theirs) = (self.kind(own.figure), self.kind(other.figure));
        // SQ-59: a leaving figure's Fight counts as 0.
        let fight = if own.leaving { 0 } else { mine.fight };
        // SQ-50, SQ-51: a charging figure adds 1, and subtracts 1 if its opponent is in cover.
        let charge = u8::from(own.charged && !other.in_cover);
        // SQ-49, SQ-55: support adds to the score and to Attacks.
        let (base, attacks) = (fight + charge + own.support, mine.attacks + own.support);
        match method {
            Method::Accelerated => {
                // SQ-47: the higher Attacks adds 1. SQ-48: so does each uncancelled Parry.
                let edge = u8::from(attacks > theirs.attacks + other.support);
                let parries = mine.parries.saturating_sub(theirs.parries);
                // SQ-46: one die each.
                Footwork {
                    dice: 1,
                    parried: 0,
                    modifier: (base + edge + parries) as i8,
                }
            }
            Method::Classic => Footwork {
                dice: attacks,
                parried: theirs.parries.saturating_sub(mine.parries),
                modifier: base as i8,
            },
        }
    }

    /// SQ-45: the starter rolls first. SQ-55: Parries come after both have rolled.
    pub(crate) fn duel(
        &self,
        method: Method,
        fighters: [Fighter; 2],
        dice: &mut dyn Chance,
    ) -> Duel {
        let footwork = [0, 1].map(|own| self.footwork(method, fighters[own], fighters[1 - own]));
        let mut hands = [Hand::default(); 2];
        let sides = fighters.map(|fighter| self.unit_of(fighter.figure).side);
        for (own, hand) in hands.iter_mut().enumerate() {
            (0..footwork[own].dice).for_each(|_| hand.roll_one(&mut dice.high_for(sides[own])));
        }
        let thrown = hands;
        for (own, hand) in hands.iter_mut().enumerate() {
            (0..footwork[own].parried).for_each(|_| hand.parry(&mut dice.high_for(sides[own])));
        }
        let scores = [0, 1]
            .map(|own| hands[own].best() + footwork[own].modifier + hands[1 - own].fumbles(method));

        // SQ-52: hits equal to the difference or, on equal scores, one for the higher Reflex.
        let reflex = fighters.map(|fighter| self.kind(fighter.figure).reflex);
        let hits = scores[0].abs_diff(scores[1]).max(1);
        let blow = match scores[0].cmp(&scores[1]).then(reflex[0].cmp(&reflex[1])) {
            Ordering::Greater => Some((0, hits)),
            Ordering::Less => Some((1, hits)),
            Ordering::Equal => None,
        };
        Duel {
            fighters,
            thrown,
            hands,
            scores,
            // SQ-60: a leaver inflicts no hits.
            blow: blow.filter(|&(winner, _)| !fighters[winner].leaving),
        }
    }
}
