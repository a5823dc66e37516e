//! The menus of a turn: a unit, then what it does.

use sandtable_core::{
    Point, prose,
    scene::{Ink, Mark},
};

use super::{Choice, Choices, Menu, Page, Panel, Topic, around};
use crate::{
    narration::stance_words,
    rules::{
        ATTACKER,
        fortress::Kind,
        order::{Command, Declaration, Order},
        unit::{Gear, Unit, UnitId},
    },
};

/// The most moves that are offered by intent.
const INTENTS: usize = 5;

/// The unit being ordered, and whether it first discards its gear.
#[derive(Clone, Copy)]
struct Subject<'a> {
    unit: &'a Unit,
    discard: bool,
}

impl Subject<'_> {
    fn page(self, topic: Topic) -> Page {
        match self.discard {
            true => Page::Lightened(self.unit.id, topic),
            false => Page::Unit(self.unit.id, topic),
        }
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
    pub fn topic(self, id: UnitId, discard: bool, topic: Topic) -> Option<Menu> {
        let unit = self.unit(id).filter(|unit| unit.awaits_order())?;
        if discard && unit.gear.is_none() {
            return None;
        }
        let subject = Subject { unit, discard };
        let cells = self.position.destinations(&unit.lightened(discard));

        let mut menu = match topic {
            Topic::Act => self.intents(subject),
            Topic::Go => return Some(around(unit, self.cells(subject, cells))),
            Topic::At(at) if cells.contains(&at) => self.at_cell(subject, at),
            Topic::At(_) => return None,
        };
        menu.marks.push(Mark::Zone {
            cells,
            ink: Ink::Choice,
        });
        Some(around(unit, menu))
    }

    pub fn units(self) -> Menu {
        let awaiting = self.position.board.awaiting(self.side);
        let mut choices: Choices = awaiting
            .map(|unit| self.unit_button(unit, Page::Unit(unit.id, Topic::Act)))
            .collect();
        let advice = match (choices.len(), self.side) {
            (1, _) => "One unit is left, and its order will end your turn.",
            (_, ATTACKER) => "Pick a unit to move, climb the wall or ram the gate.",
            _ => "Pick a unit to move, assault, stand up to shoot or take Full Cover.",
        };
        choices.push(Choice::page("Missile targets…", Page::Shooters));
        choices.push(Choice::order("End turn", Order::End).finish());
        let prompt = format!(
            "{advice} When the turn ends, both sides' missiles fly, and then your assaults are \
             fought. {}",
            self.aim()
        );
        Menu::new(prompt, choices)
    }

    /// The best way to each assault or battering, then the best move of each kind.
    fn intents(self, subject: Subject) -> Menu {
        let (position, unit) = (self.position, subject.unit);
        let (mut attacks, mut moves): (Choices, Choices) = (Vec::new(), Vec::new());
        let (mut declared, mut intended) = (Vec::new(), Vec::new());
        for (_, command) in position.ranked(unit, subject.discard) {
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
        let standing = self.commands_at(subject, unit.at).into_iter();
        let standing = standing.filter(|command| command.declare.is_none());
        choices.extend(moves);
        choices.extend(standing.map(|command| self.exact_button(command)));
        choices.push(Choice::page(
            "Another cell, or other options…",
            subject.page(Topic::Go),
        ));
        if let (Some(gear), false) = (unit.gear, subject.discard) {
            let label = format!("Drop the {} first…", gear.name());
            choices.push(Choice::page(label, Page::Lightened(unit.id, Topic::Act)));
        }
        Menu::new(self.briefing(subject, has_attacks), choices)
    }

    fn briefing(self, subject: Subject, has_attacks: bool) -> String {
        let (unit, troop) = (
            subject.unit.lightened(subject.discard),
            self.siege.troop(subject.unit),
        );
        let mut prompt = format!(
            "{} can take {}. Melee {}+, Shooting {}+, Save {}+, Morale {}+ on two dice.",
            self.position.describe(&unit),
            prose::count(unit.pace(), "step", "steps"),
            troop.melee,
            troop.shooting,
            troop.save,
            troop.morale
        );
        if troop.bows {
            prompt += " Their bows reach 6 cells, at −1 after moving.";
        }
        if self.position.footing(&unit).is_battlemented() {
            prompt += " In Full Cover they can neither be shot nor shoot or bombard.";
        }
        if has_attacks {
            prompt += " The odds are as things stand: missiles fly before any blow is struck.";
        }
        prompt
    }

    fn intent(self, unit: &Unit, to: Point) -> &'static str {
        let position = self.position;
        let is_at_foot = position
            .grid()
            .neighbours(to)
            .any(|at| position.kind(at).is_high());
        match position.kind(to) {
            Kind::Wall | Kind::PlainWall if position.kind(unit.at).is_high() => "Along the wall",
            Kind::Wall | Kind::PlainWall => "Up to the wall",
            Kind::Tower => "Into the tower",
            Kind::Gate | Kind::OpenGate => "Into the gate",
            Kind::Keep => "Into the keep",
            Kind::Breach => "Into the breach",
            Kind::Courtyard => "To the courtyard",
            Kind::Field if position.board.placed_at(to).is_some() => "To the placed gear",
            Kind::Field if position.kind(unit.at).is_within() => "Out to the field",
            Kind::Field if is_at_foot => "Under the walls",
            Kind::Field if to.y > unit.at.y => "March south",
            Kind::Field if to.y < unit.at.y => "March north",
            Kind::Field if to.x > unit.at.x => "March east",
            Kind::Field => "March west",
        }
    }

    fn attack_button(self, mut command: Command, declaration: Declaration) -> Choice {
        let (position, at) = (self.position, declaration.at());
        let unit = position.after(&command);
        // A carried ladder would replace the siege tower that the unit stands on (SI-45).
        command.discard |= position.climbing_gear(&unit, at) == Some(Gear::Ladder)
            && position.board.placed_at(unit.at) == Some(Gear::SiegeTower);

        let enemy = position
            .board
            .unit_at(at)
            .filter(|other| other.side != self.side);
        let deed = match (declaration, enemy) {
            (Declaration::Batter { .. }, _) => format!("Batter {}", position.place_name(at)),
            (_, Some(enemy)) if enemy.routed => format!("Cut down {}", self.siege.name(enemy)),
            (_, Some(enemy)) => format!("Assault {}", self.siege.name(enemy)),
            (_, None) => format!("Climb {}", position.place_name(at)),
        };
        let from = command.to.map(|to| format!(" from {to}"));
        Choice::order(deed + &from.unwrap_or_default(), Order::Command(command))
            .main()
            .at(at)
    }

    fn cells(self, subject: Subject, cells: Vec<Point>) -> Menu {
        let button = |at| {
            let label = self.cell_label(at);
            match self.commands_at(subject, at)[..] {
                [only] => Choice::order(label, Order::Command(only)),
                _ => Choice::page(label + "…", subject.page(Topic::At(at))),
            }
        };
        let prompt = format!(
            "Where should {} stand? They are at {} now.",
            self.siege.name(subject.unit),
            subject.unit.at
        );
        Menu::points(prompt, cells, button)
    }

    fn at_cell(self, subject: Subject, at: Point) -> Menu {
        let commands = self.commands_at(subject, at).into_iter();
        let choices = commands.map(|command| self.exact_button(command)).collect();
        let prompt = format!("What should {} do at {at}?", self.siege.name(subject.unit));
        let mut menu = Menu::new(prompt, choices);
        menu.focus.push(at.into());
        menu
    }

    /// Every order that leaves a unit in one cell.
    fn commands_at(self, subject: Subject, at: Point) -> Vec<Command> {
        let (position, go) = (self.position, subject.go(at));
        let arrived = position.after(&go);
        let mut stances = vec![None];
        if position.footing(&arrived).is_battlemented() {
            stances.push(Some(arrived.stance.other()));
        }

        let mut declarations = vec![None];
        for declaration in position.declarations(arrived) {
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
    fn exact_button(self, command: Command) -> Choice {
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
        let choice = Choice::order(
            prose::capitalised(&prose::list(parts, "and")),
            Order::Command(command),
        );
        match command.declare {
            Some(declaration) => choice.main().at(declaration.at()),
            None => choice,
        }
    }
}
