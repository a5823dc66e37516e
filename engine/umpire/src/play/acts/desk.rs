//! The umpire's desk: takes each of its acts to the code that answers it.

use sandtable_core::{Audience, Outcome, Refusal, Report, Verdict, Viewer, prose, words};

use crate::{
    Desk, Person, Screen,
    model::{
        clock::{DAY, MINUTE},
        fault::refuse,
        record::Stage,
    },
    play::{change::Change, inputs::Stop},
    screens,
};

/// The longest extension or delay.
const MINUTES_LIMIT: i64 = 30 * DAY / MINUTE;

pub(super) fn minutes(minutes: u32) -> Result<i64, Refusal> {
    if i64::from(minutes) > MINUTES_LIMIT {
        refuse!("The most is {MINUTES_LIMIT} minutes, which is 30 days.");
    }
    Ok(minutes.into())
}

impl Change {
    pub(super) fn desk(&mut self, person: &Person, act: Desk) -> Result<Screen, Stop> {
        self.record().desk.attended = self.now.moment;
        self.record().desk.drafted = false;

        let (act, is_sure) = match act {
            Desk::Sure(act) => (*act, true),
            act => (act, false),
        };
        if let Some((question, label)) = self.doubt(&act)?.filter(|_| !is_sure) {
            return Ok(screens::sure_at_desk(&self.game, &question, label, act));
        }

        let done = match act {
            Desk::Inbox | Desk::Sure(_) => String::new(),
            Desk::See(whose) => return Ok(self.see(whose.as_deref())?),
            Desk::Log(page) => {
                let stories = self.inputs.stories(0..=self.game.record.step)?;
                return Ok(screens::log(&self.game, &stories, page));
            }
            Desk::Rule(ruling) => return self.overrule(ruling, is_sure),
            Desk::End { winner } => self.end_by_ruling(winner.as_deref())?,
            Desk::Rewind { step } => self.rewind(step)?,
            Desk::Extend { seat, minutes } => self.extend(seat.as_deref(), minutes)?,
            Desk::Order { seat, orders } => self.order_for(&seat, &orders)?,
            Desk::HandOver(heir) => return Ok(self.hand_over(person, &heir)?),
            Desk::Whisper { side, text } => self.whisper(&side, &text)?,
            Desk::Answer { letter, text } => self.answer(letter, &text)?,
            Desk::Deliver {
                letter,
                text,
                minutes,
            } => self.let_through(letter, text.as_deref(), minutes)?,
            Desk::Lose { letter } => self.lose(letter)?,
            Desk::Hold(on) => self.set_holding(on),
            Desk::Preview(page) => {
                self.require_held()?;
                return Ok(screens::preview(&self.game, page));
            }
            Desk::Amend { line, text } => {
                self.amend(line, text.as_deref())?;
                return Ok(screens::preview(&self.game, 0));
            }
            Desk::Release(step) if step != self.game.record.step => {
                "Something has happened since that button was made, so nothing was published."
                    .to_owned()
            }
            Desk::Publish | Desk::Release(_) => {
                self.require_held()?;
                self.release();
                "The reports are published.".to_owned()
            }
            Desk::Page(page) => return Ok(screens::inbox(&self.game, "", page, self.now)),
            Desk::Fight(number, page) => {
                return Ok(screens::fight(&self.game, &self.game.fight(number)?, page));
            }
            Desk::Accept(fight) => self.accept(fight)?,
            Desk::Outgoing(seat) => return Ok(self.outgoing(self.game.seat_named(&seat)?)),
            Desk::Sightings(seat, page, ruling) => {
                let seat = self.game.seat_named(&seat)?;
                if let Some(ruling) = &ruling {
                    self.overrule(ruling.clone(), false)?;
                }
                return Ok(screens::sightings(&self.game, seat, page, ruling.as_ref()));
            }
            Desk::Form(form, entries) => {
                let screen = self.submit_form(form, entries, is_sure)?;
                if self.game.record.is_open() {
                    return Ok(screen);
                }
                String::new()
            }
            Desk::Draft(form, entries) => {
                return Ok(screens::desk_form(&self.game, form, &entries)?);
            }
            Desk::Share(guest) => return Ok(self.share_desk(person, &guest)?),
            Desk::StepDown => return Ok(self.step_down(person)?),
        };
        Ok(match &self.game.record.stage {
            Stage::Over(outcome) => self.result(&outcome.clone(), person.id),
            _ => screens::inbox(&self.game, &done, 0, self.now),
        })
    }

    /// What to ask before an act that cannot be undone, and the label of the answer.
    fn doubt(&self, act: &Desk) -> Result<Option<(String, &'static str)>, Stop> {
        let (game, record) = (&self.game, &self.game.record);
        Ok(Some(match act {
            Desk::End { winner } => {
                let winner = winner
                    .as_deref()
                    .map(|it| game.side_named(it))
                    .transpose()?;
                let result = winner.map_or("a draw".to_owned(), |side| {
                    format!("a victory for {}", game.side_name(side))
                });
                let question = format!(
                    "This ends the game as {result} and shows every secret, which cannot be undone."
                );
                (question, "End the game")
            }
            &Desk::Rewind { step } => {
                self.require_past(step)?;
                if game.can_go_back_unseen(step) {
                    return Ok(None);
                }
                let lost = prose::count(record.step - step, "step", "steps");
                let question = format!(
                    "This wipes out the last {lost} for good, and tells everyone of the rewind."
                );
                (question, "Rewind")
            }
            &Desk::Lose { letter } => {
                let text = prose::clip(&game.letter(letter)?.text, 200);
                (
                    format!("Letter {letter} will be gone for good: “{text}”"),
                    "Lose it",
                )
            }
            Desk::Hold(false) if record.is_held() => (
                "This publishes all that is held.".to_owned(),
                "Publish and stop holding",
            ),
            _ => return Ok(None),
        }))
    }

    fn see(&self, whose: Option<&str>) -> Result<Screen, Refusal> {
        let is = |names: [&str; 2]| {
            whose.is_some_and(|whose| names.iter().any(|name| words::same(name, whose)))
        };
        Ok(match whose {
            _ if is(["spectators", "public"]) => screens::board(&self.game, Viewer::Spectator),
            Some(name) if !is(["truth", "umpire"]) => {
                screens::board(&self.game, self.game.viewer_at(self.game.seat_named(name)?))
            }
            _ => screens::board(&self.game, Viewer::Umpire),
        })
    }

    fn end_by_ruling(&mut self, winner: Option<&str>) -> Result<String, Refusal> {
        let verdict = winner
            .map(|name| self.game.side_named(name))
            .transpose()?
            .map_or(Verdict::Drawn, Verdict::Won);
        self.log_ruling("ended the game".to_owned());
        self.end(Outcome {
            verdict,
            reason: "The umpire ended the game.".to_owned(),
        });
        Ok(String::new())
    }

    fn extend(&mut self, seat: Option<&str>, by: u32) -> Result<String, Refusal> {
        let (seconds, named) = (
            minutes(by)? * MINUTE,
            seat.map(|name| self.game.seat_named(name)).transpose()?,
        );
        let seats = self
            .game
            .record
            .deciding()
            .iter()
            .filter(|&seat| named.is_none_or(|named| named == seat));
        let (seats, now): (sandtable_core::Seats, _) = (seats.collect(), self.now.moment);
        if seats.is_empty() {
            refuse!("No deadline is running there. /umpire inbox shows who has orders to give.");
        }

        let record = self.record();
        for seat in seats.iter() {
            let Some(decision) = &mut record.seats[seat.index()].decision else {
                continue;
            };
            let margin = decision.margin(record.pace);
            decision.waited -= seconds;
            match &mut decision.deadline {
                Some(deadline) => {
                    *deadline = deadline.plus(seconds);
                    decision.reminded &= deadline.plus(-margin) <= now;
                }
                None => decision.extra += seconds,
            }
        }
        let words = format!(
            "gave {} another {}",
            screens::seat_names(&self.game, seats),
            prose::count(by, "minute", "minutes")
        );
        self.log_ruling(words.clone());
        Ok(format!("You {words}."))
    }

    fn order_for(&mut self, seat: &str, orders: &str) -> Result<String, Refusal> {
        let seat = self.game.seat_named(seat)?;
        let words = format!(
            "entered “{}” for {}",
            prose::clip(orders.trim(), 200),
            self.game.seat_name(seat)
        );
        self.game.require_moving()?;
        self.log_ruling(words.clone());
        self.note(
            Audience::only(seat),
            Report::new(format!("The umpire {words}.")),
        );
        let stopped = self.chain(orders, |change, order| change.give_for(seat, order))?;
        self.record().unattended = sandtable_core::Seats::NONE;
        Ok(stopped.unwrap_or_else(|| format!("You {words}.")))
    }
}
