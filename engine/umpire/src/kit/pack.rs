//! A channel's deck of playing cards. The stock is a bag, so it has no order to leak.

use sandtable_core::{
    Card, Chance, Deck, Refusal, Scene, Words, prose,
    scene::{Face, Item, Row, Strip},
};
use serde::{Deserialize, Serialize};

use super::{DeckAct, Done};
use crate::{
    Caller, Lane, Person, Screen, Span, Text, UserId, clock::DAY, fault::refuse,
    forgetting::Eraser, screen::text,
};

/// How long a deck lies unused before anyone may take its hands back.
const ABANDONED: i64 = 7 * DAY;
const CARDS_IN_A_ROW: usize = 7;

#[derive(Serialize, Deserialize)]
pub(super) struct Pack {
    owner: Person,
    /// When it was last used, in Unix seconds.
    used: i64,
    stock: Deck,
    discards: Deck,
    /// None is empty.
    hands: Vec<(Person, Deck)>,
}

pub(super) fn act(
    slot: &mut Option<Pack>,
    caller: &Caller,
    act: DeckAct,
    by_dm: bool,
    now: i64,
    luck: &mut dyn Chance,
) -> Result<Done, Refusal> {
    let (person, channel) = (&caller.person, Span::Channel(caller.channel));
    if let (Some(pack), DeckAct::New { .. } | DeckAct::Shuffle { hands: true }) = (&slot, &act) {
        pack.require_say_over_hands(caller, now)?;
    }
    if let DeckAct::New { jokers } = act {
        *slot = Some(Pack {
            owner: person.clone(),
            used: now,
            stock: if jokers {
                Deck::WITH_JOKERS
            } else {
                Deck::PLAIN
            },
            discards: Deck::EMPTY,
            hands: Vec::new(),
        });
    }
    let Some(pack) = slot else {
        refuse!("This channel has no deck. /deck new opens one.");
    };
    pack.used = now;

    let (mut posts, mut shown) = (Vec::new(), Deck::EMPTY);
    let deed = match act {
        DeckAct::Hand => {
            let answer = pack.hand_screen(person.id, Text::default());
            return Ok(Done { answer, posts });
        }
        DeckAct::New { .. } => text![" opens a new deck."],
        DeckAct::Deal { count, to } => {
            let (to, cards) = (to.as_ref().unwrap_or(person), pack.draw(count, luck)?);
            pack.set_hand(to, pack.hand(to.id).union(cards));
            let news = text![
                person,
                format!(" dealt you {} in ", names(cards)),
                channel,
                "."
            ];
            let mut deed = text![format!(" deals {} to ", number(cards)), to, "."];
            if by_dm {
                posts.push((Lane::User(to.id), pack.hand_screen(to.id, news)));
            } else {
                deed.push(" /deck hand shows them, and /me set dms:True has deals sent by DM.");
            }
            deed
        }
        DeckAct::Turn { count } => {
            shown = pack.draw(count, luck)?;
            pack.discards = pack.discards.union(shown);
            text![format!(" turns up {}.", names(shown))]
        }
        DeckAct::Play(typed) => {
            shown = pack.give_up(person, &typed)?;
            text![format!(" plays {}.", names(shown))]
        }
        DeckAct::Discard(typed) => {
            let cards = pack.give_up(person, &typed)?;
            text![format!(" discards {} face down.", number(cards))]
        }
        DeckAct::Shuffle { hands } => {
            pack.gather(hands);
            let what = if hands { "every card" } else { "the discards" };
            text![format!(" shuffles {what} back into the deck.")]
        }
    };

    let mut news = text![person];
    news.push(deed);
    let public = Screen {
        picture: picture("On the table", shown),
        footer: pack.count(),
        ..Screen::saying(news.clone())
    };
    posts.push((Lane::Channel(caller.channel), public));
    let answer = pack.hand_screen(person.id, news);
    Ok(Done { answer, posts })
}

impl Pack {
    /// A forgotten user's cards are discarded.
    pub(super) fn erase(&mut self, eraser: &mut Eraser) {
        self.discards = self.discards.union(self.hand(eraser.user));
        self.hands.retain_mut(|(holder, _)| !eraser.person(holder));
        eraser.person(&mut self.owner);
    }

    /// Cards in other people's hands are a game in progress, which a passer-by must not end.
    fn require_say_over_hands(&self, caller: &Caller, now: i64) -> Result<(), Refusal> {
        let user = caller.person.id;
        let in_play = self.hands.iter().any(|(holder, _)| holder.id != user);
        if in_play && user != self.owner.id && !caller.moderator && now - self.used < ABANDONED {
            refuse!(
                "Others hold cards of this deck. Ask {}, who opened it, or a moderator, or use another channel or thread.",
                self.owner.name
            );
        }
        Ok(())
    }

    fn hand(&self, user: UserId) -> Deck {
        let held = self.hands.iter().find(|(holder, _)| holder.id == user);
        held.map_or(Deck::EMPTY, |&(_, cards)| cards)
    }

    fn set_hand(&mut self, person: &Person, cards: Deck) {
        self.hands.retain(|(holder, _)| holder.id != person.id);
        if !cards.is_empty() {
            self.hands.push((person.clone(), cards));
        }
    }

    fn draw(&mut self, count: u32, luck: &mut dyn Chance) -> Result<Deck, Refusal> {
        if count == 0 {
            refuse!("Deal at least one card.");
        }
        if count as usize > self.stock.len() {
            refuse!(
                "The deck has {} left. Deal fewer, or put the discards back with /deck shuffle.",
                number(self.stock)
            );
        }
        Ok((0..count).map(|_| luck.card(&mut self.stock)).collect())
    }

    /// Moves the named cards from a hand to the discards.
    fn give_up(&mut self, person: &Person, typed: &str) -> Result<Deck, Refusal> {
        let before = self.hand(person.id);
        let (mut words, mut hand) = (Words::new(typed), before);
        while hand == before || !words.is_empty() {
            let named = words.card()?;
            let Some(card) = hand.find(named) else {
                refuse!("You have no {named} to give up. /deck hand shows your cards.");
            };
            hand.remove(card);
        }
        self.set_hand(person, hand);
        self.discards = self.discards.union(before.minus(hand));
        Ok(before.minus(hand))
    }

    fn gather(&mut self, hands: bool) {
        self.stock = self.stock.union(std::mem::take(&mut self.discards));
        if hands {
            let held = self.hands.drain(..).map(|(_, cards)| cards);
            self.stock = held.fold(self.stock, Deck::union);
        }
    }

    fn count(&self) -> String {
        format!(
            "{} in the deck · {} discarded",
            self.stock.len(),
            self.discards.len()
        )
    }

    /// A user's own cards, and how many each of the others holds.
    fn hand_screen(&self, user: UserId, mut words: Text) -> Screen {
        let hand = self.hand(user);
        words.paragraph(match hand.is_empty() {
            true => "You hold no cards.".to_owned(),
            false => format!("You hold {}.", names(hand)),
        });
        for (holder, cards) in self.hands.iter().filter(|(holder, _)| holder.id != user) {
            words.line(text![holder, format!(" holds {}.", number(*cards))]);
        }
        Screen {
            picture: picture("Your hand", hand),
            footer: self.count(),
            ..Screen::saying(words)
        }
    }
}

fn names(cards: Deck) -> String {
    prose::list(cards.iter(), "and")
}

fn number(cards: Deck) -> String {
    prose::count(cards.len(), "card", "cards")
}

fn picture(title: &str, cards: Deck) -> Option<Scene> {
    let item = |card: Card| Item {
        face: Face::Card(card),
        counts: true,
    };
    let items: Vec<Item> = cards.iter().map(item).collect();
    let row = |items: &[Item]| Row {
        items: items.to_vec(),
        ..Row::default()
    };
    (!cards.is_empty()).then(|| Scene {
        title: title.to_owned(),
        strips: vec![Strip {
            rows: items.chunks(CARDS_IN_A_ROW).map(row).collect(),
            ..Strip::default()
        }],
        words: vec![format!("{}.", names(cards))],
        ..Scene::default()
    })
}
