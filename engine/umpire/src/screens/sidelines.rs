//! Small screens beside a panel: its less used buttons, notes, a newcomer's welcome and odds.

use sandtable_core::odds::{Odds, percent};

use super::{consent::claim_button, delay_left, seat_names, titled};
use crate::{
    Act, Field, Form, Motion, Screen, Style, Text,
    model::{
        game::Game,
        profile::Profile,
        record::{Member, NOTES_LIMIT},
        screen::{bold, code, text},
    },
    own,
};

pub(crate) fn more(game: &Game, member: &Member, profile: &Profile) -> Screen {
    let button = |label, style, act| game.id.button(label, style, act);
    let mut text = text!["You play ", bold(seat_names(game, member.seats)), "."];
    let mut buttons = vec![
        button("Back", Style::Main, Act::Play),
        button("How to play", Style::Plain, Act::HowToPlay),
        button("History", Style::Plain, Act::History(0)),
        button("Notes", Style::Plain, Act::Notes(String::new())),
    ];
    let mut confirmation = vec![button("Concede", Style::Danger, Act::Concede)];
    let concession = game.record.proposal(Motion::Concede(member.side));
    if let Some(open) = concession.filter(|open| open.agreed.contains(&member.person.id)) {
        confirmation = vec![button("Fight on", Style::Plain, Act::Decline(open.motion))];
    }
    if !member.notes.is_empty() {
        buttons.push(button("Clear notes", Style::Danger, Act::ClearNotes));
    }
    let draw = game.record.proposal(Motion::Draw);
    confirmation.extend(game.can_be_drawn().then(|| match draw {
        None => button("Offer a draw", Style::Danger, Act::Draw),
        Some(open) if open.agreed.contains(&member.person.id) => {
            button("Withdraw the draw", Style::Plain, Act::Decline(open.motion))
        }
        Some(open) => button("Agree to a draw", Style::Danger, Act::Agree(open.motion)),
    }));
    if game.record.server.is_some() {
        if !game.awaited_by(member).is_empty() {
            buttons.push(button("Nudge", Style::Plain, Act::Nudge));
        }
        text.push(format!(" The game is played {}.", game.record.pace));
        text.line(if profile.no_dms {
            "Your DMs are off, so you are pinged in the thread."
        } else {
            "Your panel comes by DM when it is your move."
        });
        buttons.push(button(
            if profile.no_dms {
                "Turn DMs on"
            } else {
                "Turn DMs off"
            },
            Style::Plain,
            Act::Dms(profile.no_dms),
        ));
        confirmation.extend([
            button("Leave", Style::Danger, Act::Leave),
            button("Pause", Style::Danger, Act::Pause),
        ]);
        confirmation.extend((!game.claimable_by(member).is_empty()).then(|| claim_button(game)));
        text.line(delay_left(game, member));
    }
    text.line(text![
        "A code in brackets, in a report or a refusal, names a rule. ",
        own("/rules"),
        " looks it up."
    ]);
    titled(game, "More", text).with(buttons).with(confirmation)
}

/// The form for a member's private notes.
pub(crate) fn notes(game: &Game, member: &Member) -> Screen {
    let hint = "They are on your panel, and nobody else sees them.";
    let write = game
        .id
        .button("Write", Style::Main, Act::Notes(String::new()));
    let back = game.id.button("Back", Style::Plain, Act::Play);
    let field = Field {
        label: "Your notes".to_owned(),
        hint: hint.to_owned(),
        text: member.notes.clone(),
        limit: NOTES_LIMIT,
        is_optional: false,
    };
    Screen {
        form: Some(Form {
            title: game.name(),
            fields: vec![field],
        }),
        ..titled(game, "Notes", hint.into()).with([write, back])
    }
}

/// For someone who has been let into a running game.
pub(crate) fn welcome(game: &Game) -> Screen {
    let mut text = Text::from(game.rules.heading().briefing.trim());
    text.paragraph(
        "Under More on your panel are how to play, and all that your side has been told so far.",
    );
    titled(game, "You are in", text).with([game.id.button("Play", Style::Main, Act::Play)])
}

pub(crate) fn odds(game: &Game, order: &str, odds: &Odds) -> Screen {
    let mut text = text![code(order), ": ", bold(odds.brief())];
    let lines = odds.outcomes.iter().take(30).map(|(label, chance)| {
        // The fraction for a handful of dice runs to dozens of digits.
        let exact = Some(chance.to_string()).filter(|fraction| odds.exact && fraction.len() <= 25);
        text![
            bold(percent(chance)),
            format!(" {label}"),
            exact.map_or(String::new(), |fraction| format!(" ({fraction})"))
        ]
    });
    text.paragraph(Text::joined(lines, "\n"));
    titled(game, "Odds", text)
}
