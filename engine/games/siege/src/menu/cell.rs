//! The pages that send a unit to any cell, and spell out what it does there.

use sandtable_core::{
    Point, prose,
    scene::{Ink, Mark},
};

use super::{Choice, Choices, Menu, Panel, Topic, orders::Subject};
use crate::{
    narration::stance_words,
    rules::order::{Command, Declaration, Order},
};

impl Panel<'_> {
    pub fn cells(self, subject: Subject, cells: Vec<Point>) -> Menu {
        let button = |at| {
            let (label, go) = (self.cell_label(at), subject.go(at));
            let choice = match self.other_stance(go).is_none() && self.attacks_after(go).is_empty()
            {
                true => Choice::order(label, Order::Command(go)),
                false => Choice::page(label + "…", subject.page(Topic::At(at))),
            };
            choice.to(at)
        };
        let (name, at) = (self.siege.name(subject.unit), subject.unit.at);
        let prompt = format!("Where should {name} stand? They are at {at} now.");
        Menu::points(prompt, cells, button)
    }

    pub fn at_cell(self, subject: Subject, at: Point) -> Menu {
        let go = subject.go(at);
        let mut choices = self.attacks_after(go);
        let stance = self.other_stance(go).and_then(|command| command.stance);
        let first = stance.filter(|_| !choices.is_empty()).map(|stance| {
            let label = format!("{} and attack…", prose::capitalised(stance_words(stance)));
            Choice::page(label, subject.page(Topic::Restanced(at)))
        });
        choices.extend(self.stance_buttons(go).into_iter().chain(first));
        let name = self.siege.name(subject.unit);
        in_cell(at, format!("What should {name} do at {at}?"), choices)
    }

    pub fn restanced(self, subject: Subject, at: Point) -> Option<Menu> {
        let command = self.other_stance(subject.go(at))?;
        let (name, words) = (self.siege.name(subject.unit), stance_words(command.stance?));
        let prompt = format!("{name} {words} at {at}. Whom do they attack?");
        Some(in_cell(at, prompt, self.attacks_after(command)))
    }

    /// The same move, ending in the other stance, if it ends on battlements.
    fn other_stance(self, go: Command) -> Option<Command> {
        let arrived = self.position.after(&go);
        let stance = Some(arrived.stance.other());
        (self.position.footing(&arrived).is_battlemented()).then_some(Command { stance, ..go })
    }

    /// A move, or the lack of one, in each stance and with no attack.
    pub fn stance_buttons(self, go: Command) -> Choices {
        let button = |command: Command| {
            let words = match (command.stance, command.to) {
                (Some(stance), _) => stance_words(stance),
                (None, Some(_)) => "just move there",
                (None, None) => "hold",
            };
            Choice::order(prose::capitalised(words), Order::Command(command))
        };
        [go].into_iter()
            .chain(self.other_stance(go))
            .map(button)
            .collect()
    }

    /// SI-54: every declaration that may follow a move, each assault both with and without its advance.
    fn attacks_after(self, go: Command) -> Choices {
        let button = |declaration| {
            let declare = Some(declaration);
            self.declaration_button(Command { declare, ..go }, declaration)
        };
        let assault = |at, advance| {
            let then = if advance { "go in" } else { "stay" };
            let whom = self
                .enemy_at(at)
                .map_or(at.to_string(), |enemy| self.siege.tag(enemy));
            let choice = button(Declaration::Assault { at, advance });
            Choice {
                label: format!("{}, then {then}", choice.label),
                shorter: vec![format!("Attack {whom}, {then}")],
                ..choice
            }
        };
        let both = |declaration| match declaration {
            Declaration::Batter { .. } => vec![button(declaration)],
            Declaration::Assault { at, advance } => {
                vec![assault(at, advance), assault(at, !advance)]
            }
        };
        let declarations = self.position.declarations(self.position.after(&go));
        declarations.flat_map(both).collect()
    }
}

fn in_cell(at: Point, prompt: String, choices: Choices) -> Menu {
    let (cells, ink) = (vec![at], Ink::Choice);
    Menu {
        focus: vec![at.into()],
        marks: vec![Mark::Zone { cells, ink }],
        ..Menu::new(prompt, choices)
    }
}
