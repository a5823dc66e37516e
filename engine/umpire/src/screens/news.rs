//! Reports as lines of text, and as marks and cards on a picture.

use sandtable_core::{
    Report, Scene,
    report::{Airing, Weight},
};

use crate::{
    Span, Text,
    model::{digest::Digest, screen::bold},
    own,
};

/// The most reports whose marks one picture shows.
const MARKED: usize = 24;
const MORE: &str = "(The rest is in /game history.)";

pub(super) fn line(report: &Report) -> Text {
    // Routine moves would drown in citations, so only combats and their like carry one.
    let is_notable = report.weight == Weight::Major || report.strip.is_some();
    cited(report, is_notable)
}

pub(super) fn cited(report: &Report, cite: bool) -> Text {
    let mut line = Text::from(match report.weight {
        Weight::Heading => bold(format!("▸ {}", report.text)),
        Weight::Major => bold(&report.text),
        Weight::Minor | Weight::Normal => Span::Plain(report.text.clone()),
    });
    if let Some(clause) = report.clause.as_ref().filter(|_| cite) {
        line.push(format!(" ({clause})"));
    }
    line
}

/// Lines in at most `limit` characters, and whether that is all of them. Only notices can be long,
/// so the oldest of those go first.
pub(super) fn written(mut reports: Vec<Report>, limit: usize) -> (Text, bool) {
    let count = reports.len();
    loop {
        let text = Text::joined(reports.iter().map(line), "\n");
        if text.width() <= limit {
            return (text, reports.len() == count);
        }
        let notice = reports.iter().position(|it| it.airing == Airing::Always);
        reports.remove(notice.unwrap_or(0));
    }
}

/// The few lines that matter, in at most `limit` characters, and whether they are the whole story.
/// `said` is the rest of the screen's text, which is not repeated.
pub(super) fn summary(reports: &[&Report], said: &str, limit: usize) -> (Text, bool) {
    let digest = Digest::of(reports, said);
    match digest.verbatim() {
        Some(lines) => written(lines, limit),
        None => (written(digest.lines_and_notices(), limit).0, false),
    }
}

/// The same, ending with the way to the rest.
pub(crate) fn news(reports: &[&Report], said: &str, limit: usize) -> Text {
    let (mut text, is_whole) = summary(reports, said, limit.saturating_sub(MORE.len() + 1));
    if !is_whole {
        text.line(own(MORE));
    }
    text
}

/// Draws the latest reports' moves and combats on a scene's board, oldest first.
pub(crate) fn mark(scene: &mut Scene, reports: &[&Report]) {
    let marked: Vec<_> = reports
        .iter()
        .filter(|report| !report.marks.is_empty())
        .collect();
    for report in &marked[marked.len().saturating_sub(MARKED)..] {
        scene.add_news(&report.marks);
    }
}

/// Marks a scene, and lays cards or dice beneath it.
pub(super) fn illustrate(scene: &mut Scene, reports: &[&Report]) {
    mark(scene, reports);
    // A chat shrinks a tall picture, so only one combat's cards or dice are shown.
    scene.strips.extend(Digest::of(reports, "").strip());
}
