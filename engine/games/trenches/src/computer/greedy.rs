//! The yardstick: a greedy player, with rough values of orders.

use sandtable_core::Rng;

use crate::{
    Trenches,
    rules::{
        assault::COUNTER_ATTACK,
        cards::{Pile, Rank, Role},
        check::Command,
        front::{BREAKTHROUGH, Post, Sector, Spot},
        odds::hit_chance,
        order::{MOST_DISCARDS, Order, Wave},
        shell::{HATE_DICE, SHELL_DICE},
    },
};

// Everything is weighed in points of Strength.
const MORTAR: u8 = 6;
const ACE: f32 = 6.0;
/// One point of score.
const GROUND: f32 = 5.0;
const VICTORY: f32 = 60.0;
/// Lifts free actions above orders, so that they come first.
const FREE: f32 = 100.0;

pub fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

impl Trenches {
    pub(crate) fn worth(&self, card: Rank) -> u8 {
        self.kind(card).strength
            + if self.role(card) == Role::Mortar {
                MORTAR
            } else {
                0
            }
    }
}

impl Command<'_> {
    /// The order with the best immediate result.
    pub fn greedy(&self, rng: &mut Rng) -> Order {
        if self.front.is_setting_up() {
            return self.view.finishing_order();
        }
        let hand = self.own.hand.kinds();
        let orders = [
            self.reconnaissance(),
            self.hates(),
            self.mortar_shots(),
            self.barrages(),
        ]
        .into_iter()
        .chain(Sector::ALL.map(|sector| self.assaults(sector)))
        .chain(hand.map(|card| self.useful_deployments(card)))
        .flatten()
        .chain(self.clearance())
        .chain([Order::End]);

        let judge = Judge {
            command: *self,
            unseen: self.unseen(),
        };
        let weigh = |order| (order, judge.weigh(order) * (0.95 + 0.1 * rng.fraction()));
        let best = orders.map(weigh).min_by(|a, b| b.1.total_cmp(&a.1));
        best.map_or(Order::End, |(order, _)| order)
    }

    /// Discards the weakest battalions in the hand.
    fn clearance(&self) -> Option<Order> {
        let weak =
            |&card: &Rank| self.rules.role(card) == Role::Battalion && self.rules.worth(card) <= 4;
        let cards = self
            .own
            .hand
            .cards()
            .filter(weak)
            .take(MOST_DISCARDS.into());
        Some(Order::Discard(cards.collect())).filter(|&order| self.allows(order))
    }
}

/// Puts a rough value on orders. Ending the turn is worth 0.
struct Judge<'a> {
    command: Command<'a>,
    unseen: Pile,
}

impl Judge<'_> {
    /// The average of some measure over the cards that a post could be.
    fn expect(&self, post: Post, measure: impl Fn(Rank) -> f32) -> f32 {
        let suspects = self.command.rules.suspects(post, self.unseen);
        let sum: f32 = suspects
            .kinds()
            .map(|card| f32::from(suspects.count(card)) * measure(card))
            .sum();
        sum / f32::from(suspects.len().max(1))
    }

    fn over_trench(&self, sector: Sector, measure: impl Fn(Post) -> f32) -> f32 {
        self.command
            .enemy()
            .in_sector(sector)
            .map(|(_, post)| measure(post))
            .sum()
    }

    fn damage(&self, post: Post, dice: usize) -> f32 {
        let rules = self.command.rules;
        self.expect(post, |card| {
            let hit = hit_chance(dice, rules.size(card, post.shown.is_some()));
            hit * f32::from(rules.worth(card))
        })
    }

    fn hidden(&self, sector: Sector) -> f32 {
        self.over_trench(sector, |post| f32::from(post.shown.is_none()))
    }

    fn defenders(&self, sector: Sector) -> f32 {
        self.over_trench(sector, |post| {
            self.expect(post, |card| self.command.rules.kind(card).strength.into())
        })
    }

    fn value(&self, sector: Sector) -> f32 {
        self.command.rules.sectors[sector.0].value.into()
    }

    fn weigh(&self, order: Order) -> f32 {
        let Command { rules, own, .. } = self.command;
        let shot = |target: Spot, dice| {
            let damage = self.command.enemy()[target].map_or(0.0, |post| self.damage(post, dice));
            FREE * (1.0 + damage * (3.0 + self.value(target.sector)))
        };
        let spends_ace = order
            .played()
            .is_some_and(|card| rules.role(card) == Role::Wild);
        let gain = match order {
            Order::Patrol(_, sector) if !spends_ace => FREE * FREE * self.hidden(sector),
            Order::Flight(_)
                if own.spied.is_none() && own.hand.len() >= rules.army(self.command.side).hand =>
            {
                0.5
            }
            Order::Hate(target) => shot(target, HATE_DICE),
            Order::Mortar { target, .. } => shot(target, SHELL_DICE),
            Order::Barrage(_, sector) => {
                1.3 * self.over_trench(sector, |post| self.damage(post, SHELL_DICE))
            }
            Order::Assault { sector, wave, gas } => self.assault(sector, wave, gas.is_some()),
            Order::Deploy(card, spot) => self.deployment(card, spot),
            Order::Discard(cards) => f32::from(cards.len()),
            Order::End => 0.0,
            _ => -1.0,
        };
        gain - if spends_ace { ACE } else { 0.0 }
    }

    fn deployment(&self, card: Rank, spot: Spot) -> f32 {
        let Command {
            rules,
            own,
            front,
            side,
            ..
        } = self.command;
        let worth = |card| f32::from(rules.worth(card));
        let gain = worth(card) - own.cards[spot].map_or(0.0, |old| worth(old) + 2.0);
        let held = f32::from(rules.total(own.cards.0[spot.sector.0]));
        let danger = logistic((self.defenders(spot.sector) - held) / 5.0);
        let last_ditch = f32::from(front.gain(side, spot.sector) == 1 - BREAKTHROUGH);
        let kept = if rules.role(card) == Role::Wild {
            ACE / 2.0
        } else {
            0.0
        };
        gain * (0.5 + 0.1 * self.value(spot.sector) + danger * (0.5 + last_ditch)) - kept
    }

    fn assault(&self, sector: Sector, wave: Wave, gas: bool) -> f32 {
        let Command {
            rules, front, side, ..
        } = self.command;
        let attackers = self.command.attackers(sector, wave);
        let strengths = attackers
            .iter()
            .flatten()
            .map(|&card| rules.kind(card).strength);
        let (attack, defenders) = (f32::from(rules.total(attackers)), self.defenders(sector));

        let mut margin = attack - defenders - f32::from(COUNTER_ATTACK) / 2.0;
        if !gas {
            let mortars = self.over_trench(sector, |post| {
                self.expect(post, |card| f32::from(rules.role(card) == Role::Mortar))
            });
            let strongest = f32::from(strengths.clone().max().unwrap_or(0));
            margin -=
                f32::from(rules.wire(front, side.enemy(), sector)) + 0.8 * mortars * strongest;
        }
        let chance = logistic(margin / (1.2 + 0.6 * self.hidden(sector)));

        let breaks_through = front.gain(side, sector) == BREAKTHROUGH - 1;
        let prize =
            GROUND * self.value(sector) + defenders + if breaks_through { VICTORY } else { 0.0 };
        let weakest = f32::from(strengths.min().unwrap_or(0));
        chance * (prize - weakest.min(defenders)) - (1.0 - chance) * attack
    }
}
