//! A player's letters: whom to write to, the form, and one that has arrived.

use sandtable_core::{Seat, menu::LABEL_LIMIT, prose};

use super::{about, titled};
use crate::{
    Act, Button, Field, Form, Screen, Style,
    model::{
        commanders::Party,
        desk::{LETTER_LIMIT, Letter},
        game::Game,
        record::Member,
        story::Story,
    },
};

fn write_to(game: &Game, seat: Seat, to: Party) -> Act {
    Act::Send(seat, game.party_name(to).to_owned(), String::new())
}

fn terms(game: &Game) -> &'static str {
    match game.shown.courier_turn() {
        Some(_) => "A courier takes a turn or more, by the distance and the roads.",
        None => "An umpire may delay, alter or lose it.",
    }
}

pub(crate) fn correspondents(game: &Game, seat: Seat) -> Screen {
    let button = |to: Party| {
        let (name, act) = (game.party_name(to), write_to(game, seat, to));
        match to.seat {
            Some(_) => game.id.button(format!("To {name}"), Style::Main, act),
            None => game
                .id
                .button(format!("To {name} (another side)"), Style::Plain, act),
        }
    };
    let back = game
        .id
        .button("Back", Style::Plain, Act::Menu(seat, String::new(), 0));
    let title = format!("{}: a dispatch", game.seat_name(seat));
    let screen = titled(
        game,
        title,
        format!("Whom is it for? {}", terms(game)).into(),
    );
    screen.with(game.correspondents(seat).map(button).chain([back]))
}

fn blank(game: &Game, label: String, hint: &str, act: Act) -> Screen {
    let button = game.id.button("Write", Style::Main, act);
    let screen = about(game, format!("{label}. {hint}")).with([button]);
    let field = Field {
        label,
        hint: hint.to_owned(),
        text: String::new(),
        limit: LETTER_LIMIT,
        is_optional: false,
    };
    Screen {
        form: Some(Form {
            title: game.name(),
            fields: vec![field],
        }),
        ..screen
    }
}

pub(crate) fn blank_dispatch(game: &Game, seat: Seat, to: Party) -> Screen {
    let label = format!("A dispatch for {}", game.party_name(to));
    blank(game, label, terms(game), write_to(game, seat, to))
}

pub(crate) fn blank_question(game: &Game) -> Screen {
    let hint = match game.has_commanders() {
        true => "Only you are told the answer.",
        false => "Only your side is told the answer.",
    };
    let label = "A question for the umpire".to_owned();
    blank(game, label, hint, Act::Ask(String::new()))
}

pub(super) fn reply_button(game: &Game, seat: Seat, letter: &Letter) -> Button {
    let label = format!("Reply to {}", game.party_name(letter.signatory()));
    let act = write_to(game, seat, letter.signatory());
    game.id
        .button(prose::clip(&label, LABEL_LIMIT), Style::Plain, act)
}

/// A whisper, an answer or a dispatch, as a DM.
pub(crate) fn letter(game: &Game, member: &Member, story: &Story, words: &str) -> Screen {
    let reply = |seat: Seat| Some(reply_button(game, seat, story.dispatch_to_answer(seat)?));
    let play = game.id.button("Play", Style::Main, Act::Play);
    about(game, words).with(
        [play]
            .into_iter()
            .chain(member.seats.iter().find_map(reply)),
    )
}
