//! The choice of the computer's level, and its hints.

use sandtable_core::Seat;
use sandtable_games::{Hint, Level};

use super::titled;
use crate::{
    Act, Screen, Style, Text,
    model::{
        game::Game,
        record::Member,
        screen::{bold, code, text},
    },
};

fn described(level: Level) -> (&'static str, &'static str) {
    match level {
        Level::Easy => ("Easy", "often picks a poor order."),
        Level::Normal => ("Normal", "plays soundly, with a slip now and then."),
        Level::Hard => ("Hard", "always gives the best order that it can find."),
    }
}

pub(crate) fn levels(game: &Game) -> Screen {
    let mut text = text![
        "The computer takes any empty side, and sees only what that side would. It is set to ",
        bold(game.record.level.name()),
        "."
    ];
    let lines = Level::ALL
        .map(described)
        .map(|(name, about)| text![bold(name), " ", about]);
    text.paragraph(Text::joined(lines, "\n"));

    let buttons = Level::ALL.map(|level| {
        let style = if level == game.record.level {
            Style::Main
        } else {
            Style::Plain
        };
        game.id
            .button(described(level).0, style, Act::Level(Some(level)))
    });
    titled(game, "The computer's level", text).with(buttons)
}

pub(crate) fn hint(game: &Game, member: &Member, seat: Seat, hint: Hint) -> Screen {
    let Hint { order, reason } = hint;
    let view = game.seen_by(member.viewer(seat));
    let odds = view.odds(&order).ok().flatten();
    let text = text![
        "Knowing only what you know, the computer would give ",
        code(&order),
        odds.map_or(String::new(), |odds| format!(" ({})", odds.brief())),
        format!(", because {reason}.")
    ];

    let give = Act::Do(seat, game.stamp(member, seat, &order), order);
    let back = Act::Menu(seat, String::new(), 0);
    let screen = Screen {
        accent: game.rules.colours().paint(member.side),
        picture: Some(view.scene()),
        ..titled(game, "Hint", text)
    };
    screen.with([
        game.id.button("Give this order", Style::Main, give),
        game.id.button("Back", Style::Plain, back),
    ])
}
