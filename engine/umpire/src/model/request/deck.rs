//! What a user can do with a channel's deck.

use crate::Person;

/// Something done with a channel's deck.
#[derive(Clone, Debug)]
pub enum DeckAct {
    New(NewDeck),
    /// To someone's hand, or to the caller's.
    Deal {
        count: u32,
        to: Option<Person>,
    },
    /// To someone's hand, or to the discards.
    DealFaceUp {
        count: u32,
        to: Option<Person>,
    },
    Peek {
        count: u32,
    },
    Hand,
    Discards,
    Play(Cards),
    Discard(Cards),
    Pass(Cards, Person),
    /// To someone, or to the channel. The cards stay in the hand.
    Show(Cards, Option<Person>),
    Return(Cards, Depth),
    /// Puts the discards back, and with `hands` every card.
    Shuffle {
        hands: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct NewDeck {
    /// Whether each pack has two.
    pub jokers: bool,
    /// One, unless it is given.
    pub packs: Option<u32>,
    /// A pack of one's own, as typed: "Advance x4, Hold x2, Tea break".
    pub cards: Option<String>,
}

/// Some of the caller's hand.
#[derive(Clone, Debug)]
pub enum Cards {
    /// As typed: "9S and queen of hearts", or "all".
    Named(String),
    Random(u32),
}

/// Where in the deck a card is put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Top,
    Bottom,
    Anywhere,
}

impl DeckAct {
    /// Whoever gains cards by it, or the sight of some.
    pub(crate) fn recipient(&self) -> Option<&Person> {
        match self {
            DeckAct::Deal { to, .. } | DeckAct::DealFaceUp { to, .. } | DeckAct::Show(_, to) => {
                to.as_ref()
            }
            DeckAct::Pass(_, to) => Some(to),
            _ => None,
        }
    }
}
