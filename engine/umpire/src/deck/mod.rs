//! `/deck`: a deck of cards for any channel, whatever is being played there.

pub(crate) mod acts;
mod card;
pub(crate) mod channel;
mod format_1;
mod naming;
mod piles;
mod rights;
mod screens;

pub(crate) use self::{format_1::FirstDeck, piles::Deck};
