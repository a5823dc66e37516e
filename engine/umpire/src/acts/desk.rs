//! The umpire's desk: seeing, overruling, rewinding and handing on.

use sandtable_core::{Audience, Outcome, Refusal, Report, Ruling, Verdict, Viewer, prose, words};

use crate::{
    Desk, Fault, Person, Problem, Screen,
    change::Change,
    clock::{DAY, MINUTE},
    fault::refuse,
    outbox::Errand,
    record::Stage,
    screen::{code, text},
    screens,
    story::{Cause, Hand},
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
    pub(super) async fn desk(&mut self, person: &Person, act: Desk) -> Result<Screen, Problem> {
        if !self.game.record.is_umpire(person.id) {
            refuse!(
                "Only this game's umpire can do that. A game has one if someone pressed Umpire in its lobby."
            );
        }
        self.game.require_running()?;
        self.record().desk.attended = self.now.moment;
        self.record().desk.drafted = false;

        let done = match act {
            Desk::Inbox => String::new(),
            Desk::See(whose) => return Ok(self.see(whose.as_deref())?),
            Desk::Log(page) => {
                let stories = self
                    .umpire
                    .store()
                    .stories(self.game.id, 0..=self.game.record.step)
                    .await?;
                return Ok(screens::log(&self.game, &stories, page));
            }
            Desk::Rule(ruling) => return Ok(self.overrule(&ruling)?),
            Desk::End { winner } => self.end_by_ruling(winner.as_deref())?,
            Desk::Rewind { step } => self.rewind(step).await?,
            Desk::Extend { seat, minutes } => self.extend(seat.as_deref(), minutes)?,
            Desk::Order { seat, orders } => self.order_for(&seat, &orders)?,
            Desk::HandOver(successor) => {
                let news = text![person, " has handed the umpire's desk to ", &successor, "."];
                self.notice(news);
                self.seat_umpire(successor)?;
                return Ok(Screen::saying("The desk is handed on."));
            }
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
            Desk::Publish => {
                self.require_held()?;
                self.release();
                "The reports are published.".to_owned()
            }
        };
        Ok(match &self.game.record.stage {
            Stage::Over(outcome) => screens::result(&self.game, outcome),
            _ => screens::inbox(&self.game, &done, self.now),
        })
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

    pub(super) fn log_ruling(&mut self, words: String) {
        let when = self.game.seen_by(Viewer::Umpire).status().caption;
        self.record().desk.rulings.push(format!("{when}: {words}"));
    }

    fn overrule(&mut self, ruling: &Ruling) -> Result<Screen, Refusal> {
        let words = prose::clip(&ruling.to_string(), 200);
        let mut taken = self.take(
            |game, luck| game.truth.rule(ruling, luck),
            |_| Cause::Ruling(words.clone()),
        )?;
        taken.story.reports.insert(
            0,
            (Audience::UMPIRE, Report::new(format!("Ruling: {words}."))),
        );
        self.log_ruling(words);
        self.advance(taken);

        let mut screen = screens::board(&self.game, Viewer::Umpire);
        screen.text = screens::news(
            &self.game.news(Viewer::Umpire, self.game.record.step),
            crate::TEXT_LIMIT,
        );
        Ok(screen)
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

    /// Goes back to a step with fresh luck, since what was to come after it has been seen.
    async fn rewind(&mut self, step: u32) -> Result<String, Problem> {
        let (id, umpire, latest) = (self.game.id, self.umpire.clone(), self.game.record.step);
        if step >= latest {
            refuse!("The game is at step {latest}. Name an earlier one; /umpire log numbers them.");
        }
        let stories = umpire.store().stories(id, step..=step).await?;
        let (_, last) = stories.last().ok_or(Fault::Unreadable("history"))?;
        let position = umpire.position(id, &*self.game.rules, step).await?;
        let is_public = step <= self.game.record.published;
        self.go_back(step, position, last);
        self.log_ruling(format!("rewound from step {latest} to step {step}"));

        let seed = umpire.seed(self.game.record.seeds.len())?;
        let record = self.record();
        record.seeds.push(seed);
        record.positions.clear();
        record.undo.clear();
        for chair in &mut record.seats {
            (chair.revision, chair.decision) = (chair.revision + 1, None);
        }
        if is_public {
            record.published = step;
            self.game.shown = self.game.truth.clone();
        }

        let caption = self.game.seen_by(Viewer::Spectator).status().caption;
        self.notice(text![format!("The umpire has rewound the game to {caption}. Luck now comes from a fresh seed, whose SHA-256 is "), code(seed.commitment()), "."]);
        self.note(
            Audience::Everyone,
            Report::major("The umpire rewound the game to this point."),
        );
        Ok(format!("The game is back at step {step}."))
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
        let stopped = self.chain(seat, self.game.held_with(seat), Hand::Umpire, orders)?;
        self.record().unattended = sandtable_core::Seats::NONE;
        Ok(stopped.unwrap_or_else(|| format!("You {words}.")))
    }

    /// Puts someone new at the desk.
    pub fn seat_umpire(&mut self, successor: Person) -> Result<(), Refusal> {
        let record = &self.game.record;
        if record.member(successor.id).is_some() {
            refuse!(
                "{} plays in this game, and so cannot be its umpire.",
                successor.name
            );
        }
        if record.is_umpire(successor.id) {
            refuse!("{} is already its umpire.", successor.name);
        }
        let now = self.now.moment;
        let record = self.record();
        record.invited.retain(|(guest, _)| guest.id != successor.id);
        record.witnesses.push((successor.id, None));
        let (ping, words) = (
            vec![successor.id],
            text![
                &successor,
                ", press Play on the table to open the umpire's desk. That turns on its DMs."
            ],
        );
        record.desk.drafted = true;
        (record.desk.umpire, record.desk.attended) = (Some(successor), now);
        self.table_stale = true;
        let screen = screens::about(&self.game, words);
        self.post(Errand::Notice { screen, ping });
        Ok(())
    }
}
