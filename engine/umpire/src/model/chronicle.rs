//! A game from its first step to its latest, as one reader may know it, for reports and replays.

use std::sync::Arc;

use sandtable_core::{Report, Scene, Side, report::Weight, scene::Ink};

use super::digest::{Digest, MOST_LINES};
use crate::{Fortunes, GameId, Laurels, LuckRecord};

/// Plain data, which holds nothing that its reader may not know.
#[derive(Clone, Debug, PartialEq)]
pub struct Chronicle {
    pub game: GameId,
    pub title: String,
    /// The title of its rules.
    pub rules: String,
    pub briefing: String,
    /// Each side's name, with its players' names. The computer's side has none.
    pub sides: Vec<(String, Vec<String>)>,
    /// The reader's own comes first. All have as many frames, and those frames show the same moments.
    pub accounts: Vec<Account>,
    pub fortunes: Fortunes,
    /// Only a finished game has one.
    pub epilogue: Option<Epilogue>,
}

/// The game from one point of view.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    /// "The truth", "Spectators" or "Vikings".
    pub name: String,
    pub ink: Ink,
    /// There is at least one.
    pub frames: Vec<Frame>,
}

/// One moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Where the game stands: "Turn 3 · Vikings' phase".
    pub caption: String,
    /// The position, with the marks of the reports on it.
    pub scene: Scene,
    /// What has been told since the frame before.
    pub reports: Vec<Report>,
}

impl Frame {
    /// A few lines to stand for its reports, if they are many. The cards or dice that mattered
    /// most go with the last.
    pub fn summary(&self) -> Option<Vec<Report>> {
        let reports: Vec<&Report> = self.reports.iter().collect();
        let strips = reports.iter().filter(|it| it.strip.is_some()).count();
        if reports.len() <= MOST_LINES && strips <= 2 {
            return None;
        }
        let digest = Digest::of(&reports, "");
        let (strip, mut lines) = (digest.strip(), digest.lines());
        if lines.is_empty() {
            let routine = reports.iter().filter(|it| it.weight == Weight::Minor);
            lines.extend(routine.rev().take(1).map(|&it| it.clone()));
        }
        (lines.iter_mut()).for_each(|line| line.strip = None);
        (lines.last_mut().into_iter().zip(strip)).for_each(|(line, it)| line.strip = Some(it));
        Some(lines)
    }
}

/// What is told only at the end.
#[derive(Clone, Debug, PartialEq)]
pub struct Epilogue {
    /// "Victory for Saxons".
    pub verdict: String,
    pub winner: Option<Side>,
    pub reason: String,
    pub laurels: Laurels,
    pub secrets: Vec<String>,
    pub rulings: Vec<String>,
    pub luck: LuckRecord,
}

/// A chronicle on a screen, with what the front end is to make of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Exhibit {
    /// Files to keep: the report and, once the game is over, the luck record.
    Report(Arc<Chronicle>),
    /// A moving picture of the first account.
    Replay(Arc<Chronicle>),
}

impl Chronicle {
    /// The same story in about half the frames, from the same first to the same last. `None` if
    /// there are no others.
    pub fn abridged(&self) -> Option<Chronicle> {
        let mut shorter = self.clone();
        for account in &mut shorter.accounts {
            let (first, rest) = account.frames.split_first()?;
            if rest.len() < 2 {
                return None;
            }
            let merged = rest.chunks(2).map(|pair| Frame {
                reports: pair.iter().flat_map(|one| one.reports.clone()).collect(),
                ..pair[pair.len() - 1].clone()
            });
            account.frames = [first.clone()].into_iter().chain(merged).collect();
        }
        Some(shorter)
    }
}
