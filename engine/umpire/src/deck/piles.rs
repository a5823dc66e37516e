//! Where each card of a channel's deck lies, and who has seen it.

use sandtable_core::{Chance, Refusal};
use serde::{Deserialize, Serialize};

use super::{
    card::{Card, number},
    naming,
    rights::Company,
};
use crate::{
    Person, UserId,
    model::{
        eraser::Eraser,
        fault::refuse,
        request::deck::{Cards, Depth},
    },
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Deck {
    pub(super) owner: Person,
    /// When it was last used, in Unix seconds.
    pub(super) used: i64,
    /// Its cards were typed in, and would be lost with it.
    pub(super) is_own: bool,
    /// The top card is the first.
    pub(super) stock: Vec<Card>,
    /// The latest is the last.
    pub(super) discards: Vec<Placed>,
    /// None is empty, and each is sorted.
    pub(super) hands: Vec<(Person, Vec<Placed>)>,
    pub(super) company: Company,
}

/// A card in a hand or among the discards.
#[derive(Serialize, Deserialize)]
pub(super) struct Placed {
    pub card: Card,
    pub face_up: bool,
    /// Those whom its holder has shown it.
    pub shown_to: Vec<UserId>,
}

pub(super) fn placed(cards: &[Card], face_up: bool) -> impl Iterator<Item = Placed> {
    cards.iter().map(move |card| Placed {
        card: card.clone(),
        face_up,
        shown_to: Vec::new(),
    })
}

pub(super) fn cards_of<'a>(pile: impl IntoIterator<Item = &'a Placed>) -> Vec<Card> {
    pile.into_iter().map(|it| it.card.clone()).collect()
}

impl Deck {
    pub(super) fn hand(&self, user: UserId) -> &[Placed] {
        let held = self.hands.iter().find(|(holder, _)| holder.id == user);
        held.map_or(&[], |(_, cards)| cards)
    }

    fn change_hand(&mut self, person: &Person, change: impl FnOnce(&mut Vec<Placed>)) {
        let place = (self.hands.iter()).position(|(holder, _)| holder.id == person.id);
        let mut hand = place.map_or_else(Vec::new, |place| self.hands.remove(place).1);
        change(&mut hand);
        hand.sort_by(|one, other| one.card.cmp(&other.card));
        if !hand.is_empty() {
            let place = place.unwrap_or(self.hands.len());
            self.hands.insert(place, (person.clone(), hand));
        }
    }

    pub(super) fn give(&mut self, to: &Person, cards: &[Card], face_up: bool) {
        self.change_hand(to, |hand| hand.extend(placed(cards, face_up)));
    }

    /// The top cards, which stay where they are.
    pub(super) fn top(&self, count: u32) -> Result<Vec<Card>, Refusal> {
        match self.stock.get(..count as usize) {
            Some([]) => refuse!("That takes at least one card."),
            Some(cards) => Ok(cards.to_vec()),
            None => refuse!(
                "The deck has {} left. Take fewer, or put the discards back with /deck shuffle.",
                number(self.stock.len())
            ),
        }
    }

    pub(super) fn draw(&mut self, count: u32) -> Result<Vec<Card>, Refusal> {
        let cards = self.top(count)?;
        self.stock.drain(..cards.len());
        Ok(cards)
    }

    /// The places in a user's hand of the cards that they mean, and those cards.
    fn choose(
        &self,
        user: UserId,
        which: &Cards,
        luck: &mut dyn Chance,
    ) -> Result<(Vec<usize>, Vec<Card>), Refusal> {
        let hand = cards_of(self.hand(user));
        let mut places: Vec<usize> = (0..hand.len()).collect();
        match *which {
            _ if hand.is_empty() => refuse!("You have no cards. /deck deal gives you some."),
            Cards::Named(ref typed) => places = naming::find(typed, &hand)?,
            Cards::Random(count) if (1..=hand.len()).contains(&(count as usize)) => {
                luck.shuffle(&mut places);
                places.truncate(count as usize);
            }
            Cards::Random(_) => refuse!("You hold {}. Pick from 1 to that.", number(hand.len())),
        }
        let cards = places.iter().map(|&place| hand[place].clone()).collect();
        Ok((places, cards))
    }

    /// Takes cards out of a hand, in the order named.
    pub(super) fn take(
        &mut self,
        from: &Person,
        which: &Cards,
        luck: &mut dyn Chance,
    ) -> Result<Vec<Card>, Refusal> {
        let (mut places, cards) = self.choose(from.id, which, luck)?;
        places.sort_unstable();
        self.change_hand(from, |hand| {
            for &place in places.iter().rev() {
                hand.remove(place);
            }
            // Whoever was once shown a card must not learn whether it was one of these.
            hand.iter_mut().for_each(|held| held.shown_to.clear());
        });
        Ok(cards)
    }

    /// Lets one user see some cards of a hand, or turns them face up in it.
    pub(super) fn show(
        &mut self,
        from: &Person,
        which: &Cards,
        to: Option<UserId>,
        luck: &mut dyn Chance,
    ) -> Result<Vec<Card>, Refusal> {
        let (places, cards) = self.choose(from.id, which, luck)?;
        self.change_hand(from, |hand| {
            for place in places {
                match to {
                    Some(to) if hand[place].shown_to.contains(&to) => {}
                    Some(to) => hand[place].shown_to.push(to),
                    None => hand[place].face_up = true,
                }
            }
        });
        Ok(cards)
    }

    pub(super) fn put_back(&mut self, cards: &[Card], depth: Depth, luck: &mut dyn Chance) {
        for (number, card) in cards.iter().enumerate() {
            let place = match depth {
                Depth::Top => number,
                Depth::Bottom => self.stock.len(),
                Depth::Anywhere => luck.below(self.stock.len() as u32 + 1) as usize,
            };
            self.stock.insert(place, card.clone());
        }
    }

    pub(super) fn shuffle(&mut self, hands: bool, luck: &mut dyn Chance) {
        if hands {
            let held = self.hands.drain(..).flat_map(|(_, cards)| cards);
            self.discards.extend(held);
        }
        self.stock.extend(self.discards.drain(..).map(|it| it.card));
        luck.shuffle(&mut self.stock);
    }

    /// The deck without a forgotten user, whose cards are discarded face down. A deck that they
    /// typed in goes with them unless others hold its cards, and then loses their name.
    pub(crate) fn erased(mut self, eraser: &mut Eraser) -> Option<Deck> {
        let user = eraser.user;
        let hand = cards_of(self.hand(user));
        self.discards.extend(placed(&hand, false));
        self.hands.retain_mut(|(holder, _)| !eraser.person(holder));
        self.company.forget(user);
        let is_theirs = eraser.person(&mut self.owner) && self.is_own;
        if is_theirs && self.hands.is_empty() {
            return None;
        }

        let held = self.hands.iter_mut().flat_map(|(_, cards)| cards);
        let out = held.chain(&mut self.discards).map(|placed| {
            placed.shown_to.retain(|&other| other != user);
            &mut placed.card
        });
        for card in out.chain(&mut self.stock) {
            if let (Card::Own(name), true) = (card, is_theirs) {
                eraser.words(name);
            }
        }
        Some(self)
    }
}
