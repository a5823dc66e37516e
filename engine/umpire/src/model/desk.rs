//! What is stored of a game's umpires and of the letters that pass through their hands.

use sandtable_core::{Refusal, Seat, Side, fight::Fight};
use serde::{Deserialize, Serialize};

use super::{clock::Moment, commanders::Party, fault::refuse, game::Game, record::Record};
use crate::{Person, UserId};

pub(crate) const MOST_UMPIRES: usize = 4;
/// The longest letter.
pub(crate) const LETTER_LIMIT: usize = 1000;
/// The longest reason for a ruling.
pub(crate) const REASON_LIMIT: usize = 200;

/// A human umpire's desk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DeskState {
    pub umpire: Option<Person>,
    /// Those who share the desk, and may do all that its umpire may but hand it on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assistants: Vec<Person>,
    /// When the umpire last did something.
    pub attended: Moment,
    /// Its umpire left with no successor, so a moderator may appoint one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vacated: bool,
    /// Under format 1, its umpire was put here unasked. They are sent no DMs until they use it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drafted: bool,
    pub holds_reports: bool,
    /// Every ruling in words, for the end of the game.
    pub rulings: Vec<String>,
    pub letters: Vec<Letter>,
    /// How many letters there have ever been.
    pub letter_count: u32,
}

/// A question or a dispatch that has not been delivered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub number: u32,
    pub author: Person,
    pub from: Side,
    /// `None` for a question.
    pub to: Option<Side>,
    pub text: String,
    /// When a dispatch that the umpire has let through arrives.
    pub arrives: Option<Moment>,
    /// The commander of `from` who wrote it, in a game of commanders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sender: Option<Seat>,
    /// The commander of `to` whom it is for, if it is not for the whole side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader: Option<Seat>,
    /// The turn with whose reports its courier arrives, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<u16>,
    /// Who gets it instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taken_by: Option<Party>,
}

impl Letter {
    pub fn writer(&self) -> Party {
        Party {
            side: self.from,
            seat: self.sender,
        }
    }

    /// `None` for a question.
    pub fn addressee(&self) -> Option<Party> {
        let seat = self.reader;
        self.to.map(|side| Party { side, seat })
    }

    /// The writer, as the addressee knows them. An enemy learns only their side.
    pub fn signatory(&self) -> Party {
        let seat = self.sender.filter(|_| self.to == Some(self.from));
        Party {
            seat,
            ..self.writer()
        }
    }

    /// Whether it goes nowhere until the umpire acts.
    pub fn is_waiting(&self) -> bool {
        self.arrives.is_none() && self.due.is_none()
    }
}

impl DeskState {
    pub fn umpires(&self) -> impl Iterator<Item = &Person> + Clone {
        self.umpire.iter().chain(&self.assistants)
    }

    /// Takes someone from the desk. If they were its umpire, the first assistant now is.
    pub fn dismiss(&mut self, user: UserId) {
        self.assistants.retain(|assistant| assistant.id != user);
        if self.umpire.take_if(|umpire| umpire.id == user).is_some() && !self.assistants.is_empty()
        {
            self.umpire = Some(self.assistants.remove(0));
        }
    }
}

impl Record {
    pub fn is_umpire(&self, user: UserId) -> bool {
        self.desk.umpires().any(|umpire| umpire.id == user)
    }
}

impl Game {
    pub fn letter(&self, number: u32) -> Result<&Letter, Refusal> {
        match self
            .record
            .desk
            .letters
            .iter()
            .find(|it| it.number == number)
        {
            Some(letter) => Ok(letter),
            None => refuse!("There is no letter {number} on the desk. /umpire inbox numbers them."),
        }
    }

    pub fn fight(&self, number: u32) -> Result<Fight, Refusal> {
        match self
            .truth
            .fights()
            .into_iter()
            .find(|it| it.number == number)
        {
            Some(fight) => Ok(fight),
            None => {
                refuse!("Fight {number} has been settled. /umpire inbox lists any that are left.")
            }
        }
    }

    /// The latest dispatch that a seat can answer, among those that it was given from a step on.
    pub fn dispatch_to_answer(&self, seat: Seat, from: u32) -> Option<&Letter> {
        let steps = self.recent.iter().rev();
        let mut steps = steps.filter(|(step, _)| (from..=self.record.published).contains(step));
        steps.find_map(|(_, story)| story.dispatch_to_answer(seat))
    }
}
