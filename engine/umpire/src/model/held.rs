//! The reports that are held for the umpire.

use std::sync::Arc;

use sandtable_core::{Audience, Report, Seat};

use super::{
    game::Game,
    story::{Cause, Story},
};

/// One held report.
pub(crate) struct HeldLine<'a> {
    pub step: u32,
    /// Its place in its step.
    pub index: usize,
    /// Who will be told it, leaving out those whose sighting of its pieces has been struck out.
    pub audience: Audience,
    pub report: &'a Report,
}

impl Game {
    fn held_steps(&self) -> impl Iterator<Item = &(u32, Arc<Story>)> {
        let steps = self.recent.iter();
        steps.filter(|(step, _)| *step > self.record.published)
    }

    /// The umpire numbers them from 1.
    pub fn held_lines(&self) -> Vec<HeldLine<'_>> {
        let (struck, mut lines) = (self.struck_sightings(), Vec::new());
        for (step, story) in self.held_steps() {
            for (index, (audience, report)) in story.reports.iter().enumerate() {
                let may_know = |&seat: &Seat| {
                    let mut pieces = report.sights.iter();
                    !pieces.any(|piece| struck.contains(&(seat, piece.clone())))
                };
                let audience = match *audience {
                    Audience::Only(seats) => {
                        Audience::Only(seats.iter().filter(may_know).collect())
                    }
                    others => others,
                };
                lines.push(HeldLine {
                    step: *step,
                    index,
                    audience,
                    report,
                });
            }
        }
        lines
    }

    /// The pieces that seats are not to learn of.
    pub fn struck_sightings(&self) -> Vec<(Seat, String)> {
        let steps = self.held_steps();
        steps.flat_map(|(_, story)| story.struck.clone()).collect()
    }

    /// Whether all that came after a step is held, and gave no order and drew no luck.
    pub fn can_go_back_unseen(&self, step: u32) -> bool {
        let mut later = self.held_steps().filter(|(later, _)| *later > step);
        step >= self.record.published
            && later.all(|(_, story)| {
                !matches!(story.cause, Cause::Order { .. }) && story.drawn.is_empty()
            })
    }

    /// The step before the latest, if the latest is a ruling that can be taken back unseen.
    pub fn step_before_held_ruling(&self) -> Option<u32> {
        let (latest, story) = self.held_steps().last()?;
        let is_ruling = matches!(story.cause, Cause::Ruling(_));
        Some(latest - 1).filter(|&step| is_ruling && self.can_go_back_unseen(step))
    }
}
