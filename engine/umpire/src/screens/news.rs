//! Reports as lines of text, and as marks and cards on a picture.

use sandtable_core::{Report, Scene, Viewer, prose, report::Weight};

use super::{paged, pages};
use crate::{
    Act, Screen, Span, TEXT_LIMIT, Text,
    model::{
        game::Game,
        screen::{bold, text},
        story::Story,
    },
    own,
};

/// The most reports whose marks one picture shows.
const MARKED: usize = 24;
/// What is kept free for the line that says how many reports were left out.
const APOLOGY: usize = 60;

pub(super) fn line(report: &Report) -> Text {
    // Routine moves would drown in citations, so only combats and their like carry one.
    let is_notable = report.weight == Weight::Major || report.strip.is_some();
    cited(report, is_notable)
}

fn cited(report: &Report, cite: bool) -> Text {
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

/// Reports in at most `limit` characters. Minor ones are left out first, and then the oldest.
pub(crate) fn news(reports: &[&Report], limit: usize) -> Text {
    let mut lines: Vec<Option<Text>> = reports.iter().map(|report| Some(line(report))).collect();
    let mut width: usize = lines.iter().flatten().map(|line| line.width() + 1).sum();
    let mut expendable: Vec<usize> = (0..reports.len()).filter(|_| width > limit).collect();
    expendable.sort_by_key(|&index| reports[index].weight.min(Weight::Major));

    let mut left_out: usize = 0;
    for index in expendable {
        if width + APOLOGY > limit {
            width -= lines[index].take().map_or(0, |line| line.width() + 1);
            left_out += 1;
        }
    }
    let mut text = Text::joined(lines.into_iter().flatten(), "\n");
    if left_out > 0 {
        let count = prose::count(left_out, "more line is", "more lines are");
        text.line(text![format!("({count} in "), own("/game history.)")]);
    }
    text
}

/// Draws the latest reports' moves and combats on a scene's board.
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
    // A chat shrinks a tall picture, so only the latest combat's cards or dice are shown.
    scene
        .strips
        .extend(reports.iter().rev().find_map(|report| report.strip.clone()));
}

/// All that a viewer has been told, with every citation. Page 0 is the latest.
pub(crate) fn history(game: &Game, stories: &[(u32, Story)], viewer: Viewer, page: u16) -> Screen {
    let mut pages = pages(
        stories
            .iter()
            .flat_map(|(_, story)| story.heard_by(viewer))
            .map(|report| cited(report, true)),
        TEXT_LIMIT,
    );
    pages.reverse();
    if pages[0].is_empty() {
        pages[0].push("Nothing has happened yet.");
    }
    paged(
        game,
        "The story so far",
        pages,
        page,
        ["Earlier", "Later"],
        Act::History,
    )
}
