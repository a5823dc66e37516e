//! A player's panel: their news, their own picture of the board, and buttons.

use sandtable_core::{Action, Choice, Menu, Scene, Seat, Viewer, menu::Tone, scene::Mark};
use sandtable_games::Perspective;

use super::{
    consent::wavering,
    news::{illustrate, news},
    table::{standing, waiting_for},
};
use crate::{
    Act, Button, Motion, ROW_LIMIT, Screen, Span, Style, TEXT_LIMIT, Text,
    model::{
        clock::Now,
        game::Game,
        record::{Call, Member},
        screen::{bold, text},
    },
};

/// The most choices on one page.
const PAGE: usize = 15;
/// The most choices that stay in sight on every page.
const FINISHERS: usize = 2;
/// The most steps with one choice that are skipped in a row.
const SKIPS: usize = 8;

pub(crate) struct Panel<'a> {
    game: &'a Game,
    member: &'a Member,
    now: Now,
    seat: Seat,
    draft: String,
    page: usize,
    /// What is said before anything else.
    lead: Text,
}

impl<'a> Panel<'a> {
    pub fn of(game: &'a Game, member: &'a Member, now: Now) -> Panel<'a> {
        let seat = game
            .seat_for(member)
            .expect("a member of a running game has a seat");
        Panel {
            game,
            member,
            now,
            seat,
            draft: String::new(),
            page: 0,
            lead: Text::default(),
        }
    }

    /// Opens at this seat, if it is the member's.
    pub fn at(self, seat: Seat) -> Panel<'a> {
        Panel {
            seat: self
                .member
                .seats
                .iter()
                .find(|&held| held == seat)
                .unwrap_or(self.seat),
            ..self
        }
    }

    /// Stays with the seat that has just acted, unless it is done and another of the member's is not.
    pub fn after(self, seat: Seat) -> Panel<'a> {
        let deciding = self.game.record.deciding();
        if deciding.contains(seat) || !deciding.meets(self.member.seats) {
            self.at(seat)
        } else {
            self
        }
    }

    pub fn draft(self, draft: &str, page: u16) -> Panel<'a> {
        Panel {
            draft: draft.to_owned(),
            page: page.into(),
            ..self
        }
    }

    pub fn notice(mut self, notice: Option<String>) -> Panel<'a> {
        self.lead.paragraph(Text::joined(notice.map(bold), ""));
        self
    }

    /// For a newcomer to a running game.
    pub fn briefing(mut self) -> Panel<'a> {
        self.lead
            .paragraph(self.game.rules.heading().briefing.trim());
        self.lead
            .paragraph("Under More are how to play, and all that your side has been told so far.");
        self
    }

    pub fn calling(self, call: Call) -> Panel<'a> {
        self.notice(
            call.reminder
                .then(|| "A reminder: your time for this move is nearly up.".to_owned()),
        )
    }

    fn viewer(&self) -> Viewer {
        self.member.viewer(self.seat)
    }

    fn button(&self, label: impl AsRef<str>, style: Style, act: Act) -> Button {
        self.game.id.button(label, style, act)
    }

    pub fn screen(mut self) -> Screen {
        let (game, record) = (self.game, &self.game.record);
        let view = game.seen_by(self.viewer());
        let (status, mut scene) = (view.status(), view.scene());
        let menu = record.is_moving().then(|| self.menu(&*view)).flatten();
        let is_due = record.is_moving() && record.deciding().contains(self.seat);

        let mut closing = standing(game);
        if !is_due && record.is_moving() {
            closing.paragraph(waiting_for(game, status.waiting));
        }
        if let Some(menu) = &menu {
            closing.paragraph(menu.prompt.as_str());
            closing.paragraph(menu.lesson.as_str());
        }
        let mut text = self.lead.clone();
        if self.draft.is_empty() {
            closing.paragraph(self.deadline());
            if let Some(open) = record.proposal(Motion::Concede(self.member.side)) {
                closing.paragraph(wavering(game, open));
            }
            let reports = game.news(self.viewer(), self.member.news);
            text.paragraph(news(
                &reports,
                TEXT_LIMIT.saturating_sub(text.width() + closing.width() + 100),
            ));
            illustrate(&mut scene, &reports);
        }
        text.paragraph(closing);

        let rows = match menu {
            Some(menu) => self.choices(menu, &*view, &mut scene, is_due),
            None => vec![self.controls(Vec::new(), None, false)],
        };
        let name = game.seat_name(self.seat);
        Screen {
            title: if is_due {
                format!("{name}: your move")
            } else {
                format!("{name}: waiting")
            },
            footer: format!("{} · {}", status.caption, game.name()),
            accent: self.game.rules.colours().paint(self.member.side),
            picture: Some(scene),
            text,
            rows,
            ..Screen::default()
        }
    }

    /// The draft's menu, past any steps with one choice, or the first menu if the draft is stale.
    fn menu(&mut self, view: &dyn Perspective) -> Option<Menu<String>> {
        let Some(mut menu) = view
            .menu(&self.draft)
            .filter(|menu| self.draft.is_empty() || !menu.choices.is_empty())
        else {
            (self.draft, self.page) = (String::new(), 0);
            self.lead.paragraph(bold(
                "That choice is no longer open. This is how things stand now.",
            ));
            return view.menu("");
        };
        for _ in (0..SKIPS)
            .filter(|_| !self.draft.is_empty())
            .collect::<Vec<_>>()
        {
            let [
                Choice {
                    action: Action::Draft(only),
                    ..
                },
            ] = menu.choices.as_slice()
            else {
                break;
            };
            self.draft.clone_from(only);
            menu = Menu {
                back: menu.back,
                ..view.menu(&self.draft)?
            };
        }
        Some(menu)
    }

    fn deadline(&self) -> Text {
        let record = &self.game.record;
        // Games that belong to no server are played without clocks.
        let decision = record.seats[self.seat.index()]
            .decision
            .as_ref()
            .filter(|_| record.is_moving() && record.server.is_some());
        decision.map_or(Text::default(), |decision| {
            let deadline = decision
                .deadline
                .unwrap_or(decision.deadline_from(self.now.moment, record.pace));
            text!["Deadline: ", Span::Time(self.now.unix_of(deadline)), "."]
        })
    }

    /// The rows of buttons for one page of a menu, with that page lettered on the picture.
    fn choices(
        &self,
        menu: Menu<String>,
        view: &dyn Perspective,
        scene: &mut Scene,
        is_due: bool,
    ) -> Vec<Vec<Button>> {
        let mut choices = menu.choices;
        let finishers: Vec<_> = choices
            .extract_if(.., |choice| choice.tone == Tone::Finish)
            .take(FINISHERS)
            .collect();
        let pages = choices.len().div_ceil(PAGE).max(1);
        let page = self.page % pages;

        let (mut marks, mut focus, mut letters) = (menu.marks, menu.focus, 'A'..='Z');
        let mut buttons: Vec<Button> = Vec::new();
        for choice in choices.into_iter().skip(page * PAGE).take(PAGE) {
            let (spot, label) = (choice.spot, choice.label.clone());
            let mut button = self.choice(choice, view);
            if buttons.iter().any(|other| other.id == button.id) {
                continue;
            }
            if let Some((at, letter)) = spot.and_then(|at| Some((at, letters.next()?))) {
                marks.push(Mark::Letter { at, letter, label });
                focus.extend((!focus.is_empty()).then_some(at));
                button.label =
                    sandtable_core::prose::clip(&format!("{letter} · {}", button.label), 80);
            }
            buttons.push(button);
        }
        if !focus.is_empty() {
            scene.boards.truncate(1);
        }
        if let Some(board) = scene.boards.first_mut() {
            board.marks.extend(marks);
            board.focus = focus;
        }

        let mut last: Vec<Button> = finishers
            .into_iter()
            .map(|choice| self.choice(choice, view))
            .collect();
        if pages > 1 {
            let next = Act::Menu(self.seat, self.draft.clone(), ((page + 1) % pages) as u16);
            last.push(self.button(
                format!("Other choices ({} of {pages})", page + 1),
                Style::Plain,
                next,
            ));
        }
        let (mut seats, mut last) = (
            self.other_seats(),
            self.controls(last, Some(menu.back), is_due),
        );
        if is_due && self.draft.is_empty() && self.game.has_hints() {
            let hint = self.button("Hint", Style::Plain, Act::Hint(self.seat));
            if last.len() < ROW_LIMIT {
                last.insert(last.len() - 1, hint);
            } else if seats.len() < ROW_LIMIT {
                seats.push(hint);
            }
        }
        let free_rows = ROW_LIMIT - 1 - usize::from(!seats.is_empty());
        let mut rows: Vec<Vec<Button>> = buttons
            .chunks(buttons.len().div_ceil(free_rows).max(3))
            .map(<[Button]>::to_vec)
            .collect();
        rows.extend([seats, last]);

        // A ruleset may offer one thing in two places, and no two buttons may share an id.
        let mut ids = std::collections::HashSet::new();
        rows.iter_mut()
            .for_each(|row| row.retain(|button| ids.insert(button.id.clone())));
        rows.retain(|row| !row.is_empty());
        rows
    }

    fn choice(&self, choice: Choice<String>, view: &dyn Perspective) -> Button {
        let style = match choice.tone {
            Tone::Plain => Style::Plain,
            Tone::Main => Style::Main,
            Tone::Finish => Style::Go,
        };
        match choice.action {
            Action::Draft(draft) => {
                self.button(choice.label, style, Act::Menu(self.seat, draft, 0))
            }
            Action::Order(order) => {
                let odds = view
                    .odds(&order)
                    .ok()
                    .flatten()
                    .map_or(String::new(), |odds| format!(" · {}", odds.brief()));
                self.button(
                    choice.label + &odds,
                    style,
                    Act::Do(self.seat, self.revision(), order),
                )
            }
        }
    }

    fn revision(&self) -> u32 {
        self.game.record.seats[self.seat.index()].revision
    }

    /// A button for each of the member's other seats.
    fn other_seats(&self) -> Vec<Button> {
        let others = self
            .member
            .seats
            .without(self.seat)
            .iter()
            .filter(|_| self.draft.is_empty())
            .take(ROW_LIMIT);
        let button = |seat| {
            let done = if self.game.record.deciding().contains(seat) {
                ""
            } else {
                " (done)"
            };
            self.button(
                format!("Switch to {}{done}", self.game.seat_name(seat)),
                Style::Plain,
                Act::Menu(seat, String::new(), 0),
            )
        };
        others.map(button).collect()
    }

    /// The last row: these buttons, and then the panel's own.
    fn controls(&self, mut row: Vec<Button>, back: Option<String>, is_due: bool) -> Vec<Button> {
        let record = &self.game.record;
        if let Some(back) = back.filter(|_| !self.draft.is_empty()) {
            row.push(self.button("Back", Style::Plain, Act::Menu(self.seat, back, 0)));
            return row;
        }
        if record.pause.is_some() {
            row.push(self.button("Resume", Style::Main, Act::Resume));
        } else if record.is_moving() && record.undo.iter().any(|&(seat, _)| seat == self.seat) {
            row.push(self.button("Undo", Style::Plain, Act::Undo(self.seat, self.revision())));
        } else if !is_due {
            row.push(self.button("Refresh", Style::Plain, Act::Play));
        }
        row.push(self.button("More", Style::Plain, Act::More));
        row
    }
}
