//! Letters arrive, or the umpire answers, alters, diverts or loses them. Whispers go the same way.

use sandtable_core::{Audience, Refusal, Report, Seats, prose, words};

use super::{desk::minutes, letters::letter_text};
use crate::{
    model::{clock::MINUTE, desk::Letter, fault::refuse, story::Cause},
    play::change::{Change, Taken},
};

impl Change {
    /// The step in which some seats are written to.
    fn take_letter_step(&mut self, seats: Seats, text: String, letter: Option<Letter>) -> Taken {
        let mut taken = self.take_note(Cause::Letter, Audience::Only(seats), Report::new(text));
        if let Some(letter) = letter {
            self.cite(&letter.author);
            taken.story.letter = Some(letter);
        }
        taken
    }

    fn take_delivery(&mut self, letter: Letter) -> Taken {
        let (game, meant) = (&self.game, letter.addressee().expect("it is a dispatch"));
        let (to, text) = (game.party_name(meant), &letter.text);
        let words = match letter.taken_by {
            Some(taker) => format!(
                "A dispatch from {}, meant for {to}, has fallen into the hands of {}: “{text}”",
                game.party_name(letter.writer()),
                game.party_name(taker)
            ),
            None if game.has_commanders() => {
                let from = game.party_name(letter.signatory());
                format!("A dispatch for {to} from {from}: “{text}”")
            }
            None => {
                let (author, from) = (&letter.author.name, game.side_name(letter.from));
                format!("A dispatch for {to} from {author} ({from}): “{text}”")
            }
        };
        let readers = game.party_seats(letter.taken_by.unwrap_or(meant));
        self.take_letter_step(readers, words, Some(letter))
    }

    pub(super) fn deliver(&mut self, letter: Letter) {
        let taken = self.take_delivery(letter);
        self.advance(taken);
    }

    fn take_from_desk(&mut self, is_wanted: impl Fn(&Letter) -> bool) -> Option<Letter> {
        let index = self.game.record.desk.letters.iter().position(is_wanted)?;
        Some(self.record().desk.letters.remove(index))
    }

    /// Delivers the dispatches whose delay is over.
    pub fn deliver_dispatches(&mut self) {
        let now = self.now.moment;
        while let Some(letter) = self.take_from_desk(|it| it.arrives.is_some_and(|at| at <= now)) {
            self.deliver(letter);
        }
    }

    /// Adds the dispatches whose turn has come to what is about to be published.
    pub fn bring_couriers_in(&mut self) {
        let turn = self.game.truth.courier_turn();
        while let Some(letter) = self.take_from_desk(|it| it.due.is_some() && it.due <= turn) {
            let mut taken = self.take_delivery(letter);
            taken.story.follows_held = self.game.record.is_held();
            self.append(self.game.record.step + 1, taken.position, taken.story);
        }
    }

    /// The step in which a side, a commander or "all" is told something, and their name.
    pub(super) fn take_whisper(
        &mut self,
        to: &str,
        text: &str,
    ) -> Result<(Taken, String), Refusal> {
        let (game, all) = (&self.game, self.game.lineup().all_seats());
        let is_called = |name: &str| words::same(name, to);
        let is_a_party = game
            .parties_among(all)
            .any(|it| is_called(game.party_name(it)));
        let (seats, name) = match ["all", "everyone"].into_iter().any(is_called) && !is_a_party {
            true => (all, "everyone".to_owned()),
            false => {
                let party = game.party_named(to, all)?;
                (game.party_seats(party), game.party_name(party).to_owned())
            }
        };
        let words = format!("The umpire to {name}: “{}”", letter_text(text)?);
        Ok((self.take_letter_step(seats, words, None), name))
    }

    pub(super) fn whisper(&mut self, to: &str, text: &str) -> Result<String, Refusal> {
        let (taken, name) = self.take_whisper(to, text)?;
        self.advance(taken);
        Ok(format!("Your whisper is addressed to {name}."))
    }

    /// Takes a letter off the desk.
    fn take_letter(&mut self, number: u32) -> Result<Letter, Refusal> {
        let letter = self.game.letter(number)?.clone();
        self.record().desk.letters.retain(|it| it.number != number);
        Ok(letter)
    }

    fn take_dispatch(&mut self, number: u32) -> Result<Letter, Refusal> {
        let letter = self.take_letter(number)?;
        if letter.to.is_none() {
            refuse!("Letter {number} is a question. Use /umpire answer.");
        }
        Ok(letter)
    }

    pub(super) fn answer(&mut self, number: u32, text: &str) -> Result<String, Refusal> {
        let letter = self.take_letter(number)?;
        if letter.to.is_some() {
            refuse!("Letter {number} is a dispatch. Use /umpire deliver or /umpire lose.");
        }
        let (question, answer) = (prose::clip(&letter.text, 120), letter_text(text)?);
        let words = format!("The umpire answers “{question}”: “{answer}”");
        let asker = self.game.party_seats(letter.writer());
        let taken = self.take_letter_step(asker, words, Some(letter));
        self.advance(taken);
        Ok(format!("Question {number} is answered."))
    }

    /// Sends a dispatch on after so many minutes, whatever its courier would have taken.
    pub(super) fn let_through(
        &mut self,
        number: u32,
        text: Option<&str>,
        delay: u32,
    ) -> Result<String, Refusal> {
        let mut letter = self.take_dispatch(number)?;
        self.alter(&mut letter, text)?;
        letter.arrives = Some(self.now.moment.plus(minutes(delay)? * MINUTE));
        letter.due = None;
        self.record().desk.letters.push(letter);
        self.deliver_dispatches();
        Ok(match delay {
            0 => format!("Dispatch {number} is let through."),
            _ => format!("Dispatch {number} arrives in {delay} minutes."),
        })
    }

    /// Changes a dispatch's words, when it arrives and who gets it, but for any that is blank.
    /// `when` is a turn if it has a courier, and otherwise so many minutes.
    pub(super) fn redirect(
        &mut self,
        number: u32,
        [text, when, to]: [&str; 3],
    ) -> Result<String, Refusal> {
        let mut letter = self.take_dispatch(number)?;
        self.alter(&mut letter, Some(text).filter(|it| !it.is_empty()))?;
        if !to.is_empty() {
            let party = self.game.party_named(to, self.game.lineup().all_seats())?;
            let taken_by = Some(party).filter(|_| Some(party) != letter.addressee());
            if taken_by.is_some() && taken_by != letter.taken_by {
                self.log_meddling(&format!("handed {}", self.game.party_name(party)), &letter);
            }
            letter.taken_by = taken_by;
        }

        let when = Some(when)
            .filter(|it| !it.is_empty())
            .map(str::parse::<u16>);
        let Ok(when) = when.transpose() else {
            refuse!("Say when it arrives with a whole number.");
        };
        let Some((due, turn)) = letter.due.zip(self.game.truth.courier_turn()) else {
            self.record().desk.letters.push(letter);
            return self.let_through(number, None, when.unwrap_or(0).into());
        };
        let due = when.unwrap_or(due).max(turn);
        let reader = letter.taken_by.or(letter.addressee());
        let reader = reader.map_or("", |it| self.game.party_name(it)).to_owned();
        letter.due = Some(due);
        match due == turn && !self.game.record.is_held() {
            true => self.deliver(letter),
            false => self.record().desk.letters.push(letter),
        }
        Ok(format!("Dispatch {number} reaches {reader} in turn {due}."))
    }

    fn alter(&mut self, letter: &mut Letter, text: Option<&str>) -> Result<(), Refusal> {
        let text = text.map(letter_text).transpose()?;
        if let Some(text) = text.filter(|text| *text != letter.text) {
            self.log_meddling("altered", letter);
            letter.text = text;
        }
        Ok(())
    }

    fn log_meddling(&mut self, deed: &str, letter: &Letter) {
        let (author, text) = (self.cite(&letter.author), prose::clip(&letter.text, 200));
        self.log_ruling(format!(
            "{deed} a dispatch from {author}, which read “{text}”"
        ));
    }

    pub(super) fn lose(&mut self, number: u32) -> Result<String, Refusal> {
        let letter = self.take_letter(number)?;
        if letter.to.is_some() {
            self.log_meddling("lost", &letter);
        }
        Ok(format!("Letter {number} is gone, and nobody is told."))
    }
}
