//! The kinds of card, and piles of them.

use sandtable_core::{Chance, Icon, prose};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Trenches;

/// The most kinds of card in a scenario.
pub const KINDS: usize = 20;

/// A kind of card, by its place in the scenario's table. TR-9: cards of one rank are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank(pub u8);

/// What a card does (TR-4, TR-5, TR-6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Holds a trench and assaults.
    Battalion,
    /// A battalion, a barrage, a patrol, a flight, gas or a counter-attack.
    Wild,
    /// Shells its own sector, and fires on attackers.
    Mortar,
    /// Defends, but never attacks.
    MachineGuns,
    /// A patrol or a flight.
    Recon,
    /// Shells a whole trench.
    Barrage,
}

impl Role {
    /// TR-9: whether it is a "trench card".
    pub fn digs_in(self) -> bool {
        !matches!(self, Role::Recon | Role::Barrage)
    }

    /// TR-9: a wild card in a trench is a battalion and nothing else.
    pub fn is_battalion(self) -> bool {
        matches!(self, Role::Battalion | Role::Wild)
    }

    /// TR-29: a wild card may be played in place of another.
    pub fn serves_as(self, role: Role) -> bool {
        self == role || self == Role::Wild
    }
}

/// A row of the table of TR-9.
#[derive(Clone, Debug)]
pub struct Kind {
    pub rank: String,
    pub name: String,
    pub role: Role,
    pub strength: u8,
    pub size: u8,
    pub icon: Icon,
}

/// A deck, a hand or a heap of discards: how many of each kind. TR-10: it has no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pile([u8; KINDS]);

impl Pile {
    pub fn count(&self, card: Rank) -> u8 {
        self.0[usize::from(card.0)]
    }

    pub fn holds(&self, card: Rank) -> bool {
        self.count(card) > 0
    }

    pub fn len(&self) -> u8 {
        self.0.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn add(&mut self, card: Rank) {
        self.0[usize::from(card.0)] += 1;
    }

    /// Takes a card out, and says whether there was one.
    pub fn take(&mut self, card: Rank) -> bool {
        let held = self.holds(card);
        self.0[usize::from(card.0)] -= u8::from(held);
        held
    }

    pub fn plus(self, other: Pile) -> Pile {
        Pile(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }

    pub fn minus(self, other: Pile) -> Pile {
        Pile(std::array::from_fn(|kind| {
            self.0[kind].saturating_sub(other.0[kind])
        }))
    }

    /// Each kind that it holds, once.
    pub fn kinds(self) -> impl Iterator<Item = Rank> + Clone {
        (0..KINDS as u8)
            .map(Rank)
            .filter(move |&card| self.holds(card))
    }

    pub fn cards(self) -> impl Iterator<Item = Rank> + Clone {
        self.kinds()
            .flat_map(move |card| std::iter::repeat_n(card, self.count(card).into()))
    }

    /// Only the cards that pass a test.
    pub fn only(mut self, test: impl Fn(Rank) -> bool) -> Pile {
        for card in self.kinds().filter(|&card| !test(card)) {
            self.0[usize::from(card.0)] = 0;
        }
        self
    }

    /// TR-10: takes any card, all equally likely. An empty pile gives none.
    pub fn draw(&mut self, chance: &mut dyn Chance) -> Option<Rank> {
        let card =
            (!self.is_empty()).then(|| Rank(chance.weighted(&self.0.map(u32::from)) as u8))?;
        self.take(card);
        Some(card)
    }
}

impl FromIterator<Rank> for Pile {
    fn from_iter<I: IntoIterator<Item = Rank>>(cards: I) -> Pile {
        let mut pile = Pile::default();
        cards.into_iter().for_each(|card| pile.add(card));
        pile
    }
}

impl Trenches {
    pub(crate) fn kind(&self, card: Rank) -> &Kind {
        &self.kinds[usize::from(card.0)]
    }

    pub(crate) fn ranks(&self) -> impl Iterator<Item = Rank> + Clone + use<> {
        (0..self.kinds.len() as u8).map(Rank)
    }

    pub(crate) fn role(&self, card: Rank) -> Role {
        self.kind(card).role
    }

    pub(crate) fn strength(&self, cards: impl IntoIterator<Item = Rank>) -> u16 {
        cards
            .into_iter()
            .map(|card| u16::from(self.kind(card).strength))
            .sum()
    }

    /// A card of a hand that has exactly this role.
    pub(crate) fn held(&self, hand: Pile, role: Role) -> Option<Rank> {
        hand.kinds().find(|&card| self.role(card) == role)
    }

    /// "Battalion 7" or "Trench mortar Q".
    pub(crate) fn title(&self, card: Rank) -> String {
        format!("{} {}", self.kind(card).name, self.kind(card).rank)
    }

    /// "9, 8, Q".
    pub(crate) fn spell(&self, cards: impl IntoIterator<Item = Rank>) -> String {
        let ranks = prose::join(cards.into_iter().map(|card| &self.kind(card).rank), ", ");
        if ranks.is_empty() {
            "nothing".to_owned()
        } else {
            ranks
        }
    }
}
