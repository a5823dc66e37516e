//! All that waits for the umpire, a page at a time: missing orders, fights and letters.

use sandtable_core::{
    Scene, Viewer,
    fight::Fight,
    prose,
    scene::{Ink, Mark},
};

use super::{button, held_buttons};
use crate::{
    Act, Button, Desk, DeskForm, ROW_LIMIT, Screen, Span, Style, TEXT_LIMIT, Text, Zoom,
    model::{
        clock::Now,
        desk::Letter,
        game::Game,
        screen::{bold, text},
    },
    screens::{
        framing::{self, Frame},
        paged, pages, seat_names,
        table::{seat_and_players, standing},
        titled,
    },
};

/// The most characters of the list of missing orders, and of a fight's pieces and of its result.
const MISSING: usize = 900;
const FIGHT_LINES: usize = 700;
const FIGHT_RESULT: usize = 500;
/// The rows that a page has for its fights and letters.
const ITEM_ROWS: usize = 3;

/// A fight or a letter.
struct Item<'f> {
    text: Text,
    buttons: Vec<Button>,
    fight: Option<&'f Fight>,
}

/// Its items, and their buttons in rows. No item's buttons are parted.
#[derive(Default)]
struct Page<'f> {
    text: Text,
    rows: Vec<Vec<Button>>,
    fights: Vec<&'f Fight>,
}

/// The desk, after a line on what the umpire has just done.
pub(crate) fn inbox(game: &Game, done: &str, page: u16, now: Now) -> Screen {
    let (record, fights) = (&game.record, game.truth.fights());
    let mut letters = Vec::from_iter(&record.desk.letters);
    letters.sort_by_key(|letter| (!letter.is_waiting(), letter.due, letter.number));
    let items = (fights.iter().map(|fight| fight_item(game, fight)))
        .chain(letters.iter().map(|letter| letter_item(game, letter, now)));

    let mut text = Text::joined((!done.is_empty()).then(|| bold(done)), "");
    text.paragraph(summary(game, fights.len(), now));
    // The room does not depend on `done`, so that a page's number always means the same.
    let mut pages = paginate(items, TEXT_LIMIT - MISSING - 700);
    let (count, number) = (pages.len(), usize::from(page).min(pages.len() - 1));
    let page = pages.swap_remove(number);
    text.paragraph(page.text);

    let plain = |label: &str, act| button(game, label, Style::Plain, act);
    let next = format!("Next page ({} of {count})", number + 1);
    let next = (count > 1).then(|| plain(&next, Desk::Page(((number + 1) % count) as u16)));
    let has_proposals = fights.iter().any(|fight| fight.proposal.is_some());
    let accept = has_proposals.then(|| button(game, "Accept all", Style::Main, Desk::Accept(None)));
    let hold = match record.desk.holds_reports {
        true => plain("Stop holding reports", Desk::Hold(false)),
        false => plain("Hold reports", Desk::Hold(true)),
    };
    let screen = Screen {
        rows: page.rows,
        picture: (!page.fights.is_empty()).then(|| battlefield(game, &page.fights)),
        ..titled(game, "The umpire's desk", text)
    };
    screen
        .with(next.into_iter().chain(accept).chain(held_buttons(game)))
        .with([
            plain("Rule…", Desk::Form(DeskForm::Rulings, Vec::new())),
            plain("Whisper…", Desk::Form(DeskForm::Whisper, Vec::new())),
            plain("See the truth", Desk::See(None)),
            plain("Log", Desk::Log(0)),
            hold,
        ])
}

/// Where the game stands, and whom it waits for.
fn summary(game: &Game, fights: usize, now: Now) -> Text {
    let (record, caption) = (&game.record, game.seen_by(Viewer::Umpire).status().caption);
    let mut text = Text::from(format!("{caption}, step {}.", record.step));
    if record.pause.is_some() {
        text.paragraph(standing(game));
    }
    if record.is_held() {
        let lines = prose::count(game.held_lines().len(), "line", "lines");
        text.line(text![
            bold("Held reports"),
            format!(": {lines}. Play waits until you publish.")
        ]);
    }
    let letters = record.desk.letters.len();
    let counts = [(fights, "fight", "fights"), (letters, "letter", "letters")].into_iter();
    let counts = counts
        .filter(|it| it.0 > 0)
        .map(|(n, one, many)| prose::count(n, one, many));
    if fights + letters > 0 {
        text.line(format!("On the desk: {}.", prose::list(counts, "and")));
    }

    let missing = record.deciding().iter().map(|seat| {
        let (mut line, decision) = (
            seat_and_players(game, seat),
            &record.seats[seat.index()].decision,
        );
        if let Some(deadline) = decision.as_ref().and_then(|decision| decision.deadline) {
            line.push(text![", due ", Span::Time(now.unix_of(deadline))]);
        }
        line
    });
    if !record.deciding().is_empty() {
        let mut missing = pages(missing, MISSING);
        text.paragraph(bold("Missing orders"));
        text.line(match missing.len() {
            1 => missing.remove(0),
            _ => seat_names(game, record.deciding()).into(),
        });
    }
    text
}

fn paginate<'f>(items: impl Iterator<Item = Item<'f>>, room: usize) -> Vec<Page<'f>> {
    let mut pages = vec![Page::default()];
    for item in items {
        let shares_row = |page: &Page| {
            let last = page.rows.last();
            last.is_some_and(|row| row.len() + item.buttons.len() <= ROW_LIMIT)
        };
        let page = &pages[pages.len() - 1];
        let is_full = page.rows.len() == ITEM_ROWS && !shares_row(page);
        if is_full || !page.text.is_empty() && page.text.width() + item.text.width() > room {
            pages.push(Page::default());
        }
        let page = pages.last_mut().expect("there is a first");
        if !shares_row(page) {
            page.rows.push(Vec::new());
        }
        page.rows
            .last_mut()
            .expect("one was added")
            .extend(item.buttons);
        page.text.paragraph(item.text);
        page.fights.extend(item.fight);
    }
    pages
}

fn fight_buttons(game: &Game, fight: &Fight) -> Vec<Button> {
    let (number, form) = (fight.number, DeskForm::Fight(fight.number));
    let accept = button(
        game,
        format!("Accept fight {number}"),
        Style::Main,
        Desk::Accept(Some(number)),
    );
    let style = if fight.proposal.is_some() {
        Style::Plain
    } else {
        Style::Main
    };
    let settle = button(
        game,
        format!("Settle fight {number}…"),
        style,
        Desk::Form(form, Vec::new()),
    );
    let accept = fight.proposal.as_ref().map(|_| accept);
    accept.into_iter().chain([settle]).collect()
}

fn fight_item<'f>(game: &Game, fight: &'f Fight) -> Item<'f> {
    let (number, lines) = (fight.number, fight.lines.join("\n"));
    let mut text = Text::from(bold(format!("Fight {number}. {}", fight.title)));
    text.line(prose::clip(&lines, FIGHT_LINES));
    let proposal = fight.proposal.as_deref().unwrap_or_default();
    if !proposal.is_empty() {
        text.line(text![
            bold("Proposed"),
            ": ",
            prose::clip(proposal, FIGHT_RESULT)
        ]);
    }

    let mut buttons = fight_buttons(game, fight);
    if prose::width(&lines) > FIGHT_LINES || prose::width(proposal) > FIGHT_RESULT {
        let label = format!("All of fight {number}");
        buttons.push(button(game, label, Style::Plain, Desk::Fight(number, 0)));
    }
    Item {
        text,
        buttons,
        fight: Some(fight),
    }
}

fn letter_item<'f>(game: &Game, letter: &Letter, now: Now) -> Item<'f> {
    let (number, addressee) = (letter.number, letter.addressee());
    let kind = addressee.map_or("question".to_owned(), |to| {
        format!("dispatch to {}", game.party_name(to))
    });
    let mut text = text![
        bold(format!("Letter {number}")),
        format!(", a {kind} from ")
    ];
    text.push(match letter.sender {
        Some(seat) => text![format!("{} (", game.seat_name(seat)), &letter.author, ")"],
        None => text![&letter.author],
    });
    text.push(format!(": “{}”", letter.text));
    if let Some(taker) = letter.taken_by {
        text.push(format!(" It goes to {} instead.", game.party_name(taker)));
    }
    match (letter.arrives, letter.due) {
        (Some(at), _) => text.push(text![" It arrives ", Span::Time(now.unix_of(at)), "."]),
        (_, Some(_)) if letter.due <= game.truth.courier_turn() => {
            text.push(" It arrives with these reports.");
        }
        (_, Some(turn)) => text.push(format!(" It arrives in turn {turn}.")),
        (None, None) => {}
    }

    let form = Desk::Form(DeskForm::Letter(number), Vec::new());
    let deliver = Desk::Deliver {
        letter: number,
        text: None,
        minutes: 0,
    };
    let deliver = button(game, format!("Deliver {number}"), Style::Main, deliver);
    let mut buttons =
        Vec::from_iter((addressee.is_some() && letter.is_waiting()).then_some(deliver));
    buttons.extend([
        match addressee {
            Some(_) => button(game, format!("Change letter {number}…"), Style::Plain, form),
            None => button(game, format!("Answer {number}…"), Style::Main, form),
        },
        button(
            game,
            format!("Lose letter {number}"),
            Style::Danger,
            Desk::Lose { letter: number },
        ),
    ]);
    Item {
        text,
        buttons,
        fight: None,
    }
}

/// The truth, framed around some fights.
fn battlefield(game: &Game, fights: &[&Fight]) -> Scene {
    let mut scene = game.seen_by(Viewer::Umpire).scene();
    let cells: Vec<_> = fights.iter().flat_map(|it| &it.cells).copied().collect();
    let frame = Frame {
        focus: cells.iter().map(|&cell| cell.into()).collect(),
        ..Frame::default()
    };
    framing::frame(&mut scene, frame, Zoom::Action);
    if let Some(board) = scene.boards.first_mut() {
        let ink = Ink::Harm;
        board.marks.push(Mark::Zone { cells, ink });
    }
    scene
}

/// All of a fight that is too long for the inbox.
pub(crate) fn fight(game: &Game, fight: &Fight, page: u16) -> Screen {
    let proposal = fight
        .proposal
        .iter()
        .flat_map(|it| it.split_inclusive(". "));
    let lines = fight.lines.iter().map(String::as_str).chain(proposal);
    let lines = lines.map(|line| prose::clip(line, TEXT_LIMIT / 2).into());
    let (number, labels) = (fight.number, ["Next", "Previous"]);
    let title = format!("Fight {number}. {}", fight.title);
    let turn = |page| Act::Desk(Desk::Fight(number, page));
    let screen = Screen {
        picture: Some(battlefield(game, &[fight])),
        ..paged(game, &title, pages(lines, TEXT_LIMIT), page, labels, turn)
    };
    screen.with(fight_buttons(game, fight))
}
