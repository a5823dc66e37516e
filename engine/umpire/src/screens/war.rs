//! What `/campaign` shows of a map campaign.

use sandtable_core::{Viewer, report::Weight};

use super::{board, news::line, paged, pages};
use crate::{
    Act, CampaignAct, Screen, Style, TEXT_LIMIT, Text, UserId,
    model::{
        game::Game,
        screen::{bold, text},
        story::Story,
    },
};

/// The reader's own map, with a way to each battle that is being played.
pub(crate) fn status(game: &Game, user: UserId) -> Screen {
    let battles = game.shown.fixtures().into_iter().filter_map(|fixture| {
        let id = game.record.hosted(&fixture)?.game?;
        Some(id.button(&fixture.title, Style::Plain, Act::Play))
    });
    let button = |label, act| game.id.button(label, Style::Plain, Act::Campaign(act));
    let buttons = [
        game.id.button("Play", Style::Main, Act::Play),
        button("Rosters", CampaignAct::Roster(0)),
        button("Chronicle", CampaignAct::Chronicle(0)),
    ];
    board(game, game.viewer_for(user)).with(buttons.into_iter().chain(battles.take(12)))
}

/// The card of each army that the reader knows in full.
pub(crate) fn roster(game: &Game, user: UserId, page: u16) -> Screen {
    let viewer = game.viewer_for(user);
    let view = game.seen_by(viewer);
    let known = (view.pieces().into_iter()).filter(|it| it.is_own || viewer == Viewer::Umpire);
    let mut cards = Vec::from_iter(known.map(|army| {
        let lines = view.details(&army.tag).unwrap_or_default().lines;
        text![bold(army.label()), "\n", lines.join("\n"), "\n"]
    }));
    if cards.is_empty() {
        cards.push(
            "You have no army in this campaign, and the others' are secret until it ends.".into(),
        );
    }
    let act = |page| Act::Campaign(CampaignAct::Roster(page));
    paged(
        game,
        "Rosters",
        pages(cards, TEXT_LIMIT),
        page,
        ["Next", "Previous"],
        act,
    )
}

/// Every gazette so far, from the first.
pub(crate) fn chronicle(game: &Game, stories: &[(u32, Story)], page: u16) -> Screen {
    let reports = stories
        .iter()
        .flat_map(|(_, it)| it.heard_by(Viewer::Spectator));
    let lines: Vec<Text> = (reports.filter(|it| it.weight != Weight::Minor))
        .map(line)
        .collect();
    let act = |page| Act::Campaign(CampaignAct::Chronicle(page));
    paged(
        game,
        "The chronicle",
        pages(lines, TEXT_LIMIT),
        page,
        ["Later", "Earlier"],
        act,
    )
}
