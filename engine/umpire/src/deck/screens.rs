//! A hand, the discards and a row of cards, as one user may see them.

use sandtable_core::{
    Icon, Scene,
    scene::{Face, Ink, Item, Row, Strip},
};

use super::{
    Deck,
    card::{Card, names, number},
    piles::{Placed, cards_of},
};
use crate::{Screen, TEXT_LIMIT, Text, UserId, model::screen::text, own};

const CARDS_IN_A_ROW: usize = 7;
/// More cards than this are given in words alone.
const MOST_PICTURED: usize = 63;
const LEFT_OUT: &str = "There is more than fits here.";

impl Deck {
    pub(super) fn count(&self) -> String {
        format!(
            "{} in the deck · {} discarded",
            self.stock.len(),
            self.discards.len()
        )
    }

    /// These words, a user's own cards, and what they know of the other hands.
    pub(super) fn hand_screen(&self, user: UserId, mut words: Text) -> Screen {
        let (hand, mut lines) = (cards_of(self.hand(user)), Vec::new());
        lines.push(match hand.is_empty() {
            true => text!["You hold no cards."],
            false => text![format!("You hold {}.", names(&hand))],
        });
        let face_up = cards_of(self.hand(user).iter().filter(|held| held.face_up));
        if !face_up.is_empty() {
            lines.push(text![format!("Everyone can see {}.", names(&face_up))]);
        }
        for (holder, cards) in self.hands.iter().filter(|(holder, _)| holder.id != user) {
            let is_seen = |held: &&Placed| held.face_up || held.shown_to.contains(&user);
            let seen = match &cards_of(cards.iter().filter(is_seen))[..] {
                [] => String::new(),
                seen => format!(", showing {}", names(seen)),
            };
            lines.push(text![
                holder,
                format!(" holds {}{seen}.", number(cards.len()))
            ]);
        }

        for (place, line) in lines.into_iter().enumerate() {
            if words.width() + line.width() + LEFT_OUT.len() + 4 > TEXT_LIMIT {
                words.line(own(if place == 0 {
                    "/deck hand shows your cards."
                } else {
                    LEFT_OUT
                }));
                break;
            }
            words.after(if place == 0 { "\n\n" } else { "\n" }, line);
        }
        Screen {
            picture: picture("Your hand", &hand),
            footer: self.count(),
            ..Screen::saying(words)
        }
    }

    pub(super) fn discards_screen(&self) -> Screen {
        let face_up = cards_of(self.discards.iter().rev().filter(|it| it.face_up));
        let mut words = Text::default();
        if !face_up.is_empty() {
            words.line(format!("Face up, the latest first: {}.", names(&face_up)));
        }
        match self.discards.len() - face_up.len() {
            0 if face_up.is_empty() => words.line("Nothing has been discarded."),
            0 => {}
            hidden => words.line(format!("Face down: {}.", number(hidden))),
        }
        Screen {
            picture: picture("The discards", &face_up),
            footer: self.count(),
            ..Screen::saying(words)
        }
    }
}

pub(super) fn picture(title: &str, cards: &[Card]) -> Option<Scene> {
    let item = |card: &Card| Item {
        face: match card {
            Card::Playing(card) => Face::Card(*card),
            Card::Own(name) => Face::Special {
                ink: Ink::Gold,
                rank: String::new(),
                icon: Icon::ScrollUnfurled,
                name: name.clone(),
                note: String::new(),
                concealed: false,
            },
        },
        counts: true,
    };
    let row = |cards: &[Card]| Row {
        items: cards.iter().map(item).collect(),
        ..Row::default()
    };
    (1..=MOST_PICTURED).contains(&cards.len()).then(|| Scene {
        title: title.to_owned(),
        strips: vec![Strip {
            rows: cards.chunks(CARDS_IN_A_ROW).map(row).collect(),
            ..Strip::default()
        }],
        words: vec![format!("{}.", names(cards))],
        ..Scene::default()
    })
}
