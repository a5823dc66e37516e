//! Questions, dispatches and whispers.

use sandtable_core::{Audience, Refusal, Report, Side, prose};

use crate::{
    Act, Field, Form, Person, Screen, Style,
    model::{clock::MINUTE, fault::refuse, record::Letter, story::Cause},
    play::change::Change,
    screens,
};

/// The longest letter.
pub(crate) const LETTER_LIMIT: usize = 1000;
/// The most letters from one side that may wait on the desk.
const WAITING_LIMIT: usize = 10;

/// A letter's words, on one line so that they cannot pass for the umpire's.
pub(super) fn letter_text(text: &str) -> Result<String, Refusal> {
    let text = prose::join(text.split_whitespace(), " ");
    match prose::width(&text) {
        1..=LETTER_LIMIT => Ok(text),
        0 => refuse!("Write something to send."),
        width => refuse!(
            "That has {width} characters, and the most is {LETTER_LIMIT}. Shorten it, or send it in parts."
        ),
    }
}

impl Change {
    /// A dispatch to a side or, with none, a question for the umpire.
    pub(super) fn send_letter(
        &mut self,
        author: &Person,
        to: Option<&str>,
        text: &str,
    ) -> Result<Screen, Refusal> {
        let from = self.game.player(author.id)?.side;
        let to = to.map(|name| self.game.side_named(name)).transpose()?;
        let desk = &self.game.record.desk;
        if desk.umpire.is_none() && to.is_none() {
            refuse!("This game has no umpire to ask. /rules can look up a topic or a clause.");
        }
        // Those that the umpire has delayed are not counted, or the count would tell of the delay.
        let is_waiting = |letter: &&Letter| letter.from == from && letter.arrives.is_none();
        if desk.letters.iter().filter(is_waiting).count() >= WAITING_LIMIT {
            refuse!(
                "Your side has {WAITING_LIMIT} letters on the umpire's desk. Wait until some have been read."
            );
        }
        if text.is_empty() {
            return Ok(self.blank_letter(to));
        }

        let letter = Letter {
            number: desk.letter_count + 1,
            author: author.clone(),
            from,
            to,
            text: letter_text(text)?,
            arrives: None,
        };
        if let (None, Some(to)) = (&desk.umpire, to) {
            self.deliver(&letter, to);
            return Ok(Screen::saying("Your dispatch has been delivered."));
        }
        let desk = &mut self.record().desk;
        desk.letter_count += 1;
        desk.letters.push(letter);
        self.alert_umpire(if to.is_some() {
            "A dispatch is on your desk."
        } else {
            "A player has a question for you."
        });
        Ok(Screen::saying(if to.is_some() {
            "Your dispatch is on its way. The umpire decides when, and whether, it arrives."
        } else {
            "Your question is with the umpire."
        }))
    }

    fn blank_letter(&self, to: Option<Side>) -> Screen {
        let (to, text) = (
            to.map(|to| self.game.side_name(to).to_owned()),
            String::new(),
        );
        let (label, hint, act) = match to {
            Some(to) => (
                format!("A dispatch for {to}"),
                "An umpire may delay, alter or lose it.",
                Act::Dispatch { to, text },
            ),
            None => (
                "A question for the umpire".to_owned(),
                "Only your side is told the answer.",
                Act::Ask(text),
            ),
        };
        let button = self.game.id.button("Write", Style::Main, act);
        let mut screen = screens::about(&self.game, format!("{label}. {hint}")).with([button]);
        screen.form = Some(Form {
            title: self.game.name(),
            fields: vec![Field {
                label,
                hint: hint.to_owned(),
                text: String::new(),
                limit: LETTER_LIMIT,
                is_optional: false,
            }],
        });
        screen
    }

    fn write_to(&mut self, side: Side, text: String, letter: Option<Letter>) {
        let audience = Audience::Only(self.game.lineup().seats_of(side));
        let mut taken = self.take_note(Cause::Letter, audience, Report::new(text));
        if let Some(letter) = letter {
            self.cite(&letter.author);
            taken.story.letter = Some(letter);
        }
        self.advance(taken);
    }

    fn deliver(&mut self, letter: &Letter, to: Side) {
        let author = self.cite(&letter.author);
        let (from, name) = (self.game.side_name(letter.from), self.game.side_name(to));
        self.write_to(
            to,
            format!(
                "A dispatch for {name} from {author} ({from}): “{}”",
                letter.text
            ),
            Some(letter.clone()),
        );
    }

    /// Delivers the dispatches whose delay is over.
    pub fn deliver_dispatches(&mut self) {
        let now = self.now.moment;
        let has_arrived = |letter: &Letter| letter.arrives.is_some_and(|arrives| arrives <= now);
        while let Some(index) = self.game.record.desk.letters.iter().position(has_arrived) {
            let letter = self.record().desk.letters.remove(index);
            letter
                .to
                .into_iter()
                .for_each(|to| self.deliver(&letter, to));
        }
    }

    pub(super) fn whisper(&mut self, side: &str, text: &str) -> Result<String, Refusal> {
        let side = self.game.side_named(side)?;
        let name = self.game.side_name(side).to_owned();
        self.write_to(
            side,
            format!("The umpire to {name}: “{}”", letter_text(text)?),
            None,
        );
        Ok(format!("Your whisper is addressed to {name}."))
    }

    pub(super) fn find_letter(&self, number: u32) -> Result<usize, Refusal> {
        let mut letters = self.game.record.desk.letters.iter();
        match letters.position(|letter| letter.number == number) {
            Some(index) => Ok(index),
            None => refuse!("There is no letter {number} on the desk. /umpire inbox numbers them."),
        }
    }

    /// Takes a letter off the desk.
    fn take_letter(&mut self, number: u32) -> Result<Letter, Refusal> {
        let index = self.find_letter(number)?;
        Ok(self.record().desk.letters.remove(index))
    }

    pub(super) fn answer(&mut self, number: u32, text: &str) -> Result<String, Refusal> {
        let letter = self.take_letter(number)?;
        if letter.to.is_some() {
            refuse!("Letter {number} is a dispatch. Use /umpire deliver or /umpire lose.");
        }
        self.write_to(
            letter.from,
            format!(
                "The umpire answers “{}”: “{}”",
                prose::clip(&letter.text, 120),
                letter_text(text)?
            ),
            Some(letter),
        );
        Ok(format!("Question {number} is answered."))
    }

    pub(super) fn let_through(
        &mut self,
        number: u32,
        text: Option<&str>,
        minutes: u32,
    ) -> Result<String, Refusal> {
        let mut letter = self.take_letter(number)?;
        if letter.to.is_none() {
            refuse!("Letter {number} is a question. Use /umpire answer.");
        }
        if let Some(text) = text {
            let text = letter_text(text)?;
            self.log_meddling("altered", &letter);
            letter.text = text;
        }
        letter.arrives = Some(
            self.now
                .moment
                .plus(super::desk::minutes(minutes)? * MINUTE),
        );
        self.record().desk.letters.push(letter);
        self.deliver_dispatches();
        Ok(if minutes == 0 {
            format!("Dispatch {number} is let through.")
        } else {
            format!("Dispatch {number} arrives in {minutes} minutes.")
        })
    }

    fn log_meddling(&mut self, deed: &str, letter: &Letter) {
        let author = self.cite(&letter.author);
        self.log_ruling(format!(
            "{deed} a dispatch from {author}, which read “{}”",
            prose::clip(&letter.text, 200)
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
