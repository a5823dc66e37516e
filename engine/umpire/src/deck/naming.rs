//! Reads cards as people type them: "6H and 7H", "TH", "queen of hearts", "♠K", "tea break".

use sandtable_core::{self as core, Refusal, cards::Suit, prose};

use super::card::{Card, MAX_LIST, counted};
use crate::model::{fault::refuse, screen::one_line};

pub const SEPARATORS: [char; 3] = [',', ';', '\n'];

/// The spellings of each value from the ace up, and of each suit in the order of [`Suit::ALL`].
const RANKS: [&str; 13] = [
    "a 1 ace",
    "2 two deuce",
    "3 three",
    "4 four",
    "5 five",
    "6 six",
    "7 seven",
    "8 eight",
    "9 nine",
    "10 t ten",
    "j jack knave",
    "q queen",
    "k king",
];
const SUITS: [&str; 4] = [
    "c ♣ ♧ club clubs",
    "d ♦ ♢ diamond diamonds",
    "h ♥ ♡ ❤ heart hearts",
    "s ♠ ♤ spade spades",
];
const FILLERS: [&str; 7] = ["and", "of", "the", "my", "an", "&", "+"];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Rank(u8),
    Suit(Suit),
    Joker,
}

/// A playing card, or a value whose suit was left out.
#[derive(Clone, Copy)]
enum Named {
    Card(core::Card),
    Rank(u8),
}

fn word(text: &str) -> Option<Word> {
    let has = |spellings: &&str| spellings.split(' ').any(|spelling| spelling == text);
    let rank = (RANKS.iter().position(has)).map(|rank| Word::Rank(rank as u8 + 1));
    let suit = (SUITS.iter().position(has)).map(|suit| Word::Suit(Suit::ALL[suit]));
    rank.or(suit)
        .or((text == "joker" || text == "🃏").then_some(Word::Joker))
}

/// Runs of letters, runs of digits and single signs, without the marks that go with emoji.
fn pieces(text: &str) -> Vec<String> {
    let (mut pieces, mut last) = (Vec::<String>::new(), ' ');
    for c in text.to_lowercase().chars() {
        let goes_on =
            c.is_alphabetic() && last.is_alphabetic() || c.is_numeric() && last.is_numeric();
        match pieces.last_mut() {
            Some(piece) if goes_on => piece.push(c),
            _ if c.is_whitespace() || ":./\u{fe0f}".contains(c) => {}
            _ => pieces.push(c.into()),
        }
        last = c;
    }
    pieces
}

fn words(text: &str) -> Option<Vec<Word>> {
    let (pieces, mut words) = (pieces(text), Vec::new());
    for (place, piece) in pieces.iter().enumerate() {
        let next = pieces.get(place + 1).map_or("", String::as_str);
        if piece == "a" && matches!(word(next), Some(Word::Rank(_) | Word::Joker)) {
            // "a queen" has an article, and "a 6 of hearts" might have an ace.
            (next.len() > 2).then_some(())?;
        } else if let Some(word) = word(piece) {
            words.push(word);
        } else if !FILLERS.contains(&piece.as_str()) {
            // Letters that are run together: "qh", or the middle of "6hks".
            piece.starts_with(char::is_alphabetic).then_some(())?;
            for letter in piece.chars() {
                words.push(word(&letter.to_string())?);
            }
        }
    }
    Some(words)
}

/// Several values may share a suit, which comes after them unless the text starts with one.
fn playing(text: &str) -> Option<Vec<Named>> {
    let mut words = words(text)?;
    let suits_lead = matches!(words.first()?, Word::Suit(_));
    if !suits_lead {
        words.reverse();
    }
    let (mut named, mut suit, mut is_unused) = (Vec::new(), None, false);
    for word in words {
        match word {
            Word::Suit(_) if is_unused => return None,
            Word::Suit(next) => (suit, is_unused) = (Some(next), true),
            Word::Joker => named.push(Named::Card(core::Card::JOKER)),
            Word::Rank(rank) => {
                is_unused = false;
                let card = suit.map(|suit| core::Card::new(rank, suit));
                named.push(card.map_or(Named::Rank(rank), Named::Card));
            }
        }
    }
    if !suits_lead {
        named.reverse();
    }
    (!is_unused).then_some(named)
}

/// The playing cards in an entry of a deck's list, if it has only those, each in its usual short
/// form. Looser forms would take "C3" or "Ace" from a user who meant a name.
pub fn playing_cards(entry: &str) -> Option<Vec<core::Card>> {
    entry.split(' ').map(|word| word.parse().ok()).collect()
}

/// The places in a hand of the cards that a text names, in the order named.
pub fn find(typed: &str, hand: &[Card]) -> Result<Vec<usize>, Refusal> {
    if prose::width(typed) > MAX_LIST {
        refuse!("Name the cards in at most {MAX_LIST} characters, or write all.");
    }
    let mut search = Search {
        hand,
        names: (hand.iter().map(|card| card.to_string().to_lowercase())).collect(),
        left: (0..hand.len()).collect(),
        found: Vec::new(),
    };
    let entries = typed.split(SEPARATORS).map(one_line);
    for entry in entries.filter(|entry| !entry.is_empty()) {
        let (name, copies) = counted(&entry);
        (0..copies).try_for_each(|_| search.entry(name))?;
    }
    if search.found.is_empty() {
        refuse!("Name some cards, like 9S QH. /deck hand shows yours.");
    }
    Ok(search.found)
}

struct Search<'a> {
    hand: &'a [Card],
    /// The name of each card of the hand, in lower case.
    names: Vec<String>,
    /// Places in the hand.
    left: Vec<usize>,
    found: Vec<usize>,
}

impl Search<'_> {
    fn entry(&mut self, entry: &str) -> Result<(), Refusal> {
        let lower = entry.to_lowercase();
        let mut rest = lower.as_str();
        while let Some(name) = self.own_name_starting(rest) {
            rest = rest[name.len()..].trim_start();
            self.take(|search, place| search.names[place] == name, &name)?;
            if self.own_name_starting(rest).is_none() {
                rest = rest.strip_prefix("and ").unwrap_or(rest);
            }
        }

        let starts = |search: &Search, place: usize| {
            matches!(search.hand[place], Card::Own(_)) && search.names[place].starts_with(rest)
        };
        if rest.is_empty() {
            Ok(())
        } else if rest == "all" && !self.left.is_empty() {
            self.found.append(&mut self.left);
            Ok(())
        } else if self.left.iter().any(|&place| starts(self, place))
            && playing_cards(rest).is_none()
        {
            self.take(starts, rest)
        } else if let Some(named) = playing(rest) {
            named.into_iter().try_for_each(|named| self.playing(named))
        } else {
            refuse!(
                "\"{}\" is not a card of yours. Write them like 9S QH, or queen of hearts. /deck hand shows what you hold.",
                prose::clip(entry, 100)
            )
        }
    }

    /// The longest name of a card of one's own with which a text starts, in whole words.
    fn own_name_starting(&self, text: &str) -> Option<String> {
        let own = (self.hand.iter().zip(&self.names))
            .filter_map(|(card, name)| matches!(card, Card::Own(_)).then_some(name));
        let starts = |name: &&String| {
            let rest = text.strip_prefix(name.as_str());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        own.filter(starts).max_by_key(|name| name.len()).cloned()
    }

    fn playing(&mut self, named: Named) -> Result<(), Refusal> {
        let name = match named {
            Named::Card(card) => card.to_string(),
            Named::Rank(rank) => core::Card::new(rank, Suit::Clubs).rank().to_owned(),
        };
        let fits = |search: &Search, place: usize| match (&search.hand[place], named) {
            (Card::Playing(held), Named::Card(card)) => {
                (held.value(), held.suit()) == (card.value(), card.suit())
            }
            (Card::Playing(held), Named::Rank(rank)) => held.value() == rank,
            (Card::Own(_), _) => false,
        };
        self.take(fits, &name)
    }

    /// Takes a card that fits, so long as all that do are alike.
    fn take(&mut self, fits: impl Fn(&Search, usize) -> bool, name: &str) -> Result<(), Refusal> {
        let mut places = self.left.clone();
        places.retain(|&place| fits(self, place));
        let Some(&first) = places.first() else {
            refuse!("You have no {name} left. /deck hand shows your cards.");
        };
        if let Some(&other) = (places.iter()).find(|&&it| self.names[it] != self.names[first]) {
            let [one, other] = [first, other].map(|place| &self.hand[place]);
            refuse!("\"{name}\" could be {one} or {other}. Write the one that you mean.");
        }
        self.left.retain(|&place| place != first);
        self.found.push(first);
        Ok(())
    }
}
