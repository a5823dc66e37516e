//! The orders worth considering.

use sandtable_core::Rng;
use sandtable_opponent::{Candidate, Reason};

use super::features::{
    Staff,
    scales::{FREE, Scales},
};
use crate::rules::{
    cards::{Rank, Role},
    front::{SLOTS, Sector},
    order::{MOST_DISCARDS, Order},
};

/// The most by which chance changes an order's value in a turn, and at set-up, where it keeps the
/// enemy from guessing.
const NOISE: [f32; 2] = [0.05, 2.5];

fn reason(order: Order) -> Reason {
    Reason::plain(match order {
        Order::Patrol(..) => "a patrol costs no order, and that trench is the most worth seeing",
        Order::Flight(_) => "a flight costs no order, and makes room in the hand",
        Order::Mortar { .. } | Order::Hate(_) => {
            "it costs no order, and that card is the most worth hitting"
        }
        Order::Barrage(..) => "that trench is the most worth thinning",
        Order::Assault { .. } => {
            "the ground and the enemy's losses are worth the risk to that wave"
        }
        Order::Deploy(..) => "that card does more to hold or take its sector than any other",
        Order::Discard(_) => "those are weak cards, and the deck should hold better",
        _ => return Reason::NOTHING_BETTER,
    })
}

impl Staff<'_> {
    /// The poorest cards in the hand, with what it is worth to change them.
    fn discard(&self) -> Candidate<Order> {
        let rules = self.command.rules;
        let shortfall = |card| match rules.role(card) {
            Role::Battalion => self.weights.dross - f32::from(rules.worth(card)),
            _ => 0.0,
        };
        let mut cards: Vec<Rank> = self.command.own.hand.cards().collect();
        cards.retain(|&card| shortfall(card) > 0.0);
        cards.sort_by_key(|&card| rules.worth(card));
        cards.truncate(MOST_DISCARDS.into());

        let sum: f32 = cards.iter().map(|&card| shortfall(card)).sum();
        let value = self.weights.renewal * sum * self.material * f32::from(self.turns[0] > 0);
        let order = Order::Discard(cards.into_iter().collect());
        Candidate::new(order, value, reason(order))
    }

    /// Ending the turn scores 0, and is no candidate while there is a free action to take.
    pub fn candidates(&self, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let command = self.command;
        let scales = Scales::new(self);
        let noise = NOISE[usize::from(command.front.is_setting_up())];
        let mut weigh = |order| {
            Candidate::new(
                order,
                scales.weigh(order) + noise * rng.fraction(),
                reason(order),
            )
        };

        let free = [
            command.reconnaissance(),
            command.mortar_shots(),
            command.hates(),
        ];
        let mut orders: Vec<_> = free.concat().into_iter().map(&mut weigh).collect();
        if orders.iter().any(|it| it.score > FREE / 2.0) {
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
        orders.extend(Some(self.discard()).filter(|it| command.allows(it.order)));
        orders.push(Candidate::new(
            command.view.finishing_order(),
            0.0,
            Reason::NOTHING_BETTER,
        ));
        orders
    }
}
