//! Tells everyone of the steps that have been taken: new decisions, recaps, the table and the end.

use sandtable_core::{Outcome, Report, Viewer, report::Weight};

use super::change::Change;
use crate::{
    Act, Style,
    model::{
        outbox::OutboxRow,
        record::{Call, Decision, Stage},
        story::Cause,
    },
    screens,
};

impl Change {
    /// Publishes every step that has not been.
    pub fn publish(&mut self) {
        self.publish_from(self.game.record.published + 1);
    }

    pub fn publish_from(&mut self, first: u32) {
        let before = std::mem::replace(&mut self.game.shown, self.game.truth.clone());
        self.record().published = self.game.record.step;

        // The thread hears of a step only if a spectator could tell that it had been taken.
        self.table_stale |= !self.game.news(Viewer::Spectator, first).is_empty()
            || self.game.shown.differs_for(&*before, Viewer::Spectator);
        self.send_letters(first);
        match self.game.shown.outcome() {
            Some(outcome) => self.end(outcome),
            None => {
                self.open_decisions(first);
                self.recap();
            }
        }
    }

    /// Stops the game until the umpire has published the latest step.
    pub fn hold(&mut self) {
        let record = self.record();
        record
            .seats
            .iter_mut()
            .for_each(|state| state.decision = None);
        record.undo.clear();
        self.table_stale = true;
        self.alert_umpire("A phase has ended, and its reports are held for you.");
    }

    pub fn alert_umpire(&mut self, news: &str) {
        if let Some(umpire) = self.game.record.desk.umpire.clone() {
            let inbox = self.game.id.button("Inbox", Style::Main, Act::Play);
            self.dm(umpire.id, screens::about(&self.game, news).with([inbox]));
        }
    }

    /// Brings the seats' decisions into line with the published position.
    pub fn open_decisions(&mut self, first: u32) {
        let (due, step) = (self.game.shown.due(), self.game.record.published);
        for seat in self.game.lineup().all_seats().iter() {
            let mut fresh = self.game.recent.iter().filter(|(step, _)| *step >= first);
            let new_phase = fresh.any(|(_, story)| story.opens_phase_for(Viewer::at(seat)));
            if !due.contains(seat) {
                self.record().seats[seat.index()].decision = None;
            } else if new_phase || !self.game.record.deciding().contains(seat) {
                let moment = self.game.seen_by(self.game.viewer_at(seat)).moment();
                let record = self.record();
                record.seats[seat.index()].decision = Some(Decision {
                    moment,
                    ..Decision::default()
                });
                for member in record
                    .members
                    .iter_mut()
                    .filter(|member| member.seats.contains(seat))
                {
                    member.call = Some(Call::MOVE);
                    // News reaches back no further than their last decision. History has the rest.
                    if member.called != step {
                        member.news = member.news.max(member.called);
                        member.called = step;
                    }
                }
            }
        }
    }

    /// Turns the table into the recap of all that came before the latest heading.
    fn recap(&mut self) {
        let chapter = self.game.chapter();
        let is_heading = |(_, report): &(_, &Report)| report.weight == Weight::Heading;
        let Some(last) = chapter
            .iter()
            .rposition(is_heading)
            .filter(|&last| !chapter[..last].iter().all(is_heading))
        else {
            return;
        };
        let reports: Vec<&Report> = chapter[..last].iter().map(|&(_, report)| report).collect();
        let (screen, next) = (screens::recap(&self.game, &reports), chapter[last].0);
        self.post(OutboxRow::Recap(screen));
        self.record().chapter = next;
        self.table_gone = true;
    }

    /// Whispers, answers and dispatches are news on a panel, and are also worth a DM.
    fn send_letters(&mut self, first: u32) {
        let letters = self
            .game
            .recent
            .iter()
            .filter(|(step, story)| *step >= first && story.cause == Cause::Letter);
        let mut dms = Vec::new();
        for (audience, report) in letters.flat_map(|(_, story)| &story.reports) {
            let readers = self
                .game
                .record
                .members
                .iter()
                .filter(|member| self.game.viewer_for(member.person.id).hears(*audience));
            let screen = screens::about(&self.game, report.text.as_str())
                .with([self.game.id.button("Play", Style::Main, Act::Play)]);
            dms.extend(readers.map(|member| (member.person.id, screen.clone())));
        }
        dms.into_iter()
            .for_each(|(user, screen)| self.dm(user, screen));
    }

    /// Ends the game, publishing anything that was held.
    pub fn end(&mut self, outcome: Outcome) {
        self.game.shown = self.game.truth.clone();
        let record = self.record();
        record.published = record.step;
        record
            .seats
            .iter_mut()
            .for_each(|state| state.decision = None);
        record.undo.clear();
        record.pause = None;
        record.proposals.clear();
        record.forgotten.clear();

        let reports: Vec<&Report> = self
            .game
            .chapter()
            .into_iter()
            .map(|(_, report)| report)
            .collect();
        let recap = screens::recap(&self.game, &reports);
        self.post(OutboxRow::Recap(recap));
        let parties = self.game.record.parties();
        self.record().stage = Stage::Over(outcome.clone());
        self.post(OutboxRow::ReplayPlaceholder);
        for screen in screens::ending(&self.game, &outcome) {
            self.post(OutboxRow::Notice {
                screen,
                ping: Vec::new(),
            });
        }
        self.post(OutboxRow::Replay);
        for user in parties {
            self.dm(user, screens::result(&self.game, &outcome));
        }
    }
}
