//! Carries out what is done with a deck, and says what the channel and each user are told of it.

use sandtable_core::{Chance, Refusal};

use super::{
    Deck,
    card::{Card, names, number, tally},
    piles::placed,
    screens::picture,
};
use crate::{
    Caller, Person, Queue, Screen, Span, Text,
    model::{
        fault::refuse,
        post::Done,
        request::deck::{Cards, DeckAct, Depth, NewDeck},
        screen::text,
    },
    own,
};

/// The most cards that are turned up or peeked at in one go, which a message can list in order.
const MOST_IN_ORDER: u32 = 60;

/// What is told of something done.
#[derive(Default)]
struct News {
    /// What follows the caller's name in the channel.
    public: Text,
    /// The cards that everyone sees.
    face_up: Vec<Card>,
    /// What only the caller learns.
    private: String,
    /// What only this user learns, after the caller's name.
    letter: Option<(Person, String)>,
}

impl News {
    fn of(public: impl Into<Text>) -> News {
        News {
            public: public.into(),
            ..News::default()
        }
    }
}

pub(crate) fn act(
    slot: &mut Option<Deck>,
    caller: &Caller,
    act: &DeckAct,
    takes_dms: bool,
    now: i64,
    luck: &mut dyn Chance,
) -> Result<Done, Refusal> {
    let person = &caller.person;
    if let Some(deck) = slot {
        deck.permit(caller, act, now)?;
    }
    if let DeckAct::New(new) = act {
        *slot = Some(open(slot.take(), new, person)?);
    }
    let Some(deck) = slot else {
        refuse!("This channel has no deck. /deck new opens one.");
    };
    deck.company.hear_from(person.id);

    let mut posts = Vec::new();
    let Some(news) = deck.carry_out(person, act, luck)? else {
        let answer = match act {
            DeckAct::Discards => deck.discards_screen(),
            _ => deck.hand_screen(person.id, Text::default()),
        };
        return Ok(Done { answer, posts });
    };
    deck.used = now;

    let mut words = text![person];
    words.push(news.public);
    if let Some((to, letter)) = news.letter {
        if takes_dms && (to.id == person.id || deck.company.spend_dm(to.id)) {
            let letter = text![person, letter, " in ", Span::Channel(caller.channel), "."];
            posts.push((Queue::User(to.id), deck.hand_screen(to.id, letter)));
        } else if takes_dms {
            words.push(own(" /deck hand shows them, and has the next sent by DM."));
        } else {
            words.push(own(
                " /deck hand shows them, and /me set dms:True has deals sent by DM.",
            ));
        }
    }
    let public = Screen {
        picture: picture("On the table", &news.face_up),
        footer: deck.count(),
        ..Screen::saying(words.clone())
    };
    posts.push((Queue::Channel(caller.channel), public));

    words.line(news.private);
    let mut answer = deck.hand_screen(person.id, words);
    if let DeckAct::Peek { count } = *act {
        answer.picture = picture("On top of the deck", &deck.top(count)?);
    }
    Ok(Done { answer, posts })
}

/// A deck in the order listed. What the channel knows of its users outlasts the old one.
fn open(old: Option<Deck>, new: &NewDeck, owner: &Person) -> Result<Deck, Refusal> {
    let mut company = old.map(|old| old.company).unwrap_or_default();
    company.restart(company.is_player(owner.id));
    company.admit(owner.id);
    Ok(Deck {
        owner: owner.clone(),
        used: 0,
        is_own: new.cards.is_some(),
        stock: new.cards()?,
        discards: Vec::new(),
        hands: Vec::new(),
        company,
    })
}

/// " at random", if the cards were not chosen.
fn how(which: &Cards) -> &'static str {
    match which {
        Cards::Random(_) => " at random",
        Cards::Named(_) => "",
    }
}

impl Deck {
    /// `None` if it only looks at what the caller may already know.
    fn carry_out(
        &mut self,
        person: &Person,
        act: &DeckAct,
        luck: &mut dyn Chance,
    ) -> Result<Option<News>, Refusal> {
        Ok(Some(match act {
            DeckAct::Hand | DeckAct::Discards => return Ok(None),
            DeckAct::DealFaceUp { count, .. } | DeckAct::Peek { count }
                if *count > MOST_IN_ORDER =>
            {
                refuse!("The most that I show at once is {MOST_IN_ORDER} cards. Ask for fewer.")
            }
            DeckAct::Pass(_, to) | DeckAct::Show(_, Some(to)) if to.id == person.id => {
                refuse!("Those cards are yours already. Name someone else.")
            }
            DeckAct::New(_) => {
                let mut words = format!(" opens a new deck of {}", number(self.stock.len()));
                if self.is_own {
                    words += &format!(": {}", tally(&self.stock));
                }
                self.shuffle(false, luck);
                News::of(words + ".")
            }
            DeckAct::Deal { count, to } => {
                let (to, cards) = (to.as_ref().unwrap_or(person), self.draw(*count)?);
                self.hand_over(person, to, &cards, false);
                News {
                    letter: Some((to.clone(), format!(" dealt you {}", names(&cards)))),
                    ..News::of(text![
                        format!(" deals {} to ", number(cards.len())),
                        to,
                        "."
                    ])
                }
            }
            DeckAct::DealFaceUp { count, to } => self.turn_up(person, *count, to.as_ref())?,
            DeckAct::Peek { count } => News {
                private: format!("From the top: {}.", names(&self.top(*count)?)),
                ..News::of(format!(" peeks at the top {}.", number(*count as usize)))
            },
            DeckAct::Play(which) => {
                let face_up = self.take(person, which, luck)?;
                self.discards.extend(placed(&face_up, true));
                let words = format!(" plays {}{}.", names(&face_up), how(which));
                News {
                    face_up,
                    ..News::of(words)
                }
            }
            DeckAct::Discard(which) => {
                let cards = self.take(person, which, luck)?;
                self.discards.extend(placed(&cards, false));
                let words = format!(" discards {} face down{}.", number(cards.len()), how(which));
                parted_with(&cards, words)
            }
            DeckAct::Pass(which, to) => {
                let cards = self.take(person, which, luck)?;
                self.hand_over(person, to, &cards, false);
                let words = format!(" passes {}{} to ", number(cards.len()), how(which));
                News {
                    letter: Some((to.clone(), format!(" passed you {}", names(&cards)))),
                    ..parted_with(&cards, text![words, to, "."])
                }
            }
            DeckAct::Show(which, to) => self.display(person, which, to.as_ref(), luck)?,
            DeckAct::Return(which, depth) => {
                let cards = self.take(person, which, luck)?;
                self.put_back(&cards, *depth, luck);
                let place = match depth {
                    Depth::Top => "on top of",
                    Depth::Bottom => "at the bottom of",
                    Depth::Anywhere => "somewhere in",
                };
                let (count, how) = (number(cards.len()), how(which));
                parted_with(&cards, format!(" puts {count}{how} back {place} the deck."))
            }
            DeckAct::Shuffle { hands } => {
                self.shuffle(*hands, luck);
                if *hands {
                    self.company.restart(true);
                }
                let what = if *hands { "every card" } else { "the discards" };
                News::of(format!(" shuffles {what} back into the deck."))
            }
        }))
    }

    /// Whoever is given a card by a player becomes one.
    fn hand_over(&mut self, from: &Person, to: &Person, cards: &[Card], face_up: bool) {
        self.give(to, cards, face_up);
        if self.company.is_player(from.id) {
            self.company.admit(to.id);
        }
    }

    fn turn_up(
        &mut self,
        dealer: &Person,
        count: u32,
        to: Option<&Person>,
    ) -> Result<News, Refusal> {
        let face_up = self.draw(count)?;
        let words = match to {
            Some(to) => {
                self.hand_over(dealer, to, &face_up, true);
                text![format!(" deals {} face up to ", names(&face_up)), to, "."]
            }
            None => {
                self.discards.extend(placed(&face_up, true));
                text![format!(" turns up {}.", names(&face_up))]
            }
        };
        Ok(News {
            face_up,
            ..News::of(words)
        })
    }

    fn display(
        &mut self,
        holder: &Person,
        which: &Cards,
        to: Option<&Person>,
        luck: &mut dyn Chance,
    ) -> Result<News, Refusal> {
        let (cards, how) = (
            self.show(holder, which, to.map(|to| to.id), luck)?,
            how(which),
        );
        let (names, count) = (names(&cards), number(cards.len()));
        Ok(match to {
            Some(to) => News {
                private: format!("You showed {names}."),
                letter: Some((to.clone(), format!(" showed you {names}"))),
                ..News::of(text![format!(" shows {count}{how} to "), to, "."])
            },
            None => News {
                face_up: cards,
                ..News::of(format!(" shows {names}{how}."))
            },
        })
    }
}

/// The news of cards that left a hand face down.
fn parted_with(cards: &[Card], public: impl Into<Text>) -> News {
    News {
        private: format!("You gave up {}.", names(cards)),
        ..News::of(public)
    }
}
