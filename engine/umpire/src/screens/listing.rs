//! Lists of games.

use std::sync::Arc;

use sandtable_core::prose;

use super::{ending::verdict, seat_names};
use crate::{
    Act, ChannelId, Screen, Span, Style, Text, UserId,
    model::{
        clock::Now,
        game::Game,
        record::Stage,
        screen::{bold, text},
    },
    own,
};

/// Whether a game waits for this user, as a player or as its umpire.
fn waits_for(game: &Game, user: UserId) -> bool {
    let record = &game.record;
    let has_move = record.is_moving()
        && record
            .member(user)
            .is_some_and(|member| member.seats.meets(record.deciding()));
    let has_letters = record.desk.letters.iter().any(|it| it.is_waiting());
    has_move || record.is_umpire(user) && (record.is_held() || has_letters)
}

fn short_name(game: &Game) -> String {
    format!("{} · {}", prose::clip(game.title(), 40), game.id)
}

/// A user's games, each with the channel that it is played in.
pub(crate) fn list(mut games: Vec<(Arc<Game>, ChannelId)>, user: UserId, now: Now) -> Screen {
    if games.is_empty() {
        return Screen::saying(text![
            "You are in no game just now. ",
            own("/game new"),
            " opens one."
        ]);
    }
    games.sort_by_key(|(game, _)| !waits_for(game, user));
    games.truncate(25);

    let lines = games.iter().map(|(game, room)| {
        let record = &game.record;
        let seats = record
            .member(user)
            .into_iter()
            .flat_map(|member| member.seats.iter());
        let deadline = seats
            .filter_map(|seat| record.seats[seat.index()].decision.as_ref()?.deadline)
            .min();
        let mut line = text![bold(short_name(game)), " in ", Span::Channel(*room), ": "];
        line.push(match deadline {
            _ if record.stage == Stage::Lobby => text!["in the lobby"],
            _ if record.pause.is_some() => text!["paused"],
            _ if !waits_for(game, user) => text!["waiting for others"],
            Some(deadline) => text![
                bold("your move"),
                ", due ",
                Span::Time(now.unix_of(deadline))
            ],
            None => text![bold(if record.is_umpire(user) {
                "your desk needs you"
            } else {
                "your move"
            })],
        });
        line
    });
    let buttons = games.iter().map(|(game, _)| {
        game.id.button(
            short_name(game),
            if waits_for(game, user) {
                Style::Main
            } else {
                Style::Plain
            },
            Act::Play,
        )
    });
    Screen {
        title: "Your games".to_owned(),
        ..Screen::saying(Text::joined(lines, "\n"))
    }
    .with(buttons)
}

/// Asks which game an act was meant for, with a button that does it in each.
pub(crate) fn which_game(games: &[Arc<Game>], user: UserId, act: &Act) -> Screen {
    let buttons = games.iter().take(25).map(|game| {
        let seats = game
            .record
            .member(user)
            .map_or(String::new(), |member| seat_names(game, member.seats));
        let label = if seats.is_empty() {
            short_name(game)
        } else {
            format!("{} · {seats}", short_name(game))
        };
        game.id.button(
            label,
            if waits_for(game, user) {
                Style::Main
            } else {
                Style::Plain
            },
            act.clone(),
        )
    });
    Screen::saying("You are in several games. Which is that for?").with(buttons)
}

pub(crate) fn server_games(games: &[Arc<Game>], damage: Text, page: u16) -> Screen {
    let lines = games.iter().map(|game| {
        let state = match &game.record.stage {
            Stage::Lobby => "in the lobby".to_owned(),
            Stage::Closed(_) => "never started".to_owned(),
            Stage::Running if game.record.pause.is_some() => "paused".to_owned(),
            Stage::Running => "in play".to_owned(),
            Stage::Over(outcome) => verdict(game, outcome),
        };
        let mut line = text![bold(short_name(game)), format!(": {state}")];
        game.record
            .members
            .iter()
            .take(4)
            .for_each(|member| line.push(text![" · ", &member.person]));
        line
    });
    let mut text = Text::joined(lines, "\n");
    text.paragraph(damage);
    if text.is_empty() {
        text.push(if page == 0 {
            "No game has been opened here yet."
        } else {
            "There are no games that far back."
        });
    }
    Screen {
        title: "This server's games".to_owned(),
        footer: format!("Page {}, newest first", u32::from(page) + 1),
        ..Screen::saying(text)
    }
}
