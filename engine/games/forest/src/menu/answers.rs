//! The buttons that answer a card which the umpire has drawn.

use sandtable_core::Card;

use super::{Choice, Menu, Panel};
use crate::rules::{
    duel::{Contest, lowest_first},
    order::Order,
    state::Shown,
};

const LESSON: &str = "The umpire draws for strays and enemies. The card that you answer with is spent, so the lowest that will do comes first.";

impl Panel<'_> {
    pub(super) fn answers(&self, shown: Shown) -> Menu {
        let (duel, hand) = (self.rules.duel(shown.contest), self.own.secrets.hand);
        let thrifty = duel.thrifty(shown.card, hand);
        let mut cards = lowest_first(duel.allowed(hand));
        cards.sort_by_key(|&card| Some(card) != thrifty);
        let play = |card: Card| {
            let result = match (shown.contest, duel.wounds(shown.card, card)) {
                (Contest::Attack(_), 0) => "misses",
                (Contest::Attack(_), 1) => "hits",
                (Contest::Attack(_), _) => "hits twice",
                (Contest::Defence(_), 0) => "holds",
                (Contest::Convincing(_), 1) => "convinces",
                _ => "fails",
            };
            let choice = Choice::order(format!("Play {card}: {result}"), Order::Play(Some(card)));
            match Some(card) == thrifty && duel.succeeds(shown.card, card) {
                true => choice.main(),
                false => choice,
            }
        };
        let mut choices: Vec<_> = cards.iter().copied().map(play).collect();

        let colour = match shown.contest {
            Contest::Attack(_) => "red",
            _ => "black",
        };
        let plight = match (shown.contest, thrifty) {
            (Contest::Convincing(_), _) => {
                let place = if thrifty.is_some() { choices.len() } else { 0 };
                choices.insert(
                    place,
                    Choice::order("Give up, and keep your cards", Order::GiveUp),
                );
                String::new()
            }
            (_, None) => {
                choices.push(Choice::order("Draw a fate card", Order::Play(None)).main());
                format!(
                    " You hold no {colour} card, so you draw a fate card: one at random from the umpire's deck, which counts whatever its colour."
                )
            }
            (_, Some(card)) if duel.succeeds(shown.card, card) => String::new(),
            (_, Some(_)) => format!(" You must play a {colour} card, even a losing one."),
        };
        let prompt = self.rules.challenge_words(shown) + &plight;
        self.close_up(prompt, choices).teaching(LESSON)
    }
}
