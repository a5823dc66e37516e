//! What an enemy trench is likely to hold, and the chance of taking it.

use std::ops::Add;

use super::Staff;
use crate::{
    computer::greedy::logistic,
    rules::{
        assault::COUNTER_ATTACK,
        cards::{Rank, Role},
        front::{Post, Trench},
        odds::hit_chance,
        shell::{HATE_DICE, SHELL_DICE},
    },
};

/// The averages for one or more enemy cards.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub cards: f32,
    pub hidden: f32,
    pub strength: f32,
    /// The variance of that Strength.
    pub doubt: f32,
    /// The Strength of the battalions.
    pub attack: f32,
    pub mortars: f32,
    pub worth: f32,
}

impl Estimate {
    pub fn times(self, share: f32) -> Estimate {
        Estimate {
            cards: self.cards * share,
            hidden: self.hidden * share,
            strength: self.strength * share,
            doubt: self.doubt * share,
            attack: self.attack * share,
            mortars: self.mortars * share,
            worth: self.worth * share,
        }
    }
}

impl Add for Estimate {
    type Output = Estimate;

    fn add(self, other: Estimate) -> Estimate {
        Estimate {
            cards: self.cards + other.cards,
            hidden: self.hidden + other.hidden,
            strength: self.strength + other.strength,
            doubt: self.doubt + other.doubt,
            attack: self.attack + other.attack,
            mortars: self.mortars + other.mortars,
            worth: self.worth + other.worth,
        }
    }
}

/// One enemy card.
#[derive(Clone, Copy, Default)]
pub struct Suspect {
    pub estimate: Estimate,
    /// The chance that a shell destroys it, and that the hate does, each weighted by what it may
    /// be worth.
    pub hits: [f32; 2],
}

impl Staff<'_> {
    pub fn suspect(&self, post: Post) -> Suspect {
        let rules = self.command.rules;
        let suspects = rules.suspects(post, self.unseen);
        let (mut sum, mut hits) = (Estimate::default(), [0.0; 2]);
        for card in suspects.kinds() {
            let (kind, worth) = (rules.kind(card), f32::from(rules.worth(card)));
            let strength = f32::from(kind.strength);
            // A player puts good cards in a trench sooner than poor ones, and keeps Aces back.
            let appeal = worth * f32::from(kind.role != Role::Wild);
            let odds = f32::from(suspects.count(card)) * (1.0 + self.weights.picked.abs() * appeal);
            let one = Estimate {
                cards: 1.0,
                hidden: f32::from(post.shown.is_none()),
                strength,
                doubt: strength * strength,
                attack: strength * f32::from(kind.role.is_battalion()),
                mortars: f32::from(kind.role == Role::Mortar),
                worth: self.worth(card),
            };
            sum = sum + one.times(odds);
            for (hit, dice) in hits.iter_mut().zip([SHELL_DICE, HATE_DICE]) {
                *hit += odds * one.worth * hit_chance(dice, rules.size(card, post.shown.is_some()));
            }
        }

        let mut estimate = sum.times(1.0 / sum.cards.max(1.0));
        estimate.doubt = (estimate.doubt - estimate.strength.powi(2)).max(0.0);
        Suspect {
            estimate,
            hits: hits.map(|hit| hit / sum.worth.max(1.0)),
        }
    }

    /// The chance that the enemy holds an Ace.
    pub fn enemy_ace(&self) -> f32 {
        let command = self.command;

        if let Some(hand) = command.own.spied {
            return f32::from(self.aces(hand) > 0);
        }
        let share = f32::from(self.aces(self.unseen)) / f32::from(self.unseen.len().max(1));
        1.0 - (1.0 - share).powi(command.view.hands[command.side.enemy()].into())
    }

    /// The chance that an assault takes a trench. `wire` is `None` under gas.
    pub fn storms(&self, attackers: Trench, enemy: Estimate, wire: Option<u8>, haze: f32) -> f32 {
        let rules = self.command.rules;
        let Some((_, strongest)) = rules.strongest(&attackers) else {
            return 0.0;
        };
        let spread = 0.15 + 0.55 * enemy.doubt.max(0.0).sqrt() + haze.abs();
        let wins = |margin: f32| {
            let beats = |extra: f32| logistic((margin - 0.5 - extra) / spread);
            (1.0 - self.ace) * beats(0.0) + self.ace * beats(COUNTER_ATTACK.into())
        };
        let margin = f32::from(rules.total(attackers)) - enemy.strength;
        let Some(wire) = wire else {
            return wins(margin);
        };

        let margin = margin - f32::from(wire);
        let shelled = (enemy.mortars * self.defensive_hit(strongest)).min(1.0);
        let loss = f32::from(rules.kind(strongest).strength) * enemy.mortars.max(1.0);
        (1.0 - shelled) * wins(margin) + shelled * wins(margin - loss)
    }

    fn defensive_hit(&self, attacker: Rank) -> f32 {
        hit_chance(SHELL_DICE, self.command.rules.size(attacker, true))
    }
}
