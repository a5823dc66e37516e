//! The cards of a channel's deck, and the making of a new deck's.

use std::fmt;

use sandtable_core::{self as core, Refusal, prose};
use serde::{Deserialize, Serialize};

use super::naming;
use crate::model::{fault::refuse, request::deck::NewDeck, screen::one_line};

const MAX_PACKS: u32 = 8;
const MAX_CARDS: usize = 500;
/// The most names in a list of one's own, and the most characters in it and in a name.
const MAX_KINDS: usize = 100;
pub const MAX_LIST: usize = 2000;
const MAX_NAME: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Card {
    Playing(core::Card),
    /// Its name is a user's text.
    Own(String),
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Card::Playing(card) => card.fmt(f),
            Card::Own(name) => f.write_str(name),
        }
    }
}

/// The cards in their order or, if that is too long for a message, as a [`tally`].
pub fn names(cards: &[Card]) -> String {
    let names = prose::list(cards, "and");
    match prose::width(&names) <= MAX_LIST + 200 {
        true => names,
        false => tally(cards),
    }
}

/// "Advance ×4, Hold ×2 and Tea break".
pub fn tally(cards: &[Card]) -> String {
    let mut counts: Vec<(String, usize)> = Vec::new();
    for name in cards.iter().map(Card::to_string) {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    let counted = counts.into_iter().map(|(name, count)| match count {
        1 => name,
        _ => format!("{name} ×{count}"),
    });
    prose::list(counted, "and")
}

pub fn number(cards: usize) -> String {
    prose::count(cards, "card", "cards")
}

impl NewDeck {
    pub(super) fn cards(&self) -> Result<Vec<Card>, Refusal> {
        let packs = self.packs.unwrap_or(1);
        if !(1..=MAX_PACKS).contains(&packs) {
            refuse!("A deck has from 1 to {MAX_PACKS} packs.");
        }
        let mut pack = match &self.cards {
            Some(list) => listed(list)?,
            None => core::Deck::PLAIN.iter().map(Card::Playing).collect(),
        };
        if self.jokers {
            let jokers = core::Deck::WITH_JOKERS.minus(core::Deck::PLAIN);
            pack.extend(jokers.iter().map(Card::Playing));
        }
        within_limit(pack.len() * packs as usize)?;
        Ok((0..packs).flat_map(|_| pack.clone()).collect())
    }
}

fn within_limit(cards: usize) -> Result<(), Refusal> {
    if cards > MAX_CARDS {
        refuse!("A deck has at most {MAX_CARDS} cards. Make it of fewer.");
    }
    Ok(())
}

/// The cards of "Advance x4, 2x Hold, Tea break, AS KS".
fn listed(list: &str) -> Result<Vec<Card>, Refusal> {
    if prose::width(list) > MAX_LIST {
        refuse!("A list of cards has at most {MAX_LIST} characters. Shorten their names.");
    }
    let entries = list.split(naming::SEPARATORS).map(one_line);
    let mut cards: Vec<Card> = Vec::new();
    for (place, entry) in entries.filter(|entry| !entry.is_empty()).enumerate() {
        if place == MAX_KINDS {
            refuse!("A list has at most {MAX_KINDS} names. For copies write Advance x4.");
        }
        let (name, copies) = counted(&entry);
        let kinds = match naming::playing_cards(name) {
            Some(playing) => playing.into_iter().map(Card::Playing).collect(),
            None if prose::width(name) > MAX_NAME => refuse!(
                "\"{}\" is too long for a card, whose name has at most {MAX_NAME} characters. Put commas between the cards.",
                prose::clip(name, 2 * MAX_NAME)
            ),
            None => {
                let is_same = |card: &&Card| card.to_string().to_lowercase() == name.to_lowercase();
                let known = cards.iter().find(is_same).cloned();
                vec![known.unwrap_or_else(|| Card::Own(name.to_owned()))]
            }
        };
        within_limit(cards.len() + kinds.len() * copies)?;
        cards.extend((0..copies).flat_map(|_| kinds.clone()));
    }
    if cards.len() < 2 {
        refuse!("List at least two cards, with commas between them: Advance x4, Hold, Tea break.");
    }
    Ok(cards)
}

/// The name in "Advance x4" or "4x Advance", and how many copies that asks for.
pub fn counted(entry: &str) -> (&str, usize) {
    // A letter x counts only as a word of its own, which it is not in "Box 4" or "2 Xebecs".
    const AFTER_NAME: [&str; 4] = [" x", " X", "×", "*"];
    const BEFORE_NAME: [&str; 4] = ["x ", "X ", "×", "*"];
    let is_digit = |c: char| c.is_ascii_digit();

    let (start, last) = entry.split_at(entry.trim_end_matches(is_digit).len());
    let (first, end) = entry.split_at(entry.len() - entry.trim_start_matches(is_digit).len());
    let after = AFTER_NAME.map(|sign| (start.trim_end().strip_suffix(sign), last));
    let before = BEFORE_NAME.map(|sign| (end.trim_start().strip_prefix(sign), first));
    for (name, digits) in after.into_iter().chain(before) {
        if let Some(name) = name.filter(|name| !name.is_empty() && !digits.is_empty()) {
            let copies = digits.parse().unwrap_or(usize::MAX);
            return (name.trim(), copies.min(MAX_CARDS + 1));
        }
    }
    (entry, 1)
}
