//! A finished phase as the thread keeps it: a headline, a few lines and its decisive moment.

use sandtable_core::{
    Outcome, Report, Scene, Viewer, prose,
    report::Weight,
    scene::{At, Lines, Mark},
};
use sandtable_games::Position;

use super::{
    ledger::ledger_button,
    news::{mark, written},
    titled,
};
use crate::{
    Screen,
    model::{digest::Digest, game::Game, incident::gist},
};

/// The most text that a recap or the table gives to reports. A long one is not read on a phone.
pub(super) const RECAP_LIMIT: usize = 2400;
/// A board of more columns or rows than this is shown close up.
const WHOLE_BOARD: i16 = 14;
const QUIET: &str = "Nothing was seen to happen.";

/// The public reports of a phase, each with its step.
pub(crate) struct Recap<'a> {
    game: &'a Game,
    steps: Vec<u32>,
    reports: Vec<&'a Report>,
    phase: String,
    /// What is said elsewhere: the phase's name, and how the game ended.
    said: String,
}

impl<'a> Recap<'a> {
    /// The first so many reports since the last recap.
    pub fn of(game: &'a Game, count: usize, outcome: Option<&Outcome>) -> Recap<'a> {
        let chapter = game.chapter().into_iter().take(count);
        let (steps, reports): (_, Vec<&Report>) =
            chapter.map(|((step, _), report)| (step, report)).unzip();
        // A phase in which nothing was seen has no recap, and must not give its name to the next.
        let headings = reports.iter().take_while(|it| it.weight == Weight::Heading);
        let phase = match headings.last() {
            Some(heading) => gist(heading).to_owned(),
            _ if game.record.chapter == (0, 0) => "Setting the scene".to_owned(),
            _ => game.seen_by(Viewer::Spectator).status().caption,
        };
        Recap {
            game,
            steps,
            reports,
            said: format!("{phase}\n{}", outcome.map_or("", |it| &it.reason)),
            phase: prose::clip(&phase, 250),
        }
    }

    /// The step of what mattered most, if anything did.
    pub fn decisive_step(&self) -> Option<u32> {
        let digest = Digest::of(&self.reports, &self.said);
        Some(self.steps[digest.decisive()?.place()])
    }

    /// `then` is the first position that was published from the decisive step on.
    pub fn screen(&self, then: &dyn Position) -> Screen {
        let mut digest = Digest::of(&self.reports, &self.said);
        let mut scene = then.seen_by(Viewer::Spectator).scene();
        scene.subtitle = prose::clip(&self.phase, 70);
        (scene.banners.iter_mut()).for_each(|banner| banner.active = false);
        match digest.decisive() {
            Some(incident) => {
                let places = incident.blow.iter().chain(&incident.told);
                let first = places.clone().map(|&it| self.steps[it]).min();
                let from = self.steps.partition_point(|&step| Some(step) < first);
                mark(&mut scene, &self.reports[from..=incident.place()]);
                close_in(&mut scene, places.flat_map(|&it| &self.reports[it].marks));
                scene.strips.extend(incident.strip(&self.reports));
            }
            None => {
                mark(&mut scene, &self.reports);
                scene.strips.extend(digest.strip());
            }
        }

        let headline = digest.take_headline();
        let routine = digest.routine();
        let lines = match digest.lines() {
            lines if headline.is_some() || !lines.is_empty() => lines,
            _ if routine.is_empty() => vec![Report::new(QUIET)],
            _ => routine,
        };
        let (text, _) = written(lines, RECAP_LIMIT);
        let mut screen = titled(self.game, &self.phase, text);
        if let Some(headline) = headline {
            screen.footer = format!("{} · {}", self.phase, screen.footer);
            screen.title = headline;
        }
        screen.picture = Some(scene);
        screen.with([ledger_button(self.game, &self.reports)])
    }
}

/// Crops a large map to where these marks are.
fn close_in<'m>(scene: &mut Scene, marks: impl Iterator<Item = &'m Mark>) {
    let [board] = scene.boards.as_mut_slice() else {
        return;
    };
    let grid = board.map.grid();
    if grid.width.max(grid.height) <= WHOLE_BOARD
        || !matches!(board.map.ruling, Lines::Cells | Lines::Lattice)
    {
        return;
    }
    let places = |mark: &Mark| -> Vec<At> {
        match *mark {
            Mark::Shot { from, to, .. } | Mark::Clash { from, to } => vec![from, to],
            Mark::Loss { at, .. } | Mark::Ring { at, .. } => vec![at],
            Mark::Move { ref path, .. } => path.clone(),
            _ => Vec::new(),
        }
    };
    board.focus = marks.flat_map(places).collect();
}
