//! Tells everyone of the steps that have been taken: new decisions, recaps, the table and the end.

use sandtable_core::{Outcome, Report, Viewer, report::Weight};

use super::change::Change;
use crate::{
    Act, Laurels, Realm, Screen, Style, UserId,
    model::{
        outbox::OutboxRow,
        record::{Call, Decision, Stage},
        story::Cause,
    },
    screens::{self, Recap},
};

impl Change {
    /// Publishes every step that has not been.
    pub fn publish(&mut self) {
        self.bring_couriers_in();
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
                self.call_all_commanders(first);
                self.follow_plans(first);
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
        let inbox = self.game.id.button("Inbox", Style::Main, Act::Play);
        self.dm_umpires(screens::about(&self.game, news).with([inbox]));
    }

    pub fn dm_umpires(&mut self, screen: Screen) {
        for umpire in Vec::from_iter(self.game.record.desk.umpires().map(|it| it.id)) {
            self.dm(umpire, screen.clone());
        }
    }

    /// Brings the seats' decisions into line with the published position.
    pub fn open_decisions(&mut self, first: u32) {
        // Counted from the last of these steps, the news would show whether rulings had followed.
        let (due, step) = (self.game.shown.due(), first.min(self.game.record.published));
        for seat in self.game.lineup().all_seats().iter() {
            let mut fresh = self.game.recent.iter().filter(|(step, _)| *step >= first);
            let new_phase = fresh.any(|(_, story)| story.opens_phase_for(Viewer::at(seat)));
            if !due.contains(seat) {
                self.record().seats[seat.index()].decision = None;
            } else if new_phase || !self.game.record.deciding().contains(seat) {
                self.open_for_plan(seat);
                self.open_for_team(seat);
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
                    if member.called != step && member.watch(seat).is_none() {
                        member.news = member.news.max(member.called);
                        member.called = step;
                    }
                }
            }
        }
    }

    /// A new turn calls every player alike, or the pings would tell whose commanders have arrived.
    fn call_all_commanders(&mut self, first: u32) {
        let news = || self.game.news(Viewer::Spectator, first);
        if self.game.has_commanders() && news().iter().any(|it| it.weight == Weight::Heading) {
            let deciding = self.game.record.deciding();
            for member in &mut self.record().members {
                member.call = Some(Call::COMMON);
                if !member.seats.meets(deciding) {
                    member.news = member.news.max(member.unseen);
                }
            }
        }
    }

    /// Turns the table into the recap of all that came before the latest heading.
    pub fn recap(&mut self) {
        if self.planning.is_busy || !self.game.record.is_open() {
            return;
        }
        let chapter = self.game.chapter();
        let is_heading = |(_, report): &(_, &Report)| report.weight == Weight::Heading;
        let Some(last) = chapter
            .iter()
            .rposition(is_heading)
            .filter(|&last| !chapter[..last].iter().all(is_heading))
        else {
            return;
        };
        let next = chapter[last].0;
        self.post_recap(last, None);
        self.record().chapter = next;
        self.table_gone = true;
    }

    /// Posts the recap of so many reports, with the board as it was at their decisive moment.
    fn post_recap(&mut self, count: usize, outcome: Option<&Outcome>) {
        if self.inputs.realm == Realm::Terminal {
            return;
        }
        let decisive = Recap::of(&self.game, count, outcome).decisive_step();
        // A position that was held was never shown, and may hold what the umpire then took back.
        let mut later = (self.game.recent.iter()).filter(|(step, _)| Some(*step) > decisive);
        let next = later.find(|(_, story)| decisive.is_some() && !story.follows_held);
        let then = next.map(|(step, _)| step - 1);
        let then = then.and_then(|step| self.position_after(step));
        let recap = Recap::of(&self.game, count, outcome);
        let screen = recap.screen(&**then.as_ref().unwrap_or(&self.game.shown));
        self.post(OutboxRow::Recap(screen));
    }

    fn laurels(&mut self, outcome: &Outcome) -> Laurels {
        let first = self.game.recent.first();
        let first = first.map_or(self.game.record.step + 1, |(step, _)| *step);
        let stored = first.checked_sub(1);
        let stored = stored.and_then(|last| self.wish(self.inputs.stories(0..=last)));
        let stored = stored
            .iter()
            .flat_map(|it| it.iter().map(|(_, story)| story));
        let recent = self.game.recent.iter().map(|(_, story)| &**story);
        Laurels::of(&self.game, outcome, stored.chain(recent))
    }

    /// How the game ended, as one user is told it.
    pub fn result(&mut self, outcome: &Outcome, user: UserId) -> Screen {
        let laurels = self.laurels(outcome);
        screens::result(&self.game, outcome, &laurels, Some(user))
    }

    /// Whispers, answers and dispatches are news on a panel, and are also worth a DM.
    fn send_letters(&mut self, first: u32) {
        let letters = self
            .game
            .recent
            .iter()
            .filter(|(step, story)| *step >= first && story.cause == Cause::Letter);
        let mut dms = Vec::new();
        for (_, story) in letters {
            for member in &self.game.record.members {
                let reports = story.heard_by(self.game.viewer_for(member.person.id));
                let screen = |it: &Report| screens::letter(&self.game, member, story, &it.text);
                dms.extend(reports.map(|report| (member.person.id, screen(report))));
            }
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

        self.post_recap(usize::MAX, Some(&outcome));
        let laurels = self.laurels(&outcome);
        let parties = self.game.record.parties();
        self.record().stage = Stage::Over(outcome.clone());
        self.post(OutboxRow::ReplayPlaceholder);
        for screen in screens::ending(&self.game, &outcome, &laurels) {
            self.post(OutboxRow::Notice {
                screen,
                ping: Vec::new(),
            });
        }
        self.post(OutboxRow::Replay);
        for user in parties {
            let screen = screens::result(&self.game, &outcome, &laurels, Some(user));
            self.dm(user, screen);
        }
    }
}
