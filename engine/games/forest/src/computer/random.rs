//! Legal orders at random.

use sandtable_core::{Chance, Deck, Rng};

use crate::{
    Forest,
    rules::{
        order::{Order, Way},
        state::Defence,
        view::View,
    },
};

impl Forest {
    pub(crate) fn random_order(&self, view: &View, rng: &mut Rng) -> Order {
        let Some(own) = view.own() else {
            return Order::Done;
        };
        let deeds = self.deeds(view, own);
        if let Some(&deed) = rng.pick(&deeds)
            && (own.go.shown.is_some() || rng.below(4) > 0 && self.allows(view, deed))
        {
            return deed;
        }
        let order = match rng.below(40) {
            0..28 => Order::Go(Way::ALL[rng.below(4) as usize], Deck::EMPTY),
            28..33 => Order::Go(Way::ALL[4 + rng.below(5) as usize], Deck::EMPTY),
            33 => Order::Share,
            34 | 35 => Order::Track(
                self.wards
                    .iter()
                    .nth(rng.below(self.wards.len() as u32 + 1) as usize),
            ),
            36 => Order::Call,
            37 => Order::Horn,
            38 => Order::Defence([Defence::Thrifty, Defence::Ask][rng.below(2) as usize]),
            _ => Order::Done,
        };
        if self.allows(view, order) {
            order
        } else {
            Order::Done
        }
    }
}
