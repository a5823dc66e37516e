//! Reports that wait for the umpire to read, reword and publish them.

use std::sync::Arc;

use sandtable_core::{
    Audience, Refusal, Report, Seat, Seats, Viewer,
    report::{Airing, Weight},
};

use super::letters::letter_text;
use crate::{
    Person, Screen,
    model::{
        fault::refuse,
        record::Member,
        story::{Cause, Story},
    },
    play::{change::Change, effect::Effect},
    screens::{self, Panel},
};

impl Change {
    pub(super) fn require_held(&self) -> Result<(), Refusal> {
        if !self.game.record.is_held() {
            refuse!(
                "No reports are held. With /umpire hold on, your rulings and the reports that end each phase wait for you."
            );
        }
        Ok(())
    }

    pub fn set_holding(&mut self, on: bool) -> String {
        self.record().desk.holds_reports = on;
        if on {
            return "From now on, your rulings and the reports that end each phase wait for you, and the players wait too.".to_owned();
        }
        if self.game.record.is_held() {
            self.release();
        }
        "Reports now go out by themselves.".to_owned()
    }

    pub(super) fn release(&mut self) {
        self.table_stale |= self.game.record.is_openly_held();
        self.record().undo.clear();
        self.accept_proposals();
        self.apply_strikes();
        self.publish();
        self.call_again();
    }

    /// A seat's panel as publishing would leave it, but for what its players keep to themselves.
    pub(super) fn outgoing(&self, seat: Seat) -> Screen {
        let (mut trial, unpublished) = (self.clone(), self.game.record.published + 1);
        trial.game.record.proposals.clear();
        if trial.game.record.is_held() {
            trial.release();
        }
        let (game, side) = (&trial.game, self.game.lineup().side_of(seat));
        let computer = || Member {
            seats: game.held_with(seat),
            news: unpublished,
            ..Member::new(Person::anonymous(), side)
        };
        let reader = Member {
            notes: String::new(),
            messages: Vec::new(),
            ..(game.record.holders(seat).next().cloned()).unwrap_or_else(computer)
        };
        let panel = match game.record.is_open() {
            true => Panel::of(game, &reader, self.now).at(seat).screen(),
            false => screens::about(
                game,
                "Publishing ends the game, which shows everything to everyone.",
            ),
        };
        screens::outgoing(&self.game, seat, panel)
    }

    /// Takes struck sightings out of the other held lines, and out of what their seats know.
    fn apply_strikes(&mut self) {
        let struck = self.game.struck_sightings();
        if struck.is_empty() {
            return;
        }
        let lines = self.game.held_lines().into_iter();
        let sightings: Vec<_> = (lines.filter(|line| !line.report.sights.is_empty()))
            .map(|line| (line.step, line.index, line.audience))
            .collect();
        for (step, index, audience) in sightings {
            self.reword(step, |story| story.reports[index].0 = audience);
        }

        let report = Report::new("The sightings that the umpire struck out were never made.");
        let mut taken = self.take_note(Cause::Note, Audience::UMPIRE, report);
        for (seat, piece) in struck {
            // It is refused only if a later ruling has shown the piece on purpose.
            if let Ok(position) = taken.position.overlook(&*self.game.shown, seat, &piece) {
                taken.position = position.into();
            }
        }
        self.advance(taken);
    }

    pub(super) fn amend(&mut self, line: u16, text: Option<&str>) -> Result<(), Refusal> {
        self.require_held()?;
        let lines = self.game.held_lines();
        let Some(line) = (usize::from(line).checked_sub(1)).and_then(|index| lines.get(index))
        else {
            refuse!(
                "The held lines are numbered 1 to {}. /umpire preview shows them.",
                lines.len()
            );
        };
        let (step, index) = (line.step, line.index);
        if let Some(text) = text.map(letter_text).transpose()? {
            self.reword(step, |story| {
                // A summary made from the old gist or facts would tell what the umpire has taken out.
                let report = &mut story.reports[index].1;
                (report.text, report.gist, report.facts) = (text, None, Vec::new());
                if report.weight != Weight::Heading {
                    report.airing = Airing::Always;
                }
            });
            return Ok(());
        }
        if line.report.weight == Weight::Heading {
            refuse!("That line opens a phase, so it can be reworded but not struck out.");
        }

        let seats = self.game.lineup().all_seats().iter();
        let readers: Seats = (seats.filter(|&it| Viewer::at(it).hears(line.audience))).collect();
        let mut struck = Vec::new();
        for seat in readers.iter() {
            for piece in &line.report.sights {
                self.game.truth.overlook(&*self.game.shown, seat, piece)?;
                struck.push((seat, piece.clone()));
            }
        }
        self.reword(step, |story| {
            // It stays in the umpire's own account, and keeps its number.
            story.reports[index].0 = Audience::UMPIRE;
            story.struck.extend(struck);
        });
        Ok(())
    }

    fn reword(&mut self, step: u32, change: impl FnOnce(&mut Story)) {
        let mut recent = self.game.recent.iter_mut();
        if let Some((_, story)) = recent.find(|(number, _)| *number == step) {
            let own = Arc::make_mut(story);
            change(own);
            own.hide_luck();
            let effect = Effect::RewordStep(step, story.clone());
            self.emit(effect);
        }
    }
}
