//! Orders built by taps. A draft is a word for the screen, then the units and cells chosen so far.

mod orders;
mod setup;
mod targets;

use sandtable_core::{
    Choice, Menu, Point, Side,
    menu::LABEL_LIMIT,
    prose,
    scene::{At, Ink, Mark},
};

use crate::{
    ATTACKER, Siege,
    board::{Secrets, Stage, Survey, View},
    order::Order,
    scene::capital,
    unit::{Unit, UnitId},
};

type Choices = Vec<Choice<Order>>;

/// What one player's menus are built from.
#[derive(Clone, Copy)]
struct Panel<'a> {
    survey: Survey<'a>,
    siege: &'a Siege,
    side: Side,
    known: &'a Secrets,
}

pub fn open(siege: &Siege, view: &View, draft: &str) -> Option<Menu<Order>> {
    let side = view.side().ok()?;
    let panel = Panel {
        survey: siege.survey(&view.board),
        siege,
        side,
        known: view.secrets(side)?,
    };
    let is_due = view.board.due().contains(side.seat());
    let draft: Vec<&str> = draft.split_whitespace().collect();

    let mut menu = match (view.board.stage, draft.as_slice()) {
        (Stage::Over(_), _) => return None,
        (_, ["targets"]) => panel.shooters(),
        (_, ["target", unit]) => panel.targets(panel.unit(unit)?),
        (_, []) if !is_due => panel.shooters(),
        _ if !is_due => return None,
        (Stage::Planning { .. }, draft) => panel.planning(draft)?,
        (Stage::Deploying(_), draft) => panel.deploying(draft)?,
        (Stage::Turn(_), draft) => panel.turn(draft)?,
    };
    for choice in &mut menu.choices {
        choice.label = prose::clip(&choice.label, LABEL_LIMIT);
    }
    (!menu.choices.is_empty()).then_some(menu)
}

impl<'a> Panel<'a> {
    /// The player's unit with the number that a draft gives.
    fn unit(self, number: &str) -> Option<&'a Unit> {
        self.survey
            .unit_of(self.side, UnitId(number.parse().ok()?))
            .ok()
    }

    fn cell(self, text: &str) -> Option<Point> {
        text.parse()
            .ok()
            .filter(|&at| self.survey.grid().contains(at))
    }

    /// How this side wins.
    fn aim(self) -> String {
        let (objectives, rounds) = (self.siege.objective_names(), self.siege.rounds);
        if self.side == ATTACKER {
            format!("You win by holding {objectives} at the end of a round, by round {rounds}.")
        } else {
            format!("You win by keeping the enemy out of {objectives} until round {rounds} ends.")
        }
    }

    /// A button that opens a screen for one unit.
    fn unit_button(self, unit: &Unit, screen: &str) -> Choice<Order> {
        let gear = unit.gear.map(|gear| format!(" ({})", gear.name()));
        let label = format!(
            "{}{}, {}",
            self.siege.name(unit),
            gear.unwrap_or_default(),
            unit.at
        );
        Choice::draft(label, format!("{screen} {}", unit.id))
    }

    /// "Wall, D5".
    fn cell_label(self, at: Point) -> String {
        format!("{}, {at}", capital(self.survey.kind(at).name()))
    }
}

/// A later screen, with the draft that Back returns to.
fn screen(prompt: impl Into<String>, choices: Choices, back: impl Into<String>) -> Menu<Order> {
    Menu {
        back: back.into(),
        ..Menu::new(prompt, choices)
    }
}

/// A menu whose picture is cropped around a unit, with a ring on it.
fn around(unit: &Unit, mut menu: Menu<Order>) -> Menu<Order> {
    let at = At::from(unit.at);
    menu.focus.push(at);
    menu.marks.push(Mark::Ring {
        at,
        radius: 0.6,
        ink: Ink::Choice,
    });
    menu
}
