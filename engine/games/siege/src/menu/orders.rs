//! The menus of a turn: a unit, then what it does.

use sandtable_core::{
    Point, prose,
    scene::{Ink, Mark},
};

use super::{Choice, Choices, Menu, Page, Panel, Topic};
use crate::{
    narration::stance_words,
    rules::{
        fortress::Kind,
        order::{Command, Declaration, Order},
        unit::{Unit, UnitId},
    },
};

/// The most moves that are offered by intent.
const INTENTS: usize = 5;

const TURN: &str = "Give each unit one order. When the turn ends, both sides' missiles fly, and then \
                    your assaults are fought.";
const ODDS: &str = "An assault's odds are those of routing the enemy, and its risk that of being \
                    routed, as things stand. Missiles fly first.";
const COVER: &str = "In Full Cover a unit cannot be shot, but cannot shoot or drop rocks either.";

/// The unit being ordered, and whether it first discards its gear.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub unit: &'a Unit,
    discard: bool,
}

impl Subject<'_> {
    pub fn page(self, topic: Topic) -> Page {
        match self.discard {
            true => Page::Lightened(self.unit.id, topic),
            false => Page::Unit(self.unit.id, topic),
        }
    }

    pub fn go(self, at: Point) -> Command {
        Command {
            discard: self.discard,
            to: Some(at).filter(|&at| at != self.unit.at),
            ..Command::hold(self.unit.id)
        }
    }
}

impl<'a> Panel<'a> {
    pub fn topic(self, id: UnitId, discard: bool, topic: Topic) -> Option<Menu> {
        let unit = self.unit(id).filter(|unit| unit.awaits_order())?;
        if discard && unit.gear.is_none() {
            return None;
        }
        let subject = Subject { unit, discard };
        let cells = self.position.destinations(&unit.lightened(discard));

        let mut menu = match topic {
            Topic::Act => self.intents(subject),
            Topic::Go => return Some(self.about(unit, self.cells(subject, cells))),
            Topic::At(at) | Topic::Restanced(at) if !cells.contains(&at) => return None,
            Topic::At(at) => return Some(self.about(unit, self.at_cell(subject, at))),
            Topic::Restanced(at) => return Some(self.about(unit, self.restanced(subject, at)?)),
        };
        menu.marks.push(Mark::Zone {
            cells,
            ink: Ink::Choice,
        });
        Some(self.about(unit, menu))
    }

    pub fn units(self) -> Menu {
        let position = self.position;
        let awaiting = position.board.awaiting(self.side);
        let renewals = awaiting
            .clone()
            .filter_map(|unit| self.renewal_button(unit));
        let units = (awaiting.clone())
            .map(|unit| self.unit_button("", unit, Page::Unit(unit.id, Topic::Act)));
        let mut choices: Choices = renewals.chain(units).collect();
        choices.push(Choice::page("Missile targets…", Page::Shooters));
        choices.push(Choice::order("End turn", Order::End).finish());

        let ask = match awaiting.count() {
            1 => "One unit is left, and its order will end your turn.",
            _ => "Pick a unit.",
        };
        let again = position.at_the_wall(self.side).map(|names| {
            format!("{names} are at the wall, and must be told to attack again each turn. ")
        });
        let prompt = format!("{}{ask}", again.unwrap_or_default());
        // The goal is given in the first round, and again while there is just time to reach it.
        let round = position.board.round;
        let aim = (round <= 1 || round + 2 > self.siege.rounds).then(|| self.aim());
        Menu::new(prose::join([prompt].into_iter().chain(aim), " "), choices).teaching(TURN)
    }

    /// One tap that keeps a ladder party or a ram at its work.
    fn renewal_button(self, unit: &Unit) -> Option<Choice> {
        let command = self.position.renewal(unit)?;
        let deed = match command.declare? {
            Declaration::Batter { at } => format!(": batter {at}"),
            Declaration::Assault { at, .. } if self.enemy_at(at).is_none() => {
                format!(": climb {at}")
            }
            Declaration::Assault { at, .. } => format!(": assault {at}"),
        };
        let choice = Choice::order("", Order::Command(command)).main();
        Some(self.on(choice, unit).detail(deed))
    }

    pub fn enemy_at(self, at: Point) -> Option<&'a Unit> {
        self.position
            .board
            .unit_at(at)
            .filter(|other| other.side != self.side)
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
                        let stance = stance.unwrap_or_default();
                        let choice = Choice::order(
                            format!("{intent}, {to}{stance}"),
                            Order::Command(command),
                        );
                        moves.push(choice.or(format!("To {to}{stance}")).to(to));
                    }
                }
                _ => {}
            }
        }

        let has_attacks = attacks.iter().any(|attack| attack.piece.is_some());
        let mut choices = attacks;
        choices.extend(moves);
        choices.extend(self.stance_buttons(subject.go(unit.at)));
        choices.push(Choice::page(
            "Another cell, or other options…",
            subject.page(Topic::Go),
        ));
        if let (Some(gear), false) = (unit.gear, subject.discard) {
            let label = format!("Drop the {} first…", gear.name());
            choices.push(Choice::page(label, Page::Lightened(unit.id, Topic::Act)));
        }

        let bows = match self.siege.troop(unit).bows {
            true => " Their bows need no order.",
            false => "",
        };
        let prompt = format!(
            "What do {} do? They can go {}.{bows}",
            self.siege.name(unit),
            prose::count(unit.lightened(subject.discard).pace(), "cell", "cells"),
        );
        let lesson = match () {
            () if has_attacks => ODDS,
            () if position.footing(unit).is_battlemented() => COVER,
            () => "",
        };
        Menu::new(prompt, choices).teaching(lesson)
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

    fn attack_button(self, command: Command, declaration: Declaration) -> Choice {
        let via = command.to.map(|to| format!("via {to}"));
        let choice = self.declaration_button(self.position.sparing(command), declaration);
        choice.detail(via.unwrap_or_default())
    }

    pub fn declaration_button(self, command: Command, declaration: Declaration) -> Choice {
        let (at, order) = (declaration.at(), Order::Command(command));
        let verb = match (declaration, self.enemy_at(at)) {
            (Declaration::Batter { .. }, _) => "Batter",
            (_, None) => "Climb",
            (_, Some(enemy)) => {
                let verb = if enemy.routed { "Cut down" } else { "Assault" };
                return self.on(Choice::order(verb, order).main(), enemy);
            }
        };
        let choice = Choice::order(format!("{verb} {}", self.position.place_name(at)), order);
        choice.or(format!("{verb} {at}")).main().at(at)
    }
}
