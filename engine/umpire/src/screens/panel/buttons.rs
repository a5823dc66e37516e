//! A panel's rows: its choices, the member's other seats, its tools and its last row.

use std::collections::HashSet;

use sandtable_core::{
    Action, Choice,
    menu::{self, Badge, CLOSES, LABEL_LIMIT, Tone},
    prose,
};
use sandtable_plans::Edit;

use super::{Panel, page::Page};
use crate::{
    Act, Button, Look, PlanAct, ROW_LIMIT, Style, Tap, Text, Zoom, screens::letters::reply_button,
};

/// How many rows the choices have, beside those for other seats and players.
pub(super) fn choice_rows(company: &[Button]) -> usize {
    ROW_LIMIT - 2 - company.len().div_ceil(ROW_LIMIT)
}

impl Panel<'_> {
    /// The buttons for the member's other seats, their letters and their team.
    pub(super) fn company(&self) -> Vec<Button> {
        if !self.draft.is_empty() {
            return Vec::new();
        }
        let letters = self.letters();
        let seats = self.other_seats(ROW_LIMIT - letters.len());
        [seats, letters, self.team_buttons()].concat()
    }

    /// Dispatch, where commanders or couriers make it a part of the game, and Reply.
    fn letters(&self) -> Vec<Button> {
        let (game, seat) = (self.game, self.seat);
        let write = Act::Send(seat, String::new(), String::new());
        let write = (game.has_commanders() || game.shown.courier_turn().is_some())
            .then(|| self.button("Dispatch", Style::Plain, write));
        let letter = game.dispatch_to_answer(seat, self.member.news);
        let reply = letter.map(|letter| reply_button(game, seat, letter));
        write.into_iter().chain(reply).collect()
    }

    pub(super) fn rows(
        &self,
        page: &Page,
        company: Vec<Button>,
        zooms: Vec<(String, Zoom)>,
    ) -> Vec<Vec<Button>> {
        let choices = self.choices(page);
        let width = choices.len().div_ceil(choice_rows(&company)).max(3);
        let mut rows: Vec<Vec<Button>> = choices.chunks(width).map(<[Button]>::to_vec).collect();
        rows.extend(company.chunks(ROW_LIMIT).map(<[Button]>::to_vec));
        rows.extend([self.tools(page, zooms), self.last_row(page)]);

        // A ruleset may offer one thing in two places, and no two buttons may share an id.
        let mut ids = HashSet::new();
        for row in &mut rows {
            row.retain(|button| ids.insert(button.id.clone()));
        }
        rows.retain(|row| !row.is_empty());
        rows
    }

    /// This page again, seen another way.
    fn again(&self, label: impl AsRef<str>, look: Look) -> Button {
        self.button(
            label,
            Style::Plain,
            Act::Look(self.seat, self.draft.clone(), look),
        )
    }

    /// The order that ends the phase, if it is to follow this choice in the same tap.
    fn sequel<'p>(&self, page: &'p Page, choice: &Choice<String>) -> Option<&'p String> {
        let is_wanted = self.look.ends.unwrap_or(choice.is_last);
        let closing = page.menu.closing.as_ref();
        closing.filter(|_| is_wanted && matches!(choice.action, Action::Order(_)))
    }

    fn ends_phase(&self, page: &Page) -> bool {
        let mut choices = page.choices.iter();
        choices.any(|(choice, _)| self.sequel(page, choice).is_some())
    }

    pub(super) fn ending_note(&self, page: &Page) -> Text {
        match (self.ends_phase(page), self.look.ends) {
            (false, _) => Text::default(),
            (true, None) => {
                format!("{CLOSES} leaves nothing to do, so it ends your phase too.").into()
            }
            (true, Some(_)) => format!("{CLOSES} ends your phase too.").into(),
        }
    }

    fn choices(&self, page: &Page) -> Vec<Button> {
        let badged = |(choice, badge): &(Choice<String>, Badge)| Badge {
            closes: self.sequel(page, choice).is_some(),
            ..badge.clone()
        };
        let badges: Vec<Badge> = page.choices.iter().map(badged).collect();
        let labels = menu::labels(page.choices.iter().map(|(choice, _)| choice).zip(&badges));

        let button = |((choice, badge), label): (&(Choice<String>, Badge), String)| {
            let is_sensible = badge.odds.as_ref().is_none_or(|odds| odds.is_sensible());
            let style = match choice.tone {
                Tone::Main if is_sensible => Style::Main,
                Tone::Main | Tone::Plain => Style::Plain,
                Tone::Finish => Style::Go,
            };
            let act = match (&choice.action, self.sequel(page, choice)) {
                (Action::Draft(draft), _) => Act::Menu(self.seat, draft.clone(), 0),
                (Action::Order(order), None) => {
                    Act::Do(self.seat, self.stamp(order), order.clone())
                }
                (Action::Order(order), Some(end)) => {
                    self.tap(Tap::Finish, format!("{order}; {end}"))
                }
            };
            self.button(label, style, act)
        };
        let mut buttons: Vec<Button> = page.choices.iter().zip(labels).map(button).collect();
        if let (number, count @ 2..) = page.number {
            let next = Act::Menu(self.seat, self.draft.clone(), ((number + 1) % count) as u16);
            let label = format!("Other choices ({} of {count})", number + 1);
            buttons.push(self.button(label, Style::Plain, next));
        }
        buttons
    }

    pub(super) fn tap(&self, tap: Tap, order: String) -> Act {
        Act::Give(tap, self.seat, self.stamp(&order), order)
    }

    fn stamp(&self, orders: &str) -> u32 {
        self.game.stamp(self.member, self.seat, orders)
    }

    /// A button for each of the member's next few seats, going round.
    fn other_seats(&self, most: usize) -> Vec<Button> {
        let mut others = Vec::from_iter(self.member.seats.without(self.seat).iter());
        if others.len() > most {
            others.sort_by_key(|&seat| seat < self.seat);
        }
        let others = others.into_iter().take(most);
        let button = |seat| {
            let is_done = !self.game.record.deciding().contains(seat);
            let done = if is_done { " (done)" } else { "" };
            let name = prose::clip(self.game.seat_name(seat), LABEL_LIMIT - 17);
            let act = Act::Menu(seat, String::new(), 0);
            self.button(format!("Switch to {name}{done}"), Style::Plain, act)
        };
        others.map(button).collect()
    }

    /// Ways of looking, which change nothing.
    fn tools(&self, page: &Page, zooms: Vec<(String, Zoom)>) -> Vec<Button> {
        let (seat, draft) = (Some(self.seat), self.draft.clone());
        let inspect = match &page.menu.piece {
            Some(tag) => Act::Inspect(seat, draft, tag.clone()),
            None => Act::Pieces(seat, draft, 0),
        };
        let inspect = self.button("Inspect", Style::Plain, inspect);
        let mut row = Vec::from_iter((!page.pieces.is_empty()).then_some(inspect));
        let zoomed = |(label, zoom)| self.again(label, Look { zoom, ..self.look });
        row.extend(zooms.into_iter().map(zoomed));
        if self.is_due() && self.draft.is_empty() && self.game.has_hints() {
            row.push(self.button("Hint", Style::Plain, Act::Hint(self.seat)));
        }
        if self.draft.is_empty() {
            let is_on = self.member.watch(self.seat).is_some();
            let act = Act::Plan(PlanAct::Menu(self.seat, String::new(), 0));
            row.push(self.button(if is_on { "Plan (on)" } else { "Plan" }, Style::Plain, act));
        }
        row
    }

    fn last_row(&self, page: &Page) -> Vec<Button> {
        let finisher = |choice: &Choice<String>| {
            let label = menu::labels([(choice, &Badge::default())]).concat();
            let act = match &choice.action {
                Action::Draft(draft) => Act::Menu(self.seat, draft.clone(), 0),
                Action::Order(order) => self.tap(Tap::Finish, order.clone()),
            };
            self.button(label, Style::Go, act)
        };
        let is_ready = self.is_due() && self.member.is_ready(self.seat);
        let finishers = page.finishers.iter().filter(|_| !is_ready);
        let mut row: Vec<Button> = finishers.map(finisher).collect();
        let finishers = row.len();

        // It is offered with actions to spare too, so that a prompt end tells the enemy nothing.
        if page.menu.closing.is_some() {
            let ends = !self.ends_phase(page);
            let label = if ends {
                "End phase after this"
            } else {
                "Keep the phase open"
            };
            let ends = Some(ends);
            row.push(self.again(label, Look { ends, ..self.look }));
        }

        let record = &self.game.record;
        if !self.draft.is_empty() {
            let back = Act::Menu(self.seat, page.menu.back.clone(), 0);
            row.push(self.button("Back", Style::Plain, back));
            return row;
        }
        if record.pause.is_some() {
            row.push(self.button("Resume", Style::Main, Act::Resume));
        } else if record.is_moving() && self.game.can_undo(self.member, self.seat) {
            row.push(self.button("Undo", Style::Plain, Act::Undo(self.seat, self.revision())));
        } else if !self.is_due() || self.game.is_shared(self.seat) {
            row.push(self.button("Refresh", Style::Plain, Act::Play));
        }
        row.push(self.button("More", Style::Plain, Act::More));
        if row.len() < ROW_LIMIT && !is_ready && self.game.can_carry_on(self.member, self.seat) {
            let act = Act::Plan(PlanAct::Run(self.seat, self.revision(), Edit::CarryOn));
            row.insert(finishers, self.button("Carry on", Style::Plain, act));
        }
        row
    }
}
