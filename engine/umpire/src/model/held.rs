//! The reports that are held for the umpire.

use std::sync::Arc;

use sandtable_core::{Audience, Report, Seat, Viewer};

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
        let (strikes, mut lines) = (self.strikes(), Vec::new());
        for (step, story) in self.held_steps() {
            let struck = strikes.iter().filter(|(until, _)| step < until);
            let struck: Vec<_> = struck.map(|(_, sighting)| sighting).collect();
            for (index, (audience, report)) in story.reports.iter().enumerate() {
                let may_know = |&seat: &Seat| {
                    let mut pieces = report.sights.iter();
                    !pieces.any(|piece| struck.contains(&&(seat, piece.clone())))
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

    /// Each piece that a seat is not to be told of, with the step from which it may be again: that
    /// of the ruling that unmade the sighting, or none if its line was struck out.
    fn strikes(&self) -> Vec<(u32, (Seat, String))> {
        let mut strikes = Vec::new();
        for (step, story) in self.held_steps() {
            let ruled = story.reports.iter().flat_map(|(_, report)| &report.strikes);
            strikes.extend(ruled.map(|sighting| (*step, sighting.clone())));
            strikes.extend(story.struck.iter().map(|it| (u32::MAX, it.clone())));
        }
        strikes
    }

    /// The pieces of which seats are to know only what they did before the reports were held.
    pub fn struck_sightings(&self) -> Vec<(Seat, String)> {
        let is_news = |(until, (seat, piece)): &(u32, (Seat, String))| {
            let earlier = self.held_steps().filter(|(step, _)| step < until);
            let mut told = earlier.flat_map(|(_, story)| story.heard_by(Viewer::at(*seat)));
            *until == u32::MAX || told.any(|report| report.sights.contains(piece))
        };
        let strikes = self.strikes().into_iter().filter(is_news);
        strikes.map(|(_, sighting)| sighting).collect()
    }

    /// Whether all that came after a step is held, and gave no order and drew no luck.
    pub fn can_go_back_unseen(&self, step: u32) -> bool {
        let mut later = self.held_steps().filter(|(later, _)| *later > step);
        step >= self.record.published
            && later.all(|(_, story)| {
                !matches!(story.cause, Cause::Order { .. }) && story.drawn.is_empty()
            })
    }

    /// The step before the latest act, if that was a ruling that can be taken back unseen.
    pub fn step_before_held_ruling(&self) -> Option<u32> {
        let (latest, story) = self.held_steps().filter(|(_, it)| !it.is_sequel).last()?;
        let is_ruling = matches!(story.cause, Cause::Ruling(_));
        Some(latest - 1).filter(|&step| is_ruling && self.can_go_back_unseen(step))
    }
}
