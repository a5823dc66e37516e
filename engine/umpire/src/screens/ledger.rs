//! All that a viewer has been told, with every citation.

use sandtable_core::{Report, Viewer, report::Weight};
use sha2::{Digest, Sha256};

use super::{news::cited, paged, pages, titled};
use crate::{
    Act, Button, Screen, Style, TEXT_LIMIT, Text,
    model::{game::Game, story::Story},
};

/// Stands for whatever came before the first heading.
const OPENING: u32 = 0;
const NOTHING: &str = "Nothing has happened yet.";

/// Page 0 is the latest.
pub(crate) fn history(game: &Game, stories: &[(u32, Story)], viewer: Viewer, page: u16) -> Screen {
    let reports = stories.iter().flat_map(|(_, story)| story.heard_by(viewer));
    let mut pages = pages(reports.map(|report| cited(report, true)), TEXT_LIMIT);
    pages.reverse();
    if pages[0].is_empty() {
        pages[0].push(NOTHING);
    }
    let labels = ["Earlier", "Later"];
    paged(game, "The story so far", pages, page, labels, Act::History)
}

/// Names a phase in a public button. A step's number would count the secret steps before it.
fn key(heading: &Report) -> u32 {
    let hash = Sha256::digest(&heading.text);
    u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
}

/// Opens the ledger at the phase that has these public reports.
pub(super) fn ledger_button(game: &Game, reports: &[&Report]) -> Button {
    let heading = reports.iter().find(|it| it.weight == Weight::Heading);
    let phase = heading.map_or(OPENING, |heading| key(heading));
    (game.id).button("Full ledger", Style::Plain, Act::Ledger(phase, 0))
}

/// A phase to a page, so many pages on from this one's first. If a rewind has taken the phase
/// away, it is the latest.
pub(crate) fn ledger(
    game: &Game,
    stories: &[(u32, Story)],
    viewer: Viewer,
    (phase, turned): (u32, i16),
) -> Screen {
    let mut phases: Vec<(Vec<u32>, Vec<&Report>)> = vec![(vec![OPENING], Vec::new())];
    let told = stories.iter().flat_map(|(_, story)| &story.reports);
    for (audience, report) in told.filter(|(audience, _)| viewer.hears(*audience)) {
        let opens = report.weight == Weight::Heading && Viewer::Spectator.hears(*audience);
        let is_bare = |lines: &[&Report]| lines.iter().all(|it| it.weight == Weight::Heading);
        if opens && phases.last().is_some_and(|(_, lines)| !is_bare(lines)) {
            phases.push(Default::default());
        }
        if let Some((keys, lines)) = phases.last_mut() {
            keys.extend(opens.then(|| key(report)));
            lines.push(report);
        }
    }

    let (mut all, mut first): (Vec<Text>, _) = (Vec::new(), None);
    for (keys, lines) in phases {
        first = keys.contains(&phase).then_some(all.len()).or(first);
        all.extend(pages(lines.iter().map(|it| cited(it, true)), TEXT_LIMIT));
    }
    let last = all.len() - 1;
    let first = first.unwrap_or(last);
    let page = first.saturating_add_signed(turned.into()).min(last);
    let turn_to = |label, page: usize| {
        let turned = (page as isize - first as isize) as i16;
        (game.id).button(label, Style::Plain, Act::Ledger(phase, turned))
    };
    let buttons = [
        (page > 0).then(|| turn_to("Earlier", page - 1)),
        (page < last).then(|| turn_to("Later", page + 1)),
        Some(game.id.button("Back", Style::Plain, Act::Play)),
    ];
    let text = Some(all.swap_remove(page)).filter(|text| !text.is_empty());
    titled(game, "The ledger", text.unwrap_or(NOTHING.into())).with(buttons.into_iter().flatten())
}
