//! Reports that wait for the umpire to read, reword and publish them.

use std::sync::Arc;

use sandtable_core::{Audience, Refusal, Report, report::Weight};

use super::letters::letter_text;
use crate::{change::Change, fault::refuse, game::Game};

impl Game {
    /// The held reports, each with its step and its place in that step. The umpire numbers them from 1.
    pub fn held_lines(&self) -> Vec<(u32, usize, Audience, &Report)> {
        let held = self
            .recent
            .iter()
            .filter(|(step, _)| *step > self.record.published);
        let lines = held.flat_map(|(step, story)| {
            story
                .reports
                .iter()
                .enumerate()
                .map(move |(index, (audience, report))| (*step, index, *audience, report))
        });
        lines.collect()
    }
}

impl Change {
    pub(super) fn require_held(&self) -> Result<(), Refusal> {
        if !self.game.record.is_held() {
            refuse!(
                "No reports are held. With /umpire hold on, those that end each phase wait for you."
            );
        }
        Ok(())
    }

    pub fn set_holding(&mut self, on: bool) -> String {
        self.record().desk.holds_reports = on;
        if on {
            return "From now on, the reports that end each phase wait for you, and the players wait too.".to_owned();
        }
        if self.game.record.is_held() {
            self.release();
        }
        "Reports now go out by themselves.".to_owned()
    }

    pub(super) fn release(&mut self) {
        self.table_stale = true;
        self.publish();
    }

    pub(super) fn amend(&mut self, line: u16, text: Option<&str>) -> Result<(), Refusal> {
        self.require_held()?;
        let lines = self.game.held_lines();
        let Some(&(step, index, _, report)) = usize::from(line)
            .checked_sub(1)
            .and_then(|index| lines.get(index))
        else {
            refuse!(
                "The held lines are numbered 1 to {}. /umpire preview shows them.",
                lines.len()
            );
        };
        let text = text.map(letter_text).transpose()?;
        if text.is_none() && report.weight == Weight::Heading {
            refuse!("That line opens a phase, so it can be reworded but not struck out.");
        }

        for (_, story) in self
            .game
            .recent
            .iter_mut()
            .filter(|(number, _)| *number == step)
        {
            let story = Arc::make_mut(story);
            match &text {
                Some(text) => story.reports[index].1.text.clone_from(text),
                // It stays in the umpire's own account, and keeps its number.
                None => story.reports[index].0 = Audience::UMPIRE,
            }
            self.batch.reword_step(self.game.id, step, story);
        }
        Ok(())
    }
}
