//! The umpire's own screens: the inbox, the log and the held reports.

use sandtable_core::{Audience, Viewer, prose};

use super::{
    board,
    news::{line, news},
    paged, pages, seat_names,
    table::{seat_and_players, standing},
    titled,
};
use crate::{
    Act, Button, Desk, Screen, Span, Style, TEXT_LIMIT, Text,
    model::{
        clock::Now,
        game::Game,
        screen::{bold, code, text},
        story::{Cause, Hand, Story},
    },
    own,
};

/// The most letters that have buttons, two each.
const LETTER_BUTTONS: usize = 5;

/// All that waits for the umpire, after a line on what they have just done.
pub(crate) fn inbox(game: &Game, done: &str, now: Now) -> Screen {
    let (record, button) = (&game.record, |label: &str, style, act| {
        game.id.button(label, style, Act::Desk(act))
    });
    let mut text = Text::joined((!done.is_empty()).then(|| bold(done)), "");
    text.paragraph(format!(
        "{}, step {}.",
        game.seen_by(Viewer::Umpire).status().caption,
        record.step
    ));
    text.paragraph(standing(game));

    let missing = record.deciding().iter().map(|seat| {
        let mut line = seat_and_players(game, seat);
        if let Some(deadline) = record.seats[seat.index()]
            .decision
            .as_ref()
            .and_then(|decision| decision.deadline)
        {
            line.push(text![", due ", Span::Time(now.unix_of(deadline))]);
        }
        line
    });
    if !record.deciding().is_empty() {
        text.paragraph(bold("Missing orders"));
        text.line(Text::joined(missing, "\n"));
    }

    let mut buttons = vec![
        button("See the truth", Style::Plain, Desk::See(None)),
        button("Log", Style::Plain, Desk::Log(0)),
    ];
    if record.is_held() {
        text.paragraph(text![
            bold("Held reports"),
            format!(
                ": {}.",
                prose::count(game.held_lines().len(), "line", "lines")
            )
        ]);
        buttons.extend(held_buttons(game));
    }
    let hold = !record.desk.holds_reports;
    buttons.push(button(
        if hold {
            "Hold reports"
        } else {
            "Stop holding reports"
        },
        Style::Plain,
        Desk::Hold(hold),
    ));

    let letters = record.desk.letters.iter().map(|letter| {
        let kind = letter.to.map_or("question".to_owned(), |to| {
            format!("dispatch to {}", game.side_name(to))
        });
        let mut line = text![
            bold(format!("Letter {}", letter.number)),
            format!(", a {kind} from "),
            &letter.author,
            format!(": “{}”", letter.text)
        ];
        letter.arrives.into_iter().for_each(|arrives| {
            line.push(text![" It arrives ", Span::Time(now.unix_of(arrives)), "."])
        });
        line
    });
    let mut letters = pages(letters, TEXT_LIMIT.saturating_sub(text.width() + 200));
    let overflows = letters.len() > 1;
    text.paragraph(letters.swap_remove(0));
    if overflows {
        text.line("More letters are waiting behind these.");
    }
    if !record.desk.letters.is_empty() {
        text.line(text![
            own("/umpire answer"),
            " replies to a question, and ",
            own("/umpire deliver"),
            " can delay or alter a dispatch."
        ]);
    }

    let waiting = record
        .desk
        .letters
        .iter()
        .filter(|letter| letter.to.is_some() && letter.arrives.is_none())
        .take(LETTER_BUTTONS);
    let fates = waiting.flat_map(|letter| {
        let letter = letter.number;
        [
            button(
                &format!("Deliver {letter}"),
                Style::Main,
                Desk::Deliver {
                    letter,
                    text: None,
                    minutes: 0,
                },
            ),
            button(
                &format!("Lose {letter}"),
                Style::Danger,
                Desk::Lose { letter },
            ),
        ]
    });
    titled(game, "The umpire's desk", text)
        .with(buttons)
        .with(fates)
}

fn held_buttons(game: &Game) -> Vec<Button> {
    let button = |label, style, act| game.id.button(label, style, Act::Desk(act));
    let take_back = |step| button("Take it back", Style::Plain, Desk::Rewind { step });
    let mut buttons = vec![
        button("Preview", Style::Main, Desk::Preview(0)),
        button("Publish", Style::Go, Desk::Publish),
    ];
    buttons.extend(game.step_before_held_ruling().map(take_back));
    buttons
}

/// The truth after the ruling that has just been made.
pub(crate) fn ruling(game: &Game) -> Screen {
    let mut screen = board(game, Viewer::Umpire);
    screen.text = news(
        &game.news(Viewer::Umpire, game.record.step),
        "",
        TEXT_LIMIT - 200,
    );
    if !game.record.is_held() {
        return screen;
    }
    screen.text.paragraph(bold(
        "It is held. Play waits until you publish it or take it back.",
    ));
    screen.with(held_buttons(game))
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

/// The held reports, numbered, under the names of those who will be told them.
pub(crate) fn preview(game: &Game, page: u16) -> Screen {
    let mut last = None;
    let lines = (1..)
        .zip(game.held_lines())
        .map(|(number, line): (u32, _)| {
            let (audience, report) = (line.audience, line.report);
            let mut entry = Text::default();
            if last.replace(audience) != Some(audience) {
                entry.push(bold(match audience {
                    Audience::Everyone => "To everyone".to_owned(),
                    Audience::UMPIRE => "To you alone".to_owned(),
                    Audience::Only(seats) => format!("To {}", seat_names(game, seats)),
                    Audience::Except(seats) => {
                        format!("To everyone but {}", seat_names(game, seats))
                    }
                }));
            }
            entry.line(text![code(number.to_string()), format!(" {}", report.text)]);
            entry
        });
    let mut screen = paged(
        game,
        "Held reports",
        pages(lines, TEXT_LIMIT - 200),
        page,
        ["Next", "Previous"],
        |page| Act::Desk(Desk::Preview(page)),
    );
    screen.text.paragraph(text![
        own("/umpire amend"),
        " rewords a line or strikes it out, and a struck sighting was never made. To change what happened, make a ruling."
    ]);
    screen.with([game
        .id
        .button("Publish", Style::Go, Act::Desk(Desk::Publish))])
}
