//! What a game's thread shows while it runs: the table and pings. All is a spectator's view.

use sandtable_core::{Report, Seat, Seats, Viewer, report::Weight, scene::Ink};

use super::{
    about,
    ledger::ledger_button,
    news::{illustrate, summary},
    public_names,
    recap::RECAP_LIMIT,
    seat_names, titled,
};
use crate::{
    Act, Screen, Span, Style, Text, UserId,
    model::{
        clock::Now,
        game::Game,
        record::{Call, KEPT_DAYS, Member, Pause, Stage},
        screen::{bold, text},
    },
};

pub(crate) fn paused(why: &Pause) -> Text {
    match why {
        Pause::By(person) => text![person, " has paused the game. No clock runs until a player resumes it."],
        Pause::Unattended => "A whole round passed with no orders, so the game has paused itself. Any player can resume it.".into(),
        Pause::Deserted => "Every player has left, so the game is paused until someone joins.".into(),
        Pause::Removed(_) => format!("I have been removed from this game's server, so it stands still. It goes on if I am added back within {KEPT_DAYS} days of that, and is otherwise deleted.").into(),
        Pause::Faulty => "Sorry: an automatic order went wrong three times, so the game is paused as it stood. Whoever runs this bot has the fault in its log. Any player can resume to try again.".into(),
    }
}

/// Why a running game is standing still, if it is.
pub(super) fn standing(game: &Game) -> Text {
    match &game.record.pause {
        Some(why) => paused(why),
        None if game.record.is_held() => "The umpire is preparing the reports.".into(),
        None => Text::default(),
    }
}

/// "Vikings (Bob)". It names a commander, and so is not for everyone's eyes.
pub(super) fn seat_and_players(game: &Game, seat: Seat) -> Text {
    with_players(game.seat_name(seat), game.record.holders(seat))
}

/// The same for several seats, as anyone may know them.
pub(super) fn public_places(game: &Game, seats: Seats) -> Text {
    let team = |side| with_players(game.side_name(side), game.record.team(side));
    match game.has_commanders() {
        true => Text::joined(game.sides_of(seats).map(team), ", "),
        false => Text::joined(seats.iter().map(|it| seat_and_players(game, it)), ", "),
    }
}

fn with_players<'g>(name: &str, members: impl Iterator<Item = &'g Member>) -> Text {
    let player = |member: &Member| match member.away_until {
        Some(back) => text![&member.person, ", away and back ", Span::Time(back)],
        None => text![&member.person],
    };
    let players = Text::joined(members.map(player), ", ");
    let mut text = text![bold(name), " ("];
    text.push(if players.is_empty() {
        "the computer".into()
    } else {
        players
    });
    text.push(")");
    text
}

pub(super) fn waiting_for(game: &Game, seats: Seats) -> Text {
    if seats.is_empty() && game.record.is_map() {
        return "Waiting for this round's battles to end.".into();
    }
    if seats.is_empty() {
        return "Waiting for the other players.".into();
    }
    let mut text = Text::from("Waiting for ");
    text.push(public_places(game, seats));
    text.push(".");
    text
}

/// The board as one viewer may see it, with this phase's news.
pub(crate) fn board(game: &Game, viewer: Viewer) -> Screen {
    let view = game.seen_by(if game.record.stage == Stage::Lobby {
        Viewer::Spectator
    } else {
        viewer
    });
    let status = view.status();
    let mut scene = match game.record.stage {
        Stage::Lobby => game.rules.cover(),
        _ => view.scene(),
    };
    let all = game.news(viewer, game.record.chapter.0);
    let reports = match viewer {
        Viewer::Spectator => game
            .chapter()
            .into_iter()
            .map(|(_, report)| report)
            .collect(),
        _ => all[all
            .iter()
            .position(|report| report.weight == Weight::Heading)
            .unwrap_or(0)..]
            .to_vec(),
    };
    illustrate(&mut scene, &reports);

    let (mut text, is_whole) = summary(&reports, &status.caption, RECAP_LIMIT);
    let public: Vec<&Report> = game.chapter().into_iter().map(|(_, it)| it).collect();
    text.paragraph(match game.record.seems_moving() {
        true => waiting_for(game, status.waiting),
        false => standing(game),
    });
    let (whose, accent) = match viewer {
        Viewer::Spectator => (
            String::new(),
            status
                .waiting
                .first()
                .filter(|&seat| status.waiting == game.seats_behind(game.public_seat(seat)))
                .map(|seat| game.lineup().side_of(seat)),
        ),
        Viewer::Umpire => (" · the truth".to_owned(), None),
        Viewer::Player { seat, held } => (
            format!(" · as known to {}", seat_names(game, held)),
            Some(game.lineup().side_of(seat)),
        ),
    };
    Screen {
        picture: Some(scene),
        accent: accent.map_or(Ink::Plain, |side| game.rules.colours().paint(side)),
        ..titled(game, status.caption + &whose, text)
    }
    .with((!is_whole).then(|| ledger_button(game, &public)))
}

/// The board as a user knows it, with who commands what in their team.
pub(crate) fn own_board(game: &Game, user: UserId) -> Screen {
    let viewer = game.viewer_for(user);
    let mut screen = board(game, viewer);
    if let Viewer::Player { seat, .. } = viewer
        && let Some((scene, member)) = screen.picture.as_mut().zip(game.record.member(user))
    {
        super::team::show_commands(scene, game, member, seat);
    }
    screen
}

/// The live message at the foot of the thread.
pub(crate) fn table(game: &Game) -> Screen {
    // One that goes out after the end only keeps a place for a recap that is still on its way.
    if !game.record.is_open() {
        return about(game, "The recap of this phase follows.");
    }
    let mut screen = board(game, Viewer::Spectator);
    let (record, waiting) = (&game.record, game.publicly_waiting());
    let others = public_places(game, game.lineup().all_seats().minus(waiting));
    if !others.is_empty() && !waiting.is_empty() {
        screen.text.line(if game.sides().count() == 1 {
            "Ready: "
        } else {
            "Also playing: "
        });
        screen.text.push(others);
        screen.text.push(".");
    }
    if record.desk.umpire.is_some() {
        screen.text.line("Umpire: ");
        screen.text.push(Text::joined(record.desk.umpires(), ", "));
        screen.text.push(".");
    }
    screen.footer = format!("{} · {}", game.name(), record.pace);

    let open = game
        .sides()
        .filter(|&side| !game.free_seats(side).is_empty());
    let joins = open.map(|side| {
        game.id.button(
            format!("Join {}", game.side_name(side)),
            Style::Plain,
            Act::Join(side),
        )
    });
    let ledger = screen.rows.pop().unwrap_or_default();
    let play = game.id.button("Play", Style::Main, Act::Play);
    screen.with([play].into_iter().chain(joins).chain(ledger))
}

/// A ping in the thread, for a player without DMs.
pub(crate) fn ping(game: &Game, member: &Member, call: Call, now: Now) -> Screen {
    let seats: Seats = game
        .publicly_waiting()
        .iter()
        .filter(|&seat| member.seats.contains(seat))
        .collect();
    let mut text = text![
        &member.person,
        ", it is your move as ",
        bold(public_names(game, seats)),
        "."
    ];
    let decisions = seats
        .iter()
        .filter_map(|seat| game.record.seats[seat.index()].decision.as_ref());
    let deadlines = decisions.map(|decision| {
        decision
            .deadline
            .unwrap_or(decision.deadline_from(now.moment, game.record.pace))
    });
    // Whether a commander has a deadline is a secret.
    if let Some(deadline) = deadlines.min().filter(|_| !game.has_commanders()) {
        let lead = if call.reminder {
            " A reminder: your deadline is "
        } else if call.nudge {
            " This is a friendly nudge. Your deadline is "
        } else {
            " Your deadline is "
        };
        text.push(text![lead, Span::Time(now.unix_of(deadline)), "."]);
    }
    // A turn can have several phases of one side, which only their headings tell apart.
    let heading = game
        .chapter()
        .into_iter()
        .rfind(|(_, report)| report.weight == Weight::Heading);
    let caption = heading.map_or_else(
        || game.seen_by(Viewer::Spectator).status().caption,
        |(_, report)| sandtable_core::prose::clip(&report.text, 250),
    );
    titled(game, caption, text).with([game.id.button("Play", Style::Main, Act::Play)])
}
