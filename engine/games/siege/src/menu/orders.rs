//! The menus of a turn: a unit, then what it does.

use sandtable_core::{
    Choice, Menu, Point, prose,
    scene::{Ink, Mark},
};

use super::{Choices, Panel, around, screen};
use crate::{
    ATTACKER,
    fortress::Kind,
    narration::stance_words,
    order::{Command, Declaration, Order},
    scene::capital,
    unit::{Gear, Unit},
};

/// The most moves that are offered by intent.
const INTENTS: usize = 5;

/// The unit being ordered, and whether it first discards its gear.
#[derive(Clone, Copy)]
struct Draft<'a> {
    unit: &'a Unit,
    discard: bool,
}

impl Draft<'_> {
    fn text(self, screen: &str) -> String {
        let drop = if self.discard { " drop" } else { "" };
        format!("{screen} {}{drop}", self.unit.id)
    }

    fn go(self, at: Point) -> Command {
        Command {
            discard: self.discard,
            to: Some(at).filter(|&at| at != self.unit.at),
            ..Command::hold(self.unit.id)
        }
    }
}

impl Panel<'_> {
    pub fn turn(self, draft: &[&str]) -> Option<Menu<Order>> {
        let [screen, unit, rest @ ..] = draft else {
            return draft.is_empty().then(|| self.units());
        };
        let unit = self.unit(unit).filter(|unit| unit.awaits_order())?;
        let (discard, rest) = match rest {
            ["drop", rest @ ..] if unit.gear.is_some() => (true, rest),
            _ => (false, rest),
        };
        let draft = Draft { unit, discard };
        let cells = self.survey.destinations(&unit.lightened(discard));

        let mut menu = match (*screen, rest) {
            ("unit", []) => self.intents(draft),
            ("cells", []) => self.cells(draft, &cells),
            ("cell", [at]) => self.at_cell(draft, self.cell(at).filter(|at| cells.contains(at))?),
            _ => return None,
        };
        menu.marks.push(Mark::Zone {
            cells,
            ink: Ink::Choice,
        });
        Some(around(unit, menu))
    }

    fn units(self) -> Menu<Order> {
        let awaiting = self.survey.board.awaiting(self.side);
        let mut choices: Choices = awaiting
            .map(|unit| self.unit_button(unit, "unit"))
            .collect();
        let advice = match (choices.len(), self.side) {
            (1, _) => "One unit is left, and its order will end your turn.",
            (_, ATTACKER) => "Pick a unit to move, climb the wall or ram the gate.",
            _ => "Pick a unit to move, assault, stand up to shoot or take Full Cover.",
        };
        choices.push(Choice::draft("Missile targets…", "targets"));
        choices.push(Choice::order("End turn", Order::End).finish());
        let prompt = format!(
            "{advice} When the turn ends, both sides' missiles fly, and then your assaults are \
             fought. {}",
            self.aim()
        );
        Menu::new(prompt, choices)
    }

    /// The best way to each assault or battering, then the best move of each kind.
    fn intents(self, draft: Draft) -> Menu<Order> {
        let (survey, unit) = (self.survey, draft.unit);
        let (mut attacks, mut moves): (Choices, Choices) = (Vec::new(), Vec::new());
        let (mut declared, mut intended) = (Vec::new(), Vec::new());
        for (_, command) in survey.ranked(unit, draft.discard) {
            match (command.declare, command.to) {
                // It is legal to step down from a wall and climb it again, and of no use.
                (Some(declaration), _) if declaration.at() == unit.at => {}
                (Some(declaration), _) if !declared.contains(&declaration) => {
                    declared.push(declaration);
                    attacks.push(self.attack_button(command, declaration));
                }
                (None, Some(to)) if moves.len() < INTENTS => {
                    let intent = self.intent(unit, to);
                    if !intended.contains(&intent) {
                        intended.push(intent);
                        let stance = command
                            .stance
                            .map(|stance| format!(", and {}", stance_words(stance)));
                        let label = format!("{intent}, {to}{}", stance.unwrap_or_default());
                        moves.push(Choice::order(label, Order::Command(command)).at(to));
                    }
                }
                _ => {}
            }
        }

        let has_attacks = !attacks.is_empty();
        let mut choices = attacks;
        let standing = self.commands_at(draft, unit.at).into_iter();
        let standing = standing.filter(|command| command.declare.is_none());
        choices.extend(moves);
        choices.extend(standing.map(|command| self.exact_button(command)));
        choices.push(Choice::draft(
            "Another cell, or other options…",
            draft.text("cells"),
        ));
        if let (Some(gear), false) = (unit.gear, draft.discard) {
            let lighter = Draft {
                unit,
                discard: true,
            };
            choices.push(Choice::draft(
                format!("Drop the {} first…", gear.name()),
                lighter.text("unit"),
            ));
        }

        let back = Draft {
            unit,
            discard: false,
        }
        .text("unit");
        let back = if draft.discard { back } else { String::new() };
        screen(self.briefing(draft, has_attacks), choices, back)
    }

    fn briefing(self, draft: Draft, has_attacks: bool) -> String {
        let (unit, troop) = (
            draft.unit.lightened(draft.discard),
            self.siege.troop(draft.unit),
        );
        let mut prompt = format!(
            "{} can take {}. Melee {}+, Shooting {}+, Save {}+, Morale {}+ on two dice.",
            self.survey.describe(&unit),
            prose::count(unit.pace(), "step", "steps"),
            troop.melee,
            troop.shooting,
            troop.save,
            troop.morale
        );
        if troop.bows {
            prompt += " Their bows reach 6 cells, at −1 after moving.";
        }
        if self.survey.footing(&unit).is_battlemented() {
            prompt += " In Full Cover they can neither be shot nor shoot or bombard.";
        }
        if has_attacks {
            prompt += " The odds are as things stand: missiles fly before any blow is struck.";
        }
        prompt
    }

    fn intent(self, unit: &Unit, to: Point) -> &'static str {
        let survey = self.survey;
        let is_at_foot = survey
            .grid()
            .neighbours(to)
            .any(|at| survey.kind(at).is_high());
        match survey.kind(to) {
            Kind::Wall | Kind::PlainWall if survey.kind(unit.at).is_high() => "Along the wall",
            Kind::Wall | Kind::PlainWall => "Up to the wall",
            Kind::Tower => "Into the tower",
            Kind::Gate | Kind::OpenGate => "Into the gate",
            Kind::Keep => "Into the keep",
            Kind::Breach => "Into the breach",
            Kind::Courtyard => "To the courtyard",
            Kind::Field if survey.board.placed_at(to).is_some() => "To the placed gear",
            Kind::Field if survey.kind(unit.at).is_within() => "Out to the field",
            Kind::Field if is_at_foot => "Under the walls",
            Kind::Field if to.y > unit.at.y => "March south",
            Kind::Field if to.y < unit.at.y => "March north",
            Kind::Field if to.x > unit.at.x => "March east",
            Kind::Field => "March west",
        }
    }

    fn attack_button(self, mut command: Command, declaration: Declaration) -> Choice<Order> {
        let (survey, at) = (self.survey, declaration.at());
        let unit = survey.after(&command);
        // A carried ladder would replace the siege tower that the unit stands on (SI-45).
        command.discard |= survey.climbing_gear(&unit, at) == Some(Gear::Ladder)
            && survey.board.placed_at(unit.at) == Some(Gear::SiegeTower);

        let enemy = survey
            .board
            .unit_at(at)
            .filter(|other| other.side != self.side);
        let deed = match (declaration, enemy) {
            (Declaration::Batter { .. }, _) => format!("Batter {}", survey.place_name(at)),
            (_, Some(enemy)) if enemy.routed => format!("Cut down {}", self.siege.name(enemy)),
            (_, Some(enemy)) => format!("Assault {}", self.siege.name(enemy)),
            (_, None) => format!("Climb {}", survey.place_name(at)),
        };
        let from = command.to.map(|to| format!(" from {to}"));
        Choice::order(deed + &from.unwrap_or_default(), Order::Command(command))
            .main()
            .at(at)
    }

    fn cells(self, draft: Draft, cells: &[Point]) -> Menu<Order> {
        let button = |&at: &Point| {
            let label = self.cell_label(at);
            match self.commands_at(draft, at)[..] {
                [only] => Choice::order(label, Order::Command(only)),
                _ => Choice::draft(label + "…", format!("{} {at}", draft.text("cell"))),
            }
            .at(at)
        };
        let prompt = format!(
            "Where should {} stand? They are at {} now.",
            self.siege.name(draft.unit),
            draft.unit.at
        );
        screen(
            prompt,
            cells.iter().map(button).collect(),
            draft.text("unit"),
        )
    }

    fn at_cell(self, draft: Draft, at: Point) -> Menu<Order> {
        let commands = self.commands_at(draft, at).into_iter();
        let choices = commands.map(|command| self.exact_button(command)).collect();
        let prompt = format!("What should {} do at {at}?", self.siege.name(draft.unit));
        let mut menu = screen(prompt, choices, draft.text("cells"));
        menu.focus.push(at.into());
        menu
    }

    /// Every order that leaves a unit in one cell.
    fn commands_at(self, draft: Draft, at: Point) -> Vec<Command> {
        let (survey, go) = (self.survey, draft.go(at));
        let arrived = survey.after(&go);
        let mut stances = vec![None];
        if survey.footing(&arrived).is_battlemented() {
            stances.push(Some(arrived.stance.other()));
        }

        let mut declarations = vec![None];
        for declaration in survey.declarations(arrived) {
            declarations.push(Some(declaration));
            if let Declaration::Assault { at, advance } = declaration {
                let advance = !advance;
                declarations.push(Some(Declaration::Assault { at, advance }));
            }
        }
        let with = |declare| {
            stances.iter().map(move |&stance| Command {
                stance,
                declare,
                ..go
            })
        };
        declarations.into_iter().flat_map(with).collect()
    }

    /// A button that spells out an order's stance and declaration.
    fn exact_button(self, command: Command) -> Choice<Order> {
        let mut parts: Vec<String> = Vec::new();
        parts.extend(command.stance.map(|stance| stance_words(stance).to_owned()));
        match command.declare {
            Some(Declaration::Batter { at }) => parts.push(format!("batter {at}")),
            Some(Declaration::Assault { at, advance }) => {
                let then = if advance { "advance" } else { "stay" };
                parts.extend([format!("assault {at}"), then.to_owned()]);
            }
            None if !parts.is_empty() => {}
            None if command.to.is_some() => parts.push("just move there".to_owned()),
            None => parts.push("hold".to_owned()),
        }
        let choice = Choice::order(capital(&prose::list(parts, "and")), Order::Command(command));
        match command.declare {
            Some(declaration) => choice.main().at(declaration.at()),
            None => choice,
        }
    }
}
