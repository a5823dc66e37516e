//! Help, and the rules.

use sandtable_core::{
    About, Refusal, prose,
    rulebook::{self, Passage},
    words,
};
use sandtable_games::{RULESETS, kinds};

use crate::{
    Act, Library, Screen, Span, Style, TEXT_LIMIT, Text,
    model::{
        fault::refuse,
        game::Game,
        record::Stage,
        screen::{bold, code, text},
    },
    own,
};

const COMMANDS: &[(&str, &str)] = &[
    (
        "/game new",
        "helps you choose a game, and opens its lobby. Join a side and press Start; the computer takes any empty side.",
    ),
    (
        "/game list",
        "shows your games, and opens their panels from anywhere.",
    ),
    ("/order", "takes typed orders, several separated by ;"),
    ("/plan", "leaves missions that play while you are away."),
    (
        "/odds",
        "gives the chances of an attack before you make it.",
    ),
    (
        "/rules",
        "teaches a game in one screen, or looks up a topic or clause.",
    ),
    (
        "/game report",
        "gives a battle report to step through in a browser, and at the end the luck record.",
    ),
    (
        "/me set",
        "has your time zone, quiet hours, away dates, DMs and text-only boards.",
    ),
    (
        "/game",
        "also has board, history, pace, pause, invite, leave, concede, ask and dispatch.",
    ),
    (
        "/scenario",
        "lists and shows scenarios, and takes your own.",
    ),
    ("/warband", "builds a force of your own to a points limit."),
    (
        "/campaign",
        "links battles into a war, as a story or on a map with hidden armies.",
    ),
    (
        "/umpire",
        "is the desk of whoever pressed Umpire in the lobby.",
    ),
    (
        "/roll",
        "rolls dice such as 3d6+2, 10d6 4+ or 2d6>=8: in any channel, in private or for an umpire.",
    ),
    (
        "/deck",
        "keeps playing cards, or a deck of your own, for any channel.",
    ),
    ("/server", "is for those who manage this server."),
    (
        "/privacy",
        "says what I keep and whom to tell of a problem. /me forget erases you.",
    ),
];

/// The forms of a ruleset's typed orders, in at most `limit` characters.
pub(crate) fn grammar(about: About, limit: usize) -> Text {
    let mut orders = sandtable_games::help(about);
    orders.push(("undo", "takes your last order back"));
    let lines = orders
        .into_iter()
        .map(|(typed, does)| text![code(typed), ": ", does]);
    super::pages(
        [text![bold(format!("Orders in {}", about.title))]]
            .into_iter()
            .chain(lines),
        limit,
    )
    .swap_remove(0)
}

/// With a ruleset in play, it also shows that game's typed orders.
pub(crate) fn help(playing: Option<&str>) -> Screen {
    let mut text = Text::from(
        "I am game master for tabletop wargames. The board is in each game's thread, and your secrets come by DM. Press Play on the table to open your panel; everything can be done with its buttons.",
    );
    text.paragraph(Text::joined(
        COMMANDS
            .iter()
            .map(|&(typed, does)| text![own(typed), " ", own(does)]),
        "\n",
    ));
    if let Some(kind) = kinds().find(|kind| Some(kind.about.id) == playing) {
        text.paragraph(grammar(kind.about, TEXT_LIMIT - text.width()));
    }
    Screen {
        title: "Sandtable".to_owned(),
        ..Screen::saying(text)
    }
}

/// The ruleset that was named, or that has the clause that was named, or that is in play.
pub(crate) fn ruleset_meant(
    named: Option<&str>,
    playing: Option<&str>,
    topic: Option<&str>,
    library: &Library,
) -> Result<Option<About>, Refusal> {
    let all = || kinds().map(|kind| kind.about);
    if let Some(name) = named {
        let names = all().flat_map(|about| [(about.id, about.id), (about.id, about.title)]);
        let id = words::find(name, "a ruleset", names)?;
        return Ok(all().find(|about| about.id == id));
    }
    let has_clause = |about: &About| {
        topic.is_some_and(|topic| {
            library
                .rulebook(about.id)
                .clauses()
                .any(|clause| words::same(clause.name, topic))
        })
    };
    Ok(all()
        .find(has_clause)
        .or_else(|| all().find(|about| Some(about.id) == playing)))
}

pub(crate) fn rules(
    library: &Library,
    named: Option<&str>,
    playing: Option<&str>,
    game: Option<&Game>,
    topic: Option<&str>,
) -> Result<Screen, Refusal> {
    let Some(about) = ruleset_meant(named, playing, topic, library)? else {
        let lines = RULESETS.iter().map(|kind| {
            let scenarios = library
                .scenarios()
                .iter()
                .filter(|listed| listed.ruleset == kind.about.id);
            text![
                code(kind.about.id),
                " ",
                bold(kind.about.title),
                format!(
                    ": {}",
                    prose::join(scenarios.map(|listed| &listed.title), ", ")
                )
            ]
        });
        let mut text = Text::joined(lines, "\n");
        text.paragraph(text![
            "Name one with ",
            code("/rules ruleset:"),
            " to learn it in one screen."
        ]);
        return Ok(Screen {
            title: "The games".to_owned(),
            ..Screen::saying(text)
        });
    };

    let book = library.rulebook(about.id);
    let topics = prose::join(book.topics().skip(1).map(|topic| topic.name), ", ");
    let query = prose::clip(topic.unwrap_or("How to play"), 100);
    let passages = book.look_up(&query);
    let (title, mut text) = match passages.as_slice() {
        [] => refuse!(
            "The rules of {} do not mention \"{query}\". The topics are: {topics}.",
            about.title
        ),
        [one] if !rulebook::is_clause(one.name) => {
            // Whoever names a ruleset is asking about all of it.
            let game = game.filter(|game| named.is_none() && game.rules.about().id == about.id);
            let has = |feature: &str| game.is_none_or(|game| game.rules.has(feature));
            let text = rulebook::tailor(one.text, has);
            (one.name, excerpt(text.lines().map(str::to_owned)))
        }
        several => (
            "rules",
            excerpt(
                several
                    .iter()
                    .map(|Passage { name, text }| format!("- **{name}** {text}")),
            ),
        ),
    };
    if topic.is_none() {
        text.paragraph(Span::Markdown(book.credit().to_owned()));
    }
    let footer = prose::clip(&format!("Topics: {topics}"), 600);
    Ok(Screen {
        title: format!("{}: {title}", about.title),
        footer,
        ..Screen::saying(text)
    })
}

/// As many parts of a page of rules as fit on a screen.
fn excerpt(parts: impl Iterator<Item = String>) -> Text {
    let mut markdown = String::new();
    for part in parts {
        if !markdown.is_empty() && prose::width(&markdown) + prose::width(&part) > TEXT_LIMIT - 200
        {
            return text![
                Span::Markdown(markdown),
                "\nThere is more. Look up a clause by its number, or a word."
            ];
        }
        markdown.extend([&prose::clip(&part, TEXT_LIMIT - 200), "\n"]);
    }
    Span::Markdown(markdown.trim_end().to_owned()).into()
}

pub(crate) fn how_to_play(game: &Game, library: &Library) -> Screen {
    let about = game.rules.about();
    let mut text = Text::joined(
        library
            .rulebook(about.id)
            .topics()
            .take(1)
            .map(|topic| rulebook::tailor(topic.text, |feature| game.rules.has(feature)))
            .map(Span::Markdown),
        "",
    );
    text.paragraph(bold(game.title()));
    text.line(prose::clip(
        game.rules.heading().briefing.trim(),
        TEXT_LIMIT - text.width(),
    ));
    let back = (game.record.stage == Stage::Running)
        .then(|| game.id.button("Back", Style::Main, Act::Play));
    super::titled(game, format!("{}: how to play", about.title), text).with(back)
}
