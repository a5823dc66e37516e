//! The screens that carry a game's report and its replay.

use super::titled;
use crate::{
    Act, Chronicle, Exhibit, Screen, Style,
    model::{
        game::Game,
        screen::{bold, code, text},
    },
};

pub(crate) fn report(game: &Game, chronicle: Chronicle) -> Screen {
    let mut text = text!["Download the report, and open it in any browser. "];
    text.push(match (&chronicle.epilogue, chronicle.accounts.as_slice()) {
        (Some(_), _) => text![
            "It has the truth and what each side believed. The other file is the luck record, which ",
            code("sandtable verify"),
            " checks."
        ],
        (None, [own]) => text!["It has only what is known to ", bold(&own.name), "."],
        (None, _) => text!["It has the truth, so keep it from the players."],
    });
    Screen {
        exhibit: Some(Exhibit::Report(chronicle.into())),
        ..titled(game, "Battle report", text)
    }
    .with([game.id.button("Back", Style::Plain, Act::Play)])
}

/// The message that the replay is put into once it is drawn. It reads as well without.
pub(crate) fn replay(game: &Game) -> Screen {
    let text =
        "The report steps through it all, with what each side believed and how the luck ran.";
    titled(game, "How it went", text.into()).with([game.id.button(
        "Report",
        Style::Plain,
        Act::Report,
    )])
}
