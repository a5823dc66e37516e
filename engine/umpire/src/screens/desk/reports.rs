//! What the players are about to be told, and the ways to change it.

use sandtable_core::{Audience, Ruling, Seat, Viewer, menu::LABEL_LIMIT, prose};

use super::{back_to_desk, button, preview_button, publish_button, take_back_button};
use crate::{
    Act, Desk, DeskForm, Screen, Style, TEXT_LIMIT, Text, Zoom,
    model::{
        game::Game,
        screen::{bold, code, text},
    },
    own,
    screens::{
        framing::{self, Frame},
        paged, pages, seat_names, titled,
    },
};

/// How many rulings on sightings a page has.
const SIGHTINGS: usize = 15;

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
    screen.with([
        preview_button(game, "As each will see it"),
        publish_button(game),
    ])
}

/// A seat's panel, with the umpire's buttons in place of its own.
pub(crate) fn outgoing(game: &Game, seat: Seat, panel: Screen) -> Screen {
    let name = |seat| game.seat_name(seat).to_owned();
    let others = game.lineup().all_seats().without(seat).iter();
    let others = others.map(|it| button(game, name(it), Style::Plain, Desk::Outgoing(name(it))));
    let edit = Desk::Sightings(name(seat), 0, None);
    let is_held = game.record.is_held();
    let tools = [
        (!game.truth.knowledge_rulings(seat).is_empty())
            .then(|| button(game, "Edit sightings", Style::Main, edit)),
        is_held.then(|| button(game, "All lines", Style::Plain, Desk::Preview(0))),
        is_held.then(|| publish_button(game)),
        Some(back_to_desk(game)),
    ];
    let screen = Screen {
        title: format!("Preview · {}", name(seat)),
        rows: Vec::new(),
        ..panel
    };
    screen.with(others).with(tools.into_iter().flatten())
}

/// What a seat believes, with a button for each way to change it. A label that trails off opens its
/// ruling in a form, to be finished.
pub(crate) fn sightings(game: &Game, seat: Seat, page: u16, made: Option<&Ruling>) -> Screen {
    let (name, rulings) = (game.seat_name(seat), game.truth.knowledge_rulings(seat));
    let count = rulings.len().div_ceil(SIGHTINGS).max(1);
    let page = usize::from(page).min(count - 1);
    let again = |page: usize, ruling| Desk::Sightings(name.to_owned(), page as u16, ruling);
    let offer = |(label, ruling): (String, Ruling)| {
        let act = match label.ends_with('…') {
            true => Desk::Draft(DeskForm::Rulings, vec![ruling.to_string()]),
            false => again(page, Some(ruling)),
        };
        button(game, prose::clip(&label, LABEL_LIMIT), Style::Plain, act)
    };
    let offers = rulings.into_iter().skip(page * SIGHTINGS).take(SIGHTINGS);

    let mut text = Text::joined(made.map(|it| bold(format!("Done: {it}."))), "");
    text.paragraph(format!(
        "Strike takes a sighting off the map that {name} sees, and Blur leaves only its kind and rough size. Nobody is told that you did it until the game ends."
    ));
    let next = format!("Next page ({} of {count})", page + 1);
    let tools = [
        (count > 1).then(|| button(game, next, Style::Plain, again((page + 1) % count, None))),
        take_back_button(game),
        Some(button(
            game,
            "Preview",
            Style::Main,
            Desk::Outgoing(name.to_owned()),
        )),
        Some(back_to_desk(game)),
    ];
    let mut scene = game.truth.seen_by(Viewer::at(seat)).scene();
    let counters = scene.boards.iter().take(1).flat_map(|it| &it.counters);
    let frame = Frame {
        focus: counters.map(|counter| counter.at).collect(),
        ..Frame::default()
    };
    framing::frame(&mut scene, frame, Zoom::Action);
    let screen = Screen {
        picture: Some(scene),
        ..titled(game, format!("What {name} believes"), text)
    };
    (screen.with(offers.map(offer))).with(tools.into_iter().flatten())
}
