//! Playing cards, and a deck that is a bag with no order to leak.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Suits from low to high, as bridge ranks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }
}

/// One of 54 cards, numbered A♣, A♦, A♥, A♠, 2♣ … K♠ and then the two jokers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(u8);

const RANKS: [&str; 13] = [
    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
];

impl Card {
    pub const JOKER: Card = Card(52);

    /// The card of this value, from 1 for an ace to 13 for a king.
    pub const fn new(value: u8, suit: Suit) -> Card {
        assert!(value >= 1 && value <= 13);
        Card((value - 1) * 4 + suit as u8)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn is_joker(self) -> bool {
        self.0 >= 52
    }

    /// From 1 for an ace to 13 for a king, and 0 for a joker.
    pub const fn value(self) -> u8 {
        if self.is_joker() { 0 } else { self.0 / 4 + 1 }
    }

    pub const fn suit(self) -> Option<Suit> {
        if self.is_joker() {
            None
        } else {
            Some(Suit::ALL[self.0 as usize % 4])
        }
    }

    pub const fn is_red(self) -> bool {
        matches!(self.suit(), Some(Suit::Diamonds | Suit::Hearts))
    }

    pub const fn is_black(self) -> bool {
        matches!(self.suit(), Some(Suit::Clubs | Suit::Spades))
    }

    /// What is printed in the card's corner: "A", "10", "K" or "Joker".
    pub const fn rank(self) -> &'static str {
        if self.is_joker() {
            "Joker"
        } else {
            RANKS[self.0 as usize / 4]
        }
    }

    /// The card as it is typed in an order: "10H".
    pub fn code(self) -> String {
        self.rank()
            .chars()
            .chain(self.suit().map(Suit::letter))
            .collect()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rank())?;
        self.suit()
            .map_or(Ok(()), |suit| write!(f, "{}", suit.symbol()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = String;

    /// Reads "9S", "10♥", "qd" or "joker".
    fn from_str(text: &str) -> Result<Card, String> {
        // Phones follow a suit sign with an emoji selector.
        let upper = text.trim_end_matches('\u{fe0f}').to_uppercase();
        if upper == "JOKER" {
            return Ok(Card::JOKER);
        }
        Suit::ALL
            .into_iter()
            .find_map(|suit| {
                let rank = upper.strip_suffix([suit.letter(), suit.symbol()])?;
                let index = RANKS.iter().position(|&name| name == rank)?;
                Some(Card::new(index as u8 + 1, suit))
            })
            .ok_or_else(|| {
                format!("\"{text}\" is not a card. Write one like 9S, 10H, QD or joker.")
            })
    }
}

/// A set of cards: what is left to draw, a hand or a discard pile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Deck(u64);

impl Deck {
    pub const EMPTY: Deck = Deck(0);
    /// 52 cards.
    pub const PLAIN: Deck = Deck((1 << 52) - 1);
    /// 52 cards and two jokers.
    pub const WITH_JOKERS: Deck = Deck((1 << 54) - 1);

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    pub fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.0;
    }

    /// Takes a card out, and says whether it was there.
    pub fn remove(&mut self, card: Card) -> bool {
        let held = self.contains(card);
        self.0 &= !(1 << card.0);
        held
    }

    pub const fn union(self, other: Deck) -> Deck {
        Deck(self.0 | other.0)
    }

    pub const fn minus(self, other: Deck) -> Deck {
        Deck(self.0 & !other.0)
    }

    /// The held card that someone who names this one means: either joker serves for "joker".
    pub fn find(self, named: Card) -> Option<Card> {
        self.iter()
            .find(|&card| card == named || card.is_joker() && named.is_joker())
    }

    /// The cards from lowest to highest, jokers last.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Card(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Card> for Deck {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Deck {
        Deck(cards.into_iter().fold(0, |bits, card| bits | 1 << card.0))
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
