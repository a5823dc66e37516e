//! Legal orders at random.

use sandtable_core::{Chance, Rng};

use crate::rules::{check::Command, front::Sector, order::Order};

impl Command<'_> {
    /// A kind of action at random, and then one of that kind.
    pub fn random(&self, rng: &mut Rng) -> Order {
        for _ in 0..6 {
            let sector = Sector(rng.below(3) as usize);
            let mut hand = self.own.hand;
            let orders = match rng.below(16) {
                0 => break,
                1..=4 => hand
                    .draw(rng)
                    .map_or(Vec::new(), |card| self.reinforcements(card)),
                5 => hand
                    .draw(rng)
                    .map_or(Vec::new(), |card| self.deployments(card)),
                6 => vec![Order::Standing {
                    sector: Some(sector),
                    save: rng.below(3) == 0,
                }],
                7 if self.front.is_setting_up() => vec![Order::Listed],
                8 if self.front.is_setting_up() => self.lifts(),
                7 => vec![Order::Discard(
                    (0..=rng.below(3)).map_while(|_| hand.draw(rng)).collect(),
                )],
                8 | 9 => self.hates(),
                10 => self.mortar_shots(),
                11 => self.barrages(),
                12 => self.reconnaissance(),
                13 => self.charges(
                    sector,
                    self.full_wave(sector).map(|able| able && rng.below(2) == 0),
                ),
                _ => self.assaults(sector),
            };
            if let Some(&order) = rng.pick(&orders).filter(|&&order| self.allows(order)) {
                return order;
            }
        }
        self.view.finishing_order()
    }
}
