//! Small screens beside a panel: its less used buttons, second thoughts and odds.

use sandtable_core::odds::{Odds, percent};

use super::{seat_names, titled};
use crate::{
    Act, Grave, Screen, Style, Text, UserId,
    game::Game,
    profile::Profile,
    record::{Member, Stage},
    screen::{bold, code, text},
};

pub(crate) fn more(game: &Game, member: &Member, profile: &Profile) -> Screen {
    let button = |label, style, act| game.id.button(label, style, act);
    let mut text = text!["You play ", bold(seat_names(game, member.seats)), "."];
    let mut buttons = vec![
        button("Back", Style::Main, Act::Play),
        button("How to play", Style::Plain, Act::HowToPlay),
        button("History", Style::Plain, Act::History(0)),
    ];
    let mut grave = vec![button("Concede", Style::Danger, Act::Concede)];
    if game.record.server.is_some() {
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
        grave.extend([
            button("Leave", Style::Danger, Act::Leave),
            button("Pause", Style::Danger, Act::Pause),
        ]);
    }
    text.line(text![
        "A code in brackets, in a report or a refusal, names a rule. ",
        code("/rules"),
        " looks it up."
    ]);
    titled(game, "More", text).with(buttons).with(grave)
}

pub(crate) fn are_you_sure(game: &Game, user: UserId, grave: Grave) -> Screen {
    let record = &game.record;
    let side = record.member(user).map(|member| member.side);
    let has_team = record
        .members
        .iter()
        .any(|member| Some(member.side) == side && member.person.id != user);
    let (question, answers): (&str, &[(&str, Grave)]) = match grave {
        Grave::Concede => (
            "Conceding gives up for your whole side, and cannot be undone.",
            &[("Concede", Grave::Concede)],
        ),
        Grave::Pause => (
            "Pausing stops all orders and clocks until a player resumes.",
            &[("Pause", Grave::Pause)],
        ),
        Grave::Cancel => (
            "Cancelling closes this lobby for everyone.",
            &[("Cancel the game", Grave::Cancel)],
        ),
        Grave::Leave | Grave::LeaveToComputer if record.stage == Stage::Lobby => (
            "You will give up your place in this lobby.",
            &[("Leave", Grave::Leave)],
        ),
        Grave::Leave | Grave::LeaveToComputer if has_team => (
            "The game will go on without you, and you cannot join another side. Who takes over what you alone play?",
            &[
                ("Leave it to my team", Grave::Leave),
                ("Leave it to the computer", Grave::LeaveToComputer),
            ],
        ),
        Grave::Leave | Grave::LeaveToComputer => (
            "The computer will play for you until someone joins, and you cannot join another side. To choose your successor, use /game invite first.",
            &[("Leave", Grave::Leave)],
        ),
    };
    let answers = answers
        .iter()
        .map(|&(label, grave)| game.id.button(label, Style::Danger, Act::Sure(grave)));
    let back =
        (record.stage != Stage::Lobby).then(|| game.id.button("Back", Style::Plain, Act::Play));
    titled(game, "Are you sure?", question.into()).with(answers.chain(back))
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
