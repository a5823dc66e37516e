//! The end of a game, when all that was hidden is shown.

use sandtable_core::{Outcome, Verdict, prose, scene::Ink};

use super::{pages, titled};
use crate::{
    Act, Screen, Style, TEXT_LIMIT, Text,
    model::{
        game::Game,
        screen::{bold, code, text},
    },
};

pub(crate) fn verdict(game: &Game, outcome: &Outcome) -> String {
    match outcome.verdict {
        Verdict::Won(side) => format!("Victory for {}", game.side_name(side)),
        Verdict::Drawn if game.record.void => "No result".to_owned(),
        Verdict::Drawn => "A draw".to_owned(),
        Verdict::Lost => "Defeat".to_owned(),
    }
}

/// The result and the true board.
pub(crate) fn result(game: &Game, outcome: &Outcome) -> Screen {
    let mut text = text![bold(verdict(game, outcome))];
    let mut accent = Ink::Gold;
    if let Verdict::Won(side) = outcome.verdict {
        accent = game.rules.colours().paint(side);
        for member in game.record.team(side) {
            text.push(text![" · ", &member.person]);
        }
    }
    text.line(outcome.reason.as_str());

    let mut scene = game.truth.reveal().scene;
    scene.subtitle = verdict(game, outcome);
    let buttons = [
        game.id.button("Rematch", Style::Main, Act::Rematch),
        game.id
            .button("The whole story", Style::Plain, Act::History(0)),
        game.id.button("Report", Style::Plain, Act::Report),
    ];
    Screen {
        picture: Some(scene),
        accent,
        ..titled(game, "Game over", text)
    }
    .with(buttons)
}

/// The thread's last messages. There is only one, unless the secrets and rulings overflow it.
pub(crate) fn ending(game: &Game, outcome: &Outcome) -> Vec<Screen> {
    let (record, mut last) = (&game.record, result(game, outcome));
    let mut lines: Vec<Text> = Vec::new();
    for (heading, items) in [
        ("What was hidden", &game.truth.reveal().secrets),
        ("The umpire's rulings", &record.desk.rulings),
    ] {
        lines.extend((!items.is_empty()).then(|| text!["\n", bold(heading)]));
        lines.extend(items.iter().map(|item| prose::clip(item, 1000).into()));
    }
    lines.push(text!["\n", bold("Luck")]);
    lines.extend(
        record
            .seeds
            .iter()
            .map(|seed| text!["Seed ", code(seed.publish())]),
    );

    let mut pages = pages(lines, TEXT_LIMIT - last.text.width());
    last.text.line(pages.pop().unwrap_or_default());
    pages
        .into_iter()
        .map(|page| titled(game, "Now it can be told", page))
        .chain([last])
        .collect()
}
