//! A player's panel: their news, their own picture of the board, and buttons.

mod buttons;
mod page;
mod preview;
mod team;

use sandtable_core::{Action, Choice, Menu, Scene, Seat, Viewer};
use sandtable_games::Perspective;

use self::{buttons::choice_rows, page::Page};
use super::{
    consent::wavering,
    framing,
    news::{illustrate, news},
    table::{standing, waiting_for},
    team::show_commands,
};
use crate::{
    Act, Button, Look, Motion, Screen, Span, Style, TEXT_LIMIT, Text,
    model::{
        clock::Now,
        game::Game,
        lessons::Lesson,
        record::{Call, Member},
        screen::{bold, text},
    },
};

/// The most steps with one choice that are skipped in a row.
const SKIPS: usize = 8;
const CARRY_ON: &str = "Carry on has your pieces go on as you last ordered them, turn after turn, until something needs you. Plan shows that, and changes it.";

pub(crate) struct Panel<'a> {
    game: &'a Game,
    member: &'a Member,
    now: Now,
    seat: Seat,
    draft: String,
    look: Look,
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
            look: Look::default(),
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

    pub fn draft(self, draft: &str, look: Look) -> Panel<'a> {
        Panel {
            draft: draft.to_owned(),
            look,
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
        let reminder = call
            .reminder
            .then_some("A reminder: your time for this move is nearly up.");
        let nudge = call
            .nudge
            .then_some("A friendly nudge: the game is waiting for you.");
        self.notice(reminder.or(nudge).map(str::to_owned))
    }

    fn viewer(&self) -> Viewer {
        self.member.viewer(self.seat)
    }

    fn button(&self, label: impl AsRef<str>, style: Style, act: Act) -> Button {
        self.game.id.button(label, style, act)
    }

    fn revision(&self) -> u32 {
        self.game.revision_for(self.member, self.seat)
    }

    fn is_due(&self) -> bool {
        self.game.record.is_moving() && self.game.record.deciding().contains(self.seat)
    }

    pub fn screen(self) -> Screen {
        self.teaching().0
    }

    /// The screen, and the lesson that is on it.
    pub fn teaching(mut self) -> (Screen, Option<Lesson>) {
        let (game, record) = (self.game, &self.game.record);
        let view = game.command_view(self.member, self.seat);
        let (status, mut scene) = (view.status(), view.scene());
        let menu = record.is_moving().then(|| self.menu(&*view)).flatten();
        let menu = menu.unwrap_or_else(|| Menu::new("", Vec::new()));
        let company = self.company();
        let page = Page::new(menu, &*view, self.look.page, choice_rows(&company));

        let mut closing = standing(game);
        if !self.is_due() && record.is_moving() {
            closing.paragraph(waiting_for(game, status.waiting));
            let is_computer = |seat| record.holders(seat).next().is_none();
            if !status.waiting.is_empty() && status.waiting.iter().all(is_computer) {
                closing.push(" It answers at once: tap Refresh.");
            }
        }
        closing.paragraph(page.menu.prompt.as_str());
        closing.line(self.team_status());
        closing.line(page.cautions(&*view));
        closing.line(self.ending_note(&page));
        let lesson = self.lesson(&page.menu);
        if let Some((words, _)) = lesson {
            closing.paragraph(words);
        }

        let mut text = self.lead.clone();
        if self.draft.is_empty() {
            text.paragraph(self.team_news());
            for message in &self.member.messages {
                message.draw(&mut scene, game, self.member);
            }
            closing.paragraph(self.deadline());
            if let Some(open) = record.proposal(Motion::Concede(self.member.side)) {
                closing.paragraph(wavering(game, open));
            }
            if record.proposal(Motion::Draw).is_some() {
                closing.paragraph("A draw is on offer, under More.");
            }
            if !self.member.notes.is_empty() {
                closing.paragraph(text![bold("Your notes: "), self.member.notes.as_str()]);
            }
            let reports = game.news(self.viewer(), self.member.news);
            text.paragraph(news(
                &reports,
                &format!("{closing}\n{}", status.caption),
                TEXT_LIMIT.saturating_sub(text.width() + closing.width() + 100),
            ));
            illustrate(&mut scene, &reports);
        }
        text.paragraph(closing);

        page.draw(&mut scene);
        let zooms = framing::frame(&mut scene, page.action(), self.look.zoom);
        let screen = Screen {
            text,
            rows: self.rows(&page, company, zooms),
            ..self.blank(&status.caption, scene)
        };
        (screen, lesson.map(|(_, lesson)| lesson))
    }

    /// The menu's lesson or, once the player has had that, the panel's own.
    fn lesson<'m>(&self, menu: &'m Menu<String>) -> Option<(&'m str, Lesson)> {
        let can_carry_on = self.draft.is_empty() && self.game.can_carry_on(self.member, self.seat);
        let lessons = [menu.lesson.as_str()].into_iter();
        (lessons.chain(can_carry_on.then_some(CARRY_ON)))
            .filter_map(|words| Some((words, Lesson::of(words)?)))
            .find(|&(_, lesson)| self.game.teaches(self.member, lesson))
    }

    /// The title, footer and picture.
    fn blank(&self, caption: &str, mut scene: Scene) -> Screen {
        let (game, name) = (self.game, self.game.seat_name(self.seat));
        framing::seen_by(&mut scene, Some(self.member.side));
        show_commands(&mut scene, game, self.member, self.seat);
        Screen {
            title: if self.is_due() && !self.member.is_ready(self.seat) {
                format!("{name}: your move")
            } else {
                format!("{name}: waiting")
            },
            footer: format!("{caption} · {}", game.name()),
            accent: game.rules.colours().paint(self.member.side),
            picture: Some(scene),
            ..Screen::default()
        }
    }

    /// The draft's menu, past any steps with one choice, or the first menu if the draft is stale.
    fn menu(&mut self, view: &dyn Perspective) -> Option<Menu<String>> {
        let Some(mut menu) = view
            .menu(&self.draft)
            .filter(|menu| self.draft.is_empty() || !menu.choices.is_empty())
        else {
            (self.draft, self.look) = Default::default();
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
}
