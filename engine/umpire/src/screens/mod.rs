//! The words, pictures and buttons of every screen. Nothing here changes a game.

pub(crate) mod campaign;
pub(crate) mod chooser;
mod computer;
mod confirm;
mod consent;
mod desk;
mod ending;
mod framing;
mod inspect;
mod ledger;
mod letters;
mod listing;
mod lobby;
mod manual;
mod news;
mod panel;
mod plan;
mod recap;
mod report;
mod sidelines;
mod table;
mod team;
pub(crate) mod war;

pub(crate) use computer::{hint, levels};
pub use confirm::{FORGET_ME, before_forgetting};
pub(crate) use confirm::{are_you_sure, before_discarding, sure_at_desk, sure_of_ruling};
pub(crate) use consent::{claim, declined, delay_agreed, delay_left, proposal};
pub(crate) use desk::{desk_form, fight, inbox, log, mend, outgoing, preview, ruling, sightings};
pub(crate) use ending::{ending, result, verdict};
pub(crate) use inspect::{Inspector, sights};
pub(crate) use ledger::{history, ledger};
pub(crate) use letters::{blank_dispatch, blank_question, correspondents, letter};
pub(crate) use listing::{list, server_games, which_game};
pub(crate) use lobby::{estimate, lobby, lobby_controls};
pub(crate) use manual::{grammar, help, how_to_play, rules, ruleset_meant};
pub(crate) use news::mark;
pub(crate) use panel::Panel;
pub(crate) use plan::PlanPage;
pub(crate) use recap::Recap;
pub(crate) use report::{replay, report};
pub(crate) use sidelines::{more, notes, odds, welcome};
pub(crate) use table::{board, own_board, paused, ping, table};
pub(crate) use team::{TeamPage, team_message, tell_team};

use sandtable_core::{Seats, prose};

use crate::{Screen, Text, model::game::Game};

/// A short message that names its game.
pub(crate) fn about(game: &Game, text: impl Into<Text>) -> Screen {
    Screen {
        footer: game.name(),
        ..Screen::saying(text)
    }
}

fn titled(game: &Game, title: impl Into<String>, text: Text) -> Screen {
    Screen {
        title: title.into(),
        ..about(game, text)
    }
}

pub(crate) fn seat_names(game: &Game, seats: Seats) -> String {
    prose::list(seats.iter().map(|seat| game.seat_name(seat)), "and")
}

/// The same for anyone's eyes, which know commanders only by their sides.
pub(crate) fn public_names(game: &Game, seats: Seats) -> String {
    match game.has_commanders() {
        true => prose::list(game.sides_of(seats).map(|it| game.side_name(it)), "and"),
        false => seat_names(game, seats),
    }
}

/// Lines gathered into as few screens as will hold them.
pub(crate) fn pages(lines: impl IntoIterator<Item = Text>, limit: usize) -> Vec<Text> {
    let (mut pages, mut used) = (vec![Text::default()], 0);
    for line in lines {
        let width = line.width() + 1;
        if used > 0 && used + width > limit {
            pages.push(Text::default());
            used = 0;
        }
        used += width;
        pages
            .last_mut()
            .into_iter()
            .zip([line])
            .for_each(|(page, line)| page.line(line));
    }
    pages
}

/// One of several pages, with buttons for the next and the one before. `act` opens a page.
fn paged(
    game: &Game,
    title: &str,
    mut pages: Vec<Text>,
    page: u16,
    labels: [&str; 2],
    act: impl Fn(u16) -> crate::Act,
) -> Screen {
    use crate::{Act, Style};
    let last = pages.len() as u16 - 1;
    let page = page.min(last);
    let buttons = [
        (page < last).then(|| game.id.button(labels[0], Style::Plain, act(page + 1))),
        (page > 0).then(|| game.id.button(labels[1], Style::Plain, act(page - 1))),
        Some(game.id.button("Back", Style::Plain, Act::Play)),
    ];
    titled(game, title, pages.swap_remove(page.into())).with(buttons.into_iter().flatten())
}
