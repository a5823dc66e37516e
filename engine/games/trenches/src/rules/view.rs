//! What one viewer knows.

use sandtable_core::{BySide, Side, Viewer};

use crate::rules::{
    cards::Rank,
    front::{Front, Secrets, Spot, State},
    order::Order,
};

impl State {
    /// TR-43: a side's secrets go into a view whole, or not at all.
    pub fn view(&self, viewer: Viewer) -> View {
        View {
            side: viewer.seat().map(|seat| seat.side()),
            front: self.front,
            hands: BySide::from_fn(|side| self.hand_count(side)),
            decks: BySide::from_fn(|side| self.secrets[side].deck.len()),
            secrets: BySide::from_fn(|side| viewer.knows(side.seat()).then(|| self.secrets[side])),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The side that the viewer commands.
    pub side: Option<Side>,
    pub front: Front,
    pub hands: BySide<u8>,
    pub decks: BySide<u8>,
    pub secrets: BySide<Option<Secrets>>,
}

impl View {
    /// The card in a slot, if the viewer knows it.
    pub fn card(&self, side: Side, spot: Spot) -> Option<Rank> {
        match &self.secrets[side] {
            Some(own) => own.cards[spot],
            None => self.front.posts(side)[spot]?.shown,
        }
    }

    /// Whether the viewer knows a slot to hold a card.
    pub fn is_filled(&self, side: Side, spot: Spot) -> bool {
        self.front.posts(side)[spot].is_some() || self.card(side, spot).is_some()
    }

    /// The sides whose secrets the viewer knows.
    pub fn known(&self) -> impl Iterator<Item = (Side, &Secrets)> {
        Side::BOTH
            .into_iter()
            .zip(self.secrets.iter())
            .filter_map(|(side, own)| Some((side, own.as_ref()?)))
    }

    pub fn finishing_order(&self) -> Order {
        if self.front.is_setting_up() {
            Order::Ready { empty: false }
        } else {
            Order::End
        }
    }
}
