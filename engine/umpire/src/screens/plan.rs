//! A player's plan: an arrow and a sentence for each piece, and the buttons that change it.

use sandtable_core::{
    Action, Choice, Menu, Scene, Seat,
    menu::{self, Badge},
    prose,
    scene::{Look, Mark},
};
use sandtable_games::Perspective;
use sandtable_plans::{Alarms, Edit, TYPED_LIMIT, Wake, Watch};

use super::framing;
use crate::{
    Act, Button, Field, Form, PlanAct, ROW_LIMIT, Screen, Style, Text,
    model::{game::Game, record::Member, screen::bold},
};

/// The most choices on a page, which leaves a row for Back.
const ROOM: usize = (ROW_LIMIT - 1) * ROW_LIMIT;
/// The room in a message for the missions, and for the queue.
const MISSIONS_LIMIT: usize = 1000;
const QUEUE_LIMIT: usize = 300;

pub(crate) struct PlanPage<'a> {
    game: &'a Game,
    member: &'a Member,
    seat: Seat,
    view: Box<dyn Perspective>,
}

impl<'a> PlanPage<'a> {
    pub fn of(game: &'a Game, member: &'a Member, seat: Seat) -> PlanPage<'a> {
        let view = game.command_view(member, seat);
        PlanPage {
            game,
            member,
            seat,
            view,
        }
    }

    /// The page for a draft, or the first if that is stale.
    pub fn screen(&self, draft: &str, number: u16) -> Screen {
        let (game, plan) = (self.game, self.game.plan(self.seat));
        let Some(menu) = sandtable_plans::menu(&*self.view, plan, self.alarms(), draft) else {
            return self.screen("", 0);
        };
        let count = menu.choices.len().div_ceil(ROOM).max(1);
        let number = usize::from(number) % count;
        let shown: Vec<_> = menu.choices.iter().skip(number * ROOM).take(ROOM).collect();
        let mut letters = 'A'..='Z';
        let badge = |choice: &&Choice<Edit>| Badge {
            letter: choice.is_lettered().then(|| letters.next()).flatten(),
            ..Badge::default()
        };
        let badges: Vec<Badge> = shown.iter().map(badge).collect();
        let labels = menu::labels(shown.iter().copied().zip(&badges));

        let button = |(choice, label): (&&Choice<Edit>, String)| {
            let act = match &choice.action {
                Action::Draft(draft) => PlanAct::Menu(self.seat, draft.clone(), 0),
                Action::Order(edit) => PlanAct::Edit(self.seat, edit.clone()),
            };
            self.button(label, Style::Plain, act)
        };
        let mut buttons: Vec<Button> = shown.iter().zip(labels).map(button).collect();
        let mut last = Vec::new();
        if draft.is_empty() {
            let form = PlanAct::Queue(self.seat, String::new());
            buttons.push(self.button("Queue orders…", Style::Plain, form));
            last = self.switches();
        } else {
            let next = PlanAct::Menu(self.seat, draft.to_owned(), ((number + 1) % count) as u16);
            let label = format!("Other choices ({} of {count})", number + 1);
            last.extend((count > 1).then(|| self.button(label, Style::Plain, next)));
            let back = PlanAct::Menu(self.seat, menu.back.clone(), 0);
            last.push(self.button("Back", Style::Plain, back));
        }
        let panel = Act::Menu(self.seat, String::new(), 0);
        last.push(game.id.button("To the game", Style::Plain, panel));
        let width = buttons.len().div_ceil(ROW_LIMIT - 1).max(3);
        let rows = buttons.chunks(width).map(<[Button]>::to_vec);

        let mut text = self.account();
        text.paragraph(menu.prompt.as_str());
        let letter = |(choice, badge): (&&Choice<Edit>, &Badge)| {
            Some(Mark::Letter {
                at: choice.spot?,
                letter: badge.letter?,
                label: choice.label.clone(),
            })
        };
        Screen {
            title: format!("{}: your plan", game.seat_name(self.seat)),
            text,
            footer: format!("{} · {}", self.view.status().caption, game.name()),
            accent: game.rules.colours().paint(self.member.side),
            picture: Some(self.picture(&menu, shown.iter().zip(&badges).filter_map(letter))),
            rows: rows.chain([last]).collect(),
            ..Screen::default()
        }
    }

    pub fn queue_form(&self) -> Screen {
        let label = "Orders for your next phase";
        let hint = "As in /order, with ; between them. They replace any that are queued.";
        let write = self.button(
            "Write",
            Style::Main,
            PlanAct::Queue(self.seat, String::new()),
        );
        let back = self.button(
            "Back",
            Style::Plain,
            PlanAct::Menu(self.seat, String::new(), 0),
        );
        let fields = vec![Field {
            label: label.to_owned(),
            hint: hint.to_owned(),
            text: (self.member.watch(self.seat)).map_or(String::new(), |it| it.queue.join("; ")),
            limit: TYPED_LIMIT - "queue ".len(),
            is_optional: false,
        }];
        let title = self.game.name();
        Screen {
            form: Some(Form { title, fields }),
            ..super::about(self.game, format!("{label}. {hint}")).with([write, back])
        }
    }

    fn alarms(&self) -> Alarms {
        let current = self.member.watch(self.seat).map(|it| it.alarms);
        current.or(self.member.alarms).unwrap_or_default()
    }

    fn button(&self, label: impl AsRef<str>, style: Style, act: PlanAct) -> Button {
        self.game.id.button(label, style, Act::Plan(act))
    }

    /// The buttons that switch the whole plan on and off.
    fn switches(&self) -> Vec<Button> {
        let (game, seat) = (self.game, self.seat);
        let watch = self.member.watch(seat);
        let has_missions = !game.plan(seat).missions().is_empty();
        let has_work = has_missions || watch.is_some_and(|it| !it.queue.is_empty());
        let revision = game.revision_for(self.member, seat);
        let run = |label, edit| self.button(label, Style::Go, PlanAct::Run(seat, revision, edit));
        let edit = |label, style, edit| self.button(label, style, PlanAct::Edit(seat, edit));

        let start = match game.is_in_phase(seat) {
            true => Some("Play this phase by it"),
            false => watch
                .is_none_or(|it| it.woken().is_some())
                .then_some("Switch on"),
        };
        let buttons = [
            start.filter(|_| has_work).map(|it| run(it, Edit::Start)),
            (game.can_carry_on(self.member, seat)).then(|| run("Carry on", Edit::CarryOn)),
            watch.map(|_| edit("Switch off", Style::Plain, Edit::Stop)),
            has_missions.then(|| edit("Drop all missions", Style::Danger, Edit::Clear)),
        ];
        buttons.into_iter().flatten().collect()
    }

    /// Whether it is on, what it will do and when it will stop.
    fn account(&self) -> Text {
        let (watch, drill) = (self.member.watch(self.seat), self.view.drill());
        let sentences = self.game.plan(self.seat).sentences(&*self.view);
        let mut holders = self.game.record.holders(self.seat);
        let state = match watch.map(|watch| watch.woken()) {
            None if sentences.is_empty() => "You have no plan.".to_owned(),
            None => "Your plan is off.".to_owned(),
            Some(Some(Wake(why))) => format!("You will be called for your next phase. {why}"),
            Some(None) if holders.any(|mate| mate.watch(self.seat).is_none()) => {
                "Your plan will play your pieces once your team-mates have played theirs."
                    .to_owned()
            }
            Some(None) => "Your plan will play your next phase.".to_owned(),
        };

        let mut text = Text::from(bold(state));
        if watch.is_none() && sentences.is_empty() {
            text.paragraph("A plan plays your phases while you are away, and calls you when it matters. The enemy cannot read it.");
        }
        if let Some(watch) = watch.filter(|watch| !watch.queue.is_empty()) {
            let orders = prose::clip(&watch.queue.join("; "), QUEUE_LIMIT);
            text.paragraph(format!("Queued: {orders}"));
        }
        text.paragraph(prose::clip(&sentences.join("\n"), MISSIONS_LIMIT));
        let alarms = watch.map_or(self.alarms(), Watch::alarms_in_force);
        text.paragraph(alarms.sentence(drill));
        text
    }

    fn picture(&self, menu: &Menu<Edit>, letters: impl Iterator<Item = Mark>) -> Scene {
        let mut scene = self.view.scene();
        framing::seen_by(&mut scene, Some(self.member.side));
        if let Some(board) = scene.boards.first_mut() {
            let arrows = self.game.plan(self.seat).marks(&*self.view);
            board.marks.extend(arrows.into_iter().chain(letters));
            for counter in &mut board.counters {
                // A plan is for later phases, in which every piece is fresh.
                (counter.states).retain(|look| ![Look::Selected, Look::Spent].contains(look));
                let is_subject = menu.piece.as_ref() == Some(&counter.tag);
                counter.states.extend(is_subject.then_some(Look::Selected));
            }
        }
        scene
    }
}
