//! A deck as format 1 stores it: one pack, in sets that have no order.

use sandtable_core::{self as core, Chance};
use serde::{Deserialize, Serialize};

use super::{Deck, card::Card, piles::placed, rights::Company};
use crate::Person;

#[derive(Serialize, Deserialize)]
pub(crate) struct FirstDeck {
    owner: Person,
    used: i64,
    stock: core::Deck,
    discards: core::Deck,
    hands: Vec<(Person, core::Deck)>,
}

impl FirstDeck {
    /// It does not say which discards were seen, so all lie face down. Its holders are players.
    pub fn upgraded(self, luck: &mut dyn Chance) -> Deck {
        let cards = |set: core::Deck| set.iter().map(Card::Playing).collect::<Vec<_>>();
        let mut deck = Deck {
            used: self.used,
            is_own: false,
            stock: cards(self.stock),
            discards: placed(&cards(self.discards), false).collect(),
            hands: Vec::new(),
            company: Company::default(),
            owner: self.owner,
        };
        luck.shuffle(&mut deck.stock);
        deck.company.admit(deck.owner.id);
        for (holder, hand) in self.hands {
            deck.give(&holder, &cards(hand), false);
            deck.company.admit(holder.id);
        }
        deck
    }
}
