//! The lobby, and its opener's controls.

use sandtable_core::{prose, scene::Ink};
use sandtable_games::Estimate;

use super::titled;
use crate::{
    Act, ChannelId, Entry, List, Pace, Screen, Span, Style, Text,
    model::{
        game::Game,
        record::Stage,
        screen::{bold, code, text},
        warband::Reviewed,
    },
    own,
};

fn switch_name(id: &str) -> String {
    id.replace('_', " ")
}

pub(crate) fn lobby(game: &Game, thread: Option<ChannelId>) -> Screen {
    let (record, heading, lineup) = (&game.record, game.rules.heading(), game.lineup());
    if let Stage::Closed(why) = &record.stage {
        return titled(
            game,
            game.title(),
            text![
                format!("This lobby is closed. {why} "),
                own("/game new opens another.")
            ],
        );
    }

    let mut text = Text::from(heading.briefing.trim());
    text.paragraph(places(game));
    // A campaign's length depends on how its battles are fought.
    if record.stage == Stage::Lobby && !record.is_map() {
        text.line(estimate(record.estimate));
        if game.has_commanders() {
            text.line("Each side's commanders are dealt among its players, in private.");
        }
    }
    text.line(text![bold("Pace"), format!(": {}", record.pace)]);
    if !lineup.switches.is_empty() {
        let on = prose::join(
            lineup
                .switches
                .iter()
                .filter(|switch| switch.on)
                .map(|switch| switch_name(switch.id)),
            ", ",
        );
        text.line(text![
            bold("Options"),
            ": ",
            if on.is_empty() { "none".to_owned() } else { on }
        ]);
    }
    if record.stage == Stage::Lobby {
        let empty = if game.sides().count() > 1 {
            ", and the computer takes any empty side"
        } else {
            ""
        };
        text.paragraph(text![
            &record.opener,
            format!(" presses Start{empty}. Joining turns on DMs for your secrets; "),
            own("/me set"),
            " turns them off."
        ]);
    } else if let Some(thread) = thread {
        text.paragraph(text![
            "The game has started in ",
            Span::Channel(thread),
            "."
        ]);
    } else {
        text.paragraph("The game has started.");
    }
    text.line(text![
        "Luck is sealed. Its seed's SHA-256 is ",
        code(record.seeds[0].commitment())
    ]);

    let credit = heading
        .credit
        .as_ref()
        .map_or(String::new(), |credit| format!("{} · ", credit.trim()));
    let mut screen = Screen {
        footer: format!("{credit}{}", game.id),
        accent: Ink::Gold,
        // Even once the game has started, this picture is of no position of the game's own.
        picture: Some(game.rules.cover()),
        ..titled(game, game.title(), text)
    };
    if record.stage != Stage::Lobby {
        return screen;
    }

    let entries = lineup.switches.iter().take(25).map(|switch| Entry {
        value: switch.id.to_owned(),
        label: switch_name(switch.id),
        about: prose::clip(switch.about, 100),
        picked: switch.on,
    });
    let list = List {
        id: game.id.control(&Act::Switches(Vec::new())),
        placeholder: "Options".to_owned(),
        entries: entries.collect(),
    };
    screen.list = (!list.entries.is_empty()).then_some(list);
    let button = |label, style, act| game.id.button(label, style, act);
    let joins = game.sides().map(|side| {
        game.id.button(
            format!("Join {}", game.side_name(side)),
            Style::Main,
            Act::Join(side),
        )
    });
    let level = game.has_levels().then(|| {
        let label = format!("Computer: {}", record.level);
        game.id.button(label, Style::Plain, Act::Level(None))
    });
    let has_warbands = record.campaign.is_none()
        && game
            .sides()
            .any(|side| game.rules.warband_points(side).is_some());
    let warband = has_warbands.then(|| button("Warband", Style::Plain, Act::Warbands));
    screen
        .with(
            joins
                .chain([button("Start", Style::Go, Act::Start)])
                .chain(warband),
        )
        .with(level.into_iter().chain([
            button("How to play", Style::Plain, Act::HowToPlay),
            button("Umpire", Style::Plain, Act::Preside),
            button("Manage", Style::Plain, Act::Manage),
            button("Leave", Style::Danger, Act::Leave),
        ]))
}

/// How many can play, and for how long.
pub(crate) fn estimate(estimate: Option<Estimate>) -> Text {
    let words = estimate.map_or(
        "I am working out how many, and for how long".to_owned(),
        |it| it.to_string(),
    );
    text![bold("For"), ": ", words]
}

/// Who is on each side, and at the desk.
fn places(game: &Game) -> Text {
    let record = &game.record;
    let mut text = Text::default();
    for side in game.sides() {
        let joined = record.team(side).map(|member| text![&member.person]);
        let kept = record.kept_for(side).map(|guest| text!["kept for ", guest]);
        let people = Text::joined(joined.chain(kept), ", ");
        text.line(text![bold(game.side_name(side)), ": "]);
        text.push(match record.stage {
            _ if !people.is_empty() => people,
            Stage::Lobby => "open".into(),
            _ => "the computer".into(),
        });
        let warband = record.options.warbands.get(&side);
        if let Some(warband) = warband.and_then(|file| Reviewed::of(file).ok()) {
            text.push(format!(", fielding {}", warband.label()));
        }
    }
    if record.desk.umpire.is_some() {
        text.line(text![bold("Umpire"), ": "]);
        text.push(Text::joined(record.desk.umpires(), ", "));
    }
    text
}

pub(crate) fn lobby_controls(game: &Game) -> Screen {
    let record = &game.record;
    let mut text = places(game);
    text.line(text![bold("Pace"), format!(": {}", record.pace)]);
    text.paragraph(text![
        own("/game invite"),
        " keeps a place for someone, and ",
        own("/game pace"),
        " sets any pace."
    ]);

    let other = if record.pace.is_live() {
        Pace::POST
    } else {
        Pace::LIVE
    };
    let own = [
        game.id
            .button(format!("Make it {other}"), Style::Plain, Act::Pace(other)),
        game.id
            .button("Cancel the game", Style::Danger, Act::Cancel),
    ];
    let people = record
        .members
        .iter()
        .map(|member| &member.person)
        .chain(record.invited.iter().map(|(guest, _)| guest))
        .chain(record.desk.umpires());
    let removals = people.take(15).map(|person| {
        game.id.button(
            format!("Remove {}", person.name),
            Style::Danger,
            Act::Remove(person.id),
        )
    });
    titled(game, "Manage the lobby", text)
        .with(own)
        .with(removals)
}
