//! The one interface through which all luck passes, with its scripted and its casual source.
//! Real games use [`crate::luck`], and odds use [`crate::odds`].

use std::{collections::VecDeque, str::FromStr};

use rand::{Rng as _, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Card, Deck, favour::Favour};

/// Cards drawn to keep the highest. The drawing stops at a joker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    pub cards: Vec<Card>,
}

impl Draw {
    /// The highest card, or `None` if a joker came up.
    pub fn best(&self) -> Option<Card> {
        self.cards
            .iter()
            .copied()
            .max()
            .filter(|card| !card.is_joker())
    }
}

/// A handful of six-sided dice, counted against a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    pub dice: Vec<u8>,
    pub successes: u16,
}

/// A source of luck.
///
/// Prefer the widest method that fits: when odds are enumerated, [`Chance::best_of`] and
/// [`Chance::successes`] branch once for each result, where single draws branch for every sequence.
pub trait Chance {
    /// One of `0..n`, all equally likely. `n` must not be 0.
    fn below(&mut self, n: u32) -> u32;

    fn die(&mut self, sides: u8) -> u8 {
        self.below(sides.into()) as u8 + 1
    }

    fn d6(&mut self) -> u8 {
        self.die(6)
    }

    /// Takes a card from a deck, which must not be empty.
    fn card(&mut self, deck: &mut Deck) -> Card {
        take(deck, self.below(deck.len() as u32))
    }

    /// An index into `counts`, as likely as its count: a draw from a bag with many alike in it.
    fn weighted(&mut self, counts: &[u32]) -> usize {
        let mut pick = self.below(counts.iter().sum());
        for (index, &count) in counts.iter().enumerate() {
            if pick < count {
                return index;
            }
            pick -= count;
        }
        unreachable!("the pick is below the sum of the counts")
    }

    /// Draws `n` cards singly, stopping at a joker. A deck that is empty when a card is needed
    /// becomes `full` again.
    ///
    /// Odds see only the value of [`Draw::best`] and leave the deck as it was, so a function whose
    /// odds are wanted must not look at the other cards or draw from the same deck again.
    fn best_of(&mut self, deck: &mut Deck, full: Deck, n: u8) -> Draw {
        let mut cards: Vec<Card> = Vec::with_capacity(n.into());
        while cards.len() < n.into() && !cards.last().is_some_and(|card| card.is_joker()) {
            if deck.is_empty() {
                *deck = full;
            }
            cards.push(self.card(deck));
        }
        Draw { cards }
    }

    /// Rolls `n` six-sided dice and counts those that show at least `need`.
    ///
    /// Odds see only the count, so a function whose odds are wanted must not look at the dice.
    fn successes(&mut self, n: u16, need: u8) -> Roll {
        let dice: Vec<u8> = (0..n).map(|_| self.d6()).collect();
        let successes = dice.iter().filter(|&&die| die >= need).count() as u16;
        Roll { dice, successes }
    }

    /// Says whom the next draws favour, to a source that counts them. Rules use `favouring`.
    fn set_favour(&mut self, _: Option<Favour>) {}
}

/// Takes the card at this place, counting from the lowest, out of a deck.
pub(crate) fn take(deck: &mut Deck, place: u32) -> Card {
    let card = deck
        .iter()
        .nth(place as usize)
        .expect("the place is below the deck's size");
    deck.remove(card);
    card
}

impl dyn Chance + '_ {
    /// One of the items, all equally likely. A choice among one or none draws nothing.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        match items.len() {
            0 | 1 => items.first(),
            n => items.get(self.below(n as u32) as usize),
        }
    }

    /// Fisher and Yates's shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// A game's luck, in numbered streams. Stream 0 is public. Secret draws use the others, so that
/// they never shift a public one.
pub trait Luck {
    fn stream(&mut self, number: u16) -> &mut dyn Chance;
}

/// A quick seeded generator for the computer player, playouts and tests. It never decides the luck
/// of a stored game. As [`Luck`], all its streams are one.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A new generator that does not follow this one.
    pub fn fork(&mut self) -> Rng {
        Rng::new(self.0.next_u64())
    }

    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f32 {
        self.0.random()
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        <dyn Chance>::pick(self, items)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        <dyn Chance>::shuffle(self, items);
    }
}

impl Chance for Rng {
    fn below(&mut self, n: u32) -> u32 {
        self.0.random_range(0..n)
    }
}

impl Luck for Rng {
    fn stream(&mut self, _: u16) -> &mut dyn Chance {
        self
    }
}

/// One entry of a [`Script`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Given {
    Card(Card),
    Die(u8),
    Pick(u32),
}

/// Given luck, for tests and for umpiring a real table: "9S 2H joker 4 6 #2".
///
/// A card answers a card draw and a number a die. `#n` answers any other choice with its nth
/// option, counting from 0, and such a choice is made at random when no `#n` is next. A card or die
/// that the script cannot give is also random, and is listed by [`Script::misses`].
#[derive(Clone, Debug)]
pub struct Script {
    given: VecDeque<Given>,
    misses: Vec<String>,
    spare: Rng,
}

impl Script {
    /// Sets where the luck comes from that the script does not give.
    pub fn or_else(self, spare: Rng) -> Script {
        Script { spare, ..self }
    }

    /// How many entries have not been used.
    pub fn remaining(&self) -> usize {
        self.given.len()
    }

    /// The draws that the script could not answer.
    pub fn misses(&self) -> &[String] {
        &self.misses
    }

    /// Uses up the next entry if it answers the question.
    fn answer<T>(&mut self, fits: impl FnOnce(Given) -> Option<T>) -> Option<T> {
        let answer = fits(*self.given.front()?)?;
        self.given.pop_front();
        Some(answer)
    }

    fn picked(&mut self, allowed: impl FnOnce(u32) -> bool) -> Option<u32> {
        self.answer(|given| match given {
            Given::Pick(pick) if allowed(pick) => Some(pick),
            _ => None,
        })
    }

    fn miss(&mut self, wanted: &str) {
        self.misses.push(match self.given.front() {
            Some(Given::Card(card)) => format!("{wanted} was needed, and {card} was next"),
            Some(Given::Die(die)) => format!("{wanted} was needed, and {die} was next"),
            Some(Given::Pick(pick)) => format!("{wanted} was needed, and #{pick} was next"),
            None => format!("{wanted} was needed after the given luck ran out"),
        });
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Script, String> {
        let entries = text
            .split([' ', ',', '\n'])
            .filter(|entry| !entry.is_empty());
        let given =
            entries.map(
                |entry| match (entry.strip_prefix('#').map(str::parse), entry.parse()) {
                    (Some(Ok(pick)), _) => Ok(Given::Pick(pick)),
                    (_, Ok(die)) => Ok(Given::Die(die)),
                    _ => entry.parse().map(Given::Card),
                },
            );
        Ok(Script {
            given: given.collect::<Result<_, _>>()?,
            misses: Vec::new(),
            spare: Rng::new(0),
        })
    }
}

impl Chance for Script {
    fn below(&mut self, n: u32) -> u32 {
        self.picked(|pick| pick < n)
            .unwrap_or_else(|| self.spare.below(n))
    }

    fn weighted(&mut self, counts: &[u32]) -> usize {
        let in_bag = |pick| counts.get(pick as usize).is_some_and(|&count| count > 0);
        self.picked(in_bag)
            .map_or_else(|| self.spare.weighted(counts), |pick| pick as usize)
    }

    fn die(&mut self, sides: u8) -> u8 {
        let given = self.answer(|given| match given {
            Given::Die(die) if (1..=sides).contains(&die) => Some(die),
            _ => None,
        });
        given.unwrap_or_else(|| {
            self.miss(&format!("a d{sides}"));
            self.spare.die(sides)
        })
    }

    fn card(&mut self, deck: &mut Deck) -> Card {
        let given = self.answer(|given| match given {
            Given::Card(card) => deck.find(card),
            _ => None,
        });
        let Some(card) = given else {
            self.miss("a card still in the deck");
            return self.spare.card(deck);
        };
        deck.remove(card);
        card
    }
}

impl Luck for Script {
    fn stream(&mut self, _: u16) -> &mut dyn Chance {
        self
    }
}
