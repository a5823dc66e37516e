//! The computer's judgement, which weighs each order by how it changes the value of its sector.
//!
//! A sector's value is its line, the cards on both sides, and the chance that either side takes it
//! in its next turn.

mod estimate;
mod scales;
mod sector;
mod taste;

use std::mem::discriminant;

use sandtable_core::Rng;
pub use taste::Taste;

use self::{
    estimate::{Estimate, Suspect},
    scales::{FREE, Scales},
    sector::Standing,
};
use crate::rules::{
    cards::{Pile, Rank, Role},
    check::Command,
    front::{Post, SECTORS, SLOTS, Sector, Spot, Works, forward},
    order::{MOST_DISCARDS, Order},
};

/// The most by which chance changes an order's value in a turn, and at set-up, where it keeps the
/// enemy from guessing.
const WHIM: [f32; 2] = [0.05, 2.5];
/// The most orders that the search is given to try, and the most of one kind.
const RIVALS: usize = 6;
const RIVALS_OF_A_KIND: usize = 3;

/// One player's reading of the front.
pub struct Staff<'a> {
    command: Command<'a>,
    taste: &'a Taste,
    unseen: Pile,
    /// The turns that the player has after this one, and those that the enemy has.
    turns: [u8; 2],
    /// What a point of Strength is worth with so many to go.
    material: f32,
    /// From -1 for a side far behind in the score to 1 for one far ahead.
    lead: f32,
    /// The chance that the enemy holds an Ace.
    ace: f32,
    suspects: Works<Option<Suspect>>,
}

impl<'a> Staff<'a> {
    pub fn new(command: Command<'a>, taste: &'a Taste) -> Staff<'a> {
        let Command {
            rules, front, side, ..
        } = command;
        let own_turns = rules.days - front.day + u8::from(front.is_setting_up());
        let turns = [own_turns, rules.days - front.day + u8::from(side.0 == 0)];
        let to_go = f32::from(turns[0] + turns[1]) + 0.1;
        let par = f32::from(rules.par) * (1.0 - 0.7 * to_go / f32::from(2 * rules.days));
        let lead = (f32::from(rules.score(front)) - par) * f32::from(forward(side));

        let mut staff = Staff {
            command,
            taste,
            unseen: command.unseen(),
            turns,
            material: to_go / (to_go + taste.fade.abs()),
            lead: (lead / (1.0 + to_go).sqrt()).tanh(),
            ace: 0.0,
            suspects: Works::default(),
        };
        staff.ace = staff.enemy_ace();
        for (spot, post) in command.enemy().filled() {
            staff.suspects[spot] = Some(staff.suspect(post));
        }
        staff
    }

    fn aces(&self, pile: Pile) -> u8 {
        let is_wild = |&card: &Rank| self.command.rules.role(card) == Role::Wild;
        let wild = self.command.rules.ranks().filter(is_wild);
        wild.map(|card| pile.count(card)).sum()
    }

    /// What a card is worth in a trench.
    fn worth(&self, card: Rank) -> f32 {
        let kind = self.command.rules.kind(card);
        f32::from(kind.strength) + self.taste.mortar * f32::from(kind.role == Role::Mortar)
            - self.taste.bulk * f32::from(kind.size)
    }

    /// What it is worth to keep a card in the hand.
    fn keeping(&self, card: Rank) -> f32 {
        let worth = match self.command.rules.role(card) {
            Role::Wild if self.aces(self.command.own.hand) > 1 => self.taste.spare_ace,
            Role::Wild => self.taste.ace,
            Role::Barrage => self.taste.king,
            Role::Recon => 0.0,
            _ => self.taste.kept * self.worth(card),
        };
        (worth - self.taste.draw) * self.material * f32::from(self.turns[0] > 0)
    }

    /// A sector as it would be if only these shares of the enemy's cards were left.
    fn standing(&self, sector: Sector, left: impl Fn(Spot, Suspect) -> f32) -> Standing {
        let Command {
            rules,
            front,
            side,
            own,
            ..
        } = self.command;
        let enemy = if front.is_setting_up() {
            let cards = f32::from(rules.army(side.enemy()).set_up_limit) / SECTORS as f32;
            self.suspect(Post::default()).estimate.times(cards)
        } else {
            let suspects = self.suspects.in_sector(sector);
            suspects.fold(Estimate::default(), |sum, (spot, it)| {
                sum + it.estimate.times(left(spot, it))
            })
        };
        Standing {
            sector,
            own: own.cards.0[sector.0],
            enemy,
            gain: front.gain(side, sector),
        }
    }

    /// The poorest cards in the hand, with what it is worth to change them.
    fn clearance(&self) -> (Order, f32) {
        let rules = self.command.rules;
        let shortfall = |card| match rules.role(card) {
            Role::Battalion => self.taste.dross - f32::from(rules.worth(card)),
            _ => 0.0,
        };
        let mut cards: Vec<Rank> = self.command.own.hand.cards().collect();
        cards.retain(|&card| shortfall(card) > 0.0);
        cards.sort_by_key(|&card| rules.worth(card));
        cards.truncate(MOST_DISCARDS.into());

        let sum: f32 = cards.iter().map(|&card| shortfall(card)).sum();
        let value = self.taste.renewal * sum * self.material * f32::from(self.turns[0] > 0);
        (Order::Discard(cards.into_iter().collect()), value)
    }

    /// Every order that is worth a thought, with its value. Ending the turn is worth 0, and is not
    /// thought of while there is a free action to take.
    fn weighed(&self, rng: &mut Rng) -> Vec<(Order, f32)> {
        let command = self.command;
        let scales = Scales::new(self);
        let whim = WHIM[usize::from(command.front.is_setting_up())];
        let mut weigh = |order| (order, scales.weigh(order) + whim * rng.fraction());

        let free = [
            command.reconnaissance(),
            command.mortar_shots(),
            command.hates(),
        ];
        let mut orders: Vec<_> = free.concat().into_iter().map(&mut weigh).collect();
        if orders.iter().any(|&(_, value)| value > FREE / 2.0) {
            return orders;
        }

        let waves = (1..1 << SLOTS).map(|bits| std::array::from_fn(|slot| bits >> slot & 1 == 1));
        let assaults = Sector::ALL.into_iter().flat_map(|sector| {
            let able = command.full_wave(sector);
            let waves = waves.clone().filter(move |wave: &[bool; SLOTS]| {
                (0..SLOTS).all(|slot| able[slot] || !wave[slot])
            });
            waves.flat_map(move |wave| command.charges(sector, wave))
        });
        let deployments = command
            .own
            .hand
            .kinds()
            .flat_map(|card| command.useful_deployments(card));
        orders.extend(
            assaults
                .chain(deployments)
                .chain(command.barrages())
                .map(weigh),
        );
        orders.extend(Some(self.clearance()).filter(|&(order, _)| command.allows(order)));
        orders.push((command.view.finishing_order(), 0.0));
        orders
    }

    pub fn best_order(&self, rng: &mut Rng) -> Order {
        let orders = self.weighed(rng).into_iter();
        let best = orders.max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(self.command.view.finishing_order(), |(order, _)| order)
    }

    /// The best few orders, of which no two do the same kind of thing in the same sector.
    pub fn rivals(&self, rng: &mut Rng) -> Vec<Order> {
        let mut weighed = self.weighed(rng);
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let place = |order: Order| match order {
            Order::Deploy(_, spot) => Some((spot.sector, 0)),
            Order::Assault { sector, gas, .. } => Some((sector, usize::from(gas.is_some()))),
            Order::Barrage(_, sector) | Order::Patrol(_, sector) => Some((sector, 0)),
            Order::Hate(target) | Order::Mortar { target, .. } => {
                Some((target.sector, target.slot))
            }
            _ => None,
        };
        let mut orders: Vec<Order> = Vec::new();
        for (order, _) in weighed {
            let mut alike = orders
                .iter()
                .filter(|it| discriminant(*it) == discriminant(&order));
            if alike.clone().count() < RIVALS_OF_A_KIND
                && !alike.any(|&it| place(it) == place(order))
            {
                orders.push(order);
            }
        }
        orders.truncate(RIVALS);
        orders
    }
}
