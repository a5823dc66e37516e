//! The end of a game, when all that was hidden is shown.

use sandtable_core::{Outcome, Side, Verdict, prose, scene::Ink};

use super::{pages, titled};
use crate::{
    Act, Highlight, Laurels, Screen, Style, TEXT_LIMIT, Text, UserId,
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

/// "Losses: Saxons 1 of 9, Vikings 3 of 9.", with the reader's own side first.
fn losses(game: &Game, own: Option<Side>) -> Option<String> {
    let muster = game.truth.muster();
    let mut sides: Vec<Side> = game.sides().collect();
    sides.sort_by_key(|&side| Some(side) != own);
    let counts = sides.into_iter().map(|side| {
        let pieces = muster.iter().filter(|piece| piece.side == side);
        let lost = pieces.clone().filter(|piece| piece.lost).count();
        let name = if Some(side) == own {
            "yours"
        } else {
            game.side_name(side)
        };
        format!("{name} {lost} of {}", pieces.count())
    });
    let any = muster.iter().any(|piece| piece.lost);
    any.then(|| format!("Losses: {}.", prose::join(counts, ", ")))
}

fn highlight(title: &str, highlight: &Highlight) -> Text {
    let Highlight { phase, words, .. } = highlight;
    match phase.is_empty() {
        true => text![bold(title), format!(" {words}.")],
        false => text![bold(title), format!(" {words} ({phase}).")],
    }
}

/// The result and the true board. With no `reader` it is for the thread, whose last recap has just
/// told of the last blow.
pub(crate) fn result(
    game: &Game,
    outcome: &Outcome,
    laurels: &Laurels,
    reader: Option<UserId>,
) -> Screen {
    let member = reader.and_then(|user| game.record.member(user));
    let own = member.map(|member| member.side);
    let mut text = match (outcome.verdict, own) {
        (Verdict::Won(side), Some(own)) if side == own => text![bold("You have won."), " "],
        (Verdict::Won(_), Some(_)) => text![bold("You have lost."), " "],
        _ => Text::default(),
    };
    text.push(bold(verdict(game, outcome)));
    let mut accent = Ink::Gold;
    if let Verdict::Won(side) = outcome.verdict {
        accent = game.rules.colours().paint(side);
        for member in game.record.team(side) {
            text.push(text![" · ", &member.person]);
        }
    }
    text.line(outcome.reason.as_str());
    text.line(Text::joined(losses(game, own), ""));

    let last_blow = laurels.last_blow.as_ref().filter(|_| reader.is_some());
    let mut lines: Vec<Text> = Vec::new();
    lines.extend((laurels.turning_point.iter()).map(|it| highlight("The turning point:", it)));
    lines.extend(last_blow.map(|it| highlight("At the last:", it)));
    for (title, holder) in &laurels.honours {
        lines.push(text![bold(format!("{title}:")), format!(" {holder}.")]);
    }
    text.paragraph(Text::joined(lines, "\n"));

    let mut scene = game.truth.reveal().scene;
    scene.subtitle = verdict(game, outcome);
    scene
        .strips
        .extend(last_blow.and_then(|it| it.strip.clone()));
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
pub(crate) fn ending(game: &Game, outcome: &Outcome, laurels: &Laurels) -> Vec<Screen> {
    let (record, mut last) = (&game.record, result(game, outcome, laurels, None));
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
