//! The umpire's own screens. Here are the log, the answer to a ruling and the buttons that they share.

mod forms;
mod inbox;
mod reports;

use sandtable_core::{
    Viewer, prose,
    report::{Fact, Upshot},
};

pub(crate) use self::{
    forms::{desk_form, mend},
    inbox::{fight, inbox},
    reports::{outgoing, preview, sightings},
};
use super::{
    board,
    news::{line, news},
    paged, pages,
};
use crate::{
    Act, Button, Desk, Screen, Style, TEXT_LIMIT, Text,
    model::{
        game::Game,
        screen::{bold, code, text},
        story::{Cause, Hand, Story},
    },
};

fn button(game: &Game, label: impl AsRef<str>, style: Style, act: Desk) -> Button {
    game.id.button(label, style, Act::Desk(act))
}

fn back_to_desk(game: &Game) -> Button {
    game.id.button("Desk", Style::Plain, Act::Play)
}

/// Publishing accepts whatever results are still proposed, and its button says so.
fn publish_button(game: &Game) -> Button {
    let label = match game.truth.fights().iter().any(|it| it.proposal.is_some()) {
        true => "Accept all and publish",
        false => "Publish",
    };
    button(game, label, Style::Go, Desk::Release(game.record.step))
}

fn preview_button(game: &Game, label: &str) -> Button {
    let first = game.lineup().seats[0].0.clone();
    button(game, label, Style::Main, Desk::Outgoing(first))
}

fn take_back_button(game: &Game) -> Option<Button> {
    let step = game.step_before_held_ruling()?;
    Some(button(
        game,
        "Take it back",
        Style::Plain,
        Desk::Rewind { step },
    ))
}

fn held_buttons(game: &Game) -> Vec<Button> {
    let buttons = [preview_button(game, "Preview"), publish_button(game)].into_iter();
    let buttons = buttons.chain(take_back_button(game));
    buttons.filter(|_| game.record.is_held()).collect()
}

/// The truth after the rulings that have just been made, from this step on.
pub(crate) fn ruling(game: &Game, first: u32) -> Screen {
    let mut screen = board(game, Viewer::Umpire);
    let mut reports = game.news(Viewer::Umpire, first);
    // Each onlooker's account of one wound would be counted as another.
    let is_hurt = |fact: &Fact| matches!(fact.upshot, Upshot::Hurt(_));
    reports.retain(|it| it.sights.is_empty() || !it.facts.iter().any(is_hurt));
    screen.text = news(&reports, "", TEXT_LIMIT - 200);
    if game.record.is_held() {
        screen.text.paragraph(bold(
            "It is held. Play waits until you publish it or take it back.",
        ));
    }
    screen.with(held_buttons(game).into_iter().chain([back_to_desk(game)]))
}

/// The numbered steps. Page 0 is the latest.
pub(crate) fn log(game: &Game, stories: &[(u32, Story)], page: u16) -> Screen {
    let lines = stories.iter().map(|(step, story)| {
        let cause = match &story.cause {
            Cause::Start => text!["the start"],
            Cause::Order { seat, by, text, .. } => {
                let by = match by {
                    Hand::Player => "",
                    Hand::Plan => " (by plan)",
                    Hand::Computer => " (computer)",
                    Hand::Default => " (out of time)",
                    Hand::Umpire => " (entered by the umpire)",
                };
                text![
                    format!("{}{by}: ", game.seat_name(*seat)),
                    code(prose::clip(text, 200))
                ]
            }
            Cause::Ruling(words) => text![format!("ruling: {words}")],
            Cause::Battle(number) => text![format!("the result of battle {number}")],
            Cause::Note | Cause::Letter => Text::joined(
                story
                    .reports
                    .iter()
                    .map(|(_, report)| prose::clip(&report.text, 200)),
                " ",
            ),
        };
        let mut entry = text![bold(step.to_string()), " "];
        entry.push(cause);
        let headings = story
            .heard_by(Viewer::Umpire)
            .filter(|report| report.weight == sandtable_core::report::Weight::Heading);
        headings
            .last()
            .into_iter()
            .for_each(|heading| entry.line(line(heading)));
        entry
    });
    let mut pages = pages(lines, TEXT_LIMIT / 2);
    pages.reverse();
    paged(
        game,
        "The log: a rewind goes to just after a step",
        pages,
        page,
        ["Earlier", "Later"],
        |page| Act::Desk(Desk::Log(page)),
    )
}
