//! Players write questions and dispatches.

use sandtable_core::{Refusal, Seat, prose};

use crate::{
    Act, Person, Screen, Style,
    model::{
        commanders::Party,
        desk::{LETTER_LIMIT, Letter},
        fault::refuse,
        screen::one_line,
    },
    play::change::Change,
    screens,
};

/// The most letters from one side or commander that may wait on the desk.
const WAITING_LIMIT: usize = 10;
/// The most couriers that a seat sends in a turn. A limit on those who are still on the road would
/// tell when one had arrived.
const COURIERS: u8 = 4;

/// A letter's words, on one line so that they cannot pass for the umpire's.
pub(super) fn letter_text(text: &str) -> Result<String, Refusal> {
    let text = one_line(text);
    match prose::width(&text) {
        1..=LETTER_LIMIT => Ok(text),
        0 => refuse!("Write something to send."),
        width => refuse!(
            "That has {width} characters, and the most is {LETTER_LIMIT}. Shorten it, or send it in parts."
        ),
    }
}

impl Change {
    pub(super) fn ask_umpire(&mut self, author: &Person, text: &str) -> Result<Screen, Refusal> {
        let (seat, _) = self.addressed(author.id, "")?;
        if self.game.record.desk.umpire.is_none() {
            refuse!("This game has no umpire to ask. /rules can look up a topic or a clause.");
        }
        self.require_room_on_desk(seat)?;
        if text.is_empty() {
            return Ok(screens::blank_question(&self.game));
        }
        let letter = self.write_letter(author, seat, None, text)?;
        self.record().desk.letters.push(letter);
        self.alert_umpire("A player has a question for you.");
        Ok(Screen::saying("Your question is with the umpire."))
    }

    pub(super) fn send_dispatch(
        &mut self,
        author: &Person,
        seat: Seat,
        to: &str,
        text: &str,
    ) -> Result<Screen, Refusal> {
        let game = &self.game;
        if !game
            .player(author.id)?
            .seats
            .iter()
            .any(|held| held == seat)
        {
            refuse!("That seat is no longer yours. /game dispatch writes from one that is.");
        }
        if to.trim().is_empty() {
            return Ok(screens::correspondents(game, seat));
        }
        let to = game.party_named(to, game.seats_known_to(author.id))?;
        let turn = game.shown.courier_turn();
        if turn.is_some() && game.party_seats(to).contains(seat) {
            let others = game.correspondents(seat).map(|it| game.party_name(it));
            refuse!("A courier can take it to {}.", prose::list(others, "or"));
        }
        let sent = match turn {
            Some(turn) => self.couriers_sent(seat, turn)?,
            None => self.require_room_on_desk(seat).map(|()| 0)?,
        };
        if text.is_empty() {
            return Ok(screens::blank_dispatch(game, seat, to));
        }

        let mut letter = self.write_letter(author, seat, Some(to), text)?;
        let (truth, desk) = (self.game.truth.clone(), &self.game.record.desk);
        let answer = if let Some((turn, now)) = turn.zip(truth.courier_turn()) {
            let rides = self
                .game
                .party_seats(to)
                .iter()
                .map(|to| truth.ride(seat, to));
            letter.due = rides.min().map(|turns| now + turns);
            // An umpire who holds the reports sees it before it can arrive.
            if !desk.holds_reports {
                self.alert_umpire("A courier has set out with a dispatch.");
            }
            let record = self.record();
            record.seats[seat.index()].couriers = Some((turn, sent + 1));
            record.desk.letters.push(letter);
            format!(
                "A courier has set out for {}. You will not be told when, or whether, it arrives.",
                self.game.party_name(to)
            )
        } else if desk.umpire.is_some() {
            self.record().desk.letters.push(letter);
            self.alert_umpire("A dispatch is on your desk.");
            "Your dispatch is on its way. The umpire decides when, and whether, it arrives."
                .to_owned()
        } else {
            self.deliver(letter);
            "Your dispatch has been delivered.".to_owned()
        };
        let back = Act::Menu(seat, String::new(), 0);
        Ok(Screen::saying(answer).with([self.game.id.button("Back", Style::Main, back)]))
    }

    fn couriers_sent(&self, seat: Seat, turn: u16) -> Result<u8, Refusal> {
        let latest = self.game.record.seats[seat.index()].couriers;
        let sent = latest
            .filter(|&(then, _)| then == turn)
            .map_or(0, |(_, sent)| sent);
        if sent >= COURIERS {
            refuse!(
                "You have sent {COURIERS} couriers this turn, and have no more until the next."
            );
        }
        Ok(sent)
    }

    fn require_room_on_desk(&self, seat: Seat) -> Result<(), Refusal> {
        // Those that the umpire has delayed are not counted, or the count would tell of the delay.
        let (writer, letters) = (
            self.game.party_at(seat),
            self.game.record.desk.letters.iter(),
        );
        let waiting = letters.filter(|it| it.writer() == writer && it.is_waiting());
        if waiting.count() >= WAITING_LIMIT {
            refuse!(
                "{} has {WAITING_LIMIT} letters on the umpire's desk. Wait until some have been read.",
                self.game.party_name(writer)
            );
        }
        Ok(())
    }

    fn write_letter(
        &mut self,
        author: &Person,
        seat: Seat,
        to: Option<Party>,
        text: &str,
    ) -> Result<Letter, Refusal> {
        let (text, writer) = (letter_text(text)?, self.game.party_at(seat));
        let desk = &mut self.record().desk;
        desk.letter_count += 1;
        Ok(Letter {
            number: desk.letter_count,
            author: author.clone(),
            from: writer.side,
            to: to.map(|to| to.side),
            text,
            arrives: None,
            sender: writer.seat,
            reader: to.and_then(|to| to.seat),
            due: None,
            taken_by: None,
        })
    }
}
